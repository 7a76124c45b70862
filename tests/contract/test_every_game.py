"""What the app promises of any game. Nothing here knows one game from another."""

import io
import pickle
import shutil
from contextlib import suppress
from random import Random

import pytest

from derps_tui.cli.host_lines import HostConversation
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.language import notation, parse
from derps_tui.export.formats import EXTENSIONS
from derps_tui.games import screens_of
from derps_tui.kit.menu import Menu
from derps_tui.storage.paths import shipped
from derps_tui.ui import menus
from derps_tui.ui.pages.settings import SettingsPage
from derps_tui.ui.pages.wizard import Wizard
from tests.contract.casts import encounter, make
from tests.helpers import Folder
from tests.table.conftest import Evening

FOES = """
{ character = "Orc", player = false, notes = "Takes bribes" },
{ character = "Lurker", player = false, hidden = true },
"""


@pytest.fixture
def fight(folder, game):
    make(folder, game, "Ann", "Orc", "Lurker")
    return folder.fight(encounter(game, '{ character = "Ann" },' + FOES))


def begin(fight):
    """Make whatever roll comes before the first turn."""
    return fight if fight.turn else fight("auto")


def test_the_wizard_makes_a_sheet_that_can_be_listed_shown_and_rested(folder, game):
    app, saved = folder.keys(), []
    app.shell.open(Wizard(app.shell, Random(1), saved.append))
    app.click(game.about.full_title[:30])
    app.type("Wren\n").press("ctrl+r")
    assert "save Wren" in app
    app.press("enter")
    assert [path.stem for path in saved] == ["wren"]
    assert folder.json("show", "Wren")["game"] == game.id
    assert folder.json("list")["characters"][0]["summary"]
    assert folder.run("rest", "Wren").status == 0
    assert folder.json("check")["problems"] == []


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (140, 45)])
def test_the_tracker_plays_undoes_and_ends_by_keys(folder, fight, size):
    start, app = fight.state, folder.keys("test", size)
    assert "Ann" in app
    assert app.press("A") and fight.log
    assert app.press("u") and fight.state == start
    begin(fight)
    app = folder.keys("test", size)
    before = fight.turn, fight.round
    assert app.press("space") and (fight.turn, fight.round) != before
    app.press("i", "escape", "y", "escape", "x", "escape", "?", "escape", "e", "enter")
    assert fight.phase == "over"
    assert app.shell.page.session.settled


def test_enter_always_does_something_and_no_key_has_two_meanings(folder, fight):
    for _ in range(8):
        if fight.session().view.decided:
            break
        app = folder.keys("test")
        keys = [offer.key for offer in app.shell.offers(app.shell.page) if offer.key]
        assert len(keys) == len(set(keys)), keys
        shown = app.text
        assert app.press("enter").text != shown
    assert fight.log


def test_harm_reaches_the_sheet_at_the_end_and_undo_takes_it_back(folder, game, fight):
    def sheet():
        return folder.json("show", "Ann")

    before = sheet()
    fight("Ann: damage 99")
    assert sheet() == before
    fight("end")
    assert sheet() != before
    fight("undo")
    assert sheet() == before


def test_a_script_can_use_the_common_verbs(folder, fight):
    script = "add Stranger\nStranger: mark dazed\nLurker: reveal\nOrc: remove\nroll 2d6\nauto\nend"
    after = folder.json("play", "test", "--seed", 1, stdin=script)
    people = {who["name"]: who for who in after["combatants"]}
    assert (after["phase"], people["Stranger"]["conditions"]) == ("over", ["dazed"])
    assert not people["Lurker"]["hidden"]
    assert "Orc" not in people


def test_line_mode_describes_the_fight_and_plays_from_its_menu(game, fight):
    talk = HostConversation(begin(fight).session(), out := io.StringIO(), None)

    def reply(line):
        start = out.tell()
        talk.take(line)
        return out.getvalue()[start:]

    assert "Orc" in reply("look")
    assert "Ann" in reply("look Ann")
    assert fight.turn in reply("order")
    assert reply("map")
    helped = reply("help")
    assert [verb for verb in game.verbs if verb not in helped] == []
    before = fight.turn, fight.round
    passing = next(line for line in reply("menu").splitlines() if ". pass" in line)
    reply(passing.partition(".")[0].strip())
    assert (fight.turn, fight.round) != before


def test_a_seat_plays_its_own_turn_and_sees_no_secrets(tmp_path, game):
    make(Folder(tmp_path / "referee"), game, "Orc", "Lurker")
    make(Folder(tmp_path / "Ann"), game, "Ann")
    evening = Evening(tmp_path, game.id, encounter(game, FOES))
    try:
        seat = evening.until_called(evening.seat())
        with pytest.raises(Refusal, match="Only the referee"):
            seat.submit("Orc: damage 1")
        app, before = evening.screen(seat), evening.log
        assert "Orc" in app and "unhurt" in app
        assert "Orc" in app.press("i").press("escape")
        app.press("space")
        assert evening.log[: len(before)] == before != evening.log
        evening("Ann: damage 99", "end")
        evening.look(app)
        assert evening.catch_up(seat).view.fight.over
        assert "Lurker" not in (shared := evening.everything_shared()) and "bribes" not in shared
    finally:
        evening.host.stop()


@pytest.mark.parametrize("format", EXTENSIONS)
def test_every_export(folder, game, fight, format):
    def show(*what):
        done = folder.run("show", *what, "--format", format)
        assert done.status == 0, done.err
        return done.out

    fight("auto", "auto", "Orc: damage 1", "Lurker: damage 1", "note the bridge is rotten")
    assert "Ann" in show("Ann")
    assert "Orc" in show("test")
    assert "Orc" in show("test", "--round", 1)
    recap = show("test", "--recap", "--players")
    assert "Orc" in recap
    assert [secret for secret in ("Lurker", "bribes", "rotten") if secret in recap] == []
    assert "not theirs" in show(game.id, "--rules")


def test_its_tables_are_listed(folder, game):
    tables = folder.json("tables", "--game", game.id)["tables"]
    assert "Rules" in [table["name"] for table in tables]


def test_a_forecast_or_the_reason_why_not(folder, game, fight):
    if not game.tactics.playbook:
        assert game.tactics.no_forecast in folder.refusal("odds", "test")
        assert game.tactics.no_forecast[:30] in folder.keys("test").press("%").finish_work()
        return
    odds = folder.json("odds", "test", "--seed", 1, "--fights", 200)
    assert sum(odds["wins"].values()) + odds["draw"] == pytest.approx(1)
    assert odds["draw"] < 0.5
    assert "%" in folder.keys("test").press("%").finish_work()
    assert pickle.loads(pickle.dumps(game)).id == game.id  # as it is sent to the other cores


def test_its_house_rules_are_switched_in_the_settings(folder, game, fight):
    assert game.about.house_rules
    for name in game.about.house_rules:
        app = folder.keys()
        app.shell.open(SettingsPage(app.shell))
        for _ in range(50):
            if app.shell.page.current[1].id != name:
                app.press("down")
        assert game.title in app.press("enter")
        assert name in fight.session().fight.house_rules
    assert folder.json("check")["problems"] == []


def actions_under(reply, depth=5):
    """Of a long menu, only the first and last offers are followed further."""
    if isinstance(reply, Action):
        yield reply
    elif isinstance(reply, Menu) and depth:
        thens = [offer.then for offer in [*reply.offers, *reply.extras]]
        yield from (then for then in thens if isinstance(then, Action))
        further = [then for then in thens if callable(then)]
        if reply.typed:
            further.append(lambda: reply.typed(reply.text or "2"))
        for then in further if depth > 3 else further[:1] + further[1:][-1:]:
            with suppress(Refusal):
                yield from actions_under(then(), depth - 1)


def actions_on_offer(session):
    scene, game, who = session.scene(), session.game, session.view.turn
    screens = screens_of(game)
    offers = [
        *screens.offers(scene, who),
        *screens.closing_offers(scene),
        *menus.fiat_offers(scene),
    ]
    for each in scene.fight.combatants[:1] + scene.fight.combatants[-1:]:
        offers += screens.combatant_offers(scene, each)
    yield from actions_under(Menu("", offers))
    yield from actions_under(screens.stranger(scene, act("add", name='Dice, the "odd": one')))
    yield game.tactics.choose(scene, who)


def test_every_action_of_the_menus_and_tactics_is_read_back_from_its_notation(folder, game, fight):
    fights = [fight('Orc: set name "with, at: ""dice"" 3"')]
    if (demo := shipped("saves") / game.id).exists():
        shutil.copytree(
            demo, (other := Folder(folder.path.with_name("demo"))).path, dirs_exist_ok=True
        )
        fights += [other.fight(name=path.stem) for path in sorted(demo.glob("encounters/*.toml"))]
    verbs = set()
    for session in (each.session() for each in fights):
        session.seed = 1
        for _ in range(12):
            for action in actions_on_offer(session):
                assert parse(notation(action, game.verbs), session.scene()) == action
                verbs.add(action.verb)
            if not session.view.decided:
                session.submit("auto")
    assert {"add", "damage", "pass"} < verbs
    assert any(game.verbs[verb].preview for verb in verbs)
