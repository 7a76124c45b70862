"""A way to each screen from a demo, for the snapshots and the pictures."""

from derps_tui.storage import paths
from derps_tui.storage.campaign import Campaign
from derps_tui.ui.launch import Derps

HOME = ["escape"]
# The demo's game, and the keys from its first frame.
TOUR = {
    "tracker": ("derps", ["enter"] * 12),
    "attack": ("dungeon-fantasy", ["a"]),
    "cast": ("dungeon-fantasy", ["c"]),
    "real-die": ("dungeon-fantasy", ["D", "e", "enter", "7"]),
    "command-line": ("dungeon-fantasy", [*":attack", "space", "o"]),
    "wounds": ("derps", [*"da2ka3pia"]),
    "history": ("derps", ["enter"] * 9 + ["u", "y"]),
    "ending": ("derps", [*"db9dc2ewp"]),
    "help": ("derps", ["?"]),
    "tables": ("derps", ["b"]),
    "export": ("durps", ["enter"] * 7 + ["x"]),
    "durps": ("durps", ["enter"] * 3),
    "derp": ("derp", ["enter", "enter"]),
    "home": ("derps", HOME),
    "home-adventure": ("dungeon-fantasy", [*HOME, "a", "G", "enter", "z", "h", *"dh2", "escape"]),
    "exploring": ("derp", [*HOME, "a", "G", "enter", "z", "t"]),
    "notes": ("dungeon-fantasy", ["O"]),
    "characters": ("dungeon-fantasy", [*HOME, "c"]),
    "wizard-games": ("derps", [*HOME, *"cn", "tab"]),
    "wizard": ("derps", [*HOME, *"cnDov", "enter", "8"]),
    "wizard-steps": ("derps", [*HOME, *"cnDov", "enter", *"8s", "enter", "enter", "ctrl+g"]),
    "form": ("dungeon-fantasy", [*HOME, *"ce"]),
    "prose": ("dungeon-fantasy", [*HOME, *"een"]),
    "encounters": ("derps", [*HOME, "e"]),
    "builder": ("derp", [*HOME, *"ee"]),
    "map-editor": ("derps", [*HOME, *"eem"]),
    "fights": ("derps", [*HOME, "f"]),
    "settings": ("derps", [*HOME, "s"]),
}


def demo_shell(game):
    shell = Derps(Campaign(paths.campaign_folder("default")), seed=4)
    shell.open_demo(game)
    return shell
