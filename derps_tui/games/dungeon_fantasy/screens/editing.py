"""The keys of a sheet: advancing, and changing anything at the referee's word and at no cost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from derps_tui.controls.screens import Change, Workshop, edit_list, edit_number, edit_text
from derps_tui.core import text
from derps_tui.core.errors import Refusal
from derps_tui.core.library import name_of
from derps_tui.games.derps.character.sheet import options
from derps_tui.games.derps.screens import core_fields, followed_by
from derps_tui.games.derps.screens.keys import listing
from derps_tui.games.dungeon_fantasy.character.perks import Companion
from derps_tui.games.dungeon_fantasy.character.sheet import COSTS, FantasySheet, companion_like
from derps_tui.games.dungeon_fantasy.game import GAME
from derps_tui.games.dungeon_fantasy.rules.spells import Enchantment
from derps_tui.games.dungeon_fantasy.tables.library import FantasyLibrary
from derps_tui.kit.menu import Menu, Offer, Reply, lettered


def sheet_offers(sheet: FantasySheet, workshop: Workshop, change: Change) -> list[Offer]:
    library = workshop.library(GAME)

    def buy(*words: str) -> None:
        change(lambda sheet: GAME.characters.improve(sheet, words, library))

    def spells() -> Menu:
        return Menu("Which Spell?", listing(library.spells, partial(buy, "spell"), sheet.spells))

    def take_up(name: str) -> Reply:
        buy("profession", name)
        return spells() if library.professions.get(name).spells else None

    def professions() -> Menu:
        return Menu("Which profession?", listing(library.professions, take_up, sheet.professions))

    def priced(key: str, label: str, cost: int, then: Callable[[], Reply], magic: bool) -> Offer:
        lack = f"{cost - sheet.vp} short" if cost > max(0, sheet.vp) else ""
        if magic and not sheet.casts(library):
            lack = f"needs {text.listed(library.casting_professions(), 'or')}"

        def refuse() -> None:
            raise Refusal(f"{label} costs {cost} VP: {lack}.")

        detail = f"{cost} VP, {lack or 'affordable'}" if cost else "free"
        return Offer(key, label, refuse if lack else then, detail, role="dim" if lack else "good")

    def menu() -> Menu:
        stronger, higher = f"Strength {sheet.strength + 1}", f"Level {sheet.levels + 1}"
        offers = [
            priced("s", stronger, sheet.strength, partial(buy, "strength"), False),
            priced("l", higher, COSTS["level"], partial(buy, "level"), True),
            priced("m", "A Spell", 0 if sheet.free_spells else COSTS["spell"], spells, True),
            priced("p", "A profession", COSTS["profession"], professions, False),
        ]
        return Menu(f"Advance {sheet.name}, who has {sheet.vp} VP", offers)

    return [Offer("a", "advance", menu, "Strength, Levels, Spells or professions", bar=True)]


def edits(sheet: FantasySheet, workshop: Workshop, change: Change) -> list[Offer]:
    library: FantasyLibrary = workshop.library(GAME)
    strength, points, *gear = core_fields(sheet, library, change)
    change = followed_by(change, library.keep_copies)

    def rows(label: str, field: str) -> Offer:
        return edit_list(label, field, sheet, change, partial(options, getattr(library, field)))

    magic = [edit_number("Levels", "levels", sheet, change, 0), rows("Spells", "spells")]
    ancestry = ", ".join(sheet.ancestries) or "none"
    enchanted = ", ".join(each.item for each in sheet.enchantments) or "none"
    companion = name_of(sheet.companion or "none")
    companion += " (dead)" * (isinstance(sheet.companion, Companion) and sheet.companion.dead)
    return [
        strength,
        points,
        Offer("", "Ancestry", partial(_ancestry, library, change), ancestry),
        rows("Professions", "professions"),
        *(magic if sheet.casts(library) else ()),
        *gear[:4],
        Offer("", "Enchantments", partial(_enchantments, sheet, change), enchanted),
        Offer("", "Companion", partial(_companion, sheet, library, change), companion),
        *gear[4:],
    ]


def _ancestry(library: FantasyLibrary, change: Change) -> Menu:
    def descend(*names: str) -> None:
        change(lambda sheet: sheet.descend_from(list(names)))

    def secondary(first: str) -> Menu:
        rows, then = list(library.ancestries), partial(descend, first)
        offers = [Offer("", r.name, partial(then, r.name), r.secondary.figures()) for r in rows]
        return Menu("Whose secondary feature?", offers, cursor=[r.name for r in rows].index(first))

    offers = [*listing(library.ancestries, secondary), Offer("", "none", descend)]
    return Menu("Which ancestry?", offers)


def _enchantments(sheet: FantasySheet, change: Change) -> Menu:
    def add(item: str) -> Menu:
        new = Enchantment(text.valid_name(item))
        change(lambda sheet: sheet.enchantments.append(new))
        return fields(new, len(sheet.enchantments))

    def fields(shown: Enchantment, place: int) -> Menu:
        def within(edit: Callable[[Any], object]) -> None:
            change(lambda sheet: [edit(each) for each in sheet.enchantments[place:][:1]])

        def drop() -> None:
            change(lambda sheet: sheet.enchantments.pop(place) if sheet.enchantments[place:] else 0)

        offers = [
            edit_text("What it does", "text", shown, within),
            edit_number("To hit", "to_hit", shown, within),
            edit_number("Damage", "damage", shown, within),
            edit_number("Defence", "defense", shown, within),
            Offer("x", "Take it off", drop, role="warning"),
        ]
        return Menu(f"Enchanted {shown.item}", lettered(offers), part=f"{place} {shown.item}")

    offers = [
        Offer(
            "", each.item, partial(fields, each, place), each.figures(), id=f"{place} {each.item}"
        )
        for place, each in enumerate(sheet.enchantments)
    ]
    title = "Enchantments: pick one, or name an item to add"
    return Menu(title, offers, typed=add, part="Enchantments")


def _companion(sheet: FantasySheet, library: FantasyLibrary, change: Change) -> Menu:
    def adopt(kind: str) -> None:
        beast = companion_like(kind, library) if kind else None
        change(lambda sheet: setattr(sheet, "companion", beast))

    def kinds() -> Menu:
        beasts = [(c.name, GAME.characters.summary(c, library)) for c in library.creatures]
        offers = [Offer("", name, partial(adopt, name), figures) for name, figures in beasts]
        return Menu("What kind of companion?", offers)

    def within(edit: Callable[[Any], object]) -> None:
        change(lambda sheet: edit(sheet.companion) if sheet.companion else None)

    if not isinstance(beast := sheet.companion, Companion):
        return kinds()
    offers = [
        edit_text("Name", "name", beast, within),
        edit_number("Strength", "strength", beast, within, 1),
        Offer("", "Another kind", kinds),
        Offer("x", "Let it go", partial(adopt, ""), role="warning"),
    ]
    if beast.dead:
        revive = partial(within, lambda beast: setattr(beast, "dead", False))
        offers.append(Offer("r", "Revive it", revive, "it died, and joins no fight"))
    return Menu(f"{sheet.name}'s companion", lettered(offers), part="Companion")
