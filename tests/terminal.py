"""Drives and times a program in a real pty.

Output is timestamped when read and parsed later, so that pyte's cost is not measured.
"""

from __future__ import annotations

import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

import pyte
import pytest

if sys.platform != "win32":
    import fcntl
    import termios

SLICE = 256  # bytes parsed between polls; bounds timestamp error in wait_for()
XDG = ("CONFIG_HOME", "DATA_HOME", "STATE_HOME", "CACHE_HOME", "RUNTIME_DIR")


class Burst(NamedTuple):
    """Output caused by one key. Times are None if there was no output."""

    first_ms: float | None
    last_ms: float | None
    nbytes: int


class Idle(NamedTuple):
    cpu_percent: float
    nbytes: int


class Terminal:
    """A command running in a pty, with a scratch HOME as its working directory."""

    def __init__(
        self, argv: Sequence[str], size: tuple[int, int] = (80, 24), env: Mapping[str, str] = {}
    ) -> None:
        if sys.platform == "win32":
            pytest.skip("needs Unix: a pty")
        self._home = tempfile.TemporaryDirectory(prefix="ptybench-")
        home = self._home.name
        base = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": home}
        base["PATH"] = os.environ.get("PATH", os.defpath)
        for name in XDG:
            base[f"XDG_{name}"] = tempfile.mkdtemp(prefix=name.lower(), dir=home)
        self.screen = pyte.Screen(*size)
        self.total_bytes = 0
        self.output = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self._unparsed: deque[tuple[float, bytes]] = deque()
        self._eof = False
        self._fd, child = os.openpty()
        termios.tcsetwinsize(child, (size[1], size[0]))
        self._started = self._shown = time.perf_counter()
        self.process = subprocess.Popen(
            argv, stdin=child, stdout=child, stderr=child, cwd=home, env={**base, **env},
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )  # fmt: skip
        os.close(child)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, timeout: float) -> float | None:
        """Queue one chunk of output; return when it arrived, or None if none did."""
        if self._eof or not select.select([self._fd], [], [], max(timeout, 0))[0]:
            return None
        now, data = time.perf_counter(), b""
        with suppress(OSError):  # EIO: the child has closed the terminal
            data = os.read(self._fd, 65536)
        self._eof = not data
        self.total_bytes += len(data)
        self.output += data
        self._unparsed.extend((now, data[i : i + SLICE]) for i in range(0, len(data), SLICE))
        return now if data else None

    def _parse_slice(self) -> None:
        self._shown, data = self._unparsed.popleft()
        self._stream.feed(data)

    def _row(self, y: int) -> str:
        row = self.screen.buffer[y]
        return "".join([row[x].data for x in range(self.screen.columns)])

    def text(self) -> str:
        """The screen, as of the output read so far."""
        while self._unparsed:
            self._parse_slice()
        return "\n".join(self._row(y).rstrip() for y in range(self.screen.lines))

    def wait_for(self, needle: str, timeout: float = 20) -> float:
        """Wait until one row shows `needle`; return ms from exec to those bytes' arrival."""
        deadline = time.perf_counter() + timeout
        self.screen.dirty.update(range(self.screen.lines))
        while not any(needle in self._row(y) for y in self.screen.dirty):
            self.screen.dirty.clear()
            if time.perf_counter() > deadline or (self._eof and not self._unparsed):
                raise TimeoutError(f"{needle!r} never appeared on:\n{self.text()}")
            if self._read(0 if self._unparsed else 0.05) is None and self._unparsed:
                self._parse_slice()
        return (self._shown - self._started) * 1000

    def wait_exit(self, timeout: float = 20) -> float:
        """Wait until the program closes the terminal; return ms from exec."""
        deadline = time.perf_counter() + timeout
        while not self._eof:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"still running:\n{self.text()}")
            self._read(0.05)
        return (time.perf_counter() - self._started) * 1000

    def send(self, keys: str, quiet: float = 0.15, timeout: float = 3) -> Burst:
        """Type `keys`, then read until `quiet` s of silence. Call settle() before timing."""
        before, times = self.total_bytes, list[float]()
        start = time.perf_counter()
        os.write(self._fd, keys.encode())
        while (now := self._read(quiet if times or not keys else timeout)) is not None:
            times.append((now - start) * 1000)
            if now - start > timeout:
                raise TimeoutError("output never went quiet")
        return Burst(min(times, default=None), max(times, default=None), self.total_bytes - before)

    def type(self, keys: str | bytes) -> None:
        """Send keys in one burst, and do not wait."""
        os.write(self._fd, keys.encode() if isinstance(keys, str) else keys)

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._fd, (rows, columns))

    def echoes(self) -> bool:
        return bool(termios.tcgetattr(self._fd)[3] & termios.ECHO)

    def hang_up(self) -> None:
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._fd)

    def settle(self, quiet: float = 0.3) -> None:
        """Read until the program has been silent for `quiet` seconds."""
        self.send("", quiet, timeout=20)

    def cpu_seconds(self) -> float:
        """CPU used by all the process's threads (not its children)."""
        return time.clock_gettime(~self.process.pid << 3 | 2)  # clock_getcpuclockid(3)

    def idle(self, seconds: float = 3) -> Idle:
        """CPU (percent of one core) and bytes written while no key is pressed."""
        cpu, before, end = self.cpu_seconds(), self.total_bytes, time.perf_counter() + seconds
        while not self._eof and (left := end - time.perf_counter()) > 0:
            self._read(left)
        return Idle((self.cpu_seconds() - cpu) / seconds * 100, self.total_bytes - before)

    def rss_mb(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def close(self) -> None:
        """Kill the command's process group and delete the scratch HOME."""
        if self._fd >= 0:
            if self.process.returncode is None:
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            os.close(self._fd)
            self._fd, self._eof = -1, True
            self._home.cleanup()
