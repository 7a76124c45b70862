"""`derps join`: a seat at a shared table, or a second screen."""

import sys
from argparse import Namespace

from derps_tui.cli.context import LOG_LINES, campaign_of, result, tell
from derps_tui.multiplayer.seat import Seat


def join(arguments: Namespace) -> None:
    campaign = campaign_of(arguments)
    seat = Seat(campaign, arguments.folder)
    on_terminal = sys.stdin and sys.stdin.isatty()
    try:
        if arguments.character:
            seat.bring(campaign.sheets.locate(arguments.character))
        if arguments.json:
            result(arguments, _as_json(seat))
        elif on_terminal and not arguments.lines:
            from derps_tui.ui.launch import launch, open_shell
            from derps_tui.ui.pages.seat import SeatPage

            shell = open_shell(campaign, arguments.seed)
            shell.open(SeatPage(shell, seat))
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


def _as_json(seat: Seat) -> dict[str, object]:
    from derps_tui.export.data import fight_json

    tell(*filter(None, [seat.take_notices()]))
    return fight_json(seat.view, seat.log(LOG_LINES)) | {
        "host": "present" if seat.host_present else "away",
        "seat": seat.place.state if seat.key else None,
        "you": seat.me.name if seat.me else None,
        "question": seat.asking.question.prompt if seat.asking else None,
    }
