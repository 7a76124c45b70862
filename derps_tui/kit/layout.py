"""Fitting lines to cells: widths, wrapping, rules, columns and documents."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from derps_tui.core.documents import Document, Section
from derps_tui.kit.spans import Line, Span

KEY_NAMES = {
    "enter": "Enter", "space": "Space", "escape": "Esc", "tab": "Tab", "backspace": "Bksp",
    "up": "↑", "down": "↓", "left": "←", "right": "→", "delete": "Del", "shift+tab": "S-Tab",
}  # fmt: skip
FIGURE = 14  # a value this short is never wrapped away from its label


def key_name(key: str) -> str:
    return KEY_NAMES.get(key, key.replace("ctrl+", "^"))


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Line) -> int:
    return cells("".join([span.text for span in line]))


def pad(text: str, width: int) -> str:
    """Exactly `width` cells, with an ellipsis where it is cut."""
    if (size := cells(text)) <= width:
        return text + " " * (width - size)
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def shortened(name: str, width: int) -> str:
    """At most `width` cells. Each word gives a little, and the last is kept if it is a number."""
    if cells(name) <= width:
        return name
    *words, last = name.split(" ")
    number = [last] if words and (last.lstrip("x").isdecimal() or len(last) < 3) else []
    words += [] if number else [last]
    for most in range(min(width, max(map(cells, words))), 2, -1):
        short = " ".join([*(pad(word, most).rstrip() for word in words), *number])
        if cells(short) <= width:
            return short
    # Too many words for that: the first gives way to the last.
    ends = [" ".join(["", *end]) for end in (words[1:][-1:] + number, number)]
    end = next((end for end in ends if cells(end) < width - 2), "")
    return pad(name[: len(name) - len(end)] + " " * width, width - cells(end)) + end


def fit(line: Line, width: int, fill: str = "") -> Line:
    """Exactly `width` cells, padded in the role `fill`."""
    if (spare := width - width_of(line)) >= 0:  # as most lines do, and a map's have many spans
        return [*line, Span(" " * spare, fill)] if spare else list(line)
    fitted: Line = []
    for index, span in enumerate(line):
        size = cells(span.text)
        if size > width or (size == width and any(s.text.strip() for s in line[index + 1 :])):
            cut = pad(span.text.rstrip() + "  " * (size == width), width)
            return [*fitted, span._replace(text=cut)]
        fitted.append(span)
        width -= size
    return fitted


def styled(line: Line, role: str = "", click: Callable[[], object] | None = None) -> Line:
    """The line with one more role, and something to do when it is clicked."""
    return [Span(s.text, f"{s.role} {role}".strip(), s.click or click) for s in line]


def pointed(line: Line, here: bool, click: Callable[[], object] | None = None) -> Line:
    """A row of a list, one cell longer for the mark that says whether the cursor is on it."""
    return styled([Span("▸" if here else " ", "key"), *line], "selected" * here, click)


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left gives way."""
    return [*fit(left, max(0, width - width_of(right))), *right]


@lru_cache(maxsize=2048)
def wrap(text: str, width: int) -> tuple[str, ...]:
    width = max(width, 2)
    if cells(text) <= width:
        return (text,)
    rows, used = [""], 0
    for word in text.split(" "):
        for piece in chop_cells(word, width) if cells(word) > width else [word]:
            if used and used + 1 + cells(piece) > width:
                rows.append("")
                used = 0
            rows[-1] += " " * bool(used) + piece
            used += bool(used) + cells(piece)
    return tuple(rows)


def paragraph(text: str, width: int, role: str = "", indent: int = 1) -> list[Line]:
    return [[Span(" " * indent + row, role)] for row in wrap(text, width - indent - 1)]


def advice(text: str, width: int) -> list[Line]:
    """In place of a body, while there is nothing to show."""
    return [[], *paragraph(text, width, indent=2)]


def centred(text: str, width: int, height: int) -> list[Line]:
    """The same, for a whole page."""
    rows = wrap(text, min(width - 4, 76))
    lines = [[Span(" " * ((width - cells(row)) // 2) + row)] for row in rows]
    return [*filled([], max(0, height - len(rows)) // 3), *lines]


def rule(width: int, title: str = "", role: str = "title", right: str = "") -> Line:
    start = [Span("─", "rule"), Span(f" {title} ", role)] if title else []
    end = [Span(f" {right} ", "dim"), Span("─", "rule")] if right else []
    return [*start, Span("─" * max(0, width - width_of([*start, *end])), "rule"), *end]


def heading(text: str, width: int) -> Line:
    """Within a pane, where a `rule` would divide it."""
    return [Span(f" {text} ", "title"), Span("─" * (width - cells(text) - 3), "rule")]


def beside(left: Sequence[Line], right: Sequence[Line], left_width: int, height: int) -> list[Line]:
    """Two panes with a rule between them."""
    rows = zip_longest(left[:height], right[:height], [()] * height, fillvalue=())
    return [[*(row := fit(list(a), left_width)), _joint(row, b), *b] for a, b, _ in rows]


def _joint(left: Sequence[Span], right: Sequence[Span]) -> Span:
    """The upright meets a rule on either side of it."""
    west = bool(left) and left[-1].role == "rule" and left[-1].text[-1:] == "─"
    east = bool(right) and right[0].role == "rule" and right[0].text[:1] == "─"
    return Span("│├┤┼"[2 * west + east], "rule")


def filled(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[: max(0, height)], *([] for _ in range(height - len(lines)))]


def section_lines(sections: Iterable[Section], width: int) -> list[Line]:
    sections = [section for section in sections if section.facts]
    labels = (cells(label) for section in sections for label, _ in section.facts)
    column = min(max(labels, default=0) + 2, width // 2)
    lines: list[Line] = []
    for section in sections:
        if section.heading:
            lines += [[], heading(section.heading, width)]
        for label, value in section.facts:
            if not label or not value:
                lines += paragraph(label or value, width)
                continue
            if cells(label) >= column and cells(value) <= FIGURE:  # it stays with its name
                *rows, last = wrap(label, width - cells(value) - 4)
                lines += [[Span(" " + row, "bold")] for row in rows]
                lines.append([Span(f" {last}  ", "bold"), Span(value)])
                continue
            if cells(label) >= column:
                lines += paragraph(label, width, "bold")
                label = ""
            for number, row in enumerate(wrap(value, width - column - 2)):
                lines.append([Span(" " + pad("" if number else label, column), "bold"), Span(row)])
    return lines


def document_lines(document: Document, width: int) -> list[Line]:
    title = [Span(" " + document.title, "title"), Span("  " + document.subtitle, "dim")]
    top = [title]
    if width_of(title) > width:
        top = paragraph(document.title, width, "title") + paragraph(document.subtitle, width, "dim")
    lines = section_lines(document.sections, width)
    return [*top, *([[]] if lines and lines[0] else []), *lines]
