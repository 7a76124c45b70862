"""Keeping those in unseen rooms hidden, and showing a room in the step that opens it."""

from collections.abc import Sequence

from derps_tui.core import roster
from derps_tui.core.log import plain, series
from derps_tui.core.text import listed
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.grid import layout_of
from derps_tui.games.derps.map.hexes import Hex, Map, hex_at
from derps_tui.games.derps.map.standing import settle
from derps_tui.games.derps.rules.state import DerpsScene, Fighter


def see_from(scene: DerpsScene, field: Map, places: Sequence[Hex]) -> None:
    """All that is open to these hexes has now been seen."""
    layout, before = layout_of(field), rooms.seen_hexes(field)
    if not (new := rooms.open_to(layout, places) & ~before):
        return
    field.seen = layout.bare.pack(before | new)
    if found := rooms.rooms_in(field, new):
        scene.say("The party sees {}.", plain(listed(room.name for room in found)), tone="title")
    for room in found:
        if room.notes:
            scene.say("{}: {}", room.name, " ".join(room.notes.split()), tone="dim", secret=True)


def shut_away(field: Map, people: Sequence[Fighter]) -> None:
    """Hide whichever of them are where the party has not seen."""
    if not field.doors or all(who.player for who in people):
        return
    bare = layout_of(field).bare
    known = [who for who in people if not (who.player or who.undiscovered)]
    for who in bare.among(bare.open & ~rooms.seen_hexes(field), known):
        who.undiscovered, who.lurks, who.hidden = True, who.hidden, True


def uncover(scene: DerpsScene) -> None:
    """After anything that changes where people are, or what is open."""
    fight = scene.fight
    if (field := fight.map) and field.doors:
        eyes = [hex_at(who.at) for who in rooms.explorers(fight.combatants) if who.at]
        see_from(scene, field, eyes)
        shut_away(field, fight.combatants)
    if field and (waiting := [who for who in fight.combatants if who.undiscovered]):
        in_sight = layout_of(field).bare.among(rooms.seen_hexes(field), waiting)
        bring_on(scene, in_sight + [who for who in waiting if not who.at])


def see_all(scene: DerpsScene) -> None:
    """For the map editor, where nothing waits to be found."""
    if (field := scene.fight.map) and field.doors:
        bare = layout_of(field).bare
        field.seen = bare.pack(bare.whole)
        uncover(scene)


def bring_on(scene: DerpsScene, people: Sequence[Fighter]) -> None:
    """Their room has been seen. Those who were hiding in it still are."""
    found = [who for who in people if not who.lurks]
    for who in people:
        who.hidden, who.undiscovered, who.lurks = who.lurks, False, False
    if found:
        roster.introduce(scene, *found)
        settle(scene, found, gathering=True)
        scene.say(
            "{} {} there.", series(found), plain("are" if found[1:] else "is"), tone="warning"
        )
