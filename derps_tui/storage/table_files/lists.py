"""Lists, numbered or plain, as tables."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from derps_tui.core.random_tables import DIE, Die, RandomTable, Row, die_in
from derps_tui.core.text import clean
from derps_tui.storage.table_files.numbers import LEADING, settled, spans_in

_NUMBERED = re.compile(
    rf"[(\[#]?((?>{LEADING}))(?:( ?[.):\]=|;,]+(?!\d)| [-–—] |[-–—](?!\d| ?in\b)) ?| )(.+)", re.I
)
_BULLET = re.compile(r"[-*•◦▪‣·–+] ")
_RULE = re.compile(r"[-=_*~]{3,}")


class Item(NamedTuple):
    line: int
    text: str


def are_numbered(items: Sequence[Item]) -> bool:
    """`1 Ogre`, `3 Wolves` and `20 coins` are counts. A row's numbers are set off, or in step."""
    matches = [match for item in items if (match := _NUMBERED.fullmatch(item.text))]
    if 2 * len(matches) <= len(items) - 2 or len(matches) < min(2, len(items)):
        return False
    if 2 * sum(bool(match[2]) for match in matches) > len(matches):
        return True
    spans = list(filter(None, (spans_in(match[1]) for match in matches)))
    if not spans or (spans[0][0][0] > 3 and spans[0][0][0] not in (11, 100, 111)):
        return False
    steps = [b[0][0] - a[-1][1] for a, b in pairwise(spans)]
    ranged = any(span[0][0] != span[0][1] for span in spans) and all(
        a < b for a, b in pairwise(spans)
    )
    in_step = 2 * steps.count(1) >= len(steps) > 0 and spans[0][0][0] in (0, 1, 2, 3, 11, 100, 111)
    return (ranged or in_step) and (len(matches) > 2 or not items[3:])


def list_table(items: Sequence[Item], hinted: Sequence[Die], numbered: bool) -> RandomTable:
    if not numbered:
        fitting = (die for die in hinted if len(die.totals) == len(items))
        die = next(fitting, Die((len(items),)))
        rows = [Row([(n, n)], [i.text], i.line) for n, i in zip(die.totals, items, strict=True)]
        return RandomTable(die=die, columns=[""], rows=rows)
    rows, unread = [], ""
    for line, text in items:
        if (match := _NUMBERED.fullmatch(text)) and (spans := spans_in(match[1])):
            rows.append(Row(spans, [match[3]], line))
        else:
            unread = (
                unread or f"line {line}: give this row numbers like the rest, such as 4 or 1-3."
            )
    if not rows:
        return list_table(items, hinted, False)
    if len({row.numbers for row in rows}) == 1 and rows[1:] and rows[0].numbers == "1":
        return list_table([Item(row.line, row.cells[0]) for row in rows], hinted, False)
    die = settled([row.spans for row in rows], None, hinted)
    return RandomTable(die=die, columns=[""], rows=rows, unread=unread)


def tables_in_text(text: str, hinted: Sequence[Die], first_line: int = 1) -> list[RandomTable]:
    """One list, or several that each have a title."""
    lines = [Item(n, line) for n, line in enumerate(text.split("\n"), first_line)]
    found = []
    for title, section in _sections(lines):
        items = [Item(n, _unbulleted(line)) for n, line in section if clean(line)]
        if not items:
            continue
        numbered = are_numbered(items)
        for name, rows in _runs(title, section) if numbered else [_plain(title, section)]:
            dice = [*filter(None, [die_in(name)]), *hinted]
            table = list_table(rows, dice, numbered)
            table.title = name
            found.append(table)
    return found


def _unbulleted(line: str) -> str:
    text = clean(line)
    return text[2:] if _BULLET.match(text) else text


def _sections(lines: list[Item]) -> list[tuple[str, list[Item]]]:
    """A title starts with #, is underlined, or ends in a colon and follows an empty line."""
    sections: list[tuple[str, list[Item]]] = [("", [])]
    texts = ["", *(clean(line.text) for line in lines), ""]
    for line, before, text, after in zip(lines, texts, texts[1:], texts[2:], strict=False):
        stands_out = text.endswith(":") or _RULE.fullmatch(after)
        marked = re.match(r"#+ *[^\d\s#]|#+ ", text) or (stands_out and not before)
        if marked and not (_NUMBERED.fullmatch(text) or _BULLET.match(text)):
            sections.append((text.strip("#: "), []))
        else:
            sections[-1][1].append(Item(line.line, "") if _RULE.fullmatch(text) else line)
    return sections


def _plain(title: str, lines: list[Item]) -> tuple[str, list[Item]]:
    """The first line is a title if it stands apart, lacks the rest's bullet, or names their die."""
    items = [Item(n, _unbulleted(line)) for n, line in lines if clean(line)]
    bulleted = [bool(_BULLET.match(clean(line))) for _, line in lines if clean(line)]
    if title or len(items) < 3:
        return title, items
    first, second, *rest = items
    apart = second.line > first.line + 1 and rest[-1].line - second.line == len(rest)
    die = die_in(first.text)
    names_die = die and len(die.totals) == len(items) - 1 and not re.match(r"\d", first.text)
    if apart or names_die or (not bulleted[0] and all(bulleted[1:])):
        return first.text, items[1:]
    return "", items


def _runs(title: str, lines: list[Item]) -> list[tuple[str, list[Item]]]:
    """A line with no number goes on from the row above, or heads a list that starts again."""
    runs: list[tuple[str, list[Item]]] = [(title, [])]
    loose: list[Item] = []
    start = None

    def carry_on(rows: list[Item], more: list[Item]) -> None:
        for line, text in more if rows else ():
            if not clean(text):
                break
            if (
                text[0].isspace()
                or not text[0].isupper()
                or (not rows[-1].text.endswith(tuple(".!?")) and len(rows[-1].text) > 50)
            ):
                rows[-1] = Item(rows[-1].line, f"{rows[-1].text} {clean(text)}")
            else:
                rows.append(Item(line, clean(text)))  # it is named as a row that has no numbers

    for line in lines:
        text, rows = _unbulleted(line.text), runs[-1][1]
        if not (match := _NUMBERED.fullmatch(text)):
            loose.append(line)
            continue
        spans, said = spans_in(match[1]), [each for each in loose if clean(each.text)]
        again = bool(rows and said and spans and start and spans[0][0] <= max(start, 3))
        if again and spans > spans_in(_NUMBERED.sub(r"\1", rows[-1].text)):
            again = False
        if again or not rows:
            heading = [each for each in said if not each.text[0].isspace() or not rows]
            named = [each for each in heading if not DIE.match(clean(each.text))] or heading
            carry_on(rows, [each for each in loose if each not in heading])
            name = clean(named[0].text) if named else ""
            die = next(filter(None, (die_in(each.text) for each in heading)), None)
            name = name if again else title or name
            name = f"{name} ({die})" if die and not die_in(name) else name
            runs[len(runs) - (not again) :] = [(name, [])]
            start = spans[0][0] if spans else 1
        else:
            carry_on(rows, loose)
        loose = []
        runs[-1][1].append(Item(line.line, text))
    carry_on(runs[-1][1], loose)
    return runs
