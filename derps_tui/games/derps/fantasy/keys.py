"""The keys for magic, each leading to a line of the fight language."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct, structs

from derps_tui.core.hexes import hex_at, hex_name
from derps_tui.core.language import quoted
from derps_tui.core.menu import (
    Menu,
    Offer,
    Reply,
    adjusted,
    adjusters,
    lettered,
    number_field,
)
from derps_tui.core.text import counted, valid_name
from derps_tui.games.derps import keys as core
from derps_tui.games.derps import turns
from derps_tui.games.derps.attacks import hexes_between
from derps_tui.games.derps.fantasy import conjuring, enchanting
from derps_tui.games.derps.fantasy.creation import options
from derps_tui.games.derps.hex_menus import hex_menu
from derps_tui.games.derps.magic import Spell, quantity
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter

MOST_LEVEL_KEYS = 9


def offers(scene: DerpsScene) -> list[Offer]:
    fight, found = scene.fight, core.offers(scene)
    who = turns.turn(fight)
    if not (who and who.levels and fight.phase == "act") or fight.second_blow:
        return found
    left = f"{counted(who.levels, 'Level')} left"
    if who.spells:
        after = next((n + 1 for n, offer in enumerate(found) if offer.key == "a"), 0)
        found.insert(after, Offer("c", "cast", partial(_spells, fight, who), left, bar=True))
    enchant = partial(_items, fight, who)
    return [*found, Offer("E", "enchant", enchant, "put Levels into an item for good")]


def _levels(
    title: str, who: Fighter, then: Callable[[int], Reply], detail: Callable[[int], str]
) -> Reply:
    if who.levels == 1:
        return then(1)
    shown = range(1, min(who.levels, MOST_LEVEL_KEYS) + 1)
    found = [Offer(str(n), "", partial(then, n), detail(n)) for n in shown]
    if who.levels > MOST_LEVEL_KEYS:
        found.append(Offer("+", "", partial(number_field, title, then, 1), "more"))
    return Menu(f"{title} {who.levels} left", found)


def _spells(fight: DerpsFight, who: Fighter) -> Reply:
    def level(spell: Spell) -> Reply:
        def detail(level: int) -> str:
            return spell.figures(level) or f"for {spell.lasts(level)}"

        return _levels(f"{spell.name}: what Level?", who, partial(_aim, fight, who, spell), detail)

    if len(who.spells) == 1:
        return level(who.spells[0])
    only = 1 if who.levels == 1 else 0
    found = [Offer("", s.name, partial(level, s), s.figures(only)) for s in who.spells]
    return Menu(f"{who.name} casts what? {counted(who.levels, 'Level')} left", lettered(found))


def _aim(fight: DerpsFight, who: Fighter, spell: Spell, level: int) -> Reply:
    line = f"cast {quoted(spell.name)} level {level}"
    if spell.most_targets(level):
        return _Targets(fight, who, spell, level, line).menu()
    if not (fight.map and spell.effect in conjuring.ON_THE_GROUND):
        return line

    def direction(at: str) -> Menu:
        start, length = hex_at(at), quantity(spell.amount, level)
        return hex_menu(
            f"From {at}, {counted(length, 'hex', 'hexes')} towards where?",
            hex_name(conjuring.likely_end(fight, start)),
            lambda toward: f"{line} at {at} toward {toward}",
            shape=lambda end: conjuring.wall(fight, start, end, length),
        )

    likely = hex_name(conjuring.likely_place(fight, who, spell))
    if spell.effect == "pit":
        return hex_menu(f"{spell.name}: where?", likely, lambda at: f"{line} at {at}")
    return hex_menu(f"{spell.name}: where does it start?", likely, direction)


class _Targets(Struct, frozen=True):
    """Targets are ticked by their letters. The last that the Level allows casts the spell."""

    fight: DerpsFight
    who: Fighter
    spell: Spell
    level: int
    start: str
    ticked: tuple[str, ...] = ()
    stated: int = 0  # the distance, when there is no map
    extra: int = 0

    def line(self, names: tuple[str, ...]) -> str:
        line = self.start + (f" on {', '.join(map(quoted, names))}" if names else "")
        return adjusted(line + (f" range {self.stated}" if self.stated else ""), self.extra)

    def _with(self, **changes: object) -> Callable[[], Menu]:
        return structs.replace(self, **changes).menu

    def _hexes(self, target: Fighter) -> int:
        return 0 if target is self.who else hexes_between(self.who, target) or self.stated

    def _offer(self, target: Fighter, most: int) -> Offer:
        alone, held = self.line((target.name,)), target.name in self.ticked
        names = tuple(n for n in (*self.ticked, target.name) if not (held and n == target.name))
        offer = Offer(target.letter, target.name, self.line(names), rolls=alone)
        if held or len(names) < most:
            offer.then, offer.stay = self._with(ticked=names), True
        offer.label += " ✓" * held
        return offer

    def menu(self) -> Menu:
        who, spell = self.who, self.spell
        people = [c for c in self.fight.combatants if c.fills_space]
        people = [c for c in people if not (c is who and spell.on_caster)]
        people.sort(
            key=lambda c: (
                self._hexes(c) > spell.range,
                (c.side == who.side) != spell.helpful,
                not c.alert,
                self._hexes(c),
            )
        )
        most = min(spell.most_targets(self.level), len(people))
        extras = adjusters(lambda extra: self._with(extra=extra)(), self.extra)
        if not self.fight.map and spell.range:
            farther, nearer = self.stated + 1, max(0, self.stated - 1)
            extras.append(Offer(">", "farther", self._with(stated=farther), stay=True))
            extras.append(Offer("<", "nearer", self._with(stated=nearer), stay=True))
        if self.ticked or spell.on_caster:
            label = "cast now" if self.ticked else "only the caster"
            extras.insert(0, Offer("tab", label, self.line(self.ticked)))
        title = f"{spell.name} at Level {self.level} on whom?"
        title += f" {len(self.ticked)} of {most}" * (most > 1)
        title += f", range {self.stated}" * bool(self.stated)
        return Menu(title, [self._offer(target, most) for target in people], extras=extras)


def _items(fight: DerpsFight, who: Fighter) -> Menu:
    def level(owner: Fighter, item: str) -> Reply:
        def powers(level: int) -> Menu:
            line = f"enchant {quoted(valid_name(item))} level {level}"
            line += f" held_by {quoted(owner.name)}" * (owner is not who)
            return _powers(item, line, dict.fromkeys(_MODIFIERS, 0), "")

        return _levels(
            "Put in how many Levels, for good?",
            who,
            powers,
            lambda level: f"leaves {who.name} {counted(who.max_levels - level, 'Level')}",
        )

    near = [c for c in fight.combatants if c.side == who.side and c.at == who.at and c.fills_space]
    found = [
        Offer("", item, partial(level, owner, item), "" if owner is who else f"{owner.name}'s")
        for owner in sorted(near, key=lambda c: c is not who)
        for item in enchanting.belongings(owner)
    ]
    return Menu("Enchant what? Pick, or name it", found, typed=partial(level, who))


_MODIFIERS = {"to_hit": ("h", "to hit"), "damage": ("d", "damage"), "defense": ("f", "defence")}


def _powers(item: str, start: str, amounts: dict[str, int], text: str) -> Menu:
    def nudged(word: str, by: int) -> Callable[[], Menu]:
        return partial(_powers, item, start, amounts | {word: amounts[word] + by}, text)

    line = start + "".join(f" {word} {amount}" for word, amount in amounts.items() if amount)
    found = [Offer("enter", "roll", line + f" as {quoted(text)}" * bool(text))]
    lower = []
    for word, (key, label) in _MODIFIERS.items():
        found.append(Offer(key, f"{label} {amounts[word]:+}", nudged(word, 1), stay=True))
        lower.append(Offer(key.upper(), f"less {label}", nudged(word, -1), stay=True))
    describe = Menu(
        f"What does {item} do?", typed=partial(_powers, item, start, amounts), text=text
    )
    found.append(Offer("t", text or "describe it", lambda: describe))
    return Menu(
        f"Enchant {item}", found, extras=lower, note=enchanting.LIST_IS_MISSING, compact=True
    )


def combatant_offers(scene: DerpsScene, who: Fighter) -> list[Offer]:
    def number(title: str, field: str, now: int) -> Callable[[], Menu]:
        return partial(number_field, title, lambda n: f"{subject}set {field} {n}", 0, now)

    def spells() -> Menu:
        unknown = options(scene.library.spells, [spell.name for spell in who.spells])
        lines = [
            Offer("", o.value, f"{subject}set spell {quoted(o.value)}", o.detail) for o in unknown
        ]
        return Menu("Which Spell, for this fight?", lines)

    subject, found = f"{quoted(who.name)}: ", core.combatant_offers(scene, who)
    if who.max_levels:
        found.append(Offer("l", "Levels", number("Levels left", "levels", who.levels)))
    if who.max_levels or who.spells or not who.sheet:
        found.append(Offer("L", "most Levels", number("Full Levels", "max_levels", who.max_levels)))
    if who.max_levels:
        found.append(Offer("c", "add a Spell", spells))
    if who.money is not None and who.sheet:
        found.append(Offer("$", "purse", number("Money", "money", who.money)))
    return found
