"""The map of a running fight: it follows the action, and takes the cursor keys and the mouse."""

from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from derps_tui.core.errors import Refusal
from derps_tui.core.hexes import Hex, hex_at
from derps_tui.core.language import parse, quoted
from derps_tui.core.lines import Line
from derps_tui.core.menu import Menu, Offer
from derps_tui.games.derps import attacks, map_keys
from derps_tui.games.derps.hex_menus import HexPick
from derps_tui.games.derps.move_keys import Mover
from derps_tui.games.derps.sights import Sights
from derps_tui.games.derps.state import DerpsFight, Fighter
from derps_tui.ui.hexes.legend import legend
from derps_tui.ui.hexes.lighting import Aiming, Lighting, Moving
from derps_tui.ui.hexes.painting import Light, Painting, Spot
from derps_tui.ui.hexes.picking import confirm, open_pick, point
from derps_tui.ui.hexes.viewport import STEPS, Viewport, stepped

if TYPE_CHECKING:
    from derps_tui.ui.pages.tracker import Tracker

ROSTER_WIDTH = 48  # what the order would like to keep
LEGEND_ROWS = 3
ARROWS = ("left", "right", "up", "down")


class Moment:
    """What is worked out once for each state of the fight."""

    def __init__(
        self, live: "LiveMap", fight: DerpsFight, turn: Fighter | None, known: bool
    ) -> None:
        self.fight, self.turn, self.sights = fight, turn, Sights(fight)
        self.painting = Painting(fight, self.sights, live.clicked)
        self.actor = turn if known else None  # a player's seat cannot work out an NPC's reach
        self.mover = Mover(fight, self.actor) if self.actor and fight.phase == "move" else None
        self.home = hex_at(turn.at) if turn and turn.at else next(iter(self.sights.crowds), (0, 0))
        self.lightings: dict[tuple[str, bool], tuple[Lighting, Hex | None]] = {}

    @cached_property
    def moving(self) -> Lighting:
        return Moving(self.mover) if self.mover else Lighting()


class LiveMap:
    def __init__(self, tracker: "Tracker") -> None:
        self._tracker, self._view = tracker, Viewport()
        self._moment: Moment | None = None
        self._followed: object = None
        self._pressed: Hex | None = None  # where the mouse went down, while that may start a drag
        self._margin = 1

    @property
    def now(self) -> Moment:
        fight = cast(DerpsFight, self._tracker.session.fight)
        if not self._moment or self._moment.fight is not fight:
            turn = cast("Fighter | None", self._tracker.turn)
            self._moment = Moment(self, fight, turn, bool(turn and self._tracker.knows(turn)))
        return self._moment

    # Keys and the mouse

    def offers(self) -> list[Offer]:
        return [Offer("M", "map", self._look, "look round; put people down; walls and size")]

    def _look(self, place: Hex | None = None) -> Menu:
        now = self.now
        return map_keys.look_menu(now.fight, now.sights, now.turn, place or now.home)

    def _my_move(self) -> Mover | None:
        """At a shared table, only the mover's own seat has the key."""
        return self.now.mover if any(o.label == "move" for o in self._tracker.offers()) else None

    def _open(self, menu: Menu) -> None:
        self._tracker.shell.choose(Offer("", "", lambda: menu), self._tracker)

    def key(self, key: str) -> bool:
        tracker, field = self._tracker, self.now.sights.field
        self._margin, self._pressed = 1, None
        if not (pick := open_pick(tracker, field)):
            free = key in ARROWS and not tracker.prompts and not tracker.roster.browsing
            if mover := self._my_move() if free else None:
                self._open(mover.menu(stepped(mover.start, key, field.size)))
            return bool(mover)
        if key in STEPS:
            point(tracker, pick, stepped(pick.at, key, field.size))
            return True
        menu = tracker.prompts[-1].menu
        keys = {offer.key: offer for offer in [*menu.offers, *menu.extras]}
        if pick.moving and "/" in keys and key not in keys and key.isupper():
            tracker.shell.choose(keys["/"], tracker)  # a capital starts a hex's name
        return False

    def clicked(self, place: Hex) -> None:
        tracker, now = self._tracker, self.now
        self._margin = 0  # nothing may scroll from under the pointer
        pick = open_pick(tracker, now.sights.field)
        if pick and (pick.moving or not pick.again):
            point(tracker, pick, place)
            confirm(tracker)
        elif pick or not tracker.prompts:
            self._pressed = place
            if pick:
                point(tracker, pick, place)
            else:
                self._open(mover.menu(place) if (mover := self._my_move()) else self._look(place))
        else:
            names = {who.name for who in now.sights.crowds.get(place, ())}
            if offer := next((o for o in tracker.prompts[-1].offers() if o.label in names), None):
                tracker.shell.choose(offer, tracker)

    def release(self, click: object) -> None:
        """Dragging whoever is to move is their move. Dragging anyone else is the referee's hand."""
        start, self._pressed, now = self._pressed, None, self.now
        if not (start and isinstance(click, Spot) and click.place != start):
            return
        if crowd := now.sights.crowds.get(start):
            mover = self._my_move()
            if mover and mover.start == start:
                line = mover.line(click.place)
            else:
                line = map_keys.putting(crowd[-1], click.place)
            self._tracker.prompts.clear()
            self._tracker.shell.choose(Offer("", "", line), self._tracker)

    # Drawing

    def width(self, available: int) -> int:
        room = max(available // 2, available - ROSTER_WIDTH - max(0, available - 130) // 3)
        rows = self._tracker.shell.size[1] * 2 // 3 - 3 - LEGEND_ROWS
        self._view.choose_scale(self.now.sights.field.size, room, rows)
        return max(self._view.width, min(room, 30))

    def height(self) -> int:
        self.width(self._tracker.shell.size[0])
        return self._view.height + LEGEND_ROWS + 1

    def draw(self, width: int, height: int) -> list[Line]:
        now, view = self.now, self._view
        view.fit(width, height - min(LEGEND_ROWS, height // 4))
        pick = open_pick(self._tracker, now.sights.field)
        lighting, aim = self._lighting(pick)
        self._follow(aim, bool(pick))
        marked: list[Hex] = []
        if pick and pick.shape:
            marked = list(pick.shape(pick.at))
        elif now.mover and aim and lighting is now.moving:
            marked = now.mover.path(aim)
        special = lighting.marking(marked)
        if now.turn:
            special[now.home] = Light("", "selected")
        if aim and (pick or aim != now.home):
            mark = special.get(aim, lighting.on(aim)).mark
            special[aim] = Light(mark, "bold cursor")
        now.painting.tags, paint, on = lighting.tags, now.painting.hex, lighting.on
        lines = view.draw(lambda place, scale: paint(place, scale, special.get(place) or on(place)))
        focus = aim or now.home
        return lines + legend(now.sights, view, lighting.key, focus, width, height - len(lines))

    def _follow(self, aim: Hex | None, picking: bool) -> None:
        """Only when the action moves, so that a map scrolled by hand stays where it was put."""
        now, view = self.now, self._view
        if self._followed == (followed := (now, aim, view.shown)):
            return
        self._followed = followed
        if picking and aim:
            view.show(aim, self._margin)
            return
        view.show(now.home, now.mover.walk if now.mover else 3)
        if aim:
            view.show(aim, 1)
            view.show(aim if self._tracker.prompts else now.home)

    def _lighting(self, pick: HexPick | None) -> tuple[Lighting, Hex | None]:
        """For the menu that is open, or else for what Enter would do; and the hex it points at."""
        tracker, now = self._tracker, self.now
        if pick:
            return now.moving if pick.moving else Lighting(), pick.at
        if tracker.prompts:
            offer = tracker.prompts[-1].highlighted()
        else:
            offer = next((offer for offer in tracker.offers() if offer.key == "enter"), None)
        key = offer.then if offer and isinstance(offer.then, str) else "", bool(tracker.prompts)
        if key not in now.lightings:
            now.lightings[key] = self._lighting_for(*key)
        lighting, aim = now.lightings[key]
        if tracker.prompts and offer and not aim:
            named = (c for c in now.fight.combatants if c.name == offer.label)
            aim = next((hex_at(c.at) for c in named if c.at and c.fills_space), None)
        return lighting, aim

    def _lighting_for(self, line: str, in_menu: bool) -> tuple[Lighting, Hex | None]:
        now, verb, given = self.now, "", {}
        with suppress(Refusal):
            command = parse(line, self._tracker.session.scene())
            verb, given = command.verb.name, command.arguments
        if now.mover and not in_menu:
            return now.moving, hex_at(given["hex"]) if given.get("hex") else None
        if not now.actor or now.mover or (in_menu and verb != "attack"):
            return Lighting(), None
        weapons = attacks.arsenal(now.fight, now.actor)
        weapons = [each for each in weapons if each.name == given.get("weapon")] or weapons
        if now.fight.second_blow:
            weapons = [now.fight.hands]
        target = given.get("target")
        aiming = Aiming(now.sights, now.actor, weapons, partial(self._chance, in_menu), in_menu)
        return aiming, hex_at(target.at) if target and target.at else None

    def _chance(self, in_menu: bool, foe: Fighter) -> str:
        offers = self._tracker.prompts[-1].menu.offers if in_menu else ()
        usual = Offer("", "", f"attack {quoted(foe.name)}")
        return self._tracker.chance_of(next((o for o in offers if o.label == foe.name), usual))
