"""`derps play`: a fight in plain lines, from a script or with a person at a terminal."""

import sys
from argparse import Namespace

from derps_tui.cli.context import campaign_of, print_json, tell
from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.export.data import fight_json
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.storage.documents import decode

LOG_LINES = 20


def play(arguments: Namespace) -> None:
    session = opening.open_named(campaign_of(arguments), arguments.encounter, arguments.restart)
    session.seed = arguments.seed
    try:
        if sys.stdin and sys.stdin.isatty():
            from derps_tui.cli.conversation import Conversation

            Conversation(session, sys.stderr if arguments.json else sys.stdout).run()
        else:
            _run_script(session, quiet=arguments.json)
    finally:
        if arguments.json:
            print_json(
                fight_json(session.game, session.fight, session.log(LOG_LINES), session.last)
            )


def _run_script(session: Session, quiet: bool) -> None:
    session.unseen = True
    number = 0
    while sys.stdin and (data := sys.stdin.buffer.readline(4 * limits.LINE_LENGTH + 1)):
        number += 1
        try:
            line = decode(data)
            if line.strip().lower() in ("look", "help"):
                from derps_tui.cli.conversation import Conversation

                Conversation(session, sys.stderr if quiet else sys.stdout).obey(line)
                continue
            session.submit(line)
        except Refusal as error:
            raise Refusal(f"line {number}: {error}") from None
        for said in [] if quiet else session.news:
            print(said.text, flush=True)
    for warning in session.warnings:
        tell(warning)
