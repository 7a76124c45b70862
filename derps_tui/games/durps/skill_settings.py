"""The settings screen's rows: choosing, renaming and adding utility skills."""

import re
from collections.abc import Callable
from functools import partial

from derps_tui.core.editing import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.menu import Menu, Offer
from derps_tui.core.sheet import Settings
from derps_tui.core.text import valid_name
from derps_tui.games.durps.skills import COMBAT, UTILITY, Skills, valid_code

ADVICE = "Three to five work best. A sheet keeps its ranks in a skill that is dropped."


def _remember(settings: Settings, code: str, name: str) -> None:
    """Sheets may go on using the old name. The latest comes last."""
    settings.former_skills.pop(name, None)
    if name != UTILITY.get(code) or code in settings.former_skills.values():
        settings.former_skills[name] = code


def toggle(code: str, settings: Settings) -> None:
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


def rename(code: str, name: str, settings: Settings) -> str:
    skills, name = Skills(settings), valid_name(name)
    _check_unused(skills, name, code)
    _remember(settings, code, skills.names[code])
    settings.utility_skills = skills.utility | {code: name}
    return f"{code} is now called {name}."


def add(name: str, code: str, settings: Settings) -> str:
    skills, code = Skills(settings), valid_code(code)
    _check_unused(skills, name)
    _check_unused(skills, code)
    settings.utility_skills = skills.utility | {code: name}
    return f"Added {name} ({code})."


def offers(now: Callable[[], Skills], change: Change) -> list[Offer]:
    def choosing() -> Menu:
        def tick(code: str) -> Menu:
            change(partial(toggle, code))
            return choosing()

        skills = now()
        ticks = [
            Offer(
                "",
                f"[{'x' if code in skills.utility else ' '}] {skills.label(code)}",
                partial(tick, code),
                stay=True,
            )
            for code in [*UTILITY, *sorted(skills.names.keys() - UTILITY.keys() - COMBAT.keys())]
        ]
        return Menu(
            f"Utility skills, {len(skills.utility)} in use: Enter ticks", ticks, note=ADVICE
        )

    def renaming() -> Menu:
        def field(code: str) -> Menu:
            return Menu(
                f"A new name for {code}",
                typed=lambda name: change(partial(rename, code, name)),
                text=skills.names[code],
            )

        skills = now()
        names = [Offer("", skills.label(code), partial(field, code)) for code in skills.utility]
        return Menu("Rename which skill?", names)

    def code_for(name: str) -> Menu:
        _check_unused(now(), valid_name(name))
        return Menu(
            f"Three letters to stand for {name}",
            typed=lambda code: change(partial(add, name, code)),
            text=re.sub("[^A-Z]", "", name.upper())[:3],
        )

    codes = list(now().utility)
    shown = " ".join(codes) if len(codes) < 4 else f"{len(codes)} in use"
    return [
        Offer("", "Utility skills", choosing, shown),
        Offer("", "Rename a utility skill", renaming),
        Offer("", "Add a utility skill", lambda: Menu("What is it called?", typed=code_for)),
    ]
