"""`derps journal`: the campaign's log, or the entries that hold some words."""

from argparse import Namespace

from derps_tui.cli.context import campaign_of, result, tell
from derps_tui.core.log import Viewer
from derps_tui.core.text import clean
from derps_tui.export.text import as_text
from derps_tui.play.journal import document, entries, last_evening, search


def journal(arguments: Namespace) -> None:
    campaign, words = campaign_of(arguments), clean(" ".join(arguments.words))
    players = arguments.players or arguments.format == "discord"
    lines = entries(campaign, Viewer.PLAYERS if players else Viewer.REFEREE, tell)
    found = search(last_evening(lines) if arguments.last else lines, words)
    data: dict[str, object] = {
        "entries": [
            {
                "date": e.date.isoformat(timespec="seconds"),
                "scene": e.scene,
                "place": e.place or None,
                "text": e.text,
            }
            for e in (found if arguments.json else ())
        ]
    }
    if arguments.format == "text":
        result(arguments, data, as_text(document(campaign, found)))
        return
    from derps_tui.export import formats

    parts = formats.parts(document(campaign, found), arguments.format)
    export = {"messages": parts} if arguments.format == "discord" else {"text": parts[0]}
    result(arguments, data | export, formats.joined(parts))
