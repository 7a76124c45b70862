"""The campaign's house rules, and one's own preferences."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from derps_tui.core.editing import edit_number
from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Offer, choice_menu
from derps_tui.core.sheet import Settings
from derps_tui.games import GAMES, HOUSE_RULES, game_named
from derps_tui.storage.themes import theme_files
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import filled, pad, paragraph, rule

Item = tuple[str, Offer]  # whose setting it is, and its offer with the value as `detail`


class SettingsPage(Browser[Item]):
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

        items = []
        for name, house_rule in HOUSE_RULES.items():
            on = settings.house_rules.get(name, False)
            offer = Offer(
                "", house_rule.effect, partial(switch, name, not on), "on" if on else "off", id=name
            )
            items.append((house_rule.game, offer))
        money = edit_number("Starting money", "starting_money", settings, self._change, 0)
        items.append(("Dungeon Fantasy", money))
        for game in map(game_named, GAMES):
            items += [
                (game.title, o)
                for o in game.settings_offers(settings, self.shell.campaign, self._change)
            ]
        owners = list(dict.fromkeys(owner for owner, _ in items))
        return sorted(items, key=lambda item: owners.index(item[0]))

    def _own(self) -> list[Offer]:
        now = self.shell.preferences

        def prefer(key: str, value: object) -> None:
            self.shell.prefer(**{key: value})
            self.reload()

        def choice(label: str, key: str, choices: Sequence[str]) -> Offer:
            return Offer(
                "",
                label,
                partial(choice_menu, label, choices, partial(prefer, key)),
                getattr(now, key),
            )

        return [
            choice("Theme", "theme", sorted(theme_files())),
            choice(
                "Who types real dice in a new fight", "real_dice", ["nobody", "players", "everyone"]
            ),
            Offer(
                "",
                "Draw with ASCII only",
                partial(prefer, "ascii", not now.ascii),
                "on" if now.ascii else "off",
            ),
        ]

    def name(self, item: Item) -> str:
        return item[1].label

    def row(self, item: Item, width: int) -> Line:
        owner, offer = item
        role = "dim" if offer.detail == "off" else "good"
        return [Span(pad(owner, 17), "dim"), Span(pad(offer.label, 46)), Span(offer.detail, role)]

    def status(self, width: int) -> list[Line]:
        if not self.current:
            return []
        owner, offer = self.current
        text = (
            "Yours, in every campaign."
            if owner == "You"
            else "This campaign's, kept in campaign.toml."
        )
        if offer.id in HOUSE_RULES:
            text = f"House rule {offer.id}. It applies at once, in running fights too."
        return [rule(width), *filled(paragraph(text, width, "dim"), 1)]

    def offers(self) -> list[Offer]:
        found = [
            Offer(key, "change", self.current[1].then, bar=key == "enter")
            for key in ("enter", "space")
            if self.current
        ]
        return [*found, Offer("escape", "back", self.shell.back, bar=True)]
