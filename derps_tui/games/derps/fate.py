"""A fighter's d10: rolled, or picked from the dice that Bend Fate has stored."""

from derps_tui.core.dice import Modifier, Roll
from derps_tui.core.questions import Question
from derps_tui.games.derps.state import BEND_FATE, DerpsScene, Fighter


def roll_for(who: Fighter, modifiers: list[Modifier]) -> Roll:
    """Previews assume the best stored die, which is also the one taken by default."""
    return Roll(10, modifiers, 1, who.fate[-1] if who.fate else 0)


def d10(scene: DerpsScene, who: Fighter, purpose: str) -> int:
    if not who.fate:
        return scene.answers.die(10, who, purpose)
    question = Question(
        prompt=f"{who.name}: a Bend Fate die {purpose}",
        owner=who.id,
        faces=sorted(set(who.fate)),
        default=who.fate[-1],
    )
    face = int(scene.answers.ask(question))
    who.fate.remove(face)
    if not who.fate:
        who.drop(BEND_FATE)
    return face
