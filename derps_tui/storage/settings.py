"""campaign.toml: its game, the house rules, and the keys that each game brings."""

from functools import cache
from typing import cast

from msgspec import Struct, defstruct, structs

from derps_tui.core import shapes
from derps_tui.core.errors import blaming
from derps_tui.games import GAMES, about_each, game_named
from derps_tui.storage.documents import Table


class Settings(Struct, kw_only=True):
    game: str = ""  # the adventure's, and the one that the app need not ask for
    house_rules: dict[str, bool] = {}


def settings_type() -> type[Settings]:
    return _with_keys_of(tuple(GAMES))


@cache
def _with_keys_of(_games: tuple[str, ...]) -> type[Settings]:
    keys = [
        (key.name, key.type, getattr(about.settings_type(), key.name))
        for about in about_each()
        for key in structs.fields(about.settings_type)
    ]
    return cast(type[Settings], defstruct("Settings", keys, bases=(Settings,), kw_only=True))


def read_settings(table: Table) -> Settings:
    settings, games = shapes.read(table, settings_type()), about_each()
    if settings.game:
        with blaming("game"):
            settings.game = game_named(settings.game).id
    switches = [switch for about in games for switch in about.house_rules]
    settings.house_rules = shapes.known_keys(settings.house_rules, switches, "house_rules")
    for about in games:
        if about.check_settings:
            about.check_settings(settings)
    return settings
