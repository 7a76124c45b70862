"""Playing a fight out, again and again, on the real rules with nobody listening."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NoReturn

from msgspec import msgpack

from derps_tui.core import defaults
from derps_tui.core.commands import play
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame, Playbook
from derps_tui.core.questions import Answer, Answers, Person, Question, by_chance
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.forecast.results import Tally

MOST_ROUNDS = 1_000  # a longer fight is a draw

Work = Iterator[None]  # pauses often enough for a screen to answer keys


class QuickDice(Answers):
    """Words no prompts and keeps no record. Every choice takes its default."""

    def __init__(self) -> None:
        self.random = Random(0)
        self._draw = self.random.random
        self.used, self.unasked = False, 0

    def die(self, sides: int, who: Person | None, purpose: str, count: int = 1) -> int:
        self.used = True
        if count == 1:
            return int(self._draw() * sides) + 1
        return sum(self.die(sides, who, purpose) for _ in range(count))

    def ask(self, question: Question) -> Answer:
        self.used = True
        return by_chance(question, self.random.randrange)


class Tables:
    """The campaign as a simulation sees it: one game's tables, read once."""

    character = sheet_for = staticmethod(defaults.nothing)
    character_names = encounter_names = staticmethod(defaults.nobody)

    def __init__(self, library: Any) -> None:
        self._library = library

    def library(self, game: AnyGame) -> Any:
        return self._library

    def encounter(self, name: str) -> NoReturn:
        raise Refusal("A forecast stays in one place.")


class Simulator:
    def __init__(
        self, game: AnyGame, fight: Fight[Any], tables: Tables, playbook: Playbook, seed: int
    ) -> None:
        self.start, self.playbook, self.seed = fight, playbook, seed
        self._saved, self._dice = msgpack.encode(fight), QuickDice()
        self._scene: AnyScene = Scene(game, fight, self._dice, tables, heard=False)

    def play(self, numbers: Iterable[int], tally: Tally) -> Work:
        """A fight's dice depend only on the seed and its number, whoever plays it and when."""
        scene, dice, choose = self._scene, self._dice, self.playbook.choose
        rules = scene.game.turns
        turn, advance = rules.turn or scene.game.turn, rules.advance
        restore = msgpack.Decoder(type(self.start)).decode
        for number in numbers:
            fight = scene.fight = restore(self._saved)
            dice.random.seed(self.seed * 2**32 + number)
            lulls: set[object] = set()
            rounds = turns = 0
            while rounds < MOST_ROUNDS and _contested(fight):
                now, dice.used = fight.round, False
                rounds += 1
                while fight.round == now:
                    who = turn(fight)
                    if not who and fight.phase not in rules.rolled_phases:
                        break
                    play(scene, who, choose(scene, who))
                    advance(scene)
                    turns += 1
                    yield
                if not dice.used:
                    # Tactics leave nothing to chance, so a second time here means for ever.
                    if (lull := tuple((c.at, c.state) for c in fight.combatants)) in lulls:
                        break
                    lulls.add(lull)
                elif lulls:
                    lulls.clear()
            tally.turns += turns
            if self.playbook.aftermath:
                self.playbook.aftermath(scene)
            tally.count(self.start, fight, self.playbook.fell, rounds)
            yield


def _contested(fight: Fight[Any]) -> bool:
    side = None
    for who in fight.combatants:
        if who.side != side and who.standing:
            if side:
                return True
            side = who.side
    return False
