"""DERPS's part of the fight language."""

from collections.abc import Callable

from derps_tui.core.adding import sides
from derps_tui.core.grammar import common_verbs
from derps_tui.core.language import ADJUSTMENTS, Slot, Verb
from derps_tui.games.derps import attacks, harm, joining, map_grammar, placing, saving_throws, turns
from derps_tui.games.derps.library import DIFFICULTIES
from derps_tui.games.derps.state import DerpsScene, Fighter


def _carried(scene: DerpsScene, who: Fighter | None) -> list[str]:
    return [weapon.name for weapon in attacks.arsenal(scene.fight, who)] if who else []


_NEWCOMER = (
    Slot("strength", "number", "strength", least=1),
    Slot("raw", "flag", words=("d10",)),
    Slot("weapon", "name", "with", choices=lambda s, _: [w.name for w in s.library.weapons]),
    Slot("armor", "name", "wearing", choices=lambda s, _: [a.name for a in s.library.armor]),
)
_ATTACK = (
    Slot("target", "who", required=True),
    Slot("weapon", "name", "with", choices=_carried),
    Slot("range", "number", "range"),
    *ADJUSTMENTS,
)
_THROW = (
    Slot("difficulty", "name", required=True, choices=lambda *_: DIFFICULTIES),
    Slot("using", "names", "using", choices=lambda _, who: saving_throws.tasks(who) if who else []),
    *ADJUSTMENTS,
)
_EVERYONE = Slot("everyone", "flag", words=("all",))

VERBS = [
    Verb("attack", "Strike or shoot.", attacks.attack, _ATTACK, "turn", attacks.preview),
    Verb("pass", "Stay put, or do nothing.", turns.pass_turn, [_EVERYONE], "turn"),
    *map_grammar.VERBS,
    Verb("wake", "Rouse someone.", harm.wake, [Slot("sleeper", "who", required=True)], "turn"),
    Verb(
        "test",
        "A Saving Throw, for one or for a whole side.",
        saving_throws.throw,
        (*_THROW, Slot("side", "name", "for", choices=sides)),
        "optional",
        saving_throws.preview,
    ),
    Verb(
        "act",
        "A Saving Throw as one's action.",
        saving_throws.act,
        _THROW,
        "turn",
        saving_throws.preview,
    ),
    Verb(
        "swap",
        "Trade places in the order with an equal.",
        turns.swap,
        [Slot("other", "who", required=True)],
        fiat=True,
    ),
    Verb(
        "drop",
        "Lose a weapon for this fight.",
        joining.drop_weapon,
        [Slot("weapon", "name", required=True, choices=_carried)],
        fiat=True,
    ),
    *common_verbs(*_NEWCOMER),
]

FIELDS: dict[str, Callable[[DerpsScene, Fighter, str], object]] = {
    "strength": harm.set_strength,
    "max_strength": harm.set_max_strength,
    "weapon": joining.give_weapon,
    "armor": joining.set_armor,
    "at": placing.set_at,
}
