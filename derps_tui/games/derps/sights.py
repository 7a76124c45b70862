"""What there is to see in each hex, as the marks and words that every view of the map shares."""

from collections.abc import Sequence

from derps_tui.core.hexes import Hex, hex_at
from derps_tui.games.derps.ground import grid_of, the_map
from derps_tui.games.derps.state import DerpsFight, Fighter
from derps_tui.games.derps.terrain import Feature

WALL, CONJURED_WALL, PIT = "###", "%%%", "~~~"
OTHER_BRACKETS = ("{}", "<>", "||", "!!")


class Sights:
    """Never includes the hidden."""

    def __init__(self, fight: DerpsFight) -> None:
        self.field = the_map(fight)
        self.grid = grid_of(self.field)
        self.features = {hex_at(name): f for f in self.field.features for name in f.hexes}
        self.crowds: dict[Hex, list[Fighter]] = {}
        self.brackets = {"party": "()", "foes": "[]"}
        for who in fight.combatants:
            if who.side not in self.brackets and not who.hidden:
                turn = (len(self.brackets) - 2) % len(OTHER_BRACKETS)
                self.brackets[who.side] = OTHER_BRACKETS[turn]
            if who.at and who.fills_space:
                self.crowds.setdefault(hex_at(who.at), []).append(who)

    def bracketed(self, who: Fighter, text: str) -> str:
        """Brackets tell the sides apart. Those lying down have none."""
        return text.join(self.brackets.get(who.side, "??") if who.alert else "__")

    def token(self, who: Fighter) -> str:
        return self.bracketed(who, letter(who))

    def mark(self, place: Hex) -> str:
        """Three characters, or none for bare ground."""
        if not (crowd := self.crowds.get(place)):
            return self.terrain(place)
        if len(crowd) == 1:
            return self.token(crowd[0])
        if len(crowd) == 2:
            return "+/"[crowd[0].side != crowd[1].side].join(map(letter, crowd))
        return f"*{len(crowd) if len(crowd) < 10 else '*'}*"

    def terrain(self, place: Hex) -> str:
        if feature := self.features.get(place):
            return feature_mark(feature)
        return WALL if place in self.grid.walls else ""

    def contents(self, place: Hex) -> str:
        """In words. Empty for bare ground."""
        feature = self.features.get(place)
        ground = feature.name if feature else "a wall" * (place in self.grid.walls)
        return "; ".join(filter(None, [versus(self.crowds.get(place, [])), ground]))


def letter(who: Fighter) -> str:
    return who.letter or "@"


def feature_mark(feature: Feature) -> str:
    return CONJURED_WALL if feature.blocks else PIT


def by_side(crowd: Sequence[Fighter]) -> list[list[Fighter]]:
    sides: dict[str, list[Fighter]] = {}
    for who in crowd:
        sides.setdefault(who.side, []).append(who)
    return list(sides.values())


def _named(who: Fighter) -> str:
    return who.name + " (down)" * (not who.alert)


def versus(crowd: Sequence[Fighter]) -> str:
    """`Ann, Bo v Orc`"""
    return " v ".join(", ".join(map(_named, side)) for side in by_side(crowd))
