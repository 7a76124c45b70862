"""Dice as people write them, checked against Python's own arithmetic."""

import os
import re
from random import Random

import pytest

from derps_tui.core.dice import leading_dice, read_dice, throw
from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Answers

CASES = int(os.environ.get("DERPS_FUZZ", 2_000))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("D10", [7], 7),
        ("d66", [2, 5], 25),
        ("d666", [1, 2, 3], 123),
        (" d4 - 2d6 + 3 ", [4, 1, 2], 4),
        ("1d10\u22121", [5], 4),
        ("1d4 + -1", [3], 2),
        ("2d6 # damage + 1", [3, 4], 7),
        ("d%", [0], 100),
        ("d100", ["00"], 100),
        ("3d6x10", [1, 2, 3], 60),
        ("(1d4+1) * 10", [2], 30),
        ("4d6kh3", [1, 6, 5, 4], 15),
        ("2d20kl", [9, 3], 3),
        ("4d6dl1", [1, 6, 5, 4], 15),
    ],
)
def test_dice(text, faces, total):
    answers = Answers(None, faces)
    assert (throw(text, answers).total, len(answers.asked)) == (total, len(faces))


@pytest.mark.parametrize(
    "text",
    [
        *"|6|2d|d0|0d6|2d6+|2 d6 4|1001d6|600d6+600d6|2d6kh3|2d6dl2|d6!|(d6|d6)|d6x|d6/2".split(
            "|"
        ),
        "d6" + "x1000000" * 9,
        "(" * 500 + "d6" + ")" * 500,
    ],
    ids=lambda text: text[:20],
)
def test_bad_dice_are_refused(text):
    with pytest.raises(Refusal):
        throw(text, Answers(lambda _: 1))


def test_dice_at_the_start_of_a_text():
    assert leading_dice("1d4 + 1 Wolves, hungry") == ("1d4 + 1", "Wolves, hungry")
    assert leading_dice("3 Wolves") is None


def by_python(text, die):
    """Each group of dice is put in as its result, and Python works out the rest."""

    def group(match):
        count, sides = int(match[1] or 1), {"%": 100, "00": 100}.get(match[2]) or int(match[2])
        digits = {66: 2, 666: 3}.get(sides)
        faces = sorted(
            int("".join(str(die(6)) for _ in range(digits))) if digits else die(sides)
            for _ in range(count)
        )
        n = int(match[4] or 1)
        kept = {"k": faces[-n:], "kh": faces[-n:], "kl": faces[:n], "dl": faces[n:]}
        return f" {sum((kept | {'dh': faces[: count - n], None: faces})[match[3]])} "

    text = text.split("#")[0].lower().replace("\u2212", "-").replace("x", "*")
    text = re.sub(r"(\d*)d(\d+|%)(?:(kh|kl|k|dl|dh)(\d*))?", group, text)
    return eval(re.sub(r"\d+", lambda number: str(int(number[0])), text).strip())


def test_whatever_is_read_as_dice_comes_to_what_python_makes_of_it():
    random, read = Random(1), 0
    values = "d6 2d6 D10 d% d66 2d666 4d6kh3 3d8kl2 4d4dl1 3d6dh 2d20k 1 10 0 (d4+1) (2-d6)".split()
    signs = ["+", "-", " + ", " - ", "\u2212", "x", " * ", "+-", "- -"]
    slips = [*"d()+-x*%k#.,/!e 0123456789", "kh", "dl", "**", ""]
    for case in range(CASES):
        text = random.choice(values)
        text += "".join(random.choice(signs) + random.choice(values) for _ in range(case % 4))
        for _ in range(random.choice([0, 0, 1, 2])):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(slips) + text[at + random.randrange(2) :]
        try:
            dice = read_dice(text)
        except Refusal:
            continue
        ours, theirs, read = Random(case), Random(case), read + 1
        total = dice.throw(Answers(lambda q, r=ours: r.randint(1, q.sides))).total
        assert total == by_python(text, lambda sides, r=theirs: r.randint(1, sides)), text
        assert dice.least <= total <= dice.most, text
        assert read_dice(dice.text).terms == dice.terms, text
    print(f"{CASES:,} texts, {read:,} read as dice")
    assert read > CASES / 2
