"""Tables in a scene, on the screens and at the command line."""

import pytest

from derps_tui.controls.table_results import offers_in
from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer
from derps_tui.games import screens_of
from derps_tui.play import opening

ROAD = "# Road\n\n|d2|Who|\n|-|-|\n|1|1d4 Wolves|\n|2|Rain|\n"


@pytest.fixture
def session(folder):
    for name, text in {
        "characters/ann.toml": 'game = "dungeon-fantasy"\nname = "Ann"\nstrength = 6\n',
        "packs/road.md": ROAD,
    }.items():
        (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
        (folder.path / name).write_text(text)
    return opening.open_adventure(folder.campaign)


def seen(session):
    return " ".join(line.text for line in session.log(9, Viewer.PLAYERS_WITH_NUMBERS))


def test_players_see_only_what_is_rolled_for_one_of_them(session):
    session.submit("roll Road dice 1 3")
    assert session.last.result == "3 Wolves"
    assert "Road" not in seen(session)
    session.submit("Ann: roll Road dice 2")
    assert "Ann: Roll Road (d2: 2): Rain" in seen(session)


def test_a_roll_is_amended_and_undone_like_any_other(session):
    session.submit("roll Road dice 1 3")
    session.submit("amend 1 to roll Road dice 2")
    assert "Rain" in " ".join(line.text for line in session.log(3))
    session.submit("undo")
    assert session.log(1)[0].text.endswith("3 Wolves")


def test_a_seat_neither_rolls_a_table_nor_learns_its_name(session):
    ann = session.fight.combatants[0].id
    for name in ("Road", "Roam"):
        with pytest.raises(Refusal, match=r"Only the referee can roll on a table\.$"):
            session.submit(f"roll {name}", ann)
    assert completions("roll Ro", session.scene(ann)) == []
    assert completions("roll Ro", session.scene()) == [(5, "Road")]


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("Spells dice 1", "Bend Fate"),
        ("More spells dice 9", "Sleep"),
        ("Equipment dice 5 5", "Mule"),
        ("Ancestries dice 10", "Meowth"),
    ],
)
def test_the_books_tables_keep_their_numbers(session, line, result):
    session.submit(f"roll {line}")
    assert session.last.result == result


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("3 Wolves", ["add 3 Wolves"]),
        ("Two hungry wolves and a Bear, at dusk", ["add 2 wolves", "add Bear"]),
        ("Who: Wolf; Sky: clear", ["add Wolf"]),
        ("a wolf pelt", []),
        ("Signs of Ann", []),
    ],
)
def test_a_result_offers_its_creatures(session, text, labels):
    offers = offers_in(session.scene(), text, screens_of(session.game))
    assert [offer.label for offer in offers if offer.then.verb == "add"] == labels


def test_by_keys_with_real_dice_then_one_key_adds_them(folder, session):
    session.submit("real everyone")
    app = folder.keys()
    app.shell.track(session)
    app.type("b\n")
    assert "d2 on Road" in app
    app.type("13&")
    assert [who.kind for who in session.fight.combatants[1:]] == ["Wolf"] * 3


def test_the_command_line_rolls_and_checks(folder, session):
    assert folder.json("roll", "road")["result"].endswith(("Wolves", "Rain"))
    (folder.path / "packs/holey.txt").write_text("1-2 a\n4-6 b\n")
    checked = folder.run("check")
    assert checked.status == 1
    assert "holey.txt: line 2" in checked.err
