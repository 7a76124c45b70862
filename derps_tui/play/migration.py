"""Format 1, and the one way from it to format 2.

It had a file for each step, with the log as prose, and settled a fight only at its end: each sheet
listed what every fight had given it, under `fights`. A fight is rewritten when it is first opened.
Its state is replaced last, so one that is killed on the way is still format 1, and starts again.
"""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import Struct, ValidationError, convert, json, structs

from derps_tui.core import shapes
from derps_tui.core.accounting import Posting
from derps_tui.core.changes import Change, difference, only
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.log import Entry
from derps_tui.core.text import clean, fold
from derps_tui.games import game_named
from derps_tui.play import settling
from derps_tui.storage import documents, fights, files
from derps_tui.storage.campaign import Campaign
from derps_tui.storage.documents import Table
from derps_tui.storage.fights import FightFile, Header, fight_from
from derps_tui.storage.history import Parts, Step, changes
from derps_tui.storage.sheets import new_id

GUEST = "table/"  # stood in place of a sheet's stem, for a sheet in a player's own campaign


class Result(Change):
    """What one fight had given a sheet."""

    healed: list[str] = []  # the fields mended since, with nothing left to take back


class LogLine(Struct):
    text: str
    tone: str = ""
    secret: bool = False

    def entry(self) -> Entry:
        heading = re.fullmatch(r"Round \d+ begins\.", self.text)
        return Entry((self.text,), "round" if heading else "prose", self.tone, self.secret)


class OldStep(Struct):
    command: str
    round: int
    log: list[LogLine]
    before: Parts
    after: Parts


def _step_file(folder: Path, number: int) -> Path:
    return folder / "steps" / f"{number:06}.toml"


def old_step(folder: Path, number: int) -> Step:
    path = _step_file(folder, number)
    try:
        old = convert(documents.load(path), OldStep)
    except ValidationError as error:
        raise Refusal(f"{path} is damaged: {error}") from None
    return Step(
        action=old.command,
        date=datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone(),
        round=old.round,
        seal="",
        follows="",
        log=[said.entry() for said in old.log],
        before=old.before,
        after=old.after,
    )


def upgrade(
    campaign: Campaign, file: FightFile, header: Header, parts: Parts
) -> tuple[Header, Fight[Any]]:
    """Call with the fight locked."""
    steps = {}
    for number in range(1, header.timeline.highest + 1):
        with suppress(Refusal):  # a damaged one stays where it is
            steps[number] = old_step(file.folder, number)
    numbers, done = header.timeline.numbers(), header.timeline.done
    seals = [header.id, *(f"{header.id}/{number}" for number in numbers)]
    for place, number in enumerate(numbers):
        if step := steps.get(number):
            step.follows, step.seal = seals[place : place + 2]
            step.parent = numbers[place - 1] if place else 0
    states = _States(campaign, header.id, parts)
    states.rewrite([steps.get(number) for number in numbers[:done][::-1]], back=True)
    states.rewrite([steps.get(number) for number in numbers[done:]], back=False)
    file.steps.replace(steps)
    new = states.upgraded(parts)
    fight = fight_from(new)
    claims = settling.claims_in(states.outstanding(_owed(file.folder)), fight, checked=False)
    with settling.posting(campaign, claims, file.folder, header) as posted:
        header = structs.replace(header, seal=seals[done], posted=posted)
        file.write(header, new)
    with suppress(OSError):
        for number in steps:
            _step_file(file.folder, number).unlink()
        (file.folder / "steps").rmdir()
    return header, fight


class _States:
    """Each of a fight's states as format 2 would have had it, and what that gave the sheets."""

    def __init__(self, campaign: Campaign, fight_id: str, now: Parts) -> None:
        self._campaign, self._id, self._now = campaign, fight_id, now
        self.game = game_named(now["fight"]["game"])
        self._library = campaign.library(self.game)
        self._ids: dict[str, str] = {}  # by stem
        self._gear: dict[str, dict[str, Any]] = {}

    def _who(self, parts: Parts, key: str) -> Combatant:
        fight: Fight[Combatant] = fight_from(only(parts, ("fight", key)))
        return fight.combatants[0]

    def _carried(self, parts: Parts, key: str) -> dict[str, Any]:
        return self.game.keeping.carried(self._who(parts, key), self._library)

    def upgraded(self, parts: Parts) -> Parts:
        return {key: self._part(parts, key) for key in parts}

    def _part(self, parts: Parts, key: str) -> dict[str, Any]:
        part = {field: value for field, value in parts[key].items() if field != "former_names"}
        if not (stem := part.get("sheet")):
            for kind in part.keys() & {"weapons", "armor"}:  # what a table knows can be looted
                rows = getattr(self._library, kind)
                if owned := [row for row in part[kind] if rows.lookup(row["name"])]:
                    part[f"own_{kind}"] = owned
            return part
        if stem.startswith(GUEST):
            del part["sheet"]
        else:
            part["sheet_id"] = self._id_for(parts, key)
            part |= self._gear[stem]
        part["arrived"] = self._arrived(parts, key)
        if parts["fight"]["phase"] in ("over", "free"):
            part["arrived"] |= only(self._carried(parts, key), self.game.keeping.lasting)
        return part

    def _arrived(self, parts: Parts, key: str) -> dict[str, Any]:
        """Of DeRP's traits it listed only the acquired ones."""
        arrived = dict(parts[key].get("arrived", {}))
        if "traits" in arrived:
            bought = [t for t in self._carried(parts, key)["traits"] if not t.get("acquired")]
            arrived["traits"] = bought + arrived["traits"]
        return arrived

    def _id_for(self, parts: Parts, key: str) -> str:
        if (stem := parts[key]["sheet"]) not in self._ids:
            who, sheets = self._who(parts, key), self._campaign.sheets
            self._ids[stem], self._gear[stem] = who.sheet_id or new_id(who.kind), {}
            with suppress(Refusal):
                if path := self._file_of(who):
                    self._ids[stem], written = sheets.enrol(path)[0], sheets.read(path)
                    # So that what they took or dropped in this fight stays as it is in it.
                    gear = only(shapes.filled(written), ("weapons", "armor"))
                    self._gear[stem] = {f"own_{k}": items for k, items in gear.items() if items}
            sheets.accounts[self._ids[stem]].open(who.kind, stem)
        return self._ids[stem]

    def _file_of(self, who: Combatant) -> Path | None:
        sheets = self._campaign.sheets
        if who.sheet_id:
            paths = sheets.sharing(who.sheet_id)
        else:
            paths = [path for path in sheets.paths() if self.game.admits(sheets.card(path).game)]
        for path in sorted(paths, key=lambda path: path.stem != who.sheet):
            known = path.stem == who.sheet or fold(sheets.name_in(path)) == fold(who.kind)
            if known and (who.sheet_id or sheets.began_without_id(path)):
                return path
        return None

    def rewrite(self, steps: list[Step | None], back: bool) -> None:
        """Those on one side of the present, nearest first. Undo cannot pass a damaged one."""
        near = self._now
        for step in steps:
            if not step:
                return
            far = step.cross(near, back)
            old, new = (far, near) if back else (near, far)
            phase_changed = old["fight"]["phase"] != new["fight"]["phase"]
            keys = {*old, *new} if phase_changed else {*step.before, *step.after}
            before, after = ({k: self._part(p, k) for k in p if k in keys} for p in (old, new))
            step.before, step.after = changes(before, after)
            for key in before.keys() & after.keys() - {"fight"}:
                if "sheet" in old[key] and (change := self._change(old, new, before, after, key)):
                    for account in self._who(after | {"fight": new["fight"]}, key).accounts:
                        step.sheets[account] = change.without(self._given(account).healed)
            near = far

    def _change(self, old: Parts, new: Parts, before: Parts, after: Parts, key: str) -> Change:
        kept = self.game.keeping
        owned = difference(self._carried(old, key), only(self._carried(new, key), kept.owned))
        settled = difference(before[key]["arrived"], only(after[key]["arrived"], kept.lasting))
        return owned.only(new[key]["arrived"]) | settled

    def _given(self, account: str) -> Result:
        return _given_by(self._id, self._campaign.accounts[account].opening.sheet)

    def outstanding(self, owed: list[str]) -> list[tuple[str, Posting]]:
        """What the sheets should have of the fight as it stands, and have not been given."""
        phase, kept, found = self._now["fight"]["phase"], self.game.keeping, []
        for key, part in self._now.items():
            if not (stem := part.get("sheet")):
                continue
            carried = self._carried(self._now, key)
            wanted = difference(self._arrived(self._now, key), carried)
            wanted = wanted if phase in ("over", "free") else wanted.only(kept.owned)
            who = self._who(self.upgraded(only(self._now, ("fight", key))), key)
            for account in who.accounts:
                if phase != "over" or (GUEST if account == who.seat else stem) in owed:
                    postings = corrections(self._id, self._given(account), wanted)
                    found += [(account, posting) for posting in postings]
        return found


def _given_by(fight_id: str, sheet: Table) -> Result:
    try:
        return convert(sheet.get("fights", {}).get(fight_id, {}), Result)
    except (ValidationError, AttributeError):
        return Result()


def corrections(fight_id: str, given: Result, wanted: Change) -> list[Posting]:
    """Make `wanted` all that a fight has given, leaving alone the fields in which it already is."""
    fields = [*given.fields(), *wanted.fields()]
    differing = [field for field in fields if given.only([field]) != wanted.only([field])]
    back = given.only(differing).without(given.healed).reversed()
    due = filter(None, (back, wanted.only(differing)))
    return [Posting(f"{fight_id}/{crc32(json.encode(change)):08x}", change) for change in due]


def table_results(path: Path, seat: str, first_written: Table) -> list[Posting]:
    """What a file of results that was left at a table has for this seat, less what it was given."""
    try:
        results = json.decode(files.read_bytes(path))
        if seat not in results["seats"]:
            return []
        fight_id, wanted = clean(results["id"]), convert(results["seats"][seat], Change)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Refusal(f"{clean(path.name)} is damaged.") from None
    return corrections(fight_id, _given_by(fight_id, first_written), wanted)


def _owed(folder: Path) -> list[str]:
    """The stems of the sheets that a fight had failed to settle to."""
    with suppress(Refusal):
        heading = files.read_bytes(folder / fights.STATE_FILE).partition(b"\n[")[0]
        return list(documents.parse(heading).get("owed", []))
    return []


def owing(campaign: Campaign) -> list[tuple[Path, str]]:
    mend = "It is paid when a fight is next started or opened."
    return [
        (folder, f"The fight {clean(folder.name)} owes a result to {', '.join(owed)}. {mend}")
        for folder in fights.in_format_1(campaign)
        if (owed := _owed(folder))
    ]


def upgrade_owing(campaign: Campaign) -> None:
    """So that what they owe is in the accounts before those sheets play again."""
    for folder, _ in owing(campaign):
        with suppress(Refusal), files.locked(folder):
            saved = (file := FightFile(folder)).read_if_changed()
            if saved and not saved[0].seal:
                upgrade(campaign, file, saved[0], fights.parts_of(saved[1]))
