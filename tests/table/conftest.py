import json
import time

import pytest

from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.host import Host
from derps_tui.multiplayer.seat import Seat
from derps_tui.play import opening, sources
from derps_tui.ui.launch import Derps
from derps_tui.ui.pages.seat import SeatPage
from tests.helpers import Folder, Keys
from tests.table import samples


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class Evening:
    """A referee and players in this process, each with a campaign of their own."""

    def __init__(self, path, game, encounter=None):
        self.path, self.game, self.table = path, game, path / "table"
        self.folder = Folder(path / "referee")
        self.folder.write("encounters/ford.toml", encounter or samples.encounter(game))
        self.session = opening.open_named(self.folder.campaign, "ford")
        self.session.seed, self.session.asks = 1, sources.people_answer
        self.host = Host(self.session, self.table).start()

    def come_back(self):
        self.host = Host(self.session, self.table).start()

    def __call__(self, *lines):
        for line in lines:
            self.session.refresh()
            self.session.submit(line)
            self.host.step()
        return self

    def player(self, name="Ann"):
        folder = Folder(self.path / name)
        if not (folder.path / "characters").exists():
            folder.write(f"characters/{name}.toml", samples.sheet(self.game, name))
        return folder

    def watch(self, name="Ann"):
        return Seat(self.player(name).campaign, self.table)

    def ask(self, name="Ann"):
        seat = self.watch(name)
        seat.bring(seat.campaign.sheets.locate(name))
        return seat

    def seat(self, name="Ann"):
        seat = self.ask(name)
        self.session.refresh()
        admitting.admit(self.session, self.host.guests[seat.key])
        return self.catch_up(seat)

    def catch_up(self, seat):
        self.host.step()
        seat.pulse()
        seat.refresh()
        return seat

    def until_called(self, seat):
        for _ in range(20):
            if self.catch_up(seat).called:
                return seat
            self.session.refresh()
            self("pass" if self.session.view.turn else "auto")
        raise AssertionError("their turn never came")

    def screen(self, seat, size=(80, 24)):
        shell = Derps(seat.campaign, 1)
        shell.open(SeatPage(shell, seat))
        return Keys(shell, size)

    def look(self, *screens):
        self.host.step()
        for screen in screens:
            screen.shell.pulse()
            screen.shell.reload()

    @property
    def log(self):
        self.session.refresh()
        return [line.text for line in self.session.log(200)]

    @property
    def view(self):
        return json.loads((self.table / "view.json").read_bytes())

    def everything_shared(self):
        return "".join(path.read_text() for path in self.table.rglob("*.json"))


@pytest.fixture
def evening(tmp_path):
    begun = []

    def begin(game="dungeon-fantasy", encounter=None):
        begun.append(Evening(tmp_path / f"evening{len(begun)}", game, encounter))
        return begun[-1]

    yield begin
    for each in begun:
        each.host.stop()


@pytest.fixture
def plain(evening):
    """Core DERPS with no map: the strongest acts first, and that is a player."""
    return evening(
        "derps", samples.encounter("derps").replace(samples.SAMPLES["derps"].heading, "")
    )
