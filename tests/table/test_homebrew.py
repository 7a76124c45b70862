"""Nobody at a table needs a copy of anybody's packs or keywords."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.multiplayer import admitting
from tests.table.conftest import until

KIT = 'game = "derps"\nweapons = [{{ name = "{}", damage = {} }}]'


def guest_of(night, seat):
    night.catch_up(seat)
    return until(lambda: night.host.guests.get(seat.key))


def test_the_referee_sees_a_carried_row_change(evening):
    night = evening("derps")
    ann = night.player()
    ann.write("packs/kit.toml", KIT.format("Laser", 2))
    ann.write("characters/Ann.toml", 'game="derps"\nname="Ann"\nstrength=5\nweapons=["Laser"]')
    seat = night.seat()
    assert seat.scene().library.weapons.get("Laser").damage == 2
    assert admitting.differences(night.session, guest_of(night, seat)) == []
    seat.leave()
    ann.write("packs/kit.toml", KIT.format("Laser", 9))
    changes = admitting.differences(night.session, guest_of(night, night.ask()))
    assert changes == ["homebrew weapons Laser damage 2 > 9"]


def test_a_refusal_names_nothing_of_the_referees(evening):
    night = evening("derps")
    night.folder.write("packs/kit.toml", KIT.format("Doomblade", 2))
    seat = night.ask()
    seat._post(sheet={"game": "derps", "name": "Ann", "strength": 5, "weapons": ["Doomblad"]})
    until(lambda: night.host.step() or night.view["seats"][seat.key]["fault"])
    assert "Doomblad" in night.everything_shared()
    assert "Doomblade" not in night.everything_shared()


def test_the_referees_keywords_reach_a_seat_and_its_sheet(evening):
    night = evening("derp")
    night.folder.write("campaign.toml", 'keywords = { Ghosts = "2/5" }')
    seat = night.seat()
    assert night.catch_up(seat).scene().library.keyword("Ghosts")
    night("Ann: acquire Medium: Aptitude, Ghosts")
    assert not night.catch_up(seat).warnings
    assert "Aptitude, Ghosts" in night.player().run("show", "Ann").out
    assert admitting.differences(night.session, guest_of(night, seat)) == []


def test_a_seat_defends_once_against_an_action(evening):
    night = evening("derp")
    seat = night.seat()
    for _ in range(2):
        night("Orc: test 7 on Ann dice 9")
        night.catch_up(seat).submit("Ann: defend 99")
        with pytest.raises(Refusal, match="already defended"):
            night.catch_up(seat).submit("Ann: defend 2")


def test_a_gift_from_the_referees_pack_opens_at_home(evening):
    night = evening("derps")
    night.folder.write("packs/kit.toml", KIT.format("Doomblade", 4))
    seat = night.seat()
    night("Ann: get Doomblade")
    assert not night.catch_up(seat).warnings
    assert "Doomblade" in night.player().run("show", "Ann").out
    assert admitting.differences(night.session, guest_of(night, seat)) == []
