"""The verbs that every game has, most of them the referee's fiat."""

from collections.abc import Callable
from typing import Any

from derps_tui.core import roster
from derps_tui.core.dice import throw
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Mark
from derps_tui.core.game import Game
from derps_tui.core.language import Slot, Verb
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Placement
from derps_tui.core.text import counted, find, fold, listed, suggestion, valid_name

AnyScene = Scene[Any]
NOBODY = "nobody"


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
    newcomers: list[Combatant] = []
    scene.secret |= bool(hidden)
    for _copy in range(count or 1):
        known = _known_kind(scene, name)
        newcomer = game.newcomer(scene, name, known, **details)
        roster.check_bulk(newcomer, count or 1)
        newcomer.player |= bool(player)
        newcomer.side = side or ("party" if player else newcomer.side)
        newcomer.hidden, newcomer.at = bool(hidden), at
        newcomer.real_dice |= _types_dice(scene, newcomer)
        newcomers.append(newcomer)
    arrivals = [c for newcomer in newcomers for c in [newcomer, *game.followers(scene, newcomer)]]
    roster.enrol(scene, arrivals)
    game.arrive(scene, arrivals)
    names = listed(c.name for c in arrivals)
    scene.say(
        f"{names} {'joins' if len(arrivals) == 1 else 'join'} the fight ({arrivals[0].side})."
    )


def _known_kind(scene: AnyScene, name: str) -> Combatant | None:
    """A new one of a kind in this fight, a sheet, or a bestiary entry."""
    game: Game[Any, Combatant, Any, Any] = scene.game
    for other in scene.fight.combatants:
        if fold(name) in (fold(other.kind), fold(other.name)):
            copy: Combatant = other.copy()
            copy.letter, copy.seat, copy.state, copy.marks = "", "", "up", []
            game.refresh(copy)
            return copy
    if found := scene.world.character(name):
        return game.recruit(found[1], Placement(character=found[0]), scene.library)
    for creature in game.bestiary(scene.library):
        if fold(creature.name) == fold(name):
            return game.recruit(creature, Placement(), scene.library)
    return None


def addable(scene: AnyScene, _: object = None) -> list[str]:
    present = {fold(c.name) for c in scene.fight.combatants if c.sheet}
    names = [c.kind for c in scene.fight.combatants]
    names += scene.world.character_names(scene.game)
    names += [creature.name for creature in scene.game.bestiary(scene.library)]
    return [name for name in dict.fromkeys(names) if fold(name) not in present]


def _somebody(subject: Combatant | None, target: Combatant | None) -> Combatant:
    if who := target or subject:
        return who
    raise Refusal("It is nobody's turn. Say who, as in: NAME: damage 1")


def damage(scene: AnyScene, subject: Combatant | None, amount: int, to: Combatant | None) -> None:
    who = _somebody(subject, to)
    if who.state == "dead":
        raise Refusal(f"{who.name} is already dead.")
    scene.game.damage(scene, who, amount)


def heal(scene: AnyScene, subject: Combatant | None, amount: int, to: Combatant | None) -> None:
    who = _somebody(subject, to)
    if who.state == "dead":
        raise Refusal(f"{who.name} is dead, and past healing. `set state up` brings them back.")
    scene.game.heal(scene, who, amount)


def _leaves_name(scene: AnyScene, who: Combatant) -> None:
    if not who.player:
        scene.fight.former_names.append(who.name)


def remove(scene: AnyScene, who: Combatant) -> None:
    if who.sheet and scene.game.carried(who) != who.arrived:
        scene.forbid(f"Taken out, {who.name} keeps nothing of this fight on their sheet.")
    _leaves_name(scene, who)
    scene.fight.combatants = [c for c in scene.fight.combatants if c is not who]
    scene.say(f"{who.name} is taken out of the fight.", who)


def hide(scene: AnyScene, who: Combatant) -> None:
    if who.hidden:
        raise Refusal(f"{who.name} is already hidden.")
    who.hidden = True
    scene.say(f"{who.name} waits in the wings.", who)


def reveal(scene: AnyScene, who: Combatant) -> None:
    if not who.hidden:
        raise Refusal(f"{who.name} is not hidden.")
    who.hidden = scene.secret = False
    roster.give_letters(scene.fight, [who])
    scene.game.arrive(scene, [who])
    scene.say(f"{who.name} appears.", tone="warning")


def _set_state(scene: AnyScene, who: Combatant, value: str) -> str:
    state = find(value, scene.game.states, "state")
    scene.game.set_state(scene, who, state)
    return state


def _set_side(scene: AnyScene, who: Combatant, value: str) -> str:
    who.side = roster.side_named(scene.fight, value)
    return who.side


def _set_player(scene: AnyScene, who: Combatant, value: str) -> str:
    answer = find(value, ["yes", "no", "true", "false"], "answer")
    who.player = answer in ("yes", "true")
    return answer


def _set_dice(scene: AnyScene, who: Combatant, value: str) -> str:
    who.real_dice = find(value, ["real", "app"], "kind of dice") == "real"
    return "real" if who.real_dice else "app"


def _set_name(scene: AnyScene, who: Combatant, value: str) -> str:
    name = valid_name(value)
    if any(fold(c.name) == fold(name) for c in scene.fight.combatants if c is not who):
        raise Refusal(f"There is already a {name} in this fight.")
    _leaves_name(scene, who)
    who.name = name
    return name


def _set_notes(scene: AnyScene, who: Combatant, value: str) -> str:
    scene.secret = True
    who.notes = "" if value == "-" else value
    return who.notes or "nothing"


def _set_sheet(scene: AnyScene, who: Combatant, value: str) -> str:
    """From now on the fight settles to this sheet, as it does for one who came with it."""
    if who.seat:
        raise Refusal(f"{who.name}'s sheet is their player's own.")
    if not (found := scene.world.character(value)):
        nearest = suggestion(value, scene.world.character_names(scene.game))
        raise Refusal(f'No character is called "{value}": {nearest}')
    if any(other.sheet == found[0] for other in scene.fight.combatants if other is not who):
        raise Refusal(f"{found[1].name} is already in this fight.")
    as_written = scene.game.recruit(found[1], Placement(character=found[0]), scene.library)
    who.sheet, who.sheet_id = found[0], found[1].id
    who.arrived = who.arrived or scene.game.carried(as_written)
    return found[1].name


Setter = Callable[[AnyScene, Any, str], object]
FIELDS: dict[str, Setter] = {
    "state": _set_state,
    "side": _set_side,
    "player": _set_player,
    "rolls": _set_dice,
    "name": _set_name,
    "notes": _set_notes,
    "sheet": _set_sheet,
}


def set_field(scene: AnyScene, who: Combatant, field: str, value: str) -> None:
    fields, name = scene.game.fields | FIELDS, who.name
    field = find(field, fields, "field")
    shown = fields[field](scene, who, value)
    what = {"at": "place", "rolls": "kind of dice"}.get(field, field.replace("_", " "))
    scene.say(f"{name}: {what} is now {shown}.", who)


def mark(scene: AnyScene, who: Combatant, text: str, rounds: int | None) -> None:
    condition = Mark(valid_name(text), scene.fight.clock + rounds if rounds else None)
    scene.game.mark(scene, who, condition)
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    scene.say(f"{who.name}: {condition.name}{lasting}.", who)


def unmark(scene: AnyScene, who: Combatant, text: str) -> None:
    name = find(text, scene.game.conditions(who), f"condition of {who.name}")
    scene.game.unmark(scene, who, name)
    scene.say(f"{who.name}: no longer {name}.", who)


def wait(scene: AnyScene, _: None, minutes: int) -> None:
    if not scene.game.rounds_per_minute:
        raise Refusal(f"{scene.game.title} counts rounds, not minutes.")
    scene.say(f"{counted(minutes, 'minute')} {'passes' if minutes == 1 else 'pass'}.")
    scene.game.wait(scene, minutes)


def end(scene: AnyScene, _: None, side: str | None, including: list[Combatant]) -> None:
    fight = scene.fight
    standing = fight.sides_standing()
    if side:
        side = find(side, [*fight.sides(), NOBODY], "side")
        fight.winner = side if side in fight.sides() else None
    else:
        fight.winner = standing[0] if len(standing) == 1 else None
    fight.phase = "over"
    fight.round = fight.played or fight.round  # a round that has only just begun does not count
    result = f"Victory to {fight.winner}." if fight.winner else "Nobody wins."
    scene.say(f"The fight is over. {result}", tone="title")
    scene.game.finish(scene, including)
    for who in fight.combatants:
        if who.player and who.outcome:
            scene.say(f"{who.name}: {who.outcome}.", who)


def roll(scene: AnyScene, _: None, dice: str) -> None:
    thrown = throw(dice, scene.answers)
    scene.last.totals = [thrown.total]
    scene.say(f"Roll {thrown}")


def note(scene: AnyScene, _: None, text: str) -> None:
    scene.secret = True
    scene.say(f"Note: {text}")


def _types_dice(scene: AnyScene, who: Combatant) -> bool:
    return scene.fight.real_dice in ("everyone", "players" if who.player else "")


def real_dice(scene: AnyScene, _: None, who: str) -> None:
    scene.fight.real_dice = who
    for combatant in scene.fight.combatants:
        combatant.real_dice = _types_dice(scene, combatant)
    scene.say(f"Real dice: {who}.", tone="dim")


def auto(scene: AnyScene, named: Combatant | None) -> None:
    who = scene.game.turn(scene.fight)
    if named is not who:
        raise Refusal("`auto` plays for whoever's turn it is.")
    if not who and scene.fight.phase not in scene.game.rolled_phases:
        raise Refusal("It is nobody's turn.")
    scene.game.play_turn(scene, who)


def sides(scene: AnyScene, _: object = None) -> list[str]:
    return list(dict.fromkeys(["party", "foes", *scene.fight.sides()]))


def common_verbs(*newcomer_slots: Slot) -> list[Verb]:
    """`newcomer_slots` are the game's own words for `add`; they go to `Game.newcomer`."""
    amount = (Slot("amount", "number", required=True, least=1), Slot("to", "who", "to"))
    adding = (
        Slot("count", "number", least=1),
        Slot("name", "name", required=True, choices=addable),
        Slot("side", "name", "side", choices=sides),
        *newcomer_slots,
        Slot("at", "name", "at"),
        Slot("hidden", "flag", words=("hidden",)),
        Slot("player", "flag", words=("player",)),
    )
    setting = (
        Slot("field", "word", required=True, choices=lambda s, _: s.game.fields | FIELDS),
        Slot("value", "text", required=True),
    )
    marking = (
        Slot("text", "text", required=True, choices=lambda s, _: s.game.known_conditions),
        Slot("rounds", "number", "for", words=("rounds", "round"), least=1),
    )
    marked = Slot(
        "text", "text", required=True, choices=lambda s, c: s.game.conditions(c) if c else []
    )
    minutes = Slot("minutes", "number", required=True, words=("minutes", "minute"), least=1)
    ending = (Slot("side", "name", "winner", choices=sides), Slot("including", "whos", "including"))
    rollers = Slot("who", "flag", required=True, words=("everyone", "players", "nobody"))
    text = Slot("text", "text", required=True)
    return [
        Verb("auto", "Let the app play this turn.", auto, (), "optional", fiat=True),
        Verb("add", "Bring someone into the fight.", add, adding, "none", fiat=True),
        Verb("damage", "Harm someone.", damage, amount, "optional", fiat=True),
        Verb("heal", "Mend someone.", heal, amount, "optional", fiat=True),
        Verb("remove", "Take someone out of the fight.", remove, fiat=True),
        Verb("hide", "Send someone to wait in the wings.", hide, fiat=True),
        Verb("reveal", "Bring on someone hidden.", reveal, fiat=True),
        Verb("set", "Change any of someone's figures.", set_field, setting, fiat=True),
        Verb("mark", "Give a condition.", mark, marking, fiat=True),
        Verb("unmark", "Clear a condition.", unmark, [marked], fiat=True),
        Verb("wait", "Move the clock.", wait, [minutes], "none", fiat=True),
        Verb("end", "End the fight and settle the sheets.", end, ending, "none", fiat=True),
        Verb(
            "roll",
            "Roll bare dice into the log.",
            roll,
            [Slot("dice", "name", required=True)],
            "none",
        ),
        Verb("note", "Write in the referee's log.", note, [text], "none", fiat=True, verbatim=True),
        Verb("real", "Say who types real dice.", real_dice, [rollers], "none", fiat=True),
    ]
