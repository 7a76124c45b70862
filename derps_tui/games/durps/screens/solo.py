"""The keys of a character's own scene: each roll in two, with nobody to oppose it."""

from functools import partial

from msgspec.structs import replace

from derps_tui.controls.people import adjusters
from derps_tui.core.actions import act
from derps_tui.games.durps.rules.solo import skill_names
from derps_tui.games.durps.rules.state import RANGE_WORDS, RANGES, DurpsScene, Fighter
from derps_tui.games.durps.screens import SCREENS as USUAL
from derps_tui.kit.menu import Menu, Offer, lettered


def _ranges(verb: str, who: Fighter, extra: int = 0) -> Menu:
    roll = act(verb, who, extra=extra)
    found = [Offer(each[0], RANGE_WORDS[each], roll.given(range=each)) for each in RANGES]
    extras = adjusters(partial(_ranges, verb, who), extra)
    return Menu(f"{verb.title()} at what range?", found, extras=extras)


def _skills(scene: DurpsScene, who: Fighter, extra: int = 0) -> Menu:
    names, test = skill_names(scene, who), act("test", who, extra=extra)
    codes = dict.fromkeys([*scene.library.skills.in_use, *filter(who.rank, who.skills)])
    found = [Offer("", f"{names.get(c, c)} {who.rank(c)}", test.given(skill=c)) for c in codes]
    extras = adjusters(partial(_skills, scene, who), extra)
    return Menu(f"{who.name} rolls what?", lettered(found), extras=extras)


def offers(scene: DurpsScene, turn: Fighter | None) -> list[Offer]:
    people = (who for who in scene.fight.combatants if who.sheet or who is scene.seat)
    able = (who for who in people if who.state == "up")
    usual, who = USUAL.offers(scene, turn), next(iter(scene.playable(able)), None)
    if not (who and scene.fight.free):
        return usual
    return [
        Offer("a", "attack", partial(_ranges, "attack", who), "their sum alone", bar=True),
        Offer("g", "defend", partial(_ranges, "defend", who), "their sum alone", bar=True),
        Offer("s", "skill", partial(_skills, scene, who), "any skill's sum alone", bar=True),
        *usual,
    ]


SCREENS = replace(USUAL, offers=offers)
