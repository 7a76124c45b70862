"""Line mode for a referee, who may be hosting a table."""

from functools import partial
from typing import TextIO

from derps_tui.cli import history_lines
from derps_tui.cli.conversation import Conversation
from derps_tui.cli.table_lines import TableCommands
from derps_tui.controls import exploring
from derps_tui.core.actions import Action
from derps_tui.kit.menu import Offer
from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.host import Host
from derps_tui.play import opening
from derps_tui.play.session import Session


class HostConversation(Conversation):
    def __init__(self, session: Session, out: TextIO, host: Host | None) -> None:
        super().__init__(session, out)
        self.table = TableCommands(self, session, host)
        self.asides[-1:-1] = history_lines.asides(self, session)

    def offers(self) -> list[Offer]:
        session = self.table.session
        if session.fight.over:
            return [*super().offers(), Offer("", "explore", Action("explore"))]
        if not session.fight.free:
            return super().offers()
        fight, scene = session.fight, session.scene()
        newcomers = opening.newcomers(session.campaign, fight) if fight.kind == "adventure" else []
        wait = Offer("", "wait", partial(exploring.how_long, scene, "wait"))
        return [*exploring.offers(scene, super().offers(), newcomers), wait]

    def pulse(self) -> object:
        return self.table.host and self.table.host.changes

    def news(self) -> list[str]:
        host = self.table.host
        from_table = host.take_news() if host else ""
        hint = " Type admit, or table to look first." if host and host.waiting() else ""
        return super().news() + [from_table + hint] * bool(from_table)

    def announce(self) -> None:
        super().announce()
        host = self.table.host
        if host and (player := admitting.player_up(self.table.session, host.guests)):
            self.say(f"{player}.")
