"""Away from a fight: editing, advancing and resting a character, and choosing the skills in use."""

import re
from collections.abc import Callable
from functools import partial

from derps_tui.controls.screens import Change, Workshop, edit_number, edit_text
from derps_tui.core.errors import Refusal
from derps_tui.core.text import valid_name
from derps_tui.games.durps import SkillSettings
from derps_tui.games.durps.character import creation
from derps_tui.games.durps.character.description import all_ranks, ranks_in_short
from derps_tui.games.durps.character.sheet import DurpsSheet
from derps_tui.games.durps.character.skills import COMBAT, TOP_RANK, UTILITY, Skills, valid_code
from derps_tui.games.durps.game import GAME
from derps_tui.kit.menu import Menu, Offer, Reply, lettered, number_field, word_offers

ADVICE = "Three to five work best. A sheet keeps its ranks in a skill that is dropped."


def rank_menu(title: str, then: Callable[[int], Reply], now: int) -> Menu:
    ranks = [Offer(str(rank), "", partial(then, rank)) for rank in range(TOP_RANK + 1)]
    return Menu(title, ranks, cursor=now, compact=True)


def edits(sheet: DurpsSheet, workshop: Workshop, change: Change) -> list[Offer]:
    skills: Skills = workshop.library(GAME).skills
    ranks = all_ranks(sheet, skills)

    def rank_of(code: str) -> Menu:
        def save(rank: int) -> None:
            change(lambda sheet: creation.set_rank(sheet, skills, code, rank))

        return rank_menu(f"{skills.label(code)}: what rank?", save, ranks[code])

    def which() -> Menu:
        rows = [Offer("", skills.label(c), partial(rank_of, c), str(n)) for c, n in ranks.items()]
        return Menu("Which skill?", lettered(rows), part="Skills")

    def set_wounds(wounds: int, sheet: DurpsSheet) -> None:
        if wounds < sheet.wounds and sheet.state == "defeated":
            sheet.state, sheet.fate = "up", ""
        sheet.wounds = wounds

    def wounds() -> Menu:
        return number_field("Wounds", lambda n: change(partial(set_wounds, n)), 0, sheet.wounds)

    return [
        Offer("", "Skills", which, ", ".join(ranks_in_short(ranks)) or "none"),
        edit_text("Motivation", "motivation", sheet, change, prose=True),
        Offer("", "Wounds", wounds, str(sheet.wounds)),
        edit_number("Vitality", "vitality", sheet, change, 1),
    ]


def offers(sheet: DurpsSheet, workshop: Workshop, change: Change) -> list[Offer]:
    skills: Skills = workshop.library(GAME).skills

    def why(code: str) -> Menu:
        def record(reason: str) -> None:
            change(partial(creation.advance, skills, code, reason))

        creation.next_rank(sheet, skills, code)
        reasons = word_offers(creation.REASONS, record)
        none = Offer("", "no reason given", partial(record, ""))
        return Menu(f"+1 {code}: what earned it?", [*reasons, none], typed=record)

    def which() -> Menu:
        ranks, combat = all_ranks(sheet, skills), creation.combat_is_next(sheet, skills)
        codes = sorted(skills.in_use, key=lambda code: (code in COMBAT) != combat)
        rows = [Offer("", f"{skills.label(c)} {ranks[c]}", partial(why, c)) for c in codes]
        note = f"Suggested this time: a {'combat' if combat else 'utility'} skill. Any is allowed."
        return Menu(f"{sheet.name} gains a rank in what?", lettered(rows), note=note)

    hurt = bool(sheet.wounds) or sheet.state == "defeated"
    return [
        Offer("a", "advance", which, "+1 to a skill, with the reason", bar=True),
        Offer("R", "rest", lambda: change(creation.rest), "clear every wound", bar=hurt),
    ]


def _remember(settings: SkillSettings, code: str, name: str) -> None:
    """Sheets may go on using the old name. The latest comes last."""
    settings.former_skills.pop(name, None)
    if name != UTILITY.get(code) or code in settings.former_skills.values():
        settings.former_skills[name] = code


def toggle(code: str, settings: SkillSettings) -> None:
    skills = Skills(settings)
    chosen = dict(skills.utility)
    if code not in chosen:
        chosen[code] = skills.names[code]
    elif len(chosen) == 1:
        raise Refusal("New characters need at least one utility skill to choose from.")
    else:
        _remember(settings, code, chosen.pop(code))
    settings.utility_skills = chosen
    Skills(settings)


def _check_unused(skills: Skills, word: str, code: str = "") -> None:
    """A word that has meant one skill must never come to mean another: ranks would move."""
    if (other := skills.known(word)) and other != code:
        mend = "" if other in skills.in_use else " Tick it under Utility skills to use it."
        raise Refusal(f"{word} already stands for {skills.label(other)}.{mend}")


def rename(code: str, name: str, settings: SkillSettings) -> str:
    skills, name = Skills(settings), valid_name(name)
    _check_unused(skills, name, code)
    _remember(settings, code, skills.names[code])
    settings.utility_skills = skills.utility | {code: name}
    return f"{code} is now called {name}."


def add(name: str, code: str, settings: SkillSettings) -> str:
    skills, code = Skills(settings), valid_code(code)
    _check_unused(skills, name)
    _check_unused(skills, code)
    settings.utility_skills = skills.utility | {code: name}
    return f"Added {name} ({code})."


def describe(code: str, text: str, settings: SkillSettings) -> str:
    """With no text, it has our description again."""
    skills, written = Skills(settings), settings.skill_descriptions
    kept = {word: old for word, old in written.items() if skills.known(word) != code}
    settings.skill_descriptions = kept | ({code: text} if text else {})
    return f"{skills.label(code)}: {Skills(settings).uses.get(code, 'no description')}"


def settings_offers(workshop: Workshop, change: Change) -> list[Offer]:

    def choosing() -> Menu:
        def tick(code: str) -> Menu:
            change(partial(toggle, code))
            return choosing()

        skills = Skills(workshop.settings())
        ticks = []
        for code in [*UTILITY, *sorted(skills.names.keys() - UTILITY.keys() - COMBAT.keys())]:
            label = f"[{'x' if code in skills.utility else ' '}] {skills.label(code)}"
            ticks.append(Offer("", label, partial(tick, code), stay=True))
        title = f"Utility skills, {len(skills.utility)} in use: Enter ticks"
        return Menu(title, ticks, note=ADVICE)

    def naming(title: str, text: str, save: Callable[[str, SkillSettings], str]) -> Menu:
        return Menu(title, typed=lambda typed: change(partial(save, typed)), text=text)

    def renaming() -> Menu:
        skills, names = Skills(workshop.settings()), []
        for code, name in skills.utility.items():
            field = partial(naming, f"A new name for {code}", name, partial(rename, code))
            names.append(Offer("", skills.label(code), field))
        return Menu("Rename which skill?", names)

    def describing() -> Menu:
        skills, rows = Skills(workshop.settings()), []
        for code in [*skills.utility, *COMBAT]:
            use = skills.uses.get(code, "")
            field = partial(naming, f"What is {code} for?", use, partial(describe, code))
            rows.append(Offer("", skills.label(code), field, use))
        return Menu("Describe which skill?", rows)

    def code_for(name: str) -> Menu:
        _check_unused(Skills(workshop.settings()), valid_name(name))
        letters = re.sub("[^A-Z]", "", name.upper())[:3]
        return naming(f"Three letters to stand for {name}", letters, partial(add, name))

    codes = list(Skills(workshop.settings()).utility)
    shown = " ".join(codes) if len(codes) < 4 else f"{len(codes)} in use"
    return [
        Offer("", "Utility skills", choosing, shown),
        Offer("", "Rename a utility skill", renaming),
        Offer("", "Add a utility skill", lambda: Menu("What is it called?", typed=code_for)),
        Offer("", "Describe a skill", describing),
    ]
