"""The screens of DERPS, with keys for magic and the rest of a Dungeon Fantasy sheet."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct, structs

from derps_tui.controls import screens
from derps_tui.controls.people import adjusters, pick
from derps_tui.core.actions import Action, act
from derps_tui.core.text import counted, valid_name
from derps_tui.games.derps.map.hexes import hex_at, hex_name
from derps_tui.games.derps.rules.attacks import hexes_between
from derps_tui.games.derps.screens import SCREENS as CORE
from derps_tui.games.derps.screens import keys as core
from derps_tui.games.derps.screens.map_keys import hex_menu
from derps_tui.games.dungeon_fantasy.rules import casting
from derps_tui.games.dungeon_fantasy.rules.spells import Spell, quantity
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight, FantasyScene
from derps_tui.games.dungeon_fantasy.screens.editing import edits, sheet_offers
from derps_tui.kit.menu import Menu, Offer, Reply, lettered, number_field

MOST_LEVEL_KEYS = 9


def offers(scene: FantasyScene, who: Adventurer | None) -> list[Offer]:
    fight, found = scene.fight, core.offers(scene, who)
    if fight.free:
        return [*found, *_free_magic(scene)]
    if not (who and who.levels and fight.phase == "act") or fight.second_blow:
        return found
    left = f"{counted(who.levels, 'Level')} left"
    if who.spells:
        after = next((n + 1 for n, offer in enumerate(found) if offer.key == "a"), 0)
        found.insert(after, Offer("c", "cast", partial(_spells, fight, who), left, bar=True))
    enchant = partial(_items, fight, who)
    return [*found, Offer("E", "enchant", enchant, "put Levels into an item for good")]


def _free_magic(scene: FantasyScene) -> list[Offer]:
    """Every caster's spells are in one menu, so that casting takes no more keys than in battle."""
    fight, found = scene.fight, []
    able = scene.playable(who for who in fight.combatants if who.levels and who.alert)
    able.sort(key=lambda who: not who.player)

    def spells() -> Reply:
        if len(casters) == 1:
            return _spells(fight, casters[0])
        found = lettered(offer for who in casters for offer in _spell_offers(fight, who, True))
        return Menu("Cast what?", found)

    if casters := [who for who in able if who.spells]:
        left = ", ".join(f"{who.name} has {counted(who.levels, 'Level')}" for who in casters[:3])
        found.append(Offer("c", "cast", spells, left, bar=True))
    if able:
        enchant = partial(pick, "Who enchants?", able, partial(_items, fight))
        found.append(Offer("E", "enchant", enchant, "put Levels into an item for good"))
    return found


def _levels(
    title: str, who: Adventurer, then: Callable[[int], Reply], detail: Callable[[int], str]
) -> Reply:
    if who.levels == 1:
        return then(1)
    shown = range(1, min(who.levels, MOST_LEVEL_KEYS) + 1)
    found = [Offer(str(n), "", partial(then, n), detail(n)) for n in shown]
    if who.levels > MOST_LEVEL_KEYS:
        found.append(Offer("+", "", partial(number_field, title, then, 1), "more"))
    return Menu(f"{title} {who.levels} left", found)


def _level_of(fight: FantasyFight, who: Adventurer, spell: Spell) -> Reply:
    def detail(level: int) -> str:
        return spell.figures(level) or f"for {spell.lasts(level)}"

    return _levels(f"{spell.name}: what Level?", who, partial(_aim, fight, who, spell), detail)


def _spell_offers(fight: FantasyFight, who: Adventurer, named: bool = False) -> list[Offer]:
    only, whose = 1 if who.levels == 1 else 0, f" ({who.name})" * named
    level = partial(_level_of, fight, who)
    return [Offer("", s.name + whose, partial(level, s), s.figures(only)) for s in who.spells]


def _spells(fight: FantasyFight, who: Adventurer) -> Reply:
    if len(who.spells) == 1:
        return _level_of(fight, who, who.spells[0])
    found = _spell_offers(fight, who)
    return Menu(f"{who.name} casts what? {counted(who.levels, 'Level')} left", lettered(found))


def _aim(fight: FantasyFight, who: Adventurer, spell: Spell, level: int) -> Reply:
    cast = act("cast", who, spell=spell.name, level=level)
    if spell.most_targets(level):
        return _Targets(fight, who, spell, level, cast).menu()
    if not (fight.map and spell.effect in casting.ON_THE_GROUND):
        return cast

    def direction(at: str) -> Menu:
        start, length = hex_at(at), quantity(spell.amount, level)
        title = f"From {at}, {counted(length, 'hex', 'hexes')} towards where?"
        end = hex_name(casting.likely_end(fight, start))
        wall = partial(casting.wall, fight, start, length=length)
        return hex_menu(title, end, lambda toward: cast.given(at=at, toward=toward), shape=wall)

    likely = hex_name(casting.likely_place(fight, who, spell))
    if spell.effect == "pit":
        return hex_menu(f"{spell.name}: where?", likely, lambda at: cast.given(at=at))
    return hex_menu(f"{spell.name}: where does it start?", likely, direction)


class _Targets(Struct, frozen=True):
    """Targets are ticked by their letters. The last that the Level allows casts the spell."""

    fight: FantasyFight
    who: Adventurer
    spell: Spell
    level: int
    cast: Action
    ticked: tuple[str, ...] = ()
    stated: int = 0  # the distance, when there is no map
    extra: int = 0

    def on(self, names: tuple[str, ...]) -> Action:
        return self.cast.given(targets=names, range=self.stated or None, extra=self.extra)

    def _with(self, **changes: object) -> Callable[[], Menu]:
        return structs.replace(self, **changes).menu

    def _rank(self, target: Adventurer) -> tuple[int, ...]:
        hexes = 0 if target is self.who else hexes_between(self.who, target) or self.stated
        friend, foe = target.side == self.who.side, self.who.opposes(target)
        unlikely = (not friend, foe) if self.spell.helpful else (not foe, friend)
        return hexes > self.spell.range, *unlikely, not target.alert, hexes

    def _offer(self, target: Adventurer, most: int) -> Offer:
        alone, held = self.on((target.name,)), target.name in self.ticked
        names = tuple(n for n in (*self.ticked, target.name) if not (held and n == target.name))
        offer = Offer(target.letter, target.name, self.on(names), rolls=alone, about=target)
        if held or len(names) < most:
            offer.then, offer.stay = self._with(ticked=names), True
        offer.label += " ✓" * held
        return offer

    def menu(self) -> Menu:
        who, spell = self.who, self.spell
        people = [c for c in self.fight.combatants if c.fills_space]
        people = [c for c in people if not (c is who and spell.on_caster)]
        people.sort(key=self._rank)
        most = min(spell.most_targets(self.level), len(people))
        extras = adjusters(lambda extra: self._with(extra=extra)(), self.extra)
        if not self.fight.map and spell.range:
            extras += core.range_keys(self.stated, lambda away: self._with(stated=away)())
        if self.ticked or spell.on_caster:
            label = "cast now" if self.ticked else "only the caster"
            extras.insert(0, Offer("tab", label, self.on(self.ticked)))
        title = f"{spell.name} at Level {self.level} on whom?"
        title += f" {len(self.ticked)} of {most}" * (most > 1)
        title += f", range {self.stated}" * bool(self.stated)
        return Menu(title, [self._offer(target, most) for target in people], extras=extras)


def _items(fight: FantasyFight, who: Adventurer) -> Menu:
    def level(owner: Adventurer, item: str) -> Reply:
        def powers(level: int) -> Menu:
            holder = None if owner is who else owner
            enchant = act("enchant", who, item=valid_name(item), level=level, owner=holder)
            return _powers(item, enchant, dict.fromkeys(_MODIFIERS, 0), "")

        def leaves(level: int) -> str:
            return f"leaves {who.name} {counted(who.max_levels - level, 'Level')}"

        return _levels("Put in how many Levels, for good?", who, powers, leaves)

    own = [Offer("", item, partial(level, who, item)) for item in casting.gear(who)]
    near = [c for c in fight.combatants if c.side == who.side and c.at == who.at and c.fills_space]
    others = [
        Offer("", item, partial(level, owner, item), f"{owner.name}'s", privileged=True)
        for owner in near
        if owner is not who
        for item in casting.gear(owner)
    ]
    return Menu("Enchant what? Pick, or name it", own + others, typed=partial(level, who))


_MODIFIERS = {"to_hit": ("h", "to hit"), "damage": ("d", "damage"), "defense": ("f", "defence")}


def _powers(item: str, start: Action, amounts: dict[str, int], text: str) -> Menu:
    def nudge(key: str, label: str, word: str, by: int) -> Offer:
        again = partial(_powers, item, start, amounts | {word: amounts[word] + by}, text)
        return Offer(key, label, again, stay=True, privileged=True)

    figures = {word: amount for word, amount in amounts.items() if amount}
    found, lower = [Offer("enter", "roll", start.given(text=text, **figures))], []
    for word, (key, label) in _MODIFIERS.items():
        found.append(nudge(key, f"{label} {amounts[word]:+}", word, 1))
        lower.append(nudge(key.upper(), f"less {label}", word, -1))
    again = partial(_powers, item, start, amounts)
    describe = partial(Menu, f"What does {item} do?", typed=again, text=text)
    found.append(Offer("t", text or "describe it", describe))
    note = casting.LIST_IS_MISSING
    return Menu(f"Enchant {item}", found, extras=lower, note=note, compact=True)


def combatant_offers(scene: FantasyScene, who: Adventurer) -> list[Offer]:
    def spells() -> Menu:
        learn, known = partial(core.setting, who, "spell"), [spell.name for spell in who.spells]
        unknown = core.listing(scene.library.spells, learn, known)
        return Menu("Which Spell, until a rest or the battle's end?", unknown)

    found = core.combatant_offers(scene, who)
    if who.max_levels:
        found.append(Offer("l", "Levels", core.asking(who, "levels", "Levels left")))
    if who.max_levels or who.spells or not who.accounts:
        found.append(Offer("L", "most Levels", core.asking(who, "max_levels", "Full Levels")))
    return found + [Offer("c", "add a Spell", spells)] * bool(who.max_levels)


def settings_offers(workshop: screens.Workshop, change: screens.Change) -> list[Offer]:
    return [screens.edit_number("Starting money", "starting_money", workshop.settings(), change, 0)]


SCREENS = structs.replace(
    CORE,
    offers=offers,
    combatant_offers=combatant_offers,
    edits=edits,
    sheet_offers=sheet_offers,
    settings_offers=settings_offers,
)
