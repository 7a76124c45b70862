"""What may be done now, as data. It feeds the keys, the key bar, the palette and line mode."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from derps_tui.core.fight import Combatant
from derps_tui.core.text import whole_number

# What choosing leads to: a line of the fight language, another menu, a page, or nothing more.
Reply: TypeAlias = "str | Menu | Visit | None"


class Visit(Struct):
    """A page of its own, where a menu is not enough: `module.Class` in `ui.pages`."""

    page: str
    arguments: Sequence[object] = ()


class Offer(Struct):
    key: str  # one character, a name such as `enter`, or none
    label: str
    then: "str | Callable[[], Reply]"
    detail: str = ""
    bar: bool = False  # worth a place on the key bar
    stay: bool = False  # the menu it leads to replaces this one, and the cursor stays put
    role: str = ""  # from `core.lines`
    id: str = ""  # its name for rebinding, if not the label
    rolls: str = ""  # the line whose chance to show, if `then` is not that line
    starts_line: bool = False  # in a compact menu


class Menu(Struct):
    """Offers to pick by key; or, if none has a key, to filter by typing; or a text field."""

    title: str
    offers: Sequence[Offer] = ()
    typed: Callable[[str], Reply] | None = None  # takes free text
    text: str = ""  # what the field starts with
    hint: Callable[[str], str] | None = None  # shown live under the field; may refuse
    complete: Callable[[str], list[tuple[int, str]]] | None = None
    extras: Sequence[Offer] = ()  # on the key bar only
    note: str = ""
    cursor: int = 0
    compact: bool = False  # the offers run on in a line
    tall: bool = False  # each offer's detail has a line of its own
    history: Sequence[str] = ()  # what Up recalls in the field
    cancel: Callable[[], None] | None = None
    board: Any = None  # tells the game's board what is being picked


def combatant_menu(
    title: str,
    combatants: Iterable[Combatant],
    then: Callable[[Any], Reply],
    first: Combatant | None = None,
    extras: Sequence[Offer] = (),
    rolls: bool = False,
) -> Menu:
    """Pick someone by their letter. With `rolls`, `then` gives a line, and its chance is shown."""
    people = list(combatants)
    offers = [Offer(c.letter, c.name, str(then(c)) if rolls else _bound(then, c)) for c in people]
    cursor = next((i for i, c in enumerate(people) if c is first), 0)
    return Menu(title, offers, cursor=cursor, extras=extras)


def choice_menu(title: str, choices: Iterable[str], then: Callable[[str], Reply]) -> Menu:
    """Pick one of a few words by a letter of it."""
    return Menu(title, lettered(Offer("", choice, _bound(then, choice)) for choice in choices))


def number_field(
    title: str, then: Callable[[int], Reply], least: int = 0, now: int | None = None
) -> Menu:
    text = "" if now is None else str(now)
    return Menu(title, typed=lambda typed: then(whole_number(typed, "That", least)), text=text)


def number_menu(title: str, then: Callable[[int], Reply], most: int = 9) -> Menu:
    """A small number in one key, or any other typed out."""
    offers = [Offer(str(n), "", _bound(then, n)) for n in range(1, most + 1)]
    more = Offer("+", "more", lambda: number_field(title, then, 1))
    return Menu(title, [*offers, more], compact=True)


def lettered(offers: Iterable[Offer], taken: str = "") -> list[Offer]:
    """Give each offer without a key the first free letter of its label."""
    offers = list(offers)
    used = {*taken, *(offer.key for offer in offers)}
    for offer in offers:
        wishes = offer.label.lower() + "abcdefghijklmnopqrstuvwxyz123456789"
        free = (key for key in wishes if key.isascii() and key.isalnum() and key not in used)
        offer.key = offer.key or next(free, "")
        used.add(offer.key)
    return offers


def _bound(then: Callable[[Any], Reply], value: object) -> Callable[[], Reply]:
    return lambda: then(value)


def adjusters(again: Callable[[int], Menu], extra: int) -> list[Offer]:
    """The keys for the referee's own modifier. `again` rebuilds the menu with a new one."""
    return [
        Offer("+", "bonus", lambda: again(extra + 1), stay=True),
        Offer("-", "penalty", lambda: again(extra - 1), stay=True),
    ]


def adjusted(line: str, extra: int) -> str:
    return f"{line} {'plus' if extra > 0 else 'minus'} {abs(extra)}" if extra else line
