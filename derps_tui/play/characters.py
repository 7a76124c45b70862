"""Making characters: by the wizard's questions, as a copy, or from a sheet that travels."""

import re
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import structs, to_builtins

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.questions import Answer, Answers, Question, Unanswered, by_chance
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import listed, valid_name
from derps_tui.games import game_named
from derps_tui.storage import documents, files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.sheets import new_id

REROLLS = 500
_STARTS = "Al Bri Cor Dun Ed Fen Gar Hal Is Jor Kes Lor Mar Nor Os Per Quin Ros Sil Tam Ul Wyn"
_ENDS = "a an bert da en ic in is la mund o ric sa ton wen wick"


def random_name(campaign: Campaign, random: Random) -> str:
    name = random.choice(_STARTS.split()) + random.choice(_ENDS.split())
    return campaign.sheets.unused_name(name)


def draft(
    campaign: Campaign, game: AnyGame, name: str, answers: Answers
) -> tuple[Sheet, Question | None]:
    """The sheet as far as the answers go, and the next question if there is one."""
    sheet: Sheet = game.characters.blank(game.id, valid_name(name))
    try:
        game.characters.create(sheet, answers, campaign.library(game))
    except Unanswered as waiting:
        return sheet, waiting.question
    return sheet, None


def at_random(random: Random) -> Callable[[Question], Answer]:
    return lambda question: by_chance(question, random.randrange)


def from_options(
    campaign: Campaign, game: AnyGame, name: str, options: dict[str, list[str]], random: Random
) -> Sheet:
    """`derps new`: each question takes the next option of its topic. What is left out is rolled.

    It is rolled again if it leaves no place for an option, as most professions do for a Spell.
    """
    options = game.characters.by_topic(options, campaign.library(game))
    for _ in range(REROLLS):
        source = _Options(options, random)
        answers = Answers(source)
        sheet, _question = draft(campaign, game, name, answers)
        if not (unused := source.unused(sheet)):
            return sheet
        if not source.rolled:
            break
    wanted = listed(f"--{topic} {value}" for topic, value in unused)
    reasons = dict.fromkeys(answers.ruled_out.get(topic, "") for topic, _ in unused)
    raise Refusal(f"A new {game.title} character cannot take {wanted}. {' '.join(reasons)}".strip())


class _Options:
    """Answers from the command line, and then by chance."""

    def __init__(self, options: dict[str, list[str]], random: Random) -> None:
        self._left = {topic: list(values) for topic, values in options.items()}
        self._random, self.rolled = random, False

    def __call__(self, question: Question) -> Answer:
        given, offered = self._left.get(question.topic), [o.value for o in question.options]
        # A number that is not on offer may be, with another roll.
        if given and not (given[0].isdecimal() and offered and given[0] not in offered):
            return given.pop(0)
        self.rolled |= question.default is None
        return by_chance(question, self._random.randrange)

    def unused(self, sheet: Sheet) -> list[tuple[str, str]]:
        """An option that states what had only one answer is not unused."""
        left = [(topic, value) for topic, values in self._left.items() for value in values]
        return [(topic, value) for topic, value in left if str(getattr(sheet, topic, "")) != value]


def copy(campaign: Campaign, sheet: Sheet) -> Path:
    name = campaign.sheets.unused_name(sheet.name)
    return campaign.sheets.create(structs.replace(sheet, name=name))


def portable(campaign: Campaign, path: Path, players: bool = False) -> str:
    """The sheet as TOML that opens in any campaign."""
    sheet = campaign.sheets.current(path)
    campaign.library(game_named(sheet.game)).keep_copies(sheet)
    sheet.notes = "" if players else sheet.notes
    return documents.dump(to_builtins(sheet)).decode().rstrip("\n")


def fenced(text: str) -> str:
    """For a chat, which would otherwise take its marks for styling."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}toml\n{text}\n{fence}"


class Arrival(NamedTuple):
    """A sheet from outside the campaign."""

    source: Path  # what a refusal calls it
    data: bytes

    @classmethod
    def from_file(cls, source: Path) -> "Arrival":
        return cls(source, files.read_bytes(source))

    def read(self, campaign: Campaign) -> tuple[bytes, documents.Table, Sheet]:
        """Of a whole message, just what is inside its one code fence."""
        with documents.blamed_on(self.source):
            if not (data := self.data).strip():
                raise Refusal("it is empty.")
            try:
                table = documents.parse(data)
            except Refusal:
                blocks = list(re.finditer(rb"(?s)(`{3,}+)[^`].*?\1", data))
                if len(blocks) > 1:
                    raise Refusal("it has several code fences. Import one at a time.") from None
                if not blocks or blocks[0][0] == data.strip():
                    raise
                table = documents.parse(data := blocks[0][0])
            return data, table, campaign.sheets.interpret(table, self.source)


def clash(campaign: Campaign, arrival: Arrival) -> Path | None:
    """The sheet here that has the same name. Refuses what is not a sound sheet."""
    return campaign.sheets.called(arrival.read(campaign)[2].name)


def import_sheet(
    campaign: Campaign, source: Path | Arrival, name: str | None = None, replace: bool = False
) -> Path:
    """Copy it, comments and all. A name in use gets a number, unless it is replaced."""
    arrival = source if isinstance(source, Arrival) else Arrival.from_file(source)
    sheets, (data, table, sheet) = campaign.sheets, arrival.read(campaign)
    before = shapes.filled(sheet)
    name = valid_name(name or before["name"])
    old = sheets.called(name) if replace else None
    name = name if old else sheets.unused_name(name)
    after = before | {"name": name}
    # Only a sheet that comes back under its own name, to its own place, is the same character.
    if not before["id"] or name != before["name"] or set(sheets.sharing(before["id"])) - {old}:
        after["id"] = new_id(name)
        before["fights"] = table.get("fights")
        before["paid"] = str(documents.value_of(table, "paid") or "")
    with documents.blamed_on(arrival.source):
        data = documents.revised(data, before, after)
        sheets.interpret(documents.parse(data), arrival.source)
        path = sheets.put(name, data, old)
    sheets.current(path)
    return path
