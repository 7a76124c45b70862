"""From a theme file to a Textual theme."""

from msgspec import structs
from textual.color import Color, ColorParseError
from textual.theme import Theme

from derps_tui.core.errors import Refusal
from derps_tui.storage.themes import load_theme


def textual_theme(name: str | None) -> Theme:
    """Without a name, the shipped dark theme."""
    palette = load_theme(name)
    colours = {key: value for key, value in structs.asdict(palette).items() if key != "dark"}
    for key, value in colours.items():
        try:
            Color.parse(value)
        except ColorParseError:
            raise Refusal(
                f'Theme {name}: {key} = "{value}" is not a colour like "#80c0ff".'
            ) from None
    return Theme(
        name=f"derps-{name}",
        primary=palette.title,
        foreground=palette.text,
        background=palette.background,
        dark=palette.dark,
        ansi=palette.background.startswith("ansi"),
        variables={f"derps-{key}": value for key, value in colours.items()}
        | {"ansi-background": palette.background, "ansi-foreground": palette.text},
    )
