"""Picking combatants, and the referee's modifier to a roll."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from derps_tui.core.actions import Action
from derps_tui.core.fight import Combatant
from derps_tui.kit.menu import Menu, Offer, Reply

C = TypeVar("C", bound=Combatant)


def role_of_side(side: str) -> str:
    return side if side in ("party", "foes") else "other"


def side_role(who: Combatant) -> str:
    return role_of_side(who.side)


def combatant_menu(
    title: str,
    combatants: Iterable[C],
    then: Callable[[C], Reply],
    first: Combatant | None = None,
    extras: Sequence[Offer] = (),
) -> Menu:
    """Pick someone by their letter."""
    return target_menu(title, combatants, lambda who: partial(then, who), first, extras)


def target_menu(
    title: str,
    combatants: Iterable[C],
    action: Callable[[C], Action | Callable[[], Reply]],
    first: Combatant | None = None,
    extras: Sequence[Offer] = (),
) -> Menu:
    """The same, where each offer carries its action, and so shows its chance."""
    offers = [Offer(who.letter, who.name, action(who), about=who) for who in combatants]
    cursor = next((i for i, offer in enumerate(offers) if offer.about is first), 0)
    return Menu(title, offers, cursor=cursor, extras=extras)


def pick(
    title: str, people: Sequence[C], then: Callable[[C], Reply], first: Combatant | None = None
) -> Reply:
    """Asks only if there is a choice."""
    return then(people[0]) if len(people) == 1 else combatant_menu(title, people, then, first)


def adjusters(again: Callable[[int], Menu], extra: int) -> list[Offer]:
    """`again` rebuilds the menu with a new modifier."""
    return [
        Offer("+", "bonus", lambda: again(extra + 1), stay=True, privileged=True),
        Offer("-", "penalty", lambda: again(extra - 1), stay=True, privileged=True),
    ]
