"""Who engages whom, who is pinned, and who may retreat."""

from collections import defaultdict

from derps_tui.games.derps.state import DerpsFight, Fighter


def engage(fight: DerpsFight) -> None:
    """Each keeps their foe while both stay and stand, and then takes the first in the hex."""
    crowds: defaultdict[str | None, list[Fighter]] = defaultdict(list)
    for who in fight.combatants:
        if who.alert:
            crowds[who.at].append(who)
        else:
            who.engages = 0
    for crowd in crowds.values():
        for who in crowd:
            foes = [other.id for other in crowd if other.side != who.side]
            if who.engages not in foes:
                who.engages = foes[0] if foes else 0


def pinners(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    if not who.engages:  # engaging nobody means that no foe stands here
        return []
    everyone = "everyone_pinned" in fight.house_rules
    return [
        other
        for other in fight.combatants
        if other.at == who.at
        and (other.engages == who.id or (everyone and other.side != who.side and other.alert))
    ]


def record_hit(fight: DerpsFight, who: Fighter, target: Fighter) -> None:
    if who.struck_in != fight.round:
        who.struck_in, who.struck = fight.round, []
    who.struck.append(target.id)


def earned_retreat(fight: DerpsFight, who: Fighter, pinned_by: list[Fighter]) -> bool:
    def hit(a: Fighter, b: Fighter) -> bool:
        return a.struck_in == fight.round - 1 and b.id in a.struck

    return all(hit(who, foe) and not hit(foe, who) for foe in pinned_by)


def can_leave(fight: DerpsFight, who: Fighter) -> bool:
    return not who.engages or who.slips_away or earned_retreat(fight, who, pinners(fight, who))
