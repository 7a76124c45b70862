"""What passes through the table's folder. JSON, since every seat reads it after every command."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from zlib import crc32

from msgspec import DecodeError, Meta, Struct, ValidationError, convert, json

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Answer, Option
from derps_tui.core.scene import LogLine
from derps_tui.core.sheet import Result
from derps_tui.core.text import clean, shorten
from derps_tui.storage.documents import FORMAT
from derps_tui.storage.files import file_stem

LOG_LINES = 100
SEAT_BYTES = 100_000
SEAT_FILE = re.compile(r"((\d{1,10})-[\w-]{1,60})\.json")


class Message(Struct, kw_only=True):
    format: int = FORMAT


class Request(Struct, frozen=True):
    id: Annotated[str, Meta(max_length=64)]
    moment: int  # of the view that the player was looking at
    kind: Literal["line", "answer", "chance", "cancel"]
    text: Annotated[str, Meta(max_length=limits.LINE_LENGTH)] = ""


class SeatFile(Message, kw_only=True):
    sheet: dict[str, Any]  # without its notes: the other players can read this
    request: Request | None = None


class Place(Struct):
    """The host's word on one seat."""

    state: Literal["waiting", "seated", "barred"] = "waiting"
    who: int = 0
    fault: str = ""  # what is wrong with the seat's file
    answered: str = ""  # the id of its latest request
    refusal: str = ""  # why that was not done


class Asked(Struct):
    """As much of a `Question` as is plain data."""

    prompt: str
    topic: str
    owner: int
    sides: int
    count: int
    faces: list[int]
    options: list[Option]
    free: bool
    default: Answer | None


class Waiting(Struct):
    """A half-answered command. The question is given only if it is a seated player's."""

    question: Asked | None
    so_far: list[tuple[str, Answer]]
    line: str


class Sight(Struct):
    """The fight as players may see it."""

    fight: dict[str, Any]
    order: list[int]
    lineup: list[int]
    health: dict[int, str]  # in words, for those whose figures are stand-ins
    log: list[LogLine]
    waiting: Waiting | None


class View(Message, kw_only=True):
    id: str  # the fight's
    moment: int  # rises whenever the sight changes, and at no other time but a new host's start
    sight: Sight
    seats: dict[str, Place]


class Results(Message, kw_only=True):
    id: str
    seats: dict[str, Result]


M = TypeVar("M", bound=Message)


def seat_key(uid: int, sheet: Path) -> str:
    """One user's one sheet: a namesake in another campaign is another seat."""
    return f"{uid}-{file_stem(sheet.stem)}-{crc32(os.fsencode(sheet.resolve())):08x}"


def decode(data: bytes, shape: type[M], name: str) -> M:
    try:
        table = _cleaned(json.decode(data))
        if isinstance(table, dict) and table.get("format", FORMAT) != FORMAT:
            raise Refusal(f"{name} is from another version of derps. Everyone needs the same one.")
        return convert(table, shape, str_keys=True)
    except (DecodeError, ValidationError, RecursionError, UnicodeError) as error:
        raise Refusal(f"{name} is damaged: {shorten(clean(str(error)), 100)}") from None


def _cleaned(value: Any) -> Any:
    """Another user wrote it, and it is bound for a terminal."""
    if isinstance(value, str):
        return value if value.isascii() and value.isprintable() else clean(value)
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    return value
