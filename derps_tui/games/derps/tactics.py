"""How the app plays a turn."""

from derps_tui.games.derps import attacks, turns
from derps_tui.games.derps.state import DerpsScene, Fighter


def play_turn(scene: DerpsScene, who: Fighter | None) -> None:
    assert who
    if scene.fight.phase == "act" and (target := attacks.likely_target(scene.fight, who)):
        attacks.attack(scene, who, target, None, None, 0)
    else:
        turns.pass_turn(scene, who, None)
