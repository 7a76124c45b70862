"""A seeded state machine: two scenes and a seat, against a plain model of what Ann should have.

The model is one list of everything that was done, in order. An undo crosses its step out.
"""

import os
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.multiplayer import admitting, results
from derps_tui.play import opening
from tests.table.conftest import Evening

START = {"money": 10, "vp": 0, "wounds": 0}
SHEETS = {
    "dungeon-fantasy": 'game = "dungeon-fantasy"\nname = "Ann"\nstrength = 2\nmoney = 10\n',
    "durps": 'game = "durps"\nname = "Ann"\nvitality = 50\n',
}


class Crash(BaseException):
    pass


class Model:
    def __init__(self):
        self.events = []

    def add(self, field, amount):
        """With no amount, the field goes back to 0."""
        self.events.append(event := {"field": field, "amount": amount, "counts": True})
        return event

    def __getitem__(self, field):
        value = START[field]
        for event in self.events:
            if event["field"] == field and event["counts"]:
                value = 0 if event["amount"] is None else value + event["amount"]
        return value


class Track:
    """One scene's steps, each with its wounds and its event in the model."""

    def __init__(self, folder, name):
        self.folder, self.name, self.done, self.undone = folder, name, [], []

    def session(self):
        return opening.open_named(self.folder.campaign, self.name)


class World:
    def __init__(self, path, game, random):
        self.game, self.random, self.model = game, random, Model()
        foe = '{ name = "Orc", strength = 3 }' if game != "durps" else '{ name = "Orc" }'
        self.table = Evening(path, game, f'game = "{game}"\ncombatants = [{foe}]')
        self.home = self.table.player()
        self.home.write("characters/Ann.toml", SHEETS[game])
        self.table.seat().leave()
        self.tracks = [Track(self.table.folder, "ford")]
        for name in "ab":
            self.home.fight(f'game = "{game}"\ncombatants = [{{ character = "Ann" }}, {foe}]', name)
            self.tracks.append(Track(self.home, name))
            self.tracks[-1].session()
        self.copies = []

    @property
    def file(self):
        return self.home.campaign.sheets.paths()[0]

    def submit(self, track, line):
        """Says whether it was done. One in five dies at some flush."""
        before, flush, left = track.session().position, os.fsync, self.random.randrange(30)

        def flush_or_die(handle):
            nonlocal left
            if (left := left - 1) < 0:
                raise Crash
            flush(handle)

        session = track.session()
        with self.table.host._lock, patch("os.fsync", flush_or_die), suppress(Crash, Refusal):
            session.submit(line)
        self.crashed = left < 0
        return track.session().position != before

    def step(self):
        track, model = self.random.choice(self.tracks), self.model
        over = track.session().fight.over
        amount, ending = self.random.randint(1, 6), self.random.random() < 0.3
        if over:
            self.undo(track)
            return
        if ending:
            wounds = sum(wounds for wounds, _ in track.done)
            line, gives = (
                "end winner party",
                ("wounds", wounds) if self.game == "durps" else ("vp", 1),
            )
        elif self.game == "durps":
            line, gives = "Ann: damage 1", None
        else:
            gives = "money", self.random.choice([amount, -amount, -amount])
            line = f"Ann: set money {gives[1]:+}"
        allowed = not gives or gives[0] != "money" or model["money"] + gives[1] >= 0
        done = self.submit(track, line)
        assert done == allowed or (self.crashed and not done), line
        if done:
            track.done.append((int(not gives), gives and model.add(*gives)))
            track.undone = []

    def undo(self, track=None):
        track = track or self.random.choice(self.tracks)
        self._cross(track, "undo", track.done, track.undone)

    def redo(self):
        track = self.random.choice(self.tracks)
        self._cross(track, "redo", track.undone, track.done)

    def _cross(self, track, line, source, target):
        if not source:
            return
        event = source[-1][1] or {}
        event["counts"] = line == "redo"
        allowed = self.model["money"] >= 0
        done = self.submit(track, line)
        assert done == allowed or (self.crashed and not done), line
        if done:
            target.append(source.pop())
        else:
            event["counts"] = line != "redo"

    def rest_or_advance(self):
        if self.game == "durps":
            if self.model["wounds"]:
                self.home.json("rest", self.file.stem)
                self.model.add("wounds", None)
        elif (cost := self.home.json("show", self.file.stem)["strength"]) <= self.model["vp"]:
            self.home.json("advance", self.file.stem, "strength")
            self.model.add("vp", -cost)

    def rename(self):
        self.file.rename(self.file.with_stem(f"ann-{self.random.randrange(1000)}"))

    def rename_character(self):
        """By hand or in the app. An older copy may bring an earlier name back."""
        sheets, name = self.home.campaign.sheets, f"Ann {self.random.randrange(1000)}"
        if self.random.random() < 0.5:
            sheets.update(self.file, lambda sheet: setattr(sheet, "name", name))
        else:
            text = self.file.read_text()
            self.file.write_text(text.replace(f'"{sheets.name_in(self.file)}"', f'"{name}"'))

    def stale_save(self):
        self.copies.append(self.file.read_bytes())
        self.file.write_bytes(self.random.choice(self.copies))

    def check(self):
        self.tracks[0].session()
        results.collect_everywhere(self.home.campaign)
        seat = self.table.watch()
        seat.bring(self.file)
        self.table.host.step()
        admitting.admit(self.table.session, self.table.host.guests[seat.key])  # accepts any gain
        seat.leave()
        sheet = self.home.json("show", self.file.stem)
        fields = sorted(START.keys() & sheet.keys())
        assert [sheet[field] for field in fields] == [self.model[field] for field in fields]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", SHEETS)
def test_the_sheet_agrees_with_a_plain_model(tmp_path, game, seed):
    random = Random(seed)
    world = World(tmp_path, game, random)
    moves = [world.step] * 5 + [world.undo, world.redo] * 2
    moves += [world.rest_or_advance, world.rename, world.rename_character, world.stale_save]
    try:
        for _ in range(100):
            random.choice(moves)()
            world.check()
    finally:
        world.table.host.stop()
    assert len(world.model.events) > 4
