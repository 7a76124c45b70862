"""A character's own scene has the usual keys: its roll menu offers the sum alone."""

from derps_tui.games.derp.screens import SCREENS as SCREENS
