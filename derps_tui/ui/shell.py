"""What the pages have of the app: a campaign, preferences and perhaps a shared table."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.kit.menu import Offer
from derps_tui.kit.page import SLICE_S, Page
from derps_tui.kit.shell import Shell
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.storage import preferences
from derps_tui.storage.campaign import Campaign

if TYPE_CHECKING:
    from derps_tui.multiplayer.host import Host


class AppShell(Shell):
    program = "derps"

    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        super().__init__()
        self.seed, self.last_game = seed, ""
        self.host: Host | None = None  # served whichever page the referee is on
        self.preferences = preferences.Preferences()
        self.attempt(self._load_preferences)
        self.switch_campaign(campaign)

    def _load_preferences(self) -> None:
        self.preferences = preferences.load()
        self.bindings = {key_form(name): key for name, key in self.preferences.keys.items()}

    def binding_name(self, offer: Offer) -> str:
        return key_form(super().binding_name(offer))

    def other_words(self, offer: Offer, page: Page) -> list[str]:
        from derps_tui.ui.key_table import words_for

        return words_for(offer.id or offer.label, type(page).__name__)

    def prefer(self, **changes: object) -> None:
        self.preferences = structs.replace(self.preferences, **changes)
        preferences.save(**changes)

    def switch_campaign(self, campaign: Campaign) -> None:
        self.go_home()
        self.campaign, self.caption, self._sheets_read = campaign, campaign.name, False
        self.attempt(campaign.check_packs)

    def track(self, session: Session) -> None:
        """Leave every page for this fight's tracker."""
        raise NotImplementedError

    def resume(self, folder: Path) -> None:
        self.track(opening.resume(self.campaign, folder))

    def open_demo(self, name: str) -> None:
        from derps_tui.storage import demo

        campaign, first = demo.install(name)
        if name == demo.ADVENTURE:
            if not (session := opening.open_adventure(campaign)).header.timeline.highest:
                session.submit(act("go", place=first.stem))
        elif (session := opening.open_encounter(campaign, first)).fight.over:
            session = opening.open_encounter(campaign, first, restart=True)
        self.switch_campaign(campaign)
        self.track(session)

    def reload(self) -> None:
        super().reload()
        if self.host and (news := self.host.take_news()):
            self.tell(news)

    def pulse(self) -> object:
        return (super().pulse(), self.host.changes) if self.host else super().pulse()

    @property
    def busy(self) -> bool:
        return self.page.busy or not self._sheets_read

    def work(self) -> bool:
        """When the page has nothing to do, the sheets are read ahead."""
        if self.page.busy:
            return super().work()
        self._sheets_read = True
        with suppress(Refusal):
            self._sheets_read = not self.campaign.sheets.read_ahead(SLICE_S)
        return False
