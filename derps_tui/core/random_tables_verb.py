"""`roll`: bare dice, or a table by name. The tables' code is loaded when one is wanted."""

import re

from derps_tui.core.actions import ADJUSTMENTS, Slot, Verb
from derps_tui.core.dice import is_dice, throw
from derps_tui.core.errors import Unclear
from derps_tui.core.fight import Combatant
from derps_tui.core.log import plain
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import shorten


def means_dice(text: str) -> bool:
    """Well written or not, so that a slip in dice is refused as one."""
    formula = text.partition("#")[0]
    return is_dice(text) or not re.search(r"[^\W\d_dxkhl]", formula, re.IGNORECASE)


def roll(scene: AnyScene, who: Combatant | None, dice: str, extra: int) -> None:
    if not means_dice(dice):
        _on_a_table(scene, who, dice, extra)
        return
    formula, sign, comment = dice.partition("#")
    thrown = throw(f"{formula}{extra:+}{sign}{comment}" if extra else dice, scene.answers)
    scene.last.totals = [thrown.total]
    if who:
        scene.say("{}: Roll {}", who, thrown)
    else:
        scene.say("Roll {}", plain(thrown))


def _on_a_table(scene: AnyScene, who: Combatant | None, name: str, extra: int) -> None:
    """What is coming is the referee's to announce, unless it was rolled for a player."""
    from derps_tui.core.random_tables_rolling import catalogue_of

    if scene.seat:  # the same for any name, since even the names are the referee's
        mend = "Only the referee can roll on a table."
        raise Unclear(f'"{shorten(name)}" is not dice, such as 2d6+1. {mend}')
    catalogue = catalogue_of(scene.library)
    source = catalogue.find(name)
    scene.secret |= not (who and who.player)
    rolled = catalogue.roll(source, scene.answers, who, extra)
    scene.last.result, scene.last.totals = rolled.text, [rolled.total]
    if who:
        scene.say("{}: Roll {}: {}", who, rolled.heading, rolled.text)
    else:
        scene.say("Roll {}: {}", rolled.heading, rolled.text)


def table_names(scene: AnyScene, _: object = None) -> list[str]:
    from derps_tui.core.random_tables_rolling import catalogue_of

    return [] if scene.seat else [name for name, _ in catalogue_of(scene.library).offered()]


ROLL = Verb(
    "roll",
    "Roll bare dice, or a table by name, into the log.",
    roll,
    [Slot("dice", "name", required=True, choices=table_names), *ADJUSTMENTS],
    "named",
    after_the_end=True,
)
