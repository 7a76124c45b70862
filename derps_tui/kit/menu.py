"""What may be done now, as data. It feeds the keys, the key bar, the palette and line mode."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from msgspec import Struct, structs

from derps_tui.core.text import adjusted_number, loose, whole_number

if TYPE_CHECKING:
    from derps_tui.kit.page import Page
    from derps_tui.kit.shell import Shell


class Command(Protocol):
    """A value for the page to carry out."""

    @property
    def verb(self) -> str: ...


class Visit(Struct):
    """A page of its own, where a menu is not enough."""

    page: "Callable[[Shell], Page]"


Reply: TypeAlias = "Command | Menu | Visit | None"  # what choosing leads to


class Offer(Struct):
    key: str  # one character, a name such as `enter`, or none
    label: str
    then: "Command | Callable[[], Reply]"
    detail: str = ""
    bar: bool = False  # worth a place on the key bar
    stay: bool = False  # the menu it leads to replaces this one, and the cursor stays put
    role: str = ""  # from `kit.spans`
    id: str = ""  # its name for rebinding, if not the label
    rolls: Command | None = None  # whose chance to show, if that is not `then`
    starts_line: bool = False  # in a compact menu
    about: object = None  # what it picks, so that a click on that elsewhere can pick it too
    privileged: bool = False  # it leads only to what not every user may do
    longer: "Callable[[str], Offer] | None" = None  # what it would be, with one more digit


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
    pasted: Callable[[list[str]], Reply] | None = None  # takes a paste of several lines whole
    cancel: Callable[[], None] | None = None
    prose: bool = False  # its text has an editor of its own; left unchanged, it is cancelled
    again: "Callable[[], Menu | None] | None" = None  # a form stays open while this remakes it
    part: str = ""  # or while the form beneath it has an offer with this id or label that does
    board: Any = None  # tells the game's board what is being picked
    otherwise: Offer | None = None  # chosen by a digit that no offer has, which is pressed again


def follow(
    offer: Offer, run: Callable[[Any], Reply], permits: Callable[[Offer], bool]
) -> Menu | Visit | None:
    """Do what it offers. A command goes to `run`, which may answer with a menu of its own."""
    reply: Reply = offer.then() if callable(offer.then) else offer.then
    while not (reply is None or isinstance(reply, Menu | Visit)):
        reply = run(reply)
    return narrowed(reply, permits) if isinstance(reply, Menu) else reply


def narrowed(menu: Menu, permits: Callable[[Offer], bool]) -> Menu:
    """With only what this user may choose. The cursor stays on its offer, if that is left."""
    offers, extras = list(filter(permits, menu.offers)), list(filter(permits, menu.extras))
    if len(offers) + len(extras) == len(menu.offers) + len(menu.extras):
        return menu
    start = menu.offers[menu.cursor] if 0 <= menu.cursor < len(menu.offers) else None
    cursor = next((i for i, offer in enumerate(offers) if offer is start), min(0, menu.cursor))
    return structs.replace(menu, offers=offers, extras=extras, cursor=cursor)


def leading_to(reply: Reply) -> Offer:
    """For following a reply that no key led to."""
    return Offer("", "", lambda: reply)


def word_offers(words: Iterable[str], then: Callable[[str], Reply]) -> list[Offer]:
    return [Offer("", word, partial(then, word)) for word in words]


def choice_menu(title: str, choices: Iterable[str], then: Callable[[str], Reply]) -> Menu:
    """Pick one of a few words by a letter of it."""
    return Menu(title, lettered(word_offers(choices, then)))


def number_field(
    title: str, then: Callable[[int], Reply], least: int = 0, now: int | None = None
) -> Menu:
    """Where there is a number `now`, one with a sign adjusts it."""
    if now is None:
        return Menu(title, typed=lambda typed: then(whole_number(typed, "That", least)))

    def read(typed: str) -> int:
        return adjusted_number(typed, now, "That", least)

    def hint(typed: str) -> str:
        if typed in ("", "+", "-", str(now)):
            return "A new number, or +N or -N to adjust it."
        return f"From {now} to {read(typed)}."

    return Menu(title, typed=lambda typed: then(read(typed)), text=str(now), hint=hint)


def number_menu(
    title: str,
    then: Callable[[int], Reply],
    most: int = 9,
    typed: Callable[[str], Reply] | None = None,
) -> Menu:
    """A number by its digits, or typed out after `+`. `typed` may take more than numbers."""

    def offer(digits: str, more: str = "") -> Offer:
        def choose() -> Reply:
            return then(whole_number(digits + more, "That", 1))

        return Offer(digits + more, "", choose, longer=partial(offer, digits + more))

    offers = [offer(str(n)) for n in range(1, most + 1)]
    field = Menu(title, typed=typed) if typed else number_field(title, then, 1)
    return Menu(title, [*offers, Offer("+", "more", lambda: field)], compact=True)


def digit_offers(
    title: str,
    numbers: Iterable[int],
    then: Callable[[int], Reply],
    label: Callable[[int], str] = str,
) -> list[Offer]:
    """Keys for typing one of the numbers. A digit that may begin a longer one waits for more."""
    spelled = {str(number): number for number in numbers}
    if "0" not in spelled:  # as dice are marked
        if "100" in spelled:
            spelled |= {f"{n % 100:02}": n for n in (*range(1, 10), 100) if str(n) in spelled}
        elif "10" in spelled:
            spelled["0"] = 10

    def after(typed: str) -> list[Offer]:
        offers = []
        for digit in "1234567890":
            ways = [way for way in spelled if way.startswith(typed + digit)]
            if ways == [typed + digit]:
                number = spelled[ways[0]]
                shown = "" if label(number) == digit else label(number)
                offers.append(Offer(digit, shown, partial(then, number)))
            elif ways:
                offers.append(Offer(digit, "...", partial(waiting, typed + digit)))
        return offers

    def waiting(typed: str) -> Menu:
        number = spelled.get(typed)
        short = None if number is None else Offer("enter", label(number), partial(then, number))
        offers = [short, *after(typed)] if short else after(typed)
        # Enter must not finish a number that was only begun.
        extras = [] if short else [Offer("enter", "", partial(waiting, typed), stay=True)]
        return Menu(f"{title}: {typed}...", offers, extras=extras, compact=True, otherwise=short)

    return after("")


def lettered(offers: Iterable[Offer], taken: str = "") -> list[Offer]:
    """Give each offer without a key the first free letter of its label."""
    offers = list(offers)
    used = {*taken, *(offer.key for offer in offers)}
    for offer in offers:
        wishes = loose(offer.label) + "abcdefghijklmnopqrstuvwxyz123456789"
        free = (key for key in wishes if key.isascii() and key.isalnum() and key not in used)
        offer.key = offer.key or next(free, "")
        used.add(offer.key)
    return offers
