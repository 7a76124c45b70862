"""A fight in sentences, one thing to a line, and the commands that only look. Scripts have them."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple, TextIO

from derps_tui.core.actions import Verb
from derps_tui.core.documents import Section, prose
from derps_tui.core.fight import Combatant
from derps_tui.core.log import Told
from derps_tui.core.text import find, listed, whole_number
from derps_tui.core.view import View
from derps_tui.export.documents import fight_document, progress, state_words
from derps_tui.export.text import as_text
from derps_tui.play.client import Asking, Client

REMEMBERED = 100


def whose_turn(view: View) -> str:
    now = f"{progress(view.game, view.fight)}."
    if not (turn := view.turn):
        return now
    return f"{now} {', '.join([f'{turn.name} to play', *state_words(view, turn)])}."


def about(view: View, who: Combatant) -> Iterator[str]:
    yield f"{who.name}: {', '.join([who.side, *state_words(view, who)])}."
    yield from _sections([*view.details(who), prose("Notes", who.notes)])


def board(view: View) -> list[str]:
    return [*view.picture(), *_sections(view.survey())] or ["This fight has no map."]


def _sections(sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        if section.facts:
            yield section.heading
            yield from ("  " + ": ".join(filter(None, fact)) for fact in section.facts)


def question(asking: Asking) -> Iterator[str]:
    asked = asking.question
    if asking.so_far:
        yield f"So far: {listed(f'{q.prompt}: {answer}' for q, answer in asking.so_far[-3:])}."
    options = [o.value + (f" ({o.detail})" if o.detail else "") for o in asked.options]
    among = listed([*map(str, asked.faces), *options], "or", most=50)
    ways = "Enter to leave it to the app, " + "back, " * bool(asking.so_far) + "or cancel"
    yield asked.prompt + f" ({among})" * bool(among) + f", {ways}."


def unheard(heard: Sequence[Told], log: Sequence[Told]) -> Sequence[Told] | None:
    """What has been added since. None if the log was cut back, as by an undo."""
    for dropped in range(max(1, len(heard)) if len(log) >= REMEMBERED else 1):
        if log[: len(heard) - dropped] == heard[dropped:]:
            return log[len(heard) - dropped :]
    return None


class Aside(NamedTuple):
    """A command that is no part of the fight language."""

    usage: str
    summary: str
    run: Callable[[str], object]


class Narrator:
    reminders: ClassVar = {
        "undo, redo": "One command back or forward.",
        "odds COMMAND": "The exact chance of a roll.",
        "NAME: COMMAND": "Act for someone whose turn it is not.",
        "COMMAND dice 7 3": "Give the dice in the line.",
    }

    def __init__(self, client: Client, out: TextIO) -> None:
        self.client, self.out = client, out
        self.asides = [
            Aside("look [WHO]", "Describe the fight, or one combatant.", self.look),
            Aside("map", "Describe the board.", lambda _: self.say(*board(client.view))),
            Aside("notes", "Read the room's notes, the place's and everyone's.", self._notes),
            Aside("order", "Say who is still to go.", self._order),
            Aside("log [N]", "Repeat the latest lines of the log.", self._log),
            Aside("help [COMMAND]", "This list, or one command.", self.help),
        ]

    def say(self, *lines: str) -> None:
        for line in lines:
            print(line, file=self.out, flush=True)

    def aside(self, line: str) -> bool:
        """Run the line if it is line mode's own. Says whether it was."""
        first, _, rest = line.partition(" ")
        first = "help" if first == "?" and not self.client.asking else first.lower()
        for aside in self.asides:
            name, _, takes = aside.usage.partition(" ")
            if first == name and (takes or not rest) and ":" not in rest:
                aside.run(rest)
                return True
        return False

    def verbs(self) -> list[Verb]:
        return list(self.client.view.game.verbs.values())

    def look(self, name: str = "") -> None:
        client = self.client
        if name:
            self.say(*about(client.view, client.scene().named(name.strip('"'))))
        else:
            self.say(as_text(fight_document(client.view, client.log(3))))

    def _notes(self, _: str) -> None:
        view = self.client.view
        self.say(*list(_sections(view.notes(view.lineup))) or ["There are no notes here."])

    def _order(self, _: str) -> None:
        names = [who.name for who in self.client.view.order]
        self.say(f"To go: {listed(names, most=50)}." if names else "It is nobody's turn.")

    def _log(self, most: str) -> None:
        log = self.client.log(whole_number(most or "10", "The number of lines", 1))
        self.say(*[line.text for line in log] or ["Nothing has happened yet."])

    def help(self, about: str) -> None:
        entries = [(verb.usage(), verb.summary) for verb in self.verbs()]
        entries += [(aside.usage, aside.summary) for aside in self.asides]
        entries += [*self.reminders.items(), ("quit", "Leave. Everything is already saved.")]
        if about:
            names = [usage.split()[0].rstrip(",") for usage, _ in entries]
            wanted = find(about, dict.fromkeys(names), "command")
            entries = [e for name, e in zip(names, entries, strict=True) if name == wanted]
        self.say(*(f"{usage}: {summary}" for usage, summary in entries))
        if not about:
            self.say("Tab completes a word, and Up brings back an earlier line.")
