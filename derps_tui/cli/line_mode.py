"""`derps play`: a fight in plain lines, from a script or with a person at a terminal."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from derps_tui.cli.context import LOG_LINES, campaign_of, print_json, tell
from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean
from derps_tui.export.data import fight_json
from derps_tui.play import opening, sources
from derps_tui.play.session import Session
from derps_tui.storage.documents import decode

if TYPE_CHECKING:
    from derps_tui.cli.host_lines import HostConversation
    from derps_tui.play.table.host import Host

# A script that uses none of these starts without line mode's own code.
ASIDES = {"look", "map", "order", "log", "help", "table", "admit", "unseat", "numbers"}


def play(arguments: Namespace) -> None:
    session = opening.open_named(campaign_of(arguments), arguments.encounter, arguments.restart)
    session.seed = arguments.seed
    on_terminal = bool(sys.stdin and sys.stdin.isatty())
    session.asks = sources.people_answer if on_terminal else sources.seats_answer
    host = _host(session, arguments.table, on_terminal)

    @cache
    def conversation() -> "HostConversation":
        from derps_tui.cli.host_lines import HostConversation

        return HostConversation(session, sys.stderr if arguments.json else sys.stdout, host)

    try:
        if on_terminal:
            conversation().run()
        else:
            session.asks = session.asks if host else sources.nobody_answers
            _run_script(session, conversation, host, quiet=arguments.json)
    finally:
        if host:
            host.stop()
        if arguments.json:
            print_json(
                fight_json(session.game, session.fight, session.log(LOG_LINES), session.last)
            )


def _host(session: Session, folder: str | None, resuming: bool) -> "Host | None":
    if not folder and not (resuming and session.header.table):
        return None
    from derps_tui.play.table.host import Host, left_open

    if not (folder := folder or left_open(session)):
        return None
    host = Host(session, folder).start()
    for line in [f"Hosting at {host.table.path}.", *host.advice]:
        tell(line)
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


def _run_script(
    session: Session,
    conversation: "Callable[[], HostConversation]",
    host: "Host | None",
    quiet: bool,
) -> None:
    def take(line: str) -> None:
        session.news = []
        if line.partition(" ")[0].lower() in ASIDES:
            session.refresh()
            if not conversation().aside(line):
                session.submit(line)
        else:
            session.submit(line)
        if host:
            host.step()
        for said in [] if quiet else session.news:
            print(said.text, flush=True)

    session.unseen = True
    each_line(take)
    for warning in session.warnings:
        tell(warning)
