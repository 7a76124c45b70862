"""Over every verb of every game: nothing typed is ignored, and nothing typed crashes."""

import os
import shutil
from collections import Counter
from contextlib import suppress
from importlib.resources import files
from itertools import islice, product
from random import Random

import pytest
from msgspec import structs, to_builtins

from derps_tui.core import commands
from derps_tui.core.actions import ADJUSTMENTS, REDO, UNDO
from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Viewer, told
from derps_tui.core.scene import Scene
from derps_tui.core.slots import quoted
from derps_tui.games import GAMES
from derps_tui.play.sources import app_dice

CASES = int(os.environ.get("DERPS_FUZZ", 600))
JUNK = "zzyzx"
SAMPLES = {
    "number": ["1", "2", "3"],
    "amount": ["1", "1d2+1"],
    "duration": ["2 rounds", "3 rounds"],
    "text": ["wet", "1", "Scarred: Attribute, Generic"],
    "name": ["5", "1d6", *map("".join, product("ABCDEFG", "2345"))],
}
# A first visit is afresh, dice are kept unasked, and a roll's kind is nothing to the unwounded.
MAY_BE_SO_ANYWAY = {"afresh", "keep", "physical", "mental", "neither"}
MAY_BE_SO_ANYWAY |= {"coin", "coins", "split"}  # a unit; and the fallen may have none to split
# Each makes one more moment, for a verb that works only after another.
PRIMING = [
    *("door D2", "door D4 locked", "door E2", "open E2", "wall E5"),
    *("{0}: set state up", "{0}: mark wet", "{2}: hide", "{0}: test MED against 3"),
    *("{1}: set at B2", "{0}: set at B2 anyway", "{1}: set state unconscious"),
    *("Moss: spend Dirty trick", "Vera: lose Old rifle", "Moss: mark bleeding", "fight"),
]


class Table:
    """A sample fight at several moments, on each of which a line can be tried."""

    def __init__(self, folder, game):
        shutil.copytree(str(files("derps_tui") / "saves" / game), folder.path, dirs_exist_ok=True)
        folder.write("encounters/yard.toml", f'game = "{game}"')
        self.session = folder.fight(name=min(folder.path.glob("encounters/*")).stem).session()
        self.verbs, self.moments = self.session.game.verbs, {}
        self.session.seed = 1
        for line in ["roll d6", *["auto"] * 24, "end", "explore"]:
            with suppress(Refusal):
                self.session.submit(line)
            fight, turn = self.session.fight, self.session.view.turn
            self.moments.setdefault((fight.phase, turn and turn.player), fight)
        for line in PRIMING:
            with suppress(Refusal):
                scene = self.scene(fight)
                names = [quoted(who.name) for who in fight.combatants]
                commands.run(scene, parse(line.format(*names), scene))
                fight = self.moments[line] = scene.fight

    def scene(self, fight, seed=1):
        session = self.session
        scene = Scene(session.game, fight.copy(), app_dice(seed), session.campaign)
        scene.places = session.scene().places
        return scene

    def outcome(self, fight, line, seed=1):
        """All that it changes and says, or None if it is refused."""
        scene = self.scene(fight, seed)
        with suppress(Refusal):
            commands.run(scene, parse(line, scene))
            return to_builtins(scene.fight), [said.text for said in told(scene.log, Viewer.REFEREE)]

    def values(self, fight, slot, who):
        if slot.kind == "flag":
            return list(slot.words)
        values = SAMPLES.get(slot.kind.removesuffix("s"), [])
        if slot.kind in ("who", "whos"):
            values = [quoted(other.name) for other in fight.combatants]
        elif slot.choices:
            values = [*map(quoted, islice(slot.choices(self.scene(fight), who), 6)), *values[:2]]
        return [f"{slot.keyword} {value}".strip() for value in values]

    def examples(self, verb):
        """For each moment, a line that works: its subject, and the words of each slot."""
        for fight in self.moments.values():
            turn = self.session.game.turn(fight)
            people = [None] if verb.subject == "none" else [turn, *fight.combatants]
            people += [None] * (verb.subject == "named")
            lines = (
                (fight, who, dict(zip([s.name for s in required], words, strict=True)))
                for required in ([slot for slot in verb.slots if slot.required], verb.slots[:1])
                for who in people
                if who or verb.subject in ("none", "named")
                for words in islice(product(*(self.values(fight, s, who) for s in required)), 40)
            )
            yield from islice((e for e in lines if self.outcome(fight, line_of(verb, *e[1:]))), 1)


def line_of(verb, who, words):
    given = [words[slot.name] for slot in verb.slots if slot.name in words]
    return (f"{quoted(who.name)}: " if who else "") + " ".join([verb.name, *given])


@pytest.fixture(params=GAMES)
def table(request, folder):
    return Table(folder, request.param)


def test_no_verb_ignores_its_subject_or_a_word(table):
    ignored, tried = set(), set()
    for verb in table.verbs.values():
        someone = quoted(table.session.fight.combatants[0].name)
        for fight in table.moments.values():
            assert not table.outcome(fight, f"{JUNK}: {verb.name}")
            assert verb.subject != "none" or not table.outcome(fight, f"{someone}: {verb.name}")
        for fight, who, words in islice(table.examples(verb), 4):
            tried.add(verb.name)
            line = line_of(verb, who, words)
            others = [line_of(verb, other, words) for other in fight.combatants if other is not who]
            variants = [[f"{line} {JUNK}"], others]
            for slot in verb.slots:
                if slot.name not in words:
                    values = set(table.values(fight, slot, who)) - MAY_BE_SO_ANYWAY
                    variants.append([line_of(verb, who, words | {slot.name: v}) for v in values])
            for lines in filter(None, variants):
                if all(
                    table.outcome(fight, each, seed) == table.outcome(fight, line, seed)
                    for seed in range(1, 12)
                    for each in lines
                ):
                    ignored.add(f"{lines[0]}  ==  {line}  [{fight.phase}]")
    print(f"{len(tried)} verbs; never worked here: {sorted(table.verbs.keys() - tried)}")
    assert not ignored, "\n".join(sorted(ignored))


def test_any_line_is_refused_or_reads_back_and_runs(table):
    random, counts = Random(1), Counter()
    moments, verbs = list(table.moments.values()), list(table.verbs.values())
    noise = [
        *'x x2 2x * + - , : " “ # ( ) ? a an and to for'.split(),
        *"dice anyway odds secretly party foes".split(),
        *"0 1 00 -1 \u22122 1,000 2.5 1d4 d% 3d6x10 1d 999999 ² ٣ rounds 2r hour Wolves".split(),
        JUNK,
    ]
    for _ in range(CASES):
        fight, verb = random.choice(moments), random.choice(verbs)
        scene, who = table.scene(fight), random.choice(fight.combatants)
        heads = [f"{quoted(who.name)}:", f"{who.side}:", f"{who.name}, {fight.combatants[0].name}:"]
        words = [*random.choices(["", *heads], [4, 4 * (verb.subject != "none"), 1, 1]), verb.name]
        for slot in verb.slots:
            if slot.required or random.random() < (0.1 if slot in ADJUSTMENTS else 0.3):
                words += random.choice(table.values(fight, slot, who) or [""]).split()
        for _ in range(random.choice([0, 0, 1, 1, 2, 3])):
            words.insert(random.randint(1, len(words)), random.choice(noise))
        line = " ".join(words)
        assert all(0 <= start <= len(line) for start, _ in completions(line, scene)), line
        with suppress(Refusal):
            action = parse(line, scene)
            counts["parsed"] += 1
            written = notation(action, table.verbs)
            try:
                assert parse(written, scene) == action, line
            except Refusal as error:
                pytest.fail(f"{line} does not read back: {error}")
            assert written.count(JUNK) == line.count(JUNK), line
            if action.odds:
                commands.preview(scene, action)
            elif action not in (UNDO, REDO):
                commands.run(scene, structs.replace(action, dice=()))
                assert scene.fight.copy()
            counts["run"] += 1
    print(f"{CASES:,} lines: {dict(counts)}")
    assert counts["run"] > CASES / 20
