"""The home screen."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import counted, valid_name
from derps_tui.export.documents import progress
from derps_tui.games import game_named
from derps_tui.play import opening
from derps_tui.storage import fights, files
from derps_tui.ui.cursor import Cursor
from derps_tui.ui.layout import fit, pad, paragraph, styled
from derps_tui.ui.menus import game_menu
from derps_tui.ui.page import Page
from derps_tui.ui.shell import Shell

LOGO = (
    "█▀▀▄ █▀▀▀ █▀▀▄ █▀▀▄ ▄▀▀▀",
    "█  █ █▀▀  █▄▄▀ █▄▄▀  ▀▀▄",
    "█▄▄▀ █▄▄▄ █  █ █    ▄▄▄▀",
)
RECENT_FIGHTS = 8  # how far back to look for one to resume


class Home(Page):
    title, is_home = "Home", True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cursor = Cursor()
        self._choices: list[Offer] = []
        self._advice = ""
        try:
            self.reload()
        except Refusal as error:
            shell.warn(str(error))

    def watched(self) -> list[Path]:
        campaign = self.shell.campaign
        return [campaign.sheets.folder, campaign.encounters.folder, campaign.fights_folder]

    def reload(self) -> None:
        campaign = self.shell.campaign
        elsewhere = [
            Offer(
                "b",
                "Tables",
                partial(game_menu, self.shell, "Whose tables?", self._tables),
                "gear and rules",
            ),
            Offer(
                "p",
                "Campaigns",
                partial(self.shell.visit, "campaigns.Campaigns"),
                "switch, or make one",
            ),
            Offer(
                "s",
                "Settings",
                partial(self.shell.visit, "settings.SettingsPage"),
                "house rules, theme, dice",
            ),
        ]
        self._choices = elsewhere
        sheets, encounters = (
            len(files.toml_names(s.folder)) for s in (campaign.sheets, campaign.encounters)
        )
        played = fights.by_recency(campaign)
        demo = Offer(
            "d",
            "Demo",
            partial(game_menu, self.shell, "A demo of which game?", self.shell.open_demo),
            "a ready-made fight, in a campaign of its own",
        )
        here = [
            Offer(
                "c",
                "Characters",
                partial(self.shell.visit, "characters.Characters"),
                counted(sheets, "sheet") if sheets else "roll the first one",
            ),
            Offer(
                "e",
                "Encounters",
                partial(self.shell.visit, "encounters.Encounters"),
                f"{encounters} prepared" if encounters else "prepare a fight",
            ),
            Offer(
                "n",
                "New fight",
                partial(game_menu, self.shell, "A fight in which game?", self._name_fight),
                "start empty, and add people as they turn up",
            ),
        ]
        if played:
            here.append(
                Offer(
                    "f",
                    "Fights",
                    partial(self.shell.visit, "fights.Fights"),
                    f"{len(played)} running or finished",
                )
            )
        empty = not (sheets or encounters or played)
        self._advice = (
            "This campaign is empty. Try the demo, or roll a character and start a fight." * empty
        )
        self._choices = (
            [demo, *here, *elsewhere] if empty else [*self._resume(played), *here, *elsewhere, demo]
        )
        campaign.settings()

    def _resume(self, played: list[Path]) -> list[Offer]:
        for folder in played[:RECENT_FIGHTS]:
            with suppress(Refusal):  # the fights screen lists it, with its error
                if not (fight := fights.peek(folder)).over:
                    detail = f"{fight.name}. {progress(game_named(fight.game), fight)}"
                    return [Offer("r", "Resume", partial(self._track, folder), detail)]
        return []

    def _track(self, folder: Path) -> None:
        self.shell.track(opening.resume(self.shell.campaign, folder))

    def _tables(self, game: str) -> None:
        self.shell.visit("tables.Tables", game_named(game))

    def _name_fight(self, game: str) -> Menu:
        def start(name: str) -> None:
            campaign, rollers = self.shell.campaign, self.shell.preferences.real_dice
            self.shell.track(opening.start_empty(campaign, game, valid_name(name), rollers))

        return Menu("What is this fight called?", typed=start, text="Skirmish")

    def offers(self) -> list[Offer]:
        here = self._choices[min(self._cursor.at, len(self._choices) - 1)]
        return [
            Offer("enter", here.label.lower(), here.then, here.detail, bar=True),
            *self._choices,
            Offer("q", "quit", self.shell.quit, bar=True),
        ]

    def bar_keys(self, offers: list[Offer]) -> list[Offer]:
        return [offer for offer in offers if offer.bar]

    def key(self, key: str) -> bool:
        return not self.prompts and self._cursor.key(key, len(self._choices))

    def body(self, width: int, height: int) -> list[Line]:
        block = min(width - 4, 72)
        lines: list[Line] = []
        if height > len(self._choices) + 8:
            logo = ["D E R P S"] if self.shell.preferences.ascii else LOGO
            lines = [[Span("   " + row, "title")] for row in logo]
            lines += [
                [Span("   Characters and fights for four small role-playing games", "dim")],
                [],
            ]
        lines += [*paragraph(self._advice, block, "warning", 3), []] if self._advice else []
        for index in self._cursor.window(len(self._choices), height - len(lines)):
            offer, here = self._choices[index], index == self._cursor.at
            row = [
                Span(f"{'▸' if here else ' '}  {offer.key}  ", "key"),
                Span(pad(offer.label, 14)),
            ]
            row = fit([*row, Span(offer.detail, "dim")], block)
            lines.append(styled(row, "selected" * here, partial(self.shell.choose, offer)))
        margin = Span(" " * ((width - block) // 2))
        return [[]] * ((height - len(lines)) // 3) + [[margin, *line] for line in lines]
