"""A DURPS character's sheet."""

from typing import Literal

from msgspec import Struct

from derps_tui.core.sheet import Count, Name, Positive, Prose, Sheet
from derps_tui.games.durps.character.skills import Rank

VITALITY = 3


class Advance(Struct, omit_defaults=True):
    skill: Name
    reason: str = ""


class DurpsSheet(Sheet, kw_only=True):
    skills: dict[str, Rank] = {}  # under a code or a name, as the file has them
    motivation: Prose = ""
    wounds: Count = 0
    vitality: Positive = VITALITY
    fate: Literal["", "dies", "taken", "alone"] = ""
    advances: list[Advance] = []
    homebrew: dict[str, Name] = {}  # by code, the names of its skills that are not the book's

    @property
    def standing_state(self) -> str:
        """The state, allowing for wounds that were written in by hand."""
        return "defeated" if self.state == "up" and self.wounds >= self.vitality else self.state


def blank(game: str, name: str) -> DurpsSheet:
    return DurpsSheet(game=game, name=name)
