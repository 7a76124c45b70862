"""The random tables in `packs/`: Markdown, CSV and plain lists, as people write them."""

import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.core.random_tables import DIE, RandomTable, die_in
from derps_tui.core.text import clean
from derps_tui.storage import documents, files
from derps_tui.storage.table_files import lists, spreadsheets

SUFFIXES = (".md", ".markdown", ".csv", ".tsv", ".txt")
NO_TABLE = "it holds no table to roll on. Write a list, or give a table a column of numbers."


def paths_in(folder: Path) -> list[Path]:
    names = sorted(files.names_in(folder), key=str.casefold)
    return [folder / name for name in names if name.lower().endswith(SUFFIXES)]


def read(path: Path) -> list[RandomTable]:
    return _read(path, files.signature(path))


def read_all(folder: Path) -> list[RandomTable]:
    """A file that cannot be read stands as a table that says why, when it is asked for."""
    found = []
    for path in paths_in(folder):
        try:
            found += read(path)
        except Refusal as error:
            name, why = clean(path.name), str(error).removeprefix(f"{clean(path.name)}: ")
            stand_in = lists.list_table([lists.Item(0, "")], [], False)
            stand_in.file, stand_in.title, stand_in.unread = name, clean(path.stem), why
            stand_in.doubtful = True
            found.append(stand_in)
    return found


@lru_cache(maxsize=1024)
def _read(path: Path, _: files.Signature) -> list[RandomTable]:
    data, stem = files.read_bytes(path), clean(path.stem)
    with documents.blamed_on(path):
        text = documents.decode(data).replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise Refusal("this is not UTF-8 text. Save it again as UTF-8.")
        if not (found := _under_headings(text, stem, path.suffix.lower())):
            raise Refusal(NO_TABLE)
    _name(found, stem)
    for _heading, table in found:
        table.file = clean(path.name)
        for inner in (row.then for row in table.rows if row.then):
            inner.file, inner.title = table.file, table.title
    return [table for _heading, table in found]


def _under_headings(text: str, stem: str, suffix: str) -> list[tuple[str, RandomTable]]:
    hinted = list(filter(None, [die_in(re.sub("[-_]", " ", stem))]))
    lines = [line for line in text.split("\n") if line.strip()]
    tabbed = 2 * sum("\t" in line.strip() for line in lines) > len(lines)
    piped = re.search(r"^[ |:]*--[-: ]*\|", text, re.MULTILINE)
    if suffix in (".md", ".markdown") or (suffix == ".txt" and piped):
        from derps_tui.storage.table_files import markdown

        return markdown.tables_in(text, hinted)
    tables = spreadsheets.tables_in(text, hinted, stem) if suffix != ".txt" or tabbed else []
    if suffix == ".txt" and not tables:
        tables = lists.tables_in_text(text, hinted)
    return [("", table) for table in tables]


def _name(found: list[tuple[str, RandomTable]], stem: str) -> None:
    """By its own title; and by its heading and its file, where it is the only table there."""
    sure = [heading for heading, table in found if not table.doubtful]
    sharing, places = Counter(sure), Counter[str]()
    for heading, table in found:
        alone = sharing[heading] <= 1
        places[heading] += not table.doubtful
        names = [table.title, heading * alone, stem * (len(sure) == 1 and not table.doubtful)]
        if not (names[0] or names[1]):
            names += [stem] * (alone and not heading)
            names += table.columns * (len(table.columns) == 1 and not alone)
            names += [f"{heading or stem} {max(1, places[heading])}"] * (not alone)
        spellings = [spelling for name in names for spelling in (_without_die(name), name)]
        table.title, *table.aliases = dict.fromkeys(filter(None, spellings))
        if not alone and heading:
            table.aliases.append(heading)  # so that it is refused with the names of them all


def _without_die(name: str) -> str:
    """`Rumours (d6)`, `d6 Rumours` and `Table: Rumours` are all Rumours."""
    name = re.sub(rf"[(\[]? ?(?:roll )?(?:{DIE.pattern}) ?[)\]]?", " ", name, flags=re.IGNORECASE)
    return clean(re.sub(r"^table[ \d.-]*: ", "", name, flags=re.IGNORECASE)).strip(" :-–—_")
