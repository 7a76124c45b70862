"""`derps join`: a seat at a shared table, or a second screen."""

import sys
from argparse import Namespace

from derps_tui.cli.context import LOG_LINES, campaign_of, print_json, tell
from derps_tui.play.table.seat import Seat


def join(arguments: Namespace) -> None:
    campaign = campaign_of(arguments)
    seat = Seat(campaign, arguments.folder)
    on_terminal = sys.stdin and sys.stdin.isatty()
    try:
        if arguments.character:
            seat.bring(campaign.sheets.locate(arguments.character))
        if arguments.json:
            _print_view(seat)
        elif on_terminal and not arguments.lines:
            from derps_tui.ui.launch import launch, open_shell

            shell = open_shell(campaign, arguments.seed)
            shell.visit("seat.SeatPage", seat)
            launch(shell)
        else:
            from derps_tui.cli.seat_lines import SeatConversation

            conversation = SeatConversation(seat, sys.stdout)
            if on_terminal:
                conversation.run()
            else:
                conversation.run_script()
    finally:
        seat.leave()


def _print_view(seat: Seat) -> None:
    from derps_tui.export.data import fight_json

    if notice := seat.take_notices():
        tell(notice)
    view = fight_json(seat.game, seat.fight, seat.log(LOG_LINES), players=seat.in_words)
    print_json(
        view
        | {
            "host": "present" if seat.host_present else "away",
            "seat": seat.place.state if seat.key else None,
            "you": seat.me.name if seat.me else None,
            "question": seat.asking.question.prompt if seat.asking else None,
        }
    )
