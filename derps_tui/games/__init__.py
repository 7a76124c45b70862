"""The games, listed here and imported only when one is played."""

from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from derps_tui.core.game import AnyGame
from derps_tui.core.text import find, fold


class Listing(NamedTuple):
    module: str
    title: str
    line: str


class HouseRule(NamedTuple):
    game: str
    effect: str


GAMES = {
    "derps": Listing(
        "derps.game",
        "DERPS: Dozens's Excellent Role-Playing System",
        "One attribute, Strength, and a d10 against a d10.",
    ),
    "dungeon-fantasy": Listing(
        "derps.fantasy.game",
        "DERPS Dungeon Fantasy",
        "DERPS with ancestries, professions and twenty spells.",
    ),
    "durps": Listing(
        "durps.game",
        "DURPS, the role-playing system for Discord",
        "Skill ranks and a d6; fighters pair off, and three wounds defeat.",
    ),
    "derp": Listing(
        "derp.game",
        "DeRP: the Descriptive Role-Playing System",
        "Characters are traits in words, priced by keywords; 2d6 against a difficulty.",
    ),
}

HOUSE_RULES = {
    "flat_difficulty": HouseRule("DERPS", "A Saving Throw's Difficulty rolls no die."),
    "players_move_last": HouseRule("DERPS", "On a tie, players move after NPCs."),
    "everyone_pinned": HouseRule("DERPS", "Any standing foe in your hex pins you."),
    "damage_can_be_zero": HouseRule("Dungeon Fantasy", "Penalties can cut damage to 0."),
    "failed_enchantment_recharges": HouseRule(
        "Dungeon Fantasy", "A failed enchantment's Levels come back."
    ),
    "attackers_can_be_attacked": HouseRule("DURPS", "Only the attacked are safe from others."),
    "ties_fail": HouseRule("DeRP", "A roll equal to its target fails."),
    "initiative_once": HouseRule("DeRP", "The first initiative order stands."),
    "wounds_hinder_survival": HouseRule("DeRP", "Survival checks take the physical penalty."),
}


def game_id(name: str) -> str:
    return fold(name).replace(" ", "-").replace("_", "-")


@cache
def game_named(name: str) -> AnyGame:
    known = find(game_id(name), GAMES, "game", prefix=False)
    return cast(AnyGame, import_module(f"{__name__}.{GAMES[known].module}").GAME)
