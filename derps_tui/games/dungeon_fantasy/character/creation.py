"""Making a Dungeon Fantasy character, question by question."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.library import Rows
from derps_tui.core.questions import Answers, Option
from derps_tui.games.derps.character.sheet import NOTHING, options, roll_strength
from derps_tui.games.dungeon_fantasy.character.sheet import FantasySheet, companion_like, summary
from derps_tui.games.dungeon_fantasy.tables.library import D66, FantasyLibrary

LEAST_STRENGTH = 2
PIECES_OF_EQUIPMENT = 3
_COSTS = "Each further profession, Level or Spell costs 1 Strength, and 2 must be left."
_MAGIC = f"Only a profession that casts brings magic. {_COSTS}"
_GEAR = "They start with one weapon, one piece of armour and three of equipment."
LIMITS = {"ancestry": "A blend is of two.", "profession": _COSTS, "levels": _MAGIC, "spell": _MAGIC}

LIMITS |= dict.fromkeys(["weapon", "armor", "equipment"], _GEAR)
_TABLES = {"ancestry": "ancestries", "profession": "professions", "spell": "spells"}
_TABLES |= {"weapon": "weapons", "armor": "armor", "equipment": "equipment"}


def _by_d10(choices: Sequence[Option], without: Sequence[str] = ()) -> list[Option]:
    """Keyed by their place in the table, so that a real die can be typed."""
    keys = iter("1234567890")
    keyed = [Option(option.value, option.detail, next(keys, "")) for option in choices]
    return [option for option in keyed if option.value not in without]


def by_topic(options: dict[str, list[str]], library: FantasyLibrary) -> dict[str, list[str]]:
    """The options of `derps new` in the tables' spelling, or why they are not to be had."""
    spelled = dict(options)
    for topic, kind in _TABLES.items():
        rows: Rows[Any] = getattr(library, kind)
        names, allowed = [], [row.name for row in library.at_start(rows)]
        for given in options.get(topic, ()):
            bare = topic == "armor" and given.strip().lower() == NOTHING
            name = NOTHING if bare else rows.get(given, prefix=True).name
            if not (bare or name in allowed):
                raise Refusal(f"{name} is not on the list for a new character.")
            if name in names and topic in ("profession", "spell"):
                raise Refusal(f"Nobody can have {name} twice.")
            names.append(name)
        spelled[topic] = names
    return spelled


def create(sheet: FantasySheet, answers: Answers, library: FantasyLibrary) -> None:
    sheet.strength, sheet.money = roll_strength(answers), library.starting_money
    answers.ruled_out |= LIMITS
    _ancestry(sheet, answers, library)
    _professions(sheet, answers, library)
    _magic(sheet, answers, library)
    names = dict.fromkeys(name for job in sheet.jobs(library) for name in job.companions)
    beasts = [Option(n, summary(library.creatures.get(n), library)) for n in names]
    if beasts:
        kind = answers.choose("companion", "Which animal companion?", beasts)
        sheet.companion = companion_like(kind, library)
    _gear(sheet, answers, library)
    library.keep_copies(sheet)


def _ancestry(sheet: FantasySheet, answers: Answers, library: FantasyLibrary) -> None:
    rows = library.at_start(library.ancestries)
    sheet.ancestry = first = answers.choose("ancestry", "Which ancestry?", _by_d10(options(rows)))
    features = [
        Option(row.name, (row.secondary.figures() or "none") + " (no blend)" * (row.name == first))
        for row in rows
    ]
    second = answers.choose("ancestry", "Whose secondary feature?", _by_d10(features), first)
    sheet.descend_from([first, second])


def _buy(
    sheet: FantasySheet, answers: Answers, topic: str, noun: str, choices: list[Option]
) -> str | None:
    """One more for a point of Strength, if there is one to spare and it is wanted."""
    if sheet.strength <= LEAST_STRENGTH:
        return None
    cost = f"Str {sheet.strength} > {sheet.strength - 1}"
    enough = Option(NOTHING, f"keep Strength {sheet.strength}", "n" * any(o.key for o in choices))
    answer = answers.choose(topic, f"Another {noun}? {cost}", [enough, *choices], NOTHING)
    if answer == NOTHING:
        return None
    sheet.strength -= 1
    return answer


def _professions(sheet: FantasySheet, answers: Answers, library: FantasyLibrary) -> None:
    table = options(library.at_start(library.professions))
    name: str | None = answers.choose("profession", "Which profession? Free", _by_d10(table))
    while name:
        profession = library.professions.get(name)
        sheet.professions.append(name)
        sheet.levels += profession.levels
        sheet.equipment += profession.equipment
        sheet.money = min(sheet.money * profession.money_multiplier, limits.NUMBER)
        name = _buy(sheet, answers, "profession", "profession", _by_d10(table, sheet.professions))


def _magic(sheet: FantasySheet, answers: Answers, library: FantasyLibrary) -> None:
    casting = [job for job in sheet.jobs(library) if job.casts]
    if not casting:
        return
    free, spare = sheet.levels, sheet.strength - LEAST_STRENGTH
    costs = [f"Str {sheet.strength} > {sheet.strength - n}" for n in range(1, spare + 1)]
    levels = [Option(str(n), cost) for n, cost in enumerate(["free", *costs], free)]
    sheet.levels = int(answers.choose("levels", "How many Levels?", levels, str(free)))
    sheet.strength -= sheet.levels - free
    table = library.at_start(library.spells)
    for _ in range(min(len(table), sum(job.spells for job in casting))):
        choices = options(table, sheet.spells)
        sheet.spells.append(answers.choose("spell", "Which Spell? Free", choices))
    while spell := _buy(sheet, answers, "spell", "Spell", options(table, sheet.spells)):
        sheet.spells.append(spell)


def _gear(sheet: FantasySheet, answers: Answers, library: FantasyLibrary) -> None:
    weapons = options(library.at_start(library.weapons))
    sheet.weapons.append(answers.choose("weapon", "Which weapon?", weapons))
    suits = [*options(library.at_start(library.armor)), Option(NOTHING, "unarmoured")]
    prompt = "Which armour?" + " It hinders spells" * bool(sheet.levels)
    if (suit := answers.choose("armor", prompt, suits)) != NOTHING:
        sheet.armor.append(suit)
    rows, faces = library.at_start(library.equipment), (f"d66 {face}" for face in D66)
    items = [Option(row.name, f"{next(faces, '')}  {row.text}".strip()) for row in rows]
    for number in range(1, PIECES_OF_EQUIPMENT + 1):
        prompt = f"Equipment, {number} of {PIECES_OF_EQUIPMENT}"
        sheet.equipment.append(answers.choose("equipment", prompt, items))
