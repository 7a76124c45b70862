"""$VISUAL or $EDITOR, for those who have a shell already: any editor can start one."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.storage import files

_CONFINING = ("DERPS_NO_EDITOR", "SSH_ORIGINAL_COMMAND", "SUDO_USER", "DOAS_USER")
_RESTRICTED_SHELLS = ("rbash", "rksh", "rzsh")


def _started_from_a_shell() -> bool:
    """An interactive shell makes each command a job of its own.

    A forced SSH command, a login shell that is this app and a web terminal's command all stay in
    their session's first process group, as do the children of any script that wraps them.
    """
    if sys.platform == "win32":
        return "SSH_CONNECTION" not in os.environ
    return os.getpgrp() != os.getsid(0)


def command() -> str:
    """Empty if there is none, or if this user may be confined to the app."""
    restricted = Path(os.environ.get("SHELL", "")).name in _RESTRICTED_SHELLS
    if restricted or any(name in os.environ for name in _CONFINING) or not _started_from_a_shell():
        return ""
    return (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()


def edited(text: str, editor: str) -> str:
    """The terminal must be free. The file is in a folder that only this user can open."""
    interrupt = signal.signal(signal.SIGINT, lambda *_: None)  # ctrl+c is the editor's
    try:
        with tempfile.TemporaryDirectory(prefix="derps-") as folder:
            path = Path(folder) / "notes.txt"
            path.write_text(text + "\n" * bool(text), encoding="utf-8")
            words = [word.strip('"') for word in shlex.split(editor, posix=os.name == "posix")]
            if status := subprocess.run([*words, path], check=False).returncode:
                raise Refusal(f"{editor} ended with status {status}, so nothing was changed.")
            return files.read_bytes(path).decode("utf-8-sig", "replace").rstrip()
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot run {editor}: {getattr(error, 'strerror', error)}.") from None
    finally:
        signal.signal(signal.SIGINT, interrupt)
