"""A fight as a post in a channel: what happened, how things stand, and who is waited for."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from derps_tui.core.fight import Combatant
from derps_tui.core.log import Entry, Part, Viewer, told, worded
from derps_tui.core.text import listed
from derps_tui.core.view import View
from derps_tui.export.documents import state_words
from derps_tui.export.markdown import fact_lines, facts_of, fitted, headed, plain

# One user, by name or by id. Anything that begins like @everyone or @here pings them all.
_HANDLE = re.compile(
    r"@?(?!everyone|here)(?P<name>(?!\d{17,})[\w.]{2,32})|(?:<@!?|@)?(?P<id>\d{17,20})>?"
    r"|<@!?(?P<short>\d+)>",
    re.ASCII | re.IGNORECASE,
)
_DOINGS = ("declare", "move", "act")  # phases whose names say what is wanted
MOST_NAMED = 6  # in one line, so that it always fits a message


def mention(handle: str) -> str:
    """What pings that user; or nothing, if it is not one user's handle."""
    if not (found := _HANDLE.fullmatch(handle)):
        return ""
    return f"@{found['name']}" if found["name"] else f"<@{found['id'] or found['short']}>"


def is_news(entry: Entry) -> bool:
    """Bookkeeping shows in how things stand, and a die that came early shows in its roll."""
    return entry.kind in ("event", "ranking") and bool(told([entry], Viewer.PLAYERS))


def _said(parts: Sequence[str | Part]) -> str:
    spelled = [
        p.in_full if isinstance(p, Part) and p.in_full and not p.private else p for p in parts
    ]
    return worded(spelled, Viewer.PLAYERS) or ""


def _places(entry: Entry, *kinds: str) -> list[int]:
    return [
        n for n, part in enumerate(entry.parts) if isinstance(part, Part) and part.kind in kinds
    ]


def _entry(entry: Entry) -> list[str]:
    parts, sums = entry.parts, _places(entry, "sum")
    if entry.kind == "ranking" and (names := _places(entry, "name", "npc")):
        rows = [
            f"{n}. {plain(_said([parts[name]]))} ({plain(_said([parts[at]]))})"
            for n, (name, at) in enumerate(zip(names, sums, strict=False), 1)
        ]
        return [f"**{plain(_said(parts[: names[0]]).rstrip(': '))}**\n{rows[0]}", *rows[1:]]
    lead = parts[sums[0] - 1] if sums and sums[0] else ""
    if isinstance(lead, str) and lead.endswith(": "):
        outcome, working = _said(parts[: sums[0]]).removesuffix(": "), _said(parts[sums[0] :])
        return fitted(f"**{plain(outcome)}.**\n-# {plain(working)}", _said(parts))
    return fitted(plain(_said(parts)), _said(parts))


def happened(heading: str, entries: Sequence[Entry]) -> list[str]:
    """The outcome of each roll, with its sum in small print beneath."""
    blocks, listing = [], False
    for entry in filter(is_news, entries):
        first, *rest = _entry(entry)
        blocks += ["\n" * listing + first, *rest]  # or Discord would run it into the list
        listing = entry.kind == "ranking"
    return headed(heading, blocks)


def standing(view: View) -> dict[str, list[str]]:
    """By heading, a line for each person; and the board, for whoever has to choose."""
    found: dict[str, list[str]] = {}
    for who in view.fight.combatants:
        words = state_words(view, who)
        words += who.outcome.split(", ") if who.outcome and who.player else []
        lines = found.setdefault(who.side[:1].upper() + who.side[1:], [])
        lines += fact_lines(who.name, ", ".join(dict.fromkeys(words)))
    for section in view.survey() if view.turn and not view.decided else ():
        lines = found.setdefault(section.heading, [])
        lines += [line for fact in facts_of(section) for line in fact_lines(*fact)]
    return found


def changed(now: Mapping[str, list[str]], known: Collection[str]) -> list[str]:
    news = ((heading, [line for line in now[heading] if line not in known]) for heading in now)
    return [block for heading, lines in news for block in headed(heading, lines)]


def next_up(view: View, handles: Mapping[str, str], choosing: str = "") -> Iterator[str]:
    """`handles` is by name. These are the only mentions in a post that ping."""

    def called(who: Combatant) -> str:
        handle = handles.get(who.name, "")
        shown = mention(handle) or plain(handle)
        return f"**{plain(who.name)}**" + f" ({shown})" * bool(shown)

    fight = view.fight
    if fight.over:
        return
    if chooser := next((who for who in fight.combatants if who.name == choosing), None):
        yield f"Waiting for {called(chooser)} to choose."
    elif view.decided:
        sides = fight.sides_standing()
        yield f"Last side standing: **{plain(sides[0])}**." if sides else "Nobody is left standing."
    elif view.waiting:
        people = sorted(view.waiting, key=lambda who: view.owing[who.id])
        for die, run in groupby(people, lambda who: view.owing[who.id]):
            names, what = list(map(called, run)), die if die[0] != "d" else f"a {die}"
            for start in range(0, len(names), MOST_NAMED):
                some = listed(names[start : start + MOST_NAMED])
                yield f"Waiting for {some} to roll {plain(what)}."
    elif view.turn:
        doing = fight.phase if fight.phase in _DOINGS else "take their turn"
        yield f"Waiting for {called(view.turn)} to {doing}."
