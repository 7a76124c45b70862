"""Changing a file that people edit, and keeping their comments and layout."""

from typing import Any

import tomlkit

from derps_tui.core.shapes import key_form

Table = dict[str, Any]
_latest: dict[str, tomlkit.TOMLDocument] = {}  # by its text: parsing is most of a run of edits


def revised(text: str, before: Table, after: Table, version: int) -> str:
    document = _latest.pop(text, None) or tomlkit.parse(text)
    _merge(document, before, after)
    stamp = f"format = {version}\n"
    for key in [key for key in document if key_form(key) == "format"]:
        document[key], stamp = version, ""
    _latest.clear()
    _latest[text := tomlkit.dumps(document)] = document
    return stamp + text


def _merge(table: Any, before: Table, after: Table) -> None:
    spelled = {key_form(key): key for key in table}
    for key in {**before, **after}:
        old, new, written = before.get(key), after.get(key), spelled.get(key_form(key), key)
        if old == new:
            continue
        held = table.get(written)
        if (
            isinstance(held, tomlkit.items.AoT)
            and new
            and not all(isinstance(i, dict) for i in new)
        ):
            del table[written]  # a list of tables cannot hold a bare name
            table[written] = _inline(new)
        elif new is None or new == {} or (new == [] and isinstance(held, tomlkit.items.AoT)):
            table.pop(written, None)
        elif isinstance(held, dict) and isinstance(old, dict) and isinstance(new, dict):
            _merge(held, old, new)
        elif held and isinstance(held, list) and isinstance(old, list) and isinstance(new, list):
            _merge_items(held, old, new)
        else:
            nested = isinstance(table, tomlkit.items.InlineTable)
            mixed = isinstance(new, list) and any(map(_is_short, new))
            table[written] = _inline(new) if nested or mixed else new


def _is_short(item: Any) -> bool:
    """A name, or a stack of things: not worth a table of its own."""
    return not isinstance(item, dict) or item.keys() <= {"name", "count"}


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _merge_items(held: Any, before: list[Any], after: list[Any]) -> None:
    start, old_end, new_end = 0, len(before), len(after)
    while start < min(old_end, new_end) and before[start] == after[start]:
        start += 1
    while start < min(old_end, new_end) and before[old_end - 1] == after[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    while start < min(old_end, new_end) and all(
        isinstance(items[start], dict) for items in (held, before, after)
    ):
        _merge(held[start], before[start], after[start])
        start += 1
    for index in reversed(range(start, old_end)):
        del held[index]
    for index in range(start, new_end):
        is_table = isinstance(held, tomlkit.items.AoT)
        held.insert(index, after[index] if is_table else _inline(after[index]))
