"""Plain text, with no layout that a screen reader would stumble on."""

from derps_tui.core.documents import Document
from derps_tui.core.library import Table


def as_text(document: Document) -> str:
    lines = [document.title, document.subtitle]
    for section in document.sections:
        lines += ["", section.heading] if section.heading else [""]
        indent = "  " if section.heading else ""
        lines += [indent + ": ".join(filter(None, fact)) for fact in section.facts]
    return "\n".join(lines)


def table_text(table: Table) -> str:
    rows = [table.columns, *table.rows]
    widths = [max(len(row[column]) for row in rows) for column in range(len(table.columns))]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([table.name, *([table.note] if table.note else []), *lines])
