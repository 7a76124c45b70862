"""What the host does for a seat that asks, and what it puts in the view for them all."""

from collections.abc import Iterable

from msgspec import convert

from derps_tui.core.actions import open_to_seats
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.log import Objection, Odds, Viewer, for_players
from derps_tui.core.view import public_ids, publish
from derps_tui.multiplayer.admitting import seated
from derps_tui.multiplayer.guests import Guest
from derps_tui.multiplayer.messages import LOG_LINES, Asked, Place, Request, Sight, Waiting
from derps_tui.play.client import Stale
from derps_tui.play.session import Session

MOVED_ON = "The fight had moved on. Look at it again before you act."


def character(session: Session, guest: Guest) -> Combatant | None:
    """Whom they may play."""
    terms = session.header.table
    return None if terms and guest.key in terms.barred else seated(session.fight, guest.key)


def carry_out(session: Session, guest: Guest, request: Request, moments: range) -> None:
    """A line may be from any of `moments`, and anything else only from the last."""
    if not (who := character(session, guest)):
        raise Objection("The referee has not given you a seat.")
    if request.moment not in (moments if request.kind == "line" else moments[-1:]):
        raise Stale
    asking = session.asking
    if request.kind == "line":
        if asking:
            raise Objection("Another roll is under way. Try again when it is done.")
        session.submit(request.text, by=who.id)
    elif not asking or asking.secret or asking.question.owner != who.id:
        raise Objection("Nothing is waiting for your answer.")
    elif request.kind == "back" and asking.so_far and who.real_dice:
        latest = asking.so_far[-1][0]
        if not (latest.sides and latest.owner == who.id):  # anything else would be a second try
            raise Objection("Only the referee can take this back now.")
        session.take_back(by=who.id)
    elif request.kind in ("back", "cancel"):
        if asking.so_far or asking.by != who.id:
            raise Objection("Only the referee can take this back now.")
        session.cancel()
    elif request.kind == "chance" or (asking.question.sides and not who.real_dice):
        session.answer(None)
    else:
        session.answer(request.text)


def odds(
    session: Session, guest: Guest, lines: list[str], viewer: Viewer
) -> list[Odds | str | None]:
    if not (who := character(session, guest)):
        return []
    found = session.odds(lines, who.id, viewer)
    return [for_players(each, viewer) if isinstance(each, Refusal) else each for each in found]


def sight(session: Session, viewer: Viewer) -> Sight:
    view = publish(session.game, session.fight, viewer)
    return Sight(view, session.log(LOG_LINES, viewer), _waiting(session))


def settings(session: Session) -> dict[str, object]:
    """What every player must know of the campaign, such as its keywords. Never its packs."""
    keys = session.game.about.settings_type.__struct_fields__
    return {key: getattr(session.campaign.usable_settings(), key) for key in keys}


def _waiting(session: Session) -> Waiting | None:
    """What the referee rolls for their own actions is not shown until it is in the log."""
    if not (asking := session.asking) or asking.secret:
        return None
    fight = session.fight
    owner = fight.with_id(asking.question.owner)
    if not (owner and owner.seat) or owner.hidden:
        return Waiting() if asking.by else None
    question = convert(asking.question, Asked, from_attributes=True)
    question.owner = public_ids(fight)[owner.id]
    players = {who.id for who in fight.combatants if who.player and not who.hidden}
    so_far = [(asked.prompt, answer) for asked, answer in asking.so_far if asked.owner in players]
    return Waiting(question, so_far, asking.action if asking.by == owner.id else None)


def places(session: Session, sight: Sight, guests: Iterable[Guest]) -> dict[str, Place]:
    """The verbs go by what players can see, so that a secret roll takes none away."""
    fight, terms, ids = session.fight, session.header.table, public_ids(session.fight)
    seated = {who.seat: ids.get(who.id, 0) for who in fight.combatants}
    verbs = [verb for verb in session.game.verbs.values() if open_to_seats(verb)]
    verbs = [verb for verb in verbs if (verb.after_the_end or not fight.over) and not sight.waiting]
    found = {}
    for guest in guests:
        place = found[guest.key] = Place(fault=guest.fault if guest.present else "")
        if terms and guest.key in terms.barred:
            place.state = "barred"
        elif guest.key in seated:
            place.state, place.who = "seated", seated[guest.key]
        if place.who:
            to_play = sight.view.order[:1] == [place.who]
            place.verbs = [
                verb.name
                for verb in verbs
                if to_play or verb.subject != "turn" or (verb.free and fight.free)
            ]
    return found
