"""The tables and lists among a Markdown file's prose."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from derps_tui.core.random_tables import Die, RandomTable, die_for, die_in
from derps_tui.core.text import clean
from derps_tui.storage.table_files import grids, lists
from derps_tui.storage.table_files.grids import Cells
from derps_tui.storage.table_files.lists import Item

_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_BREAK = re.compile(r"</?(br|p|li|ul|ol|div)\b.*", re.IGNORECASE)
_STYLE = re.compile(
    r"<!--.*|</?(a|b|i|u|s|em|strong|span|su[bp]|small|font|center|img|code)\b.*", re.S
)

Under = list[tuple[str, RandomTable]]  # each with the heading above it


def tables_in(text: str, hinted: list[Die]) -> Under:
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    text = re.sub(r"(?<=\d)\*(?=\d)", "×", text)  # `2d6*10` begins no italics
    blocks = list(_blocks(SyntaxTreeNode(MarkdownIt().enable("table").parse(text))))
    is_document = any(block.type == "table" for block in blocks)
    found: Under = []
    heading, lead, caption = "", "", ""
    for block in blocks:
        if block.type == "heading":
            heading, lead, caption = clean(_text(block)), "", ""
            continue
        dice = [*filter(None, [die_in(caption), die_in(heading)]), *hinted]
        tables = _tables(block, dice, die_in(lead))
        for table in tables:
            table.title = table.title or caption
            if block.type != "table" and is_document and not (dice or die_in(lead)):
                table.doubtful = _reads_as_prose(block, table, lead)
                if block.type == "bullet_list" and _is_wordy(table):
                    continue
            if not (found and found[-1][0] == heading and _joined(found[-1][1], table, dice)):
                found.append((heading, table))
        if tables or block.type == "table":
            lead = caption = ""
        elif block.type == "paragraph":
            lead = clean(_text(block))
            caption = lead.rstrip(":") if _is_caption(block, lead) else caption
    return found


def _blocks(parent: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for block in parent.children:
        yield from _blocks(block) if block.type == "blockquote" else [block]


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _text(node: SyntaxTreeNode) -> str:
    """What a reader sees, less the styles and the links' addresses."""
    match node.type:
        case "text" | "code_inline" | "fence" | "code_block":
            return node.content
        case "softbreak" | "hardbreak":
            return "\n"
        case "html_inline":
            tag = node.content
            return " " if _BREAK.match(tag) else "" if _STYLE.match(tag) else tag
    return "".join(map(_text, node.children)) + "\n" * (node.type == "paragraph")


def _is_caption(block: SyntaxTreeNode, text: str) -> bool:
    """A line in bold, and no sentence."""
    parts = [part.type for part in block.children[0].children if _text(part).strip(": ")]
    return parts == ["strong"] and not text.endswith(".")


def _tables(block: SyntaxTreeNode, dice: list[Die], mentioned: Die | None) -> list[RandomTable]:
    """A die that the prose has `mentioned` counts only if it fits exactly."""
    found = _read(block, dice)
    if mentioned and found and len(mentioned.totals) == len(found[0].die.totals):
        return _read(block, [*dice, mentioned])
    return found


def _read(block: SyntaxTreeNode, dice: list[Die]) -> list[RandomTable]:
    match block.type:
        case "table":
            rows = [row for part in block.children for row in part.children]
            cells = [Cells(_line(row), [clean(_text(c)) for c in row.children]) for row in rows]
            return grids.tables_in(cells, dice)
        case "html_block" if "<table" in block.content.lower():
            reader = _HtmlRows(_line(block))
            reader.feed(block.content)
            return grids.tables_in(reader.rows, dice)
        case "bullet_list" | "ordered_list":
            items = [Item(_line(item), clean(_text(item))) for item in block.children]
            if block.type == "ordered_list":
                numbers = (int(item.info) for item in block.children)
                items = [
                    Item(i.line, f"{n}. {i.text}") for n, i in zip(numbers, items, strict=True)
                ]
                if any("\n" in _text(item).strip() for item in block.children):
                    items = list(_with_lazy_rows(block))
            return [lists.list_table(items, dice, lists.are_numbered(items))] * (len(items) > 1)
        case "paragraph" | "fence" | "code_block":
            first, text = _line(block) + (block.type == "fence"), _text(block).strip("\n")
            items = [Item(n, clean(line)) for n, line in enumerate(text.split("\n"), first)]
            if len(items) > 1 and all("|" in item.text for item in items):
                split = [
                    Cells(n, list(map(clean, line.strip("|").split("|")))) for n, line in items
                ]
                return grids.tables_in([r for r in split if "".join(r.cells).strip("-:")], dice)
            if len(items) > 1 and lists.are_numbered(items):
                return lists.tables_in_text(text, dice, first)
    return []


def _with_lazy_rows(block: SyntaxTreeNode) -> Iterator[Item]:
    """To Markdown `2-3. Rain` is no item, but more of the one above."""
    for item in block.children:
        first, *more = _text(item).strip().split("\n")
        rows = [Item(_line(item), clean(f"{int(item.info)}. {first}"))]
        for line, text in enumerate(more, _line(item) + 1):
            if re.match(r"\d+(\+| ?[-–—] ?\d+)[.):]? ", text):
                rows.append(Item(line, clean(text)))
            else:
                rows[-1] = Item(rows[-1].line, clean(f"{rows[-1].text} {text}"))
        yield from rows


def _reads_as_prose(block: SyntaxTreeNode, table: RandomTable, lead: str) -> bool:
    sentences = 2 * sum(row.cells[0].endswith(".") for row in table.rows) >= len(table.rows)
    return _is_wordy(table) or (block.type == "bullet_list" and (sentences or bool(lead)))


def _is_wordy(table: RandomTable) -> bool:
    return sum(len(row.cells[0].split()) for row in table.rows) > 12 * len(table.rows)


def _joined(before: RandomTable, table: RandomTable, dice: list[Die]) -> bool:
    """Join a table to the one above, if it goes on from there."""
    high = max(span[1] for row in before.rows for span in row.spans)
    low = table.rows[0].spans[0][0]
    alike = len(before.columns) == len(table.columns) and table.title in ("", before.title)
    if not (alike and high < low and low > 1):
        return False
    before.rows += table.rows
    if before.die != table.die or before.fault():
        fitting = [die for die in dice if table.rows[-1].spans[-1][1] == die.totals[-1]]
        spans = [span for row in before.rows for span in row.spans]
        before.die = (
            before.die if before.die.totals[-1] >= low else (fitting or [die_for(spans)])[0]
        )
    return True


class _HtmlRows(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self._first, self._rows, self._in_cell = first_line, list[Cells](), False

    @property
    def rows(self) -> list[Cells]:
        return [Cells(line, list(map(clean, cells))) for line, cells in self._rows]

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self._rows.append(Cells(self._first + self.getpos()[0] - 1, []))
            self._in_cell = False
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].cells.append("")
            self._in_cell = True
        elif _BREAK.match(f"<{tag}>"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_cell &= tag not in ("td", "th", "tr", "table")

    def handle_data(self, data: str) -> None:
        if self._in_cell:
            self._rows[-1].cells[-1] += data
