"""Fights on disk: a folder each, with one file of current state and a folder of steps."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.questions import Answer
from derps_tui.core.text import fold
from derps_tui.games import game_named
from derps_tui.storage import documents, files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.documents import Table
from derps_tui.storage.history import Parts, Steps, Timeline
from derps_tui.storage.places import Places
from derps_tui.storage.records import flat_table

STATE_FILE = "fight.toml"
_COMBATANT = re.compile(rb"\n\[combatants\.\d+\]")


class Pending(Struct, omit_defaults=True):
    """A command that is waiting for a die or a choice."""

    line: str
    answers: list[Answer]
    by: int = 0  # the combatant whose seat sent it; 0 is the referee


class Hosting(Struct, omit_defaults=True, frozen=True):
    """Where a fight is shared with players, and on what terms."""

    folder: str
    closed: bool = False
    numbers: bool = False  # players see the foes' figures
    barred: list[str] = []  # seats turned away or removed


class Header(Struct, omit_defaults=True, frozen=True):
    id: str
    seal: str = ""  # of the latest step in effect, or else the id. Format 1 has none.
    timeline: Timeline = Timeline()
    pending: Pending | None = None
    posted: dict[str, str] = {}  # by account, the latest batch of lines that this fight saved
    table: Hosting | None = None


def parts_of(fight: Fight[Any]) -> Parts:
    fields = to_builtins(fight)
    return {"fight": fields} | {str(c["id"]): c for c in fields.pop("combatants", [])}


def fight_from(parts: Parts) -> Fight[Any]:
    combatants = sorted((p for key, p in parts.items() if key != "fight"), key=lambda c: c["id"])
    shape = game_named(parts["fight"]["game"]).turns.fight_type
    fight: Fight[Any] = convert({**parts["fight"], "combatants": combatants}, shape)
    return fight


def _parse(path: Path, data: bytes) -> tuple[Header, Fight[Any]]:
    try:
        table = documents.parse(data, by_hand=False)
        header = convert(table, Header)
        fight = fight_from({"fight": table["fight"], **table.get("combatants", {})})
        if not 0 <= header.timeline.done <= len(header.timeline.numbers()):
            raise ValueError("its timeline is out of range")
    except Refusal as error:
        raise Refusal(f"{path}: {error}") from None
    except (ValidationError, KeyError, TypeError, ValueError) as error:
        raise Refusal(f"{path} is damaged: {error}") from None
    return header, fight


class FightFile:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / STATE_FILE
        self.steps = Steps(folder / "log")
        self.places = Places(folder)
        self._data = b""
        self._texts: dict[str, tuple[Table, str]] = {}

    def read_if_changed(self) -> tuple[Header, Fight[Any]] | None:
        data = files.read_bytes(self.path)
        if data == self._data:
            return None
        saved = _parse(self.path, data)
        self._data = data
        return saved

    def write(self, header: Header, parts: Parts) -> None:
        texts = [self._text(key, part) for key, part in parts.items()]
        data = documents.dump(to_builtins(header)) + "".join(texts).encode()
        self.places.save(parts["fight"].get("left", ""))
        files.write(self.path, data)
        self._data = data

    def _text(self, key: str, part: Table) -> str:
        """Only what has changed is worded again: writing TOML is the slow part of a big fight."""
        if key not in self._texts or self._texts[key][0] != part:
            heading = key if key == "fight" else f"combatants.{key}"
            self._texts[key] = part, flat_table(heading, part).decode()
        return self._texts[key][1]


def series(campaign: Campaign, encounter: Path) -> str:
    """What the folders of an encounter's fights are called, before their number."""
    return campaign.key_of(encounter)


def _numbered(campaign: Campaign, name: str) -> dict[int, Path]:
    pattern = re.compile(re.escape(name) + r"\.(\d+)")
    names = files.names_in(campaign.fights_folder)
    matches = ((pattern.fullmatch(fold(folder)), folder) for folder in names)
    return {int(match[1]): campaign.fights_folder / folder for match, folder in matches if match}


def latest(campaign: Campaign, name: str) -> Path | None:
    folders = [folder for _, folder in sorted(_numbered(campaign, name).items(), reverse=True)]
    return next((folder for folder in folders if (folder / STATE_FILE).exists()), None)


def create(campaign: Campaign, name: str, fight: Fight[Any]) -> tuple[FightFile, Header]:
    """Call with the fights folder locked."""
    number = max(_numbered(campaign, name), default=0) + 1
    file = FightFile(campaign.fights_folder / f"{name}.{number}")
    fight_id = f"{files.file_stem(name)}-{number}-{os.urandom(3).hex()}"
    header = Header(fight_id, seal=fight_id)
    file.write(header, parts_of(fight))
    return file, header


def by_recency(campaign: Campaign) -> list[Path]:
    folders = [campaign.fights_folder / name for name in files.names_in(campaign.fights_folder)]
    dated = ((files.signature(folder / STATE_FILE), folder) for folder in folders)
    return [folder for _, folder in sorted((pair for pair in dated if pair[0]), reverse=True)]


def in_format_1(campaign: Campaign) -> list[Path]:
    """Those with steps that have not been opened since."""
    folders = (campaign.fights_folder / name for name in files.names_in(campaign.fights_folder))
    return [folder for folder in folders if (folder / "steps").is_dir()]


def history_fault(campaign: Campaign, folder: Path) -> str:
    """What would stop an undo or a redo, or have a sheet paid twice, if anything."""
    file = FightFile(folder)
    header, _ = _parse(file.path, files.read_bytes(file.path))
    seals = [header.id]
    try:
        for step in map(file.steps.read, header.timeline.numbers() if header.seal else ()):
            if step.follows != seals[-1]:
                raise Refusal(mixed_up(folder))
            seals.append(step.seal)
    except Refusal as error:
        return f"{error} The fight still opens, but undo stops there."
    with suppress(Refusal):  # a crash can leave a step past the last, but never one that counted
        later = file.steps.read(header.timeline.highest + 1)
        paid = any(campaign.accounts[key].mentions(later.seal) for key in later.sheets)
        if paid or file.steps.read(header.timeline.highest + 2).follows == later.seal:
            return f"{file.path} is older than its steps, as a synced folder can leave it."
    return mixed_up(folder) if header.seal and seals[header.timeline.done] != header.seal else ""


def mixed_up(folder: Path) -> str:
    return f"{folder} mixes the steps of two copies of one fight, as a synced folder can."


def peek(folder: Path, combatants: int = 0) -> Fight[Any]:
    """A fight for listing: with only its first few combatants, which spares parsing a horde."""
    data = files.read_bytes(folder / STATE_FILE)
    if rest := next(islice(_COMBATANT.finditer(data), combatants, None), None):
        data = data[: rest.start() + 1]
    return _parse(folder / STATE_FILE, data)[1]
