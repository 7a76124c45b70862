"""The map of a running fight: it follows the action, and takes the cursor keys and the mouse."""

from functools import cached_property
from typing import cast

from derps_tui.controls.screens import Tracking
from derps_tui.core.actions import Action, act
from derps_tui.core.log import Viewer
from derps_tui.core.view import View
from derps_tui.games.derps.map.hexes import Hex, hex_at
from derps_tui.games.derps.map.survey import Sights, focus
from derps_tui.games.derps.rules import attacks
from derps_tui.games.derps.rules.state import DerpsFight, Fighter
from derps_tui.games.derps.screens import map_keys
from derps_tui.games.derps.screens.hexes.ground import Ground
from derps_tui.games.derps.screens.hexes.legend import legend
from derps_tui.games.derps.screens.hexes.lighting import Aiming, Light, Lighting, Moving
from derps_tui.games.derps.screens.hexes.painting import Painting
from derps_tui.games.derps.screens.hexes.viewport import STEPS, Spot, Viewport, stepped
from derps_tui.games.derps.screens.map_moves import Mover
from derps_tui.kit.menu import Menu, Offer, leading_to
from derps_tui.kit.spans import Line

ROSTER_WIDTH = 44  # what the order would like to keep
LEGEND_ROWS = 3
AHEAD = 3  # hexes kept in view round the action
ARROWS = ("left", "right", "up", "down")


class Moment:
    """What is worked out once for each state of the fight."""

    def __init__(self, ground: Ground, view: View) -> None:
        fight, turn = cast(DerpsFight, view.fight), cast("Fighter | None", view.turn)
        self.view, self.fight, self.turn, self.sights = view, fight, turn, Sights(fight)
        self.painting = Painting(fight, self.sights, ground)
        self.actor = turn if turn and view.knows(turn) else None  # an NPC's reach is a secret
        self.mover = Mover(fight, self.actor) if self.actor and fight.phase == "move" else None
        self.home = focus(fight, turn)
        self.lit_for: tuple[Action | None, bool] | None = None
        self.lit: tuple[Lighting, Hex | None] = Lighting(), None

    @cached_property
    def moving(self) -> Lighting:
        return Moving(self.mover) if self.mover else Lighting()


class LiveMap:
    def __init__(self, tracker: Tracking) -> None:
        self._tracker, self._view, self._ground = tracker, Viewport(), Ground(self.clicked)
        self._available = 0  # the width that it last had to share with the order
        self._moment: Moment | None = None
        self._followed: object = None
        self._pressed: Hex | None = None  # where the mouse went down, while that may start a drag
        self._margin = 1

    @property
    def now(self) -> Moment:
        if not self._moment or self._moment.view is not self._tracker.view:
            self._moment = Moment(self._ground, self._tracker.view)
        return self._moment

    # Keys and the mouse

    def offers(self) -> list[Offer]:
        tools = "; put people down; walls, doors and size" * self._referee
        return [Offer("M", "map", self._look, f"look round{tools}"), *self._view.offers()]

    @property
    def _referee(self) -> bool:
        return self._tracker.view.viewer is Viewer.REFEREE

    def _look(self, place: Hex | None = None) -> Menu:
        now = self.now
        return map_keys.look_menu(now.fight, now.sights, now.turn, place or now.home)

    def _my_move(self) -> Mover | None:
        """At a shared table, only the mover's own seat has the key."""
        return self.now.mover if self._tracker.player else None

    def _walk(self, place: Hex | None) -> bool:
        """With no battle, open the cursor that moves the party, if this user has one to move."""
        offers = self._tracker.offers() if self.now.fight.free else []
        if not (walk := next((offer for offer in offers if offer.key == "m"), None)):
            return False
        self._tracker.choose(walk)
        pick = map_keys.open_pick(self._tracker, self.now.sights.field)
        if pick and place:
            map_keys.point(self._tracker, pick, place)
        return bool(pick)

    def key(self, key: str) -> bool:
        tracker, field = self._tracker, self.now.sights.field
        self._margin, self._pressed = 1, None
        pick = map_keys.open_pick(tracker, field)
        if tracker.prompts and (pick or not tracker.prompts[-1].field) and self._view.zoom_key(key):
            return True
        if not pick:
            free = key in ARROWS and not tracker.prompts and not tracker.browsing
            if mover := self._my_move() if free else None:
                tracker.choose(leading_to(mover.menu(stepped(mover.start, key, field.size))))
            elif free and self._walk(None):
                return self.key(key)
            return bool(mover)
        if key in STEPS:
            map_keys.point(tracker, pick, stepped(pick.at, key, field.size))
            return True
        menu = tracker.prompts[-1].menu
        keys = {offer.key: offer for offer in [*menu.offers, *menu.extras]}
        if pick.moving and "/" in keys and key not in keys and key.isupper():
            tracker.choose(keys["/"])  # a capital starts a hex's name
        return False

    def clicked(self, place: Hex) -> None:
        tracker, now = self._tracker, self.now
        self._margin = 0  # nothing may scroll from under the pointer
        pick = map_keys.open_pick(tracker, now.sights.field)
        if pick and pick.again and now.fight.free and pick.at != place:
            map_keys.point(tracker, pick, place)  # a second click on it goes there
        elif pick and (pick.moving or not pick.again):
            map_keys.point(tracker, pick, place)
            map_keys.confirm(tracker)
        elif pick or not tracker.prompts:
            self._pressed = place
            if pick:
                map_keys.point(tracker, pick, place)
            elif not self._walk(place):
                mover = self._my_move()
                tracker.choose(leading_to(mover.menu(place) if mover else self._look(place)))
        else:
            offers = tracker.prompts[-1].offers()
            if offer := next((o for o in offers if _place_of(o.about) == place), None):
                tracker.choose(offer)

    def release(self, click: object) -> None:
        """Dragging whoever is to move is their move. Dragging anyone else is the referee's hand."""
        start, self._pressed, now = self._pressed, None, self.now
        if not (start and isinstance(click, Spot) and click.place != start):
            return
        if (mover := self._my_move()) and mover.start == start:
            action = mover.action(click.place)
        elif self._referee and (crowd := now.sights.crowds.get(start)):
            action = map_keys.putting(crowd[-1], click.place)
        else:
            return
        self._tracker.prompts.clear()
        self._tracker.choose(leading_to(action))

    # Drawing

    def width(self, available: int) -> int:
        self._available = available
        room = max(available // 2, available - ROSTER_WIDTH - max(0, available - 130) // 3)
        rows = self._tracker.shell.size[1] * 2 // 3 - 3 - LEGEND_ROWS
        self._view.choose_scale(self.now.sights.field.size, room, rows)
        return max(self._view.width, min(room, 30))

    def height(self) -> int:
        self.width(self._available or self._tracker.shell.size[0])
        return self._view.height + LEGEND_ROWS + 1

    def draw(self, width: int, height: int) -> list[Line]:
        now, view = self.now, self._view
        view.resize(width, height - min(LEGEND_ROWS, height // 4))
        pick = map_keys.open_pick(self._tracker, now.sights.field)
        lighting, aim = self._lighting(pick)
        self._follow(aim, bool(pick))
        marked: list[Hex] = []
        if pick and pick.shape:
            marked = list(pick.shape(pick.at))
        elif now.mover and aim and lighting is now.moving:
            marked = now.mover.path(aim)
        lights = lighting.over(view) | lighting.marking(marked)
        if now.turn:
            lights[now.home] = Light(tint="selected")
        if aim and (pick or aim != now.home):
            lights[aim] = Light(lights.get(aim, Light()).mark, tint="bold cursor")
        lines = now.painting.draw(view, lights, lighting.tags)
        left = height - len(lines)
        return lines + legend(now.painting, view, lighting.key, aim or now.home, width, left)

    def _follow(self, aim: Hex | None, picking: bool) -> None:
        """Only when the action moves, so that a map scrolled by hand stays where it was put."""
        now, view = self.now, self._view
        if self._followed == (followed := (now, aim, view.shown, view.scale)):
            return
        self._followed = followed
        if picking and aim:
            # Exploring, it looks far enough ahead that the move itself scrolls nothing.
            view.show(aim, AHEAD + 1 if self._margin and now.fight.free else self._margin)
            return
        view.show(now.home, now.mover.walk if now.mover else AHEAD)
        if aim:
            view.show(aim, 1)
            view.show(aim if self._tracker.prompts else now.home)

    def _lighting(self, pick: map_keys.HexPick | None) -> tuple[Lighting, Hex | None]:
        """For the menu that is open, or else for what Enter would do; and the hex it points at."""
        tracker, now = self._tracker, self.now
        if pick:
            return now.moving if pick.moving else Lighting(), pick.at
        if tracker.prompts:
            offer = tracker.prompts[-1].highlighted()
        else:
            offer = next((offer for offer in tracker.offers() if offer.key == "enter"), None)
        action = offer.then if offer and isinstance(offer.then, Action) else None
        wanted = action, bool(tracker.prompts)
        if wanted != now.lit_for:
            now.lit_for, now.lit = wanted, self._lighting_for(*wanted)
        lighting, aim = now.lit
        return lighting, aim or (_place_of(offer.about) if offer else None)

    def _lighting_for(self, action: Action | None, in_menu: bool) -> tuple[Lighting, Hex | None]:
        now, given = self.now, action.arguments if action else {}
        if now.mover and not in_menu:
            return now.moving, hex_at(given["hex"]) if "hex" in given else None
        if not now.actor or now.mover or (in_menu and not (action and action.verb == "attack")):
            return Lighting(), None
        weapons = attacks.arsenal(now.fight, now.actor)
        weapons = [each for each in weapons if each.name == given.get("weapon")] or weapons
        if now.fight.second_blow:
            weapons = [now.fight.hands]
        attack = action if action and in_menu else act("attack")

        def chances(foes: list[Fighter]) -> list[str]:
            if not self._tracker.player:  # another seat's turn
                return [""] * len(foes)
            return self._tracker.chances([attack.given(target=foe) for foe in foes])

        target = next((c for c in now.fight.combatants if c.name == given.get("target")), None)
        return Aiming(now.sights, now.actor, weapons, chances, in_menu), _place_of(target)


def _place_of(who: object) -> Hex | None:
    """Of what an offer is about: someone, or a hex."""
    if isinstance(who, tuple):
        return who
    return hex_at(who.at) if isinstance(who, Fighter) and who.at and who.fills_space else None
