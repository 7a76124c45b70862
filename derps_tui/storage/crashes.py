"""What is said, and kept, when derps itself has a bug."""

import traceback

from derps_tui.core.errors import Refusal
from derps_tui.storage import files, paths


def report(error: BaseException) -> str:
    """The details go to a private file: a message or a variable could hold a referee's secret."""
    message = f"derps hit a bug ({type(error).__name__}). Every finished command is saved."
    path = paths.data_folder() / "crash.txt"
    try:
        files.make_folder(path.parent, mode=0o700)
        details = "".join(traceback.format_exception(error))
        files.write(path, details.encode(errors="replace"), mode=0o600)
    except Refusal:
        return message
    return f"{message} Details are in {path}"
