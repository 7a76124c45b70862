"""A report, an evening, a sheet or the rules, as it will be pasted or printed."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from derps_tui.controls.people import pick
from derps_tui.core.documents import Document
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer
from derps_tui.export import formats
from derps_tui.export.documents import rules_document, sheet_document
from derps_tui.export.markdown import length
from derps_tui.export.text import as_text
from derps_tui.games import game_named
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import paragraph, pointed, rule, spread
from derps_tui.kit.menu import Menu, Offer, Reply, word_offers
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span
from derps_tui.play import journal, reporting
from derps_tui.play.roster import roster
from derps_tui.play.session import Session
from derps_tui.storage import exports
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.shell import AppShell

FORMATS = {"discord": "Discord", "text": "Text", "markdown": "Markdown", "html": "HTML"}
MOST_STEPS_AT_ONCE = 100  # a longer fight's recap is built between keys


class Subject(NamedTuple):
    kind: str  # new, report, recap, evening, sheet, rules or roster
    make: Callable[[Viewer], Document]


class Export(Page):
    """Opened on a fight's session, on a sheet's path, or on a campaign for its last evening."""

    shell: AppShell
    title = "Export"

    def __init__(self, shell: AppShell, source: Session | Path | Campaign) -> None:
        super().__init__(shell)
        self._source, self._format, self._players = source, "discord", True
        self._scroll = Cursor()
        if isinstance(source, Campaign):
            self._show(Subject("evening", self._evening))
        else:
            self._show(self._sheet(source) if isinstance(source, Path) else self._news(source))

    # What is shown

    def _report(self, session: Session, number: int | None = None) -> Subject:
        return Subject("report", lambda viewer: reporting.round_report(session, viewer, number))

    def _news(self, session: Session) -> Subject:
        def make(viewer: Viewer) -> Document:
            document, self._posted = reporting.news(session, viewer)
            return document

        return Subject("new", make)

    def _sent(self) -> None:
        """The next post starts from here."""
        if self._subject.kind == "new" and self._format == "discord":
            self._posted()

    def _evening(self, viewer: Viewer) -> Document:
        lines = journal.entries(self.shell.campaign, viewer, self.shell.warn)
        return journal.document(self.shell.campaign, journal.last_evening(lines))

    def _sheet(self, path: Path) -> Subject:
        def make(viewer: Viewer) -> Document:
            sheet = self.shell.campaign.sheets.current(path)
            game, players = game_named(sheet.game), viewer is not Viewer.REFEREE
            return sheet_document(game, sheet, self.shell.campaign.library(game), players)

        return Subject("sheet", make)

    def _rules(self, of: Session | Path, _: Viewer) -> Document:
        campaign = self.shell.campaign
        game = game_named(campaign.sheets.read(of).game) if isinstance(of, Path) else of.game
        return rules_document(game, campaign.library(game), campaign.house_rules())

    def _show(self, subject: Subject, format: str = "", players: bool | None = None) -> None:
        """A refusal leaves the page as it was."""
        source, format = self._source, format or self._format
        players = self._players if players is None else players
        viewer = Viewer.PLAYERS if players or format == "discord" else Viewer.REFEREE
        long = isinstance(source, Session) and source.header.timeline.done > MOST_STEPS_AT_ONCE
        document = None if long and subject.kind == "recap" else subject.make(viewer)
        self._subject, self._format, self._players = subject, format, players
        if document is not None:
            self._take(document)
            self.busy = False
        elif isinstance(source, Session):
            self.start(self._read_recap(source, viewer))

    def _take(self, document: Document) -> None:
        self._document, self._taken = document, (self._subject, self._format, self._players)
        self._parts = formats.parts(document, self._format, self._subject.kind == "sheet")
        self._next = self._scroll.at = 0
        self._wrapped: tuple[int, list[Line], list[int]] = 0, [], []

    def _read_recap(self, session: Session, viewer: Viewer) -> Iterator[None]:
        said = []
        for line in reporting.latest_first(session, viewer):
            said.append(line)
            yield
        self._take(reporting.recap_from(said, session, viewer))
        yield from self._wrap(self.shell.size[0])

    def work(self) -> bool:
        super().work()
        if self.slices.trouble:
            self._subject, self._format, self._players = self._taken
            self.shell.warn(self.slices.trouble)
        return not self.busy

    def _finish_reading(self) -> None:
        """Keys that come early wait for the whole recap, and so do what slow ones would."""
        while self.busy:
            if self.work() and self.slices.trouble:
                raise Refusal(self.slices.trouble)

    def _sheets(self, session: Session) -> Reply:
        holder, paths = self.shell.campaign.sheets.holder, {}
        for who in session.fight.combatants:
            if who.sheet_id and not who.hidden and (path := holder(who.sheet_id, who.sheet)):
                paths[who.id] = path
        if not (people := [who for who in session.fight.combatants if who.id in paths]):
            raise Refusal("Nobody in this fight has a sheet in this campaign.")
        return pick("Whose sheet?", people, lambda who: self._show(self._sheet(paths[who.id])))

    def _rounds(self, session: Session) -> Menu:
        """Those of the latest battle, and then each battle whole."""
        fight, last = session.fight, reporting.rounds_in(session, session.fight.battle)
        parts = {f"round {n}": self._report(session, n) for n in range(last, 0, -1)}
        for n in range(fight.battle, 0, -1) if fight.free or fight.battle > 1 else ():
            parts[f"battle {n}"] = Subject("report", partial(reporting.recap, session, battle=n))
        return Menu("Which round?", word_offers(parts, lambda name: self._show(parts[name])))

    # Keys

    def _subjects(self) -> list[Offer]:
        source = self._source
        last = partial(self._show, Subject("evening", self._evening))
        evening = Offer("j", "evening", last, "the last one, from the journal")
        everyone = Subject("roster", lambda _: roster(self.shell.campaign))
        cast = Offer("o", "roster", partial(self._show, everyone), "every character, in a line")
        if isinstance(source, Campaign):
            return [evening, cast]
        in_short = Subject("rules", partial(self._rules, source))
        rules = Offer("l", "rules", partial(self._show, in_short), "in short")
        if isinstance(source, Path):
            return [Offer("s", "sheet", partial(self._show, self._sheet(source))), rules, cast]
        recap = Subject("recap", partial(reporting.recap, source))
        return [
            Offer("n", "new", partial(self._show, self._news(source)), "since the last post"),
            Offer("r", "report", partial(self._show, self._report(source)), "the latest round"),
            Offer("f", "recap", partial(self._show, recap), "the whole fight"),
            evening,
            Offer("s", "sheet", partial(self._sheets, source), "a character's"),
            rules,
            cast,
        ]

    def _formats(self) -> list[Offer]:
        show = partial(self._show, self._subject)
        return [Offer(f[0], name, partial(show, f), "this format") for f, name in FORMATS.items()]

    def offers(self) -> list[Offer]:
        count = 1 if self.busy else len(self._parts)
        copy = f"copy message {self._next + 1} of {count}" if count > 1 else "copy"
        found = [
            Offer("enter", copy, self._copy, "to the clipboard", bar=True, id="copy export"),
            Offer("w", "write a file", self._file_menu, bar=True),
        ]
        if count > 1:
            found.append(Offer("tab", "next message", partial(self._go, 1), bar=True))
            found.append(Offer("shift+tab", "previous message", partial(self._go, -1)))
        if self._format != "discord" and self._subject.kind != "rules":
            label = "with secrets" if self._players else "for players"
            switch = partial(self._show, self._subject, "", not self._players)
            found.append(Offer("p", label, switch, "notes and the hidden", bar=True, id="secrets"))
        if isinstance(source := self._source, Session) and reporting.has_earlier(source):
            found.append(Offer("e", "earlier round", partial(self._rounds, source), bar=True))
        return [*found, *self._subjects(), *self._formats()]

    def key(self, key: str) -> bool:
        return not self.prompts and self._scroll.key(key, len(self._wrapped[1]))

    def _go(self, by: int) -> None:
        self._next = (self._next + by) % len(self._parts)
        self._scroll.at = self._lines(self.shell.size[0])[1][self._next]

    def _copy(self) -> None:
        self._finish_reading()
        self.shell.clipboard = self._parts[self._next]
        which = f" message {self._next + 1} of {len(self._parts)}" * (len(self._parts) > 1)
        self.shell.tell(f"Copied{which}. If your terminal will not paste it, w writes a file.")
        if self._next + 1 == len(self._parts):
            self._sent()
        self._go(1)

    def _file_menu(self) -> Menu:
        self._finish_reading()
        campaign = self.shell.campaign

        def save(name: str) -> None:
            path = exports.save(campaign, name, formats.joined(self._parts))
            self._sent()
            self.shell.tell(f"Written to {path}")

        kind = self._subject.kind
        title = self._document.title + f" {kind}" * (kind != "sheet")
        name = exports.unused_file_name(campaign, title, formats.EXTENSIONS[self._format])
        note = "It goes in this campaign's exports folder, unless you give a whole path."
        return Menu("Write to which file?", typed=save, text=name, note=note)

    # Drawing

    def header(self) -> tuple[Line, Line]:
        safe = self._players or self._format == "discord" or self._subject.kind == "rules"
        reader = Span("for players ", "dim") if safe else Span("with secrets ", "warning bold")
        return [Span(f" Export: {self._document.title}", "title")], [reader]

    def _lines(self, width: int) -> tuple[list[Line], list[int]]:
        """The preview, and the line at which each part starts."""
        if self._wrapped[0] != width:
            for _ in self._wrap(width):
                pass
        return self._wrapped[1:]

    def _wrap(self, width: int) -> Iterator[None]:
        lines: list[Line] = []
        starts = []
        for number, part in enumerate(self._parts, 1):
            starts.append(len(lines))
            if self._format == "discord":
                title = f"Message {number} of {len(self._parts)}"
                lines.append(rule(width, title, right=f"{length(part):,} characters"))
            else:
                note = "Its words; write it, then open it in a browser to print"
                lines.append(rule(width, right=note * (self._format == "html")))
            shown = as_text(self._document) if self._format == "html" else part
            for text in shown.replace("\N{ZERO WIDTH SPACE}", " ").split("\n"):
                lines += paragraph(text, width, "bold" * text.startswith("#"))
                yield
        self._wrapped = width, lines, starts

    def _tabs(self, offers: list[Offer], current: str) -> Line:
        line: Line = []
        for offer in offers:
            tab = [Span(f"{offer.key} ", "key"), Span(f"{offer.label} ")]
            line += pointed(tab, offer.label == current, partial(self.shell.choose, offer))
        return line

    def body(self, width: int, height: int) -> list[Line]:
        top = [
            [Span(" What   ", "dim"), *self._tabs(self._subjects(), self._subject.kind)],
            [Span(" Format ", "dim"), *self._tabs(self._formats(), FORMATS[self._format])],
        ]
        if self.busy:
            return [*top, [], *paragraph("Reading the fight...", width, "dim")]
        lines, room = self._lines(width)[0], max(0, height - len(top))
        shown = self._scroll.scroll(len(lines), room)
        if (below := len(lines) - shown.stop) > 0:
            top[1] = spread(top[1], [Span(f"↓ {below} more ", "key")], width)
        return [*top, *lines[shown]]
