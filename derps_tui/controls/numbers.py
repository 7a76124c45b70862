"""Numbers of two digits, in a menu where the others take one key."""

from collections.abc import Callable, Iterable

from msgspec import structs

from derps_tui.kit.menu import Menu, Reply, digit_offers


def after_a_one(title: str, numbers: Iterable[int], then: Callable[[int], Reply]) -> Reply:
    """Waits for the second digit. One that makes none of the numbers does nothing."""
    one = next(offer for offer in digit_offers(title, numbers, then) if offer.key == "1")
    reply = one.then() if callable(one.then) else one.then
    return structs.replace(reply, otherwise=None) if isinstance(reply, Menu) else reply
