"""Line mode: it says whose turn it is and what can be done, asks for dice, and reports news."""

import sys
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple, TextIO

from derps_tui.cli import narration, typing_aids
from derps_tui.core.completion import completions
from derps_tui.core.errors import AgainstRules, Refusal
from derps_tui.core.language import Verb
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.core.text import clean, find, fold, listed, whole_number
from derps_tui.export.documents import fight_document
from derps_tui.export.text import as_text
from derps_tui.play import sources
from derps_tui.play.session import Session
from derps_tui.storage import files

PROMPT = "> "
POLL_S = 0.05


class Aside(NamedTuple):
    """A command of line mode's own, which is no part of the fight language."""

    usage: str
    summary: str
    run: Callable[[str], object]


class Conversation:
    reminders = {
        "undo, redo": "One command back or forward.",
        "odds COMMAND": "The exact chance of a roll.",
        "NAME: COMMAND": "Act for someone whose turn it is not.",
        "COMMAND dice 7 3": "Give the dice in the line.",
    }

    def __init__(self, session: Session, out: TextIO) -> None:
        self.session, self.out = session, out
        self.asides = [
            Aside("look [WHO]", "Describe the fight, or one combatant.", self.look),
            Aside("map", "Describe the board.", lambda _: self.say(*narration.board(session))),
            Aside("order", "Say who is still to go.", self._order),
            Aside("log [N]", "Repeat the latest lines of the log.", self._log),
            Aside("menu", "Choose from what can be done now, by number.", self._open_menu),
            Aside("help [COMMAND]", "This list, or one command.", self.help),
        ]
        self._heard = session.log(narration.REMEMBERED)
        self._likely: Offer | None = None  # what a bare Enter plays
        self._menu: Menu | None = None
        self._floor = threading.Lock()  # the listener has it only while the prompt is waiting

    def say(self, *lines: str) -> None:
        for line in lines:
            print(line, file=self.out, flush=True)

    # The loop

    def run(self) -> None:
        self.session.asks = sources.people_answer
        typed_so_far, finished = typing_aids.enable(self._completions), threading.Event()
        self.look()
        self.say("Type help for the commands, menu for what can be done now, or quit.")
        with self._floor:
            threading.Thread(
                target=self._listen, args=(finished, typed_so_far), daemon=True
            ).start()
            try:
                self._converse()
            finally:
                finished.set()

    def _converse(self) -> None:
        self.announce()
        while (line := self._input()) is not None and line.lower() not in ("quit", "exit", "q"):
            self.take(line)

    def take(self, line: str) -> None:
        """Do what was typed, and say where that leaves things."""
        before = self.position(), self._menu
        try:
            was_aside = self.aside(line)
            if not was_aside:
                self.obey(line)
        except Refusal as error:
            was_aside, can_overrule = False, isinstance(error, AgainstRules)
            self.say(f"{error}" + " End the line with anyway to overrule." * can_overrule)
        self.say(*self.news())
        if not was_aside or (self.position(), self._menu) != before:
            self.announce()

    def _input(self) -> str | None:
        self._floor.release()
        try:
            if self.out is not sys.stdout:
                print(PROMPT, end="", file=self.out, flush=True)
            return clean(input(PROMPT if self.out is sys.stdout else ""))
        except EOFError:
            return None
        finally:
            self._floor.acquire()

    def _listen(self, finished: threading.Event, typed_so_far: Callable[[], str]) -> None:
        """Reports what others do, as it happens."""
        seen: object = None
        while not finished.wait(POLL_S):
            now = [files.signature(path) for path in self.session.watched()], self.pulse()
            if now == seen:
                continue
            seen = now
            with self._floor:
                before = self.position()
                if not finished.is_set() and ((news := self.news()) or self.position() != before):
                    self.say("", *news)
                    if self.position() != before:
                        self._menu = None
                        self.announce()
                    print(PROMPT + typed_so_far(), end="", file=self.out, flush=True)

    def pulse(self) -> object:
        """Whatever, beside the fight's files, may bring news."""
        return None

    def position(self) -> object:
        """Changes when the fight moves on."""
        return self.session.header.timeline, self.session.header.pending

    def news(self) -> list[str]:
        try:
            self.session.refresh()
        except Refusal as error:
            return [str(error)]
        log = self.session.log(narration.REMEMBERED)
        added, self._heard = narration.unheard(self._heard, log), log
        if added is None:
            return ["The fight has changed course.", *(line.text for line in log[-1:])]
        return [line.text for line in added]

    # Taking a line

    def _is_aside(self, line: str) -> Aside | None:
        first, _, rest = line.partition(" ")
        first = "help" if first == "?" and not self.session.asking else first.lower()
        for aside in self.asides:
            name, _, takes = aside.usage.partition(" ")
            if first == name and (takes or not rest) and ":" not in rest:
                return aside
        return None

    def aside(self, line: str) -> bool:
        """Run the line if it is line mode's own. Says whether it was."""
        if aside := self._is_aside(line):
            aside.run(line.partition(" ")[2])
        return bool(aside)

    def obey(self, line: str) -> None:
        session = self.session
        session.news = []
        if session.asking:
            self._answer(line)
        elif self._menu:
            self._choose(self._menu, line)
        elif line:
            session.submit(line)
        elif self._likely:
            self._follow(self._likely)
        if session.news:
            self.say(*(said.text for said in session.news))
            self._heard = session.log(narration.REMEMBERED)
        self.say(*session.warnings)

    def _answer(self, typed: str) -> None:
        if typed.lower() == "cancel":
            self.session.cancel()
        elif typed in ("", "?"):
            self.session.leave_to_chance()
        else:
            self.session.answer(typed)

    def _choose(self, menu: Menu, typed: str) -> None:
        choices = narration.choices(menu)
        if typed.lower() == "cancel":
            self._menu = None
        elif choices and typed.isdecimal():
            self._follow(choices[whole_number(typed, "The number", 1, len(choices)) - 1])
        elif menu.offers and not typed:
            self._follow(menu.offers[min(menu.cursor, len(menu.offers) - 1)])
        elif menu.typed:
            self._reply(menu.typed(typed))
        elif named := [choice for choice in choices if fold(choice.label) == fold(typed)]:
            self._follow(named[0])
        else:
            self._reply(typed)

    def _follow(self, offer: Offer) -> None:
        self._reply(offer.then if isinstance(offer.then, str) else offer.then())

    def _reply(self, reply: Reply) -> None:
        self._menu = reply if isinstance(reply, Menu) else None
        if isinstance(reply, str):
            self.session.submit(reply)

    def _completions(self, line: str) -> list[tuple[int, str]]:
        session, (first, space, rest) = self.session, line.partition(" ")
        if session.asking:
            return _starting(line, 0, [o.value for o in session.asking.question.options])
        if first.lower() == "look" and space:
            return _starting(rest, len(first) + 1, (c.name for c in session.fight.combatants))
        own = [aside.usage.split()[0] for aside in self.asides]
        if first.lower() == "help" and space:
            return _starting(rest, len(first) + 1, [*(verb.name for verb in self.verbs()), *own])
        barred = session.game.verbs.keys() - {verb.name for verb in self.verbs()}
        found = [pair for pair in completions(line, session.scene()) if pair[1] not in barred]
        return list(dict.fromkeys(found + _starting(line, 0, [*own, "quit"])))

    # Speaking

    def verbs(self) -> list[Verb]:
        return list(self.session.game.verbs.values())

    def offers(self) -> list[Offer]:
        game, fight, scene = self.session.game, self.session.fight, self.session.scene()
        if fight.over:
            return game.closing_offers(scene)
        ending = Offer("enter", "end the fight, since at most one side is standing", "end")
        return [ending] * game.decided(fight) + game.offers(scene)

    def announce(self) -> None:
        """Say where things stand, and what a bare Enter would do."""
        session, self._likely = self.session, None
        if session.asking:
            self.say(*narration.question(session.asking))
            return
        if self._menu:
            self.say(*narration.numbered(session, self._menu))
            return
        self.say(narration.whose_turn(session))
        offers, verbs = self.offers(), {verb.name for verb in self.verbs()}
        lines = (o.then for o in offers if isinstance(o.then, str))
        words = (text.split()[0] for text in [*(o.label for o in offers), *lines] if text)
        if can := [word for word in dict.fromkeys(words) if word in verbs]:
            self.say(f"Commands now: {listed(can, 'or')}.")
        self._likely = next((offer for offer in offers if offer.key == "enter"), None)
        if self._likely:
            self.say(f"Enter plays: {narration.offer(session, self._likely).rstrip('.')}.")

    def look(self, name: str = "", players: bool = False) -> None:
        session = self.session
        if name:
            self.say(*narration.about(session, session.fight.named(name.strip('"'))))
        else:
            self.say(as_text(fight_document(session.game, session.fight, session.log(3), players)))

    def _order(self, _: str) -> None:
        names = [who.name for who in self.session.game.order(self.session.fight)]
        self.say(f"To go: {listed(names, most=50)}." if names else "It is nobody's turn.")

    def _log(self, most: str) -> None:
        log = self.session.log(whole_number(most or "10", "The number of lines", 1))
        self.say(*[line.text for line in log] or ["Nothing has happened yet."])

    def _open_menu(self, _: str) -> None:
        if self.session.asking or not (offers := self.offers()):
            raise Refusal("There is nothing to choose from just now.")
        self._menu = Menu("What can be done now:", offers)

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


def _starting(typed: str, at: int, words: Iterable[str]) -> list[tuple[int, str]]:
    return [(at, word) for word in words if fold(word).startswith(typed.casefold())]
