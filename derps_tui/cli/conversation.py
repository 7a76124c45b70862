"""Line mode with a person: it says whose turn it is, what can be done, and asks for dice."""

import sys
from contextlib import suppress
from typing import TextIO

from derps_tui.core.completion import completions
from derps_tui.core.errors import AgainstRules, Refusal
from derps_tui.core.text import clean, find, listed, percent
from derps_tui.export.documents import fight_document, progress
from derps_tui.export.text import as_text
from derps_tui.play import sources
from derps_tui.play.session import Asking, Session

OWN_COMMANDS = {
    "look": "Describe the fight.",
    "help [COMMAND]": "This list, or one command.",
    "undo, redo": "One command back or forward.",
    "odds COMMAND": "The exact chance of a roll.",
    "quit": "Leave. Everything is already saved.",
}


class Conversation:
    def __init__(self, session: Session, out: TextIO) -> None:
        self.session, self.out = session, out
        self._options: list[str] = []

    def say(self, text: str) -> None:
        print(text, file=self.out, flush=True)

    def run(self) -> None:
        self.session.asks = sources.people_answer
        self._enable_editing()
        self.look()
        self.say("Type help for the commands, look for the fight, or quit.")
        while True:
            for warning in self.session.warnings:
                self.say(warning)
            try:
                if self.session.asking:
                    self._ask(self.session.asking)
                else:
                    likely = self._announce()
                    line = clean(self._input("> "))
                    if line.lower() in ("quit", "exit", "q"):
                        return
                    self.obey(line or likely)
            except EOFError:
                return
            except AgainstRules as error:
                self.say(f"{error} End the line with anyway to overrule.")
            except Refusal as error:
                self.say(str(error))

    def obey(self, line: str) -> None:
        first, _, rest = clean(line).lower().partition(" ")
        if first in ("help", "?"):
            self.help(rest)
        elif first == "look" and not rest:
            self.session.refresh()
            self.look()
        elif first:
            self.session.submit(line)
            self._report()

    def _report(self) -> None:
        for said in self.session.news:
            self.say(said.text)

    def look(self) -> None:
        self.say(
            as_text(fight_document(self.session.game, self.session.fight, self.session.log(3)))
        )

    def help(self, about: str) -> None:
        verbs = self.session.game.verbs
        for name in [find(about, verbs, "command")] if about else verbs:
            self.say(f"{verbs[name].usage()}: {verbs[name].summary}")
        if not about:
            for usage, summary in OWN_COMMANDS.items():
                self.say(f"{usage}: {summary}")
            self.say(
                "Start with NAME: to act for someone else. End with dice 7 3 to give the dice."
            )

    def _announce(self) -> str:
        """Say where things stand. Gives the line that a bare Enter plays."""
        session = self.session
        game, fight = session.game, session.fight
        turn = game.turn(fight)
        whose = (
            f" {turn.name} to play, {game.gauge_title} {game.row(fight, turn).figure}."
            if turn
            else ""
        )
        self.say(f"{progress(game, fight)}.{whose}")
        if fight.over:
            return ""
        if game.decided(fight):
            self.say("At most one side is standing. Enter ends the fight.")
            return "end"
        offers = game.offers(session.scene())
        words = dict.fromkeys(o.label.split()[0] for o in offers if o.key != "enter")
        if can := [word for word in words if word in game.verbs]:
            self.say(f"You can {listed(can, 'or')}.")
        for offer in offers:
            if offer.key == "enter" and isinstance(offer.then, str):
                self.say(f"Enter plays: {self._describe(offer.then, offer.label)}.")
                return offer.then
        return ""

    def _describe(self, line: str, label: str) -> str:
        with suppress(Refusal):
            if (preview := self.session.preview(line)) and preview.chance is not None:
                return f"{preview.action}, {percent(preview.chance)}"
        return label

    def _ask(self, asking: Asking) -> None:
        question = asking.question
        if asking.so_far:
            self.say(f"So far: {listed(str(answer) for _, answer in asking.so_far)}.")
        choices = [*map(str, question.faces), *(option.value for option in question.options)]
        among = f" ({listed(choices, 'or')})" if choices else ""
        typed = clean(
            self._input(f"{question.prompt}{among}, Enter to leave it to the app, or cancel: ")
        )
        if typed.lower() == "cancel":
            self.session.cancel()
        elif typed in ("", "?"):
            self.session.leave_to_chance()
        else:
            self.session.answer(typed)
        self._report()

    def _input(self, prompt: str) -> str:
        if self.out is sys.stdout:
            return input(prompt)
        print(prompt, end="", file=self.out, flush=True)
        return input()

    def _enable_editing(self) -> None:
        with suppress(ImportError):  # Windows has no readline, and its console keeps history
            import readline

            def complete(_: str, index: int) -> str | None:
                if index == 0:
                    line, word = (
                        readline.get_line_buffer()[: readline.get_endidx()],
                        readline.get_begidx(),
                    )
                    found = completions(line, self.session.scene())
                    self._options = [(line[:start] + text)[word:] + " " for start, text in found]
                return self._options[index] if index < len(self._options) else None

            readline.set_completer_delims(" ")
            readline.set_completer(complete)
            is_editline = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_editline else "tab: complete")
