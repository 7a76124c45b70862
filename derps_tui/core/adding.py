"""`add`: what a typed name means, and bringing them in."""

import re
from collections.abc import Mapping
from typing import Any

from derps_tui.core import roster
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import PARTY, Combatant
from derps_tui.core.log import disclosed, plain, series
from derps_tui.core.quantities import NUMBER_WORDS, looks_numeric
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement
from derps_tui.core.text import fold, loose, near_miss, singular_among, valid_name

_PLACING = ("count", "name", "side", "at", "hidden", "player")  # the other slots are figures
_VAGUELY = "^(some|several|few|many|couple|(.* )?(of|dozen|score|hundred|[a-z]+teen)) "


def meant(scene: AnyScene, name: str, arguments: Mapping[str, Any]) -> str:
    """A name that no kind has makes a stranger, so first rule out a plural or a slip."""
    name, count = valid_name(name), arguments.get("count")
    if _is_known(scene, name):
        return name
    has_figures = any(v is not None for slot, v in arguments.items() if slot not in _PLACING)
    if fold(name) in (PARTY, f"the {PARTY}") and not has_figures:
        return PARTY
    known = _kinds(scene)
    bare = loose(re.sub("^(the|another|more) ", "", name))
    if same := next((kind for kind in known if loose(kind) == bare), None):
        return same
    if count is not None and (one := singular_among(bare, known)):
        return one
    _check_one_name(scene, name, known)
    if not has_figures:
        if one := singular_among(re.sub(_VAGUELY, "", bare), known):
            raise Unclear(f"How many? Write: add 2 {one}. For a stranger, quote the name.")
        if nearest := near_miss(name, known) or near_miss(_singular(name), known):
            raise Unclear(
                f'Unknown creature "{name}": did you mean {nearest}? '
                "For a stranger, quote the name."
            )
    return name if count in (None, 1) else _singular(name)


def _check_one_name(scene: AnyScene, name: str, known: list[str]) -> None:
    """Refuse a list, a count or a figure that would become part of a name."""
    words = name.split()
    kinds = {loose(kind) for kind in known}

    def is_kind(text: str) -> bool:
        return loose(text) in kinds or bool(singular_among(text, known))

    stem = " ".join(words[:-1])
    counted = re.fullmatch(rf"(?:{'|'.join(NUMBER_WORDS)}) (.+)|(.+)[x*\u00d7]\d+", fold(name))
    keywords = [word for slot in scene.game.verbs["add"].slots for word in slot.keywords]
    parts = re.split(r" (?:and|add|&|\+) (?:\d+ |an? )?", name)
    if "," in name or ";" in name or (len(parts) > 1 and any(map(is_kind, parts))):
        problem = "is more than one name: add each kind by itself"
    elif looks_numeric(words[0]) or (counted and is_kind(counted[1] or counted[2])):
        problem = "has a number in it: write add N NAME"
    elif is_kind(stem) and words[-1].islower() and (keyword := near_miss(words[-1], keywords)):
        problem = f"seems to end in a slip for {keyword}"
    elif len(words) > 1 and looks_numeric(words[-1]) and is_kind(stem):
        problem = f"ends in a number: for several, write add {words[-1].strip('()')} {stem}"
    elif len(words) > 2 and looks_numeric(words[-1]) and words[-2].islower() and name != fold(name):
        problem = f"ends in a figure that add does not take: {scene.game.verbs['add'].usage()}"
    elif len(words) > 2 and looks_numeric(words[-1]) and fold(words[-2]) in scene.game.fields:
        problem = "ends in a figure: add them first, and then use set"
    else:
        return
    raise Unclear(f'"{name}" {problem}. For a stranger so called, quote the name.')


def _singular(name: str) -> str:
    """Only where English leaves no doubt: Thugs and Pirates, but not Boss, Cyclops or Zombies."""
    if name.endswith("lves"):
        return name.removesuffix("ves") + "f"
    return name[:-1] if re.search(r"..([bdgklmnrtwy]|(?<!clo)p|[dgklmnprt]e)s$", name) else name


def _kinds(scene: AnyScene) -> list[str]:
    names = [c.kind for c in scene.fight.combatants if c.kind]
    names += [creature.name for creature in scene.library.creatures]
    return list(dict.fromkeys([*names, *scene.world.character_names(scene.game)]))


def kind_meant(scene: AnyScene, name: str) -> str | None:
    """The known kind that has this name, or of which it is the plural."""
    known = _kinds(scene)
    return next((k for k in known if loose(k) == loose(name)), None) or singular_among(name, known)


def _is_known(scene: AnyScene, name: str) -> bool:
    key = fold(name)
    return (
        any(key in (fold(c.kind), fold(c.name)) for c in scene.fight.combatants)
        or any(key == fold(creature.name) for creature in scene.library.creatures)
        or bool(scene.world.character(name))
    )


def add(
    scene: AnyScene,
    _: None,
    count: int | None,
    name: str,
    side: str | None,
    at: str | None,
    hidden: str | None,
    player: str | None,
    **details: Any,
) -> None:
    fight, game, name = scene.fight, scene.game, valid_name(name)
    roster.check_room(len(fight.combatants) + (count or 1))
    names = [name] * (count or 1)
    if name == PARTY and all(v is None for v in details.values()) and not _is_known(scene, name):
        names = _absent_party(scene, count)
    arrivals: list[Combatant] = []
    scene.secret |= bool(hidden)
    for name in names:
        friend = count in (None, 1) and side in (None, PARTY) and not (hidden or player)
        known = game.joining.called_back(scene, name) if friend else None
        newcomer = game.joining.newcomer(scene, name, known or _known_kind(scene, name), **details)
        roster.check_bulk(newcomer, count or 1)
        newcomer.player |= bool(player)
        newcomer.side = side or (PARTY if player else newcomer.side)
        newcomer.hidden, newcomer.at = bool(hidden), at
        newcomer.real_dice |= scene.fight.types_dice(newcomer)
        arrivals += [newcomer, *game.joining.followers(scene, newcomer)]
    if player:  # they were made before the game knew it
        scene.log[:] = map(disclosed, scene.log)
    roster.enrol(scene, arrivals)
    game.joining.arrive(scene, arrivals)
    who, side, many = series(arrivals), arrivals[0].side, len(arrivals) > 1
    if not fight.free:
        scene.say("{} {} the fight ({}).", who, plain("join" if many else "joins"), plain(side))
    elif side == PARTY:
        scene.say("{} {} the party.", who, plain("join" if many else "joins"))
    else:
        scene.say("{} {} here ({}).", who, plain("are" if many else "is"), plain(side))


def _absent_party(scene: AnyScene, count: int | None) -> list[str]:
    """The stems of the living characters who could be here, and are not."""
    if count is not None:
        raise Unclear("There is only one party. Write: add party")
    present = {who.sheet_id or who.sheet for who in scene.fight.combatants}
    present |= {fold(who.name) for who in scene.fight.combatants if who.player}
    found = filter(None, map(scene.world.character, scene.world.character_names(scene.game)))
    absent = [
        stem
        for stem, sheet in sorted(found, key=lambda each: loose(each[1].name))
        if sheet.state != "dead" and not present & ({stem, sheet.id, fold(sheet.name)} - {""})
    ]
    if not absent:
        raise Refusal(f"No living {scene.game.title} character is left to add.")
    return absent


def _known_kind(scene: AnyScene, name: str) -> Combatant | None:
    """A new one of a kind in this fight, a sheet, or a bestiary entry."""
    for other in sorted(scene.fight.combatants, key=lambda other: other.hidden):
        if fold(name) in (fold(other.kind), fold(other.name)):
            who: Combatant = other.copy()
            who.letter, who.seat, who.state, who.marks = "", "", "up", []
            scene.game.joining.refresh(who)
            return who
    if found := scene.world.character(name):
        return roster.recruit(scene, found[1], Placement(character=found[0]))
    creatures = (each for each in scene.library.creatures if fold(each.name) == fold(name))
    return next((roster.recruit(scene, each, Placement()) for each in creatures), None)
