"""Which games can be forecast: those whose tactics have a playbook."""

from collections.abc import Callable
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame, Playbook


def can_forecast(game: AnyGame) -> bool:
    return bool(game.tactics and game.tactics.playbook)


def playbooks_of(game: AnyGame) -> Callable[[Any], Playbook]:
    if game.tactics and game.tactics.playbook:
        return game.tactics.playbook
    why = game.tactics.no_forecast if game.tactics else ""
    raise Refusal(why or f"{game.title} has no tactics, so its fights cannot be forecast.")
