"""The initiative tracker."""

from functools import partial
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.language import Verb
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.core.text import percent
from derps_tui.play import sources
from derps_tui.play.session import Session
from derps_tui.ui import fiat_menus, tracker_tools
from derps_tui.ui.boards import board_for
from derps_tui.ui.layout import beside, filled, paragraph, rule, styled
from derps_tui.ui.pages.fight_page import FightPage, preview_lines
from derps_tui.ui.roster import Roster, log_lines
from derps_tui.ui.shell import Shell

FOOT_ROWS = 12  # the header, the key bar, the prompt, and the least that the log needs


class Tracker(FightPage):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        session.asks = sources.people_answer
        self.roster = Roster(self._clicked)
        self.board = board_for(self, self.game.id)
        self._typed: list[str] = []
        self._seen: Fight[Any] | None = None
        self._offers: list[Offer] = []
        self.people: list[Combatant] = []
        self.turn: Combatant | None = None
        if session.warnings:
            shell.warn(" ".join(session.warnings))
        if session.header.table:
            from derps_tui.ui.pages import table

            shell.attempt(partial(table.resume, shell, session))

    def _look(self) -> None:
        """Work out what depends on the state, once for each state."""
        if (fight := self.session.fight) is not self._seen:
            self._seen, self.people = fight, self.game.lineup(fight)
            self.turn = self.game.turn(fight)
            self._offers = self._current_offers()

    def changed(self) -> None:
        self.roster.browsing = False

    # Keys

    def offers(self) -> list[Offer]:
        self._look()
        return list(self._offers)

    def _current_offers(self) -> list[Offer]:
        scene, fight = self.session.scene(), self.session.fight
        if fight.over:
            found = [Offer("enter", "home", self.shell.go_home, bar=True), *self.undo_offers()]
            found += self.game.closing_offers(scene)
        else:
            own = [*self.board.offers(), *self.game.offers(scene)]
            if not fight.combatants:
                own.insert(
                    0, Offer("enter", "Add someone to the fight", partial(fiat_menus.adding, scene))
                )
            elif self.game.decided(fight):
                own.insert(0, Offer("enter", self._verdict(), self._end))
            found = [*own, *self.undo_offers(), *fiat_menus.offers(scene)]
            found.append(Offer("e", "end", self._end, "end the fight, and settle the sheets"))
            found.append(Offer("D", "real dice", self._dice_menu, "say who types their own dice"))
        if fight.combatants:
            found.append(
                Offer(
                    "i",
                    "wounds",
                    self._inspect_menu,
                    "someone's wounds, conditions and figures",
                    bar=True,
                )
            )
        return [
            *found,
            Offer(":", "line", self._line_menu, "type the fight language", bar=True),
            Offer("H", "table", self._table, "share the fight with players, and admit them"),
            *tracker_tools.offers(self),
            *fiat_menus.log_offers(),
        ]

    def _verdict(self) -> str:
        standing = self.session.fight.sides_standing()
        return f"End the fight: {f'only {standing[0]}' if standing else 'nobody'} left standing"

    def reference(self) -> list[Offer]:
        return [
            Offer("", f": {verb.usage()}", partial(self._line_menu, f"{verb.name} "), verb.summary)
            for verb in self._verbs()
        ]

    def _verbs(self) -> list[Verb]:
        return list(self.game.verbs.values())

    def knows(self, who: Combatant) -> bool:
        """Whether their figures are the true ones. A player gets stand-ins for the foes'."""
        return True

    def release(self, click: object) -> None:
        self.board.release(click)

    def _table(self) -> Menu | None:
        from derps_tui.ui.pages.table import open_table

        return open_table(self.shell, self.session)

    def key(self, key: str) -> bool:
        self._look()
        if self.board.key(key):
            return True
        if self.prompts or not self.roster.cursor.key(key, len(self.people)):
            return False
        self.roster.browsing = True
        return True

    def _clicked(self, who: Combatant) -> None:
        if not self.prompts:
            self._inspect(who)
            return
        prompt = self.prompts[-1]
        for offer in [*prompt.offers(), *prompt.menu.extras]:
            if who.name in (offer.label, offer.id):
                self.shell.choose(offer)
                return

    def _inspect_menu(self) -> Reply:
        if self.roster.browsing:
            self._inspect(self.people[self.roster.cursor.at])
            return None
        return fiat_menus.whom(self.session.scene(), "Whose wounds?", self._inspect, dead=True)

    def _inspect(self, who: Combatant) -> None:
        self.shell.visit("combatant.CombatantPage", self.session, who.id)

    def _end(self) -> None:
        self.shell.visit("ending.Ending", self.session)

    def _dice_menu(self) -> Menu:
        choices = {
            "nobody": "the app rolls",
            "players": "the app rolls for NPCs",
            "everyone": "the app rolls nothing",
        }
        offers = [Offer(who[0], who, f"real {who}", detail) for who, detail in choices.items()]
        return Menu(
            "Who types real dice?", offers, note="For one combatant, use their wounds screen (i)."
        )

    def _line_menu(self, start: str = "") -> Menu:
        from derps_tui.core.completion import completions, verb_in

        def submit(line: str) -> str:
            self._typed += [line] if line and [line] != self._typed[-1:] else []
            return line

        def hint(line: str) -> str:
            if not (verb := verb_in(line, self.session.scene())):
                return "[WHO:] VERB ... [dice N ...] [anyway]"
            try:
                if (preview := self.session.preview(line)) and preview.chance is not None:
                    return f"{percent(preview.chance)}: {preview.action}. {preview.formula}"
            except Refusal:
                pass
            return f"{verb.usage()}: {verb.summary}"

        return Menu(
            "Command",
            typed=submit,
            text=start,
            hint=hint,
            complete=lambda line: completions(line, self.session.scene()),
            history=self._typed,
        )

    # Drawing

    def menu_rows(self, height: int) -> int:
        return max(5, height // 5)

    def status(self, width: int) -> list[Line]:
        likely = next((offer for offer in self.offers() if offer.key == "enter"), None)
        if self.session.fight.over:
            return []
        if not likely:
            lines = paragraph(
                "Nobody can act. Heal or add someone, wait, or end the fight (e).", width
            )
            return [rule(width, right=self.table_note()), *filled(lines, 2)]
        start = [Span(" Enter ", "key")]
        try:
            preview = self.preview(likely)
        except Refusal:
            preview = None
        if preview:
            lines = preview_lines(preview, start, width)
        else:
            lines = [[*start, Span(likely.label, "bold")], [Span(" " + likely.detail, "dim")]]
        return [
            rule(width, right=self.table_note()),
            *(styled(line, click=partial(self.shell.choose, likely)) for line in lines),
        ]

    def body(self, width: int, height: int) -> list[Line]:
        self._look()
        fight = self.session.fight
        if fight.over:
            return self._results(width, height)
        screen = self.shell.size[1]
        most = screen - FOOT_ROWS + 1 - max(0, screen - 24) // 3
        wanted = max(len(self.people) + 1, self.board.height(), 4)
        rows = max(2, min(most, wanted, height))
        board = self.board.width(width)
        top = self._roster(width - board - bool(board), rows)
        top = beside(self.board.draw(board, rows), top, board, rows) if board else filled(top, rows)
        room = height - rows - 1
        if room <= 0:
            return top
        log = log_lines(self.session.log(room), width, room)
        opening = paragraph(" ".join(fight.notes.split()), width, "dim") if fight.notes else []
        return [*top, rule(width), *(log or opening)]

    def _results(self, width: int, height: int) -> list[Line]:
        from derps_tui.ui.pages.ending import result_lines

        settled = not self.session.header.owed
        return result_lines(self.session.fight, self.roster.cursor, width, height, settled)

    def _roster(self, width: int, height: int) -> list[Line]:
        if not self.people:
            return [
                [],
                *paragraph("Nobody is here yet. Add people as they turn up.", width, indent=2),
            ]
        return self.roster.draw(
            self.game, self.session.fight, self.people, self.turn, width, height
        )
