"""Tab completion in bash, zsh and fish."""

from argparse import Action, ArgumentParser, Namespace
from contextlib import suppress
from typing import Any

import argcomplete
from argcomplete.shell_integration import shellcode

from derps_tui.cli.context import campaign_of
from derps_tui.core.errors import Refusal
from derps_tui.games import GAMES
from derps_tui.storage import paths


def script(arguments: Namespace) -> None:
    print(shellcode(["derps"], shell=arguments.shell))


def complete(parser: ArgumentParser) -> None:
    """Answers the shell, and exits. Where there is nothing to offer, the shell offers files."""
    names: Any = _names
    argcomplete.autocomplete(parser, always_complete_options=False, default_completer=names)


def _names(action: Action, parsed_args: Namespace, **_: object) -> list[str]:
    with suppress(Refusal):
        parsed_args.run = "reading:where"  # so that Tab changes no sheet
        campaign = campaign_of(parsed_args)
        shelves = {"name": campaign.sheets, "character": campaign.sheets}
        if shelf := shelves.get(action.dest):
            return [shelf.name_in(path) for path in shelf.paths()]
        if action.dest == "encounter":
            return [path.stem for path in campaign.encounters.paths()]
        if action.dest == "campaign":
            return paths.campaign_names()
    return list(GAMES) if action.dest == "game" else []
