"""The home screen."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.text import counted, listed, valid_name
from derps_tui.export.documents import progress
from derps_tui.games import game_named
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import beside, cells, fit, pad, paragraph, pointed, rule
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span
from derps_tui.play import debts, opening
from derps_tui.play.waiting import waited_for
from derps_tui.storage import fights, files
from derps_tui.ui import pages
from derps_tui.ui.menus import game_menu, games_to_pick
from derps_tui.ui.shell import AppShell

LOGO = ("█▀▀▄ █▀▀▀ █▀▀▄ █▀▀▄ ▄▀▀▀", "█  █ █▀▀  █▄▄▀ █▄▄▀  ▀▀▄", "█▄▄▀ █▄▄▄ █  █ █    ▄▄▄▀")
WIDE, MENU_WIDTH = 110, 64  # from this width the story stands beside the menu
RECENT_FIGHTS = 8  # how far back to look for one to resume
EMPTY = "This campaign is empty. Try the demo, or roll a character and start a fight."


class Home(Page):
    shell: AppShell
    title, is_home = "Home", True

    def __init__(self, shell: AppShell) -> None:
        super().__init__(shell)
        self._cursor, self._empty = Cursor(), False
        self._choices: list[Offer] = []
        self._owed: list[str] = []  # results that could not be written to their sheets
        self._story: pages.story.Story | None = None
        self._watched: list[Path] = []
        self._waiting: list[tuple[Path, str, str]] = []  # each fight's folder, name and people
        shell.attempt(self.reload)

    def watched(self) -> list[Path]:
        campaign = self.shell.campaign
        folders = [campaign.sheets.folder, campaign.encounters.folder, campaign.fights_folder]
        running = (folder / fights.STATE_FILE for folder, _, _ in self._waiting)
        return [*folders, *self._watched, *running]

    def reload(self) -> None:
        shell, campaign, visit = self.shell, self.shell.campaign, self.shell.visit
        self._glanced: tuple[object, list[Line]] = None, []  # for which size, and the lines
        self.start(self._pay())

        def tables(game: str) -> None:
            visit(pages.tables.Tables, game_named(game))

        campaigns, settings = "switch, or make one", "house rules, theme, dice"
        self._choices = elsewhere = [
            Offer(
                "b", "Tables", partial(game_menu, shell, "Whose tables?", tables), "gear and rules"
            ),
            Offer("p", "Campaigns", lambda: visit(pages.settings.Campaigns), campaigns),
            Offer("s", "Settings", lambda: visit(pages.settings.SettingsPage), settings),
        ]
        sheets = len(files.toml_names(campaign.sheets.folder))
        encounters = len(files.toml_names(campaign.encounters.folder))
        demo = Offer("d", "Demo", self._demos, "a ready-made fight or adventure, kept apart")
        new_fight = partial(game_menu, shell, "A fight in which game?", self._name_fight)
        rolled = counted(sheets, "sheet") if sheets else "roll the first one"
        prepared = f"{encounters} prepared" if encounters else "prepare a fight"
        here = [
            Offer("c", "Characters", lambda: visit(pages.characters.Characters), rolled),
            Offer("e", "Encounters", lambda: visit(pages.encounters.Encounters), prepared),
            Offer("n", "New fight", new_fight, "start empty, and add people as they turn up"),
        ]
        if played := fights.by_recency(campaign):
            count = f"{len(played)} running or finished"
            here.append(Offer("f", "Fights", lambda: visit(pages.fights.Fights), count))
            about = "read or search what has happened"
            here.append(Offer("J", "Journal", lambda: visit(pages.journal.Journal), about))
        self._note_waiting(played[:RECENT_FIGHTS])
        self._empty = not (sheets or encounters or played)
        usual = (
            [*self._ways_back(played), *here, *elsewhere] if sheets or played else here + elsewhere
        )
        self._choices = [demo, *usual] if self._empty else [*usual, demo]
        campaign.settings()

    def _note_waiting(self, recent: list[Path]) -> None:
        self._waiting = [
            (folder, fights.peek(folder).name, listed([who.name for who in people], most=5))
            for folder in recent
            if (people := waited_for(folder))
        ]

    def _pay(self) -> Iterator[None]:
        owed = []
        for words in debts.paying(self.shell.campaign):
            owed.append(words)
            yield
        self._owed = list(filter(None, owed))

    def work(self) -> bool:
        before = self._owed
        super().work()
        self._owed = [self.slices.trouble] if self.slices.trouble else self._owed
        return self._owed != before

    def _ways_back(self, played: list[Path]) -> list[Offer]:
        """The adventure comes first, unless a fight that was played since is still running."""
        shell, folder = self.shell, opening.adventure_folder(self.shell.campaign)
        about = "set out with the party, from place to place"
        self._story, self._watched = None, [folder / fights.STATE_FILE] if folder else []
        try:
            if folder:
                self._story = pages.story.Story(opening.resume(shell.campaign, folder))
                about = "go on from where the party is"
        except Refusal as error:
            about = str(error)
        found = [
            Offer("a", "Adventure", lambda: pages.adventure.set_out(shell, shell.track), about)
        ]
        first, alone = True, list[Offer]()
        for other in played[:RECENT_FIGHTS]:
            first &= other != folder
            with suppress(Refusal):  # the fights screen lists it, with its error
                if not (fight := fights.peek(other)).over and fight.kind != "adventure":
                    detail = f"{fight.name}. {progress(game_named(fight.game), fight)}"
                    resume = Offer("r", "Resume", partial(shell.resume, other), detail)
                    if fight.kind == "fight":
                        return [resume, *found] if first else [*found, resume]
                    alone = alone or [resume]  # a character's own scene never ends
        return [*found, *alone] if folder else [*alone, *found]

    def _demos(self) -> Menu:
        from derps_tui.storage.demo import ADVENTURE

        menu = games_to_pick(self.shell, "Which demo?", self.shell.open_demo)
        set_out = partial(self.shell.open_demo, ADVENTURE)
        story = Offer("a", "An adventure", set_out, "a village, a road and a dungeon")
        menu.offers = [*menu.offers, story]
        return menu

    def _name_fight(self, game: str) -> Menu:
        def start(name: str) -> None:
            campaign, rollers = self.shell.campaign, self.shell.preferences.real_dice
            self.shell.track(opening.start_empty(campaign, game, valid_name(name), rollers))

        return Menu("What is this fight called?", typed=start, text="Skirmish")

    def offers(self) -> list[Offer]:
        here = self._choices[min(self._cursor.at, len(self._choices) - 1)]
        enter = Offer("enter", here.label.lower(), here.then, here.detail, bar=True)
        return [enter, *self._choices, Offer("q", "quit", self.shell.quit, bar=True)]

    def bar_keys(self, offers: list[Offer]) -> list[Offer]:
        return [offer for offer in offers if offer.bar]

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, len(self._choices))

    def status(self, width: int) -> list[Line]:
        return [*self._waiting_lines(width), *self._owed_lines(width)]

    def _waiting_lines(self, width: int) -> list[Line]:
        if not (shown := self._waiting[: self.shell.size[1] // 6]):
            return []
        name = min(max(cells(title) for _, title, _ in shown), width // 3) + 2
        lines = [rule(width, "Waiting for", "dim", "f lists them all" * (shown != self._waiting))]
        for folder, title, people in shown:
            resume = partial(
                self.shell.choose, Offer("", title, partial(self.shell.resume, folder))
            )
            lines.append(fit([Span(f" {pad(title, name)}", "bold", resume), Span(people)], width))
        return lines

    def _owed_lines(self, width: int) -> list[Line]:
        if not self._owed:
            return []
        lines = [line for owed in self._owed for line in paragraph(owed, width, "warning")]
        most = self.shell.size[1] // 4
        rest = "derps check lists them all" * (len(lines) > most)
        return [rule(width, "Not yet on the sheets", "warning", rest), *lines[:most]]

    def body(self, width: int, height: int) -> list[Line]:
        if width >= WIDE and (story := self._glance(width - MENU_WIDTH - 1, height - 1)):
            menu = self._menu(MENU_WIDTH - 2, height - 1, self._logo(height - 1))
            left = [[], *([Span(" "), *line] for line in menu)]
            return beside(left, [[], *story], MENU_WIDTH, height)
        block, top = min(width - 4, 72), self._logo(height)
        if self._story:
            block = min(width - 2, 96)
            top = self._story.lines(block, max(height - len(self._choices) - 1, height // 2))
            top.append(rule(block))
        lines, margin = self._menu(block, height, top), Span(" " * ((width - block) // 2))
        return [[]] * ((height - len(lines)) // 3) + [[margin, *line] for line in lines]

    def _glance(self, width: int, height: int) -> list[Line]:
        if self._story:
            return self._story.lines(width, height)
        if self._glanced[0] != (size := (width, height)) and not self._empty:
            self._glanced = size, pages.story.at_a_glance(self.shell.campaign, width, height)
        return self._glanced[1]

    def _logo(self, height: int) -> list[Line]:
        if height <= len(self._choices) + 5 + 3 * self._empty:
            return []
        logo = ["D E R P S"] if self.shell.preferences.ascii else LOGO
        motto = Span("   Characters and fights for four small role-playing games", "dim")
        return [*([Span("   " + row, "title")] for row in logo), [motto], []]

    def _menu(self, width: int, height: int, top: list[Line]) -> list[Line]:
        lines = [*top, *paragraph(EMPTY, width, "warning", 3), []] if self._empty else list(top)
        for index in self._cursor.window(len(self._choices), height - len(lines)):
            offer, here = self._choices[index], index == self._cursor.at
            row = [Span(f"  {offer.key}  ", "key"), Span(pad(offer.label, 12))]
            row = fit([*row, Span(offer.detail, "dim")], width - 1)
            lines.append(pointed(row, here, partial(self.shell.choose, offer)))
        return lines
