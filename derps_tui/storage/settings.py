"""campaign.toml: the house rules, and the keys that each game brings."""

from functools import cache
from typing import cast

from msgspec import Struct, defstruct, structs

from derps_tui.core import shapes
from derps_tui.games import GAMES, about_each
from derps_tui.storage.documents import Table


class Settings(Struct, kw_only=True):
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
    switches = [switch for about in games for switch in about.house_rules]
    settings.house_rules = shapes.known_keys(settings.house_rules, switches, "house_rules")
    for about in games:
        if about.check_settings:
            about.check_settings(settings)
    return settings
