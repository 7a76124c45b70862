"""A forecast in the making: it picks the method, works in steps, and gives the figures."""

from collections.abc import Iterator
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import NEUTRAL, SURRENDERED, Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import AnyScene, Scene, World
from derps_tui.core.text import listed
from derps_tui.forecast.playbooks import playbooks_of
from derps_tui.forecast.results import Forecast, Risk, Tally, margin
from derps_tui.forecast.simulation import QuickDice, Simulator, Tables, Work
from derps_tui.forecast.stopping import FEWEST_FIGHTS, LOOKS, USUAL_FIGHTS, is_enough

EFFORT = 3_000_000  # turns, weighted by what they cost: about half a second's worth on one core


class Forecaster:
    def __init__(
        self,
        game: AnyGame,
        fight: Fight[Any],
        world: World,
        seed: int,
        simulate: bool = False,
        with_hidden: bool = False,
    ) -> None:
        playbook_for = playbooks_of(game)
        if fight.over:
            raise Refusal("The fight is over, so there is nothing to forecast.")
        self.fight, tables = fight.copy(), Tables(world.library(game))
        hidden = [who for who in self.fight.combatants if who.hidden and not who.shut_away]
        # In an ambush there is no fight until they come on.
        self._revealed = len(hidden) * (with_hidden or len(fight.sides_standing()) < 2)
        scene: AnyScene = Scene(game, self.fight, QuickDice(), tables, heard=False)
        if self._revealed:
            for who in hidden:
                who.hidden = False
            game.joining.arrive(scene, hidden)
        if fight.free:  # of the battle that would begin here
            self.fight.round = 1
            game.turns.ready(scene)
        if self._revealed or fight.free:
            game.turns.advance(scene)
        if len(self.fight.sides_standing()) < 2:
            if game.tactics and (rooms := game.tactics.rooms(self.fight)):
                raise Refusal(f"No foe is in sight. Ask for one room's fight: {listed(rooms)}.")
            raise Refusal("A forecast needs two sides standing.")
        self.playbook = playbook_for(scene)
        self.tally = Tally()
        self._solving: Work | None = None
        if self.playbook.exact and not simulate:
            scene = Scene(game, self.fight.copy(), QuickDice(), tables, heard=False)
            self._solving = self.playbook.exact(scene, self.tally)
        self.exact = self._solving is not None
        self.simulator = Simulator(game, self.fight, tables, self.playbook, seed)

    @property
    def fights(self) -> int:
        return 0 if self.exact else int(self.tally.total)

    @property
    def share(self) -> float:
        """Of the usual effort, what one fight takes: by those so far, or else at a guess."""
        people = len(self.fight.combatants)
        turns = self.tally.turns / self.fights if self.fights else people * (3 + people / 4)
        return (turns + 5) * (people + 20) * self.playbook.cost / EFFORT

    @property
    def affordable(self) -> int:
        return min(USUAL_FIGHTS, max(FEWEST_FIGHTS, int(1 / self.share)))

    def begin(self) -> Work:
        """Solve it exactly, or play one fight."""
        if self._solving:
            yield from self._solving
            self._solving = None
        else:
            yield from self.up_to(1)

    def looks(self) -> Iterator[int]:
        """How many fights to have played next, until the answer is clear. After `begin`."""
        for look in () if self.exact else LOOKS:
            yield look
            wins = self.tally.wins.values()
            widest = max(margin(won / self.fights, self.fights) for won in wins)
            if is_enough(look, widest, self.affordable):
                return

    def work(self, most: int = USUAL_FIGHTS) -> Work:
        yield from self.begin()
        for look in self.looks():
            yield from self.up_to(min(most, look))
            if look >= most:
                return

    def up_to(self, fights: int) -> Work:
        if not self.exact:
            yield from self.simulator.play(range(self.fights, fights), self.tally)

    def forecast(self) -> Forecast | None:
        """The figures so far, if there are any."""
        tally = self.tally
        if self._solving or not tally.total:
            return None

        def share(weight: float) -> float:
            return min(1.0, weight / tally.total)

        def risk(who: Combatant) -> Risk:
            falls, dies = share(tally.falls[who.id]), share(tally.dies[who.id])
            out = who.state in ("dead", "fled", SURRENDERED) or who.side == NEUTRAL
            return Risk(who.name, who.side, falls, dies, out)

        present = [who for who in self.fight.combatants if not who.hidden]
        forecast = Forecast(
            method="exact" if self.exact else "simulated",
            wins={who.side: share(tally.wins[who.side]) for who in present if who.side != NEUTRAL},
            draw=share(tally.wins[None]),
            fights=self.fights,
            margin=0.0,
            combatants=list(map(risk, present)),
            rounds={rounds: share(tally.rounds[rounds]) for rounds in sorted(tally.rounds)},
            tactics=self.playbook.tactics,
            hidden=len(self.fight.combatants) - len(present),
            revealed=self._revealed,
        )
        forecast.margin = max(map(forecast.margin_of, [*forecast.wins.values(), forecast.draw]))
        return forecast
