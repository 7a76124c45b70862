"""Picking combatants, and the referee's modifier to a roll."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TypeVar

from derps_tui.core.actions import Action
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import PARTY, Combatant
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


def group_menu(
    title: str, people: Sequence[C], then: Callable[..., Reply], first: Combatant | None = None
) -> Menu:
    """One by their letter, or several after `*`. `then` takes each as an argument."""
    several = Offer("*", "several", partial(_ticking, title, people, then, ()), stay=True)
    return combatant_menu(title, people, then, first, [several] * (len(people) > 1))


def _ticking(
    title: str, people: Sequence[C], then: Callable[..., Reply], ticked: Collection[int]
) -> Menu:
    def done() -> Reply:
        if not ticked:
            raise Refusal("Tick someone first: by their letter, or a whole side with Tab.")
        return then(*(who for who in people if who.id in ticked))

    again, offers = partial(_ticking, title, people, then), []
    for who in people:
        label = f"[{'x' if who.id in ticked else ' '}] {who.name}"
        flip = partial(again, {*ticked} ^ {who.id})
        offers.append(Offer(who.letter, label, flip, stay=True, about=who))
    sides: dict[str, set[int]] = {}
    for who in sorted(people, key=lambda who: who.side == PARTY):
        if not who.hidden:
            sides.setdefault(who.side, set()).add(who.id)
    extras = [Offer("enter", "done", done)]
    if groups := list(sides.items()):
        after = next((n + 1 for n, (_, ids) in enumerate(groups) if ids == ticked), 0)
        side, ids = groups[after % len(groups)]
        extras.append(Offer("tab", f"all of {side}", partial(again, ids), stay=True))
    return Menu(title, offers, extras=extras)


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
