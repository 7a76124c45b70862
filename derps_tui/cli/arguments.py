"""Every command and option. `run` names the function, which is imported only when it is used."""

from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable
from functools import partial
from typing import Any

from derps_tui import __version__

NEW_OPTIONS = (
    "companion",
    "ancestry",
    "profession",
    "spell",
    "weapon",
    "armor",
    "equipment",
    "skill",
    "trait",
    "description",
)

EXAMPLES = """\
examples:
  derps                                  the home screen
  derps demo                             a sample fight
  derps new derps --name Ann --weapon Sword
  derps fight bridge                     the tracker, on encounters/bridge.toml
  echo "attack Orc" | derps play bridge  the same fight, from a script
  derps roll 2d6+1
"""


def _common(target: ArgumentParser, top: bool) -> None:
    """These work before or after the command."""

    def default(value: object) -> Any:
        return value if top else SUPPRESS

    target.add_argument(
        "--campaign",
        metavar="NAME",
        default=default(None),
        help="a campaign's name, or any folder's path",
    )
    target.add_argument(
        "--json", action="store_true", default=default(False), help="print one JSON object"
    )
    target.add_argument(
        "--seed",
        type=int,
        metavar="N",
        default=default(None),
        help="make the app's dice repeatable",
    )


def _fighting(command: ArgumentParser) -> None:
    command.add_argument("encounter")
    command.add_argument("--table", metavar="FOLDER", help="host a table that players can join")
    command.add_argument("--restart", action="store_true", help="start afresh, keeping the old")


def _new(command: ArgumentParser) -> None:
    command.add_argument("game")
    command.add_argument("--name")
    command.add_argument("--dice", action="append", metavar="N", help="the Strength die")
    command.add_argument("--levels", action="append", metavar="N", help="Levels of magic")
    for option in NEW_OPTIONS:
        command.add_argument(f"--{option}", action="append", metavar="NAME", help="repeatable")


def _advance(command: ArgumentParser) -> None:
    command.add_argument("name")
    command.add_argument("what", nargs="+")


def _import(command: ArgumentParser) -> None:
    command.add_argument("file")
    command.add_argument("--as", dest="rename", metavar="NAME", help="under another name")
    command.add_argument("--replace", action="store_true", help="replace the one with that name")


def _show(command: ArgumentParser) -> None:
    command.add_argument("name")
    command.add_argument("--players", action="store_true", help="only what players may see")
    formats = ["text", "markdown", "discord", "html"]
    command.add_argument("--format", choices=formats, default="text")
    part = command.add_mutually_exclusive_group()
    part.add_argument("--round", type=int, metavar="N", help="a fight's report of that round")
    part.add_argument("--recap", action="store_true", help="a whole fight, round by round")
    part.add_argument("--rules", action="store_true", help="the rules in short; NAME is a game")


def _tables(command: ArgumentParser) -> None:
    command.add_argument("table", nargs="?")
    command.add_argument("--game")
    command.add_argument("--level", metavar="N", help="work the spells out for this Level")
    command.add_argument("--roll", action="store_true", help="one random row of each")


def _odds(command: ArgumentParser) -> None:
    add = command.add_argument
    add("encounter")
    add("--fights", type=int, metavar="N", help="how many fights to simulate")
    add("--simulate", action="store_true", help="skip the exact method")
    add("--now", action="store_true", help="from where its latest fight stands")
    add("--hidden", action="store_true", help="bring on the hidden as well")
    add("--balance", metavar="NAME", help="how many of these make it an even fight")
    add("--chance", type=int, metavar="PERCENT", help="the party's, for --balance")


def _join(command: ArgumentParser) -> None:
    command.add_argument("folder")
    command.add_argument("--character", metavar="NAME", help="the sheet to bring; or else watch")
    command.add_argument("--lines", action="store_true", help="plain lines, not the full screen")


def _just(name: str, **details: Any) -> Callable[[ArgumentParser], object]:
    return lambda command: command.add_argument(name, **details)


_DEMO, _DICE = _just("game", nargs="?", default="derps"), _just("dice", nargs="+")
_FILES = _just("files", nargs="*", metavar="FILE")
_SHELL = _just("shell", choices=["bash", "zsh", "fish"])
# Each command's function, summary, example and arguments.
COMMANDS: dict[str, tuple[str, str, str, Callable[[ArgumentParser], object] | None]] = {
    "demo": ("screens:demo", "open a sample fight", "durps", _DEMO),
    "fight": ("screens:fight", "open the tracker on an encounter", "bridge", _fighting),
    "play": ("line_mode:play", "run a fight in plain lines", "bridge < moves.txt", _fighting),
    "new": ("characters:new", "make a character", "derps --name Ann --dice 7", _new),
    "advance": ("characters:advance", "improve a character", "Ann strength", _advance),
    "rest": ("characters:rest", "recover outside a fight", "Ann", _just("name")),
    "import": ("characters:bring", "copy a character's file in", "~/ann.toml", _import),
    "show": ("reading:show", "print a sheet or a fight", "Ann", _show),
    "list": ("reading:contents", "list what the campaign holds", "", None),
    "tables": ("reading:tables", "print a game's tables", "weapons", _tables),
    "check": ("reading:check", "find faults in files", "characters/ann.toml", _FILES),
    "roll": ("reading:roll", "roll dice", "2d6+1", _DICE),
    "odds": ("odds:odds", "forecast who will win", "bridge --fights 20000", _odds),
    "join": ("joining:join", "take a seat at a shared table", "/srv/derps/table", _join),
    "paths": ("reading:where", "say where the files are", "", None),
    "completion": ("shell_completion:script", "set up Tab in a shell", "bash", _SHELL),
}


def parser(first_word: str = "") -> ArgumentParser:
    """If the first word is a command, only that one is built: all of them take 2 ms."""
    layout = partial(RawDescriptionHelpFormatter, width=80)  # asking the terminal takes 2 more
    top = ArgumentParser(
        prog="derps",
        description="Characters and fights for DERPS, DERPS Dungeon Fantasy, DURPS and DeRP.",
        epilog=EXAMPLES,
        formatter_class=layout,
    )
    top.add_argument("--version", action="version", version=f"derps {__version__}")
    top.set_defaults(run="screens:home")
    _common(top, top=True)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        run, summary, example, add_arguments = COMMANDS[name]
        epilog = f"example: derps {name} {example}"
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, formatter_class=layout
        )
        command.set_defaults(run=run)
        _common(command, top=False)
        if add_arguments:
            add_arguments(command)
    return top
