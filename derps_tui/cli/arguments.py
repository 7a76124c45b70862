"""Every command and option. `run` names the function, which is imported only when it is used."""

from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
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


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="derps",
        description="Characters and fights for DERPS, DERPS Dungeon Fantasy, DURPS and DeRP.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    top.add_argument("--version", action="version", version=f"derps {__version__}")
    top.set_defaults(run="screens:home")
    _common(top, top=True)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: str, summary: str, example: str) -> ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary, epilog=f"example: derps {name} {example}"
        )
        added.set_defaults(run=run)
        _common(added, top=False)
        return added

    demo = command("demo", "screens:demo", "open a sample fight", "durps")
    demo.add_argument("game", nargs="?", default="derps")

    fight = command("fight", "screens:fight", "open the tracker on an encounter", "bridge")
    play = command("play", "line_mode:play", "run a fight in plain lines", "bridge < moves.txt")
    for each in (fight, play):
        each.add_argument("encounter")
        each.add_argument("--table", metavar="FOLDER", help="host a table that players can join")
        each.add_argument("--restart", action="store_true", help="start afresh, keeping the old")

    new = command("new", "characters:new", "make a character", "derps --name Ann --dice 7")
    new.add_argument("game")
    new.add_argument("--name")
    new.add_argument("--dice", action="append", metavar="N", help="the Strength die")
    new.add_argument("--levels", action="append", metavar="N", help="Levels of magic")
    for option in NEW_OPTIONS:
        new.add_argument(f"--{option}", action="append", metavar="NAME", help="repeatable")

    advance = command("advance", "characters:advance", "improve a character", "Ann strength")
    advance.add_argument("name")
    advance.add_argument("what", nargs="+")
    command("rest", "characters:rest", "recover outside a fight", "Ann").add_argument("name")

    bring = command("import", "characters:bring", "copy a character's file in", "~/ann.toml")
    bring.add_argument("file")
    bring.add_argument("--as", dest="rename", metavar="NAME", help="under another name")
    bring.add_argument("--replace", action="store_true", help="replace the one with that name")

    show = command("show", "reading:show", "print a sheet or a fight", "Ann")
    show.add_argument("name")
    show.add_argument("--players", action="store_true", help="only what players may see")
    show.add_argument("--format", choices=["text", "markdown", "discord", "html"], default="text")
    part = show.add_mutually_exclusive_group()
    part.add_argument("--round", type=int, metavar="N", help="a fight's report of that round")
    part.add_argument("--recap", action="store_true", help="a whole fight, round by round")
    part.add_argument("--rules", action="store_true", help="the rules in short; NAME is a game")

    command("list", "reading:contents", "list what the campaign holds", "")
    tables = command("tables", "reading:tables", "print a game's tables", "weapons")
    tables.add_argument("table", nargs="?")
    tables.add_argument("--game")
    tables.add_argument("--level", metavar="N", help="work the spells out for this Level")
    tables.add_argument("--roll", action="store_true", help="one random row of each")
    check = command("check", "reading:check", "find faults in files", "characters/ann.toml")
    check.add_argument("files", nargs="*", metavar="FILE")
    command("roll", "reading:roll", "roll dice", "2d6+1").add_argument("dice", nargs="+")
    odds = command("odds", "odds:odds", "forecast who will win", "bridge --fights 20000")
    odds.add_argument("encounter")
    odds.add_argument("--fights", type=int, metavar="N", help="how many fights to simulate")
    odds.add_argument("--simulate", action="store_true", help="skip the exact method")
    odds.add_argument("--now", action="store_true", help="from where its latest fight stands")
    odds.add_argument("--hidden", action="store_true", help="bring on the hidden as well")
    odds.add_argument("--balance", metavar="NAME", help="how many of these make it an even fight")
    odds.add_argument("--chance", type=int, metavar="PERCENT", help="the party's, for --balance")

    join = command("join", "joining:join", "take a seat at a shared table", "/srv/derps/table")
    join.add_argument("folder")
    join.add_argument("--character", metavar="NAME", help="the sheet to bring; without one, watch")
    join.add_argument("--lines", action="store_true", help="plain lines, not the full screen")
    command("paths", "reading:where", "say where the files are", "")
    completion = command("completion", "shell_completion:script", "set up Tab in a shell", "bash")
    completion.add_argument("shell", choices=["bash", "zsh", "fish"])
    return top
