"""What the pages of an open fight share, for the referee and at a seat: acting, dice and odds."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from derps_tui.controls.screens import permitted
from derps_tui.core.actions import REDO, UNDO, Action
from derps_tui.core.clock import in_words
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.log import AgainstRules, Odds, Viewer
from derps_tui.core.questions import Answer
from derps_tui.core.text import listed, percent
from derps_tui.core.view import View
from derps_tui.kit.layout import filled, paragraph, spread
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span
from derps_tui.play.client import Client, Stale
from derps_tui.play.session import Session
from derps_tui.ui import pages
from derps_tui.ui.menus import question_menu
from derps_tui.ui.shell import AppShell

if TYPE_CHECKING:
    from derps_tui.kit.prompt import Prompt


class FightPage(Page):
    shell: AppShell
    often_wanted = ("back", "end", "condition", "add", "tables")

    def __init__(self, shell: AppShell, client: Client) -> None:
        super().__init__(shell)
        self.client = client
        self._overtaken: Prompt | None = None  # a menu opened before the fight last moved on

    @property
    def view(self) -> View:
        return self.client.view

    @property
    def game(self) -> AnyGame:
        return self.view.game

    @property
    def shared(self) -> bool:
        """Whether the fight is at a table, where others act at any time."""
        return self.view.viewer is not Viewer.REFEREE

    def table_note(self) -> str:
        """How the shared table stands, for whoever hosts it."""
        return ""

    def waiting_note(self) -> str:
        names = [who.name for who in self.view.waiting]
        return f"Waiting for {listed(names, most=4)}" if names else ""

    def dice_offers(self) -> list[Offer]:
        scene = self.client.scene()

        def menu() -> Reply:
            from derps_tui.controls.by_post import dice_menu

            return dice_menu(scene, self.view)

        mine = (
            scene.seat.id in self.view.owing if scene.seat else self.view.viewer is Viewer.REFEREE
        )
        about = "give one die that has come in, when playing by post"
        return [Offer("W", "one die", menu, about, bar=True)] * bool(mine and self.view.owing)

    def header(self) -> tuple[Line, Line]:
        fight = self.view.fight
        rollers = {who.real_dice for who in fight.combatants}
        dice = "mixed" if len(rollers) > 1 else "real" if True in rollers else "app"
        left = [Span(f" {fight.name}", "title"), Span(f"  {self.game.title}", "dim")]
        if fight.place and fight.place != fight.name:
            left[0] = Span(f" {fight.place}", "title")
        when = f"Round {fight.round}"
        if fight.free:
            when = in_words(fight.clock * self.game.turns.seconds_per_round)
        phase = Span(f"  {self.title or self.game.showing.phase_title(fight)}")
        return left, [Span(f"  {when}", "bold"), phase, Span(f"  dice: {dice} ", "dim")]

    def watched(self) -> list[Path]:
        return self.client.watched()

    def reload(self) -> None:
        if not self.client.refresh():
            return
        questioned = self.client.asking or any(prompt.menu.cancel for prompt in self.prompts)
        if self.shared and self.prompts and not questioned:
            # Players act at any time. The next keys were still meant for this menu.
            self._overtaken = self.prompts[0]
        else:
            # A half-typed line is kept; a menu of the old state's choices is not.
            self.prompts[:] = [prompt for prompt in self.prompts if prompt.menu.complete]
        self.changed()

    def changed(self) -> None:
        """The fight has moved on."""

    # Acting

    def permits(self, offer: Offer) -> bool:
        return permitted(offer, self.client.allows, self.view.viewer)

    def run(self, action: Action) -> Reply:
        verb = self.game.verbs.get(action.verb)
        for_the_turn = verb and verb.subject not in ("none", "named") and not action.actor
        try:
            if for_the_turn and self.prompts and self.prompts[0] is self._overtaken:
                raise Stale("A player acted while that menu was open, so it was not done.")
            self._submit_among_others(action)
        except AgainstRules as error:
            overrule = Offer("!", "do it anyway", structs.replace(action, anyway=True))
            if not self.permits(overrule):
                raise
            choices = [Offer("n", "leave it", lambda: None), overrule]
            return Menu("Against the rules", choices, note=str(error), compact=True)
        except Stale:
            self.prompts.clear()
            raise
        return None

    def _submit_among_others(self, action: Action) -> None:
        """Without turns, what a player has just done makes no difference to what was meant."""
        before = self.view.fight
        try:
            self.submit(action)
        except Stale:
            from derps_tui.play.lull import same_lull

            harmless = self.shared and action.verb in self.game.verbs and not self.client.asking
            if not (harmless and same_lull(before, self.view.fight)):
                raise
            self.submit(action)

    def submit(self, action: Action) -> None:
        self.client.submit(action)
        self.report()

    def report(self) -> None:
        """Say what the log will not."""
        client = self.client
        self.changed()
        if client.news and client.news[-1:] != client.log(1):
            self.shell.tell(client.news[-1].text)
        self.pass_on_warnings()

    def pass_on_warnings(self) -> None:
        if self.client.warnings:
            self.shell.warn(" ".join(self.client.warnings))

    def question(self, after: Callable[[], Reply] = lambda: None) -> Menu | None:
        """`after` is what goes on once it has been answered."""
        client = self.client
        if not (asking := client.asking):
            return None

        def answer(value: Answer | None = None) -> Reply:
            self.prompts.clear()
            client.answer(value)
            self.report()
            return after()

        def put_off(session: Session) -> None:
            self.prompts.clear()
            session.put_off()
            self.report()

        menu = question_menu(asking.question, answer, answer, taken="uq")
        so_far = [f"{q.prompt.partition(': ')[0]} ({value})" for q, value in asking.so_far[-6:]]
        menu.note, menu.cancel = f"So far: {listed(so_far)}." * bool(so_far), client.take_back
        if not asking.question.free:  # in a field, letters are typed
            take_back = Offer("u", "take it back", client.cancel)
            if isinstance(client, Session) and asking.question.sides and asking.question.owner:
                menu.extras = [*menu.extras, Offer("W", "wait for it", partial(put_off, client))]
            menu.extras = [*menu.extras, take_back, Offer("q", "quit", self.shell.quit)]
        return menu

    # Odds

    def _rolls(self, action: object) -> bool:
        verb = self.game.verbs.get(action.verb) if isinstance(action, Action) else None
        return bool(verb and verb.preview)

    def odds(self, actions: Sequence[object]) -> list[Odds | Refusal | None]:
        """At a seat this is a trip to the host, so it asks once, and only about what can roll."""
        rolling = [each for each in actions if isinstance(each, Action) and self._rolls(each)]
        found = iter(self.client.odds(rolling) if rolling else [])
        return [next(found) if self._rolls(each) else None for each in actions]

    def chances(self, actions: Sequence[object]) -> list[str]:
        def chance(odds: Odds | Refusal | None) -> str:
            if isinstance(odds, Refusal):
                return "-"
            return percent(odds.chance) if odds and odds.chance is not None else ""

        return [chance(odds) for odds in self.odds(actions)]

    def chances_of(self, menu: Menu) -> Callable[[Sequence[Offer]], list[str]] | None:
        if not self._rolls(menu.offers[0].rolls or menu.offers[0].then):
            return None
        return lambda offers: self.chances([offer.rolls or offer.then for offer in offers])

    def explain(self, menu: Menu, offer: Offer | None, width: int) -> list[Line]:
        asking = self.client.asking if menu.cancel else None
        action = asking.action if asking else offer and (offer.rolls or offer.then)
        if isinstance(odds := self.odds([action])[0], Refusal):
            lines = filled(paragraph(str(odds), width, "warning"), 2)
        else:
            lines = odds_lines(odds, [Span(" ")], width) if odds else []
        owner = asking and self.view.fight.with_id(asking.question.owner)
        note = self.table_note() if owner and owner.seat else ""
        return lines + paragraph(f"{note}.", width, "warning") if note else lines


def odds_lines(odds: Odds, start: Line, width: int) -> list[Line]:
    chance = [] if odds.chance is None else [Span(f" {percent(odds.chance)} ", "good bold")]
    first = spread([*start, Span(odds.action, "bold")], chance, width)
    return [first, *paragraph(odds.formula, width, "dim")[:2]]


class RefereePage(FightPage):
    """What the referee's pages have beyond a seat's: the session, undo and the table."""

    def __init__(self, shell: AppShell, session: Session) -> None:
        self.session = session
        super().__init__(shell, session)

    @property
    def shared(self) -> bool:
        return bool(self.session.header.table)

    def reload(self) -> None:
        before = list(self.session.warnings)
        super().reload()
        if self.session.warnings != before:
            self.pass_on_warnings()

    def table_note(self) -> str:
        return pages.table.at_a_glance(self.shell, self.session) if self.shell.host else ""

    @property
    def changes_made(self) -> int:
        return self.session.header.timeline.done

    def undo_to(self, changes: int) -> None:
        self.session.jump(changes)
        self.changed()

    def run_each(self, actions: Sequence[Action]) -> Reply:
        for done, action in enumerate(actions, 1):
            self.submit(action)
            if self.client.asking:
                return self.question(partial(self.run_each, actions[done:]))
        return None

    def undo_offers(self) -> list[Offer]:
        return [
            Offer("u", "undo", UNDO, "one command back", bar=True),
            Offer("U", "redo", REDO, "one command forward, with the same dice"),
        ]
