"""A round's report, a whole fight's recap, and a campaign's rules in short."""

from collections.abc import Mapping, Sequence
from typing import Any

from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Document, Section, Table
from derps_tui.export.documents import fight_document, progress
from derps_tui.games import HOUSE_RULES, game_id

CREDITS = {
    "derps": "DERPS is by dozens, after TWERPS by Jeff and 'Manda Dee.",
    "dungeon-fantasy": "DERPS and DERPS Dungeon Fantasy are by dozens.",
    "durps": "DURPS is free. Its makers ask for credit, and for a link to their Discord server.",
    "derp": "DeRP is by Evil Wizard.",
}


def report_document(
    game: AnyGame, fight: Fight[Any], rounds: Mapping[int, Sequence[str]], players: bool
) -> Document:
    """What happened in these rounds, and then how things stand."""
    sections = [Section(f"Round {n}", [("", line) for line in said]) for n, said in rounds.items()]
    combatants, *board = fight_document(game, fight, [], players).sections or [Section("", [])]
    sections += [
        Section("At the end" if fight.over else "As things stand", combatants.facts),
        *board,
    ]
    now = progress(game, fight).replace("Round", "Now in round", 1)
    subtitle = f"{game.title}. {now}"
    return Document(fight.name, subtitle, [section for section in sections if section.facts])


def _in_short(table: Table) -> Section:
    facts = [(row[0], ", ".join(filter(None, row[1:]))) for row in table.rows]
    return Section(table.name, [("", table.note)] * bool(table.note) + facts)


def rules_document(game: AnyGame, library: Any, house_rules: Sequence[str]) -> Document:
    tables = {table.name: table for table in game.tables(library)}
    sections = [_in_short(tables[name]) for name in game.summary_tables if name in tables]
    ours = [HOUSE_RULES[name] for name in house_rules]
    changes = [("", rule.effect) for rule in ours if game.admits(game_id(rule.game))]
    sections.append(Section("House rules, which come first", changes))
    sections.append(Section("Credit", [("", CREDITS[game.id] + " This wording is not theirs.")]))
    return Document(game.title, "The rules in short", [s for s in sections if s.facts])
