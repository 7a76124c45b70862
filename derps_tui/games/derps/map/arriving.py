"""Who arrives. The code that places them is loaded only if there is a map, or a hex is named."""

from collections.abc import Sequence

from derps_tui.games.derps.rules.state import DerpsScene, Fighter


def approach(scene: DerpsScene, newcomers: Sequence[Fighter]) -> None:
    for who in newcomers:  # any of them may be a copy of someone in an unseen room
        who.undiscovered = who.lurks = False
    if scene.fight.map:
        from derps_tui.games.derps.map import placement

        placement.hide_the_unseen(scene, newcomers)


def arrive(scene: DerpsScene, arrivals: Sequence[Fighter]) -> None:
    fight = scene.fight
    if fight.map or any(who.at or who.undiscovered or who.beyond_the_edge for who in arrivals):
        from derps_tui.games.derps.map import placement

        placement.take_places(scene, arrivals)
    elif fight.phase == "setup":
        fight.phase = "act"
