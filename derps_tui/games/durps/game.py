"""DURPS, wired to the app: its verbs, and then its parts."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.core.actions import ADJUSTMENTS, PASS_ALL, Slot, Verb
from derps_tui.core.documents import Document
from derps_tui.core.fiat import verbs_of
from derps_tui.core.game import Characters, Game, Harm, Joining, Keeping, Showing, Tactics, Turns
from derps_tui.games.durps import ABOUT, tactics
from derps_tui.games.durps.character import creation, description, sheet
from derps_tui.games.durps.character.skills import COMBAT
from derps_tui.games.durps.rules import (
    combat,
    harm,
    joining,
    mobility,
    rounds,
    showing,
    skill_tests,
)
from derps_tui.games.durps.rules.rounds import attack, preview_attack, preview_support, support
from derps_tui.games.durps.rules.skill_tests import swap
from derps_tui.games.durps.rules.state import RANGES, DurpsFight, DurpsScene, Fighter
from derps_tui.games.durps.tables.library import FATES, DurpsLibrary


def _skills(scene: DurpsScene, _: object) -> list[str]:
    return list(scene.library.skills.in_use)


def _others(scene: DurpsScene, who: Fighter | None) -> list[str]:
    return [c.name for c in scene.fight.combatants if c is not who and not c.hidden]


def _awaiting_fate(scene: DurpsScene, who: Fighter, _: object) -> bool:
    return harm.awaits_fate(who) and not who.hidden


def _channels(library: DurpsLibrary, house_rules: Sequence[str]) -> list[Document]:
    from derps_tui.games.durps.tables.channels import channels

    return channels(library, house_rules)


_NEWCOMER = (
    *(Slot(code.lower(), "number", code.lower()) for code in COMBAT),
    Slot("vitality", "number", "vitality", least=1),
)
_ATTACK = (
    Slot("target", "who", required=True),
    Slot("range", "flag", required=True, words=RANGES),
    *ADJUSTMENTS,
)
_ALLY = Slot("ally", "who", required=True)
_RESOLVE = (Slot("keep", "flag", words=("keep",)), Slot("reroll", "who", "reroll"), *ADJUSTMENTS)
_TEST = (
    Slot("skill", "name", required=True, choices=_skills),
    Slot("against", "name", "against", required=True, choices=_others),
    Slot("using", "name", "using", choices=_skills, referees="choose the opponent's skill"),
    *ADJUSTMENTS,
)
_TESTING = "A skill test, against a number or against someone."
_RESOLVING = "Roll the next pair, or the pair of whoever is named."
_FACE = Slot("face", "number", required=True)
_FATE = Slot("chosen", "flag", words=tuple(FATES), referees="choose a fate")

VERBS = [
    Verb("mobility", "Roll everyone's MOB, and break the ties.", mobility.roll, (), "none"),
    Verb("attack", "Pair off with someone.", attack, _ATTACK, "turn", preview_attack),
    Verb("support", "Lend a die to an ally in a pair.", support, [_ALLY], "turn", preview_support),
    Verb(
        "flee",
        "Run, unless someone then attacks.",
        rounds.flee,
        (),
        "turn",
        free=True,
        several=True,
    ),
    Verb("pass", "Declare nothing.", rounds.pass_turn, [PASS_ALL], "turn"),
    Verb("resolve", _RESOLVING, combat.resolve, _RESOLVE, "named", combat.preview, fiat=True),
    Verb("test", _TESTING, skill_tests.test, _TEST, preview=skill_tests.preview),
    Verb("reroll", "Reroll a die of the roll just made.", skill_tests.reroll, fiat=True),
    Verb("swap", "Put another face on a die of the roll just made.", swap, [_FACE], fiat=True),
    Verb(
        "fate",
        "Choose, or roll, what becomes of the defeated.",
        harm.fate,
        [_FATE],
        after_the_end=True,
        several=True,
        among=_awaiting_fate,
    ),
]

FIELDS: dict[str, Callable[[DurpsScene, Fighter, str], object]] = {
    "wounds": harm.set_wounds,
    "vitality": harm.set_vitality,
    **{code: partial(joining.set_rank, code) for code in COMBAT},
    "skill": joining.set_skill,
}


GAME: Game[DurpsFight, Fighter, sheet.DurpsSheet, DurpsLibrary] = Game(
    about=ABOUT,
    library_type=DurpsLibrary,
    characters=Characters(
        sheet_type=sheet.DurpsSheet,
        blank=sheet.blank,
        create=creation.create,
        by_topic=creation.by_topic,
        check=creation.check,
        summary=description.summary,
        describe=description.describe,
        tracks=description.tracks,
        json=description.as_json,
        improve=creation.improve,
        rest=creation.rest,
    ),
    joining=Joining(
        enlist=joining.enlist,
        sheet_of=joining.sheet_of,
        refresh=joining.refresh,
        newcomer=joining.newcomer,
    ),
    keeping=Keeping(
        lasting=harm.LASTING,
        figures=harm.FIGURES,
        carried=harm.carried,
        take=harm.take,
        bounds=harm.bounds,
    ),
    turns=Turns(
        fight_type=DurpsFight,
        begin=rounds.begin,
        order=rounds.order,
        advance=rounds.advance,
        finish=harm.finish,
        ready=rounds.ready,
        calm=harm.calm,
        recover=harm.recover,
        waits_in_battle=False,
        due=rounds.due,
        rolled_phases=("mobility", "combat"),
    ),
    harm=Harm(
        states=("up", "defeated", "fled", "surrendered", "dead"),
        damage=harm.damage,
        heal=harm.heal,
        set_state=harm.set_state,
        known_conditions=("prone", "dazed", "disarmed", "in cover", "held"),
    ),
    showing=Showing(
        gauge_title="Vitality",
        columns=(" ".join(COMBAT),),
        state_width=8,
        phase_title=showing.phase_title,
        lineup=showing.lineup,
        row=showing.row,
        details=showing.details,
        json=showing.combatant_json,
        survey=showing.survey,
    ),
    verbs=verbs_of(VERBS, *_NEWCOMER),
    fields=FIELDS,
    channels=_channels,
    tactics=Tactics(choose=tactics.choose, playbook=tactics.playbook),
)
