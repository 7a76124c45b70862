"""Sheets and fights as documents, which every format renders."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core.clock import time_left
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.lines import Document, Row, Section, prose
from derps_tui.core.scene import LogLine
from derps_tui.core.sheet import Sheet


def sheet_document(game: AnyGame, sheet: Sheet, library: Any, players: bool = False) -> Document:
    sections = game.describe(sheet, library)
    if sheet.notes and not players:
        sections.append(prose("Notes", sheet.notes))
    state = "" if sheet.state == "up" else f", {sheet.state}"
    return Document(sheet.name, game.title + state, [s for s in sections if s.facts])


def status_words(game: AnyGame, fight: Fight[Any], who: Combatant, row: Row) -> list[str]:
    words = ["hidden"] * who.hidden + [who.state] * (who.state != "up") + list(row.status)
    for mark in who.marks:
        left = time_left(fight, mark, game.rounds_per_minute)
        words.append(f"{mark.name} ({left})" if left else mark.name)
    return words


def health_in_words(row: Row) -> str:
    left, most = row.gauge
    return "unhurt" if left >= most else "hurt" if 2 * left > most else "badly hurt"


def progress(game: AnyGame, fight: Fight[Any]) -> str:
    if fight.over:
        result = f"victory to {fight.winner}" if fight.winner else "nobody won"
        return f"Over in round {fight.round}: {result}"
    return f"Round {fight.round}: {game.phase_title(fight)}"


def fight_document(
    game: AnyGame, fight: Fight[Any], log: Sequence[LogLine], players: bool = False
) -> Document:
    turn, facts = game.turn(fight), []
    for who in game.lineup(fight):
        if players and who.hidden:
            continue
        row = game.row(fight, who)
        health = [f"{game.gauge_title} {row.figure}"]
        if players and not who.player:
            health = [health_in_words(row)] * (who.state == "up")
            row.status = ()  # it may hold figures, such as Levels left
        words = [who.side, *health, *([f"at {who.at}"] if who.at else [])]
        words += status_words(game, fight, who, row)
        words += ["to play"] * (who is turn) + [who.outcome] * bool(who.outcome and who.player)
        facts.append((who.name, ", ".join(dict.fromkeys(words))))
    lines = [("", line.text) for line in log if not (players and line.secret)]
    sections = [Section("Combatants", facts), *game.survey(fight), Section("Log", lines)]
    subtitle = f"{game.title}. {progress(game, fight)}"
    return Document(fight.name, subtitle, [section for section in sections if section.facts])
