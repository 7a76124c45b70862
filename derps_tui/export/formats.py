"""Any document, in any format."""

from derps_tui.core.documents import Document
from derps_tui.export.html import as_html
from derps_tui.export.markdown import as_markdown, as_messages
from derps_tui.export.text import as_text

EXTENSIONS = {"discord": "txt", "text": "txt", "markdown": "md", "html": "html"}


def parts(document: Document, format: str, is_sheet: bool = False) -> list[str]:
    """What is pasted at one go: Discord's messages, or else the whole."""
    if format == "discord":
        return as_messages(document)
    if format == "html":
        return [as_html(document, is_sheet)]
    return [as_markdown(document) if format == "markdown" else as_text(document)]


def divider(number: int, count: int) -> str:
    return f"----- message {number} of {count} -----"


def joined(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return "\n\n".join(f"{divider(n, len(parts))}\n{part}" for n, part in enumerate(parts, 1))
