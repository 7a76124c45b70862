"""Dungeon Fantasy, wired to the app: DERPS, with more verbs and the functions that it changes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from derps_tui.core import limits, text
from derps_tui.core.actions import ADJUSTMENTS, Slot, Verb
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame, Game, Keeping, Tactics
from derps_tui.games.derps import game as core
from derps_tui.games.derps.character.sheet import blank
from derps_tui.games.derps.map import raids
from derps_tui.games.derps.rules.state import PACIFY, SHROUD, SLEEP
from derps_tui.games.dungeon_fantasy import ABOUT, tactics
from derps_tui.games.dungeon_fantasy.character import creation, sheet
from derps_tui.games.dungeon_fantasy.rules import battles, joining, view
from derps_tui.games.dungeon_fantasy.rules.casting import cast, enchant, enchant_odds, gear, preview
from derps_tui.games.dungeon_fantasy.rules.effects import unmark
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight, FantasyScene
from derps_tui.games.dungeon_fantasy.tables import library


def _spells(scene: FantasyScene, who: Adventurer | None) -> list[str]:
    return [spell.name for spell in who.spells] if who else []


_CAST = (
    Slot("spell", "name", required=True, choices=_spells),
    Slot("level", "number", "level", least=1),
    Slot("targets", "whos", "on"),
    Slot("range", "number", "range"),
    Slot("at", "name", "at"),
    Slot("toward", "name", "toward"),
    *ADJUSTMENTS,
)
_power = partial(Slot, least=-limits.NUMBER, referees="give an enchantment its figures")
_ENCHANT = (
    Slot("item", "name", required=True, choices=partial(core.theirs, gear)),
    Slot("level", "number", "level", required=True, least=1),
    *(_power(name, "number", name) for name in ("to_hit", "damage", "defense")),
    Slot("owner", "who", "held_by", referees="enchant what someone else holds"),
    Slot("text", "text", "as"),
)
_ENCHANTING = "Put Levels into an item for good."

VERBS = [
    core.VERBS[0],
    Verb("cast", "Cast a spell.", cast, _CAST, "turn", preview, free=True),
    *core.VERBS[1:],
    Verb("enchant", _ENCHANTING, enchant, _ENCHANT, "turn", enchant_odds, free=True),
]


def _set_levels(scene: FantasyScene, who: Adventurer, value: str) -> int:
    """Never past the most: that is kept on the sheet, and has a field of its own."""
    levels = text.adjusted_number(value, who.levels, "Levels")
    if levels > who.max_levels:
        raise Refusal(f"{who.name} has at most {who.max_levels}. Raise that with: set max_levels N")
    who.levels = levels
    return levels


def _check_caster(who: Adventurer) -> None:
    if who.accounts and not (who.spells or who.max_levels or who.arrived.get("levels")):
        raise Refusal(f"{who.name}'s sheet has no magic. Give them a profession that casts first.")


def _set_max_levels(scene: FantasyScene, who: Adventurer, value: str) -> int:
    _check_caster(who)
    joining.change_max_levels(who, text.adjusted_number(value, who.max_levels, "Full Levels"))
    return who.max_levels


def _set_spell(scene: FantasyScene, who: Adventurer, value: str) -> str:
    """Until the next rest, or the end of a battle."""
    _check_caster(who)
    spell = scene.library.spells.get(value, prefix=True)
    who.spells = [*(other for other in who.spells if other.name != spell.name), spell]
    return spell.name


FIELDS: dict[str, Callable[[FantasyScene, Adventurer, str], object]] = {
    **core.FIELDS,
    "weapon": partial(joining.regear, core.FIELDS["weapon"]),
    "armor": partial(joining.regear, core.FIELDS["armor"]),
    "levels": _set_levels,
    "max_levels": _set_max_levels,
    "spell": _set_spell,
}


_DERPS: AnyGame = core.GAME
_CONDITIONS = (*_DERPS.harm.known_conditions, SLEEP, SHROUD, PACIFY)

GAME: Game[FantasyFight, Adventurer, sheet.FantasySheet, library.FantasyLibrary] = Game(
    about=ABOUT,
    library_type=library.FantasyLibrary,
    characters=replace(
        _DERPS.characters,
        sheet_type=sheet.FantasySheet,
        blank=partial(blank, sheet.FantasySheet),
        create=creation.create,
        by_topic=creation.by_topic,
        check=sheet.check,
        summary=sheet.summary,
        describe=view.describe,
        tracks=view.tracks,
        improve=sheet.improve,
    ),
    joining=replace(
        _DERPS.joining,
        enlist=joining.enlist,
        sheet_of=joining.sheet_of,
        refresh=joining.refresh,
        newcomer=joining.newcomer,
        followers=joining.followers,
        called_back=joining.called_back,
    ),
    keeping=Keeping(
        owned=joining.OWNED,
        glance={"vp": "VP", "money": "purse"},
        lasting=("state", "companion"),
        figures=joining.FIGURES,
        carried=joining.carried,
        take=joining.take,
        bounds=joining.bounds,
        tidy=joining.tidy,
    ),
    turns=replace(
        _DERPS.turns,
        fight_type=FantasyFight,
        advance=battles.advance,
        ready=battles.ready,
        finish=battles.finish,
        calm=battles.calm,
        follow=battles.follow,
        recover=battles.recover,
    ),
    harm=replace(_DERPS.harm, known_conditions=_CONDITIONS, unmark=unmark),
    showing=replace(_DERPS.showing, row=view.row, details=view.details, json=view.combatant_json),
    verbs={verb.name: verb for verb in VERBS},
    fields=FIELDS,
    tactics=Tactics(
        choose=tactics.choose, playbook=tactics.playbook, rooms=raids.held_rooms, enter=raids.enter
    ),
    importer=_DERPS.importer,
)
