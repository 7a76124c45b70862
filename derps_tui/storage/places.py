"""The places that a scene has left, kept beside its state file so that it stays small."""

from pathlib import Path
from zlib import adler32, crc32

from msgspec import msgpack

from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Left
from derps_tui.storage.records import Records, record


class Places:
    """A record is named by what it holds, so an undo or a replay finds the same one again."""

    def __init__(self, folder: Path) -> None:
        self._records = Records(folder / "places.toml")
        self._unsaved: dict[str, Left] = {}

    def keep(self, left: Left) -> str:
        data = msgpack.encode(left)
        self._unsaved[token := f"p{crc32(data):08x}{adler32(data):08x}"] = left
        return token

    def read(self, token: str) -> Left:
        if token in self._unsaved:
            return self._unsaved[token]
        heading = f"[left.{token}".encode()
        for piece in reversed(self._records.all()):
            if piece.lstrip().startswith(heading):
                return self._records.read(piece, "left", Left)[1]
        raise Refusal(f"{self._records.path} has lost a place. `go PLACE afresh` does without it.")

    def save(self, token: str) -> None:
        """Before a state that names this token. What a refused line made is not written."""
        if token in self._unsaved:
            wanted = {token, *self._unsaved[token].others.values()}
            new = [record("left", name, p) for name, p in self._unsaved.items() if name in wanted]
            self._records.write(len(self._records.all()), new)
            self._unsaved.clear()
