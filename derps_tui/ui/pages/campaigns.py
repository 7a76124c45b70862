"""Switching between campaigns, and making new ones."""

from collections.abc import Sequence
from functools import partial

from derps_tui.core.errors import Refusal
from derps_tui.core.lines import Line, Span
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.text import clean
from derps_tui.storage import files, paths
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.browser import Browser
from derps_tui.ui.layout import pad, paragraph, rule


class Campaigns(Browser[str]):
    title = "Campaigns"
    empty = "No campaigns yet. Press n to make one."

    def load(self) -> Sequence[str]:
        here = self.shell.campaign.folder
        current = here.name if here.parent == paths.campaigns_folder() else str(here)
        return list(dict.fromkeys([current, *paths.campaign_names()]))

    def name(self, item: str) -> str:
        return clean(item)

    def row(self, item: str, width: int) -> Line:
        return [
            Span(pad(clean(item), max(30, len(item) + 2))),
            Span("open now" * (item == self.items[0]), "good"),
        ]

    def status(self, width: int) -> list[Line]:
        if not self.current:
            return []
        return [
            rule(width, "Its folder"),
            *paragraph(clean(str(paths.campaign_folder(self.current))), width, "dim"),
        ]

    def _switch(self, name: str) -> None:
        if not name:
            raise Refusal("A campaign needs a name.")
        folder = paths.campaign_folder(name)
        files.make_folder(folder)
        self.shell.switch_campaign(Campaign(folder))
        self.shell.prefer(
            campaign=folder.name if folder.parent == paths.campaigns_folder() else str(folder)
        )

    def offers(self) -> list[Offer]:
        new = partial(Menu, "A name for the campaign, or the path of a folder", typed=self._switch)
        found = (
            [Offer("enter", "switch", partial(self._switch, self.current), bar=True)]
            if self.current
            else []
        )
        back = Offer("escape", "back", self.shell.back, bar=True)
        return [*found, Offer("n", "new", new, bar=True), *super().offers(), back]
