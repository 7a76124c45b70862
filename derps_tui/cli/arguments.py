"""Every command and option. `run` names the function, which is imported only when it is used."""

from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from functools import partial

from derps_tui import __version__

NEW_OPTIONS = (
    "companion ancestry profession spell weapon armor equipment skill trait description".split()
)

EXAMPLES = """\
examples:
  derps                                  the home screen
  derps demo                             a sample fight
  derps new derps --name Ann --weapon Sword
  derps adventure                        the party, where it was left
  derps fight bridge                     the tracker, on encounters/bridge.toml
  echo "attack Orc" | derps play bridge  the same fight, from a script
  derps roll 2d6+1
"""


def _common(parser: ArgumentParser) -> None:
    """These work before or after the command, so their defaults are set once, at the top."""
    add = partial(parser.add_argument, default=SUPPRESS)
    add("--campaign", metavar="NAME", help="a campaign's name, or any folder's path")
    add("--json", action="store_true", help="print one JSON object")
    add("--seed", type=int, metavar="N", help="make the app's dice repeatable")


def _arguments(name: str, command: ArgumentParser) -> None:
    add = command.add_argument
    flag = partial(add, action="store_true")
    match name:
        case "demo":
            add("demo", nargs="?", default="derps", help="a game, or adventure")
        case "fight" | "play" | "adventure":
            if name == "fight":
                add("name", metavar="encounter")
            else:
                what = "a character" if name == "adventure" else "an encounter or a character"
                add("name", nargs="?", help=f"{what}; or else the party's adventure")
                add("--game", help="for a new adventure, where the sheets leave it open")
                add("--party", action="append", metavar="NAME", help="for a new one; repeatable")
            add("--table", metavar="FOLDER", help="host a table that players can join")
            flag("--restart", help="start afresh, keeping the old")
        case "new":
            add("game")
            add("--name")
            add("--dice", action="append", metavar="N", help="the Strength die")
            add("--levels", action="append", metavar="N", help="Levels of magic")
            for option in NEW_OPTIONS:
                add(f"--{option}", action="append", metavar="NAME", help="repeatable")
        case "advance":
            add("name")
            add("what", nargs="+")
        case "rest":
            whom = command.add_mutually_exclusive_group(required=True).add_argument
            whom("name", nargs="?")
            whom("--all", action="store_true", help="every living character")
        case "import":
            add("file", help="or - for a sheet on standard input")
            add("--as", dest="rename", metavar="NAME", help="under another name")
            flag("--replace", help="replace the one with that name")
        case "show":
            add("name", nargs="?", help="a character, encounter or fight; or else the adventure")
            flag("--players", help="only what players may see")
            formats = ["text", "markdown", "discord", "html", "toml"]
            add("--format", choices=formats, default="text", help="toml is a sheet that travels")
            part = command.add_mutually_exclusive_group().add_argument
            part("--round", type=int, metavar="N", help="a fight's report of that round")
            part("--recap", action="store_true", help="a whole fight, round by round")
            part("--new", action="store_true", help="what is new since the last post; marks it")
            part("--roster", action="store_true", help="every character, in a line each")
            part("--rules", action="store_true", help="the rules in short; NAME is a game")
            add("--battle", type=int, metavar="N", help="which battle --round or --recap is of")
        case "journal":
            add("words", nargs="*", metavar="WORD", help="only the entries that hold them all")
            flag("--players", help="only what players may see")
            add("--format", choices=["text", "markdown", "discord", "html"], default="text")
            flag("--last", help="only the latest evening")
        case "tables":
            add("table", nargs="?")
            add("--game")
            add("--level", metavar="N", help="work the spells out for this Level")
            flag("--roll", help="one random row of each")
        case "check":
            add("files", nargs="*", metavar="FILE")
        case "roll":
            add("dice", nargs="+", metavar="DICE_OR_TABLE")
        case "odds":
            add("encounter")
            add("--fights", type=int, metavar="N", help="how many fights to simulate")
            flag("--simulate", help="skip the exact method")
            flag("--now", help="from where its latest fight stands")
            flag("--hidden", help="bring on the hidden as well")
            add("--room", metavar="NAME", help="just the fight in this room")
            add("--balance", metavar="NAME", help="how many of these make it an even fight")
            add("--chance", type=int, metavar="PERCENT", help="the party's, for --balance")
        case "join":
            add("folder")
            add("--character", metavar="NAME", help="the sheet to bring; or else watch")
            flag("--lines", help="plain lines, not the full screen")
        case "completion":
            add("shell", choices=["bash", "zsh", "fish"])


# Each command's function, summary and example.
COMMANDS = {
    "demo": ("screens:demo", "open a sample fight or adventure", "adventure"),
    "adventure": ("screens:adventure", "open the party's adventure", "--table /srv/derps/friday"),
    "fight": ("screens:fight", "open the tracker on an encounter", "bridge"),
    "play": ("line_mode:play", "run the adventure or a fight in plain lines", "bridge < moves.txt"),
    "new": ("characters:new", "make a character", "derps --name Ann --dice 7"),
    "advance": ("characters:advance", "improve a character", "Ann strength"),
    "rest": ("characters:rest", "recover outside a fight", "Ann"),
    "import": ("characters:bring", "copy in a character, or a dungeon's JSON", "~/ann.toml"),
    "show": ("reading:show", "print a sheet, a fight or the adventure", "Ann"),
    "journal": ("journal:journal", "read or search the campaign's log", "mayor --last"),
    "list": ("reading:contents", "list what the campaign holds", ""),
    "tables": ("reading:tables", "print a game's tables", "weapons"),
    "check": ("reading:check", "find faults in files", "characters/ann.toml"),
    "roll": ("reading:roll", "roll dice, or a table by name", "2d6+1"),
    "odds": ("odds:odds", "forecast who will win", "bridge --fights 20000"),
    "join": ("joining:join", "take a seat at a shared table", "/srv/derps/table"),
    "paths": ("reading:where", "say where the files are", ""),
    "completion": ("shell_completion:script", "set up Tab in a shell", "bash"),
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
    _common(top)
    top.set_defaults(run="screens:home", campaign=None, json=False, seed=None)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        run, summary, example = COMMANDS[name]
        epilog = f"example: derps {name} {example}"
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, formatter_class=layout
        )
        command.set_defaults(run=run)
        _common(command)
        _arguments(name, command)
    return top
