"""The commands that open the full-screen app."""

from argparse import Namespace
from functools import partial

from derps_tui.cli.context import campaign_of, check_setting_out, has_tables
from derps_tui.core.errors import Refusal
from derps_tui.core.text import find
from derps_tui.games import GAMES, game_id
from derps_tui.play import opening
from derps_tui.play.session import Session
from derps_tui.ui.launch import launch, open_shell
from derps_tui.ui.shell import AppShell


def _full_screen(arguments: Namespace) -> None:
    if arguments.json:
        raise Refusal("The full-screen app has no JSON. Try `derps play` or `derps show`.")


def home(arguments: Namespace) -> None:
    _full_screen(arguments)
    shell = open_shell(campaign_of(arguments), arguments.seed)
    if has_tables(shell.campaign):
        from derps_tui.multiplayer.results import collect_everywhere

        def collect() -> None:
            if news := collect_everywhere(shell.campaign):
                shell.tell(" ".join(news))

        shell.attempt(collect)
    launch(shell)


def demo(arguments: Namespace) -> None:
    from derps_tui.storage.demo import ADVENTURE

    _full_screen(arguments)
    name = find(game_id(arguments.demo), [*GAMES, ADVENTURE], "demo", prefix=False)
    shell = open_shell(None, arguments.seed)
    shell.open_demo(name)
    launch(shell)


def fight(arguments: Namespace) -> None:
    _full_screen(arguments)
    shell = open_shell(campaign_of(arguments), arguments.seed)
    rollers = shell.preferences.real_dice
    session = opening.open_named(shell.campaign, arguments.name, arguments.restart, rollers)
    _track(shell, arguments.table, session)
    launch(shell)


def adventure(arguments: Namespace) -> None:
    """What is left open about a new adventure is asked on the home screen."""
    from derps_tui.kit.menu import leading_to
    from derps_tui.ui.pages.adventure import set_out

    _full_screen(arguments)
    shell, restart = open_shell(campaign_of(arguments), arguments.seed), arguments.restart
    check_setting_out(arguments, shell.campaign)
    track = partial(_track, shell, arguments.table)
    if arguments.name is not None:
        path, rollers = shell.campaign.sheets.locate(arguments.name), shell.preferences.real_dice
        track(opening.open_solo(shell.campaign, path, restart, rollers))
    elif question := set_out(shell, track, restart, arguments.game, arguments.party):
        shell.choose(leading_to(question))
    launch(shell)


def _track(shell: AppShell, table: str | None, session: Session) -> None:
    if table:
        from derps_tui.ui.pages.table import host_at

        session.seed = shell.seed
        host_at(shell, session, table)
    shell.track(session)
