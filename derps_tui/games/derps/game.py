"""DERPS, wired to the app: its verbs, and its parts."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from derps_tui.core.actions import ADJUSTMENTS, PASS_ALL, Slot, Verb
from derps_tui.core.fiat import common_verbs
from derps_tui.core.game import Characters, Game, Harm, Joining, Keeping, Showing, Tactics, Turns
from derps_tui.core.later import later
from derps_tui.core.roster import sides
from derps_tui.games.derps import ABOUT
from derps_tui.games.derps.character import sheet
from derps_tui.games.derps.map import arriving, rooms, verbs
from derps_tui.games.derps.rules import (
    attacks,
    battles,
    belongings_verbs,
    harm,
    joining,
    turns,
    view,
)
from derps_tui.games.derps.rules.saving_throws import act, preview, tasks, throw
from derps_tui.games.derps.rules.state import DerpsEncounter, DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.tables import library
from derps_tui.games.derps.tables.library import DIFFICULTIES
from derps_tui.games.derps.tactics import choices


def _carried(scene: DerpsScene, who: Fighter | None) -> list[str]:
    return [weapon.name for weapon in attacks.arsenal(scene.fight, who)] if who else []


def _rows(kind: str, scene: DerpsScene, _: object) -> list[str]:
    return [row.name for row in getattr(scene.library, kind)]


def _always(words: Iterable[str], *_: object) -> Iterable[str]:
    return words


def theirs(names: Callable[[Any], list[str]], _: object, who: Fighter | None) -> list[str]:
    return names(who) if who else []


def _imported(data: object, game: str, name: str, party: Sequence[str]) -> DerpsEncounter:
    from derps_tui.games.derps.map.watabou import encounter_from

    return encounter_from(data, game, name, party)


_NEWCOMER = (
    Slot("strength", "number", "strength", least=1),
    Slot("raw", "flag", words=("d10",)),
    Slot("weapon", "name", "with", choices=partial(_rows, "weapons")),
    Slot("armor", "name", "wearing", choices=partial(_rows, "armor")),
)
_ATTACK = (
    Slot("target", "who", required=True),
    Slot("weapon", "name", "with", choices=_carried),
    Slot("range", "number", "range"),
    *ADJUSTMENTS,
)
_THROW = (
    Slot("difficulty", "name", required=True, choices=partial(_always, DIFFICULTIES)),
    Slot("using", "names", "using", choices=partial(theirs, tasks)),
    *ADJUSTMENTS,
)
_TEST = (*_THROW, Slot("side", "name", "for", choices=sides, referees="roll for a whole side"))
_TESTING = "A Saving Throw, for one or for a whole side."
_OTHER = [Slot("other", "who", required=True)]
_SLEEPER = [Slot("sleeper", "who", required=True)]

VERBS = [
    Verb("attack", "Strike or shoot.", attacks.attack, _ATTACK, "turn", attacks.preview),
    Verb("pass", "Stay put, or do nothing.", turns.pass_turn, [PASS_ALL], "turn"),
    *verbs.VERBS,
    Verb("wake", "Rouse someone.", harm.wake, _SLEEPER, "turn", free=True),
    Verb("test", _TESTING, throw, _TEST, "optional", preview, instead="side"),
    Verb("act", "A Saving Throw as one's action.", act, _THROW, "turn", preview, free=True),
    Verb("swap", "Trade places in the order with an equal.", turns.swap, _OTHER, fiat=True),
    *belongings_verbs.VERBS,
    *common_verbs(*_NEWCOMER),
]

FIELDS: dict[str, Callable[[DerpsScene, Fighter, str], object]] = {
    "strength": harm.set_strength,
    "max_strength": harm.set_max_strength,
    "vp": joining.set_vp,
    "money": joining.set_money,
    "weapon": joining.set_weapon,
    "armor": joining.set_armor,
    "at": later("games.derps.map.placement:set_at"),
}


GAME: Game[DerpsFight, Fighter, sheet.DerpsSheet, library.DerpsLibrary] = Game(
    about=ABOUT,
    library_type=library.DerpsLibrary,
    characters=Characters(
        sheet_type=sheet.DerpsSheet,
        blank=partial(sheet.blank, sheet.DerpsSheet),
        create=sheet.create,
        check=sheet.check,
        summary=sheet.summary,
        describe=sheet.describe,
        tracks=sheet.tracks,
        improve=sheet.improve,
        rest=sheet.rest,
        json=sheet.sheet_json,
    ),
    joining=Joining(
        enlist=partial(joining.enlist, Fighter),
        sheet_of=joining.sheet_of,
        refresh=joining.refresh,
        newcomer=joining.newcomer,
        approach=arriving.approach,
        arrive=arriving.arrive,
    ),
    keeping=Keeping(
        owned=joining.OWNED,
        glance={"vp": "VP", "money": "purse"},
        lasting=("state",),
        figures=joining.FIGURES,
        carried=joining.carried,
        take=joining.take,
        bounds=joining.bounds,
        tidy=joining.tidy,
    ),
    turns=Turns(
        fight_type=DerpsFight,
        encounter_type=DerpsEncounter,
        begin=joining.begin,
        order=turns.order,
        turn=turns.turn,
        advance=turns.advance,
        finish=battles.finish,
        ready=battles.ready,
        calm=battles.calm,
        recover=battles.recover,
        seconds_per_round=10,
        rewards="VP",
    ),
    harm=Harm(
        states=("up", "unconscious", "fled", "surrendered", "dead"),
        damage=harm.damage,
        heal=harm.heal,
        set_state=harm.set_state,
        known_conditions=("prone", "dazed", "poisoned", "blinded", "held", "burning"),
    ),
    showing=Showing(
        gauge_title="Strength",
        columns=("Gear",),
        phase_title=view.phase_title,
        lineup=view.lineup,
        row=view.row,
        details=view.details,
        json=view.combatant_json,
        survey=later("games.derps.map.survey:survey"),
        picture=later("games.derps.map.survey:picture"),
        for_players=rooms.for_players,
        fight_json=rooms.fight_json,
        here=rooms.here,
    ),
    verbs={verb.name: verb for verb in VERBS},
    fields=FIELDS,
    tactics=Tactics(
        choose=choices.choose,
        playbook=choices.playbook,
        rooms=later("games.derps.map.raids:held_rooms"),
        enter=later("games.derps.map.raids:enter"),
    ),
    importer=_imported,
)
