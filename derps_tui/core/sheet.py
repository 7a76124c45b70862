"""What every game's sheets and encounters have in common."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from derps_tui.core import limits
from derps_tui.core.text import clean, shorten

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Prose = Annotated[str, Meta(description="prose")]  # keeps its line breaks
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class Sheet(Struct, kw_only=True, omit_defaults=True):
    game: str
    name: Name
    state: Literal["up", "unconscious", "defeated", "dead"] = "up"
    notes: Prose = ""
    handle: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""  # their player's, on Discord
    id: str = ""  # given by the app: who this is, whatever the file is called
    paid: str = ""  # the latest line of their account that the sheet includes


class Placement(Struct, kw_only=True):
    """The keys of an encounter's combatant that are not a sheet's."""

    character: str = ""
    creature: str = field(default="", name="from")
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] = 1
    side: Name | None = None
    player: bool | None = None
    hidden: bool = False
    at: Name | None = None
    real_dice: bool = False

    @property
    def is_player(self) -> bool:
        return bool(self.character) if self.player is None else self.player

    @property
    def on_side(self) -> str:
        return self.side or ("party" if self.is_player else "foes")


class Encounter(Struct, kw_only=True, omit_defaults=True):
    game: str
    name: Name
    notes: Prose = ""
    combatants: list[dict[str, Any]] = []  # each a `Placement` and any of a sheet's keys


def entry_label(entry: dict[str, Any], place: str = "") -> str:
    """What an entry in a file is called, however faulty: `Orc`, or `combatant 2 (Orc)`."""
    name = entry.get("name") or entry.get("character") or entry.get("from") or ""
    label = shorten(clean(str(name)))
    return f"{place} ({label})" if place and label else place or label
