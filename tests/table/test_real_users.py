"""Separate uids, real terminals, and a real OpenSSH server."""

import stat
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.table import samples, sshd, users
from tests.table.conftest import until
from tests.table.samples import SAMPLES, every_game


@pytest.fixture(scope="module")
def command():
    if why := users.why_not():
        pytest.skip(why)
    with tempfile.TemporaryDirectory(prefix="derps-install-", dir="/tmp") as folder:
        yield users.install(Path(folder))


@pytest.fixture
def server(command):
    with tempfile.TemporaryDirectory(prefix="derps-server-", dir="/tmp") as folder:
        server = users.Server(Path(folder), command)
        yield server
        server.close()


@pytest.fixture
def ssh(server):
    if why := sshd.why_not():
        pytest.skip(why)
    daemon = sshd.Sshd(server)
    yield daemon
    server.close()
    daemon.close()


def prepare(server, game):
    server.referee.write("encounters/ford.toml", samples.encounter(game))
    server.alice.write("characters/ann.toml", samples.sheet(game))
    return (
        ("fight", "ford", "--table", server.table, "--seed", "1"),
        ("join", server.table, "--character", "Ann"),
    )


def press(terminal, keys):
    terminal.send(keys, quiet=0.03)


def admit(referee):
    referee.wait_for("asking for a seat")
    press(referee, "H\r")


def moved_on(server, view):
    """Wait, so that no second Enter is sent for one turn. One that opens a menu changes nothing."""
    with suppress(AssertionError):
        until(lambda: server.view["sight"] != view["sight"], seconds=1.5)


def fight_it_out(server, referee, players):
    """Each player presses Enter in their own turn, and the referee in everyone else's."""
    acted = set()
    for _ in range(150):
        view = server.view
        fight, waiting = view["sight"]["view"]["fight"], view["sight"]["waiting"]
        people = {who["id"]: who for who in fight["combatants"]}
        if not any(who["name"] == "Orc" and "state" not in who for who in people.values()):
            return acted
        time.sleep(0.06)  # for the screen to catch up; a key that is too early is refused
        for each in (referee, *players.values()):
            each.settle(0)
        if server.view["sight"] != view["sight"]:
            continue
        if fight["game"] == "derp" and "Ann succeeds" in str(view):
            press(referee, ":Orc: set state dead\r")  # DeRP leaves harm to the referee
            until(lambda: " is dead." in str(server.view))
            continue
        turn = view["sight"]["view"]["order"][:1]
        name = people[turn[0]]["name"] if turn and not waiting else None
        press(players.get(name, referee), "\r")
        acted.add(name)
        moved_on(server, view)
    raise AssertionError(f"the fight never ended:\n{referee.text()}")


def processes_of(server):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [command] * (f"home={server.path}/".encode() in command.read_bytes())
    return found


@every_game
def test_a_fight_between_separate_users(server, game):
    hosting, joining = prepare(server, game)
    server.referee.umask, server.alice.umask = "077", "000"
    referee = server.referee.terminal(*hosting)
    referee.wait_for("Round 1")
    alice = server.alice.terminal(*joining)
    admit(referee)
    assert "Ann" in fight_it_out(server, referee, {"Ann": alice})
    press(referee, ":Ann: heal 9\r:Ann: damage 1\r:end winner party\r")
    alice.wait_for("Victory to party")
    field, amount = SAMPLES[game].settled
    assert server.alice.json("show", "Ann")[field] == amount
    search = f"grep -rlE 'Lurker|ambush|bribes|spy' {server.path}"
    assert server.bob.shell(search).stdout == ""
    assert "ford.toml" in server.referee.shell(search).stdout


def test_the_folder_keeps_each_user_to_their_own(server):
    _, joining = prepare(server, "derps")
    table, referee, bob = server.table, server.referee, server.bob
    assert "can read" not in referee.derps("play", "ford", "--table", table).stderr
    assert server.alice.json(*joining)["host"] == "away"
    (seat,) = (table / "seats").iterdir()
    modes = [
        stat.S_IMODE(p.stat().st_mode) for p in (table, seat.parent, seat, table / "view.json")
    ]
    assert modes == [0o2750, 0o3770, 0o640, 0o640]
    assert {path.stat().st_gid for path in table.rglob("*")} == {users.GROUP}
    for theirs in (seat, table / "view.json", table / "host"):
        assert bob.shell(f"echo >> {theirs} || rm -f {theirs}").returncode != 0
    bob.shell(f"cp {seat} {seat.parent}/{server.alice.uid}-forged.json")
    bob.shell(f"ln -s {referee.campaign}/encounters/ford.toml {seat.parent}/{bob.uid}-link.json")
    seats = referee.derps("play", "ford", "--table", table, stdin="table\nadmit Ann").stdout
    assert seats.count("Ann (") == 1 and "is a link" in seats and "Ann joins" in seats
    assert "usermod -aG" in server.outsider.derps("join", table, "--json").stderr


def test_a_folder_that_cannot_work_says_how_to_mend_it(server):
    prepare(server, "derps")
    referee = server.referee

    def said(folder, *more):
        return referee.derps("play", "ford", "--table", folder, *more).stderr

    assert "sudo install -d -o 61001" in said(server.path / "elsewhere")
    assert "sudo chown -R 61001" in said(server.shared)
    referee.shell("cd; mkdir -m 700 private; mkdir junk; touch junk/letter")
    assert f"chmod o+x {referee.home}/private" in said(referee.home / "private/table")
    assert "holds other files" in said(referee.home / "junk")
    referee.shell(f"cp -r {referee.campaign} ~/open")
    referee.shell("chmod -R go=rX ~/open")
    assert "secrets" not in said(server.table, "--campaign", referee.home / "open")
    for part in ("characters", "encounters", "fights"):
        assert (referee.home / "open" / part).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("mode", [0o2770, 0o770])
def test_a_campaign_among_friends_loses_no_update(server, mode):
    campaign = ("--campaign", server.shared / "campaign")
    campaign[1].mkdir()
    campaign[1].chmod(mode)
    friends = server.alice, server.bob
    for friend, name in zip(friends, ("Ash", "Bex"), strict=True):
        friend.umask = "077"
        friend.json("new", "durps", "--name", name, *campaign)
    duel = '[[combatants]]\ncharacter = "Ash"\n[[combatants]]\ncharacter = "Bex"\nside = "foes"'
    path = campaign[1] / "duel.toml"
    server.alice.shell(f"umask 022; cat > {path}", f'game = "durps"\n{duel}')
    if not mode & stat.S_ISGID:  # there, a new folder is the group's only a moment later
        server.alice.json("play", path, *campaign)
    scripts = [
        subprocess.Popen(
            friend.argv(server.command, "play", path, *campaign),
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True, cwd="/",
        )
        for friend in friends
    ]  # fmt: skip
    for script, friend in zip(scripts, friends, strict=True):
        script.stdin.write("".join(f"Ash: mark {friend.name}{n}\n" for n in range(30)))
        script.stdin.close()
    assert [script.wait(60) for script in scripts] == [0, 0]
    assert len(server.bob.json("play", path, *campaign)["combatants"][0]["conditions"]) == 60
    for friend, lines in [
        (server.alice, "mobility dice 6 1\nattack Bex close"),
        (server.bob, "resolve dice 6 1\nend"),
    ]:
        assert friend.derps("play", path, *campaign, stdin=lines).returncode == 0
    assert server.alice.json("show", "Bex", *campaign)["wounds"] == 1
    assert server.alice.json("rest", "Bex", *campaign)["wounds"] == 0


def test_a_whole_fight_over_ssh_with_links_that_drop(server, ssh):
    hosting, joining = prepare(server, "dungeon-fantasy")
    referee = ssh.login(server.referee, *hosting)
    referee.wait_for("Round 1")
    alice = ssh.login(server.alice, *joining)
    admit(referee)
    alice.wait_for("Your turn")
    bob = ssh.login(server.bob, "list")  # ForceCommand sends him to the table instead
    bob.wait_for("watching")

    press(referee, "Hd\x1b[27u")
    bob.wait_for("Ann: kind of dice is now real")
    alice.wait_for("Ann: kind of dice is now real")
    press(alice, "\r")
    alice.wait_for("Ann: d10 to attack")
    referee.wait_for("alice is playing Ann")
    referee.close()
    alice.close()
    until(lambda: len(processes_of(server)) == 1)
    bob.wait_for("referee away")

    referee = ssh.login(server.referee, "fight", "ford", "--seed", "1")
    referee.wait_for("alice is away")
    alice = ssh.login(server.alice, *joining)
    alice.wait_for("Ann: d10 to attack")
    press(alice, "0")
    bob.wait_for("Ann hits Orc")
    fight_it_out(server, referee, {"Ann": alice})

    alice.close()
    press(referee, ":end\r")
    bob.wait_for("Victory to party")
    assert server.alice.json("show", "Ann")["vp"] == 1
    for _ in range(2):
        ssh.login(server.alice, "join", server.table, "--json").wait_exit()
        assert server.alice.json("show", "Ann")["vp"] == 1
    server.close()
    until(lambda: not processes_of(server))
