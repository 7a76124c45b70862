"""Line mode, as someone with a screen reader has it: in a real terminal, and in sentences."""

import io
import os

import pytest

from derps_tui.cli.host_lines import HostConversation
from derps_tui.cli.narrator import REMEMBERED, unheard
from derps_tui.cli.seat_lines import SeatConversation
from derps_tui.play import sources
from tests.helpers import DERPS
from tests.table import samples
from tests.table.samples import every_game
from tests.terminal import Terminal


class Talk:
    """Types at a conversation, and gives what it said back."""

    def __init__(self, conversation):
        self.conversation = conversation
        conversation.announce()

    def __call__(self, *lines):
        self.conversation.out = out = io.StringIO()
        for line in lines:
            self.conversation.take(line)
        return out.getvalue()


def refereeing(folder, game):
    folder.write("characters/ann.toml", samples.sheet(game))
    session = folder.fight(samples.encounter(game) + '[[combatants]]\ncharacter = "Ann"').session()
    session.seed, session.asks = 1, sources.people_answer
    return Talk(HostConversation(session, io.StringIO(), None))


@every_game
def test_enter_alone_plays_a_fight_and_each_step_is_spoken(folder, game):
    talk, said = refereeing(folder, game), ""
    for _ in range(100):
        said += talk("")
        if game == "derp" and "Round 3" in said:
            said += talk("Orc: set state dead")
        if "The fight is over" in said:
            break
    assert "Victory to party" in said
    assert "Ann to play" in said and "Commands now:" in said and "Enter plays" in said
    assert said.isascii()


@every_game
def test_every_menu_can_be_read_and_left(folder, game):
    talk = refereeing(folder, game)
    talk("auto")
    for number in range(1, talk("menu").count("\n  ") + 1):
        before = folder.fight().log
        assert "Unknown" not in talk("menu", str(number))
        if talk.conversation.client.asking or folder.fight().log == before:
            talk("cancel")
        else:
            talk("undo")
        assert folder.fight().log == before


def test_a_test_is_made_by_numbers_with_real_dice(folder):
    talk = refereeing(folder, "dungeon-fantasy")
    assert "3. Ann" in talk("real everyone", "menu", "test")
    assert "Ann: Saving Throw, 45%" in talk("3")
    assert "Ann: d10 to save, Enter to leave it to the app" in talk("9")
    assert "cannot show 11" in talk("11")
    assert "Strength: 9 of 9" in talk("look Ann")
    assert "Ann succeeds: 4 + Str 9 = 13 v 3 + Difficulty 9 = 12" in talk("4", "3")
    assert "To go: Ann and Orc." in talk("order")
    assert talk("log 1").startswith("Ann succeeds")
    assert talk("help attack").startswith("attack WHO [with WEAPON]")
    assert "End the line with anyway" in talk("Orc: pass")


def test_map_prints_the_board_but_is_still_a_verb(folder):
    folder.write("encounters/ford.toml", samples.encounter("derps"))
    said = folder.run("play", "ford", stdin="Orc: set at C2\nmap\nmap off\nmap").out
    assert "Orc" in said.split("C2", 1)[1] and "Lurker" not in said
    assert said.endswith("This fight has no map.\n")


def test_a_seat_in_lines(plain):
    talk = Talk(SeatConversation(plain.watch(), io.StringIO()))
    assert "only watching" in talk("pass")
    assert "Waiting for the referee to admit Ann." in talk("bring Ann")
    referee = Talk(HostConversation(plain.session, io.StringIO(), plain.host))
    assert "asking. Strength 9" in referee("table").replace("Str ", "Strength ")
    assert "Ann joins the fight" in referee("admit")
    plain.host.step()
    assert "\aIt is your turn." in talk("look")
    assert "Orc: foes, unhurt" in talk("look") and "damage" not in talk("help")
    assert "Ann passes.\nRound 1" in talk("pass")
    referee("look", "unseat Ann")
    plain.host.step()
    assert "taken your seat away" in talk("roll d6")


def test_a_seats_script_stops_at_its_first_refusal(plain):
    plain.seat().leave()
    done = plain.player().run(
        "join", plain.table, "--character", "Ann", stdin="pass\npass\nroll d6"
    )
    assert (done.status, plain.log[-1]) == (1, "Ann passes.")
    assert "line 2: It is Orc's turn" in done.err


def test_joining_where_there_is_no_table(folder, tmp_path):
    assert "The referee runs: derps fight" in folder.refusal("join", tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("heard", "log", "new"),
    [
        ([], [1], [1]),
        ([1, 1], [1, 1, 1], [1]),
        ([1, 2], [1], None),
        (list(range(REMEMBERED)), list(range(2, REMEMBERED + 2)), [REMEMBERED, REMEMBERED + 1]),
        (list(range(1, REMEMBERED + 1)), list(range(REMEMBERED)), None),
    ],
)
def test_only_what_is_new_is_read_out(heard, log, new):
    assert unheard(heard, log) == new


def test_in_a_terminal_it_completes_recalls_and_reports_others_live(folder, tmp_path):
    folder.write("encounters/ford.toml", samples.encounter("dungeon-fantasy"))
    folder.write("characters/ann.toml", samples.sheet("dungeon-fantasy"))
    table, own, size = str(tmp_path / "table"), ["--campaign", str(folder.path)], (100, 80)
    with Terminal([DERPS, "play", "ford", "--table", table, *own], size) as referee:
        referee.wait_for("Type help")
        with Terminal([DERPS, "join", table, "--lines", "--character", "Ann", *own], size) as ann:
            referee.wait_for("asking for a seat")
            referee.send("adm\t\r", 0.05)
            ann.wait_for("It is your turn.")
            ann.send("att\tO\t", 0.05)
            ann.wait_for("> attack Orc")
            referee.send("Orc: mark dazed\r", 0.05)
            ann.wait_for("Orc: dazed.")
            ann.settle(0.1)
            assert ann.text().rstrip().endswith("> attack Orc")
            ann.send("\r", 0.05)
            referee.wait_for("v ")
            ann.send("\x1b[A", 0.1)
            assert ann.text().rstrip().endswith("> attack Orc")
            referee.send("quit\r", 0.05)
            ann.wait_for("The referee is away.")


def test_line_mode_ends_with_its_terminal_even_if_hang_ups_are_ignored(folder, tmp_path):
    folder.write("encounters/ford.toml", samples.encounter("derps"))
    command = [DERPS, "play", "ford", "--table", tmp_path / "t", "--campaign", folder.path]
    with Terminal(["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *map(str, command)]) as terminal:
        terminal.wait_for("Enter plays")
        os.dup2(os.open(os.devnull, os.O_RDONLY), terminal._fd)  # closes the far end
        terminal.process.wait(20)
    assert folder.json("join", tmp_path / "t")["host"] == "away"
