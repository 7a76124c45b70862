"""Spending Levels: casting a spell on someone or somewhere, and enchanting an item for good."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from msgspec import structs

from derps_tui.core import library, limits, log
from derps_tui.core.dice import Modifier, Roll, chance_to_beat
from derps_tui.core.log import Objection, Preview, Words, figure, item, plain, series, total, words
from derps_tui.core.scene import Last
from derps_tui.core.text import counted, fold, listed, shorten, valid_name
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.grid import the_map
from derps_tui.games.derps.map.hexes import Hex, distance, hex_at, hex_name, line
from derps_tui.games.derps.rules import attacks, movement, turns
from derps_tui.games.derps.rules.gear import NATURAL
from derps_tui.games.derps.rules.state import Fighter
from derps_tui.games.dungeon_fantasy.rules import effects, joining
from derps_tui.games.dungeon_fantasy.rules.spells import Enchantment, Spell, quantity
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight, FantasyScene

ON_THE_GROUND = ("wall", "pit")
NARRATED = ("none", "charm", "pacify", "pit")
ITEM: Modifier = "item", 1  # the Strength with which one resists being enchanted
LIST_IS_MISSING = "Our copy of the book lacks the list of results: say what this one does."


def likely_place(fight: FantasyFight, who: Adventurer, spell: Spell) -> Hex:
    """A step towards the nearest foe."""
    here = hex_at(who.at or "A1")
    foes = [hex_at(c.at) for c in fight.combatants if c.at and c.alert and who.opposes(c)]
    nearest = min(foes, key=lambda place: distance(here, place), default=here)
    step = line(here, nearest, 2)[-1]
    return step if spell.range and the_map(fight).holds(step) else here


def likely_end(fight: FantasyFight, start: Hex) -> Hex:
    """Up or down the map, whichever way is the longer."""
    last = rooms.known_size(the_map(fight))[1] - 1
    return start[0], 0 if 2 * start[1] > last else last


def wall(fight: FantasyFight, start: Hex, towards: Hex, length: int) -> list[Hex]:
    """It stops at the edge of what the party knows, and leaves a gap for anyone in its way."""
    taken = {hex_at(c.at) for c in fight.combatants if c.at and c.fills_space}
    whole = line(start, towards, min(length, 2 * limits.MAP_SIDE))
    field = the_map(fight)
    known = (p for p in whole if field.holds(p) and rooms.is_known(field, hex_name(p)))
    return [place for place in known if place not in taken]


def hindrance(caster: Adventurer) -> list[Modifier]:
    """The caster's own armour, which helps whatever resists them."""
    worn = (piece for piece in caster.armor if piece.worn != NATURAL and piece.defense)
    return [(f"caster's {piece.name}", piece.defense) for piece in worn]


def wards(who: Fighter) -> list[Modifier]:
    """What helps them to resist a spell."""
    bonuses = (b for b in who.bonuses if b.to in ("defense", "magic_defense") and not b.enchanted)
    return [(bonus.source, bonus.amount) for bonus in bonuses]


def spell_rolls(who: Adventurer, target: Fighter, hexes: int, extra: int = 0) -> tuple[Roll, Roll]:
    defence = target.roll(*hindrance(who), *wards(target))
    return who.roll(*attacks.adjustments(hexes, extra)), defence


def check_levels(scene: FantasyScene, who: Adventurer, level: int) -> None:
    if not who.max_levels:
        scene.forbid("{} has no Levels of magic.", who)
    elif level > who.levels:
        scene.forbid("{} has {} left, not {}.", who, counted(who.levels, "Level"), level)


def spell_of(scene: FantasyScene, who: Adventurer, name: str) -> Spell:
    if any(fold(spell.name).startswith(fold(name)) for spell in who.spells):
        return library.named(name, who.spells, "spell")
    known = listed(each.name for each in who.spells) or "no Spells"
    if scene.seat:  # the tables hold the referee's packs, so a seat's refusal does not look there
        scene.forbid("{} does not know {}: they have {}.", who, shorten(name), known)
    spell: Spell = scene.library.spells.get(name, prefix=True)
    scene.forbid("{} does not know {}: they have {}.", who, spell.name, known)
    return spell


class Casting:
    """One that the rules allow. `range` is the distance when there is no map, and `at` and
    `toward` place a wall or a pit.
    """

    def __init__(
        self,
        scene: FantasyScene,
        who: Adventurer,
        spell: str,
        level: int | None,
        targets: Sequence[Adventurer],
        range: int | None,
        at: str | None,
        toward: str | None,
        extra: int,
    ) -> None:
        self.scene, self.who, self.spell = scene, who, spell_of(scene, who, spell)
        self.level, self.targets, self.stated, self.extra = level or 1, targets, range, extra
        self.title = item(who, f"{self.spell.name} at Level {self.level}", "a spell")
        check_levels(scene, who, self.level)
        self._check_targets()
        self.ground = self._ground(at, toward)

    def _check_range(self, what: Adventurer | Words, hexes: int) -> None:
        if hexes > (most := self.spell.range):
            reach = f"reaches {most}" if most else "works by touch"
            away, short = counted(hexes, "hex", "hexes"), f"{self.spell.name} {reach}"
            self.scene.forbid("{} is {} away, and {}.", what, plain(away), item(self.who, short))

    def _check_targets(self) -> None:
        who, spell, targets = self.who, self.spell, self.targets
        most = spell.most_targets(self.level)
        if len({target.id for target in targets}) < len(targets):
            raise Objection("Name each target once.")
        if most and not targets and not spell.helpful:
            raise Objection("Say whom: cast {} on WHO", item(who, spell.name))
        if len([t for t in targets if not (t is who and spell.on_caster)]) > most:
            takes = counted(most, "creature") if most else "no creature"
            self.scene.forbid("{} takes {} as its target.", self.title, figure(who, takes))
        for target in targets:
            attacks.check_target(self.scene, target)
            if target is not who:
                rooms.check_reach(self.scene, who, target)
                self._check_range(target, attacks.hexes_between(who, target, self.stated) or 0)
        if self.extra and all(target.side == who.side for target in targets):
            raise Objection("Nobody resists this spell, so there is no roll to add to.")
        if self.stated is not None and self.scene.fight.map:
            raise Objection("The map gives the distance: leave out `range`.")
        if self.stated and not targets:
            self._check_range(plain("That"), self.stated)

    def _ground(self, at: str | None, toward: str | None) -> list[str]:
        """The hexes that the spell would cover."""
        fight, who, spell = self.scene.fight, self.who, self.spell
        name = item(who, spell.name)
        if toward and spell.effect != "wall":
            raise Objection("{} is not a wall: leave out `toward`.", name)
        if at and spell.effect not in ON_THE_GROUND:
            raise Objection("{} puts nothing on the map. For a target, write: on WHO", name)
        if spell.effect not in ON_THE_GROUND or not (fight.map or at or toward):
            return []
        for given in filter(None, [at, toward]):
            rooms.check_known(self.scene, given)
        start = movement.on_map(fight, at) if at else likely_place(fight, who, spell)
        self._check_range(plain(hex_name(start)), distance(hex_at(who.at or "A1"), start))
        if spell.effect == "pit":
            return [hex_name(start)]
        towards = movement.on_map(fight, toward) if toward else likely_end(fight, start)
        return list(map(hex_name, wall(fight, start, towards, quantity(spell.amount, self.level))))

    def rolls(self, foe: Adventurer) -> tuple[Roll, Roll]:
        hexes = attacks.hexes_between(self.who, foe, self.stated) or 0
        return spell_rolls(self.who, foe, hexes, self.extra)

    def hits(self, foe: Adventurer) -> bool:
        scene, who, (attack, defence) = self.scene, self.who, self.rolls(foe)
        face = who.d10(scene.answers, f"to cast at {foe.name}")
        other = foe.d10(scene.answers, "to resist")
        totals = [face + attack.bonus, other + defence.bonus]
        if hit := totals[0] > totals[1]:
            turns.record_hit(scene.fight, who, foe)
        if scene.heard:
            any_hit = hit or scene.last.outcome == "hit"
            scene.last = Last("hit" if any_hit else "miss", scene.last.totals or totals)
            # The caster's armour, or their lack of it, shows in the target's sum.
            sums = total(who, attack, face), total(foe, defence, other, who)
            result, tone = ("hits", "") if hit else ("misses", "dim")
            scene.say("{} {} {}: {} v {}", who, plain(result), foe, *sums, tone=tone)
        return hit


def preview(scene: FantasyScene, who: Adventurer, **how: Any) -> Preview:
    casting = Casting(scene, who, **how)
    on = words(" on {}", series(casting.targets)) if casting.targets else ""
    action = words("{}: {}{}", who, casting.title, on)
    if not (foes := [target for target in casting.targets if target.side != who.side]):
        return Preview(action, figure(who, casting.spell.figures(casting.level)))
    rolls, stored, all_miss = list(map(casting.rolls, foes)), list(who.fate), 1.0
    for attack, defence in rolls:
        attack.known = stored.pop() if stored else 0
        all_miss *= 1 - chance_to_beat(attack, defence)
    if len(foes) > 1:  # an NPC keeps the chance from players, even if the list is too long for them
        any_of, keeper = ", to hit any", min(foes, key=lambda foe: foe.player)
        action = words("{}{}", action, figure(keeper, any_of, any_of))
    sums = total(who, rolls[0][0]), total(foes[0], rolls[0][1], None, who)
    return Preview(action, words("{} v {}", *sums), 1 - all_miss)


def cast(scene: FantasyScene, who: Adventurer, **how: Any) -> None:
    turns.check_action(scene, who)
    casting = Casting(scene, who, **how)
    spell, level, targets = casting.spell, casting.level, casting.targets
    who.levels = max(0, who.levels - level)
    turns.spend_action(scene.fight, who)
    if scene.heard:
        scene.last = Last("success")
        to_narrate = spell.figures(level) if spell.effect in NARRATED else ""
        away = f", {counted(casting.stated, 'hex', 'hexes')} away" if casting.stated else ""
        narration = figure(who, f" {to_narrate}".rstrip())
        scene.say("{} casts {}{}.{}", who, casting.title, plain(away), narration)
    affected = [target for target in targets if target.side == who.side or casting.hits(target)]
    if (spell.on_caster or not targets) and all(target is not who for target in affected):
        affected.insert(0, who)
    if affected:
        effects.apply(scene, who, spell, level, affected, casting.ground)


def gear(who: Adventurer) -> list[str]:
    return list(dict.fromkeys(map(library.name_of, [*who.weapons, *who.armor, *who.equipment])))


def enchant_odds(
    scene: FantasyScene, who: Adventurer, item: str, level: int, **_: object
) -> Preview:
    check_levels(scene, who, level)
    attack, defence = who.roll(), Roll(10, [ITEM, *hindrance(who)])
    price = figure(who, f", giving up {counted(level, 'Level')}")
    action = words("{}: enchant {}{}", who, log.item(who, item), price)
    formula = words("{} v {}", total(who, attack), total(None, defence, None, who))
    return Preview(action, formula, chance_to_beat(attack, defence))


def enchant(
    scene: FantasyScene,
    who: Adventurer,
    item: str,
    level: int,
    owner: Adventurer | None,
    text: str | None,
    **powers: int | None,
) -> None:
    turns.check_action(scene, who)
    check_levels(scene, who, level)
    owner = owner or who
    if owner.guest:
        raise Objection("{}'s sheet is for core DERPS, and cannot keep an enchantment.", owner)
    if owner.at != who.at:
        scene.forbid("{} must be in {}'s hex to enchant their gear.", who, owner)
    item = next((name for name in gear(owner) if fold(name) == fold(item)), valid_name(item))
    attack, defence = who.roll(), Roll(10, [ITEM, *hindrance(who)])
    faces = who.d10(scene.answers, "to enchant"), scene.answers.die(10, None, "for the item")
    totals = [faces[0] + attack.bonus, faces[1] + defence.bonus]
    took = totals[0] > totals[1]
    scene.last = Last("success" if took else "failure", totals)
    secretive = owner if who.player else who  # whichever may be an NPC
    sums = total(who, attack, faces[0]), total(None, defence, faces[1], who)
    result, tone = ("enchants", "good") if took else ("fails to enchant", "warning")
    scene.say("{} {} {}: {} v {}", who, plain(result), log.item(secretive, item), *sums, tone=tone)
    who.levels = max(0, who.levels - level)
    if took or "failed_enchantment_recharges" not in scene.fight.house_rules:
        who.max_levels = max(0, who.max_levels - level)
        scene.say("{} loses {} for good.", who, counted(level, "Level"))
    if took:
        figures = {name: amount for name, amount in powers.items() if amount}
        new = Enchantment(item, text or "", level, **figures)
        # A sheet is settled by what is new on it, so a repeat is numbered.
        numbered = (structs.replace(new, text=f"{new.text} ({n})".strip()) for n in count(2))
        held = owner.enchantments
        held.append(next(each for each in numbered if each not in held) if new in held else new)
        joining.gear_changed(scene, owner)
        said = f"{item}: {new.figures()}." if text or figures else LIST_IS_MISSING
        scene.say("{}", figure(secretive, said))
    turns.spend_action(scene.fight, who)
