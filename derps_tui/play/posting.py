"""A fight's posts for Discord, and where the last of them left off."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct, to_builtins

from derps_tui.core.fight import Fight
from derps_tui.core.log import Entry
from derps_tui.core.scene import World
from derps_tui.core.view import View
from derps_tui.export import posts
from derps_tui.export.markdown import headed, packed, plain
from derps_tui.play.session import Session
from derps_tui.storage import documents, files

MARK_FILE = "posted.toml"
CORRECTION = "*Correction: the referee has taken back some of what was posted.*"


class Mark(Struct, frozen=True):
    step: int = 0  # the latest that was in effect
    told: int = 0  # the latest that had any news
    heading: str = ""
    standing: list[str] = []


def last_post(session: Session) -> Mark | None:
    path = session.file.folder / MARK_FILE
    return documents.load_as(path, Mark) if files.signature(path) else None


def steps_since(session: Session, mark: Mark) -> list[int]:
    return list(takewhile(mark.step.__lt__, session.header.timeline.latest_first()))


def mark_for(session: Session, view: View, heading: str) -> Mark:
    """What a post of the fight as it is now would leave."""
    numbers = session.header.timeline.latest_first
    news = (n for n in numbers() if any(map(posts.is_news, session.step(n, whole=False).log)))
    standing = [line for lines in posts.standing(view).values() for line in lines]
    return Mark(next(numbers(), 0), next(news, 0), heading, standing)


def keep(session: Session, mark: Mark) -> None:
    with files.explained("save", path := session.file.folder / MARK_FILE):
        files.write(path, documents.dump(to_builtins(mark)))


def _handles(world: World, fight: Fight[Any]) -> dict[str, str]:
    """As their sheets have them now. An NPC is the referee's, and calls nobody."""
    sheets = ((who, world.sheet_for(who)) for who in fight.combatants if who.player)
    return {who.name: (sheet and sheet.handle) or who.handle for who, sheet in sheets}


def opening(world: World, fight: Fight[Any], view: View) -> list[str]:
    """For a fight that has yet to be opened."""
    calls = headed("Round 1", list(posts.next_up(view, _handles(world, fight))))
    return packed([f"## {plain(fight.name)}", *posts.changed(posts.standing(view), ()), *calls])


def messages(
    session: Session,
    view: View,
    stretches: Sequence[tuple[str, Sequence[Entry]]],
    now: str,
    pings: bool,
    since: Mark | None = None,
) -> list[str]:
    """`now` is the heading of the round under way. No heading is given twice running."""
    mark, asking = since or Mark(), session.asking
    blocks, heading = [], mark.heading
    if mark.told and mark.told not in session.header.timeline.latest_first():
        blocks, heading = [CORRECTION], ""
    for title, entries in stretches:
        if news := posts.happened(title * (title != heading), entries):
            blocks, heading = blocks + news, title
    blocks += posts.changed(posts.standing(view), set(mark.standing))
    chooses = asking and not (asking.secret or asking.question.sides)
    chooser = session.fight.with_id(asking.question.owner) if asking and chooses else None
    handles = _handles(session.campaign, session.fight) if pings else {}
    calls = list(posts.next_up(view, handles, chooser.name if chooser and chooser.player else ""))
    if calls and now != heading and not (view.decided or view.fight.free):
        calls = headed(now, calls)
    elif calls and blocks:
        calls[0] = f"\n{calls[0]}"
    first, *rest = [*blocks, *calls] or ["Nothing new."]
    return packed([f"## {plain(view.fight.name)}\n{first}", *rest])
