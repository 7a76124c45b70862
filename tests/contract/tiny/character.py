"""A sheet, and what can be done to it away from any fight."""

from collections.abc import Sequence

from derps_tui.core.documents import Section
from derps_tui.core.library import Library
from derps_tui.core.questions import Answers
from derps_tui.core.sheet import Count, Sheet


class TinySheet(Sheet, kw_only=True):
    might: Count = 0
    bruises: Count = 0


TinyLibrary = Library[TinySheet]


def blank(game: str, name: str) -> TinySheet:
    return TinySheet(game=game, name=name)


def create(sheet: TinySheet, answers: Answers, library: TinyLibrary) -> None:
    sheet.might = answers.die(4, None, "for Might")


def summary(sheet: TinySheet, library: TinyLibrary) -> str:
    return f"Might {sheet.might}"


def describe(sheet: TinySheet, library: TinyLibrary) -> list[Section]:
    return [Section("", [("Might", str(sheet.might)), ("Bruises", str(sheet.bruises))])]


def improve(sheet: TinySheet, words: Sequence[str], library: TinyLibrary) -> str:
    sheet.might += 1
    return f"{sheet.name} now has Might {sheet.might}."


def rest(sheet: TinySheet) -> str:
    sheet.bruises = 0
    return f"{sheet.name} rests."
