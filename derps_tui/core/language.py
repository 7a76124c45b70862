"""The fight language, the notation for actions: `[WHO:] VERB ... [dice N ...] [anyway]`."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from msgspec import Struct, structs

from derps_tui.core import commands, limits
from derps_tui.core.actions import REDO, UNDO, Action, Slot, Verb, act_for, by_slot
from derps_tui.core.errors import Unclear
from derps_tui.core.fight import PARTY, Combatant
from derps_tui.core.quantities import looks_numeric, read_amount, read_duration
from derps_tui.core.scene import AnyScene
from derps_tui.core.slots import Filled, Word, fill, quoted, sort_out, split, text_of
from derps_tui.core.text import clean, find, listed, loose, whole_number


class Side(Struct):
    name: str


class Head(Struct):
    """What stands before the verb."""

    subjects: list[Combatant | Side]
    odds: bool
    secret: bool
    rest: list[Word]


PREFIXES = ("odds", "secretly")


def read_head(line: str, words: list[Word], scene: AnyScene) -> Head:
    head = Head([], False, False, words)
    while head.rest:
        first = head.rest[0].bare
        colon = next((i for i, word in enumerate(head.rest) if word.bare == ":"), 0)
        names = [] if head.subjects else head.rest[:colon]
        if names and (first in PREFIXES or first in scene.game.verbs):
            known = {loose(name) for who in scene.present for name in (who.name, who.side)}
            if known.isdisjoint(map(loose, [text_of(line, names), *_items(line, names)[:1]])):
                names = []
        if names:
            head.subjects, head.rest = _several(line, names, scene), head.rest[colon + 1 :]
        elif first in PREFIXES:
            head.odds |= first == "odds"
            head.secret |= first == "secretly"
            head.rest = head.rest[1:]
        else:
            break
    return head


def _several(line: str, words: list[Word], scene: AnyScene) -> list[Combatant | Side]:
    """People and sides, between commas. Someone's whole name beats a side's, or a list."""
    people = {loose(who.name) for who in scene.present}
    if loose(whole := text_of(line, words)) in people:
        return [scene.named(whole)]
    sides = dict.fromkeys([PARTY, *(who.side for who in scene.present)])
    names = _items(line, words)
    if names and loose(names[-1]) not in people and words[-1].bare:
        names[-1:] = names[-1].removeprefix("and ").split(" and ")
    return [
        Side(find(name, sides, "side"))
        if loose(name) not in people and loose(name) in map(loose, sides)
        else scene.named(name)
        for name in names or [whole]
    ]


def _members(
    named: list[Combatant | Side], verb: Verb, arguments: Mapping[str, Any], scene: AnyScene
) -> list[Combatant]:
    """With each side as those of it whom the verb concerns, and nobody twice."""
    people: dict[int, Combatant] = {}
    for each in named:
        if isinstance(each, Combatant):
            people[each.id] = each
        elif found := commands.of_side(scene, verb.name, each.name, arguments):
            people |= {who.id: who for who in found}
        else:
            raise Unclear(f"`{verb.name}` applies to nobody on the side {each.name}.")
    return list(people.values())


def notation(action: Action, verbs: Mapping[str, Verb]) -> str:
    """The line that `parse` reads as this action."""
    words = ["odds"] * action.odds + ["secretly"] * action.secret
    actors = ", ".join(map(quoted, [action.actor, *action.others]))
    words += [f"{actors}:"] * bool(action.actor) + [action.verb]
    given = by_slot(action)
    for slot in verbs[action.verb].slots if given else ():
        if (value := given.get(slot.name)) is None:
            continue
        if slot.kind in ("whos", "names"):
            value = ", ".join(map(quoted, [value] if isinstance(value, str) else value))
        elif slot.kind not in ("number", "amount", "duration", "flag"):
            value = quoted(str(value))
        words += [slot.keyword] * bool(slot.keyword) + [str(value)]
    if action.dice:
        words += ["dice", *("?" if face is None else str(face) for face in action.dice)]
    return " ".join(words + ["anyway"] * action.anyway)


def parse(line: str, scene: AnyScene) -> Action:
    if len(line) > limits.LINE_LENGTH:
        raise Unclear(f"A line can be at most {limits.LINE_LENGTH:,} characters long.")
    line = clean(line)
    if line.lower() in (UNDO.verb, REDO.verb):
        return Action(line.lower())
    head = read_head(line, split(line), scene)
    if not head.rest:
        raise Unclear("Say what to do, such as: pass")
    verbs, words = scene.game.verbs, head.rest[1:]
    if (first := head.rest[0].bare) in (UNDO.verb, REDO.verb):
        raise Unclear(f"Write `{first}` by itself. It goes one step at a time.")
    if first not in verbs and not head.subjects:
        _check_colon(line, head.rest, scene)
    verb = verbs[find(text_of(line, head.rest[:1]), verbs, "command", prefix=False)]
    if verb.fiat and verb.several and not (verb.slots or head.subjects):  # `remove Bo`
        names = _without_endings(verb, words)[0]
        head.subjects = _several(line, names, scene) if names else []
        words = words[len(names) :]
    if verb.verbatim:
        filled, endings = _verbatim(verb, line, words), dict[str, Any]()
    else:
        words, endings = _without_endings(verb, words)
        filled, _ = fill(verb, line, words)
        sort_out(verb, line, filled)
    arguments = {s.name: _value(verb, s, line, filled.get(s.name), scene) for s in verb.slots}
    for slot in verb.slots:
        if slot.meant and arguments[slot.name] and _is_bare(line, filled[slot.name]):
            arguments[slot.name] = slot.meant(scene, arguments[slot.name], arguments)
    if "plus" in arguments:
        arguments["extra"] = (arguments.pop("plus") or 0) - (arguments.pop("minus") or 0)
    if targets := arguments.get(verb.targets):
        arguments[verb.targets] = _members(targets, verb, arguments, scene)
    _check_head(head, verb, endings)
    action = act_for(verb.name, _members(head.subjects, verb, arguments, scene), **arguments)
    return structs.replace(action, odds=head.odds, secret=head.secret, **endings)


def _check_colon(line: str, words: list[Word], scene: AnyScene) -> None:
    at = next((i for i, word in enumerate(words) if word.bare in scene.game.verbs), 0)
    known = {loose(name) for who in scene.present for name in (who.name, who.side)}
    if at and known.issuperset(map(loose, _items(line, words[:at]))):
        raise Unclear(
            f"Put a colon after who does it: {text_of(line, words[:at])}: {words[at].bare}"
        )


def _check_head(head: Head, verb: Verb, endings: Mapping[str, Any]) -> None:
    if head.subjects and verb.subject == "none":
        raise Unclear(f"`{verb.name}` takes no name before it. Write: {verb.usage()}")
    if not verb.several and (head.subjects[1:] or any(isinstance(s, Side) for s in head.subjects)):
        raise Unclear(f"`{verb.name}` is for one at a time. Write: WHO: {verb.usage()}")
    if head.odds and any(endings.get("dice", ())):
        raise Unclear("`odds` rolls nothing, so it takes no dice.")


def _is_bare(line: str, words: list[Word]) -> bool:
    return text_of(line, words) == line[words[0].start : words[-1].end]


def _verbatim(verb: Verb, line: str, words: list[Word]) -> Filled:
    """The last slot gets all that follows its keyword, or the verb."""
    last = verb.slots[-1]
    if not last.keyword:
        return {last.name: words}
    at = next((i for i, word in enumerate(words) if word.bare == last.keyword), len(words))
    return fill(verb, line, words[:at])[0] | {last.name: words[at + 1 :]}


def _without_endings(verb: Verb, words: list[Word]) -> tuple[list[Word], dict[str, Any]]:
    """Take `dice` and `anyway` off the end, in either order."""
    endings: dict[str, Any] = {}
    if words and words[-1].bare == "anyway":
        endings["anyway"], words = True, words[:-1]
    start = max((i for i, word in enumerate(words) if word.bare == "dice"), default=None)
    if start is None:
        return words, endings
    faces = [word.bare for word in words[start + 1 :] if word.bare != ","]
    if not (faces and all(face == "?" or face.isdecimal() for face in faces)):
        is_prose = not (faces and looks_numeric(faces[0]))
        if is_prose and any(slot.kind == "text" for slot in verb.slots):
            return words, endings
        raise Unclear("After `dice` come the faces, or ? for the app to roll: dice 7 ?")
    endings["dice"] = tuple(None if face == "?" else whole_number(face, "A die") for face in faces)
    words = words[:start]
    if "anyway" not in endings and words and words[-1].bare == "anyway":
        endings["anyway"], words = True, words[:-1]
    return words, endings


def _value(verb: Verb, slot: Slot, line: str, words: list[Word] | None, scene: AnyScene) -> Any:
    if not words or not text_of(line, words).strip(", " * (slot.kind in ("whos", "names"))):
        if slot.required or words is not None:
            wanted = listed(slot.words, "or") if slot.kind == "flag" else slot.usage().strip("[]")
            raise Unclear(f"Missing {wanted}. Write: {verb.usage()}")
        return None
    text = text_of(line, words)
    match slot.kind:
        case "number":
            return whole_number(text, slot.name.capitalize(), slot.least)
        case "amount":
            return read_amount(text, slot.name.capitalize(), slot.least)
        case "duration":
            return read_duration(text, slot.unit)
        case "flag":
            return words[0].bare
        case "who":
            return scene.named(text)
        case "whos" if slot.name == verb.targets:
            return _several(line, words, scene)
        case "whos":
            return [scene.named(name) for name in _items(line, words)]
        case "names":
            return _items(line, words)
    return text


def _items(line: str, words: list[Word]) -> list[str]:
    runs = groupby(words, lambda word: word.bare == ",")
    return [text_of(line, list(run)) for commas, run in runs if not commas]
