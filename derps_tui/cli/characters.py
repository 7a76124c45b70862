"""`derps new`, `import`, `advance` and `rest`."""

import sys
from argparse import Namespace
from pathlib import Path
from random import Random

from derps_tui.cli.arguments import NEW_OPTIONS
from derps_tui.cli.context import campaign_of, result, tell
from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.sheet import Sheet
from derps_tui.export.data import sheet_json
from derps_tui.export.documents import sheet_document
from derps_tui.export.text import as_text
from derps_tui.games import game_named
from derps_tui.play import characters
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.paths import typed_path


def _print_sheet(arguments: Namespace, campaign: Campaign, path: Path) -> None:
    sheet = campaign.sheets.read(path)
    game = game_named(sheet.game)
    library = campaign.library(game)
    text = as_text(sheet_document(game, sheet, library))
    result(arguments, sheet_json(game, sheet, library), text)


def new(arguments: Namespace) -> None:
    campaign, random = campaign_of(arguments), Random(arguments.seed)
    campaign.settings()
    options = {topic: getattr(arguments, topic) or [] for topic in ("dice", "levels", *NEW_OPTIONS)}
    name = characters.random_name(campaign, random) if arguments.name is None else arguments.name
    sheet = characters.from_options(campaign, game_named(arguments.game), name, options, random)
    path = campaign.sheets.create(sheet)
    tell(f"Saved as {path}")
    _print_sheet(arguments, campaign, path)


def _print_place(arguments: Namespace, campaign: Campaign, path: Path) -> None:
    encounter = campaign.encounters.read(path)
    tell(f"Imported as {encounter.name}, in {path}")
    way_in = f"In the adventure, `go {encounter.name}` takes the party there."
    text = "\n\n".join(filter(None, [encounter.name, encounter.notes, way_in]))
    result(arguments, encounter, text)


def _piped() -> characters.Arrival:
    if sys.stdin and sys.stdin.isatty():
        tell("Paste the sheet, and then end the input (Ctrl+D; on Windows, Ctrl+Z and Enter).")
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"A sheet can be at most {limits.FILE_BYTES:,} bytes.")
    return characters.Arrival(Path("The input"), data)


def bring(arguments: Namespace) -> None:
    from derps_tui.play.importing import import_encounter, is_json

    campaign, source = campaign_of(arguments), typed_path(arguments.file)
    if is_json(source):
        path = import_encounter(campaign, source, arguments.rename, arguments.replace)
        _print_place(arguments, campaign, path)
        return
    arrival = _piped() if arguments.file == "-" else characters.Arrival.from_file(source)
    path = characters.import_sheet(campaign, arrival, arguments.rename, arguments.replace)
    tell(f"Imported as {campaign.sheets.name_in(path)}, in {path}")
    _print_sheet(arguments, campaign, path)


def advance(arguments: Namespace) -> None:
    def improve(sheet: Sheet) -> str:
        game = game_named(sheet.game)
        return game.characters.improve(sheet, arguments.what, campaign.library(game))

    campaign = campaign_of(arguments)
    path = campaign.sheets.locate(arguments.name)
    tell(campaign.sheets.update(path, improve))
    _print_sheet(arguments, campaign, path)


def rest(arguments: Namespace) -> None:
    from derps_tui.play import resting

    campaign = campaign_of(arguments)
    if arguments.all:
        rested, faults = resting.rest_everyone(campaign)
        result(arguments, {"rested": rested, "faults": faults}, resting.in_words(rested, faults))
        return
    path = campaign.sheets.locate(arguments.name)
    said = campaign.sheets.update(path, lambda s: game_named(s.game).characters.rest(s))
    resting.rest_alone(campaign, sheet := campaign.sheets.current(path))
    if resting.is_weary_in_adventure(campaign, sheet):
        said += " In the adventure, that waits for the party's `rest`."
    tell(said)
    _print_sheet(arguments, campaign, path)
