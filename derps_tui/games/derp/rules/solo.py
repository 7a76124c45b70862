"""A success roll with no difficulty, for a player whose game master keeps it on paper."""

from typing import Any

from derps_tui.core.log import Objection, Preview, Words, plain, total, words
from derps_tui.core.scene import Last
from derps_tui.games.derp.rules import turns
from derps_tui.games.derp.rules.actions import approach_of, attempt_by
from derps_tui.games.derp.rules.difficulty import AVERAGE
from derps_tui.games.derp.rules.rolls import NATURAL_2, NATURAL_12, Attempt
from derps_tui.games.derp.rules.state import Actor, DerpScene


def _attempt(
    scene: DerpScene, who: Actor, on: Actor | None = None, contact: str | None = None, **how: Any
) -> Attempt:
    if on or contact:
        raise Objection("A roll on someone who is here needs its difficulty.")
    return attempt_by(scene, who, approach_of(str(AVERAGE), **how))


def preview(scene: DerpScene, who: Actor, **how: Any) -> Preview:
    return Preview(words("{} rolls", who), total(who, _attempt(scene, who, **how).planned()))


def roll(purpose: str, scene: DerpScene, who: Actor, **how: Any) -> None:
    """Only what fails whatever the difficulty has an outcome."""
    attempt = _attempt(scene, who, **how)
    turns.settle_checks(scene, who)
    thrown, face = attempt.throw(purpose)
    scene.last, news = Last(totals=[face + thrown.bonus]), Words()
    if face == NATURAL_2:
        scene.last.outcome, news = "spectacular", plain(". A natural 2 fails, spectacularly.")
    elif attempt.approach.disabled and face != NATURAL_12:
        scene.last.outcome, news = "failure", plain(". Disabled, only a natural 12 could pass.")
    sums = total(who, thrown, face)
    scene.say("{} rolls {}: {}{}", who, plain(purpose), sums, news, tone="bad" * bool(news))


def act(scene: DerpScene, who: Actor, **how: Any) -> None:
    roll("to act", scene, who, **how)
    turns.spend_action(scene.fight, who)
