"""The referee's say over the table. It is kept with the fight, so any window may have it."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from derps_tui.core import roster
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.core.sheet import Placement, Sheet
from derps_tui.core.text import fold
from derps_tui.play.session import GUEST, Session
from derps_tui.play.table.guests import Guest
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
    return "faulty" if guest.fault else "asking" if guest.present else "gone"


def player_up(session: Session, guests: Mapping[str, Guest]) -> str:
    """If the fight is waiting on a seat: whether the referee should wait too."""
    fight, asking = session.fight, session.asking
    who = fight.with_id(asking.question.owner) if asking else session.game.turn(fight)
    if not (who and (guest := guests.get(who.seat))):
        return ""
    if (state := standing(session, guest)) == "seated":
        return f"{guest.user} is playing {who.name}"
    return f"{guest.user} is away: act for {who.name}, or wait" if state == "away" else ""


def admit(session: Session, guest: Guest) -> None:
    key, sheet = guest.key, guest.sheet
    if not sheet:
        raise Refusal(f"{guest.title}: {guest.fault}")

    def enter(scene: Scene[Any]) -> None:
        game, known = scene.game, namesake(session, sheet)
        if known and (who := scene.fight.with_id(known.id)):
            if not who.sheet:
                who.sheet, who.arrived = GUEST + key, game.carried(who)
            scene.say(f"{who.name}'s player takes a seat.", who, tone="dim")
        else:
            who = game.recruit(sheet, Placement(character=GUEST + key), scene.library)
            arrivals = [who, *game.followers(scene, who)]
            roster.enrol(scene, arrivals)
            game.arrive(scene, arrivals)
            game.advance(scene)
            scene.say(f"{who.name} joins the fight ({who.side}).")
        who.seat = key

    if not seated(session.fight, key):
        if session.fight.over:
            raise Refusal("The fight is over. Undo goes back into it.")
        session.perform(f"admit {sheet.name}", enter)
    if key in (barred := terms(session).barred):
        change_terms(session, barred=[other for other in barred if other != key])
