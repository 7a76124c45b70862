"""The referee's keys, cut down to those that lead somewhere a seat may go."""

from collections.abc import Iterable
from functools import partial

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.language import read_head, split
from derps_tui.core.menu import Menu, Offer, Reply
from derps_tui.play.table.seat import Seat

ADJUSTERS = {("+", "bonus"), ("-", "penalty")}
DEEPEST = 4


def own_offers(seat: Seat, offers: Iterable[Offer]) -> list[Offer]:
    """For a game's offers, which only build lines and menus, and so can be tried out."""
    return [narrowed(seat, offer) for offer in offers if _leads_on(seat, offer, DEEPEST)]


def narrowed(seat: Seat, offer: Offer) -> Offer:
    if isinstance(then := offer.then, str):
        return offer
    return structs.replace(offer, then=lambda: _narrowed_reply(seat, then()))


def _narrowed_reply(seat: Seat, reply: Reply) -> Reply:
    if not isinstance(reply, Menu):
        return reply
    kept = [offer for offer in reply.offers if _leads_on(seat, offer, DEEPEST)]
    if len(reply.offers) > len(kept) == 1 and seat.me and kept[0].label == seat.me.name:
        only = narrowed(seat, kept[0]).then  # "Who?" has one answer
        return only if isinstance(only, str) else only()
    start = reply.offers[reply.cursor] if 0 <= reply.cursor < len(reply.offers) else None
    return structs.replace(
        reply,
        offers=list(map(partial(narrowed, seat), kept)),
        extras=own_offers(seat, reply.extras),
        cursor=next((i for i, offer in enumerate(kept) if offer is start), min(0, reply.cursor)),
    )


def _leads_on(seat: Seat, offer: Offer, depth: int) -> bool:
    if offer.stay:
        return (offer.key, offer.label) not in ADJUSTERS
    try:
        reply = offer.then if isinstance(offer.then, str) else offer.then()
    except Refusal:
        return False
    if not isinstance(reply, Menu):
        return reply is None or (isinstance(reply, str) and may_say(seat, reply))
    choices = [choice for choice in reply.offers if not choice.stay]
    if not choices and reply.typed and reply.text and depth > 0:
        return _leads_on(seat, Offer("", "", partial(reply.typed, reply.text)), depth - 1)
    if not choices or depth <= 0:  # it is typed, or picked on the board
        return seat.called
    own = [choice for choice in choices if seat.me and choice.label == seat.me.name]
    return any(_leads_on(seat, choice, depth - 1) for choice in own + choices[:2])


def may_say(seat: Seat, line: str) -> bool:
    """A key's line that names nobody is meant for whoever's turn it is."""
    scene = seat.scene()
    try:
        verb = seat.parse(line, scene).verb
    except Refusal:
        return False
    named = read_head(line, split(line), scene).subject
    in_turn = verb.subject == "turn" or (verb.subject != "none" and not named)
    return not in_turn or seat.game.turn(seat.fight) is seat.me
