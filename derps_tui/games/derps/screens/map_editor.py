"""The builder's map. Each change is an action, run on the opening state."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from derps_tui.controls.people import combatant_menu
from derps_tui.controls.screens import Building
from derps_tui.core import actions, commands, text
from derps_tui.core.documents import Section
from derps_tui.core.encounters import muster
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, told
from derps_tui.core.questions import Answers, by_chance
from derps_tui.core.scene import Scene
from derps_tui.games.derps.map.discovery import see_all
from derps_tui.games.derps.map.hexes import Hex, hex_at, hex_name
from derps_tui.games.derps.map.rooms import rooms_at
from derps_tui.games.derps.map.survey import Sights
from derps_tui.games.derps.rules.movement import on_map
from derps_tui.games.derps.rules.state import DerpsEncounter, DerpsScene, Fighter
from derps_tui.games.derps.screens import map_keys, map_rooms, map_saving
from derps_tui.games.derps.screens.hexes import legend
from derps_tui.games.derps.screens.hexes.ground import Ground
from derps_tui.games.derps.screens.hexes.lighting import Light, Lighting, plain_role
from derps_tui.games.derps.screens.hexes.painting import Painting
from derps_tui.games.derps.screens.hexes.viewport import STEPS, Spot, Viewport, stepped
from derps_tui.games.derps.screens.map_keys import confirm, following, hex_menu, open_pick, point
from derps_tui.kit.cursor import Cursor
from derps_tui.kit.layout import beside, filled, pad, paragraph, rule, section_lines, styled
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.page import Page
from derps_tui.kit.shell import Shell
from derps_tui.kit.spans import Line, Span

LIST_WIDTH = 30
WIDE, LEAST_NOTES = 110, 4  # columns for the map to be centred; rows for the rooms to be listed


class MapEditor(Page):
    def __init__(self, shell: Shell, builder: Building) -> None:
        super().__init__(shell)
        self._builder, self._view, self._list = builder, Viewport(), Cursor()
        self._ground = Ground(self._clicked)
        self._at: Hex = 0, 0
        self._pressed: Hex | None = None
        self._again = False  # the mouse went down where the cursor already was
        self._followed: object = None
        self._margin = 1
        self._stage()
        if self._mapless:
            self.run(actions.act("map", size="on"))
            shell.tell("The encounter now has a map. X takes it away again.")
        if not self._fault:
            self._at = next(iter(self._sights.crowds), self._at)

    @property
    def _encounter(self) -> DerpsEncounter:
        return cast(DerpsEncounter, self._builder.encounter)

    def _anyone_placed(self) -> bool:
        return any("at" in entry for entry in self._encounter.combatants)

    def _muster(self) -> DerpsScene:
        ones = Answers(partial(by_chance, below=lambda _: 0))  # no die decides where anyone starts
        scene = muster(self._encounter, self._builder.game, self._builder.world, [], ones)
        map_saving.hold_the_hidden(scene.fight)
        see_all(scene)
        scene.log.clear()
        return scene

    def _stage(self) -> None:
        self.title, self._fault = f"{self._encounter.name}: the map", ""
        self._mapless = False
        try:
            scene = self._scene = self._muster()
            self._mapless = not scene.fight.map
            self._fight, self._sights = scene.fight, Sights(scene.fight)
        except Refusal as error:
            self._fault = str(error)
            self.prompts.clear()
            return
        casts = map_saving.casts(scene, self._encounter)
        entries = zip(self._encounter.combatants, casts, strict=True)
        self._people = [(who, "at" in entry) for entry, cast in entries for who in cast]
        self._painting = Painting(self._fight, self._sights, self._ground)
        width, height = self._sights.field.size
        self._at = min(self._at[0], width - 1), min(self._at[1], height - 1)
        self.title += f", {width} by {height}"

    def watched(self) -> list[Path]:
        return self._builder.watched()

    def reload(self) -> None:
        self._builder.reload()
        self._stage()

    # Changing it

    def run(self, action: actions.Action) -> None:
        staged = self._scene
        scene: DerpsScene = Scene(staged.game, staged.fight.copy(), staged.answers, staged.world)
        cast_list = map_saving.casts(scene, self._encounter)
        before = [who.at for who in scene.fight.combatants]
        for who in scene.fight.combatants:  # a file does not say which hexes the app chose
            who.put_at = who.at or ""
        commands.run(scene, action)
        map_saving.hold_the_hidden(scene.fight)
        moved = action.actor or before != [who.at for who in scene.fight.combatants]

        def write(encounter: DerpsEncounter) -> None:
            map_saving.write_map(encounter, scene.fight)
            if moved and (action.actor or self._anyone_placed()):
                map_saving.write_places(encounter, cast_list)

        self._change(write)
        if warnings := [t.text for t in told(scene.log, Viewer.REFEREE) if t.tone == "warning"]:
            placed = action.actor or self._anyone_placed()  # or else all have been drawn up anew
            self.shell.warn(warnings[0] if placed else "Everyone has been placed again.")

    def _change(self, change: Callable[[DerpsEncounter], object]) -> None:
        try:
            self._builder.change(change)
        finally:
            self._stage()

    def _remove(self) -> None:
        self._change(map_saving.remove_map)
        self.shell.back()
        self.shell.tell("The map is gone. u brings it back.")

    def _undo(self) -> None:
        self._builder.undo()
        self.reload()
        if self._mapless:
            self.shell.back()

    def _here(self, place: Hex) -> list[Fighter]:
        return [who for who, _ in self._people if who.at == hex_name(place)]

    def _put(self, who: Fighter, name: str) -> actions.Action:
        self._at = on_map(self._fight, name)
        return map_keys.putting(who, self._at)

    def _carry(self, who: Fighter) -> Menu:
        start = who.at or hex_name(self._at)
        return hex_menu(f"{who.name} starts where?", start, partial(self._put, who))

    def _pick_up(self) -> Menu:
        if len(here := self._here(self._at)) == 1:
            return self._carry(here[0])
        return combatant_menu("Move whom?", here, self._carry)

    def _put_here(self) -> Menu:
        name, people = hex_name(self._at), [who for who, _ in self._people]
        return combatant_menu(f"Who starts at {name}?", people, lambda who: self._put(who, name))

    def _tour(self) -> None:
        self._at = following(self._at, (hex_at(who.at) for who, _ in self._people if who.at))

    def _wall_verb(self, place: Hex) -> str:
        return "unwall" if self._sights.terrain(place) else "wall"

    def _door(self) -> actions.Action:
        return map_rooms.next_door(self._sights.field, hex_name(self._at))

    def _entrance(self) -> None:
        if self._sights.terrain(self._at):
            raise Refusal("The entrance must be open floor.")
        self._change(partial(map_saving.write_entrance, at=hex_name(self._at)))
        self.shell.tell(f"The party comes in at {hex_name(self._at)}.")

    def offers(self) -> list[Offer]:
        found = [] if self._fault else [*self._tools(), *self._view.offers()]
        if self._anyone_placed():
            auto = partial(self._change, map_saving.unplace)
            found.append(Offer("a", "automatic", auto, "let the app place everyone", bar=True))
        if self._builder.can_undo:
            found.append(Offer("u", "undo", self._undo, "the last change made here", bar=True))
        return [*found, Offer("X", "no map", self._remove, "fight without one", bar=True)]

    def _tools(self) -> list[Offer]:
        name, verb = hex_name(self._at), self._wall_verb(self._at)
        label = "wall" if verb == "wall" else "clear"
        here, line = actions.act(verb, hexes=[name]), partial(map_keys.stretch_menu, verb, name)
        room = partial(map_rooms.room_menu, self._sights.field, self._at, self._change)
        found = [
            Offer("w", label, here, "put a wall here, or take it down", bar=True, id="wall"),
            Offer("l", "line", line, "the same along a line; or drag one", bar=True),
            Offer("d", "door", self._door, "then locked, secret and none; or click it", bar=True),
            Offer("r", "room", room, "name it, and write its notes", bar=True),
            Offer("e", "entrance", self._entrance, "where a party with no hexes starts"),
            Offer("s", "size", partial(map_keys.size_menu, self._fight), bar=True),
        ]
        if self._people:
            found.append(Offer("p", "place", self._put_here, "choose who starts here", bar=True))
            found.append(Offer("tab", "next", self._tour, "jump to someone", bar=True))
        if self._here(self._at):
            found.insert(0, Offer("enter", "move", self._pick_up, "or drag them", bar=True))
        return found

    # The cursor and the mouse

    def choose(self, offer: Offer) -> None:
        self.shell.choose(offer, self)

    def key(self, key: str) -> bool:
        self._margin, self._pressed = 1, None
        if self._fault:
            return False
        field = self._sights.field
        if key not in STEPS:
            return bool(open_pick(self, field)) and self._view.zoom_key(key)
        if pick := open_pick(self, field):
            point(self, pick, stepped(pick.at, key, field.size))
        elif not self.prompts:
            self._at = stepped(self._at, key, field.size)
        return bool(pick) or not self.prompts

    def _clicked(self, place: Hex) -> None:
        self._margin = 0
        if pick := open_pick(self, self._sights.field):
            point(self, pick, place)
            confirm(self)
        elif not self.prompts:
            self._again = place == self._at
            self._at = self._pressed = place

    def release(self, click: object) -> None:
        """A drag moves someone; or from anywhere else, draws or clears a line of wall."""
        start, self._pressed = self._pressed, None
        if start and isinstance(click, Spot) and click.place != start:
            end = hex_name(click.place)
            if here := self._here(start):
                self.run(self._put(here[-1], end))
            else:
                self.run(map_keys.walling(self._wall_verb(start), hex_name(start), end))
        elif start and self._again and self._sights.terrain(start):
            self.run(self._door())

    # Drawing

    def menu_rows(self, height: int) -> int:
        return 3

    def status(self, width: int) -> list[Line]:
        if self._fault:
            return []
        tip = "Drag someone to move them, or a line of wall. Click a wall twice for a door."
        words = map_keys.hex_words(self._fight, self._sights, self._at)
        words += " The entrance." * (self._sights.field.entrance == hex_name(self._at))
        if room := next(iter(rooms_at(self._sights.field, self._at)), None):
            tip = " ".join(room.notes.split()) or tip
        return [rule(width), paragraph(words, width, "bold")[0], paragraph(tip, width, "dim")[0]]

    def body(self, width: int, height: int) -> list[Line]:
        if self._fault:
            return [[], *paragraph(f"The map cannot be drawn: {self._fault}", width, "warning")]
        view, field = self._view, self._sights.field
        room = width - min(LIST_WIDTH, width * 5 // 16) - 1
        view.choose_scale(field.size, room, self.shell.size[1] - 6)  # the same under any menu
        view.resize(room, height)
        pick = open_pick(self, field)
        cursor = pick.at if pick else self._at
        if self._followed != (followed := (cursor, view.shown, view.scale)):
            self._followed = followed
            view.show(cursor, self._margin)
        lit = Lighting().marking(pick.shape(cursor) if pick and pick.shape else ())
        lit[cursor] = Light(tint="cursor")
        side, hint = width - room - 1, view.zoom_hint()
        marks = [*legend.marks(self._painting, view), *[hint] * bool(hint)]
        key = legend.flowed(marks, side, height // 3)
        above = height - len(key)
        panel = [*filled(self._cast(side, above), above), *key]
        drawn = self._painting.draw(view, lit, {})
        if width >= WIDE:
            drawn = self._framed(drawn, room, height)
        return beside(drawn, panel, room, height)

    def _framed(self, drawn: list[Line], width: int, height: int) -> list[Line]:
        """In the middle of its pane, above the rooms' notes. Neither moves when a menu opens."""
        spare = self.shell.size[1] - 7 - len(drawn)
        rooms = self._sights.field.rooms
        facts = [(room.name, " ".join(room.notes.split()) or " ") for room in rooms]
        notes = section_lines([Section("Rooms", facts)], width) if spare >= LEAST_NOTES else []
        if len(notes) > spare > 0:
            notes[spare - 1 :] = [[Span(" … r on a room shows its notes", "dim")]]
        above = max(0, min((spare - len(notes)) // 2, height - len(drawn)))
        margin = Span(" " * ((width - self._view.width) // 2))
        return [*filled([], above), *([margin, *line] for line in drawn), *notes]

    def _cast(self, width: int, height: int) -> list[Line]:
        people, name = self._people, hex_name(self._at)
        if not people:
            return paragraph("Nobody is in the encounter yet.", width, "dim")
        self._list.at = next((i for i, p in enumerate(people) if p[0].at == name), self._list.at)
        lines = [[Span(f" {text.counted(len(people), 'combatant')}", "dim")]]
        for index in self._list.window(len(people), height - 1):
            who, placed = people[index]
            token = " ? " if who.hidden else self._sights.token(who)
            line = [
                Span(f" {token} {pad(who.name, max(5, width - 14))} ", plain_role(who)),
                Span(f"{who.at or ''}{'' if placed else ' auto'}".strip(), "" if placed else "dim"),
            ]
            carry = partial(self.choose, Offer("", "", partial(self._carry, who)))
            lines.append(styled(line, "selected" * (who.at == name), carry))
        return lines
