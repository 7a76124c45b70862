"""The editor for notes and descriptions, and the way out to one's own."""

import os
import sys

import pytest

from derps_tui.ui import outside_editor
from tests.samples import ANN, ORC, derps, party


def notes(folder):
    campaign = folder.campaign
    return campaign.sheets.read(campaign.sheets.locate("Ann")).notes


def editor(folder):
    return folder.keys().type("ceo")


def test_prose_keeps_its_lines_and_every_letter_is_typed(folder):
    party(folder)
    app = editor(folder).type("Why? q [b]\n\nEnd").press("up", "up", "ctrl+a", ">", "escape")
    assert notes(folder) == ">Why? q [b]\n\nEnd"
    assert "Edit Ann" in app


def test_every_key_of_the_text_area_works(folder):
    from derps_tui.ui.prose_area import _ACTIONS

    party(folder)
    app = editor(folder)
    for key in [*_ACTIONS, "ctrl+home", "ctrl+end"]:
        app.press(key).type("é中 word\n").press(key)
    app.press("f7").type("one two").press("ctrl+shift+left", "ctrl+x", "home", "ctrl+v")
    app.type("cut\nlast").press("up", "end", *["left"] * 3, "ctrl+k", "ctrl+k", "escape")
    assert notes(folder) == "twolastone"


def test_a_paste_keeps_its_lines_and_loses_its_controls(folder):
    party(folder)
    app = editor(folder)
    app.shell.paste("a\x1b\r\n" + "long words " * 300 + "\rlast")
    assert "last" in app
    app.shell.quit()
    assert notes(folder) == "a\n" + ("long words " * 300).strip() + "\nlast"


def test_a_dropped_line_leaves_a_draft_that_can_be_reverted(folder):
    party(folder)
    editor(folder).type("Owes money").finish_work()
    app = editor(folder)
    assert "Owes money" in app
    app.press("ctrl+r", "escape")
    assert notes(folder) == ""
    assert "Owes money" not in editor(folder)


def test_notes_in_a_fight_keep_their_lines_for_all_the_copies(folder):
    game = folder.fight(derps(ANN, f"{ORC}, count = 2"))
    folder.keys("test").type('Oeo"Grr"\ndice 3').shell.quit()
    assert [who.notes for who in game.session().fight.combatants][1:] == ['"Grr"\ndice 3'] * 2


@pytest.mark.parametrize("text", ["", "Damp.\nA trap."])
def test_a_new_room_is_kept_with_or_without_notes(folder, text):
    folder.fight(derps(ANN, ORC) + "\n[map]\nwidth = 6\nheight = 4\n")
    folder.keys().type(f"eemrCrypt\n{text}").press("escape")
    rooms = folder.campaign.encounter("test")[1].rooms
    assert [(room.name, room.notes) for room in rooms] == [("Crypt", text)]


def test_the_wizards_description_can_be_written_at_length(folder):
    app = folder.keys().type("cn4Ann\nTall.").press("ctrl+o").type("\nGrim.").press("escape")
    app.type("f\n")
    assert folder.json("show", "Ann")["description"] == "Tall.\nGrim."


@pytest.fixture
def at_a_shell(monkeypatch):
    for name in ("VISUAL", "SHELL", "SUDO_USER", "DOAS_USER", "SSH_ORIGINAL_COMMAND"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("EDITOR", "vi")
    monkeypatch.setattr(os, "getsid", lambda _: os.getpgrp() + 1)


@pytest.mark.unix("sessions")
def test_ones_own_editor_is_given_the_text(folder, at_a_shell, monkeypatch):
    party(folder)
    script = "import sys; open(sys.argv[1], 'a').write('More')"
    monkeypatch.setenv("VISUAL", f'{sys.executable} -c "{script}"')
    app = editor(folder).type("Some").press("ctrl+o")
    app.shell.attempt(app.shell.errand)
    monkeypatch.setenv("VISUAL", "/no/such/editor")
    app.press("ctrl+o").shell.attempt(app.shell.errand)
    assert "Cannot run /no/such/editor" in app
    app.press("escape")
    assert notes(folder) == "Some\nMore"


@pytest.mark.unix("sessions")
@pytest.mark.parametrize(
    "sign",
    ["", "SSH_ORIGINAL_COMMAND=sh", "SHELL=/bin/rbash", "SUDO_USER=bob", "DERPS_NO_EDITOR=1"],
)
def test_no_editor_for_someone_confined_to_the_app(at_a_shell, monkeypatch, sign):
    assert outside_editor.command() == "vi"
    if sign:
        monkeypatch.setenv(*sign.split("="))
    else:  # as under a forced command
        monkeypatch.setattr(os, "getsid", lambda _: os.getpgrp())
    assert outside_editor.command() == ""
