"""The three combat skills, and the campaign's choice of utility skills.

A skill is known by its code, which never changes. So a rename, or a drop, costs no sheet a rank.
"""

import re
from typing import Annotated

from msgspec import Meta

from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean, find, fold, shorten, suggestion, valid_name
from derps_tui.games.durps import SkillSettings

TOP_RANK, STARTING_RANK = 6, 2
Rank = Annotated[int, Meta(ge=0, le=TOP_RANK)]

COMBAT = {"MOB": "Mobility", "CQC": "Close Quarters", "LRC": "Long Range"}
UTILITY = {
    "ARC": "Arcana",
    "DRV": "Driving",
    "ENG": "Engineering",
    "INV": "Investigation",
    "MED": "Medicine",
    "PER": "Perception",
    "PRS": "Persuasion",
    "PSY": "Psychic",
    "RDE": "Riding",
}
USES = {
    "MOB": "getting about, and choosing the fight",
    "CQC": "attack and defence at arm's length",
    "LRC": "attack and defence from afar",
    "ARC": "what is known about magic and its workings",
    "DRV": "handling a vehicle at speed without coming to grief",
    "ENG": "how machines and buildings are put together",
    "INV": "turning up clues, and working out what they mean",
    "MED": "treating the hurt and the sick",
    "PER": "spotting where things are",
    "PRS": "bringing others round to your view",
    "PSY": "learning or altering things by force of mind",
    "RDE": "keeping a mount or another beast calm and in hand",
}
# The book itself uses these too.
_ALSO_COMBAT = {"close quarters combat": "CQC"}
_ALSO_COMBAT |= {"long ranged combat": "LRC", "long range combat": "LRC"}
_ALSO_UTILITY = {"RDE": "Animal Handling"}
_CODE = re.compile("[A-Za-z]{3}")


def valid_code(text: str) -> str:
    if not _CODE.fullmatch(text):
        raise Refusal(f'"{shorten(text)}" is not a code of three letters, as in HAK = "Hacking".')
    return text.upper()


def _near_miss(word: str, code: str) -> bool:
    """One letter is wrong, or they are out of order."""
    return sum(map(str.__ne__, word, code)) == 1 or sorted(word) == sorted(code)


def _spellings(names: dict[str, str]) -> dict[str, str]:
    return {fold(word): code for code, name in names.items() for word in (name, code)}


def chosen_skills(written: list[str] | dict[str, str]) -> dict[str, str]:
    """`utility_skills` as code to name: some of the book's in a list, or a table of any."""
    book, chosen = _spellings(UTILITY) | _spellings(_ALSO_UTILITY), dict[str, str]()
    taken = _spellings(COMBAT) | _ALSO_COMBAT
    for key in written:
        if isinstance(written, dict):
            code, name = book.get(fold(key)) or valid_code(key), valid_name(written[key])
        elif code := book.get(fold(key), ""):
            name = UTILITY[code]
        else:
            raise Refusal(
                f'unknown skill "{shorten(key)}": {suggestion(key, UTILITY.values())} '
                'To add your own, write a table such as { HAK = "Hacking" }.'
            )
        for word in (code, name):
            if fold(word) in taken:
                raise Refusal(f"{word} already stands for a skill.")
        chosen[code] = name
        taken |= _spellings({code: name})
    return chosen or dict(UTILITY)


class Skills:
    def __init__(self, settings: SkillSettings) -> None:
        try:
            self.utility = chosen_skills(settings.utility_skills)
            former = {name: valid_code(code) for name, code in settings.former_skills.items()}
        except Refusal as error:
            raise Refusal(f"campaign.toml: utility_skills: {error}") from None
        self.in_use = COMBAT | self.utility
        self.names = UTILITY | {code: name for name, code in former.items()} | self.in_use
        self._codes = _ALSO_COMBAT | _spellings(_ALSO_UTILITY) | _spellings(UTILITY)
        self._codes |= {fold(name): code for name, code in former.items()} | _spellings(self.in_use)
        self._codes |= {fold(code): code for code in self.names}
        self.uses = dict(USES)
        for word, text in settings.skill_descriptions.items():
            if code := self.known(word):
                self.uses[code] = clean(text)
            elif not _CODE.fullmatch(word):  # a bare code may be of a skill that was dropped
                unknown = f'unknown skill "{shorten(word)}"'
                nearest = suggestion(word, self.in_use.values())
                raise Refusal(f"campaign.toml: skill_descriptions: {unknown}: {nearest}")

    def known(self, word: str) -> str | None:
        """The code for any code or name that a skill has, or once had."""
        return self._codes.get(fold(word))

    def code(self, word: str) -> str:
        words = [*self.in_use, *self.in_use.values()]
        if code := self.known(word):
            return code
        starts = {self.known(each) for each in words if fold(each).startswith(fold(word))}
        if word and len(starts) == 1:
            return str(starts.pop())
        return self._codes[fold(find(word, words, "skill"))]

    def label(self, code: str, carried: dict[str, str] | None = None) -> str:
        name = self.names.get(code) or (carried or {}).get(code)
        return f"{name} ({code})" if name else code

    def check_in_use(self, code: str) -> None:
        if code not in self.in_use:
            raise Refusal(f"This campaign does not use {self.label(code)}.")

    def ranks(
        self, written: dict[str, int], carried: dict[str, str] | None = None
    ) -> dict[str, int]:
        """A sheet's skills under their codes. `carried` is its `homebrew`."""
        ranks: dict[str, int] = {}
        own = _spellings(carried or {})
        for word, rank in written.items():
            code = self.known(word) or own.get(fold(word)) or self._dropped(word, written)
            if code in ranks:
                raise Refusal(f"skills: {self.label(code)} is given twice.")
            ranks[code] = rank
        return ranks

    def _dropped(self, word: str, written: dict[str, int]) -> str:
        """An unknown code is taken for a skill that was dropped, unless it looks like a slip."""
        unknown = f'Unknown skill "{shorten(word)}"'
        if not _CODE.fullmatch(word):
            nearest = suggestion(word, [*self.in_use, *self.in_use.values()])
            raise Refusal(f"{unknown}: {nearest} If it was dropped, write its code instead.")
        code, held = word.upper(), set(map(self.known, written))
        for meant in self.in_use:
            if meant not in held and _near_miss(code, meant):
                raise Refusal(
                    f"{unknown}: did you mean {meant}? If it was dropped, "
                    f'put {code} = "{code}" under [former_skills] in campaign.toml.'
                )
        return code
