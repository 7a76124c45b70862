"""The initiative tracker, as the referee and the seats all have it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial

from derps_tui.controls.people import combatant_menu, side_role
from derps_tui.core.actions import Action, Verb
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.game import Row
from derps_tui.core.language import parse
from derps_tui.core.log import Odds, Told
from derps_tui.core.text import percent
from derps_tui.core.view import View
from derps_tui.games import screens_of
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import (
    advice,
    beside,
    cells,
    filled,
    fit,
    pad,
    paragraph,
    rule,
    shortened,
    spread,
    styled,
    width_of,
    wrap,
)
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.kit.spans import Line, Span
from derps_tui.play.client import Client
from derps_tui.ui import pages
from derps_tui.ui.pages.fight_page import FightPage, odds_lines
from derps_tui.ui.shell import AppShell

FOOT_ROWS = 12  # the header, the key bar, the prompt, and the least that the log needs
ROOMY = 70  # wide enough for the side and the game's own columns
WIDE = 110  # and for stat blocks beside the order
STATE_ROLES = {"dead": "bad", "unconscious": "warning", "defeated": "warning"}


class Tracker(FightPage):
    def __init__(self, shell: AppShell, client: Client) -> None:
        super().__init__(shell, client)
        self.cursor = Cursor()
        self.browsing = False  # the arrows have taken the cursor away from whoever's turn it is
        self._typed: list[str] = []
        self._offered: tuple[View | None, list[Offer]] = None, []
        self._place, self.board = self.view.fight.place, screens_of(self.game).board(self)
        self.pass_on_warnings()

    @property
    def player(self) -> Combatant | None:
        return self.client.player

    def changed(self) -> None:
        self.browsing = False
        self.forget_offers()
        if self._place != self.view.fight.place:  # where the last map was scrolled to is no guide
            self._place, self.board = self.view.fight.place, screens_of(self.game).board(self)

    def forget_offers(self) -> None:
        self._offered = None, []

    def choose(self, offer: Offer) -> None:
        self.shell.choose(offer, self)

    # Keys

    def offers(self) -> list[Offer]:
        if self._offered[0] is not self.view:
            self._offered = self.view, list(filter(self.permits, self.current_offers()))
        return list(self._offered[1])

    def current_offers(self) -> list[Offer]:
        """Worked out once for each state of the fight."""
        raise NotImplementedError

    def likely(self) -> Offer | None:
        return next((offer for offer in self.offers() if offer.key == "enter"), None)

    def game_offers(self) -> list[Offer]:
        scene, screens = self.client.scene(), screens_of(self.game)
        over = self.view.fight.over
        own = screens.closing_offers(scene) if over else screens.offers(scene, self.player)
        return [*own[:1], *self.dice_offers(), *own[1:]]

    def wounds_offers(self) -> list[Offer]:
        about = "someone's wounds, conditions and figures"
        if not self.view.lineup:
            return []
        found = [Offer("i", "wounds", self._inspect_menu, about, True)]
        if screens_of(self.game).inventory:
            about = "inventory and shops: give, use a potion, buy, sell, loot, split coins"
            quiet = self.view.fight.free or self.view.fight.over
            found.append(Offer("$", "belongings", self.belongings, about, quiet))
        return found

    def belongings(self) -> None:
        self.shell.visit(pages.inventory.InventoryPage, self.client)

    def line_offer(self) -> Offer:
        return Offer(":", "line", self._line_menu, "type the fight language", bar=True)

    def tables_offer(self) -> Offer:
        about = "gear and rules, keeping your place"
        return Offer("b", "tables", lambda: self.shell.visit(pages.tables.Tables, self.game), about)

    def verbs(self) -> list[Verb]:
        return list(self.game.verbs.values())

    def reference(self) -> list[Offer]:
        def offer(verb: Verb) -> Offer:
            begin = partial(self._line_menu, f"{verb.name} ")
            return Offer("", f": {verb.usage()}", begin, verb.summary, id=verb.name)

        return list(map(offer, self.verbs()))

    def release(self, click: object) -> None:
        self.board.release(click)

    def key(self, key: str) -> bool:
        if self.board.key(key):
            return True
        if self.prompts or not self.cursor.key(key, len(self.view.lineup)):
            return False
        self.browsing = True
        return True

    def clicked(self, who: Combatant) -> None:
        if not (prompt := self.prompt):
            self.inspect(who)
            return
        for offer in [*prompt.offers(), *prompt.menu.extras]:
            # By name, since at a table a menu outlasts the state that it was made from.
            if isinstance(offer.about, Combatant) and offer.about.name == who.name:
                self.choose(offer)
                return

    def _inspect_menu(self) -> Reply:
        if self.browsing:
            self.inspect(self.view.lineup[self.cursor.at])
            return None
        return combatant_menu("Whose wounds?", self.view.lineup, self.inspect, self.view.turn)

    def inspect(self, who: Combatant) -> None:
        self.shell.visit(pages.combatant.CombatantPage, self.client, who.id)

    def _line_menu(self, start: str = "") -> Menu:
        from derps_tui.core.completion import completions, verb_in

        def read(line: str) -> Action | None:
            if not line or line.startswith("#"):
                return None
            self._typed += [line] if [line] != self._typed[-1:] else []
            return parse(line, self.client.scene())

        def hint(line: str) -> str:
            if not (verb := verb_in(line, self.client.scene())):
                return "[WHO:] VERB ... [dice N ...] [anyway]"
            with suppress(Refusal):
                [odds] = self.odds([parse(line, self.client.scene())])
                if isinstance(odds, Odds) and odds.chance is not None:
                    return f"{percent(odds.chance)}: {odds.action}. {odds.formula}"
            return f"{verb.usage()}: {verb.summary}"

        def complete(line: str) -> list[tuple[int, str]]:
            barred = self.game.verbs.keys() - {verb.name for verb in self.verbs()}
            return [way for way in completions(line, self.client.scene()) if way[1] not in barred]

        menu = Menu("Command", (), read, start, hint, complete, history=self._typed)
        menu.pasted = lambda lines: pages.pasted.shown(self, lines, read)
        return menu

    # Drawing

    def menu_rows(self, height: int) -> int:
        return max(5, height // 5)

    def status(self, width: int) -> list[Line]:
        if self.view.fight.over:
            return []
        top = rule(width, self.waiting_note(), "dim", self.table_note())
        if not (likely := self.likely()):
            text = "Nobody can act. Heal or add someone, wait, or end the fight (e)."
            if self.view.fight.free:
                text = "There is no battle, so anyone may act at any time."
            return [top, *filled(paragraph(text, width), 2)]
        start = [Span(" Enter ", "key")]
        if isinstance(odds := self.odds([likely.rolls or likely.then])[0], Odds):
            lines = odds_lines(odds, start, width)
        else:
            lines = [[*start, Span(likely.label, "bold")], [Span(" " + likely.detail, "dim")]]
        return [top, *(styled(line, click=partial(self.choose, likely)) for line in lines)]

    def body(self, width: int, height: int) -> list[Line]:
        if self.view.fight.over:
            if width >= WIDE:
                return pages.results.with_log(self._results, self.client, width, height)
            return self._results(width, height)
        if width >= WIDE and self.view.lineup:
            return pages.wide_tracker.body(self, width, height)
        top = self.top(width, height)
        room = height - len(top) - 1
        return [*top, *self.below(width, room)] if room > 0 else top

    def _results(self, width: int, height: int) -> list[Line]:
        results = pages.results
        spoils = results.spoils_lines(self.client.scene(), width, height // 2)
        room = height - len(spoils)
        lines = results.result_lines(self.view, self.settlement(), self.cursor, width, room)
        return [*lines, *spoils]

    def top_rows(self, wanted: int, height: int) -> int:
        """As many of those wanted as leave room for the log."""
        screen = self.shell.size[1]
        return max(2, min(screen - FOOT_ROWS + 1 - max(0, screen - 24) // 3, wanted, height))

    def top(self, width: int, height: int) -> list[Line]:
        """The board beside the order."""
        board = self.board.width(width)
        order = self.roster(width - board - bool(board), self.top_rows(height, height))
        rows = self.top_rows(max(len(order), self.board.height(), 4), height)
        if not board:
            return filled(order, rows)
        return beside(self.board.draw(board, rows), order, board, rows)

    def below(self, width: int, height: int) -> list[Line]:
        """A rule, and that many lines of the log."""
        return [rule(width), *log_lines(self.client.log(height), width, height)]

    def roster(self, width: int, height: int) -> list[Line]:
        view = self.view
        showing, people, turn = view.game.showing, view.lineup, view.turn
        if not people:
            return advice("Nobody is here yet. Add people as they turn up.", width)
        if view.fight.kind == "solo" and len(people) == 1:
            card = pages.solo.card(view, people[0], width, partial(gauge, width=10))
            return [styled(line, click=partial(self.clicked, people[0])) for line in card]
        if not self.browsing and turn:
            self.cursor.at = next(i for i, who in enumerate(people) if who is turn)
        window = self.cursor.window(len(people), height - 1, margin=height // 4)
        rows = [view.row(people[index]) for index in window]
        roomy = width >= ROOMY
        name = min(max(5, _widest(frozenset([who.name for who in people]))), width // 3) + 1
        side = min(max(map(cells, {who.side for who in people})), 10) + 1 if roomy else 0
        figure = max([5, *(len(row.figure) for row in rows)])
        bar = min(max([3, *(row.gauge[1] for row in rows)]), 10 if roomy else 5)
        state = showing.state_width if width < 100 else 36
        spare = width - (4 + name + side + figure + 1 + bar + 1) - state
        columns = _column_widths(showing.columns, rows, spare)
        heads = [" " * 4, pad("Who", name), pad("Side", side)]
        heads.append(pad(showing.gauge_title, figure + bar + 2))
        heads += map(pad, showing.columns, columns)
        above, below = window.start, len(people) - window.stop
        more = f"{f'↑{above} ' * bool(above)}{f'↓{below} ' * bool(below)}"
        lines = [spread([Span("".join(heads) + "State", "dim")], [Span(more, "key")], width)]
        ends, unused = 0, height - 1 - len(people)
        for index, row in zip(window, rows, strict=True):
            who = people[index]
            faded = "dim" if row.done or not who.standing else ""
            pointer = "▸" if who is turn else "✓" if row.done else " "
            own = "".join(pad(pad(c, n - 1), n) for c, n in zip(row.cells, columns, strict=False))
            short = shortened(who.name, name - 1)
            label = pad(short, name) + pad(who.side, side)
            line = [
                Span(f"{pointer} {who.letter or ' '} ", "dim" if faded else "key"),
                Span(label, faded or side_role(who)),
                Span(row.figure.rjust(figure) + " ", faded),
            ]
            middle = [*gauge(row, bar), Span(own, "dim")]
            dropped = list(zip(showing.columns, row.cells, strict=False))[len(columns) :]
            kept = (c for title, c in dropped if c and title in showing.essential and who.standing)
            moved = [part for cell in kept for part in cell.split(", ")]
            states = [*view.status(who, row), *moved]
            # The bar only repeats the figure, so it gives way to a long state.
            crowded = not (roomy or own) and width_of(line + middle) + cells(_all(states)) > width
            line += [] if crowded else middle
            status, rest = _states_within(states, width - width_of(line))
            line.append(Span(status, tone := STATE_ROLES.get(who.state, "")))
            here, whole = index == self.cursor.at if self.browsing else who is turn, [line]
            if here and (rest := [who.name] * (short != who.name) + rest):
                whole += paragraph(_all(rest), width, tone, 6)[: min(3, height // 4)]
                ends = len(lines) + len(whole)
            elif moved and rest and unused > 0:
                whole += paragraph(_all(rest), width, tone, 6)[:unused]
            unused -= len(whole) - 1
            click = partial(self.clicked, who)
            lines += [styled(fit(each, width), "selected" * here, click) for each in whole]
        early = max(0, ends - height)  # rows that make way for the highlighted one
        return [lines[0], *lines[1 + early :]][:height]

    def settlement(self) -> Span:
        """What the results say of the sheets."""
        return Span("Each player's own sheet gets its results.", "good")


_all = ", ".join


def _states_within(states: list[str], width: int) -> tuple[str, list[str]]:
    """As many whole as fit, and those that are not shown whole."""
    for shown in range(len(states), 0, -1):
        text = _all(states[:shown]) + ", …" * (shown < len(states))
        if cells(text) <= width:
            return text, states[shown:]
    return pad(_all(states), width), states


def gauge(row: Row, width: int) -> Line:
    """One block a point, for as long as they fit."""
    left, most = row.gauge
    length = min(most, width)
    full = min(length, -(-left * length // max(1, most)))
    role = "good" if 3 * left > 2 * most else "warning" if 3 * left > most else "bad"
    return [Span("■" * full, role), Span("·" * (length - full) + " " * (width - length + 1), "dim")]


@lru_cache(maxsize=2)
def _widest(names: frozenset[str]) -> int:
    return max(map(cells, names))


def _column_widths(titles: Sequence[str], rows: list[Row], spare: int) -> list[int]:
    widths = []
    for column, title in enumerate(titles):
        wanted = max([len(title), *(cells(row.cells[column]) for row in rows)]) + 2
        if spare < min(wanted, 12):
            break
        widths.append(min(wanted, spare))
        spare -= widths[-1]
    return widths


def log_lines(log: Sequence[Told], width: int, height: int) -> list[Line]:
    """The latest that fit, newest last. A sum too long to go beside its words goes under them."""
    lines: list[Line] = []
    for entry in log:
        mark = "(secret) " * entry.secret
        heading, colon, _ = entry.text[: entry.sums].rpartition(": ")
        if cells(text := mark + entry.text) < width - 1:
            rows = [text]
        elif colon and cells(mark + heading) <= width - 3:
            rows = [f"{mark}{heading}:", *wrap(entry.text[len(heading + colon) :], width - 4)]
        else:
            rows = list(wrap(text, width - 4))
        lines += [[Span(("   " if n else " ") + row, entry.tone)] for n, row in enumerate(rows)]
    return lines[-height:] if height > 0 else []
