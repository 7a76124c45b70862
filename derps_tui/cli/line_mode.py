"""`derps play`: a fight in plain lines, from a script or with a person at a terminal."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TextIO

from derps_tui.cli.context import LOG_LINES, campaign_of, check_setting_out, result, tell
from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean
from derps_tui.play import opening, sources
from derps_tui.play.session import Session
from derps_tui.storage.documents import decode

if TYPE_CHECKING:
    from derps_tui.cli.narrator import Narrator
    from derps_tui.multiplayer.host import Host

# A script that uses none of these starts without line mode's own code.
ASIDES = {"look", "map", "order", "log", "help", "table", "admit", "unseat", "numbers"}
ASIDES |= {"notes", "history", "return", "journal"}


def play(arguments: Namespace) -> None:
    campaign, restart = campaign_of(arguments), arguments.restart
    check_setting_out(arguments, campaign)
    if arguments.name is None:
        session = opening.open_adventure(campaign, arguments.game, arguments.party, restart)
    else:
        session = opening.open_named(campaign, arguments.name, restart)
    session.seed = arguments.seed
    on_terminal = bool(sys.stdin and sys.stdin.isatty())
    session.asks = sources.people_answer if on_terminal else sources.seats_answer
    host = _host(session, arguments.table, on_terminal)
    out = sys.stderr if arguments.json else sys.stdout
    try:
        if on_terminal:
            from derps_tui.cli.host_lines import HostConversation

            tell(*session.warnings)
            HostConversation(session, out, host).run()
        else:
            session.asks = session.asks if host else sources.nobody_answers
            _run_script(session, host, out, quiet=arguments.json)
    finally:
        if host:
            host.stop()
        if arguments.json:
            from derps_tui.export.data import fight_json

            result(arguments, fight_json(session.view, session.log(LOG_LINES), session.last))


def _host(session: Session, folder: str | None, resuming: bool) -> "Host | None":
    if not folder and not (resuming and session.header.table):
        return None
    from derps_tui.multiplayer.host import host_table

    if host := host_table(session, folder):
        tell(f"Hosting at {host.table.path}.", *host.advice)
    return host


def each_line(take: Callable[[str], None]) -> None:
    """A script stops at its first refused line."""
    number = 0
    while sys.stdin and (data := sys.stdin.buffer.readline(4 * limits.LINE_LENGTH + 1)):
        for written in data.splitlines():
            number += 1
            try:
                if (line := clean(decode(written))) and not line.startswith("#"):
                    take(line)
            except Refusal as error:
                raise Refusal(f"line {number}: {error}") from None


def _run_script(session: Session, host: "Host | None", out: TextIO, quiet: bool) -> None:
    warn_once = cache(tell)

    @cache
    def narrator() -> "Narrator":
        from derps_tui.cli import history_lines
        from derps_tui.cli.narrator import Narrator
        from derps_tui.cli.table_lines import TableCommands

        TableCommands(narrator := Narrator(session, out), session, host)
        narrator.asides[-1:-1] = history_lines.asides(narrator, session)
        return narrator

    def warn() -> None:
        for warning in session.warnings:
            warn_once(warning)

    def take(line: str) -> None:
        session.news = []
        if may_be_aside := line.partition(" ")[0].lower() in ASIDES:
            session.refresh()
        if not (may_be_aside and narrator().aside(line)):
            session.submit(line)
        if host:
            host.step()
        for said in [] if quiet else session.news:
            print(said.text, flush=True)
        warn()

    session.unseen = True
    warn()
    each_line(take)
