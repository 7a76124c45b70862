"""The verbs that every game has: the referee's word on harm, conditions and fields."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from derps_tui.core import battles, commands, keeping, limits, roster, scenes
from derps_tui.core.actions import Slot, Verb
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import PARTY, SURRENDERED, Combatant, Mark
from derps_tui.core.later import later
from derps_tui.core.log import Entry, Words, condition, plain, words
from derps_tui.core.quantities import Duration
from derps_tui.core.random_tables_verb import ROLL
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement
from derps_tui.core.text import find, fold, loose, suggestion, valid_name


def _living(who: Combatant | None, if_dead: str) -> Combatant:
    if not who:
        raise Refusal("It is nobody's turn. Say who, as in: NAME: damage 1")
    if who.state == "dead":
        raise Refusal(f"{who.name} is {if_dead}")
    return who


def damage(scene: AnyScene, who: Combatant | None, amount: int) -> None:
    scene.game.harm.damage(scene, _living(who, "already dead."), amount)


def heal(scene: AnyScene, who: Combatant | None, amount: int) -> None:
    who = _living(who, "dead, and past healing. `set state up` brings them back.")
    scene.game.harm.heal(scene, who, amount)


def remove(scene: AnyScene, who: Combatant) -> None:
    if not scene.fight.with_id(who.id):  # a follower, gone with their leader in this same step
        return
    if who.accounts and keeping.unsettled(scene, who):
        scene.forbid("Taken out, {} keeps nothing of this battle on their sheet.", who)
    fight = scene.fight
    gone = {c.id for c in [who, *(battles.followers_of(scene, who) if fight.free else [])]}
    fight.combatants = [c for c in fight.combatants if c.id not in gone]
    if fight.kind == "adventure" and who.sheet_id and who.sheet_id not in fight.excused:
        fight.excused.append(who.sheet_id)
    if not fight.free:
        scene.say("{} is taken out of the fight.", who)
    else:
        scene.say("{} leaves the party." if who.side == PARTY else "{} is gone.", who)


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


def mark(scene: AnyScene, who: Combatant, text: str, duration: Duration | None) -> None:
    given, held = Mark(valid_name(text)), scene.game.harm.conditions(who)
    if len(held) >= limits.CONDITIONS and fold(given.name) not in map(fold, held):
        raise Refusal(f"{who.name} has {limits.CONDITIONS} conditions, which is the most.")
    if duration:
        given.until = scene.fight.clock + duration.in_rounds(scene.game.turns.seconds_per_round)
    scene.game.harm.mark(scene, who, given)
    scene.say("{}: {}.", who, plain(given.name + (f" for {duration}" if duration else "")))


def unmark(scene: AnyScene, who: Combatant, text: str) -> None:
    name = find(text, scene.game.harm.conditions(who), f"condition of {who.name}")
    shown = condition(who, name)
    scene.game.harm.unmark(scene, who, name)
    scene.say("{}: no longer {}.", who, shown)


def note(scene: AnyScene, who: Combatant | None, text: str) -> None:
    scene.secret, about = True, f" on {who.name}" if who else ""
    scene.log.append(Entry((f"Note{about}: {text}",), "note", secret=True))


def amend(*_: object, **__: object) -> None:
    """The session does it, since it alone has the earlier steps."""
    raise Refusal("`amend` cannot be part of another step.")


def real_dice(scene: AnyScene, _: None, who: str) -> None:
    scene.fight.real_dice = who
    for combatant in scene.fight.combatants:
        combatant.real_dice = scene.fight.types_dice(combatant)
    scene.say("Real dice: {}.", plain(who), tone="dim", kind="setting")


def rolled(scene: AnyScene, who: Combatant, face: str) -> None:
    from derps_tui.core import by_post

    by_post.rolled(scene, who, face)


def call_for(scene: AnyScene, _: None, line: str) -> None:
    from derps_tui.core import by_post

    by_post.call_for(scene, line)


def _owing(scene: AnyScene, who: Combatant, _: object) -> bool:
    return any(die.who == who.id for die, _ in scene.game.owed(scene.fight))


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
    if field == "name":
        scene.say("{} is now called {}.", name, shown)
    elif field == "state":
        state = "has fled" if who.state == "fled" else f"is {who.state}"
        state = f"has {SURRENDERED}" if who.state == SURRENDERED else state
        scene.say("{} {}.", name, plain(state))
    else:
        verb = "are" if what.endswith("s") and not what.endswith(("ss", "us")) else "is"
        scene.say("{}: {} now {}.", name, plain(f"{what} {verb}"), shown, kind="setting")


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
            scene.secret, who.notes = True, "" if value == "-" else value.replace("¶", "\n")
            return " ".join(who.notes.split()) or "nothing"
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


def _value_meant(scene: AnyScene, value: str, arguments: Mapping[str, Any]) -> str:
    is_side = find(arguments["field"], _fields(scene), "field") == "side"
    return roster.side_meant(scene, value) if is_side else value


def _known(scene: AnyScene, _: object) -> list[str]:
    return list(scene.game.harm.known_conditions)


def _held(scene: AnyScene, who: Combatant | None) -> list[str]:
    return scene.game.harm.conditions(who) if who else []


def _anyone(*_: object) -> bool:
    return True


def _seen(scene: AnyScene, who: Combatant, _: object) -> bool:
    return not who.hidden


def _hidden(scene: AnyScene, who: Combatant, _: object) -> bool:
    return who.hidden and not who.shut_away


def _marked(scene: AnyScene, who: Combatant, arguments: Mapping[str, Any]) -> bool:
    wanted = loose(arguments.get("text") or "")
    return any(loose(name).startswith(wanted) for name in scene.game.harm.conditions(who))


def common_verbs(*newcomer_slots: Slot) -> list[Verb]:
    """`newcomer_slots` are the game's own words for `add`; they go to `Joining.newcomer`."""
    amount = (Slot("amount", "amount", required=True, least=1), Slot("to", "whos", "to"))
    newcomers = (
        Slot("count", "amount", least=1),
        Slot(
            "name", "name", required=True, choices=roster.addable, meant=later("core.adding:meant")
        ),
        Slot("side", "name", "side", choices=roster.sides, meant=roster.side_meant),
        *newcomer_slots,
        Slot("at", "name", "at"),
        Slot("hidden", "flag", words=("hidden",)),
        Slot("player", "flag", words=("player",)),
    )
    setting = (
        Slot("field", "word", required=True, choices=_fields),
        Slot("value", "text", required=True, meant=_value_meant),
    )
    marking = (
        Slot("text", "text", required=True, choices=_known),
        Slot("duration", "duration", "for"),
    )
    marked = Slot("text", "text", required=True, choices=_held)
    amending = (
        Slot("back", "number", required=True, least=1),
        Slot("line", "text", "to", required=True),
    )
    rollers = Slot("who", "flag", required=True, words=("everyone", "players", "nobody"))
    text = Slot("text", "text", required=True)
    face, line = [Slot("face", "word", required=True)], [Slot("line", "text", required=True)]
    ruling = partial(Verb, fiat=True)
    for_all = partial(ruling, several=True)
    writing = partial(ruling, verbatim=True, after_the_end=True)
    return [
        ruling("auto", "Let the app play this turn.", auto, (), "optional"),
        ruling("add", "Bring someone in.", later("core.adding:add"), newcomers, "none"),
        for_all("damage", "Harm someone.", damage, amount, "optional", targets="to"),
        for_all("heal", "Mend someone.", heal, amount, "optional", targets="to"),
        for_all("remove", "Take someone out of the fight.", remove, among=_anyone),
        for_all("hide", "Send someone to wait in the wings.", hide, among=_seen),
        for_all("reveal", "Bring on someone hidden.", reveal, among=_hidden),
        for_all("set", "Change any of someone's figures.", set_field, setting),
        for_all("mark", "Give a condition.", mark, marking),
        for_all("unmark", "Clear a condition.", unmark, [marked], among=_marked),
        *scenes.VERBS,
        ROLL,
        Verb(
            "rolled",
            "Give a die for the roll that is due.",
            rolled,
            face,
            several=True,
            among=_owing,
        ),
        ruling(
            "await",
            "Call for a roll, to be made when its dice are in.",
            call_for,
            line,
            "none",
            verbatim=True,
        ),
        writing("note", "Write in the referee's log.", note, [text], "named"),
        writing("amend", "Change an earlier step, and replay the rest.", amend, amending, "none"),
        ruling("real", "Say who types real dice.", real_dice, [rollers], "none"),
    ]


def verbs_of(own: Sequence[Verb], *newcomer_slots: Slot) -> dict[str, Verb]:
    """A game's own verbs, and then the common ones that it has not replaced."""
    verbs = {verb.name: verb for verb in own}
    return verbs | {v.name: v for v in common_verbs(*newcomer_slots) if v.name not in verbs}
