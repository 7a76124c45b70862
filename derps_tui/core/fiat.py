"""The verbs that every game has: the referee's word on harm, conditions, fields and the end."""

from functools import partial

from derps_tui.core import commands, keeping, roster
from derps_tui.core.actions import Slot, Verb
from derps_tui.core.dice import throw
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Mark
from derps_tui.core.log import Entry, Words, condition, plain, words
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement
from derps_tui.core.text import counted, find, fold, suggestion, valid_name

NOBODY = "nobody"


def _living(who: Combatant | None, if_dead: str) -> Combatant:
    if not who:
        raise Refusal("It is nobody's turn. Say who, as in: NAME: damage 1")
    if who.state == "dead":
        raise Refusal(f"{who.name} is {if_dead}")
    return who


def damage(scene: AnyScene, subject: Combatant | None, amount: int, to: Combatant | None) -> None:
    scene.game.harm.damage(scene, _living(to or subject, "already dead."), amount)


def heal(scene: AnyScene, subject: Combatant | None, amount: int, to: Combatant | None) -> None:
    who = _living(to or subject, "dead, and past healing. `set state up` brings them back.")
    scene.game.harm.heal(scene, who, amount)


def remove(scene: AnyScene, who: Combatant) -> None:
    if who.accounts and keeping.unsettled(scene, who):
        scene.forbid("Taken out, {} keeps nothing of this battle on their sheet.", who)
    scene.fight.combatants = [c for c in scene.fight.combatants if c is not who]
    scene.say("{} is taken out of the fight.", who)


def hide(scene: AnyScene, who: Combatant) -> None:
    if who.hidden:
        raise Refusal(f"{who.name} is already hidden.")
    who.hidden = True
    scene.say("{} waits in the wings.", who)


def reveal(scene: AnyScene, who: Combatant) -> None:
    if not who.hidden:
        raise Refusal(f"{who.name} is not hidden.")
    who.hidden = scene.secret = False
    roster.introduce(scene, who)
    scene.game.joining.arrive(scene, [who])
    scene.say("{} appears.", who, tone="warning")


def mark(scene: AnyScene, who: Combatant, text: str, rounds: int | None) -> None:
    given = Mark(valid_name(text), scene.fight.clock + rounds if rounds else None)
    scene.game.harm.mark(scene, who, given)
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    scene.say("{}: {}.", who, plain(given.name + lasting))


def unmark(scene: AnyScene, who: Combatant, text: str) -> None:
    name = find(text, scene.game.harm.conditions(who), f"condition of {who.name}")
    shown = condition(who, name)
    scene.game.harm.unmark(scene, who, name)
    scene.say("{}: no longer {}.", who, shown)


def wait(scene: AnyScene, _: None, minutes: int) -> None:
    if not scene.game.turns.rounds_per_minute:
        raise Refusal(f"{scene.game.title} counts rounds, not minutes.")
    scene.say("{} passes." if minutes == 1 else "{} pass.", plain(counted(minutes, "minute")))
    scene.game.turns.wait(scene, minutes)


def end(scene: AnyScene, _: None, side: str | None, including: list[Combatant]) -> None:
    fight, scene.secret = scene.fight, False  # even if someone hidden shares in it
    standing = fight.sides_standing()
    if side:
        side = find(side, [*fight.sides(), NOBODY], "side")
        fight.winner = side if side in fight.sides() else None
    else:
        fight.winner = standing[0] if len(standing) == 1 else None
    fight.phase = "over"
    fight.round = fight.played or fight.round  # a round that has only just begun does not count
    result = f"Victory to {fight.winner}." if fight.winner else "Nobody wins."
    scene.say("The fight is over. {}", plain(result), tone="title")
    scene.game.turns.finish(scene, including)
    keeping.settle(scene)
    for who in fight.combatants:
        if who.player and who.outcome:
            scene.say("{}: {}.", who, who.outcome)


def roll(scene: AnyScene, who: Combatant | None, dice: str) -> None:
    thrown = throw(dice, scene.answers)
    scene.last.totals = [thrown.total]
    if who:
        scene.say("{}: Roll {}", who, thrown)
    else:
        scene.say("Roll {}", plain(thrown))


def note(scene: AnyScene, _: None, text: str) -> None:
    scene.secret = True
    scene.log.append(Entry((f"Note: {text}",), "note", secret=True))


def real_dice(scene: AnyScene, _: None, who: str) -> None:
    scene.fight.real_dice = who
    for combatant in scene.fight.combatants:
        combatant.real_dice = scene.fight.types_dice(combatant)
    scene.say("Real dice: {}.", plain(who), tone="dim")


def auto(scene: AnyScene, named: Combatant | None) -> None:
    who = scene.game.turn(scene.fight)
    if named is not who:
        raise Refusal("`auto` plays for whoever's turn it is.")
    if not who and scene.fight.phase not in scene.game.turns.rolled_phases:
        raise Refusal("It is nobody's turn.")
    if not (tactics := scene.game.tactics):
        raise Refusal(f"The app cannot play {scene.game.title}'s turns.")
    scene.answers.unasked = who.id if who else 0
    commands.play(scene, who, action := tactics.choose(scene, who))
    if action.verb in tactics.preliminaries and who and who.standing:
        commands.play(scene, who, tactics.choose(scene, who))


FIELDS = ("state", "side", "player", "rolls", "name", "notes", "sheet")


def set_field(scene: AnyScene, who: Combatant, field: str, value: str) -> None:
    name, field = words("{}", who), find(field, _fields(scene), "field")
    if field in FIELDS:
        shown = _set(scene, who, field, value)
    else:
        shown = scene.game.fields[field](scene, who, value)
    what = {"at": "place", "rolls": "kind of dice"}.get(field, field.replace("_", " "))
    if who.player and not isinstance(shown, Words):
        shown = plain(shown)
    scene.say("{}: {} is now {}.", name, plain(what), shown)


def _set(scene: AnyScene, who: Combatant, field: str, value: str) -> object:
    """Gives the new value, as a game's own `fields` do."""
    others = [other for other in scene.fight.combatants if other is not who]
    match field:
        case "state":
            scene.game.harm.set_state(who, state := find(value, scene.game.harm.states, "state"))
            return plain(state)
        case "side":
            who.side = roster.side_named(scene.fight, value)
            return plain(who.side)
        case "player":
            answer = find(value, ["yes", "no", "true", "false"], "answer")
            who.player = answer in ("yes", "true")
            return answer
        case "rolls":
            who.real_dice = find(value, ["real", "app"], "kind of dice") == "real"
            return "real" if who.real_dice else "app"
        case "name":
            name = valid_name(value)
            if any(fold(other.name) == fold(name) for other in others):
                raise Refusal(f"There is already a {name} in this fight.")
            who.name = name
            return plain(name)
        case "notes":
            scene.secret, who.notes = True, "" if value == "-" else value
            return who.notes or "nothing"
    return _set_sheet(scene, who, value)


def _set_sheet(scene: AnyScene, who: Combatant, value: str) -> object:
    """From now on the fight settles to this sheet, as it does for one who came with it."""
    if who.seat:
        raise Refusal(f"{who.name}'s sheet is their player's own.")
    if not (found := scene.world.character(value)):
        nearest = suggestion(value, scene.world.character_names(scene.game))
        raise Refusal(f'No character is called "{value}": {nearest}')
    if any(other.sheet == found[0] for other in scene.fight.combatants if other is not who):
        raise Refusal(f"{found[1].name} is already in this fight.")
    as_written = roster.recruit(scene, found[1], Placement(character=found[0]))
    who.sheet, who.sheet_id, who.arrived = found[0], "", who.arrived or as_written.arrived
    return found[1].name


def _fields(scene: AnyScene, _: object = None) -> list[str]:
    return list(dict.fromkeys([*scene.game.fields, *FIELDS]))


def _known(scene: AnyScene, _: object) -> list[str]:
    return list(scene.game.harm.known_conditions)


def _held(scene: AnyScene, who: Combatant | None) -> list[str]:
    return scene.game.harm.conditions(who) if who else []


def common_verbs(*newcomer_slots: Slot) -> list[Verb]:
    """`newcomer_slots` are the game's own words for `add`; they go to `Joining.newcomer`."""
    amount = (Slot("amount", "number", required=True, least=1), Slot("to", "who", "to"))
    adding = (
        Slot("count", "number", least=1),
        Slot("name", "name", required=True, choices=roster.addable),
        Slot("side", "name", "side", choices=roster.sides),
        *newcomer_slots,
        Slot("at", "name", "at"),
        Slot("hidden", "flag", words=("hidden",)),
        Slot("player", "flag", words=("player",)),
    )
    setting = (
        Slot("field", "word", required=True, choices=_fields),
        Slot("value", "text", required=True),
    )
    marking = (
        Slot("text", "text", required=True, choices=_known),
        Slot("rounds", "number", "for", words=("rounds", "round"), least=1),
    )
    marked = Slot("text", "text", required=True, choices=_held)
    minutes = Slot("minutes", "number", required=True, words=("minutes", "minute"), least=1)
    ending = (
        Slot("side", "name", "winner", choices=roster.sides),
        Slot("including", "whos", "including"),
    )
    rollers = Slot("who", "flag", required=True, words=("everyone", "players", "nobody"))
    text, dice = Slot("text", "text", required=True), Slot("dice", "name", required=True)
    ruling = partial(Verb, fiat=True)
    writing = partial(ruling, verbatim=True, after_the_end=True)
    return [
        ruling("auto", "Let the app play this turn.", auto, (), "optional"),
        ruling("add", "Bring someone into the fight.", roster.add, adding, "none"),
        ruling("damage", "Harm someone.", damage, amount, "optional"),
        ruling("heal", "Mend someone.", heal, amount, "optional"),
        ruling("remove", "Take someone out of the fight.", remove),
        ruling("hide", "Send someone to wait in the wings.", hide),
        ruling("reveal", "Bring on someone hidden.", reveal),
        ruling("set", "Change any of someone's figures.", set_field, setting),
        ruling("mark", "Give a condition.", mark, marking),
        ruling("unmark", "Clear a condition.", unmark, [marked]),
        ruling("wait", "Move the clock.", wait, [minutes], "none"),
        ruling("end", "End the fight and settle the sheets.", end, ending, "none"),
        Verb("roll", "Roll bare dice into the log.", roll, [dice], "named", after_the_end=True),
        writing("note", "Write in the referee's log.", note, [text], "none"),
        ruling("real", "Say who types real dice.", real_dice, [rollers], "none"),
    ]
