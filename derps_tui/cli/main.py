"""The `derps` command: parse the arguments, run one command, and report."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from derps_tui.cli.arguments import parser
from derps_tui.core.errors import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if "_ARGCOMPLETE" in os.environ:
        import_module("derps_tui.cli.shell_completion").complete(parser())
    words = sys.argv[1:] if argv is None else argv
    arguments = parser(*words[:1]).parse_args(words)
    module, _, function = arguments.run.partition(":")
    gc.disable()  # imports make many objects and no garbage
    try:
        command = getattr(import_module(f"derps_tui.cli.{module}"), function)
        gc.freeze()
        gc.set_threshold(20_000)  # a command copies the fight, and makes next to no cycles
        gc.enable()
        status: int = command(arguments) or 0
        sys.stdout.flush()
        if argv is None and arguments.run == "line_mode:play" and arguments.json:
            os._exit(status)  # all is saved and flushed, and a script need not wait for the rest
        gc.freeze()  # spares Python a last collection as it exits
    except Refusal as error:
        print(f"derps: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        from derps_tui.storage.crashes import report

        print(report(error), file=sys.stderr)
        return 1
    return status


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)
