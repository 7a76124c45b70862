"""The keys of a DERPS fight."""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from typing import Any

from derps_tui.controls.numbers import after_a_one
from derps_tui.controls.people import adjusters, combatant_menu, pick, target_menu
from derps_tui.core.actions import Action, act
from derps_tui.core.text import valid_name
from derps_tui.games.derps.character.sheet import options
from derps_tui.games.derps.rules import attacks, saving_throws
from derps_tui.games.derps.rules.gear import Armor, Weapon
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.tables.library import DIFFICULTIES
from derps_tui.kit.menu import Menu, Offer, Reply, number_field, number_menu


def offers(scene: DerpsScene, who: Fighter | None) -> list[Offer]:
    fight = scene.fight
    found = _free_offers(scene) if fight.free else []
    if who:
        if fight.phase == "move":
            from derps_tui.games.derps.screens.map_moves import move_offers

            found = move_offers(scene, who)
        else:
            found = _actions(fight, who)
        if not any(offer.key == "enter" for offer in found):
            found.append(Offer("enter", f"{who.name} passes", act("pass")))
        found.append(Offer("space", "pass", act("pass"), "do nothing this turn", bar=True))
        everyone = act("pass", everyone="all")
        found.append(Offer("P", "pass all", everyone, "everyone left in this phase passes"))
    if fight.map and (fight.free or fight.map.doors):
        from derps_tui.games.derps.screens import map_walking

        found += map_walking.offers(scene, who)
    if scene.playable(fight.combatants):
        found.append(Offer("t", "test", partial(_throwers, scene, who), "a Saving Throw", bar=True))
    return found


def _free_offers(scene: DerpsScene) -> list[Offer]:
    people, found = scene.fight.combatants, []
    if scene.playable(who for who in people if who.state != "dead"):
        detail = "who tries something, then how hard it is"
        found.append(Offer("enter", "A Saving Throw", partial(_throwers, scene, None), detail))
    sleepers = [who for who in people if who.wakeable]
    places = {who.at for who in sleepers}
    if wakers := scene.playable(who for who in people if who.alert and who.at in places):

        def whom(waker: Fighter) -> Reply:
            near = [who for who in sleepers if who.at == waker.at]
            return pick("Wake whom?", near, lambda who: act("wake", waker, sleeper=who))

        wake = partial(pick, "Who does the waking?", wakers, whom)
        found.append(Offer("w", "wake", wake, "rouse someone", bar=True))
    return found


def _actions(fight: DerpsFight, who: Fighter) -> list[Offer]:
    found = []
    if target := attacks.likely_target(fight, who):
        same = not fight.map and target.id == who.last_target and who.last_range
        attack = act("attack", target=target, range=who.last_range if same else None)
        found.append(Offer("enter", "attack", attack))
    if len(fight.combatants) > 1:
        menu = partial(_targets, fight, who, "", None, 0)
        found.append(Offer("a", "attack", menu, "pick a target, weapon and range", bar=True))
    sleepers = [c for c in fight.combatants if c.wakeable and c.at == who.at]
    if sleepers:
        wake = partial(combatant_menu, "Wake whom?", sleepers, lambda c: act("wake", sleeper=c))
        friendly = any(sleeper.side == who.side for sleeper in sleepers)
        found.append(Offer("w", "wake", wake, "rouse someone, as the action", bar=friendly))
    title = f"{who.name} tries something"
    deed = partial(_difficulties, title, act("act"), saving_throws.tasks(who))
    return [*found, Offer("T", "act", deed, "a Saving Throw that takes the turn")]


def range_keys(hexes: int, again: Callable[[int], Menu]) -> list[Offer]:
    """For stating the distance, where there is no map."""
    steps = (">", "farther", hexes + 1), ("<", "nearer", max(0, hexes - 1))
    return [Offer(key, label, partial(again, away), stay=True) for key, label, away in steps]


def _targets(fight: DerpsFight, who: Fighter, weapon: str, hexes: int | None, extra: int) -> Menu:
    again = partial(_targets, fight, who)
    names = [each.name for each in attacks.arsenal(fight, who)]
    held = weapon or attacks.default_weapon(fight, who, hexes).name
    extras = adjusters(partial(again, weapon, hexes), extra)
    if len(names) > 1:
        following = names[(names.index(held) + 1) % len(names)]
        extras.insert(0, Offer("tab", "weapon", partial(again, following, hexes, extra), stay=True))
    if not fight.map and any(each.range for each in who.weapons):
        extras += range_keys(hexes or 0, lambda away: again(weapon, away, extra))
    others = [c for c in fight.combatants if c is not who and c.fills_space]
    reached = partial(attacks.in_reach, fight, who)
    others.sort(key=lambda c: (not who.opposes(c), not c.alert, not reached(c)))
    attack = act("attack", weapon=weapon, range=hexes, extra=extra)
    title, likely = f"{who.name} attacks whom?", attacks.likely_target(fight, who)
    return target_menu(title, others, lambda c: attack.given(target=c), likely, extras)


def _throwers(scene: DerpsScene, current: Fighter | None) -> Menu:
    def one(who: Fighter) -> Menu:
        alone = scene.fight.kind == "solo"
        return _difficulties(who.name, act("test", who), saving_throws.tasks(who), alone=alone)

    def party() -> Menu:
        members = [c for c in scene.fight.combatants if c.side == "party" and c.alert]
        known = list(dict.fromkeys(task for c in members for task in saving_throws.tasks(c)))
        return _difficulties("The party", act("test", side="party"), known)

    if scene.seat:
        return one(scene.playable(scene.fight.combatants)[0])
    living = [c for c in scene.fight.combatants if c.state != "dead"]
    if len(living) == 1 and scene.fight.free:
        return one(living[0])
    menu = combatant_menu("Who makes the Saving Throw?", living, one, current)
    if "party" in scene.fight.sides():
        menu.offers = [*menu.offers, Offer("*", "the whole party", party)]
    return menu


def _difficulties(
    title: str,
    throw: Action,
    tasks: list[str],
    ticked: Set[str] = frozenset(),
    extra: int = 0,
    alone: bool = False,
) -> Menu:
    names = {number: name for name, number in DIFFICULTIES.items()}
    again = partial(_difficulties, title, throw, tasks, alone=alone)

    def at(n: int) -> Action:
        return throw.given(difficulty=names.get(n, str(n)), using=sorted(ticked), extra=extra)

    one_or_ten = partial(after_a_one, f"{title}: Difficulty", (1, 10), at)
    found = [Offer("1", "", one_or_ten, rolls=at(1))]
    found += [Offer(str(n % 10), names.get(n, "").title(), at(n)) for n in range(2, 11)]
    for key, task in zip("abcdefghijklmnopqrstuvwxyz", tasks, strict=False):
        label = f"[{'x' if task in ticked else ' '}] {task}"
        found.append(Offer(key, label, partial(again, ticked ^ {task}, extra), stay=True))
    extras = adjusters(partial(again, ticked), extra)
    if alone:
        found.insert(0, Offer(".", "just the sum", throw.given(using=sorted(ticked), extra=extra)))
    return Menu(f"{title}: what Difficulty?", found, extras=extras, cursor=0 if alone else 4)


def setting(who: Fighter, field: str, value: object) -> Action:
    return act("set", who, field=field, value=str(value))


def asking(who: Fighter, field: str, title: str) -> Callable[[], Menu]:
    """For a number to set one of their fields to."""
    return partial(number_field, title, partial(setting, who, field), 0, getattr(who, field))


def listing(
    rows: Iterable[Any], then: Callable[[str], Reply], without: Sequence[str] = ()
) -> list[Offer]:
    """A table's rows with their figures. `then` is given the name of the one picked."""
    return [Offer("", o.value, partial(then, o.value), o.detail) for o in options(rows, without)]


def combatant_offers(scene: DerpsScene, who: Fighter) -> list[Offer]:
    def invent(kind: type[Weapon | Armor], name: str) -> Menu:
        from derps_tui.games.derps.screens import inventing

        return inventing.in_a_fight(who, kind(valid_name(name)))

    def weapons() -> Menu:
        drops = [Offer("", f"drop {w.name}", act("drop", who, item=w.name)) for w in who.weapons]
        arms = listing(scene.library.arms(), partial(setting, who, "weapon"))
        return Menu(
            "Weapons: add or drop, or type a new name", drops + arms, partial(invent, Weapon)
        )

    def armor() -> Menu:
        wear = partial(setting, who, "armor")
        bare = Offer("", "none", wear("none"))
        pieces = [*listing(scene.library.armor, wear), bare]
        return Menu("Armour: pick, or type a new name", pieces, partial(invent, Armor))

    def purse() -> Menu:
        def pay(text: str) -> Action | None:
            # A debt that is left as it stands must not be read as one more payment.
            return None if text in ("", now) else setting(who, "money", text)

        now = str(who.money)
        return Menu("Money: an amount, or a change such as +20 or -5", typed=pay, text=now)

    in_battle = not scene.fight.free
    equals = [c for c in scene.fight.combatants if c is not who and c.strength == who.strength]
    swap = partial(combatant_menu, "Swap with whom?", equals, lambda c: act("swap", who, other=c))
    return [
        Offer("s", "Strength", asking(who, "strength", "Strength now"), bar=True),
        Offer("m", "full Strength", asking(who, "max_strength", "Full Strength")),
        Offer("w", "weapons", weapons),
        Offer("a", "armour", armor),
        Offer("$", "purse", purse),
        *[Offer("V", "Victory Points", asking(who, "vp", "Victory Points"))] * bool(who.accounts),
        *[Offer("=", "swap", swap, "trade places with an equal")] * bool(equals and in_battle),
    ]


def stranger(scene: DerpsScene, adding: Action) -> Reply:
    def armed(start: Action) -> Menu:
        arms = listing(scene.library.arms(), lambda name: start.given(weapon=name))
        return Menu("With what weapon?", arms)

    menu = number_menu("What Strength?", lambda n: armed(adding.given(strength=n)))
    usual = Offer("r", "roll as a character", partial(armed, adding))
    raw = Offer("d", "roll a plain d10", partial(armed, adding.given(raw="d10")))
    menu.offers = [usual, raw, *menu.offers]
    return menu
