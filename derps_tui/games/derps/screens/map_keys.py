"""Menus that ask for a hex, which the arrows and the mouse answer too, and the map's own keys."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec import Struct, structs

from derps_tui.controls.people import combatant_menu
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.map import placement, rooms, survey
from derps_tui.games.derps.map.hexes import Door, Hex, Map, hex_at, hex_name, stretch
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.kit.prompt import Prompt

Shape = Callable[[Hex], Iterable[Hex]]  # what to light up for a cursor's place


class HexPick(Struct):
    """`Menu.board`: the menu has a cursor on the map. Without `again`, its field names the hex."""

    at: Hex  # the cursor
    shape: Shape | None = None
    again: Callable[[Hex], Menu] | None = None  # the same menu with the cursor elsewhere
    moving: bool = False  # it picks where whoever's turn it is will move to


def hex_menu(
    title: str,
    start: str,
    then: Callable[[str], Reply],
    hint: Callable[[str], str] | None = None,
    shape: Shape | None = None,
    moving: bool = False,
) -> Menu:
    def help_with(text: str) -> str:
        place = hex_name(hex_at(text))
        return hint(place) if hint else "Use the arrows, click a hex, or type its name."

    def typed(text: str) -> Reply:
        return then(hex_name(hex_at(text)))

    pick = HexPick(hex_at(start), shape, moving=moving)
    return Menu(title, typed=typed, text=start, hint=help_with, board=pick)


def cursor_keys(at: Hex, again: Callable[[Hex], Menu], stops: Iterable[Hex]) -> list[Offer]:
    """For the key bar of a menu with a cursor: the arrows, and Tab to go round `stops`."""
    return [
        Offer("←↑↓→", "cursor", lambda: again(at), "or click a hex", stay=True),
        Offer("tab", "next", lambda: again(following(at, stops)), "jump to someone", stay=True),
    ]


def following(at: Hex, stops: Iterable[Hex]) -> Hex:
    places = list(dict.fromkeys(stops)) or [at]
    return places[(places.index(at) + 1) % len(places) if at in places else 0]


class Picking(Protocol):
    """The tracker, or the map editor."""

    prompts: list[Prompt]

    def choose(self, offer: Offer) -> None: ...


def open_pick(page: Picking, field: Map) -> HexPick | None:
    """That of the menu on top, with its cursor following what has been typed."""
    if not (page.prompts and isinstance(pick := page.prompts[-1].menu.board, HexPick)):
        return None
    if typed := page.prompts[-1].field:
        with suppress(Refusal):
            if field.holds(place := hex_at(typed.text.strip())):
                pick.at = place
    return pick


def point(page: Picking, pick: HexPick, place: Hex) -> None:
    if pick.again:
        page.choose(Offer("", "", partial(pick.again, place), stay=True))
    elif typed := page.prompts[-1].field:
        typed.set(hex_name(place))
        pick.at, typed.suggested = place, True


def confirm(page: Picking) -> None:
    """As Enter would."""
    if offer := page.prompts[-1].key("enter", page.prompts.clear):
        page.choose(offer)


def size_menu(fight: DerpsFight) -> Menu:
    def hint(text: str) -> str:
        width, height = placement.read_size(text)
        return f"{counted(width, 'column')} and {counted(height, 'row')}. A hex is 10 feet across."

    def resize(text: str) -> Action:
        return act("map", size="{} by {}".format(*placement.read_size(text)))

    now = "{} by {}".format(*fight.map.size) if fight.map else ""
    return Menu("How large a map?", typed=resize, text=now, hint=hint)


def putting(who: Fighter, place: Hex) -> Action:
    return act("set", who, field="at", value=hex_name(place))


def walling(verb: str, start: str, end: str) -> Action:
    return act(verb, hexes=[start if start == end else f"{start}-{end}"])


def stretch_menu(verb: str, start: str) -> Menu:
    title = f"{'A wall' if verb == 'wall' else 'Clear'} from {start} to where?"
    then = partial(walling, verb, start)
    return hex_menu(title, start, then, shape=lambda end: stretch(f"{start}-{hex_name(end)}"))


def locking(door: Door) -> Offer:
    verb = "unlock" if door.locked else "lock"
    return Offer("k", verb, act(verb, hex=door.at), privileged=True)


def _door_menu(name: str) -> Menu:
    door = act("door", hex=name)
    offers = [
        Offer("d", "plain", door),
        Offer("l", "locked", door.given(locked="locked")),
        Offer("s", "secret", door.given(secret="secret")),
        Offer("b", "secret and locked", door.given(locked="locked", secret="secret")),
    ]
    return Menu(f"What door at {name}?", offers)


def tools(fight: DerpsFight, at: Hex) -> list[Offer]:
    """The referee's keys at a hex."""
    name = hex_name(at)
    people = [who for who in fight.combatants if who.state not in ("dead", "fled")]
    whom = partial(combatant_menu, f"Put whom at {name}?", people, partial(putting, place=at))
    found = [
        *[Offer("p", "put", whom, "set someone down here")] * bool(people),
        Offer("w", "wall", partial(stretch_menu, "wall", name), "one, or a line"),
        Offer("c", "clear", partial(stretch_menu, "unwall", name), "walls, doors and pits"),
        Offer("d", "door", partial(_door_menu, name), "make one here, or change it"),
        Offer("s", "size", partial(size_menu, fight), "make the map larger or smaller"),
        Offer("X", "no map", act("map", size="off"), "fight on without a map"),
    ]
    if door := fight.map and fight.map.door_at(name):
        verb = "close" if door.open else "open"
        found[:0] = [Offer("o", verb, act(verb, hex=name)), locking(door)]
    return [structs.replace(offer, privileged=True) for offer in found]


def hex_words(fight: DerpsFight, sights: survey.Sights, at: Hex) -> str:
    """The hidden too, who are only ever in the referee's copy of the fight."""
    hidden = [who.name for who in fight.combatants if who.hidden and who.at == hex_name(at)]
    words = sights.contents(at) or "open ground"
    words += "".join(f", in {room.name}" for room in rooms.rooms_at(sights.field, at)[:1])
    return f"{hex_name(at)}: {words}{f'; hidden: {listed(hidden)}' if hidden else ''}."


def look_menu(fight: DerpsFight, sights: survey.Sights, viewer: Fighter | None, at: Hex) -> Menu:
    again, note = partial(look_menu, fight, sights, viewer), "The arrows look round the map."
    if viewer and viewer.at and viewer.at != hex_name(at):
        note = f"{survey.bearing(hex_at(viewer.at), at)} of {viewer.name}."
    done = Offer("enter", "done", lambda: None)
    extras = [done, *tools(fight, at), *cursor_keys(at, again, sights.crowds)]
    title = hex_words(fight, sights, at).removesuffix(".")
    return Menu(title, extras=extras, note=note, board=HexPick(at, again=again))
