"""The keys of a DERPS fight, each leading to a line of the fight language."""

from functools import partial

from derps_tui.core.language import quoted
from derps_tui.core.menu import (
    Menu,
    Offer,
    Reply,
    adjusted,
    adjusters,
    combatant_menu,
    number_field,
    number_menu,
)
from derps_tui.games.derps import attacks, harm, move_keys, saving_throws, turns
from derps_tui.games.derps.library import DIFFICULTIES
from derps_tui.games.derps.sheet import armor_options, weapon_options
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter


def offers(scene: DerpsScene) -> list[Offer]:
    fight = scene.fight
    who = turns.turn(fight)
    found = []
    if who and fight.phase == "act":
        found += _actions(fight, who)
    if who and fight.phase == "move":
        found += move_keys.offers(scene, who)
    if who:
        if not any(offer.key == "enter" for offer in found):
            found.append(Offer("enter", f"{who.name} passes", "pass"))
        found.append(Offer("space", "pass", "pass", "do nothing this turn", bar=True))
        found.append(Offer("P", "pass all", "pass all", "everyone left in this phase passes"))
    if fight.combatants:
        found.append(Offer("t", "test", lambda: _throwers(fight, who), "a Saving Throw", bar=True))
    return found


def _actions(fight: DerpsFight, who: Fighter) -> list[Offer]:
    found = []
    if target := attacks.likely_target(fight, who):
        same = not fight.map and target.id == who.last_target and who.last_range
        line = _attack_line(target, "", who.last_range if same else None, 0)
        found.append(Offer("enter", "attack", line))
    if len(fight.combatants) > 1:
        menu = partial(_targets, fight, who, "", None, 0)
        found.append(Offer("a", "attack", menu, "pick a target, weapon and range", bar=True))
    sleepers = [c for c in fight.combatants if harm.can_be_woken(c) and c.at == who.at]
    if sleepers:
        wake = partial(combatant_menu, "Wake whom?", sleepers, lambda c: f"wake {quoted(c.name)}")
        friendly = any(sleeper.side == who.side for sleeper in sleepers)
        found.append(Offer("w", "wake", wake, "rouse someone, as the action", bar=friendly))
    act = partial(_difficulties, f"{who.name} tries something", "act", saving_throws.tasks(who))
    return [*found, Offer("T", "act", act, "a Saving Throw that takes the turn")]


def _attack_line(target: Fighter, weapon: str, hexes: int | None, extra: int) -> str:
    line = f"attack {quoted(target.name)}" + (f" with {quoted(weapon)}" if weapon else "")
    return adjusted(line + ("" if hexes is None else f" range {hexes}"), extra)


def _targets(fight: DerpsFight, who: Fighter, weapon: str, hexes: int | None, extra: int) -> Menu:
    again = partial(_targets, fight, who)
    names = [each.name for each in attacks.arsenal(fight, who)]
    held = weapon or attacks.default_weapon(fight, who, hexes).name
    extras = adjusters(partial(again, weapon, hexes), extra)
    if len(names) > 1:
        following = names[(names.index(held) + 1) % len(names)]
        extras.insert(0, Offer("tab", "weapon", partial(again, following, hexes, extra), stay=True))
    if not fight.map and any(each.range for each in who.weapons):
        extras += [
            Offer(">", "farther", partial(again, weapon, (hexes or 0) + 1, extra), stay=True),
            Offer(
                "<", "nearer", partial(again, weapon, max(0, (hexes or 0) - 1), extra), stay=True
            ),
        ]
    others = [c for c in fight.combatants if c is not who and c.fills_space]
    others.sort(
        key=lambda c: (c.side == who.side, not c.alert, not attacks.in_reach(fight, who, c))
    )
    return combatant_menu(
        f"{who.name} attacks whom?",
        others,
        lambda target: _attack_line(target, weapon, hexes, extra),
        attacks.likely_target(fight, who),
        extras,
        rolls=True,
    )


def _throwers(fight: DerpsFight, current: Fighter | None) -> Menu:
    def one(who: Fighter) -> Menu:
        return _difficulties(who.name, f"{quoted(who.name)}: test", saving_throws.tasks(who))

    def party() -> Menu:
        members = [c for c in fight.combatants if c.side == "party" and c.alert]
        known = list(dict.fromkeys(task for c in members for task in saving_throws.tasks(c)))
        return _difficulties("The party", "test", known, ending=" for party")

    living = [c for c in fight.combatants if c.state != "dead"]
    menu = combatant_menu("Who makes the Saving Throw?", living, one, current)
    if "party" in fight.sides():
        menu.offers = [*menu.offers, Offer("*", "the whole party", party)]
    return menu


def _difficulties(
    title: str,
    start: str,
    tasks: list[str],
    ticked: frozenset[str] = frozenset(),
    extra: int = 0,
    ending: str = "",
) -> Menu:
    using = " using " + ", ".join(map(quoted, sorted(ticked))) if ticked else ""
    names = {number: name for name, number in DIFFICULTIES.items()}
    levels = [
        Offer(
            str(number % 10),
            names.get(number, "").title(),
            adjusted(f"{start} {names.get(number, number)}{using}{ending}", extra),
        )
        for number in range(1, 11)
    ]
    again = partial(_difficulties, title, start, tasks, ending=ending)
    ticks = [
        Offer(
            key,
            f"[{'x' if task in ticked else ' '}] {task}",
            partial(again, ticked ^ {task}, extra),
            stay=True,
        )
        for key, task in zip("abcdefghijklmnopqrstuvwxyz", tasks, strict=False)
    ]
    extras = adjusters(partial(again, ticked), extra)
    return Menu(f"{title}: what Difficulty?", [*levels, *ticks], extras=extras, cursor=4)


def combatant_offers(scene: DerpsScene, who: Fighter) -> list[Offer]:
    subject = f"{quoted(who.name)}: "

    def number(title: str, field: str, now: int) -> Menu:
        return number_field(title, lambda n: f"{subject}set {field} {n}", 0, now)

    def weapons() -> Menu:
        drops = [
            Offer("", f"drop {w.name}", f"{subject}drop {quoted(w.name)}") for w in who.weapons
        ]
        return Menu("Weapons: add or drop", [*drops, *gear("weapon")])

    def gear(field: str) -> list[Offer]:
        options = (weapon_options if field == "weapon" else armor_options)(scene.library)
        return [
            Offer("", o.value, f"{subject}set {field} {quoted(o.value)}", o.detail) for o in options
        ]

    def armor() -> Menu:
        return Menu("Armour", [*gear("armor"), Offer("", "none", f"{subject}set armor none")])

    def swap() -> Menu:
        return combatant_menu(
            "Swap with whom?", equals, lambda c: f"{subject}swap {quoted(c.name)}"
        )

    equals = [c for c in scene.fight.combatants if c is not who and c.strength == who.strength]
    found = [
        Offer("s", "Strength", partial(number, "Strength now", "strength", who.strength), bar=True),
        Offer(
            "m", "most Strength", partial(number, "Full Strength", "max_strength", who.max_strength)
        ),
        Offer("w", "weapons", weapons),
        Offer("a", "armour", armor),
    ]
    return found + ([Offer("=", "swap", swap, "trade places with an equal")] if equals else [])


def stranger(scene: DerpsScene, line: str) -> Reply:
    """Finish an `add` line for someone made on the spot."""

    def armed(start: str) -> Menu:
        options = weapon_options(scene.library)
        arms = [Offer("", o.value, f"{start} with {quoted(o.value)}", o.detail) for o in options]
        return Menu("With what weapon?", arms)

    menu = number_menu("What Strength?", lambda n: armed(f"{line} strength {n}"))
    rolled = [
        Offer("r", "roll as a character", partial(armed, line)),
        Offer("d", "roll a plain d10", partial(armed, f"{line} d10")),
    ]
    menu.offers = [*rolled, *menu.offers]
    return menu
