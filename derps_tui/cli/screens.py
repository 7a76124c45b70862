"""The commands that open the full-screen app."""

from argparse import Namespace

from derps_tui.cli.context import campaign_of, has_tables
from derps_tui.core.errors import Refusal
from derps_tui.games import game_named
from derps_tui.play import opening
from derps_tui.ui.launch import launch, open_shell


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
    _full_screen(arguments)
    game = game_named(arguments.game)
    shell = open_shell(None, arguments.seed)
    shell.open_demo(game.id)
    launch(shell)


def fight(arguments: Namespace) -> None:
    _full_screen(arguments)
    shell = open_shell(campaign_of(arguments), arguments.seed)
    rollers = shell.preferences.real_dice
    session = opening.open_named(shell.campaign, arguments.encounter, arguments.restart, rollers)
    if arguments.table:
        from derps_tui.ui.pages.table import host_at

        session.seed = shell.seed
        host_at(shell, session, arguments.table)
    shell.track(session)
    launch(shell)
