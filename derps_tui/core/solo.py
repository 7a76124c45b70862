"""Verbs for a character's own scene, where the other side of a roll is on the referee's paper."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from msgspec import structs

from derps_tui.core.actions import Verb
from derps_tui.core.log import Objection, Preview, plain
from derps_tui.core.scene import AnyScene


def unopposed(
    verb: Verb, slot: str, run: Callable[..., None], preview: Callable[..., Preview]
) -> Verb:
    """The verb with `slot` optional. Without it, `run` and `preview` get the other arguments."""
    assert verb.preview
    alone = copy(verb)
    alone.slots = [structs.replace(s, required=False) if s.name == slot else s for s in verb.slots]
    alone.summary, alone.free = f"{verb.summary} With no {slot}, just their own sum.", True
    alone.run = partial(_either, verb, slot, verb.run, run)
    alone.preview = partial(_either, verb, slot, verb.preview, preview)
    return alone


def _either(
    verb: Verb,
    slot: str,
    usual: Callable[..., Any],
    alone: Callable[..., Any],
    scene: AnyScene,
    who: Any,
    /,
    **arguments: Any,
) -> Any:
    if arguments[slot] is None:
        del arguments[slot]
        return alone(scene, who, **arguments)
    if scene.fight.free and verb.subject == "turn" and not verb.free:
        raise Objection("There is no battle to {} in. `fight` begins one.", plain(verb.name))
    return usual(scene, who, **arguments)
