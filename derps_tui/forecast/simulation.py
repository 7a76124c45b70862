"""Playing a fight out, again and again, on the real rules with nobody listening."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NoReturn

from msgspec import msgpack

from derps_tui.core import clock, defaults
from derps_tui.core.actions import Action
from derps_tui.core.commands import play
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame, Playbook, Shortcut
from derps_tui.core.questions import Answer, Answers, Person, Question, by_chance
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.forecast.results import Tally

MOST_ROUNDS = 1_000  # a longer fight is a draw
CROWD = 24
MOST_KEPT = 50_000
SHARED_ROUNDS, MOST_SHARED_BYTES = 3, 20_000_000

Work = Iterator[None]  # pauses often enough for a screen to answer keys
# Who acts, the rule, its arguments, and those of them that are people: by place in the roster.
Choice = tuple[int, Callable[..., object], dict[str, Any], list[tuple[str, int]]]


class QuickDice(Answers):
    """Words no prompts and keeps no record. Every choice takes its default."""

    def __init__(self) -> None:
        self.random = Random(0)
        self._draw = self.random.random
        self.used, self.unasked = False, 0

    def die(
        self, sides: int, who: Person | None, purpose: str, count: int = 1, untold: bool = False
    ) -> int:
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
        # Fights share what needs no dice: moves, with the paths behind them, and choices.
        self._leads: dict[object, tuple[object, int]] = {}  # and how many turns each took
        self._shared_rounds = playbook.shortcut.rounds if playbook.shortcut else SHARED_ROUNDS
        self._choices: dict[object, Choice] = {}  # by situation
        self._bound: dict[object, Choice] = {}  # by action

    def play(self, numbers: Iterable[int], tally: Tally) -> Work:
        """A fight's dice depend only on the seed and its number, whoever plays it and when."""
        scene, dice, choose = self._scene, self._dice, self.playbook.choose
        rules, first_round = scene.game.turns, self.start.round
        turn, advance = rules.turn or scene.game.turn, rules.advance
        idle, crowd = self.playbook.idle, len(self.start.combatants) > CROWD
        situation, choices = self.playbook.situation, self._choices
        restore = msgpack.Decoder(type(self.start)).decode
        whole = Shortcut(msgpack.encode, msgpack.encode, lambda _, to: restore(to), SHARED_ROUNDS)
        shortcut = self.playbook.shortcut or whole
        for number in numbers:
            fight = scene.fight = restore(self._saved)
            dice.random.seed(self.seed * 2**32 + number)
            lulls: set[object] = set()
            rounds = turns = 0
            while rounds < MOST_ROUNDS and _contested(fight):
                now, phase, dice.used = fight.round, fight.phase, False
                rounds = max(rounds, now - first_round) + 1
                before, began = rounds <= self._shared_rounds and shortcut.before(fight), turns
                if before and (lead := self._leads.get(before)):
                    fight = scene.fight = shortcut.again(fight, lead[0])
                    before, turns = None, turns + lead[1]
                people = fight.combatants
                while fight.round == now:
                    if (key := situation and situation(fight)) and (made := choices.get(key)):
                        actor, run, arguments, named = made
                        arguments = arguments.copy()  # or it would keep old fights' people alive
                        for slot, place in named:
                            arguments[slot] = people[place]
                        run(scene, people[actor], **arguments)
                    else:
                        who = turn(fight)
                        if not who and fight.phase not in rules.rolled_phases:
                            break
                        action = choose(scene, who)
                        if key and who and len(choices) < MOST_KEPT:
                            choices[key] = self._choice(who, action)
                        play(scene, who, action)
                        if crowd and action == idle:  # a spawned worker's is a copy
                            turns += self._idle_on()
                    advance(scene)
                    turns += 1
                    if before and (dice.used or fight.phase != phase):
                        if dice.used or fight.round == now:  # a shortcut stays in its round
                            self._note(shortcut, before, turns - began, rounds)
                        before = None
                    if not key:  # the rest are too quick to need a pause each
                        yield
                yield
                if dice.used:
                    lulls.clear()
                elif not self._outlasts_lull(lulls, MOST_ROUNDS - rounds):
                    break
            tally.turns += turns
            if self.playbook.aftermath:
                self.playbook.aftermath(scene)
            tally.count(self.start, fight, self.playbook.fell, rounds)
            yield

    def _choice(self, who: Combatant, action: Action) -> Choice:
        """One copy serves every situation that leads to it."""
        if (key := (who.name, action.verb, *action.arguments.items())) not in self._bound:
            verb, names = (
                self._scene.game.verbs[action.verb],
                [c.name for c in self.start.combatants],
            )
            arguments = {**verb.blanks, **action.arguments}
            arguments.pop(verb.targets, None)
            named = [
                (slot, names.index(arguments[slot])) for slot in verb.people if arguments.get(slot)
            ]
            self._bound[key] = names.index(who.name), verb.run, arguments, named
        return self._bound[key]

    def _note(self, shortcut: Shortcut, before: object, turns: int, rounds: int) -> None:
        if self._dice.used:
            if rounds > 1:  # the first may have been joined part of the way through
                self._shared_rounds = min(self._shared_rounds, rounds - 1)
        elif len(self._leads) * len(self._saved) < MOST_SHARED_BYTES:
            self._leads[before] = shortcut.after(self._scene.fight), turns

    def _outlasts_lull(self, lulls: set[object], rounds_left: int) -> bool:
        """Tactics leave nothing to chance, so only time can end a lull that has come round."""
        scene, fight = self._scene, self._scene.fight
        vigour = self.playbook.vigour
        lull = tuple((c.at, c.state, len(c.marks), vigour and vigour(c)) for c in fight.combatants)
        if lull in lulls:
            ends = (mark.until for who in fight.combatants for mark in who.marks if mark.until)
            if not 0 < (wait := min(ends, default=0) - fight.clock) < rounds_left:
                return False
            fight.round += wait
            clock.pass_time(scene, wait)
            scene.game.turns.advance(scene)
            lulls.clear()
        lulls.add(lull)
        return True

    def _idle_on(self) -> int:
        """Most of a crowd can only wait. Play those who do so next, and count them."""
        scene, playbook, turns = self._scene, self.playbook, 0
        for who in scene.game.turns.order(scene.fight):
            if (action := playbook.choose(scene, who)) != playbook.idle:
                break
            play(scene, who, action)
            turns += 1
        return turns


def _contested(fight: Fight[Any]) -> bool:
    side = None
    for who in fight.combatants:
        if who.side != side and who.standing:
            if side:
                return True
            side = who.side
    return False
