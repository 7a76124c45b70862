"""Tab completion in bash, zsh and fish."""

import os
from argparse import Action, ArgumentParser, Namespace
from contextlib import suppress
from typing import Any

import argcomplete
from argcomplete.shell_integration import shellcode

from derps_tui.cli.context import campaign_of
from derps_tui.core.errors import Refusal
from derps_tui.games import GAMES
from derps_tui.storage import paths

# Arguments that may be paths. Only bash would offer those by itself.
PATHS = {"file", "files", "folder", "--table", "--campaign", "encounter", "name", "--character"}


def script(arguments: Namespace) -> None:
    print(shellcode(["derps"], shell=arguments.shell))


def complete(parser: ArgumentParser) -> None:
    """Answers the shell, and exits."""
    names: Any = _offered
    argcomplete.autocomplete(parser, always_complete_options=False, default_completer=names)


def _offered(prefix: str, action: Action, parsed_args: Namespace, **_: object) -> list[str]:
    names = [name for name in _names(action, parsed_args) if name.startswith(prefix)]
    return names or (
        [] if PATHS.isdisjoint(action.option_strings or [action.dest]) else _paths(prefix)
    )


def _paths(prefix: str) -> list[str]:
    start, slash, begun = prefix.rpartition("/")
    with suppress(OSError), os.scandir(paths.typed_path(start + slash)) as entries:
        return sorted(
            start + slash + entry.name + "/" * entry.is_dir()
            for entry in entries
            if entry.name.startswith(begun) and (begun or not entry.name.startswith("."))
        )
    return []


def _names(action: Action, parsed_args: Namespace) -> list[str]:
    with suppress(Refusal):
        of_scenes = action.dest == "name" and not parsed_args.run.startswith("characters:")
        parsed_args.run = "reading:where"  # so that Tab changes no sheet
        campaign = campaign_of(parsed_args)
        names = []
        if of_scenes or action.dest == "encounter":
            names += [path.stem for path in campaign.encounters.paths()]
        if action.dest in ("name", "character"):
            names += map(campaign.sheets.name_in, campaign.sheets.paths())
        if names:
            return names
        if action.dest == "dice":
            from derps_tui.play import random_tables

            return [name for name, _ in random_tables.catalogue(campaign).offered()]
        if action.dest == "dice" and not action.option_strings:
            from derps_tui.play.random_tables import catalogue

            return [name for name, _ in catalogue(campaign).offered()]
        if action.dest == "campaign":
            return paths.campaign_names()
    return {"game": list(GAMES), "demo": [*GAMES, "adventure"]}.get(action.dest, [])
