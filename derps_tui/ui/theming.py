"""How each role in `core.lines` looks, in a theme's colours."""

from functools import cache

from msgspec import structs
from rich.color import Color, ColorParseError
from rich.style import Style

from derps_tui.core.errors import Refusal
from derps_tui.storage.themes import load_theme

_TEXT = ("title", "dim", "key", "good", "warning", "bad", "party", "foes", "other", "rule")
_BACKGROUNDS = ("bar", "selected", "near", "far")
_BOLD = ("title", "key", "selected", "bold")
# What stands in for a background where the theme, or the terminal, has no colour for it.
_WITHOUT_COLOUR = {"selected": Style(underline=True), "near": Style(bold=True)}


class Looks:
    def __init__(self, theme: str | None, colourless: bool = False) -> None:
        """Without a name, the shipped dark theme."""
        colours = {}
        for key, value in structs.asdict(load_theme(theme)).items():
            try:
                colours[key] = Color.parse("default" if colourless else value)
            except ColorParseError:
                problem = f'{key} = "{value}" is not a colour like "#80c0ff" or "blue".'
                raise Refusal(f"Theme {theme}: {problem}") from None
        self._base = Style(color=colours["text"], bgcolor=colours["background"])
        self._roles = {role: Style(color=colours[role]) for role in _TEXT}
        self._roles |= {"bold": Style(), "cursor": Style(reverse=True)}
        for role in _BACKGROUNDS:
            plain = _WITHOUT_COLOUR.get(role, Style())
            self._roles[role] = plain if colours[role].is_default else Style(bgcolor=colours[role])
        for role in _BOLD:
            self._roles[role] += Style(bold=True)
        self.style = cache(self._combine)

    def _combine(self, roles: str) -> Style:
        return Style.combine([self._base, *(self._roles[role] for role in roles.split())])
