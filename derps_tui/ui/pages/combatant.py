"""One combatant's wounds, conditions and figures."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.clock import time_left
from derps_tui.core.fight import Combatant, Mark
from derps_tui.core.language import quoted
from derps_tui.core.lines import Line, Span, prose
from derps_tui.core.menu import Menu, Offer, Reply, number_menu
from derps_tui.play import bestiary
from derps_tui.play.session import Session
from derps_tui.ui import fiat_menus
from derps_tui.ui.cursor import Cursor
from derps_tui.ui.layout import beside, fit, key_name, pad, paragraph, section_lines, styled
from derps_tui.ui.pages.fight_page import FightPage
from derps_tui.ui.roster import STATE_ROLES, gauge, side_role
from derps_tui.ui.shell import Shell


class CombatantPage(FightPage):
    title = "Wounds and conditions"

    def __init__(self, shell: Shell, session: Session, who: int) -> None:
        super().__init__(shell, session)
        self._id, self._cursor, self._scrolled = who, Cursor(), 0

    @property
    def who(self) -> Combatant | None:
        return self.session.fight.with_id(self._id)

    def changed(self) -> None:
        if not self.who and self.shell.page is self:
            self.shell.back()

    def report(self) -> None:
        super().report()
        if self.session.news and not self.shell.notice:
            self.shell.tell(" ".join(line.text for line in self.session.news))

    def _mark(self, who: Combatant) -> Mark | None:
        return who.marks[min(self._cursor.at, len(who.marks) - 1)] if who.marks else None

    def key_rows(self, height: int) -> int:
        return 1  # the rest are listed down the side

    def offers(self) -> list[Offer]:
        found = []
        if (who := self.who) and not self.session.fight.over:
            if mark := self._mark(who):
                clear = fiat_menus.about(who, f"unmark {quoted(mark.name)}")
                found.append(
                    Offer("enter", "change its time", partial(self._retime, who, mark), bar=True)
                )
                found.append(Offer("x", "clear it", clear, bar=True))
            found += fiat_menus.combatant_offers(self.session.scene(), who)
        if who and not who.sheet:
            promote = partial(self._named, "A sheet under what name?", who.name, self._promote)
            found.append(Offer("P", "make a sheet", promote, "promote them to a character"))
        if who and bestiary.has_bestiary(self.game):
            save = partial(self._named, "In the bestiary as what?", who.kind, self._save)
            found.append(Offer("B", "to the bestiary", save, "keep their figures for other fights"))
        return [*found, *self.undo_offers(), *self._stepping_offers()]

    def _stepping_offers(self) -> list[Offer]:
        return [
            Offer("tab", "next", partial(self._step, 1), "the next combatant", bar=True),
            Offer("shift+tab", "previous", partial(self._step, -1)),
        ]

    def _named(self, title: str, name: str, then: Callable[[Combatant, str], Reply]) -> Menu:
        def done(typed: str) -> Reply:
            return then(self.who, typed) if self.who else None

        return Menu(title, typed=done, text=name)

    def _promote(self, who: Combatant, name: str) -> None:
        path = bestiary.promote(self.shell.campaign, self.game, who, name)
        if not self.session.fight.over:
            self.run(fiat_menus.about(who, f"set sheet {quoted(path.stem)}"))
        self.shell.tell(f"{name} now has a sheet: characters/{path.name}")

    def _save(self, who: Combatant, name: str) -> None:
        path = bestiary.save(self.shell.campaign, self.game, who, name)
        self.shell.tell(f"{name} is in the bestiary: packs/{path.name}")

    def _retime(self, who: Combatant, mark: Mark) -> Menu:
        line = fiat_menus.about(who, f"mark {quoted(mark.name)}")
        menu = number_menu(
            f"{mark.name}: how many rounds from now?", lambda n: f"{line} for {n} rounds"
        )
        menu.offers = [*menu.offers, Offer("0", "until cleared", line)]
        return menu

    def _step(self, by: int) -> None:
        ids = [who.id for who in self.game.lineup(self.session.fight)]
        if self._id in ids:
            self._id, self._scrolled = ids[(ids.index(self._id) + by) % len(ids)], 0

    def key(self, key: str) -> bool:
        if self.prompts or not self.who:
            return False
        if key in ("left", "right"):
            self._scrolled = max(0, self._scrolled + (8 if key == "right" else -8))
        return self._cursor.key(key, len(self.who.marks))

    def body(self, width: int, height: int) -> list[Line]:
        if not (who := self.who):
            return []
        fight, left = self.session.fight, width - 24
        row = self.game.row(fight, who)
        facts = [who.side, "player" if who.player else "NPC", *["hidden"] * who.hidden]
        facts += ["real dice"] * who.real_dice + ([f"at {who.at}"] if who.at else [])
        lines: list[Line] = [
            [],
            [Span(f" {who.name}", f"{side_role(who)} bold"), Span("  " + ", ".join(facts), "dim")],
            [
                Span(" "),
                *gauge(row, min(row.gauge[1], 30)),
                Span(f"{row.figure}  "),
                Span(who.state, STATE_ROLES.get(who.state, "good")),
            ],
            [],
            [Span(" Conditions", "title")],
            *self._mark_lines(who, left),
        ]
        notes = prose("Notes", who.notes)
        lines += section_lines([*self.game.details(fight, who), notes], left)
        self._scrolled = min(self._scrolled, max(0, len(lines) - height))
        lines = lines[self._scrolled :]
        if len(lines) > height > 0:
            lines[height - 1] = [Span(" → more", "key")]
        offers = [o for o in self.shell.offers(self) if len(o.key) == 1 and o.key not in "?q"]
        if len(offers) > height:  # the key bar has these
            offers = [offer for offer in offers if not offer.bar]
        keys = [
            styled(
                [Span(f" {key_name(o.key):>3} ", "key"), Span(o.label)],
                click=partial(self.shell.choose, o),
            )
            for o in offers
        ]
        return beside(lines, keys, left, height)

    def _mark_lines(self, who: Combatant, width: int) -> list[Line]:
        if not who.marks:
            return paragraph("None. Press k to give one.", width, "dim")
        lines = []
        for mark in who.marks:
            here = mark is self._mark(who)
            left = time_left(self.session.fight, mark, self.game.rounds_per_minute)
            line = [Span("▸" if here else " ", "key"), Span(pad(mark.name, 24))]
            line.append(Span(f"{left} left" if left else "until cleared", "dim"))
            lines.append(styled(fit(line, width), "selected" * here))
            lines += paragraph(mark.detail, width, "dim", 3) if mark.detail else []
        return lines
