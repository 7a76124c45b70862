"""Reading within limits, writing whole or not at all, and locks."""

import os
import re
import stat
import sys
import threading
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from derps_tui.core import limits
from derps_tui.core.errors import Refusal

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

T = TypeVar("T")
Signature = tuple[int, int, int] | None
LOCK_PATIENCE_S, SHARING_PATIENCE_S = 10, 2
_THREADS = threading.RLock()  # the system's locks do not keep a process's own threads apart
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Overtaken(Refusal):
    """Another program saved the file while its replacement was being written."""


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)  # which Windows words in several ways
        cause = "No such file or directory" if missing else error.strerror
        raise Refusal(f"Could not {doing} {path}: {cause or error}.") from None


def patiently(use: Callable[[], T]) -> T:
    """Windows denies a file while another window, or a virus scanner, reads or replaces it."""
    deadline = time.monotonic() + SHARING_PATIENCE_S
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return use()
        time.sleep(0.002)
    return use()


def read_bytes(path: Path) -> bytes:
    with explained("read", path):
        status = patiently(path.stat)
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{path} is not a file.")
        if status.st_size > limits.FILE_BYTES:
            raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES // 10**6} MB.")
        return patiently(path.read_bytes)


def read_if_any(path: Path) -> bytes:
    return read_bytes(path) if path.exists() else b""


def signature(path: Path) -> Signature:
    """Changes whenever the file does. Saves in quick succession can share an mtime."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Watch:
    """Tells whether any of some files has changed since it last looked. At first they all have."""

    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._seen: list[Signature] | None = None

    def changed(self) -> bool:
        before, self._seen = self._seen, [signature(path) for path in self._paths()]
        return self._seen != before


def names_in(folder: Path) -> list[str]:
    with explained("list", folder), suppress(FileNotFoundError):
        return [name for name in os.listdir(folder) if not name.startswith(".")]  # noqa: PTH208
    return []


def toml_names(folder: Path) -> list[str]:
    return [name for name in names_in(folder) if name.lower().endswith(".toml")]


def toml_files(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(toml_names(folder), key=lambda n: n[:-5].casefold())]


def _group_bits(folder: Path) -> int:
    return 0o070 if folder.stat().st_mode & stat.S_IWGRP else 0


@contextmanager
def _making(path: Path) -> Iterator[None]:
    """What is made in a group-writable folder is the group's from the start, whatever the umask."""
    parent = path.parent.stat()
    with _THREADS:
        umask = os.umask(0o077)
        os.umask(umask & ~_group_bits(path.parent))
        try:
            yield
        finally:
            os.umask(umask)
    if parent.st_mode & stat.S_IWGRP and path.stat().st_gid != parent.st_gid:  # it is not setgid
        with suppress(PermissionError):
            os.chown(path, -1, parent.st_gid)


def make_folder(folder: Path, mode: int = 0o777) -> None:
    if folder.is_dir():
        return
    if folder.parent == folder:
        raise Refusal(f"There is no drive {folder}")
    make_folder(folder.parent)
    with explained("make", folder), suppress(FileExistsError), _making(folder):
        folder.mkdir(mode)


def flush(file: BinaryIO) -> None:
    """As far as the disk itself. On macOS a plain fsync stops at the drive's cache."""
    file.flush()
    if sys.platform == "darwin":
        with suppress(OSError):  # network drives refuse it
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _create(path: Path, mode: int | None) -> BinaryIO:
    with _making(path):
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        return os.fdopen(os.open(path, flags, mode or 0o666), "wb")


def for_growing(path: Path, lasting: bool = True) -> BinaryIO:
    """Open for writing in place, made if need be. Unless `lasting`, call `flush_folder` after."""
    with suppress(FileNotFoundError):
        return path.open("r+b")
    make_folder(path.parent)
    file = _create(path, None)
    if lasting:
        flush_folder(path.parent)
    return file


def write(
    path: Path,
    data: bytes,
    mode: int | None = None,
    expected: bytes | None = None,
    lasting: bool = True,
) -> None:
    """Replace a file, or a link's target, in one step. It keeps its mode unless one is given.

    With `expected`, only if it still holds that: editors take no locks. Unless `lasting`, a power
    cut may bring back the old file, whole.
    """
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} would be over the limit of {limits.FILE_BYTES // 10**6} MB.")
    make_folder(path.parent)
    with explained("save", path):
        path = path.resolve() if path.is_symlink() else path
        if mode is None and path.exists():
            mode = stat.S_IMODE(path.stat().st_mode)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            draft.unlink(missing_ok=True)
            with _create(draft, mode) as file:
                if mode:
                    draft.chmod(mode | _group_bits(path.parent) & 0o060)
                file.write(data)
                flush(file)
            if expected is not None and patiently(path.read_bytes) != expected:
                raise Overtaken(f"{path} was saved by another program just then. Try again.")
            patiently(lambda: draft.replace(path))
        except (OSError, Overtaken):
            with suppress(OSError):
                draft.unlink()
            raise
    if lasting:
        flush_folder(path.parent)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One writer at a time. The system frees the lock if its holder dies. Not re-entrant."""
    path, deadline = folder / ".lock", time.monotonic() + LOCK_PATIENCE_S
    with _THREADS:
        with explained("save in", folder):
            if not signature(path):
                make_folder(folder)
                with suppress(FileExistsError), _making(path):
                    path.touch(exist_ok=False)
            handle = os.open(path, os.O_RDWR)
        try:
            while not _took_lock(handle, folder):
                if time.monotonic() > deadline:
                    held = f"Another derps has held {folder} for {LOCK_PATIENCE_S} s."
                    raise Refusal(f"{held} Try again.")
                time.sleep(0.002)
            yield
        finally:
            if sys.platform == "win32":  # where closing frees it only in the system's own time
                with suppress(OSError):
                    msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)
            os.close(handle)


def _took_lock(handle: int, folder: Path) -> bool:
    # Wine gives no cause for a lock that is held.
    held = (OSError,) if sys.platform == "win32" else (BlockingIOError, PermissionError)
    with explained("lock", folder), suppress(*held):
        if sys.platform == "win32":
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.lockf(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def file_stem(name: str, longest: int = 40) -> str:
    """A name as a file name that is safe on every system."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", letters))
    stem = re.sub(r"[\W_]+", "-", bare)[:longest].strip("-") or "unnamed"
    stem = os.fsdecode(stem.encode())  # UTF-8 on disk, whatever the locale
    return f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def unused(stem: str, taken: set[str]) -> str:
    """`taken` holds folded stems."""
    free, number = stem, 1
    while free.casefold() in taken:
        number += 1
        free = f"{stem}-{number}"
    return free
