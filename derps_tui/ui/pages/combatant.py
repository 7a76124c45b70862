"""One combatant's wounds, conditions and figures, as far as the viewer may know them."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from derps_tui.controls.people import side_role
from derps_tui.core.actions import Action, act
from derps_tui.core.clock import time_left
from derps_tui.core.documents import prose
from derps_tui.core.fight import Combatant, Mark
from derps_tui.core.quantities import read_duration
from derps_tui.core.text import counted
from derps_tui.kit.cursor import Cursor, Sideways
from derps_tui.kit.layout import (
    beside,
    fit,
    heading,
    pad,
    paragraph,
    pointed,
    section_lines,
    styled,
)
from derps_tui.kit.menu import Menu, Offer, Reply, number_menu
from derps_tui.kit.spans import Line, Span
from derps_tui.play import bestiary
from derps_tui.play.client import Client
from derps_tui.ui import menus
from derps_tui.ui.pages.fight_page import FightPage, RefereePage
from derps_tui.ui.pages.tracker import STATE_ROLES, gauge
from derps_tui.ui.shell import AppShell

ONE_EACH = ("name", "sheet", "at")


class CombatantPage(FightPage):
    title = "Wounds and conditions"
    no_conditions = "None."

    def __init__(self, shell: AppShell, client: Client, who: int) -> None:
        super().__init__(shell, client)
        self._id, self._cursor, self._pane = who, Cursor(), Sideways()

    @property
    def who(self) -> Combatant | None:
        return self.view.fight.with_id(self._id)

    def changed(self) -> None:
        if not self.who and self.shell.page is self:
            self.shell.back()

    def heading(self, who: Combatant) -> str:
        return who.name

    def marked(self, who: Combatant) -> Mark | None:
        """The condition at the cursor."""
        return who.marks[min(self._cursor.at, len(who.marks) - 1)] if who.marks else None

    def key_rows(self, height: int) -> int:
        return 1  # the rest are listed down the side

    def offers(self) -> list[Offer]:
        return [
            Offer("tab", "next", partial(self._step, 1), "the next combatant", bar=True),
            Offer("shift+tab", "previous", partial(self._step, -1)),
        ]

    def _step(self, by: int) -> None:
        ids = [who.id for who in self.view.lineup]
        if self._id in ids:
            self._id, self._pane.top = ids[(ids.index(self._id) + by) % len(ids)], 0

    def key(self, key: str) -> bool:
        if self.prompts or not self.who:
            return False
        return self._pane.key(key) or self._cursor.key(key, len(self.who.marks))

    def body(self, width: int, height: int) -> list[Line]:
        if not (who := self.who):
            return []
        row, left = self.view.row(who), width - 24
        facts = [who.side, "player" if who.player else "NPC", *["hidden"] * who.hidden]
        facts += ["real dice"] * who.real_dice + ([f"at {who.at}"] if who.at else [])
        name = Span(f" {self.heading(who)}", f"{side_role(who)} bold")
        state = Span(who.state, STATE_ROLES.get(who.state, "good"))
        health = [Span(" "), *gauge(row, min(row.gauge[1], 30)), Span(f"{row.figure}  "), state]
        lines = [[], [name, Span("  " + ", ".join(facts), "dim")], health, []]
        lines += [heading("Conditions", left), *self._mark_lines(who, left)]
        lines += section_lines([*self.view.details(who), prose("Notes", who.notes)], left)
        offers = [o for o in self.shell.offers(self) if len(o.key) == 1 and o.key not in "?q"]
        if len(offers) > height:  # the key bar has these
            offers = [offer for offer in offers if not offer.bar]
        keys = []
        for offer in offers:
            entry = [Span(f" {offer.key:>3} ", "key"), Span(offer.label)]
            keys.append(styled(entry, click=partial(self.shell.choose, offer)))
        return beside(self._pane.shown(lines, height), keys, left, height)

    def _mark_lines(self, who: Combatant, width: int) -> list[Line]:
        if not who.marks:
            return paragraph(self.no_conditions, width, "dim")
        lines = []
        for mark in who.marks:
            left = time_left(self.view.fight, mark, self.game.turns.seconds_per_round)
            time = Span(f"{left} left" if left else "until cleared", "dim")
            line = [Span(pad(mark.name, 24)), time]
            lines.append(pointed(fit(line, width - 1), mark is self.marked(who)))
            lines += paragraph(mark.detail, width, "dim", 3) if mark.detail else []
        return lines


class RefereeCombatant(CombatantPage, RefereePage):
    no_conditions = "None. Press k to give one."
    _together = 0  # whose copies are being changed with them

    def _copies(self, who: Combatant) -> list[Combatant]:
        alike = (c for c in self.view.lineup if (c.kind, c.side) == (who.kind, who.side))
        return [c for c in alike if c.id != who.id and c.state != "dead" and not c.accounts]

    def _toggle_copies(self) -> None:
        self._together = 0 if self._together == self._id else self._id

    def heading(self, who: Combatant) -> str:
        others = len(self._copies(who)) if self._together == who.id else 0
        return f"{who.name} and {counted(others, 'copy', 'copies')}" if others else who.name

    def run(self, action: Action) -> Reply:
        who, verb = self.who, self.game.verbs.get(action.verb)
        shared = verb and verb.several and action.arguments.get("field") not in ONE_EACH
        if who and verb and shared and self._together == who.id and action.actor == who.name:
            scene, copies = self.session.scene(), self._copies(who)
            if action.verb in ("unmark", "hide", "reveal"):  # some may be so already
                copies = [c for c in copies if verb.among(scene, c, action.arguments)]
            action = structs.replace(action, others=tuple(c.name for c in copies))
        return super().run(action)

    def report(self) -> None:
        super().report()
        if self.session.news and not self.shell.notice:
            self.shell.tell(" ".join(line.text for line in self.session.news))

    def offers(self) -> list[Offer]:
        found = []
        if (who := self.who) and not self.session.fight.over:
            if mark := self.marked(who):
                retime = partial(self._retime, who, mark)
                found.append(Offer("enter", "change its time", retime, bar=True))
                found.append(Offer("x", "clear it", act("unmark", who, text=mark.name), bar=True))
            if not who.accounts and (copies := self._copies(who)):
                label = (
                    "just this one" if self._together == who.id else f"all {len(copies) + 1} as one"
                )
                about = "change every copy together"
                found.append(Offer("*", label, self._toggle_copies, about, bar=True, id="copies"))
            found += menus.combatant_offers(self.session.scene(), who)
        if who and not who.accounts:
            promote = partial(self._named, "A sheet under what name?", who.name, self._promote)
            found.append(Offer("P", "make a sheet", promote, "promote them to a character"))
        if who:
            save = partial(self._named, "In the bestiary as what?", who.kind, self._save)
            found.append(Offer("B", "to the bestiary", save, "keep their figures for other fights"))
        return [*found, *self.undo_offers(), *super().offers()]

    def _named(self, title: str, name: str, then: Callable[[Combatant, str], Reply]) -> Menu:
        return Menu(title, typed=lambda text: then(self.who, text) if self.who else None, text=name)

    def _promote(self, who: Combatant, name: str) -> None:
        path = bestiary.promote(self.shell.campaign, self.game, who, name)
        if not self.session.fight.over:
            self.run(act("set", who, field="sheet", value=path.stem))
        self.shell.tell(f"{name} now has a sheet: characters/{path.name}")

    def _save(self, who: Combatant, name: str) -> None:
        path = bestiary.save(self.shell.campaign, self.game, who, name)
        self.shell.tell(f"{name} is in the bestiary: packs/{path.name}")

    def _retime(self, who: Combatant, mark: Mark) -> Menu:
        again, title = act("mark", who, text=mark.name), f"{mark.name}: how many rounds from now?"

        def typed(text: str) -> Reply:
            return again.given(duration=read_duration(text))

        menu = number_menu(title, lambda n: again.given(duration=n), typed=typed)
        menu.offers = [*menu.offers, Offer("0", "until cleared", again)]
        return menu
