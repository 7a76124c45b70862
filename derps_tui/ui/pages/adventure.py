"""Opening the campaign's adventure, which may first need its game or its party."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.core.text import counted
from derps_tui.kit.menu import Menu, Offer, Reply
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.ui.menus import games_to_pick
from derps_tui.ui.shell import AppShell

Opened = Callable[[Session], Reply]


def set_out(
    shell: AppShell,
    then: Opened,
    restart: bool = False,
    game: str | None = None,
    party: list[str] | None = None,
) -> Reply:
    again, rollers = partial(set_out, shell, then, restart), shell.preferences.real_dice
    try:
        session = opening.open_adventure(shell.campaign, game, party, restart, rollers)
    except opening.WhichGame as asked:
        return games_to_pick(shell, "Which game does this campaign play?", again, asked.games)
    except opening.WhichParty as asked:
        return _party_menu(asked.names, [], partial(again, game))
    return then(session)


def _party_menu(names: Sequence[str], party: list[str], then: Callable[[list[str]], Reply]) -> Menu:
    def tick(name: str) -> Offer:
        after = [each for each in party if each != name] if name in party else [*party, name]
        label = f"[{'x' if name in party else ' '}] {name}"
        return Offer("", label, partial(_party_menu, names, after, then), stay=True)

    def done() -> Reply:
        if not party:
            raise Refusal("Pick at least one, with Enter.")
        return then([name for name in names if name in party])

    extras = [Offer("tab", f"set out with {counted(len(party), 'character')}", done)]
    return Menu("Who is in the party?", list(map(tick, names)), extras=extras)


def go_there(shell: AppShell, encounter: Path) -> Reply:
    def go(session: Session) -> None:
        session.seed = shell.seed
        session.submit(act("go", place=encounter.stem))
        shell.track(session)

    return set_out(shell, go)
