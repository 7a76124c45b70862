"""What the pages of an open fight share: its session, running lines, and asking for dice."""

from contextlib import suppress
from pathlib import Path

from derps_tui.core.errors import AgainstRules, Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.core.questions import Answer
from derps_tui.core.scene import Preview
from derps_tui.core.text import listed, percent
from derps_tui.play.session import Session, Stale
from derps_tui.ui.layout import filled, paragraph, spread
from derps_tui.ui.page import Page
from derps_tui.ui.prompt import Prompt
from derps_tui.ui.questions import question_menu
from derps_tui.ui.shell import Shell


class FightPage(Page):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session
        self._overtaken: Prompt | None = None  # a menu opened before the fight last moved on

    @property
    def game(self) -> AnyGame:
        return self.session.game

    def header(self) -> tuple[Line, Line]:
        fight = self.session.fight
        rollers = {who.real_dice for who in fight.combatants}
        dice = "mixed" if len(rollers) > 1 else "real" if True in rollers else "app"
        left = [Span(f" {fight.name}", "title"), Span(f"  {self.game.title}", "dim")]
        right = [
            Span(f"  Round {fight.round}", "bold"),
            Span(f"  {self.title or self.game.phase_title(fight)}"),
            Span(f"  dice: {dice} ", "dim"),
        ]
        return left, right

    def watched(self) -> list[Path]:
        return self.session.watched()

    def reload(self) -> None:
        if not self.session.refresh():
            return
        questioned = self.session.asking or any(prompt.menu.cancel for prompt in self.prompts)
        if self.session.header.table and self.prompts and not questioned:
            # Players act at any time. The referee's next keys were still meant for this menu.
            self._overtaken = self.prompts[0]
        else:
            # A half-typed line is kept; a menu of the old state's choices is not.
            self.prompts[:] = [prompt for prompt in self.prompts if prompt.menu.complete]
        self.changed()

    def _check_still_meant(self, line: str) -> None:
        if self.prompts and self.prompts[0] is self._overtaken:
            command = self.session.parse(line, self.session.scene())
            if command.verb.subject != "none" and not command.subject:
                raise Stale("A player acted while that menu was open, so it was not done.")

    def changed(self) -> None:
        """The fight has moved on."""

    def run(self, line: str) -> Reply:
        try:
            self._check_still_meant(line)
            self.session.submit(line)
        except AgainstRules as error:
            choices = [
                Offer("n", "leave it", lambda: None),
                Offer("!", "do it anyway", f"{line} anyway"),
            ]
            return Menu("Against the rules", choices, note=str(error), compact=True)
        except Stale:
            self.prompts.clear()
            raise
        self.report()
        return None

    def report(self) -> None:
        """Say what the log will not."""
        session = self.session
        self.changed()
        if session.news and session.news[-1:] != session.log(1):
            self.shell.tell(session.news[-1].text)
        if session.warnings:
            self.shell.warn(" ".join(session.warnings))

    def undo_offers(self) -> list[Offer]:
        return [
            Offer("u", "undo", "undo", "one command back", bar=True),
            Offer("U", "redo", "redo", "one command forward, with the same dice"),
        ]

    def question(self) -> Menu | None:
        session = self.session
        if not (asking := session.asking):
            return None

        def answer(value: Answer | None = None) -> None:
            self.prompts.clear()
            if value is None:
                session.leave_to_chance()
            else:
                session.answer(value)
            self.report()

        menu = question_menu(asking.question, answer, answer, taken="uq")
        so_far = [f"{q.prompt.partition(': ')[0]} ({value})" for q, value in asking.so_far[-6:]]
        menu.note, menu.cancel = f"So far: {listed(so_far)}." * bool(so_far), session.cancel
        if not asking.question.free:  # in a field, letters are typed
            menu.extras = [
                Offer("u", "take it back", session.cancel),
                Offer("q", "quit", self.shell.quit),
            ]
        return menu

    def table_note(self) -> str:
        """How the shared table stands, if this fight is at one."""
        if not self.shell.host:
            return ""
        from derps_tui.ui.pages.table import at_a_glance

        return at_a_glance(self.shell, self.session)

    def preview(self, offer: Offer | None) -> Preview | None:
        """Refuses as the line itself would."""
        line = offer and (offer.rolls or offer.then)
        if isinstance(line, str) and line not in ("undo", "redo"):
            return self.session.preview(line)
        return None

    def shows_chances(self, menu: Menu) -> bool:
        try:
            return self.preview(menu.offers[0]) is not None
        except Refusal:
            return True

    def chance_of(self, offer: Offer) -> str:
        with suppress(Refusal):
            preview = self.preview(offer)
            return percent(preview.chance) if preview and preview.chance is not None else ""
        return "-"

    def explain(self, offer: Offer | None, width: int) -> list[Line]:
        try:
            preview = self.preview(offer)
        except Refusal as error:
            return filled(paragraph(str(error), width, "warning"), 2)
        return preview_lines(preview, [Span(" ")], width) if preview else []

    def explain_menu(self, menu: Menu, width: int) -> list[Line]:
        if not ((asking := self.session.asking) and menu.cancel):
            return []
        lines = self.explain(Offer("", "", asking.line), width) if asking.line else []
        owner = self.session.fight.with_id(asking.question.owner)
        note = self.table_note() if owner and owner.seat else ""
        return lines + paragraph(f"{note}.", width, "warning") if note else lines


def preview_lines(preview: Preview, start: Line, width: int) -> list[Line]:
    chance = [] if preview.chance is None else [Span(f" {percent(preview.chance)} ", "good bold")]
    first = spread([*start, Span(preview.action, "bold")], chance, width)
    return [first, *paragraph(preview.formula, width, "dim")[:2]]
