"""Sheets, fights, reports and a campaign's rules as documents, which every format renders."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core.clock import in_words
from derps_tui.core.documents import Document, Section, prose
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.log import Told
from derps_tui.core.sheet import Sheet
from derps_tui.core.view import View
from derps_tui.games import about_each


def _document(title: str, subtitle: str, sections: Sequence[Section]) -> Document:
    return Document(title, subtitle, [section for section in sections if section.facts])


def sheet_document(game: AnyGame, sheet: Sheet, library: Any, players: bool = False) -> Document:
    sections = game.characters.describe(sheet, library)
    if sheet.notes and not players:
        sections.append(prose("Notes", sheet.notes))
    state = "" if sheet.state == "up" else f", {sheet.state}"
    played = f". Played by {sheet.handle}" * bool(sheet.handle)
    document = _document(sheet.name, game.title + state + played, sections)
    document.tracks = game.characters.tracks(sheet, library)
    return document


def progress(game: AnyGame, fight: Fight[Any], going_on: str = "Round") -> str:
    if fight.over:
        result = f"victory to {fight.winner}" if fight.winner else "nobody won"
        return f"Over in round {fight.round}: {result}"
    at = f"{fight.place}. " if fight.place and fight.place != fight.name else ""
    if fight.free:
        return f"{at}No battle, {in_words(fight.clock * game.turns.seconds_per_round)} gone"
    return f"{at}{going_on} {fight.round}: {game.showing.phase_title(fight)}"


def state_words(view: View, who: Combatant) -> list[str]:
    """Their health, place and conditions."""
    row = view.row(who)
    health = f"{view.game.showing.gauge_title} {row.figure}" if view.knows(who) else row.figure
    return list(filter(None, [health, who.at and f"at {who.at}", *view.status(who, row)]))


def standings(view: View, heading: str) -> list[Section]:
    """Everyone's state, and then the board."""
    facts = []
    for who in view.lineup:
        words = [who.side, *state_words(view, who), *["to play"] * (who is view.turn)]
        words += who.outcome.split(", ") if who.outcome and who.player else []
        facts.append((who.name, ", ".join(dict.fromkeys(words))))
    return [Section(heading, facts), *view.survey()]


def fight_document(view: View, log: Sequence[Told]) -> Document:
    sections = [*standings(view, "Combatants"), Section("Log", [("", line.text) for line in log])]
    subtitle = f"{view.game.title}. {progress(view.game, view.fight)}"
    return _document(view.fight.name, subtitle, sections)


def report_document(view: View, told: Sequence[Section]) -> Document:
    """What happened, and then how things stand."""
    game, fight = view.game, view.fight
    sections = [*told, *standings(view, "At the end" if fight.over else "As things stand")]
    subtitle = f"{game.title}. {progress(game, fight, 'Now in round')}"
    if view.decided and not fight.over:
        subtitle = f"{game.title}. Decided in round {fight.played or fight.round}"
    elif view.waiting:
        sections.append(Section("Waiting for", [(c.name, view.owing[c.id]) for c in view.waiting]))
    return _document(fight.name, subtitle, sections)


def rules_document(game: AnyGame, library: Any, house_rules: Sequence[str]) -> Document:
    tables = sorted(library.tables(), key=lambda table: table.name != "Rules")
    sections = []
    for table in (table for table in tables if table.in_summary):
        facts = [(row[0], ", ".join(filter(None, row[1:]))) for row in table.rows]
        sections.append(Section(table.name, [("", table.note)] * bool(table.note) + facts))
    ours = [about.house_rules for about in about_each() if game.admits(about.id)]
    changes = [("", effects[name]) for name in house_rules for effects in ours if name in effects]
    sections.append(Section("House rules, which come first", changes))
    credit, link = f"{game.about.credit} This wording is not theirs.", game.about.link
    if channels := game.channels(library, house_rules):
        sections = [
            Section(": ".join(filter(None, (channel.title, section.heading))), section.facts)
            for channel in channels
            for section in channel.sections
        ]
    sections.append(Section("Credit", [("", f"{credit} {link}".strip())]))
    document = _document(game.title, "The rules in short", sections)
    if channels:
        from derps_tui.export.markdown import channel_messages

        document.messages = lambda: channel_messages(game.title, channels, credit, link)
    return document
