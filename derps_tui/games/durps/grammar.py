"""DURPS's part of the fight language."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.grammar import common_verbs
from derps_tui.core.language import ADJUSTMENTS, Slot, Verb
from derps_tui.games.durps import combat, declaring, harm, joining, rounds, skill_tests
from derps_tui.games.durps.skills import COMBAT
from derps_tui.games.durps.state import FATES, RANGES, DurpsScene, Fighter


def _skills(scene: DurpsScene, _: object) -> list[str]:
    return list(scene.library.skills.in_use)


def _others(scene: DurpsScene, who: Fighter | None) -> list[str]:
    return [c.name for c in scene.fight.combatants if c is not who and not c.hidden]


_NEWCOMER = (
    *(Slot(code.lower(), "number", code.lower()) for code in COMBAT),
    Slot("vitality", "number", "vitality", least=1),
)
_ATTACK = (
    Slot("target", "who", required=True),
    Slot("range", "flag", required=True, words=RANGES),
    *ADJUSTMENTS,
)
_RESOLVE = (Slot("keep", "flag", words=("keep",)), Slot("reroll", "who", "reroll"), *ADJUSTMENTS)
_TEST = (
    Slot("skill", "name", required=True, choices=_skills),
    Slot("against", "name", "against", required=True, choices=_others),
    Slot("using", "name", "using", choices=_skills),
    *ADJUSTMENTS,
)

VERBS = [
    Verb("mobility", "Roll everyone's MOB, and break the ties.", rounds.mobility, (), "none"),
    Verb(
        "attack",
        "Pair off with someone.",
        declaring.attack,
        _ATTACK,
        "turn",
        declaring.preview_attack,
    ),
    Verb(
        "support",
        "Lend a die to an ally in a pair.",
        declaring.support,
        [Slot("ally", "who", required=True)],
        "turn",
        declaring.preview_support,
    ),
    Verb("flee", "Run, unless someone then attacks.", declaring.flee, (), "turn"),
    Verb(
        "pass",
        "Declare nothing.",
        declaring.pass_turn,
        [Slot("everyone", "flag", words=("all",))],
        "turn",
    ),
    Verb("resolve", "Roll the next pair.", combat.resolve, _RESOLVE, "none", combat.preview),
    Verb(
        "test",
        "A skill test, against a number or against someone.",
        skill_tests.test,
        _TEST,
        preview=skill_tests.preview,
    ),
    Verb("reroll", "Reroll a die of the roll just made.", skill_tests.reroll, fiat=True),
    Verb(
        "swap",
        "Put another face on a die of the roll just made.",
        skill_tests.swap,
        [Slot("face", "number", required=True)],
        fiat=True,
    ),
    Verb(
        "fate",
        "Choose, or roll, what becomes of the defeated.",
        harm.fate,
        [Slot("chosen", "flag", words=tuple(FATES))],
    ),
    *common_verbs(*_NEWCOMER),
]

FIELDS: dict[str, Callable[[DurpsScene, Fighter, str], object]] = {
    "wounds": harm.set_wounds,
    "vitality": harm.set_vitality,
    **{code: partial(joining.set_rank, code) for code in COMBAT},
    "skill": joining.set_skill,
}
