"""DeRP, wired to the app: its verbs, and then its parts."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from derps_tui.core.actions import ADJUSTMENTS, PASS_ALL, Slot, Verb
from derps_tui.core.fiat import verbs_of
from derps_tui.core.game import Characters, Game, Harm, Joining, Keeping, Showing, Tactics, Turns
from derps_tui.games.derp import ABOUT, tactics
from derps_tui.games.derp.character import creation, sheet
from derps_tui.games.derp.character.sheet import USES
from derps_tui.games.derp.rules import actions, harm, joining, turns, view
from derps_tui.games.derp.rules.actions import act, defend, preview_test
from derps_tui.games.derp.rules.conditions import MORTAL, USUAL
from derps_tui.games.derp.rules.difficulty import LADDER
from derps_tui.games.derp.rules.due import due
from derps_tui.games.derp.rules.rolls import KINDS, log_consequence
from derps_tui.games.derp.rules.state import EDITS, Actor, DerpEncounter, DerpFight, DerpScene
from derps_tui.games.derp.tables.library import DerpLibrary


def _traits(scene: DerpScene, who: Actor | None) -> list[str]:
    return [trait.name for trait in who.traits] if who else []


def _difficulties(*_: object) -> list[str]:
    return [name.lower() for name in LADDER.values()]


def _stages(scene: DerpScene, _: object) -> list[str]:
    return scene.fight.layout.stages


def _can_go(scene: DerpScene, who: Actor, arguments: Mapping[str, Any]) -> bool:
    stage = arguments.get("stage")
    return who.able and not (stage and who.at == scene.fight.layout.named(stage))


_USING = Slot("using", "names", "using", choices=_traits)
_ROLL = (
    Slot("difficulty", "name", required=True, choices=_difficulties),
    Slot("kind", "flag", words=tuple(KINDS)),
    _USING,
    Slot("disabled", "flag", words=("disabled",)),
    *ADJUSTMENTS,
)
_AIMED = (*_ROLL, Slot("on", "who", "on"), Slot("contact", "flag", words=("contact",)))
_THEIRS = "say what helps or hinders an opponent"
_CONTEST = (
    *_ROLL,
    Slot("against", "who", "against", required=True),
    Slot("their difficulty", "name", "at", required=True, choices=_difficulties),
    Slot("their kind", "flag", words=tuple(KINDS)),
    Slot("their using", "names", "using", referees=_THEIRS),
    Slot("their disabled", "flag", words=("disabled",), referees=_THEIRS),
    Slot("their plus", "number", "plus", referees=_THEIRS),
    Slot("their minus", "number", "minus", referees=_THEIRS),
)
_APPEARANCE = (
    Slot("what", "name", required=True, choices=lambda s, c: _traits(s, c) + _difficulties()),
    Slot("at", "name", "at", choices=_difficulties),
)
_STAGING = (
    Slot("change", "word", required=True, choices=lambda *_: EDITS),
    Slot("stages", "names", required=True, choices=_stages),
)
_STAGES = f"Change the stages: {', '.join(EDITS)}."
_SWITCH = [Slot("switch", "flag", required=True, words=("on", "off"))]
_TO = [Slot("stage", "name", required=True, choices=_stages)]
_TRAIT = [Slot("trait", "name", required=True, choices=_traits)]
_NEW_TRAIT, _TEXT = ([Slot(name, "text", required=True)] for name in ("trait", "text"))
_CHECK = "Make the survival checks that are due."
_TWIST = "Log what came of a natural 2."
_APPEAR = "An appearance roll, for a trait or at a difficulty."
_PRESSURE = "Switch between turns and the two-minute clock."
_ACQUIRE = "Gain a trait for free, as in Haunted, or Scarred: Attribute, Generic"
_ruling = partial(Verb, subject="none", fiat=True)

VERBS = [
    _ruling("initiative", "Roll this round's order.", turns.roll_initiative),
    Verb("check", _CHECK, turns.check, (_USING, *ADJUSTMENTS), "optional", turns.preview_check),
    Verb("act", "A success roll as one's action.", act, _AIMED, "turn", preview_test, free=True),
    Verb("test", "A success roll.", actions.test, _AIMED, preview=preview_test),
    Verb("defend", "Try to stop an action.", defend, _ROLL, preview=actions.preview_defence),
    Verb(
        "contest",
        "Two rolls: the better margin wins.",
        actions.contest,
        _CONTEST,
        preview=actions.preview_contest,
    ),
    Verb("appear", _APPEAR, actions.appear, _APPEARANCE, "optional", actions.preview_appearance),
    Verb("move", "Go to a linked stage.", turns.move, _TO, several=True, among=_can_go),
    Verb("pass", "Do nothing.", turns.pass_turn, [PASS_ALL], "turn"),
    _ruling("pressure", _PRESSURE, turns.set_pressure, _SWITCH),
    _ruling("stage", _STAGES, turns.edit_stages, _STAGING),
    Verb("acquire", _ACQUIRE, joining.acquire, _NEW_TRAIT, fiat=True, verbatim=True, several=True),
    *(Verb(v, about, partial(joining.use, v), _TRAIT, fiat=True) for v, about in USES.items()),
    _ruling("consequence", _TWIST, log_consequence, _TEXT, subject="named", verbatim=True),
]


GAME: Game[DerpFight, Actor, sheet.DerpSheet, DerpLibrary] = Game(
    about=ABOUT,
    library_type=DerpLibrary,
    characters=Characters(
        sheet_type=sheet.DerpSheet,
        blank=sheet.blank,
        create=creation.create,
        check=sheet.check,
        summary=sheet.summary,
        describe=sheet.describe,
        tracks=sheet.tracks,
        improve=sheet.improve,
        rest=sheet.rest,
        json=sheet.sheet_json,
    ),
    joining=Joining(
        enlist=joining.enlist,
        sheet_of=joining.sheet_of,
        refresh=joining.refresh,
        newcomer=joining.newcomer,
        arrive=turns.arrive,
    ),
    keeping=Keeping(
        owned=joining.OWNED,
        lasting=joining.LASTING,
        carried=joining.carried,
        take=joining.take,
        bounds=lambda _: {"wounds": (0, MORTAL)},
        tidy=joining.tidy,
    ),
    turns=Turns(
        fight_type=DerpFight,
        encounter_type=DerpEncounter,
        begin=turns.begin,
        order=turns.order,
        turn=turns.current,
        advance=turns.advance,
        finish=harm.finish,
        ready=turns.ready,
        calm=turns.calm,
        recover=harm.recover,
        before_rest=harm.before_rest,
        decided=turns.decided,
        wait=harm.wait,
        rolled_phases=("initiative",),
        due=due,
        seconds_per_round=15,
    ),
    harm=Harm(
        states=("up", "unconscious", "fled", "surrendered", "dead"),
        damage=harm.damage,
        heal=harm.heal,
        set_state=harm.set_state,
        known_conditions=USUAL,
        conditions=harm.conditions,
        mark=harm.mark,
        unmark=harm.unmark,
    ),
    showing=Showing(
        gauge_title="Health",
        columns=("Init", "Penalty"),
        essential=("Penalty",),
        state_width=19,
        phase_title=view.phase_title,
        lineup=view.lineup,
        row=view.row,
        details=view.details,
        json=view.combatant_json,
        survey=view.survey,
    ),
    verbs=verbs_of(VERBS, Slot("traits", "text", "with")),
    fields={"wounds": harm.set_wounds, "at": turns.set_at},
    tactics=Tactics(
        choose=tactics.choose,
        preliminaries=("check",),
        no_forecast="DeRP has no damage rule, so its fights cannot be forecast. "
        "In a fight, `odds COMMAND` gives the exact chance of any roll.",
    ),
)
