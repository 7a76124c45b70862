"""What passes through the table's folder. JSON, since every seat reads it after every command."""

import re
from typing import Annotated, Any, Literal, TypeVar

from msgspec import DecodeError, Meta, Struct, ValidationError, convert, json

from derps_tui.core import limits
from derps_tui.core.actions import Action
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Odds, Told
from derps_tui.core.questions import Answer, Option
from derps_tui.core.text import clean, shorten
from derps_tui.core.view import Published
from derps_tui.storage.documents import FORMAT

LOG_LINES = 100
MOST_ODDS = 100  # in one enquiry
SEAT_BYTES = 100_000
SEAT_FILE = re.compile(r"((\d{1,10})-[\w-]{1,60})\.json")


class Message(Struct, kw_only=True):
    format: int = FORMAT


Id = Annotated[str, Meta(max_length=64)]
Notation = Annotated[str, Meta(max_length=limits.LINE_LENGTH)]
RequestKind = Literal["line", "answer", "chance", "back", "cancel"]


class Request(Struct, frozen=True):
    id: Id
    moment: int  # of the view that the player was looking at
    kind: RequestKind
    text: Notation = ""


class Enquiry(Struct, frozen=True):
    """What would these actions roll?"""

    id: Id
    moment: int
    lines: Annotated[list[Notation], Meta(max_length=MOST_ODDS)]


class SeatFile(Message, kw_only=True):
    sheet: dict[str, Any]  # without its notes: the other players can read this
    request: Request | None = None
    enquiry: Enquiry | None = None


class Replies(Message, kw_only=True):
    """To one seat's latest request and enquiry. No other seat needs to read it."""

    request: str = ""
    refusal: str = ""  # why it was not done
    enquiry: str = ""
    odds: list[Odds | str | None] = []  # a string is a refusal


class Place(Struct):
    """The host's word on one seat."""

    state: Literal["waiting", "seated", "barred"] = "waiting"
    who: int = 0
    verbs: list[str] = []  # that it may use now
    fault: str = ""  # what is wrong with the seat's file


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
    """A half-answered action. The question is given only if it is a seated player's."""

    question: Asked | None = None
    so_far: list[tuple[str, Answer]] = []  # the players' own prompts and answers
    action: Action | None = None  # if the seat that is asked is the one that sent it


class Sight(Struct):
    """All that players may see of the fight."""

    view: Published
    log: list[Told]
    waiting: Waiting | None


class Stamp(Message, kw_only=True):
    id: str  # the fight's
    moment: int  # rises whenever the sight changes, and at no other time but a new host's start


class ViewFile(Stamp, kw_only=True):
    sight: Sight
    seats: dict[str, Place]
    settings: dict[str, Any] = {}  # the game's own keys in the referee's campaign.toml


M = TypeVar("M", bound=Message)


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
