"""A fight: who is in it, whose turn it is, what they can do, and how it is shown."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from derps_tui.core.actions import PASS_ALL, Action, Slot, Verb, act
from derps_tui.core.changes import Fields
from derps_tui.core.clock import next_round
from derps_tui.core.dice import Roll, chance_to_beat
from derps_tui.core.documents import Section
from derps_tui.core.fiat import verbs_of
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import Playbook, Row
from derps_tui.core.log import Preview, figure, total, words
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Encounter
from tests.contract.tiny.character import TinyLibrary, TinySheet

FELLED_AT = 2
TO_BEAT = Roll(0, [("target", 5)])


class Brawler(Combatant, kw_only=True, omit_defaults=True):
    PUBLIC: ClassVar = Combatant.PUBLIC | {"acted_in"}  # the rest is secret, for an NPC

    might: int = 0
    bruises: int = 0
    acted_in: int = 0  # a round


class Brawl(Fight[Brawler], kw_only=True, omit_defaults=True):
    pass


TinyScene = Scene[Brawl, TinyLibrary]

# Joining, and what goes back to the sheet


def enlist(sheet: TinySheet, library: TinyLibrary) -> Brawler:
    who = Brawler(name=sheet.name, might=sheet.might)
    bruise(who, sheet.bruises)
    return who


def sheet_of(who: Brawler, library: TinyLibrary) -> TinySheet:
    return TinySheet(game=library.game.id, name=who.kind, might=who.might)


def refresh(who: Brawler) -> None:
    who.bruises = who.acted_in = 0


def newcomer(scene: TinyScene, name: str, known: Brawler | None) -> Brawler:
    return known or Brawler(name=name)


def carried(who: Brawler, library: TinyLibrary) -> Fields:
    return {"bruises": who.bruises, "might": who.might}


def take(who: Brawler, sheet: TinySheet, fields: Collection[str], library: TinyLibrary) -> None:
    if "might" in fields:
        who.might = sheet.might
    if "bruises" in fields:
        bruise(who, sheet.bruises - who.bruises)


# Turns


def begin(encounter: Encounter, library: TinyLibrary) -> Brawl:
    return Brawl(game=library.game.id, name=encounter.name, phase="act")


def order(fight: Brawl) -> list[Brawler]:
    waiting = [who for who in fight.combatants if who.standing and who.acted_in < fight.round]
    return waiting if fight.phase == "act" else []


def advance(scene: TinyScene) -> None:
    if scene.fight.phase == "act" and scene.fight.sides_standing() and not order(scene.fight):
        next_round(scene)


def calm(scene: TinyScene) -> None:
    for who in scene.fight.combatants:
        who.acted_in = 0


def finish(scene: TinyScene, fled: Sequence[Brawler]) -> None:
    for who in scene.fight.combatants:
        who.outcome = "bruised" if who.bruises else "unhurt"


# Harm


def bruise(who: Brawler, amount: int) -> None:
    who.bruises = max(0, min(FELLED_AT, who.bruises + amount))
    who.state = "defeated" if who.bruises == FELLED_AT else "up"


def damage(scene: TinyScene, who: Brawler, amount: int) -> None:
    bruise(who, amount)
    scene.say("{} is hurt{}.", who, figure(who, f", bruises {who.bruises}"))


def heal(scene: TinyScene, who: Brawler, amount: int) -> None:
    bruise(who, -amount)
    scene.say("{} is mended{}.", who, figure(who, f", bruises {who.bruises}"))


# Verbs


def _blow(scene: TinyScene, who: Brawler, target: Brawler) -> Roll:
    if not target.able:
        scene.forbid("{} is out of the fight.", target)
    return Roll(6, [("Might", who.might)])


def preview_hit(scene: TinyScene, who: Brawler, target: Brawler) -> Preview:
    roll = _blow(scene, who, target)
    title = words("{} swings at {}", who, target)
    return Preview(title, total(who, roll), chance_to_beat(roll, TO_BEAT))


def hit(scene: TinyScene, who: Brawler, target: Brawler) -> None:
    roll = _blow(scene, who, target)
    face, who.acted_in = scene.answers.die(6, who, "to hit"), scene.fight.round
    lands = face + roll.bonus > TO_BEAT.bonus
    scene.say(
        "{} hits {}: {}" if lands else "{} misses {}: {}", who, target, total(who, roll, face)
    )
    if lands:
        damage(scene, target, 2 if "glass_jaws" in scene.fight.house_rules else 1)


def pass_turn(scene: TinyScene, who: Brawler, everyone: str | None) -> None:
    for passer in order(scene.fight) if everyone else [who]:
        passer.acted_in = scene.fight.round
        scene.say("{} passes.", passer)


_OWN = [
    Verb(
        "hit", "Swing at someone.", hit, [Slot("target", "who", required=True)], "turn", preview_hit
    ),
    Verb("pass", "Do nothing.", pass_turn, [PASS_ALL], "turn"),
]
VERBS = verbs_of(_OWN)

# Tactics


def choose(scene: TinyScene, who: Brawler | None) -> Action:
    foes = [c for c in scene.fight.combatants if who and c.standing and c.opposes(who)]
    return act("hit", target=foes[0]) if foes else act("pass")


def playbook(scene: TinyScene) -> Playbook:
    return Playbook(choose, "Each hits the first foe who is standing.")


# Showing


def phase_title(fight: Brawl) -> str:
    return fight.phase.title()


def lineup(fight: Brawl) -> list[Brawler]:
    return fight.combatants


def row(fight: Brawl, who: Brawler) -> Row:
    left = FELLED_AT - who.bruises
    return Row((left, FELLED_AT), f"{left}/{FELLED_AT}", done=who.acted_in == fight.round)


def details(fight: Brawl, who: Brawler) -> list[Section]:
    return [Section("", [("Might", str(who.might)), ("Bruises", str(who.bruises))])]


def as_json(fight: Brawl, who: Brawler) -> Fields:
    return {"might": who.might, "bruises": who.bruises}
