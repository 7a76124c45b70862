"""The keys for looking round the map, and the referee's for changing it."""

from functools import partial

from derps_tui.core.hexes import Hex, hex_at, hex_name, stretch
from derps_tui.core.language import quoted
from derps_tui.core.menu import Menu, Offer, combatant_menu
from derps_tui.core.text import counted, listed
from derps_tui.games.derps.hex_menus import HexPick, cursor_keys, hex_menu
from derps_tui.games.derps.landscaping import read_size
from derps_tui.games.derps.map_view import bearing
from derps_tui.games.derps.sights import Sights
from derps_tui.games.derps.state import DerpsFight, Fighter


def size_menu(fight: DerpsFight) -> Menu:
    def hint(text: str) -> str:
        width, height = read_size(text)
        return f"{counted(width, 'column')} and {counted(height, 'row')}. A hex is 10 feet across."

    def line(text: str) -> str:
        return "map {} by {}".format(*read_size(text))

    now = "{} by {}".format(*fight.map.size) if fight.map else ""
    return Menu("How large a map?", typed=line, text=now, hint=hint)


def putting(who: Fighter, place: Hex) -> str:
    return f"{quoted(who.name)}: set at {hex_name(place)}"


def stretch_menu(verb: str, start: str) -> Menu:
    return hex_menu(
        f"{'A wall' if verb == 'wall' else 'Clear'} from {start} to where?",
        start,
        lambda end: f"{verb} {start}" + f"-{end}" * (end != start),
        shape=lambda end: stretch(f"{start}-{hex_name(end)}"),
    )


def tools(fight: DerpsFight, at: Hex) -> list[Offer]:
    """The referee's keys at a hex. Each ends in a line with a fiat verb."""
    name = hex_name(at)
    people = [who for who in fight.combatants if who.state not in ("dead", "fled")]
    whom = partial(combatant_menu, f"Put whom at {name}?", people, partial(putting, place=at))
    return [
        *[Offer("p", "put", whom, "set someone down here")] * bool(people),
        Offer("w", "wall", partial(stretch_menu, "wall", name), "one, or a line"),
        Offer("c", "clear", partial(stretch_menu, "unwall", name), "walls and pits"),
        Offer("s", "size", partial(size_menu, fight), "make the map larger or smaller"),
        Offer("X", "no map", "map off", "fight on without a map"),
    ]


def hex_words(fight: DerpsFight, sights: Sights, at: Hex) -> str:
    """All that the referee knows to be there."""
    hidden = [who.name for who in fight.combatants if who.hidden and who.at == hex_name(at)]
    words = sights.contents(at) or "open ground"
    return f"{hex_name(at)}: {words}{f'; hidden: {listed(hidden)}' if hidden else ''}."


def look_menu(fight: DerpsFight, sights: Sights, viewer: Fighter | None, at: Hex) -> Menu:
    again, note = partial(look_menu, fight, sights, viewer), "The arrows look round the map."
    if viewer and viewer.at and viewer.at != hex_name(at):
        note = f"{bearing(hex_at(viewer.at), at)} of {viewer.name}."
    extras = [
        Offer("enter", "done", lambda: None),
        *tools(fight, at),
        *cursor_keys(at, again, lambda: sights.crowds),
    ]
    title = hex_words(fight, sights, at).removesuffix(".")
    return Menu(title, extras=extras, note=note, board=HexPick(at, again=again))
