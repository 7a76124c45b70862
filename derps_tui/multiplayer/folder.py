"""The table's folder. Each file has one writer, and its owner says who that is.

TABLE/          referee 2750
  view.json     referee 0640   all that players may see
  host          referee 0640   names the hosting process; its mtime is a heartbeat
  results/      referee 2750   what each finished fight gave each seat
  replies/      referee 2750   the host's latest reply to each seat
  seats/        referee 3770   a file for each seat, owned by its player, 0640
"""

import os
import shlex
import stat
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from derps_tui.core.errors import Refusal
from derps_tui.storage import files

BEAT_S = 1.0
AWAY_S = 4.0  # with no heartbeat for this long, someone is away
SECRET_FOLDERS = ("accounts", "characters", "encounters", "exports", "fights", "packs", "trash")
MODES = {"": 0o2750, "results": 0o2750, "replies": 0o2750, "seats": 0o3770}


class TableFolder:
    def __init__(self, path: str | Path) -> None:
        if sys.platform == "win32":
            raise Refusal("A shared table needs Unix users and groups.")
        self.path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
        self.view, self.host = self.path / "view.json", self.path / "host"
        self.seats, self.results = self.path / "seats", self.path / "results"
        self.replies = self.path / "replies"

    def reply(self, key: str) -> Path:
        return self.replies / f"{key}.json"

    def prepare(self) -> None:
        """Make the folder, or mend its modes. Refuses with the command that would help."""
        path, shown = self.path, shell_word(self.path)
        me = user_name(os.geteuid())
        try:
            if not path.is_dir():
                self._make()
            status, names = path.stat(), files.names_in(path)
        except PermissionError:
            mend = f"sudo install -d -o {me} -g GROUP -m 2750 {shown}"
            raise Refusal(f"You may not make {path}. Run: {mend}") from None
        except OSError as error:
            raise Refusal(f"Could not make {path}: {error.strerror}.") from None
        if status.st_uid != os.geteuid():
            raise Refusal(
                f"{path} belongs to {user_name(status.st_uid)}, and a table must be its referee's."
                f" Host in a new folder, such as {path / me}, or run: sudo chown -R {me} {shown}"
            )
        if not (set(names) <= {*MODES, "host", "view.json"}):
            raise Refusal(f"{path} holds other files. Host in a new folder: {path / 'table'}")
        if not _in_group(status.st_gid):
            raise Refusal(_join_group(path, status.st_gid))
        for name, mode in MODES.items():
            with files.explained("set up", part := path / name):
                part.mkdir(exist_ok=True)
                if part.is_symlink() or part.stat().st_uid != status.st_uid:
                    raise Refusal(f"{part} is not your own folder. Run: rm -r {shell_word(part)}")
                os.chown(part, -1, status.st_gid)
                part.chmod(mode)
        for result in self.results.iterdir():
            with files.explained("set up", result):
                os.chown(result, -1, status.st_gid, follow_symlinks=False)

    def _make(self) -> None:
        if not (parent := self.path.parent).is_dir():
            raise Refusal(f"There is no folder {parent}. Run: mkdir -p {shell_word(parent)}")
        self.path.mkdir(0o700)
        if (group := parent.stat().st_gid) and _in_group(group):
            os.chown(self.path, -1, group)

    def advice(self, campaign: Path) -> list[str]:
        """What would keep other users out, or let them see too much. A second screen works."""
        import grp
        import pwd

        found, group = [], self.path.stat().st_gid
        with suppress(KeyError):
            fellows = {user.pw_name for user in pwd.getpwall() if user.pw_gid == group}
            if not {*grp.getgrgid(group).gr_mem, *fellows} - {user_name(os.geteuid()), "root"}:
                found.append(
                    f"Nobody else is in the group {group_name(group)}. To let players in, run"
                    f" this and host again: chgrp GROUP {shell_word(self.path)}"
                )
        if shut := _shut_to(group, self.path):
            found.append(f"Players cannot reach the table. Run: chmod o+x {shell_word(shut)}")
        if not _shut_to(group, campaign.resolve() / "fights" / "any"):
            found.append("Your campaign is shared with its group, who can read its secrets.")
        return found

    def keep_out_of(self, campaign: Path) -> None:
        """Close the campaign's secrets to the players, unless it is group-writable on purpose."""
        group, status = self.path.stat().st_gid, campaign.stat()
        shared = status.st_gid == group and status.st_mode & stat.S_IWGRP
        if shared or _shut_to(group, campaign.resolve() / "fights"):
            return
        for part in (campaign / name for name in SECRET_FOLDERS):
            files.make_folder(part)
            with files.explained("keep the players out of", part):
                part.chmod(0o700)

    def check_readable(self) -> None:
        """For a player."""
        try:
            self.view.open("rb").close()
        except PermissionError:
            shut = next(p for p in [*self.view.parents[::-1], self.view] if not _open_to_me(p))
            status = shut.stat()
            if status.st_mode & stat.S_ISGID and not _in_group(status.st_gid):
                raise Refusal(_join_group(shut, status.st_gid)) from None
            mend = f"Its owner can run: chmod o+x {shell_word(shut)}"
            mend = mend if shut in self.path.parents else "Hosting again mends it."
            raise Refusal(f"You may not open {shut}. {mend}") from None
        except OSError:
            mend = f"derps fight ENCOUNTER --table {shell_word(self.path)}"
            raise Refusal(f"There is no table at {self.path}. The referee runs: {mend}") from None


def _open_to_me(path: Path) -> bool:
    return os.access(path, os.X_OK if path.is_dir() else os.R_OK)


def _in_group(group: int) -> bool:
    return os.geteuid() == 0 or group in (os.getegid(), *os.getgroups())


def _join_group(path: Path, group: int) -> str:
    mend = f"sudo usermod -aG {group_name(group)} {user_name(os.geteuid())}"
    return f"{path} is for the group {group_name(group)}. Run this, then log in again: {mend}"


def _shut_to(group: int, path: Path) -> Path | None:
    """The first folder on the way to `path` that the group's members cannot pass through."""
    for parent in reversed(path.parents):
        status = parent.stat()
        if not status.st_mode & (stat.S_IXGRP if status.st_gid == group else stat.S_IXOTH):
            return parent
    return None


def shell_word(path: Path) -> str:
    return shlex.quote(str(path))


def user_name(uid: int) -> str:
    import pwd

    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def group_name(gid: int) -> str:
    import grp

    try:
        return grp.getgrgid(gid).gr_name
    except KeyError:
        return str(gid)


def post(path: Path, data: bytes) -> None:
    """Replace a file that the group may read but never write. It can be made again: no fsync."""
    with files.explained("write", path):
        handle, draft = tempfile.mkstemp(prefix=".", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                os.fchmod(handle, 0o640)
                file.write(data)
            Path(draft).replace(path)
        except OSError:
            Path(draft).unlink()
            raise


def read_foreign(path: Path, owner: int, most: int) -> bytes:
    """Another user's file: never through a link, never a pipe, and never without end."""
    with files.explained("read", Path(path.name)):
        if path.is_symlink():
            raise Refusal(f"{path.name} is a link.")
        handle = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            status = os.fstat(handle)
            if not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
                raise Refusal(f"{path.name} is not a plain file.")
            if status.st_uid != owner or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
                raise Refusal(f"{path.name} could have been written by someone else.")
            if status.st_size > most:
                raise Refusal(f"{path.name} is over the limit of {most // 1000:,} KB.")
            return os.read(handle, status.st_size)
        finally:
            os.close(handle)


def beat(path: Path, present: bool = True) -> None:
    with suppress(OSError):
        os.utime(path, None if present else (0, 0))


def beating(signature: files.Signature) -> bool:
    return bool(signature and abs(time.time() - signature[0] / 1e9) < AWAY_S)
