"""Whose sheets depend on one of DeRP's campaign keywords, and what a new value would do to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import to_builtins

from derps_tui.core.encounters import read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.games import game_named
from derps_tui.games.derp.formula import names_in
from derps_tui.games.derp.keywords import decimal
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.sheet import DerpSheet
from derps_tui.games.derp.traits import points
from derps_tui.storage import documents
from derps_tui.storage.campaign import Campaign


class User(NamedTuple):
    name: str
    keywords: set[str]  # in the form in which names are matched
    sheet: DerpSheet | None  # none if the file has some other fault


def keywords_in(value: Any) -> set[str]:
    """From a file as written, so that one with a slip in it is still counted."""
    if isinstance(value, list):
        return {keyword for item in value for keyword in keywords_in(item)}
    if not isinstance(value, dict):
        return set()
    own = names_in(str(documents.value_of(value, "campaign") or ""))
    return {*map(key_form, own), *keywords_in(documents.value_of(value, "traits"))}


def users(campaign: Campaign) -> Iterator[User]:
    """Every sheet, creature and combatant written into an encounter that has campaign keywords."""
    game = game_named("derp")
    for path in campaign.character_paths(game):
        if keywords := keywords_in(campaign.sheets.card(path).table):
            sheet: Any = None
            with suppress(Refusal):
                sheet = campaign.sheets.read(path)
            yield User(campaign.sheets.name_in(path), keywords, sheet)
    for creature in campaign.library(game).bestiary:
        if keywords := keywords_in(to_builtins(creature)):
            yield User(f"{creature.name} in the bestiary", keywords, creature)
    for path in campaign.encounters.paths():
        entries = documents.value_of(campaign.encounters.card(path).table or {}, "combatants")
        for entry in entries if isinstance(entries, list) else [entries]:
            if keywords := keywords_in(entry):
                sheet = None
                with suppress(Refusal):
                    sheet = read_entry(entry, game, campaign)[1]
                place = campaign.encounters.name_in(path)
                yield User(f"{sheet.name} in {place}" if sheet else place, keywords, sheet)


def repriced(affected: Sequence[User], before: Library, after: Library) -> list[str]:
    """`Vera 51.2 > 60`, for each whose total changes."""
    changes = []
    for name, _, sheet in affected:
        if sheet and (new := points(sheet.traits, after)) != (old := points(sheet.traits, before)):
            over = " (over budget)" * (new > sheet.budget)
            changes.append(f"{name} {decimal(old)} > {decimal(new)}{over}")
    return changes
