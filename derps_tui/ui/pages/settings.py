"""Setting up: the campaign's house rules, one's own preferences, and which campaign is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean
from derps_tui.games import about_each, game_named, screens_of
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import filled, pad, paragraph, rule
from derps_tui.kit.menu import Menu, Offer, choice_menu
from derps_tui.kit.spans import Line, Span
from derps_tui.play import opening
from derps_tui.storage import files, paths
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.preferences import theme_files
from derps_tui.storage.settings import Settings
from derps_tui.ui.menus import games_to_pick
from derps_tui.ui.shell import AppShell

Item = tuple[str, Offer]  # whose setting it is, and its offer with the value as `detail`


class SettingsPage(Browser[Item]):
    shell: AppShell
    title = "Settings"

    def watched(self) -> list[Path]:
        return [self.shell.campaign.settings_path]

    def load(self) -> Sequence[Item]:
        try:
            campaign = self._campaign(self.shell.campaign.settings())
        except Refusal as error:
            campaign = []
            self.shell.warn(str(error))
        return [*campaign, *(("You", offer) for offer in self._own())]

    def _change(self, change: Callable[[Settings], object]) -> None:
        said = self.shell.campaign.update_settings(change)
        self.reload()
        if isinstance(said, str):
            self.shell.tell(said)

    def _campaign(self, settings: Settings) -> list[Item]:
        def switch(name: str, on: bool) -> None:
            self._change(lambda settings: settings.house_rules.update({name: on}))

        def play(game: str) -> None:
            self._change(lambda settings: setattr(settings, "game", game))

        usual = opening.campaign_game(self.shell.campaign)
        games = partial(games_to_pick, self.shell, "Which game does this campaign play?", play)
        title = game_named(usual).title if usual else "ask"
        items = []
        for about in about_each():
            for name, effect in about.house_rules.items():
                on = settings.house_rules.get(name, False)
                flip = partial(switch, name, not on)
                items.append((about.title, Offer("", effect, flip, "on" if on else "off", id=name)))
            own = screens_of(game_named(about.id)).settings_offers
            items += [(about.title, offer) for offer in own(self.shell.campaign, self._change)]
        return [*items, ("Campaign", Offer("", "The game of anything new", games, title))]

    def _own(self) -> list[Offer]:
        now = self.shell.preferences

        def prefer(key: str, value: object) -> None:
            self.shell.prefer(**{key: value})
            self.reload()

        def choice(label: str, key: str, choices: Sequence[str]) -> Offer:
            menu = partial(choice_menu, label, choices, partial(prefer, key))
            return Offer("", label, menu, getattr(now, key))

        rollers, switch = ["nobody", "players", "everyone"], partial(prefer, "ascii", not now.ascii)
        return [
            choice("Theme", "theme", sorted(theme_files())),
            choice("Who types real dice in a new fight", "real_dice", rollers),
            Offer("", "Draw with ASCII only", switch, "on" if now.ascii else "off"),
        ]

    def name(self, item: Item) -> str:
        return item[1].label

    def more_text(self, item: Item) -> str:
        return f"{item[0]} {item[1].id}"

    def row(self, item: Item, width: int) -> Line:
        owner, offer = item
        role = "dim" if offer.detail == "off" else "good"
        first = next(each for each in self.shown if each[0] == owner) is item
        group = Span(pad(owner, 17), "title" if first else "dim")
        return [group, Span(pad(offer.label, 46)), Span(offer.detail, role)]

    def status(self, width: int) -> list[Line]:
        if not self.current:
            return []
        owner, offer = self.current
        text = "This campaign's, kept in campaign.toml."
        text = "Yours, in every campaign." if owner == "You" else text
        if any(offer.id in about.house_rules for about in about_each()):
            text = f"House rule {offer.id}. It applies at once, in running fights too."
        return [rule(width), *filled(paragraph(text, width, "dim"), 1)]

    def offers(self) -> list[Offer]:
        if not self.current:
            return super().offers()
        change = self.current[1].then
        keys = [Offer("enter", "change", change, bar=True), Offer("space", "change", change)]
        return [*keys, *super().offers()]


def _name_of(folder: Path) -> str:
    return folder.name if folder.parent == paths.campaigns_folder() else str(folder)


class Campaigns(Browser[str]):
    shell: AppShell
    title = "Campaigns"
    empty = "No campaigns yet. Press n to make one."

    def load(self) -> Sequence[str]:
        return list(dict.fromkeys([_name_of(self.shell.campaign.folder), *paths.campaign_names()]))

    def name(self, item: str) -> str:
        return clean(item)

    def row(self, item: str, width: int) -> Line:
        name = Span(pad(clean(item), max(30, len(item) + 2)))
        return [name, Span("open now" * (item == self.items[0]), "good")]

    def status(self, width: int) -> list[Line]:
        if not self.current:
            return []
        folder = clean(str(paths.campaign_folder(self.current)))
        return [rule(width, "Its folder"), *paragraph(folder, width, "dim")]

    def _switch(self, name: str) -> None:
        if not name:
            raise Refusal("A campaign needs a name.")
        files.make_folder(folder := paths.campaign_folder(name))
        self.shell.switch_campaign(Campaign(folder))
        self.shell.prefer(campaign=_name_of(folder))

    def offers(self) -> list[Offer]:
        new = partial(Menu, "A name for the campaign, or the path of a folder", typed=self._switch)
        found = [Offer("n", "new", new, bar=True), *super().offers()]
        if self.current:
            found.insert(0, Offer("enter", "switch", partial(self._switch, self.current), bar=True))
        return found
