"""The referee's say over the table. It is kept with the fight, so any window may have it."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec import structs, to_builtins

from derps_tui.core import keeping, roster, shapes
from derps_tui.core.changes import Change, Fields, difference
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.log import plain
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement, Sheet
from derps_tui.core.text import fold, listed
from derps_tui.games import game_named
from derps_tui.multiplayer import comparing
from derps_tui.multiplayer.guests import Guest
from derps_tui.play.session import Session
from derps_tui.storage import documents, files
from derps_tui.storage.fights import Hosting


def terms(session: Session) -> Hosting:
    if not (hosting := session.header.table) or hosting.closed:
        raise Refusal("This fight is not at a shared table.")
    return hosting


def change_terms(session: Session, **changes: Any) -> None:
    session.set_table(structs.replace(terms(session), **changes))


def bar(session: Session, key: str) -> None:
    """Their character stays in the fight, for the referee to play or remove."""
    change_terms(session, barred=sorted({*terms(session).barred, key}))


def seated(fight: Fight[Any], key: str) -> Combatant | None:
    return next((who for who in fight.combatants if who.seat == key), None)


def namesake(session: Session, sheet: Sheet) -> Combatant | None:
    """A player character already in the fight, and free, whom this player would take over."""
    free = ("", *terms(session).barred)
    same = (c for c in session.fight.combatants if fold(c.name) == fold(sheet.name))
    return next((who for who in same if who.player and who.seat in free), None)


def standing(session: Session, guest: Guest) -> str:
    """A seat's state in a word."""
    if session.header.table and guest.key in session.header.table.barred:
        return "removed"
    if seated(session.fight, guest.key):
        return "seated" if guest.present else "away"
    return "gone" if not guest.present else "faulty" if guest.fault else "asking"


def player_up(session: Session, guests: Mapping[str, Guest]) -> str:
    """If the fight is waiting on a seat: whether the referee should wait too."""
    fight, asking = session.fight, session.asking
    who = fight.with_id(asking.question.owner) if asking else session.game.turn(fight)
    if not (who and (guest := guests.get(who.seat))):
        return ""
    if (state := standing(session, guest)) == "seated":
        return f"{guest.user} is playing {who.name}"
    return f"{guest.user} is away: act for {who.name}, or wait" if state == "away" else ""


def differences(session: Session, guest: Guest) -> list[str]:
    """How their sheet differs from the one that the referee last accepted."""
    return comparing.in_words(*_then_and_now(session, guest))


def _as_offered(session: Session, guest: Guest) -> Sheet | None:
    """With the results that are still on their way to it."""
    if not guest.sheet:
        return None
    sheet = structs.replace(guest.sheet, id=guest.key)
    lines = session.campaign.accounts[guest.key].since(sheet.paid)
    return session.campaign.guests.paid_up(sheet, lines or [])


def _then_and_now(session: Session, guest: Guest) -> tuple[Fields, Fields]:
    """The sheet last accepted and the one offered, each with the rows that it would play by."""

    def fields(sheet: Sheet) -> Fields:
        sheet = deepcopy(sheet)
        session.campaign.library(game_named(sheet.game)).keep_copies(sheet)
        return shapes.filled(sheet) | {"paid": ""}

    guests = session.campaign.guests
    with suppress(Refusal):
        if (path := guests.stems().get(guest.key)) and (offered := _as_offered(session, guest)):
            return fields(guests.as_owed(path)), fields(offered)
    return {}, {}


def _accept(session: Session, guest: Guest, part: Change | None = None) -> None:
    """Their sheet, or just part of what has changed on it, becomes the referee's copy."""
    campaign = session.campaign
    path, account = campaign.guests.folder / f"{guest.key}.toml", campaign.accounts[guest.key]
    with campaign.sheets.locked():
        if not (sheet := _as_offered(session, guest)):
            return
        if part:
            game, accepted = game_named(sheet.game), campaign.guests.as_owed(path)
            sheet = keeping.changed(game, accepted, part, campaign.library(game))
        account.open(sheet.name)
        sheet.paid = last.token if (last := account.last) else ""
        files.write(path, documents.dump(to_builtins(sheet)))


def follow(session: Session, guest: Guest) -> str:
    """What a seated player has spent elsewhere is gone at once. Any gain waits for the referee."""
    if guest.key not in session.campaign.guests.stems():
        _accept(session, guest)
    sheets = _then_and_now(session, guest)
    owned = difference(*sheets).only(session.game.keeping.owned)
    spent = {field: amount for field, amount in owned.added.items() if amount < 0}
    if losses := Change(spent, lost=owned.without(owned.gained).lost):
        _accept(session, guest, losses)
    session.refresh()
    news = comparing.in_words(*sheets)
    return f"{guest.title} has changed their sheet: {listed(news)}." if news else ""


def admit(session: Session, guest: Guest) -> None:
    key, sheet = guest.key, _as_offered(session, guest)
    if not sheet:
        raise Refusal(f"{guest.title}: {guest.fault}")
    news = differences(session, guest)

    def enter(scene: AnyScene) -> None:
        game, known = scene.game, namesake(session, sheet)
        if known and (who := scene.fight.with_id(known.id)):
            if not who.accounts:  # they are played as they stand, whatever their sheet owns
                who.arrived = game.keeping.carried(who, scene.library)
                who.overridden = [*game.keeping.owned, *game.keeping.figures]
            scene.say("{}'s player takes a seat.", who, tone="dim")
        else:
            who = roster.recruit(scene, sheet, Placement(character=key))
            arrivals = [who, *game.joining.followers(scene, who)]
            roster.enrol(scene, arrivals)
            game.joining.arrive(scene, arrivals)
            game.turns.advance(scene)
            who.sheet = ""
            if scene.fight.free:
                scene.say("{} joins the party.", who)
            else:
                scene.say("{} joins the fight ({}).", who, plain(who.side))
        if news:
            scene.say("Changed since {} last sat here: {}.", who, listed(news), secret=True)
        who.seat = key

    if not seated(session.fight, key):
        if session.fight.over:
            raise Refusal("The fight is over. Undo goes back into it.")
        if session.asking:
            raise Refusal("Finish the roll that is under way first.")
        _accept(session, guest)
        session.perform(f"admit {sheet.name}", enter)
    else:
        _accept(session, guest)
        session.refresh()
    if key in (barred := terms(session).barred):
        change_terms(session, barred=[other for other in barred if other != key])
