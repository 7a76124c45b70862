"""What is said: log entries, refusals and previews, made of parts and worded for each viewer.

A rule gives a literal template and its values: `words("{} hits {}", who, target)`. A value is a
combatant, or what `figure`, `item`, `total` or `plain` made. Any other value is private unless only
players are named beside it, and keeps the whole entry from the players. So wording that
nobody has thought about is safe.
"""

from collections.abc import Iterable
from enum import Enum
from typing import Literal

from msgspec import Struct, structs

from derps_tui.core.dice import Roll
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Combatant
from derps_tui.core.text import percent

Kind = Literal["name", "npc", "figure", "item", "sum", "detail", "hidden"]


# A `die` is one given ahead of its roll, a `setting` is the referee's bookkeeping, and a `ranking`
# is a title and then names, each with a sum. `prose` is from a save that had no parts, and so
# cannot be worded for players.
EntryKind = Literal["event", "round", "note", "overruled", "die", "setting", "ranking", "prose"]


class Viewer(Enum):
    REFEREE = "referee"
    PLAYERS = "players"
    PLAYERS_WITH_NUMBERS = "numbers"


class Part(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Something that is somebody's. A `hidden` one is only ever for the referee."""

    kind: Kind
    text: str
    private: bool = False
    otherwise: str = ""  # what players read in place of a private part
    in_full: str = ""  # what a post has in place of shorthand


class Words(tuple[str | Part, ...]):
    """Plain words and parts, in order."""


class Entry(Struct, frozen=True, omit_defaults=True):
    parts: tuple[str | Part, ...]
    kind: EntryKind = "event"
    tone: str = ""  # a role from `kit.spans`
    secret: bool = False


class Told(Struct, frozen=True, omit_defaults=True):
    """An entry as one viewer reads it."""

    text: str
    tone: str = ""
    secret: bool = False
    sums: int = 0  # where in the text they start, if there are any


def plain(value: object) -> Words:
    """Anyone may read it."""
    return Words([str(value)])


def condition(who: Combatant, name: str) -> Words:
    """The name of one that they have. If it is veiled, players do not get the entry at all."""
    veiled = any(mark.name == name and mark.veil == "all" for mark in who.marks)
    return Words([Part("detail", name, veiled)])


def figure(owner: Combatant, text: object, otherwise: str = "") -> Words:
    """Give it its punctuation, as in `, Str 5 > 3`, so that the line reads well without it."""
    return _owned("figure", owner, str(text), otherwise)


def shorthand(owner: Combatant, text: str, in_full: str, otherwise: str = "") -> Words:
    """A `figure` that a post spells out."""
    [part] = figure(owner, text, otherwise)
    assert isinstance(part, Part)
    return Words([structs.replace(part, in_full=in_full)])


def item(owner: Combatant, text: str, otherwise: str = "something") -> Words:
    """A weapon, a spell, a trait or anything else that someone has."""
    return _owned("item", owner, text, otherwise)


def total(
    owner: Combatant | None, roll: Roll, face: int | None = None, *lenders: Combatant
) -> Words:
    """A roll's sum; of an NPC's, players get only the total. `lenders` have a modifier in it."""
    people = [owner, *lenders] if owner else list(lenders)
    if not people:
        return Words([Part("sum", roll.formula(face))])
    keeper = min(people, key=lambda who: (not who.hidden, who.player))
    outcome = "?" if face is None else str(face + roll.bonus)
    return _owned("sum", keeper, roll.formula(face), outcome)


def _owned(kind: Kind, owner: Combatant, text: str, other: str) -> Words:
    if owner.hidden:
        return Words([Part("hidden", text)])
    return Words([Part(kind, text) if owner.player else Part(kind, text, True, other)])


def words(template: str, *values: object) -> Words:
    named = [value for value in values if isinstance(value, Combatant)]
    nested = (part for value in values if isinstance(value, Words) for part in value)
    public = bool(named) and all(who.player for who in named) and not _names(nested, "npc")
    first, *rest = template.split("{}")
    parts: list[str | Part] = [first]
    for value, following in zip(values, rest, strict=True):
        if isinstance(value, Combatant):
            kind: Kind = "hidden" if value.hidden else "name" if value.player else "npc"
            parts.append(Part(kind, value.name))
        elif isinstance(value, Words):
            parts += value
        elif value != "":
            parts.append(Part("detail", str(value), not public))
        parts.append(following)
    return _run_together(parts)


def series(values: Iterable[Combatant | Words], last: str = " and ", most: int = 12) -> Words:
    """`Ann, Bo and Orc`"""
    items = list(values)
    if len(items) > most:
        more, rest = f"{len(items) - most} more", words("{}" * len(items[most:]), *items[most:])
        items[most:] = [Words([Part("hidden", more) if _names(rest, "hidden") else more])]
    template = ", ".join(["{}"] * (len(items) - 1)) + last * (len(items) > 1) + "{}" * bool(items)
    return words(template, *items)


def _names(parts: Iterable[str | Part], kind: str) -> bool:
    return any(isinstance(part, Part) and part.kind == kind for part in parts)


def concerns_npcs(parts: Iterable[str | Part]) -> bool:
    return any(isinstance(p, Part) and (p.private or p.kind in ("npc", "hidden")) for p in parts)


def disclosed(entry: Entry) -> Entry:
    """As it would be if the NPC in it had been a player's character."""
    parts = [p if isinstance(p, str) else structs.replace(p, private=False) for p in entry.parts]
    return structs.replace(entry, parts=tuple(parts))


def reason(why: Words) -> Words:
    """For what was overruled. Even with no figure in it, it can tell what an NPC lacks."""
    if not concerns_npcs(why) or worded(why, Viewer.PLAYERS_WITH_NUMBERS) is None:
        return words(": {}", why)
    return Words([Part("figure", f": {worded(why, Viewer.REFEREE)}", True, " the rules.")])


def _run_together(parts: list[str | Part]) -> Words:
    joined: list[str | Part] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        elif part:
            joined.append(part)
    return Words(joined)


def worded(parts: Iterable[str | Part], viewer: Viewer) -> str | None:
    """None if the viewer may not know that it was said at all."""
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += part
        elif part.kind == "hidden" and viewer is not Viewer.REFEREE:
            return None
        elif not part.private or viewer is not Viewer.PLAYERS:
            text += part.text
        elif part.kind == "detail":
            return None
        else:
            text += part.otherwise
    return text


def told(entries: Iterable[Entry], viewer: Viewer) -> list[Told]:
    found = []
    for entry in entries:
        if viewer is not Viewer.REFEREE and (entry.secret or entry.kind == "prose"):
            continue
        if text := worded(entry.parts, viewer):
            kinds = [part.kind if isinstance(part, Part) else "" for part in entry.parts]
            opening = entry.parts[: kinds.index("sum")] if "sum" in kinds else ()
            secret = entry.secret or "hidden" in kinds
            found.append(Told(text, entry.tone, secret, len(worded(opening, viewer) or "")))
    return found


class Objection(Refusal):
    """A refusal that players may read."""

    def __init__(self, template: str, *values: object) -> None:
        self.parts = words(template, *values)
        super().__init__(worded(self.parts, Viewer.REFEREE))


class AgainstRules(Objection):
    """One that the referee can overrule with `anyway`."""


def for_players(error: Refusal, viewer: Viewer) -> str:
    """Any other refusal could hold a secret, or a path in the referee's campaign."""
    if isinstance(error, Unclear):
        return str(error)
    text = worded(error.parts, viewer) if isinstance(error, Objection) else None
    return text or "That could not be done. Ask the referee."


class Odds(Struct, frozen=True):
    """A preview as one viewer reads it."""

    action: str
    formula: str = ""
    chance: float | None = None
    alone: bool = False  # one side's sum, which has no chance

    def __str__(self) -> str:
        if self.alone:
            return f"{self.action}: {self.formula}"
        chance = "no roll" if self.chance is None else percent(self.chance)
        return f"{self.action}: {chance}. {self.formula}".strip()


class Preview(Struct):
    """A roll before it is made: who does what, the named modifiers, and the exact chance."""

    action: Words
    formula: Words = Words()
    chance: float | None = None

    def told(self, viewer: Viewer) -> Odds:
        """The chance of a roll that involves an NPC would give their figures away."""
        veiled = viewer is Viewer.PLAYERS and concerns_npcs(self.action + self.formula)
        action, formula = worded(self.action, viewer), worded(self.formula, viewer)
        veiled |= action is None or formula is None
        alone = self.chance is None and _names(self.formula, "sum")
        return Odds(action or "A roll", formula or "", None if veiled else self.chance, alone)
