"""Spending Victory Points on Strength, Levels, Spells and professions."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.core.editing import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.core.text import find, listed
from derps_tui.games.derps import sheet as core
from derps_tui.games.derps.fantasy.creation import options
from derps_tui.games.derps.fantasy.library import FantasyLibrary
from derps_tui.games.derps.fantasy.sheet import FantasySheet, casts, check_caster

LEVEL_COST, SPELL_COST, PROFESSION_COST = 4, 4, 5


def improve(sheet: FantasySheet, words: Sequence[str], library: FantasyLibrary) -> str:
    first, _, name = " ".join(words).strip().partition(" ")
    what = find(first, ["strength", "level", "spell", "profession"], "advance")
    if bool(name) != (what in ("spell", "profession")):
        raise Refusal("Write one of: strength, level, spell SPELL, profession PROFESSION")
    if what == "strength":
        return core.improve(sheet, [what])
    if what == "level":
        check_caster(sheet, library)
        core.spend(sheet, LEVEL_COST, "A Level")
        sheet.levels += 1
        return f"{sheet.name} spends {LEVEL_COST} VP: Level {sheet.levels}."
    said = (_learn if what == "spell" else _take_up)(sheet, name, library)
    library.keep_copies(sheet)
    return said


def _learn(sheet: FantasySheet, name: str, library: FantasyLibrary) -> str:
    spell = library.spells.get(name, prefix=True).name
    check_caster(sheet, library)
    if spell in sheet.spells:
        raise Refusal(f"{sheet.name} already knows {spell}.")
    if sheet.free_spells:
        sheet.free_spells -= 1
        price = "free"
    else:
        core.spend(sheet, SPELL_COST, "A Spell")
        price = f"for {SPELL_COST} VP"
    sheet.spells.append(spell)
    return f"{sheet.name} learns {spell}, {price}."


def _take_up(sheet: FantasySheet, name: str, library: FantasyLibrary) -> str:
    profession = library.professions.get(name, prefix=True)
    if profession.name in sheet.professions:
        raise Refusal(f"{sheet.name} already has the profession {profession.name}.")
    core.spend(sheet, PROFESSION_COST, "A profession")
    sheet.professions.append(profession.name)
    sheet.levels += profession.levels
    sheet.free_spells += profession.spells
    said = f"{sheet.name} spends {PROFESSION_COST} VP: {profession.name}."
    return said + " Advance again to pick the Spell that it brings, free." * bool(profession.spells)


def offer(sheet: FantasySheet, library: FantasyLibrary, change: Change) -> Offer:
    def buy(*words: str) -> None:
        change(lambda sheet: improve(sheet, words, library))

    def spells() -> Menu:
        choices = options(library.spells, sheet.spells)
        offers = [Offer("", o.value, partial(buy, "spell", o.value), o.detail) for o in choices]
        return Menu("Which Spell?", offers)

    def take_up(name: str) -> Reply:
        buy("profession", name)
        return spells() if library.professions.get(name).spells else None

    def professions() -> Menu:
        choices = options(library.professions, sheet.professions)
        offers = [Offer("", o.value, partial(take_up, o.value), o.detail) for o in choices]
        return Menu("Which profession?", offers)

    def priced(key: str, label: str, cost: int, then: Callable[[], Reply], magic: bool) -> Offer:
        lack = f"{cost - sheet.vp} short" if cost > max(0, sheet.vp) else ""
        if magic and not casts(sheet, library):
            lack = f"needs {listed(library.casting_professions(), 'or')}"

        def refuse() -> None:
            raise Refusal(f"{label} costs {cost} VP: {lack}.")

        detail = f"{cost} VP, {lack or 'affordable'}" if cost else "free"
        return Offer(key, label, refuse if lack else then, detail, role="dim" if lack else "good")

    def menu() -> Menu:
        stronger, higher = f"Strength {sheet.strength + 1}", f"Level {sheet.levels + 1}"
        offers = [
            priced("s", stronger, sheet.strength, partial(buy, "strength"), False),
            priced("l", higher, LEVEL_COST, partial(buy, "level"), True),
            priced("m", "A Spell", 0 if sheet.free_spells else SPELL_COST, spells, True),
            priced("p", "A profession", PROFESSION_COST, professions, False),
        ]
        return Menu(f"Advance {sheet.name}, who has {sheet.vp} VP", offers)

    return Offer("a", "advance", menu, "Strength, Levels, Spells or professions", bar=True)


def affordable(sheet: FantasySheet, library: FantasyLibrary) -> list[str]:
    costs = {"Strength": sheet.strength, "a profession": PROFESSION_COST}
    if casts(sheet, library):
        costs |= {"a Level": LEVEL_COST, "a Spell": SPELL_COST}
    return [what for what, cost in costs.items() if cost <= sheet.vp]
