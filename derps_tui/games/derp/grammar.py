"""DeRP's part of the fight language."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.grammar import common_verbs
from derps_tui.core.language import ADJUSTMENTS, Slot, Verb
from derps_tui.games.derp import actions, harm, joining, moving, rolls, turns
from derps_tui.games.derp.difficulty import LADDER
from derps_tui.games.derp.stages import EDITS
from derps_tui.games.derp.state import Actor, DerpScene


def _traits(scene: DerpScene, who: Actor | None) -> list[str]:
    return [trait.name for trait in who.traits] if who else []


def _difficulties(*_: object) -> list[str]:
    return [name.lower() for name in LADDER.values()]


def _stages(scene: DerpScene, _: object) -> list[str]:
    return scene.fight.layout.stages


_USING = Slot("using", "names", "using", choices=_traits)
_ROLL = (
    Slot("difficulty", "name", required=True, choices=_difficulties),
    Slot("kind", "flag", words=tuple(rolls.KINDS)),
    _USING,
    Slot("disabled", "flag", words=("disabled",)),
    *ADJUSTMENTS,
)
_AIMED = (*_ROLL, Slot("on", "who", "on"), Slot("contact", "flag", words=("contact",)))
_CONTEST = (
    *_ROLL,
    Slot("against", "who", "against", required=True),
    Slot("their difficulty", "name", "at", required=True, choices=_difficulties),
    Slot("their kind", "flag", words=tuple(rolls.KINDS)),
    Slot("their using", "names", "using"),
    Slot("their disabled", "flag", words=("disabled",)),
    Slot("their plus", "number", "plus"),
    Slot("their minus", "number", "minus"),
)
_APPEARANCE = (
    Slot("what", "name", required=True, choices=lambda s, c: _traits(s, c) + _difficulties()),
    Slot("at", "name", "at", choices=_difficulties),
)
_STAGING = (
    Slot("change", "word", required=True, choices=lambda *_: EDITS),
    Slot("stages", "names", required=True, choices=_stages),
)
_TRAIT = [Slot("trait", "name", required=True, choices=_traits)]
_USES = {
    "spend": "Use up a Single-Use trait.",
    "restore": "Give back a spent trait.",
    "lose": "Lose a Possession or an Asset.",
    "recover": "Get back what was lost.",
}

VERBS = [
    Verb("initiative", "Roll this round's order.", turns.roll_initiative, (), "none", fiat=True),
    Verb(
        "check",
        "Make the survival checks that are due.",
        turns.check,
        (_USING, *ADJUSTMENTS),
        "optional",
        turns.preview_check,
    ),
    Verb(
        "act", "A success roll as one's action.", actions.act, _AIMED, "turn", actions.preview_test
    ),
    Verb("test", "A success roll.", actions.test, _AIMED, preview=actions.preview_test),
    Verb(
        "defend", "Try to stop an action.", actions.defend, _ROLL, preview=actions.preview_defence
    ),
    Verb(
        "contest",
        "Two rolls: the better margin wins.",
        actions.contest,
        _CONTEST,
        preview=actions.preview_contest,
    ),
    Verb(
        "appear",
        "An appearance roll, for a trait or at a difficulty.",
        actions.appear,
        _APPEARANCE,
        "optional",
        actions.preview_appearance,
    ),
    Verb(
        "move",
        "Go to a linked stage.",
        moving.move,
        [Slot("stage", "name", required=True, choices=_stages)],
    ),
    Verb(
        "pass", "Do nothing.", turns.pass_turn, [Slot("everyone", "flag", words=("all",))], "turn"
    ),
    Verb(
        "pressure",
        "Switch between turns and the two-minute clock.",
        turns.set_pressure,
        [Slot("switch", "flag", required=True, words=("on", "off"))],
        "none",
        fiat=True,
    ),
    Verb(
        "stage",
        f"Change the stages: {', '.join(EDITS)}.",
        moving.edit_stages,
        _STAGING,
        "none",
        fiat=True,
    ),
    Verb(
        "acquire",
        "Gain a trait for free, as in Scarred: Attribute, Generic",
        joining.acquire,
        [Slot("trait", "text", required=True)],
        fiat=True,
        verbatim=True,
    ),
    *(Verb(v, summary, partial(joining.use, v), _TRAIT, fiat=True) for v, summary in _USES.items()),
    Verb(
        "consequence",
        "Log what came of a natural 2.",
        rolls.log_consequence,
        [Slot("text", "text", required=True)],
        "none",
        fiat=True,
        verbatim=True,
    ),
    *common_verbs(),
]

FIELDS: dict[str, Callable[[DerpScene, Actor, str], object]] = {
    "wounds": harm.set_wounds,
    "at": moving.set_at,
}
