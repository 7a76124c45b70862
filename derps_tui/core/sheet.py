"""What every game's sheets, encounters and campaign settings have in common."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from derps_tui.core import limits

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Prose = Annotated[str, Meta(description="prose")]  # keeps its line breaks
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class Result(Struct, omit_defaults=True):
    """What one fight has done to a sheet, field by field."""

    added: dict[str, int] = {}
    gained: dict[str, list[Any]] = {}
    lost: dict[str, list[Any]] = {}
    changed: dict[str, list[str]] = {}  # from, to
    # The part that found no room on the sheet, and so is not taken back either.
    unused: "Result | None" = None
    healed: list[str] = []  # fields mended since, with nothing left to take back


class Sheet(Struct, kw_only=True, omit_defaults=True):
    game: str
    name: Name
    state: Literal["up", "unconscious", "defeated", "dead"] = "up"
    notes: Prose = ""
    id: str = ""  # given by the app, to tell a renamed file from a namesake
    fights: dict[str, Result] = {}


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


class Settings(Struct, kw_only=True):
    """campaign.toml"""

    house_rules: dict[str, bool] = {}
    keywords: dict[str, str] = {}
    utility_skills: list[str] | dict[str, str] = {}
    former_skills: dict[str, str] = {}  # name to code: what sheets may still say
    starting_money: Count = 0
