"""The commands that change nothing: `show`, `list`, `tables`, `check`, `roll` and `paths`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from derps_tui.cli.context import LOG_LINES, campaign_of, has_tables, result, tell
from derps_tui.core.dice import throw
from derps_tui.core.documents import Document
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.library import Table
from derps_tui.core.log import Viewer
from derps_tui.core.random_tables_verb import means_dice
from derps_tui.core.scene import Last
from derps_tui.core.text import clean, counted, find, fold, listed, suggestion, whole_number
from derps_tui.core.view import view_for
from derps_tui.export.data import fight_json, sheet_json
from derps_tui.export.documents import fight_document, progress, rules_document, sheet_document
from derps_tui.export.text import as_text, table_text
from derps_tui.games import GAMES, game_named, game_of
from derps_tui.play import checking, debts, opening, reporting
from derps_tui.play.sources import app_dice
from derps_tui.storage import documents, fights, paths, preferences
from derps_tui.storage.campaign import Campaign


def _campaign(arguments: Namespace) -> Campaign:
    """Sheets and tables fall back on the default settings, which must not pass unremarked."""
    campaign = campaign_of(arguments)
    try:
        campaign.settings()
    except Refusal as error:
        tell(f"Ignored until it is mended: {error}")
    return campaign


def show(arguments: Namespace) -> None:
    campaign, name, is_sheet = _campaign(arguments), arguments.name, False
    arguments.recap |= arguments.battle is not None and arguments.round is None
    players = arguments.players or arguments.format == "discord"
    viewer = Viewer.PLAYERS if players else Viewer.REFEREE
    if arguments.format == "toml":
        _show_portable(arguments, campaign)
        return
    if arguments.rules:
        if not (name := name or opening.campaign_game(campaign)):
            raise Refusal(f"Say whose rules: {listed(GAMES, 'or')}.")
        game = game_named(name)
        document = rules_document(game, campaign.library(game), campaign.house_rules())
        data: dict[str, Any] = {"game": game.id, "sections": document.sections}
    elif arguments.roster:
        from derps_tui.play.roster import roster

        if name:
            raise Refusal("The roster is of the whole campaign, so it takes no name.")
        document = roster(campaign)
        data = {"sections": document.sections}
    elif name is None:
        data, document = _fight(arguments, campaign, opening.adventure_folder(campaign), viewer)
    elif (path := _anything(campaign, name)).is_dir() or _is_encounter(campaign, path):
        data, document = _fight(arguments, campaign, path, viewer)
    elif arguments.recap or arguments.new or arguments.round is not None:
        raise Refusal(f"{clean(name)} is a character, and only a fight has rounds.")
    else:
        sheet, is_sheet = campaign.sheets.current(path), True
        game = game_named(sheet.game)
        data = sheet_json(game, sheet, campaign.library(game), players)
        document = sheet_document(game, sheet, campaign.library(game), players)
    if arguments.format == "text" and not (arguments.recap or arguments.round):
        result(arguments, data, as_text(document))
        return
    from derps_tui.export import formats

    parts = formats.parts(document, arguments.format, is_sheet)
    export = {"messages": parts} if arguments.format == "discord" else {"text": parts[0]}
    result(arguments, data | export, formats.joined(parts))


def _show_portable(arguments: Namespace, campaign: Campaign) -> None:
    from derps_tui.play.characters import portable

    of_a_fight = arguments.rules or arguments.recap or arguments.round is not None
    path = None if of_a_fight or not arguments.name else _anything(campaign, arguments.name)
    if not path or path.is_dir() or _is_encounter(campaign, path):
        raise Refusal("Only a character's sheet can be shown as toml: show NAME --format toml")
    sheet, text = campaign.sheets.current(path), portable(campaign, path, arguments.players)
    game = game_named(sheet.game)
    data = sheet_json(game, sheet, campaign.library(game), arguments.players)
    result(arguments, data | {"text": text}, text)


def _fight(
    arguments: Namespace, campaign: Campaign, path: Path | None, viewer: Viewer
) -> tuple[dict[str, Any], Document]:
    """With no path, it is an adventure that has yet to begin."""
    folder = path
    if path and not path.is_dir():
        folder = fights.latest(campaign, fights.series(campaign, path))
    wants_rounds = arguments.recap or arguments.round is not None
    if folder:
        session = opening.resume(campaign, folder)
        fight, log = session.fight, session.log(LOG_LINES, viewer)
    elif not path and not wants_rounds:
        fight, log = opening.setting_out(campaign), []
    elif wants_rounds or not path:
        what = clean(arguments.name or "The adventure")
        raise Refusal(f"{what} has not been fought yet, so it has no rounds.")
    else:
        fight, log = opening.first_moment_of(campaign, path), []
    view = view_for(game_of(fight), fight, viewer)
    data = fight_json(view, log)
    if not folder and arguments.format == "discord":
        from derps_tui.play import posting

        return data, Document(
            fight.name, "", [], (), lambda: posting.opening(campaign, fight, view)
        )
    if not (folder and (wants_rounds or arguments.new or arguments.format == "discord")):
        return data, fight_document(view, log)
    if arguments.new:
        if arguments.battle is not None:
            raise Refusal("What is new is not of one battle: leave out --battle.")
        document, posted = reporting.news(session, viewer)
        if arguments.format == "discord":
            posted()
        return data, document
    if arguments.recap:
        return data, reporting.recap(session, viewer, arguments.battle)
    return data, reporting.round_report(session, viewer, arguments.round, arguments.battle)


def _is_encounter(campaign: Campaign, path: Path) -> bool:
    in_folder = path.parent.name == campaign.encounters.folder.name
    return in_folder or documents.value_of(documents.load(path), "combatants") is not None


def _anything(campaign: Campaign, name: str) -> Path:
    """A sheet, an encounter, or a fight's folder."""
    if name.lower().endswith(".toml") and Path(name).expanduser().is_file():
        return Path(name).expanduser().absolute()
    shelves = campaign.sheets, campaign.encounters
    for shelf in shelves:
        if path := shelf.search(name):
            return path
    if folder := opening.fight_named(campaign, name):
        return folder
    names = [shelf.name_in(path) for shelf in shelves for path in shelf.paths()]
    raise Refusal(f'Nothing here is called "{clean(name)}": {suggestion(name, names)}')


def contents(arguments: Namespace) -> None:
    campaign = campaign_of(arguments)

    def sheet(path: Path) -> tuple[Any, str]:
        found = campaign.sheets.read(path)
        game = game_named(found.game)
        state = "" if found.state == "up" else f", {found.state}"
        return found, game.characters.summary(found, campaign.library(game)) + state

    def encounter(path: Path) -> tuple[Any, str]:
        found = campaign.encounters.read(path)
        return found, counted(len(found.combatants), "entry", "entries")

    def fight(folder: Path) -> tuple[Any, str]:
        found = fights.peek(folder)
        return found, progress(game_named(found.game), found)

    data = {
        "characters": [_entry(path, sheet) for path in campaign.sheets.paths()],
        "encounters": [_entry(path, encounter) for path in campaign.encounters.paths()],
        "fights": [_entry(folder, fight) for folder in fights.by_recency(campaign)],
    }
    lines = [f"Campaign: {campaign.name}"]
    for heading, entries in data.items():
        lines += ["", heading.title() + ("" if entries else ": none")]
        lines += [
            f"  {e['error']}" if "error" in e else f"  {e['name']} ({e['game']}): {e['summary']}"
            for e in entries
        ]
    if owed := [text for _, text in debts.owed(campaign) + _at_tables(campaign)]:
        lines += ["", "Owed", *(f"  {debt}" for debt in owed)]
    result(arguments, {"campaign": campaign.name, **data, "owed": owed}, "\n".join(lines))


def _at_tables(campaign: Campaign) -> list[tuple[Path, str]]:
    if not has_tables(campaign):
        return []
    from derps_tui.multiplayer.results import waiting

    return waiting(campaign)


def _entry(path: Path, read: Callable[[Path], tuple[Any, str]]) -> dict[str, str]:
    try:
        item, summary = read(path)
    except Refusal as error:
        return {"file": clean(path.name), "error": str(error)}
    return {"file": clean(path.name), "name": item.name, "game": item.game, "summary": summary}


def tables(arguments: Namespace) -> None:
    campaign = _campaign(arguments)
    games = [game_named(name) for name in ([arguments.game] if arguments.game else GAMES)]
    found: list[tuple[AnyGame | None, Table]]
    found = [(game, table) for game in games for table in campaign.library(game).tables()]
    if not arguments.game:
        from derps_tui.play import random_tables

        found += [(None, table) for table in random_tables.own_tables(campaign)]
    if arguments.table:
        wanted = "armour" if fold(arguments.table) == "armor" else arguments.table
        name = find(wanted, dict.fromkeys(table.name for _, table in found), "table")
        found = [(game, table) for game, table in found if table.name == name]
    level = whole_number(arguments.level, "The Level", 1) if arguments.level else 0
    if arguments.roll and not (found := [pair for pair in found if pair[1].rolls]):
        mend = "The campaign's own are rolled by `derps roll NAME`."
        raise Refusal(f"{arguments.table or 'That'} is not a table to roll on. {mend}")
    random = Random(arguments.seed)
    for _, table in found:
        if level and table.at_level:
            table.rows = table.at_level(level)
        if arguments.roll:
            table.rows = random.choices(table.rows, table.rolls)
    data = [
        {"game": game and game.id, "name": table.name, "columns": table.columns, "rows": table.rows}
        for game, table in found
    ]
    texts = (f"{game.title if game else campaign.name}: {table_text(t)}" for game, t in found)
    text = "\n\n".join(texts)
    result(arguments, {"tables": data}, text)


def check(arguments: Namespace) -> int:
    campaign, paths_given = campaign_of(arguments), [Path(name) for name in arguments.files]
    checked, found = checking.problems(campaign, paths_given or None)
    found += [] if paths_given else _at_tables(campaign)
    problems = [{"file": clean(str(path)), "error": error} for path, error in found]
    tell(*(error for _, error in found))
    summary = f"{counted(checked, 'file')} checked: {counted(len(problems), 'problem')}."
    result(arguments, {"checked": checked, "problems": problems}, summary)
    return int(bool(problems))


def roll(arguments: Namespace) -> None:
    text, dice = " ".join(arguments.dice), app_dice(arguments.seed)
    if means_dice(text):
        thrown = throw(text, dice)
        result(arguments, thrown, str(thrown))
        return
    from derps_tui.play import random_tables

    rolled = random_tables.roll(_campaign(arguments), text, dice)
    data = {"table": rolled.name, "total": rolled.total, "result": rolled.text}
    last = Last(totals=[rolled.total], result=rolled.text)
    result(arguments, data | {"last": last}, f"{rolled.heading}: {rolled.text}")


def where(arguments: Namespace) -> None:
    places = {
        "campaign": campaign_of(arguments).folder,
        "campaigns": paths.campaigns_folder(),
        "settings": preferences.path(),
        "themes": paths.config_folder() / "themes",
    }
    data = {name: str(path) for name, path in places.items()}
    result(arguments, data, "\n".join(f"{name}: {path}" for name, path in data.items()))
