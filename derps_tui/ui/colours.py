"""How each role looks, in as many colours as the terminal has."""

from collections.abc import Callable, Mapping, Set
from functools import cache
from itertools import product

from msgspec import structs
from rich.color import Color, ColorParseError, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style

from derps_tui.core.errors import Refusal
from derps_tui.storage.preferences import load_theme

_TEXT = ("title", "dim", "key", "good", "warning", "bad", "party", "foes", "other", "rule")
_BACKGROUNDS = ("bar", "selected", "near", "far")
_BOLD = ("title", "key", "selected", "bold")
# What stands in for a background where the theme, or the terminal, has no colour for it.
_WITHOUT_COLOUR = {"selected": Style(underline=True), "near": Style(bold=True)}

_TRUE_COLOUR = {"alacritty", "contour", "direct", "foot", "ghostty", "kitty", "rio", "wezterm"}
_CUBE = (0, 95, 135, 175, 215, 255)
_GREYS = {*range(16, 232, 43), *range(232, 256)}
READABLE = 4.5  # WCAG 2's least contrast for text


def has_true_colour(environment: Mapping[str, str]) -> bool:
    """By the terminal's name, since SSH passes that on and drops COLORTERM."""
    if environment.get("COLORTERM") in ("truecolor", "24bit"):  # which Rich ignores on Windows
        return True
    return not _TRUE_COLOUR.isdisjoint(environment.get("TERM", "").lower().split("-"))


def looks(
    theme: str | None, colourless: bool = False, only_256: bool = False
) -> Callable[[str], Style]:
    """How each role in `kit.spans` looks. Without a name, in the shipped dark theme."""
    colours = {}
    for key, value in structs.asdict(load_theme(theme)).items():
        try:
            colours[key] = Color.parse("default" if colourless else value)
        except ColorParseError:
            problem = f'{key} = "{value}" is not a colour like "#80c0ff" or "blue".'
            raise Refusal(f"Theme {theme}: {problem}") from None
    if only_256:
        taken: set[int | None] = set()
        for role in ("background", *_BACKGROUNDS):
            if exact := colours[role].triplet:
                colours[role] = _nearest(
                    exact, taken | _GREYS if role in ("near", "far") else taken
                )
                taken.add(colours[role].number)
    base = Style(color=colours["text"], bgcolor=colours["background"])
    styles = {role: Style(color=colours[role]) for role in _TEXT}
    styles |= {"bold": Style(), "cursor": Style(reverse=True), "caret": Style(underline=True)}
    for role in _BACKGROUNDS:
        plain = _WITHOUT_COLOUR.get(role, Style())
        styles[role] = plain if colours[role].is_default else Style(bgcolor=colours[role])
    if colourless:  # or a map's walls would be the brightest thing on it
        styles["rule"] += Style(dim=True)
    for role in _BOLD:
        styles[role] += Style(bold=True)

    @cache
    def look(roles: str) -> Style:
        style = Style.combine([base, *(styles[role] for role in roles.split())])
        if only_256 and style.color and style.bgcolor and (exact := style.color.triplet):
            faint = "rule" in roles or style.bgcolor.is_default
            style += Style(color=_nearest(exact) if faint else _readable(exact, style.bgcolor))
        return style

    return look


def _nearest(colour: ColorTriplet, but: Set[int | None] = frozenset()) -> Color:
    """Of the 256. Rich's own rounding lightens dark colours, and turns cream to pink."""

    def distance(other: tuple[int, ...]) -> float:
        red, green, blue = other[0] - colour.red, other[1] - colour.green, other[2] - colour.blue
        light = 0.3 * red + 0.6 * green + 0.1 * blue
        return 2 * light**2 + 2 * (red - green) ** 2 + ((red + green) / 2 - blue) ** 2 / 2

    steps = [sorted(range(6), key=lambda n: abs(_CUBE[n] - part))[:2] for part in colour]
    near = {16 + 36 * r + 6 * g + b: (_CUBE[r], _CUBE[g], _CUBE[b]) for r, g, b in product(*steps)}
    grey = max(0, min(23, round((sum(colour) / 3 - 8) / 10)))
    near[232 + grey] = (8 + 10 * grey,) * 3
    if max(colour) - min(colour) > 60:  # its hue matters
        but = but | _GREYS
    return Color.from_ansi(min(near, key=lambda number: (number in but, distance(near[number]))))


def _readable(colour: ColorTriplet, background: Color) -> Color:
    """Made lighter or darker until it can be read."""
    behind = _luminance(background)
    utmost = ColorTriplet(255, 255, 255) if behind < 0.23 else ColorTriplet(0, 0, 0)
    for tenths in range(11):
        found = _nearest(blend_rgb(colour, utmost, tenths / 10))
        if not 1 / READABLE < _luminance(found) / behind < READABLE:
            break
    return found


def _luminance(colour: Color) -> float:
    """With WCAG's allowance for glare, so that a ratio of two is their contrast."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.get_truecolor().normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
