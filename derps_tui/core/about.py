"""What is known of a game without loading its rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct


class NoSettings(Struct):
    pass


class About(Struct, frozen=True, kw_only=True):
    id: str  # as files give it
    title: str
    full_title: str
    line: str  # what sets it apart, for choosing among the games
    credit: str
    link: str = ""  # where its makers ask to be linked to
    expands: Sequence[str] = ()  # the games whose characters, packs and house rules it takes
    house_rules: Mapping[str, str] = {}  # each switch, and its effect
    settings_type: type[Struct] = NoSettings  # its own keys in campaign.toml
    check_settings: Callable[[Any], object] | None = None
