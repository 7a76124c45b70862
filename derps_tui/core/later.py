"""Rules that many evenings never use cost no time or memory until they are."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any


def later(path: str) -> Callable[..., Any]:
    """The function at `module:name` in this package, loaded when it is first called."""
    return partial(_call, f"derps_tui.{path}")


def _call(path: str, /, *values: Any, **slots: Any) -> Any:
    return resolve_name(path)(*values, **slots)
