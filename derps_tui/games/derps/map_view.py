"""The map in words."""

from derps_tui.core.lines import Section
from derps_tui.games.derps.state import DerpsFight


def survey(fight: DerpsFight) -> list[Section]:
    if not (field := fight.map):
        return []
    return [Section("Map", [("Size", f"{field.width} by {field.height}")])]


def picture(fight: DerpsFight) -> list[str]:
    return []
