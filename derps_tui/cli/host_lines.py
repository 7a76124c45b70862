"""Line mode for a referee, who may be hosting a table."""

from typing import TextIO

from derps_tui.cli.conversation import Conversation
from derps_tui.cli.table_lines import TableCommands
from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.host import Host
from derps_tui.play.session import Session


class HostConversation(Conversation):
    def __init__(self, session: Session, out: TextIO, host: Host | None) -> None:
        super().__init__(session, out)
        self.table = TableCommands(self, session, host)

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
