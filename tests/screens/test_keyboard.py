"""What terminals send, by xterm's and kitty's own documents, and what it means in a field."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derps_tui.kit.field import Field
from derps_tui.kit.keyboard import EscapeAnd, Keyboard, Paste, Report


def read(*arrivals):
    """None is a pause."""
    keyboard = Keyboard()
    return [
        each
        for text in [*arrivals, None]
        for each in (keyboard.pause() if text is None else keyboard.feed(text))
    ]


SPELLINGS = {
    "a": ["a", "\x1b[97u", "\x1b[97;;97u", "\x1b[97;129u"],
    "A": ["A", "\x1b[97;2;65u", "\x1b[97:65;2u", "\x1b[97;65u"],
    "?": ["?", "\x1b[47;2;63u", "\x1b[47:63;2u"],
    "é": ["é", "\x1b[101;3;233u"],
    "7": ["7", "\x1b[57406;129u", "\x1bOw"],
    "+": ["+", "\x1b[57413u", "\x1bOk"],
    "space": [" ", "\x1b[32;;32u", "\x1b[32;2u"],
    "enter": ["\r", "\n", "\x1b[13u", "\x1b[13;2u", "\x1b[57414u", "\x1b[109;5u", "\x1bOM"],
    "escape": ["\x1b", "\x1b[27u", "\x1b[27;129u", "\x1b[91;5u"],
    "backspace": ["\x7f", "\b", "\x1b[127u", "\x1b[127;2u", "\x1b[104;5u"],
    "shift+tab": ["\x1b[Z", "\x1b[9;2u"],
    "left": ["\x1b[D", "\x1bOD", "\x1b[1;129D", "\x1b[1;1:2D", "\x1b[57417u"],
    "home": ["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
    "f1": ["\x1bOP", "\x1b[P", "\x1b[11~", "\x1b[[A"],
    "ctrl+left": ["\x1b[1;5D", "\x1bOd"],
    "ctrl+c": ["\x03", "\x1b[99;5u", "\x1b[1089::99;5u", "\x1b[1089;5u", "\x1b[27;5;99~"],
    "alt+b": ["\x1bb", "\x1b[98;3u"],
    "alt+q": ["\x1bq", "\x1b[113;3u"],
    "alt+left": ["\x1b[1;3D", "\x1b\x1b[D"],
    "alt+backspace": ["\x1b\x7f", "\x1b[127;3u"],
}
UNAMBIGUOUS = [
    (key, sent)
    for key, spellings in SPELLINGS.items()
    for sent in spellings
    if sent[0] != "\x1b" or sent[1:2] in ("[", "O")
]


@pytest.mark.parametrize("key", SPELLINGS)
def test_every_spelling_of_a_key_is_that_key(key):
    for sent in SPELLINGS[key]:
        assert read(sent) == [key], sent


@given(st.lists(st.sampled_from(UNAMBIGUOUS), max_size=8), st.integers(1, 40))
def test_keys_are_the_same_however_the_link_cuts_them_up(pressed, size):
    sent = "".join(sent for _, sent in pressed)
    pieces = [sent[start : start + size] for start in range(0, len(sent), size)]
    assert read(*pieces) == [key for key, _ in pressed]


@pytest.mark.parametrize(
    "sent",
    ["\x1b[57441;2u", "\x1b[57442;5u", "\x1b[57358u", "\x1b[97;1:3u", "\0", "\x1b[9999999999999u"],
)
def test_a_bare_modifier_or_a_release_is_no_key(sent):
    assert read(sent) == []


def test_esc_and_a_key_are_told_from_alt_where_they_can_be():
    assert read("\x1b", "b") == read("\x1b", None, "b") == ["escape", "b"]
    assert read("\x1b\x1b") == ["escape", "escape"]
    assert read("\x1bb\x1bb") == ["alt+b", "alt+b"]
    assert read("a\x1bb") == ["a", EscapeAnd("b")]


def test_what_is_no_key_is_passed_on_whole():
    for sent in ["\x1b[<0;5;6M", "\x1b[?2026;2$y", "\x1b[48;24;80;480;800t", "\x1b[I", "\x1b[M q!"]:
        assert read(sent) == read(*sent) == [Report(sent)]


def test_a_paste_is_one_text_wherever_the_link_stalls():
    sent = "\x1b[200~ q\r\x1b(B\x1b[1mu\x1b[m \x1b[201~"
    for cut in range(1, len(sent)):
        found = read(sent[:cut], None, sent[cut:] + "x")
        assert found[-2:] == [Paste(" q\ru "), "x"]
        assert found[:-2] in ([], ["escape"], ["alt+["])


def test_ctrl_c_gets_out_of_a_paste_that_never_ends():
    assert read("\x1b[200~abc", None, "\x03") == ["ctrl+c"]


@given(st.lists(st.text("\x1b[O0129;:u~$MqD\r", max_size=12) | st.none(), max_size=8))
def test_no_noise_crashes_it(arrivals):
    read(*arrivals)


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ctrl+a", "|the red-hot door"),
        ("ctrl+a ctrl+d ctrl+f", "h|e red-hot door"),
        ("alt+b ctrl+left", "the red-|hot door"),
        ("home alt+f alt+right", "the red|-hot door"),
        ("alt+backspace alt+backspace", "the red-|"),
        ("ctrl+w ctrl+w", "the |"),
        ("home alt+d", "| red-hot door"),
        ("alt+b ctrl+k ctrl+b", "the red-hot| "),
        ("ctrl+u ctrl+z", "the red-hot door|"),
        ("space a j a r ctrl+z", "the red-hot door |"),
    ],
)
def test_a_field_has_a_shells_keys(keys, left):
    field = Field()
    field.set("the red-hot door")
    assert all(field.key(key) for key in keys.split())
    assert f"{field.text[: field.at]}|{field.text[field.at :]}" == left
