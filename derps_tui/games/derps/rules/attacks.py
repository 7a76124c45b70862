"""Attacks with weapons, in melee and at range."""

from typing import Any, TypeVar

from msgspec import Struct

from derps_tui.core import library, text
from derps_tui.core.dice import Modifier, Roll, chance_to_beat
from derps_tui.core.log import Objection, Preview, figure, item, plain, total, words
from derps_tui.core.scene import Last
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.hexes import distance, hex_at
from derps_tui.games.derps.rules.gear import Weapon
from derps_tui.games.derps.rules.harm import toll, wound
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.rules.turns import check_action, record_hit, spend_action

HEXES_PER_PENALTY = 3
CROWD = 40  # past which the same two seldom meet again, and remembering does not pay
MOST_REMEMBERED = 40_000

T = TypeVar("T")


class Blow(Struct):
    weapon: Weapon
    distance: int
    attack: Roll
    defence: Roll
    damage: int
    edge: int  # the attacker's modifiers less the defender's

    @property
    def chance(self) -> float:
        return chance_to_beat(self.attack, self.defence)


def arsenal(fight: DerpsFight, who: Fighter) -> list[Weapon]:
    return who.weapons if fight.hands in who.weapons else [*who.weapons, fight.hands]


def hexes_between(who: Fighter, target: Fighter, stated: int | None = None) -> int | None:
    """The distance on the map, or without one the distance stated, if any."""
    if not (who.at and target.at):
        return stated
    if stated is not None:
        raise Objection("The map gives the distance: leave out `range`.")
    return distance(hex_at(who.at), hex_at(target.at))


def default_weapon(fight: DerpsFight, who: Fighter, hexes: int | None) -> Weapon:
    """The one last used if it reaches, else the first carried that does, else bare hands."""
    first = None
    for weapon in who.weapons:
        if hexes is None or weapon.reaches(hexes):
            if weapon.name == who.last_weapon:
                return weapon
            first = first or weapon
    if first is None or (who.last_weapon == fight.hands.name and not hexes):
        return fight.hands
    return first


def in_reach(fight: DerpsFight, who: Fighter, target: Fighter) -> bool:
    hexes = hexes_between(who, target)
    if hexes and rooms.cut_off(fight, who, target):
        return False
    if fight.second_blow == who.id:
        return not hexes
    return not hexes or any(weapon.reaches(hexes) for weapon in who.weapons)


def foes_in_reach(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    foes = [c for c in fight.combatants if who.opposes(c) and c.alert and not who.spares(c)]
    return [foe for foe in foes if in_reach(fight, who, foe)] if fight.map else foes


def likely_target(fight: DerpsFight, who: Fighter) -> Fighter | None:
    """The foe last attacked, else the one engaged, else the nearest and weakest."""

    def rank(foe: Fighter) -> tuple[int, ...]:
        hexes = hexes_between(who, foe) or 0
        return hexes > 0, foe.id != who.last_target, foe.id != who.engages, hexes, foe.strength

    return min(foes_in_reach(fight, who), key=rank, default=None)


def adjustments(hexes: int, extra: int) -> list[Modifier]:
    """For the distance, and at the referee's word."""
    both = ("range", -(hexes // HEXES_PER_PENALTY)), ("referee", extra)
    return [(name, amount) for name, amount in both if amount]


def aim(
    fight: DerpsFight, who: Fighter, target: Fighter, weapon: Weapon, hexes: int, extra: int = 0
) -> Blow:
    """Every modifier of one attack, named."""
    attack: list[Modifier] = [(weapon.name, weapon.to_hit)] if weapon.to_hit else []
    damage = weapon.damage
    for bonus in who.bonuses:
        if not bonus.weapon or bonus.weapon == weapon.name or bonus.weapon in weapon.aliases:
            if bonus.to == "damage":
                damage += bonus.amount
            elif bonus.to in ("to_hit", "ranged" if hexes else "melee"):
                attack.append((bonus.source, bonus.amount))
    attack += [(piece.name, piece.to_hit) for piece in who.armor if piece.to_hit]
    defence = [(piece.name, piece.defense) for piece in target.armor]
    defence += [(bonus.source, bonus.amount) for bonus in target.bonuses if bonus.to == "defense"]
    if damage < 1:
        damage = 0 if "damage_can_be_zero" in fight.house_rules else 1
    roll, against = who.roll(*attack, *adjustments(hexes, extra)), target.roll(*defence)
    return Blow(weapon, hexes, roll, against, damage, roll.bonus - against.bonus)


def check_target(scene: DerpsScene, target: Fighter) -> None:
    if target.state == "dead":
        raise Objection("{} is dead.", target)
    if target.hidden or target.state == "fled":
        scene.forbid("{} is hidden." if target.hidden else "{} has fled.", target)


def wielded(
    fight: DerpsFight, who: Fighter, weapon: str | None, hexes: int | None
) -> tuple[Weapon, int]:
    """The weapon and the distance, with whichever was not given made to suit the other."""
    if weapon:
        # Of two weapons with one name the later is found, so those that reach go last.
        arms = sorted(arsenal(fight, who), key=lambda each: hexes is None or each.reaches(hexes))
        used = library.named(weapon, arms, f"weapon of {who.name}")
    else:
        used = default_weapon(fight, who, hexes)
    return used, (0 if used.melee else 1) if hexes is None else hexes


def plan(
    scene: DerpsScene,
    who: Fighter,
    target: Fighter,
    weapon: str | None = None,
    range: int | None = None,
    extra: int = 0,
) -> Blow:
    """The attack that a command asks for, if the rules allow it."""
    fight = scene.fight
    if target is who:
        raise Objection("{} is the attacker: pick someone else.", who)
    check_target(scene, target)
    rooms.check_reach(scene, who, target)
    used, hexes = wielded(fight, who, weapon, hexes_between(who, target, range))
    if not used.reaches(hexes):
        away, held = plain(text.counted(hexes, "hex", "hexes")), item(who, used.name)
        if not hexes:
            scene.forbid("{} cannot be fired at someone in the same hex.", held)
        elif weapon:
            reach = figure(who, f"reaches {used.range}" if used.range else "is for melee")
            scene.forbid("{} is {} away, and {} {}.", target, away, held, reach)
        else:
            scene.forbid("{} is {} away, and {} has nothing that reaches.", target, away, who)
    return aim(fight, who, target, used, hexes, extra)


def preview(scene: DerpsScene, who: Fighter, **how: Any) -> Preview:
    blow, target = plan(scene, who, **how), how["target"]
    away = f", {text.counted(blow.distance, 'hex', 'hexes')}" if blow.distance else ""
    held, harm = item(who, blow.weapon.name), figure(who, f", for {blow.damage}")
    action = words("{}: {} at {}{}{}", who, held, target, plain(away), harm)
    sums = words("{} v {}", total(who, blow.attack), total(target, blow.defence))
    return Preview(action, sums, blow.chance)


def attack(
    scene: DerpsScene,
    who: Fighter,
    target: Fighter,
    weapon: str | None,
    range: int | None,
    extra: int,
) -> None:
    blow: Blow | None
    if scene.heard or who.fate or target.fate:
        blow = plan(scene, who, target, weapon, range, extra)
    else:  # in a forecast's fights the same blows come again and again
        hexes = hexes_between(who, target, range) if who.at else range
        key = who.name, who.strength, target.name, target.strength, weapon, hexes, extra
        if not (blow := scene.memo.get(key)):
            blow = remember(scene, key, plan(scene, who, target, weapon, range, extra))
    strike(scene, who, target, blow)


def remember(scene: DerpsScene, key: object, value: T) -> T:
    if len(scene.fight.combatants) <= CROWD and len(scene.memo) < MOST_REMEMBERED:
        scene.memo[key] = value
    return value


def strike(scene: DerpsScene, who: Fighter, target: Fighter, blow: Blow) -> None:
    fight, weapon, before = scene.fight, blow.weapon, target.strength
    check_action(scene, who, weapon.unarmed)
    attack_die = who.d10(scene.answers, "to attack")
    defence_die = target.d10(scene.answers, "to defend")
    hit = attack_die + blow.edge > defence_die
    if hit:
        wound(target, blow.damage)
        record_hit(fight, who, target)
    who.last_weapon, who.last_target, who.last_range = weapon.name, target.id, blow.distance
    if fight.map and not blow.distance and target.alert and who.opposes(target):
        who.engages = target.id
    first_of_two = who.two_blows and weapon.unarmed and fight.second_blow != who.id
    if first_of_two:
        fight.second_blow = who.id
    if not (first_of_two and foes_in_reach(fight, who)):
        spend_action(fight, who)
    if scene.heard:
        totals = [attack_die + blow.attack.bonus, defence_die + blow.defence.bonus]
        scene.last = Last("hit" if hit else "miss", totals)
        sums = total(who, blow.attack, attack_die), total(target, blow.defence, defence_die)
        if hit:
            tone = "" if target.state == "up" else "bad"
            scene.say("{} hits {}{}: {} v {}", who, target, toll(target, before), *sums, tone=tone)
        else:
            scene.say("{} misses {}: {} v {}", who, target, *sums, tone="dim")
