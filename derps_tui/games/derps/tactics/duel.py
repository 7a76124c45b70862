"""Exact DERPS duels.

The real rules are asked three things: who strikes when, how likely a blow is to land, and what a
hit leaves. That gives the chance of going from each pair of Strengths to the next in a round.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush

from msgspec import structs

from derps_tui.core.actions import Action, act
from derps_tui.core.fight import NEUTRAL, SURRENDERED
from derps_tui.core.game import Endings
from derps_tui.games.derps.rules import attacks, harm, turns
from derps_tui.games.derps.rules.state import SHROUD, DerpsFight, DerpsScene, Fighter

MOST_STRENGTH = 250  # past this there are too many positions, and the duel is simulated
NEGLIGIBLE = 1e-18  # below the rounding of the sums that it would go into

Position = tuple[int, int]  # each one's Strength while they stand, or else one of `FALLEN`
Ways = dict[Position, float]
FALLEN = {"dead": 0, "unconscious": -1}


def is_duel(fight: DerpsFight) -> bool:
    """One against one, without a map."""
    present = (who for who in fight.combatants if who.fills_space)
    pair = [who for who in present if who.side != NEUTRAL and who.state != SURRENDERED]
    ready = all(who.alert and not (who.fate or who.has(SHROUD)) for who in pair)
    if not ready or fight.map or len(pair) != 2:
        return False
    return pair[0].threatens(pair[1]) and pair[1].threatens(pair[0])


def _blow(scene: DerpsScene, who: Fighter) -> tuple[Fighter, attacks.Blow | None]:
    """The foe, and the attack with the default weapon, if it could hurt them."""
    for foe in attacks.foes_in_reach(scene.fight, who):
        blow = attacks.plan(scene, who, foe)
        return foe, blow if blow.damage and blow.chance else None
    return who, None


def keep_weapon(scene: DerpsScene, who: Fighter) -> Action:
    key = who.last_weapon, *[(c.id == who.id, c.strength, c.state) for c in scene.fight.combatants]
    if not (action := scene.memo.get(key)):
        foe, blow = _blow(scene, who)
        action = act("attack", target=foe, weapon=blow.weapon.name) if blow else act("pass")
        attacks.remember(scene, key, action)
    return action


def solve(scene: DerpsScene, tally: Endings) -> Iterator[None]:
    return Duel(scene).solve(tally)


class Duel:
    def __init__(self, scene: DerpsScene) -> None:
        self._start, self._scene = scene.fight.copy(), scene
        self._pair = [who for who in self._scene.fight.combatants if who.standing]
        self._order, self._hits = cache(self._ask_order), cache(self._ask_hits)
        self._left = cache(self._ask_left)
        self._known: dict[Position, Ways] = {}  # where a round leads; nowhere, once it has ended

    def solve(self, tally: Endings) -> Iterator[None]:
        first, second = self._pair
        opening = self._round((first.strength, second.strength), self._rest_of_round())
        yield from self._endings(opening, tally)
        yield from self._lengths(opening, tally)

    # Asking the rules

    def _rest_of_round(self) -> list[int]:
        """Which of the two strikes each blow, found by letting them trade harmless ones."""
        scene, now, strikers = self._scene, self._scene.fight.round, []
        while scene.fight.round == now and (who := turns.turn(scene.fight)):
            strikers.append(self._pair.index(who))
            foe = self._pair[1 - strikers[-1]]
            harmless = structs.replace(attacks.plan(scene, who, foe), damage=0)
            attacks.strike(scene, who, foe, harmless)
            turns.advance(scene)
        return strikers

    def _stand(self, position: Position) -> None:
        states = {figure: state for state, figure in FALLEN.items()}
        for who, figure in zip(self._pair, position, strict=True):
            who.strength, who.state = max(0, figure), states.get(figure, "up")

    def _ask_order(self, lead: int) -> list[int]:
        """Order and chances depend only on how much stronger the first is than the second."""
        self._stand((MOST_STRENGTH + lead, MOST_STRENGTH))
        return self._rest_of_round()

    def _ask_hits(self, striker: int, lead: int) -> float:
        self._stand((MOST_STRENGTH + lead, MOST_STRENGTH))
        _, blow = _blow(self._scene, self._pair[striker])
        return blow.chance if blow else 0.0

    def _ask_left(self, striker: int, strength: int) -> int:
        self._stand((strength, strength))
        who, foe = self._pair[striker], self._pair[1 - striker]
        harm.wound(foe, attacks.plan(self._scene, who, foe).damage)
        return FALLEN.get(foe.state, foe.strength)

    # The arithmetic

    def _round(self, position: Position, strikers: list[int]) -> Ways:
        ways = {position: 1.0}
        for striker in strikers:
            before, ways = ways, {}
            for missed, chance in before.items():
                a, b = missed
                hits = self._hits(striker, a - b) if a > 0 and b > 0 else 0
                if hits:
                    hit = (self._left(1, a), b) if striker else (a, self._left(0, b))
                    ways[hit] = ways.get(hit, 0) + chance * hits
                if hits < 1:
                    ways[missed] = ways.get(missed, 0) + chance * (1 - hits)
        return ways

    def _endings(self, opening: Ways, tally: Endings) -> Iterator[None]:
        """Pass each position's chance down to weaker ones. A round of misses changes nothing."""
        reached = dict(opening)
        strongest_first = sorted((-sum(position), position) for position in reached)
        while strongest_first:
            _, position = heappop(strongest_first)
            if (chance := reached[position]) < NEGLIGIBLE:
                continue
            a, b = position
            ways = self._round(position, self._order(a - b)) if a > 0 and b > 0 else {position: 1.0}
            if moves_on := 1 - ways.get(position, 0):
                self._known[position] = ways
                for after, share in ways.items():
                    if after not in reached:
                        reached[after] = 0
                        heappush(strongest_first, (-sum(after), after))
                    reached[after] += chance * share / moves_on
            else:
                self._stand(position)
                tally.count(self._start, self._scene.fight, harm.is_down_or_woken, 0, chance)
            yield

    def _lengths(self, opening: Ways, tally: Endings) -> Iterator[None]:
        """Go forward a round at a time. This is only for the chart, so a long duel is rounded."""
        least = 1e-13 * min(len(self._known), 3000) ** 2
        decided, ended = tally.rounds.pop(0, 0), defaultdict[int, float](float)
        going, rounds = opening, 1
        while going:
            following = defaultdict[Position, float](float)
            for position, chance in going.items():
                if chance > least and (ways := self._known.get(position)):
                    for after, share in ways.items():
                        following[after] += chance * share
                elif min(position) <= 0:
                    ended[rounds] += chance
            going, rounds = following, rounds + 1
            yield
        kept = sum(ended.values())
        tally.rounds.update({rounds: decided * chance / kept for rounds, chance in ended.items()})
