"""The real program in a real pty."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.helpers import DERPS
from tests.samples import ANN, ORC, derps, party
from tests.terminal import Terminal

LEAVE_FULL_SCREEN = "\x1b[?1049l"


def tracker(folder, *before, **options):
    command = [*(before or [DERPS]), "fight", "test", "--seed", "3", "--campaign", str(folder.path)]
    terminal = Terminal(command, **options)
    terminal.wait_for("Round")
    return terminal


def restored(terminal):
    return LEAVE_FULL_SCREEN.encode() in terminal.output and terminal.echoes()


def test_a_whole_fight_by_keys(folder):
    game = party(folder)
    with tracker(folder) as terminal:
        terminal.type("De\r91\r")  # real dice: Ann's 9 + 6 against the Orc's 1 + 4
        terminal.wait_for("9 + Str 6 = 15 v 1 + Str 4 = 5")
        terminal.type("\r91\r \r91\r")
        terminal.wait_for("End the fight")
        terminal.type("\r\r")
        terminal.wait_for("Settled")
        terminal.type("q")
        terminal.wait_exit()
        assert terminal.process.wait() == 0
        assert restored(terminal)
    assert (game.winner, game.round, folder.json("show", "Ann")["vp"]) == ("party", 2, 6)


def test_a_burst_of_keys_does_what_slow_keys_do(folder):
    keys = [
        *"\r\r:note quit u\r",
        *"nab\rn34\r",
        *"iok3p",
        "\x1b",
        *"a",
        "\x1b",
        "\r",
        *"b",
        "\x1b",
    ]
    keys += [
        *"a",
        "\x1b",
        "P",
        *"a",
        "\x1b",
        ":",
        *"pass\r",
        *"a\r",
        *"io",
        *"k",
        "\x1b",
        "\x1b",
        " ",
    ]
    keys += [*"a", "\x1b", " ", *"a", "\x1b", "\x1b[B", *"ntheend\r"]
    slow = folder.fight(derps(ANN, ORC).replace("= 4", "= 40").replace("= 5", "= 40"), "slow")
    names = {"\r": "enter", "\x1b": "escape", " ": "space", "\x1b[B": "down"}
    folder.keys("slow", seed=3).press(*(names.get(key, key) for key in keys))
    burst = folder.fight(folder.read("encounters/slow.toml"))
    with tracker(folder) as terminal:
        terminal.type("".join(keys))
        terminal.wait_for("Note: theend")
    assert burst.log == slow.log


def test_pasted_text_is_never_taken_as_keys(folder):
    game = folder.fight(derps(ANN, ORC))
    with tracker(folder) as terminal:
        terminal.type("\x1b[200~do9\rq\x1b[201~n\x1b[200~two\rlines\x1b[201~\r")
        terminal.wait_for("Note: two lines")
    assert game.log == ["Note: two lines"]


@pytest.mark.parametrize("ctrl_z", ["\x1a", "\x1b[122;5u", "\x1b[1103::122;5u"])
def test_ctrl_z_undoes_and_nothing_suspends(folder, ctrl_z):
    game = folder.fight(derps(ANN, ORC))("note kept", "note slip")
    with tracker(folder) as terminal:
        terminal.process.send_signal(signal.SIGTSTP)
        terminal.type(ctrl_z + "nlater\r")
        terminal.wait_for("Note: later")
    assert game.log == ["Note: kept", "Note: later"]


@pytest.mark.parametrize("word_left", ["\x1bb", "\x1b[1;3D", "\x1b\x1b[D", "\x1b[98;3u"])
@pytest.mark.parametrize("burst", [True, False])
def test_option_and_left_moves_in_a_note(folder, word_left, burst):
    game = folder.fight(derps(ANN, ORC))
    keys = ["nthe door", word_left, "red ", "\x1bx", "\r"]
    with tracker(folder) as terminal:
        for part in ["".join(keys)] if burst else keys:
            terminal.type(part)
            terminal.settle(0.05)
        terminal.wait_for("Note: the red door")
    assert game.log == ["Note: the red door"]


def test_escapes_are_never_typed_as_keys(folder):
    game = folder.fight(derps(ANN, ORC))("note kept")
    with tracker(folder, env={"TEXTUAL_DISABLE_KITTY_KEY": "1"}) as terminal:
        terminal.type("n\x1b?\x1b\x1b[99;99;99z\x1b[200~\x1b(Bu\x1b[m\x1b[201~")
        terminal.type("na\x1b[200~ \x1b[31mhits\x1b(B\x1b[m \x1b[201~b\r")
        terminal.wait_for("Note: a hits b")
    assert game.log == ["Note: kept", "Note: a hits b"]


def test_an_input_method_and_another_layout_under_the_kitty_protocol(folder):
    game, words = folder.fight(derps(ANN, ORC)), "李小龍走進了洞穴"
    with tracker(folder) as terminal:
        assert b"\x1b[>5u" in terminal.output  # escapes disambiguated, and alternate keys
        terminal.type(f"n\x1b[0;;{':'.join(str(ord(c)) for c in words)}u\r\x1b[1089;5u")
        terminal.wait_exit()
        assert terminal.process.wait() == 0
    assert game.log == [f"Note: {words}"]


def test_the_terminals_own_cursor_is_at_the_caret(folder):
    folder.fight(derps(ANN, ORC))
    with tracker(folder) as terminal:

        def cursor_comes_to(text):
            deadline = time.monotonic() + 20
            while True:
                rows, cursor = terminal.text().split("\n"), terminal.screen.cursor
                if (None if cursor.hidden else rows[cursor.y][: cursor.x]) == text:
                    return True
                assert time.monotonic() < deadline, terminal.text()
                terminal.settle(0.02)

        terminal.type("nan ogre")
        assert cursor_comes_to(" > an ogre")
        terminal.type("\x01\x1b[C")
        assert cursor_comes_to(" > a")
        terminal.type("\r")
        assert cursor_comes_to(None)


@pytest.mark.parametrize("name", ["alacritty", "foot", "wezterm", "xterm-ghostty", "xterm-direct"])
def test_a_modern_terminal_keeps_its_theme_over_ssh(folder, name):
    folder.fight(derps(ANN, ORC))
    with tracker(folder, env={"TERM": name}) as terminal:
        assert b"48;2;20;23;31" in terminal.output  # the dark theme's background


def test_two_windows_follow_each_other(folder):
    folder.fight(derps(ANN, ORC))
    with tracker(folder) as first, tracker(folder) as second:
        first.type(" ")
        second.wait_for("Ann passes")
        second.type(" ")
        first.wait_for("Round 2")
        assert "Orc passes" in first.text()


def test_stray_bytes_and_a_tiny_window_are_survived(folder):
    folder.fight(derps(ANN, ORC))
    with tracker(folder) as terminal:
        terminal.type(b"\xff\xfe\x00\x80")
        terminal.resize(1, 1)
        terminal.settle()
        terminal.resize(80, 24)
        terminal.type(" ")
        terminal.wait_for("Ann passes")
        assert terminal.process.poll() is None


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_end_restores_the_terminal(folder, name):
    folder.fight(derps(ANN, ORC))
    with tracker(folder) as terminal:
        terminal.process.send_signal(signal.Signals[name])
        terminal.wait_exit()
        assert restored(terminal)
        assert terminal.process.wait() == 128 + signal.Signals[name]


@pytest.mark.parametrize("trap", ["", "trap '' HUP;"])
def test_a_hang_up_leaves_no_process(folder, trap):
    folder.fight(derps(ANN, ORC))
    with tracker(folder, "sh", "-c", trap + 'exec "$0" "$@"', DERPS) as terminal:
        terminal.hang_up()
        assert terminal.process.wait(timeout=20) != 0


def test_a_stalled_link_holds_no_lock_and_can_be_terminated(folder):
    game = folder.fight(derps(ANN, ORC))
    with tracker(folder) as terminal:
        terminal.type("b\x1b" * 100)  # far more output than a pty holds, and nobody reads it
        time.sleep(0.5)
        assert game("pass").turn == "Orc"
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.process.wait(timeout=20) is not None


def test_a_crash_restores_the_terminal_and_prints_no_secrets(folder):
    folder.fight(derps(ANN, 'name = "Assassin", strength = 4, hidden = true'))
    script = (
        "import sys; from derps_tui.play.session import Session\n"
        "from derps_tui.cli.main import main\n"
        "def submit(self, line): raise KeyError(self.fight.combatants[1].name)\n"
        "Session.submit = submit; sys.exit(main())"
    )
    with tracker(folder, sys.executable, "-c", script) as terminal:
        terminal.type(" ")
        terminal.wait_exit()
        assert terminal.process.wait() == 1
        assert restored(terminal)
        after = terminal.output.decode().rpartition(LEAVE_FULL_SCREEN)[2]
        assert "hit a bug" in after
        assert "Assassin" not in after


def test_without_a_capable_terminal_it_points_to_line_mode(folder):
    folder.fight(derps(ANN, ORC))
    command = [DERPS, "fight", "test", "--campaign", str(folder.path)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (done.returncode, b"derps play" in done.stderr) == (1, True)
    with Terminal(command, env={"TERM": "dumb"}) as terminal:
        terminal.wait_exit()
        assert b"derps play" in terminal.output
        assert b"\x1b" not in terminal.output


def test_the_command_line_never_imports_textual(folder):
    folder.fight(derps(ANN, ORC))
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "DERPS_CAMPAIGN": str(folder.path)}
    for arguments in ["play test", "show test", "new derps", "list", "tables", "check", "roll d6"]:
        done = subprocess.run(
            [DERPS, *arguments.split()], input=b"pass", env=env, capture_output=True
        )
        assert done.returncode == 0
        assert b"msgspec" in done.stderr
        assert b"textual" not in done.stderr


@pytest.mark.parametrize(
    ("env", "coloured"), [({"TERM": "xterm"}, True), ({"NO_COLOR": "1"}, False)]
)
def test_a_terminal_is_sent_only_the_colours_that_it_has(folder, env, coloured):
    folder.fight(derps(ANN, ORC))
    with tracker(folder, env=env) as terminal:
        terminal.wait_for("help")
        rows = terminal.screen.buffer
        colours = {cell.fg for y in range(24) for cell in rows[y].values()}
        assert b"38;" not in terminal.output
        assert ({"green", "red"} <= colours) if coloured else colours == {"default"}


def test_the_cells_that_are_sent_add_up_to_a_whole_repaint(folder):
    crowd = '{ name = "李小龍", strength = 4, count = 3 }, { name = "Ann", strength = 6 }'
    folder.fight(f'game = "derps"\ncombatants = [{crowd}]\nmap = {{ walls = ["F1-F3"] }}')
    with tracker(folder) as terminal:
        for key in "]]]\r\r\\\r":
            terminal.send(key)
        patched = terminal.text()
        terminal.send("\x0c")
        assert terminal.text() == patched and "李" in patched
