"""The ladder of difficulties, and the targets that are named by it or by number."""

from derps_tui.core.errors import Unclear
from derps_tui.core.text import find, fold, is_number, whole_number

LADDER = {
    2: "Practically Guaranteed",
    4: "Very Easy",
    5: "Easy",
    7: "Average",
    9: "Hard",
    11: "Very Hard",
    12: "Nigh-Impossible",
}
RARITIES = {4: "Very Common", 5: "Common", 9: "Rare", 11: "Very Rare"}
EASY, AVERAGE, HARDEST = 5, 7, 99
TARGETS = {
    fold(name).replace("-", " "): target
    for names in (LADDER, RARITIES)
    for target, name in names.items()
}


def is_difficulty(text: str) -> bool:
    return is_number(text) or fold(text).replace("-", " ") in TARGETS


def target_of(text: str) -> int:
    if is_number(text):
        return whole_number(text, "A difficulty", 0, HARDEST)
    try:
        return TARGETS[find(text.replace("-", " "), TARGETS, "difficulty")]
    except Unclear as error:
        raise Unclear(f"{error} A number will also do.") from None


def label(target: int) -> str:
    return f"{LADDER.get(target, 'difficulty')} {target}"
