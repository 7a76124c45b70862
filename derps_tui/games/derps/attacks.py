"""Attacks with weapons, in melee and at range."""

from msgspec import Struct

from derps_tui.core.dice import Modifier, Roll, chance_to_beat
from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import distance, hex_at
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import counted
from derps_tui.games.derps.engagement import record_hit
from derps_tui.games.derps.fate import d10, roll_for
from derps_tui.games.derps.gear import Weapon
from derps_tui.games.derps.harm import toll, wound
from derps_tui.games.derps.library import named
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.turns import check_action, spend_action

HEXES_PER_PENALTY = 3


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
        raise Refusal("The map gives the distance: leave out `range`.")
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
    if fight.second_blow == who.id:
        return not hexes
    return not hexes or any(weapon.reaches(hexes) for weapon in who.weapons)


def foes_in_reach(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    foes = [c for c in fight.combatants if c.side != who.side and c.alert]
    return [foe for foe in foes if in_reach(fight, who, foe)] if fight.map else foes


def likely_target(fight: DerpsFight, who: Fighter) -> Fighter | None:
    """The foe last attacked, else the one engaged, else the nearest and weakest."""
    return min(
        foes_in_reach(fight, who),
        key=lambda foe: (
            hexes_between(who, foe) != 0,
            foe.id != who.last_target,
            foe.id != who.engages,
            hexes_between(who, foe) or 0,
            foe.strength,
        ),
        default=None,
    )


def aim(
    fight: DerpsFight, who: Fighter, target: Fighter, weapon: Weapon, hexes: int, extra: int = 0
) -> Blow:
    """Every modifier of one attack, named."""
    attack: list[Modifier] = [("Str", who.strength)]
    if weapon.to_hit:
        attack.append((weapon.name, weapon.to_hit))
    damage = weapon.damage
    for bonus in who.bonuses:
        if not bonus.weapon or bonus.weapon == weapon.name or bonus.weapon in weapon.aliases:
            if bonus.to == "damage":
                damage += bonus.amount
            elif bonus.to in ("to_hit", "ranged" if hexes else "melee"):
                attack.append((bonus.source, bonus.amount))
    for piece in who.armor:
        if piece.to_hit:
            attack.append((piece.name, piece.to_hit))
    if hexes >= HEXES_PER_PENALTY:
        attack.append(("range", -(hexes // HEXES_PER_PENALTY)))
    if extra:
        attack.append(("referee", extra))
    defence: list[Modifier] = [("Str", target.strength)]
    for piece in target.armor:
        defence.append((piece.name, piece.defense))
    for bonus in target.bonuses:
        if bonus.to == "defense":
            defence.append((bonus.source, bonus.amount))
    if damage < 1:
        damage = 0 if "damage_can_be_zero" in fight.house_rules else 1
    roll, against = roll_for(who, attack), roll_for(target, defence)
    return Blow(weapon, hexes, roll, against, damage, roll.bonus - against.bonus)


def check_target(scene: DerpsScene, target: Fighter) -> None:
    if target.state == "dead":
        raise Refusal(f"{target.name} is dead.")
    if target.hidden:
        scene.forbid(f"{target.name} is hidden.")
    elif target.state == "fled":
        scene.forbid(f"{target.name} has fled.")


def plan(
    scene: DerpsScene,
    who: Fighter,
    target: Fighter,
    name: str | None = None,
    stated: int | None = None,
    extra: int = 0,
) -> Blow:
    """The attack that a command asks for, if the rules allow it."""
    fight = scene.fight
    if target is who:
        raise Refusal(f"{who.name} is the attacker: pick someone else.")
    check_target(scene, target)
    hexes = hexes_between(who, target, stated)
    if name:
        weapon = named(name, arsenal(fight, who), f"weapon of {who.name}")
    else:
        weapon = default_weapon(fight, who, hexes)
    if hexes is None:
        hexes = 0 if weapon.melee else 1
    if not weapon.reaches(hexes):
        away = f"{target.name} is {counted(hexes, 'hex', 'hexes')} away"
        if not hexes:
            scene.forbid(f"{weapon.name} cannot be fired at someone in the same hex.")
        elif name:
            reach = f"reaches {weapon.range}" if weapon.range else "is for melee"
            scene.forbid(f"{away}, and {weapon.name} {reach}.")
        else:
            scene.forbid(f"{away}, and {who.name} has nothing that reaches.")
    return aim(fight, who, target, weapon, hexes, extra)


def preview(
    scene: DerpsScene,
    who: Fighter,
    target: Fighter,
    weapon: str | None,
    range: int | None,
    extra: int,
) -> Preview:
    blow = plan(scene, who, target, weapon, range, extra)
    away = f", {counted(blow.distance, 'hex', 'hexes')}" if blow.distance else ""
    return Preview(
        f"{who.name}: {blow.weapon.name} at {target.name}{away}, for {blow.damage}",
        f"{blow.attack.formula()} v {blow.defence.formula()}",
        blow.chance,
    )


def attack(
    scene: DerpsScene,
    who: Fighter,
    target: Fighter,
    weapon: str | None,
    range: int | None,
    extra: int,
) -> None:
    strike(scene, who, target, plan(scene, who, target, weapon, range, extra))


def strike(scene: DerpsScene, who: Fighter, target: Fighter, blow: Blow) -> None:
    fight, weapon, before = scene.fight, blow.weapon, target.strength
    check_action(scene, who, weapon.unarmed)
    attack_die, defence_die = d10(scene, who, "to attack"), d10(scene, target, "to defend")
    hit = attack_die + blow.edge > defence_die
    if hit:
        wound(target, blow.damage)
        record_hit(fight, who, target)
    who.last_weapon, who.last_target, who.last_range = weapon.name, target.id, blow.distance
    if fight.map and not blow.distance and target.alert and target.side != who.side:
        who.engages = target.id
    first_of_two = who.two_blows and weapon.unarmed and fight.second_blow != who.id
    if first_of_two:
        fight.second_blow = who.id
    if not (first_of_two and foes_in_reach(fight, who)):
        spend_action(fight, who)
    if scene.heard:
        totals = [attack_die + blow.attack.bonus, defence_die + blow.defence.bonus]
        scene.last = Last("hit" if hit else "miss", totals)
        sums = f"{blow.attack.formula(attack_die)} v {blow.defence.formula(defence_die)}"
        if hit:
            tone = "" if target.state == "up" else "bad"
            scene.say(f"{who.name} hits {target.name}, {toll(target, before)}: {sums}", tone=tone)
        else:
            scene.say(f"{who.name} misses {target.name}: {sums}", tone="dim")
