"""From TOML as people write it to a typed model.

Letter case, stray spaces, a quoted number and one item in place of a list make no difference.
Anything else is refused with its key and likely mend.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from msgspec import Struct, structs, to_builtins

from derps_tui.core import limits, text
from derps_tui.core.errors import Refusal
from derps_tui.core.text import clean, find, fold, shorten, suggestion, whole_number

T = TypeVar("T")


def read(value: object, shape: type[T], where: str = "") -> T:
    return cast(T, _read(value, shape, where))


def filled(model: Struct) -> dict[str, Any]:
    """A model's keys as plain data, with the defaults filled in."""
    return cast(dict[str, Any], to_builtins(structs.asdict(model)))


@lru_cache(maxsize=1024)
def key_form(key: str) -> str:
    """Keys match in any case, with spaces or hyphens for underscores, in either spelling."""
    key = re.sub("[ -]", "_", fold(key))
    return {"armour": "armor", "defence": "defense"}.get(key, key)


def respelled(table: dict[str, Any]) -> dict[str, Any]:
    """The table with its keys in their proper form, unless that would merge two of them."""
    proper = {key_form(key): value for key, value in table.items()}
    return proper if len(proper) == len(table) else table


fields_of: Callable[[type[Struct]], dict[str, structs.FieldInfo]] = cache(
    lambda shape: {field.encode_name: field for field in structs.fields(shape)}
)


def known_keys(table: dict[str, Any], keys: list[str], where: str = "") -> dict[str, Any]:
    """The table under the keys' proper spelling."""
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = written if written in keys else key_form(written)
        if key not in keys:
            raise _at(where, f'unknown key "{shorten(clean(written))}": {suggestion(key, keys)}')
        if key in found:
            raise _at(where, f"{key} is given twice.")
        found[key] = value
    return found


def once_each(names: Iterable[str], where: str = "") -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise _at(where, f"{clean(name)} is given twice.")
        seen.add(fold(name))


def _at(where: str, problem: str) -> Refusal:
    return Refusal(f"{where}: {problem}" if where else problem)


def _within(where: str, part: str) -> str:
    return f"{where}, {part}" if where else part


def _wrong(value: object, wanted: str, where: str) -> Refusal:
    kinds = {dict: "a table", list: "a list", bool: str(value).lower()}
    shown = kinds.get(type(value)) or f'"{shorten(clean(str(value)))}"'
    return Refusal(f"{where} must be {wanted}, not {shown}.")


def _read(value: Any, shape: Any, where: str, meta: Any = None) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _read(value, parts[0], where, parts[1])
    if shape is str:
        return _text(value, where, meta)
    if shape is int:
        return _number(value, where, meta)
    if shape is bool:
        truth = {"true": True, "yes": True, "false": False, "no": False}.get(fold(str(value)))
        if truth is None:
            raise _wrong(value, "true or false", where)
        return truth
    if origin in (Union, UnionType):
        absent = value is None and NoneType in parts
        return None if absent else _read(value, _branch(value, parts), where)
    if origin is Literal:
        return find(_text(value, where, None), parts, where, prefix=False)
    if origin is list:
        items = value if isinstance(value, list | tuple) else [] if value == "" else [value]
        if len(items) > limits.LIST_ITEMS:
            raise Refusal(f"{where} can hold at most {limits.LIST_ITEMS:,} items.")
        return [
            _read(item, parts[0], f"{where} #{number}" if isinstance(item, dict) else where)
            for number, item in enumerate(items, 1)
        ]
    if shape is Any:
        return value
    if not isinstance(value, dict):
        raise _wrong(value, "a table of keys and values", where)
    if origin is not dict:
        return _struct(value, shape, where)
    once_each(value, where)
    return {clean(k): _read(v, parts[1], _within(where, clean(k))) for k, v in value.items()}


def _branch(value: object, parts: tuple[Any, ...]) -> Any:
    """Which member of a union a value is meant as."""
    shapes = [part for part in parts if part is not NoneType]
    for shape in shapes:
        base = get_args(shape)[0] if get_origin(shape) is Annotated else shape
        base = get_origin(base) or base
        is_struct = isinstance(base, type) and issubclass(base, Struct)
        if type(value) is (dict if is_struct else base):
            return shape
    return shapes[0]


def _text(value: object, where: str, meta: Any) -> str:
    if isinstance(value, dict | list | bool):
        raise _wrong(value, "text in quotes", where)
    tidy = (text.clean_prose if meta and meta.description == "prose" else clean)(str(value))
    if meta and meta.min_length and not tidy:
        raise Refusal(f"{where} cannot be empty.")
    if meta and meta.max_length and len(tidy) > meta.max_length:
        raise Refusal(f"{where} can be at most {meta.max_length} characters long.")
    return tidy


def _number(value: object, where: str, meta: Any) -> int:
    if isinstance(value, dict | list | bool):
        raise _wrong(value, "a whole number", where)
    digits = clean(str(value)).removesuffix(".0")
    return whole_number(digits, where, *((meta.ge, meta.le) if meta else (-(10**9), 10**9)))


def _struct(table: dict[str, Any], shape: type[Struct], where: str) -> Struct:
    fields = fields_of(shape)
    given = known_keys(table, list(fields), where)
    for key, field in fields.items():
        if field.required and key not in given:
            raise _at(where, f"{key} is missing.")
    values = {fields[k].name: _read(v, fields[k].type, _within(where, k)) for k, v in given.items()}
    return shape(**values)
