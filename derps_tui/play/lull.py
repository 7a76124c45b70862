"""When a line that was meant for an earlier moment still means the same."""

from typing import Any

from derps_tui.core.fight import Fight


def same_lull(before: Fight[Any], now: Fight[Any]) -> bool:
    """No battle then or now, and the same place."""
    return before.free and now.free and before.place == now.place
