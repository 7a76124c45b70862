"""Tables as people write them: each case is a file, a name, the dice rolled and what is read."""

from random import Random

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.core.questions import Answers
from derps_tui.core.random_tables_rolling import Catalogue
from derps_tui.play.sources import LineDice
from derps_tui.storage import table_files


def grid(*rows):
    first, *rest = (f"|{row}|" for row in rows)
    return "\n".join([first, "|---" * (first.count("|") - 1) + "|", *rest, "\n"])


def catalogue(folder, **texts):
    for name, text in texts.items():
        (folder / name.replace("_", ".")).write_text(text, "utf-8", newline="")
    return Catalogue(table_files.read_all(folder))


def rolled(tables, name, *faces, extra=0):
    dice = LineDice(list(faces), Random(0))
    answers = Answers(dice)
    text = tables.roll(tables.find(name), answers, extra=extra).text
    assert not dice.left
    assert len(answers.asked) == len(faces)
    return text


D66 = "\n".join(f"{a}{b} r{a}{b}" for a in range(1, 7) for b in range(1, 7))
CASES = [
    ("md", "# Loot\n" + grid("d4|What", "1–2|a", "3 — 4|b"), "Loot", [3], "b"),
    ("md", "# Loot (d8)\n" + grid("Roll|What", "1-4|a", "5+|b"), "Loot", [8], "b"),
    ("md", "# d8 Loot\n" + grid("|", "**1-4**|a", "**5-8**|b"), "d8 Loot", [5], "b"),
    ("md", grid("|", "**d6**|**Sky**", "1-5|a", "6|[b](x.md)<br>_c_"), "Sky", [6], "b c"),
    ("md", grid("d%|What", "01-95|a", "96-00|b"), "t", [100], "b"),
    ("md", grid("Roll|What", "00-49|a", "50-99|b"), "t", [100], "a"),
    ("md", grid("d100|What", "01-99|a", "00|b"), "t", [100], "b"),
    ("md", grid("d10|What", "1-8|a", "9|b", "0|c"), "t", [10], "c"),
    ("md", grid("Roll|What", "2-6|a", "7-12|b"), "t", [3, 4], "b"),
    ("md", grid("Roll|What", "3-10|a", "11-18|b"), "t", [3, 4, 4], "b"),
    ("md", grid("Roll|What", "6-|a", "7-9|b", "10+|c"), "t", [5, 5], "c"),
    ("md", grid("2d6|What", "2 or less|a", "3 to 11|b", "12 or more|c"), "t", [1, 1], "a"),
    ("md", grid("d12 + d8|What", "2-19|a", "20|b"), "t", [12, 8], "b"),
    ("md", grid("Roll|What", "11-36|a", "41-66|b"), "t", [4, 1], "b"),
    ("md", grid("d6|What", "1, 3, 5|a", "2, 4, 6|b"), "t", [4], "b"),
    ("md", grid("d4|What|d4|What", "1|a|3|c", "2|b|4|d"), "What", [3], "c"),
    ("md", grid("|||", "1|a|2|b", "3|c|4|d"), "t", [2], "b"),
    ("md", grid("d2|Hat|d3|Job", "1|a|1|x", "2|b|2|y", "||3|z"), "Job", [3], "z"),
    ("md", grid("d2|Hat|Price", "1|a|5", "2|b|9"), "t", [2], "Hat: b; Price: 9"),
    ("md", grid("Hat|d6", "a|1-2", "b|3-6"), "t", [3], "b"),
    ("md", grid("|1-3|4-6", "1-3|a|b", "4-6|c|d"), "t", [5, 2], "c"),
    ("md", grid("d66|1-3|4-6", "1-3|a|b", "4-6|c|d"), "t", [1, 6], "b"),
    ("md", grid("d6|d4|What", "1-3|1-2|a", "|3-4|b", "4-6|1-2|c", "|3-4|d"), "t", [4, 3], "d"),
    ("md", grid("2|3-11|12", "a|b|c"), "t", [6, 6], "c"),
    ("md", grid("|", "1|2", "a|b", "3|4", "c|d"), "t", [3], "c"),
    ("md", grid("d4|1|2-3|4", "Sky|a|b|c"), "Sky", [4], "c"),
    ("md", grid("Hills|Fen|Who", "1-2|—|a", "3-5|1|b", "6|2-6|c"), "Fen", [1], "b"),
    ("md", "# A\n" + grid("d4|X", "1|a", "2|b") + grid("d4|X", "3|c", "4|d"), "A", [4], "d"),
    ("md", "# A\n**Hats**\n\n" + grid("d2|", "1|a", "2|b") + "1. x\n2. y", "Hats", [2], "b"),
    ("md", "# A\n<table><tr><th>d2<th>X<tr><td>1<td>a<tr><td>2<td>b</table>", "A", [2], "b"),
    ("md", "---\ntitle: x\n---\n1. a\n1. b\n1. c", "t", [3], "c"),
    ("md", "# A\n1. a\n2-5. b\n6. c", "A", [4], "b"),
    ("md", "# A\n- 1-2: a\n- 3-6: b", "A", [3], "b"),
    ("md", "# A\n- 3 Wolves\n- 2 Bears", "A", [2], "2 Bears"),
    ("md", "# A\n1-2 a\n3-6 b", "A", [3], "b"),
    ("md", "- 2d6*10 gp or 1d4*5 gems\n- b", "t", [1, 2, 3], "50 gp or 1d4×5 gems"),
    ("md", "- 1d4+1 rats, 1d6 bats\n- b", "t", [1, 2], "3 rats, 1d6 bats"),
    ("md", "- a purse of [[1d6]] coins\n- b", "t", [1, 4], "a purse of 4 coins"),
    ("csv", '\ufeffd4,What\r\n1-3,a\r\n4,"b, c"\r\n', "What", [4], "b, c"),
    ("csv", "d4,What\n1-3,a\n4,b, c\n", "What", [4], "b, c"),
    ("csv", "Loot;;\n\nd4;What;\n1-3;a, b, c;\n4;d, e, f;\n", "Loot", [4], "d, e, f"),
    ("csv", "1,a\n2,b\n", "t", [1], "a"),
    ("csv", "Name\nAnn\nBo\n", "t", [1], "Ann"),
    ("csv", "Ann\nBo\n", "t", [1], "Ann"),
    ("csv", "d2,Hat\n1,a\n2,b\n\nd2,Job\n1,x\n2,y\n", "Job", [2], "y"),
    ("txt", "a\n\nb\n\nc\n", "t", [3], "c"),
    ("txt", "1 Ogre\n3 Wolves\n20 coins\n", "t", [2], "3 Wolves"),
    ("txt", "1 Ogre\n2 Wolves\n3 Bats\n", "t", [2], "Wolves"),
    ("txt", "1. 3 Wolves\n2) 10' pole\n", "t", [1], "3 Wolves"),
    ("txt", "1. a\n", "t", [1], "a"),
    ("txt", "Hats\n1. a\n   and b\n2. c\n\nJobs\n1. x\n2. y\n", "Hats", [1], "a and b"),
    ("txt", "Hats\n1. a\n2. c\n\nJobs\n1. x\n2. y\n", "Jobs", [2], "y"),
    ("txt", "Hats:\n- a\n- b\n\nJobs:\nx\ny\n", "Jobs", [1], "x"),
    ("txt", "d4\tWhat\n1-3\ta\n4\tb\n", "t", [4], "b"),
    ("txt", D66, "t", [3, 5], "r35"),
]


@pytest.mark.parametrize(("suffix", "text", "name", "faces", "result"), CASES)
def test_it_is_read_as_a_person_would(tmp_path, suffix, text, name, faces, result):
    tables = catalogue(tmp_path, **{f"t_{suffix}": text})
    assert rolled(tables, name, *faces) == result
    assert [tables.faults(table) for table in tables.tables] == [[]] * len(tables.tables)


@pytest.mark.parametrize(
    ("suffix", "text", "fault"),
    [
        ("txt", "1-2 a\n4-6 b\n", "t.txt: line 2: t: a gap: no row has 3 (d6)."),
        ("txt", "1-3 a\n3-6 b\n", "line 2: t: an overlap: 3-6 shares a number with 1-3, on line 1"),
        ("md", "1. a\n2. b\n4. c\n", "line 3: t: a gap: no row has 3"),
        ("md", grid("d8|X", "1-3|a", "4-6|b"), "no row has 7-8 (d8)"),
        ("md", grid("d4|X", "1-4|a", "5|b"), "line 4: t: d4 cannot show 5"),
        ("csv", "d6,X\n03-Jan,a\n4,b\n5,c\n6,d\n", 'line 2: "03-Jan" is not a row\'s numbers'),
        ("txt", "a\n[[t]]\n", "line 2: t: a circle: t calls t."),
        ("txt", "a\n[[Hats]]\n", 'line 2: t: "Hats" is not a table'),
        ("md", grid("Level|XP", "1|0", "2|500"), "holds no table"),
        ("md", "Only prose.", "holds no table"),
    ],
)
def test_a_fault_is_named_and_stops_nothing_else(tmp_path, suffix, text, fault):
    tables = catalogue(tmp_path, **{f"t_{suffix}": text}, z_txt="x\ny")
    assert fault in tables.faults(tables.tables[0])[0]
    assert rolled(tables, "z", 2) == "y"


def test_a_name_that_two_share_is_refused_with_both(tmp_path):
    tables = catalogue(tmp_path, a_md="# Hats\n- a\n- b", b_csv="d2,Hats\n1,x\n2,y")
    with pytest.raises(Refusal, match=r"a\.md.* or .*b\.csv"):
        tables.find("hats")
    assert rolled(tables, "b/Hats", 1) == "x"


def test_tables_that_never_stop_calling_are_refused(tmp_path):
    tables = catalogue(tmp_path, a_txt="[[b]] [[b]]", b_txt="[[a]] [[a]]")
    with pytest.raises(Refusal, match="20 deep"):
        tables.roll(tables.find("a"), Answers(LineDice([], Random(0))))


def test_a_modifier_stops_at_the_last_row(tmp_path):
    tables = catalogue(tmp_path, t_md=grid("d6+Luck|X", "1-6|a", "7-8|b"))
    assert [rolled(tables, "t", 6, extra=n) for n in (-9, 0, 1, 9)] == ["a", "a", "b", "b"]
