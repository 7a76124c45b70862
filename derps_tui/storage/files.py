"""Reading within limits, writing whole or not at all, and locks."""

import os
import re
import stat
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from derps_tui.core import limits
from derps_tui.core.errors import Refusal

Signature = tuple[int, int, int] | None
LOCK_PATIENCE_S = 10
_THREADS = threading.RLock()  # the system's locks do not keep a process's own threads apart
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {doing} {path}: {error.strerror or error}.") from None


def read_bytes(path: Path) -> bytes:
    with explained("read", path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{path} is not a file.")
        if status.st_size > limits.FILE_BYTES:
            raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES // 10**6} MB.")
        return path.read_bytes()


def signature(path: Path) -> Signature:
    """Changes whenever the file does. Saves in quick succession can share an mtime."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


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
    make_folder(folder.parent)
    with explained("make", folder), suppress(FileExistsError), _making(folder):
        folder.mkdir(mode)


def _write_flushed(path: Path, data: bytes, mode: int | None) -> None:
    path.unlink(missing_ok=True)
    with _making(path):
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        handle = os.open(path, flags, mode or 0o666)
    with os.fdopen(handle, "wb") as file:
        if mode:
            path.chmod(mode | _group_bits(path.parent) & 0o060)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_unreferenced(path: Path, data: bytes) -> None:
    """For a file that nothing points to yet, where half a file would do no harm."""
    make_folder(path.parent)
    with explained("save", path):
        _write_flushed(path, data, None)


def write(path: Path, data: bytes, mode: int | None = None) -> None:
    """Replace a file, or a link's target, in one step. It keeps its mode unless one is given."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} would be over the limit of {limits.FILE_BYTES // 10**6} MB.")
    make_folder(path.parent)
    with explained("save", path):
        path = path.resolve() if path.is_symlink() else path
        if mode is None and path.exists():
            mode = stat.S_IMODE(path.stat().st_mode)
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            _write_flushed(draft, data, mode)
            draft.replace(path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
    with suppress(OSError):  # Windows and some network drives cannot flush a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One writer at a time. The system frees the lock if its holder dies. Not re-entrant."""
    with _THREADS, _locked_against_processes(folder):
        yield


@contextmanager
def _locked_against_processes(folder: Path) -> Iterator[None]:
    from fasteners import InterProcessLock

    path = folder / ".lock"
    make_folder(folder)
    with explained("save in", folder):
        with suppress(FileExistsError), _making(path):
            path.touch(exist_ok=False)
        lock = InterProcessLock(path)
        if not lock.acquire(delay=0.001, max_delay=0.01, timeout=LOCK_PATIENCE_S):
            raise Refusal(f"Another derps has held {folder} for {LOCK_PATIENCE_S} s. Try again.")
    try:
        yield
    finally:
        lock.release()


def file_stem(name: str) -> str:
    """A name as a file name that is safe on every system."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", letters))
    stem = re.sub(r"[\W_]+", "-", bare)[:40].strip("-") or "unnamed"
    stem = os.fsdecode(stem.encode())  # UTF-8 on disk, whatever the locale
    return f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def unused(stem: str, taken: set[str]) -> str:
    """`taken` holds folded stems."""
    free, number = stem, 1
    while free.casefold() in taken:
        number += 1
        free = f"{stem}-{number}"
    return free
