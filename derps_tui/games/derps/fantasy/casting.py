"""Casting a spell: who may, on whom, and the rolls."""

from collections.abc import Sequence

from derps_tui.core.dice import Modifier, Roll, chance_to_beat
from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import counted, fold, listed
from derps_tui.games.derps.attacks import HEXES_PER_PENALTY, check_target, hexes_between
from derps_tui.games.derps.engagement import record_hit
from derps_tui.games.derps.fantasy import conjuring, effects
from derps_tui.games.derps.fate import d10, roll_for
from derps_tui.games.derps.gear import NATURAL
from derps_tui.games.derps.magic import Spell
from derps_tui.games.derps.rows import named
from derps_tui.games.derps.state import DerpsScene, Fighter
from derps_tui.games.derps.turns import check_action, spend_action


def hindrance(caster: Fighter) -> list[Modifier]:
    """The caster's own armour, which helps whatever resists them."""
    worn = (piece for piece in caster.armor if piece.worn != NATURAL and piece.defense)
    return [(f"caster's {piece.name}", piece.defense) for piece in worn]


def spell_rolls(who: Fighter, target: Fighter, hexes: int, extra: int = 0) -> tuple[Roll, Roll]:
    attack: list[Modifier] = [("Str", who.strength)]
    if hexes >= HEXES_PER_PENALTY:
        attack.append(("range", -(hexes // HEXES_PER_PENALTY)))
    if extra:
        attack.append(("referee", extra))
    defence = [("Str", target.strength), *hindrance(who)]
    for bonus in target.bonuses:
        if bonus.to in ("defense", "magic_defense") and not bonus.enchanted:
            defence.append((bonus.source, bonus.amount))
    return roll_for(who, attack), roll_for(target, defence)


def check_levels(scene: DerpsScene, who: Fighter, level: int) -> None:
    if not who.max_levels:
        scene.forbid(f"{who.name} has no Levels of magic.")
    elif level > who.levels:
        scene.forbid(f"{who.name} has {counted(who.levels, 'Level')} left, not {level}.")


def _spell_of(scene: DerpsScene, who: Fighter, name: str) -> Spell:
    if any(fold(spell.name).startswith(fold(name)) for spell in who.spells):
        return named(name, who.spells, "spell")
    spell: Spell = scene.library.spells.get(name, prefix=True)
    known = listed(each.name for each in who.spells) or "no Spells"
    scene.forbid(f"{who.name} does not know {spell.name}: they have {known}.")
    return spell


def _check_targets(
    scene: DerpsScene,
    who: Fighter,
    spell: Spell,
    level: int,
    targets: Sequence[Fighter],
    stated: int | None,
) -> None:
    most = spell.most_targets(level)
    if len({target.id for target in targets}) < len(targets):
        raise Refusal("Name each target once.")
    if most and not targets and not spell.helpful:
        raise Refusal(f"Say whom: cast {spell.name} on WHO")
    if len([t for t in targets if not (t is who and spell.on_caster)]) > most:
        takes = counted(most, "creature") if most else "no creature"
        scene.forbid(f"{spell.name} at Level {level} takes {takes} as its target.")
    for target in targets:
        check_target(scene, target)
        if target is not who:
            hexes = hexes_between(who, target, stated) or 0
            conjuring.check_range(scene, spell, target.name, hexes)
    if stated and not targets:
        conjuring.check_range(scene, spell, "That", stated)


def preview(
    scene: DerpsScene,
    who: Fighter,
    spell: str,
    level: int | None,
    targets: list[Fighter],
    range: int | None,
    at: str | None,
    toward: str | None,
    extra: int,
) -> Preview:
    chosen, level = _spell_of(scene, who, spell), level or 1
    check_levels(scene, who, level)
    _check_targets(scene, who, chosen, level, targets, range)
    conjuring.ground_for(scene, who, chosen, level, at, toward)
    action = f"{who.name}: {chosen.name} at Level {level}"
    action += f" on {listed(target.name for target in targets)}" if targets else ""
    foes = [target for target in targets if target.side != who.side]
    if not foes:
        return Preview(action, chosen.figures(level))
    rolls = [spell_rolls(who, foe, hexes_between(who, foe, range) or 0, extra) for foe in foes]
    stored, all_miss = list(who.fate), 1.0
    for attack, defence in rolls:
        attack.known = stored.pop() if stored else 0
        all_miss *= 1 - chance_to_beat(attack, defence)
    formula = f"{rolls[0][0].formula()} v {rolls[0][1].formula()}"
    return Preview(action + ", to hit any" * (len(foes) > 1), formula, 1 - all_miss)


def cast(
    scene: DerpsScene,
    who: Fighter,
    spell: str,
    level: int | None,
    targets: list[Fighter],
    range: int | None,
    at: str | None,
    toward: str | None,
    extra: int,
) -> None:
    chosen = _spell_of(scene, who, spell)
    cast_spell(scene, who, chosen, level or 1, targets, range, extra, at, toward)


def cast_spell(
    scene: DerpsScene,
    who: Fighter,
    spell: Spell,
    level: int,
    targets: Sequence[Fighter] = (),
    hexes: int | None = None,
    extra: int = 0,
    at: str | None = None,
    toward: str | None = None,
) -> None:
    """`hexes` is the distance when there is no map; `at` and `toward` place a wall or a pit."""
    check_action(scene, who)
    check_levels(scene, who, level)
    _check_targets(scene, who, spell, level, targets, hexes)
    ground = conjuring.ground_for(scene, who, spell, level, at, toward)
    who.levels = max(0, who.levels - level)
    spend_action(scene.fight, who)
    if scene.heard:
        scene.last = Last("success")
        to_narrate = spell.figures(level) if spell.effect in ("none", "pit") else ""
        scene.say(f"{who.name} casts {spell.name} at Level {level}. {to_narrate}".strip())
    affected = [t for t in targets if t.side == who.side or _hits(scene, who, t, hexes, extra)]
    if (spell.on_caster or not targets) and all(target is not who for target in affected):
        affected.insert(0, who)
    if affected:
        effects.apply(scene, who, spell, level, affected, ground)


def _hits(scene: DerpsScene, who: Fighter, target: Fighter, stated: int | None, extra: int) -> bool:
    attack, defence = spell_rolls(who, target, hexes_between(who, target, stated) or 0, extra)
    faces = d10(scene, who, f"to cast at {target.name}"), d10(scene, target, "to resist")
    totals = [faces[0] + attack.bonus, faces[1] + defence.bonus]
    if hit := totals[0] > totals[1]:
        record_hit(scene.fight, who, target)
    if scene.heard:
        any_hit = hit or scene.last.outcome == "hit"
        scene.last = Last("hit" if any_hit else "miss", scene.last.totals or totals)
        sums = f"{attack.formula(faces[0])} v {defence.formula(faces[1])}"
        result = "hits" if hit else "misses"
        scene.say(f"{who.name} {result} {target.name}: {sums}", tone="" if hit else "dim")
    return hit
