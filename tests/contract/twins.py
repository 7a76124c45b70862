"""Two fights that differ in one NPC's secret, played to the same outcomes.

Each action is rehearsed in both. The second twin's NPC has their dice shifted until the totals are
the first's, so that nothing at all may differ for the players. If no shift will do, the secret has
changed what happens, and the action is left out.
"""

from collections import Counter
from itertools import groupby
from random import Random
from types import SimpleNamespace

from msgspec import json, structs

from derps_tui.core import commands
from derps_tui.core.actions import ADJUSTMENTS, UNDO, Action, act, open_to_seats
from derps_tui.core.errors import Refusal
from derps_tui.core.language import notation
from derps_tui.core.log import Part, Viewer, for_players
from derps_tui.core.questions import Answers, by_chance
from derps_tui.core.scene import Scene
from derps_tui.core.view import publish
from derps_tui.multiplayer import serving

ANN, ORC = 1, 2  # ids
GUEST = SimpleNamespace(present=True, key="1000-ann", fault="")
IN_THE_INTERVAL = {"explore", "leave", "go", "rest", "fight", "amend"}
HEXES = ["B2", "C2", "C3", "D3"]
# What is typed into slots that offer no choices.
TYPED = {
    **dict.fromkeys(["hex", "hexes", "at", "toward"], HEXES),
    "dice": ["2d6"],
    "against": ["4"],
    "face": ["?", "3"],
    "size": ["7x6"],
    "stages": ["Cellar"],
    "trait": ["Lucky Coin: Possession, Generic"],
    "value": ["1", "2", "5", "Rifle", "Plate Mail", "Filch", "MED 3", "up", "real", "Loft", "B2"],
}


class Twin:
    def __init__(self, folder, encounter, change):
        def prepare(scene):
            ann = scene.fight.with_id(ANN)
            ann.seat, ann.real_dice = GUEST.key, True
            change(scene.fight.with_id(ORC))

        # Once hurt, a point more or less does not change the word for their health.
        self.folder, self.session = folder, folder.fight(encounter)("Orc: damage 1").session()
        self.session.perform("prepare", prepare)
        self.session.asks = lambda question, fight: True

    def invent(self, verb, seed, actor=0, other=0):
        """The same seed gives each twin the same action, with its own NPC's names for things."""
        scene, random = self.session.scene(), Random(seed)
        people = scene.fight.combatants
        people = [scene.fight.with_id(other)] if other else people + people[:ORC] * 2
        subject = None if verb.subject == "none" else random.choice(people)
        if verb.subject == "turn" and random.random() < 0.7:
            subject = self.session.view.turn
        if actor and verb.subject != "none":
            subject = scene.fight.with_id(actor)
        arguments = {}
        for slot in sorted(verb.slots, key=lambda slot: slot.name not in verb.people):
            random = Random(f"{seed} {slot.name}")
            if not slot.required and random.random() < (0.2 if slot.name in verb.people else 0.65):
                continue
            if slot in ADJUSTMENTS:
                arguments["extra"] = random.choice([-1, 2])
                continue
            options = {"who": people, "whos": people, "flag": slot.words}
            options |= dict.fromkeys(["number", "amount", "duration"], (1, 2, 3))
            values = list(options.get(slot.kind) or TYPED.get(slot.name, []))
            if slot.kind not in options and slot.choices:
                values += slot.choices(scene, arguments.get("owner", subject))
            value = (values or ["dazed"])[int(random.random() * (len(values) or 1))]
            arguments[slot.name] = [value] if slot.kind in ("whos", "names") else value
        action = act(verb.name, subject, **arguments)
        anyway, secret = (
            Random(f"{seed} {n}").random() < n for n in (0.05 if actor else 0.3, 0.04)
        )
        return structs.replace(action, anyway=anyway and not verb.verbatim, secret=secret)

    def rehearse(self, action, by, seed, shift=0):
        """Its outcome and the answers that lead there; or nothing, if it is refused."""

        def source(question):
            answer = by_chance(question, Random(f"{seed} {len(answers.asked)}").randrange)
            return answer + shift if question.sides and question.owner == ORC else answer

        session, answers = self.session, Answers(source)
        scene = Scene(session.game, session.fight.copy(), answers, session.campaign)
        scene.seat, scene.places = scene.fight.with_id(by), session.file.places
        try:
            commands.run(scene, action)
        except Refusal:
            return None
        parts = [part for entry in scene.log for part in entry.parts if isinstance(part, Part)]
        for mark in (mark for who in scene.fight.combatants for mark in who.marks):
            mark.detail = ""  # wording, which is to be compared and not taken for an outcome
        outcome = (
            publish(session.game, scene.fight, Viewer.PLAYERS),
            scene.last,
            [(p.otherwise or p.text).split()[-1] for p in parts if p.kind == "sum"],
            {part.text for part in parts if part.kind in ("name", "npc")},
            sum(entry.kind == "overruled" for entry in scene.log),
        )
        return SimpleNamespace(outcome=outcome, answers=[answer for _, answer in answers.asked])

    def play(self, action, by=0, answers=()):
        """All that the players read meanwhile."""
        session, read, answers = self.session, [self.view()], iter(answers)
        try:
            session.submit(notation(action, session.game.verbs), by=by)
        except Refusal as error:
            assert by, error
            return [for_players(error, Viewer.PLAYERS)]
        while session.asking:
            read.append(self.view())
            session.answer(next(answers))
        return [view for view, _ in groupby([*read, self.view()])]

    def view(self):
        """What the host puts in view.json."""
        sight = serving.sight(self.session, Viewer.PLAYERS)
        return json.encode([sight, serving.places(self.session, sight, [GUEST])]).decode()

    def odds(self, action):
        line = notation(action, self.session.game.verbs)
        return serving.odds(self.session, GUEST, [line], Viewer.PLAYERS)

    def exports(self):
        ways = ["--players --json", "--players", "--format discord --recap"]
        done = [self.folder.run("show", "test", *way.split()) for way in ways]
        assert [each.status for each in done] == [0, 0, 0]
        return [each.out for each in done]


def assert_same(first, second, doing):
    """Shows just the place where they part."""
    if (first := str(first)) != (second := str(second)):
        at = next(
            i for i, (a, b) in enumerate(zip(first + "<", second + ">", strict=False)) if a != b
        )
        near = slice(max(0, at - 150), at + 80)
        raise AssertionError(f"After {doing}, players read\n{first[near]}\nand\n{second[near]}")


class Twins:
    def __init__(self, first, second, seed):
        self.first, self.second, self.random = first, second, Random(seed)
        self.verbs, self.played = first.session.game.verbs, Counter()
        assert_same(first.view(), second.view(), "the change")

    def run(self, steps):
        for step in range(steps):
            self.referees_step()
            self.seats_step()
            self.orcs_step()
            if step % 2:
                self.both(Action("auto"), Action("auto"), 0)
        self.by_post()
        self.interval(steps // 10)
        assert_same(self.first.exports(), self.second.exports(), "it all")

    def by_post(self):
        """A roll is called for, and its dice come one at a time."""
        verbs = [verb for verb in self.verbs.values() if verb.preview]
        for seed in [self.random.random() for _ in range(20)]:
            verb, people = self.random.choice(verbs), self.random.choice([(ORC, ANN), (ANN, ORC)])
            rolls = [twin.invent(verb, seed, *people) for twin in (self.first, self.second)]
            lines = [notation(structs.replace(roll, anyway=True), self.verbs) for roll in rolls]
            if self.both(*(act("await", line=line) for line in lines), 0):
                break
        for number in (ORC, ANN):
            die = act("rolled", self.first.session.fight.with_id(number), face="?")
            self.both(die, die, 0)

    def interval(self, steps):
        """The battle ends, and after a journey and a rest there is another."""
        for verb in ("end", "explore"):
            self.both(act(verb), act(verb), 0, keep=True)
        for _ in range(steps):
            self.referees_step()
            self.seats_step()
            self.orcs_step()
        for action in (act("leave"), act("go", place="test"), act("rest")):
            self.both(action, action, 0, keep=True)
        for action in (act("note", text="a slip"), act("amend", back=1, line="real nobody")):
            assert_same(self.first.play(action), self.second.play(action), action)
            self.played[action.verb] += 1
        self.both(act("fight"), act("fight"), 0, keep=True)

    def referees_step(self):
        """The verb that has been played least, of those that can be played now."""
        verbs = [verb for verb in self.verbs.values() if verb.name not in IN_THE_INTERVAL]
        self.random.shuffle(verbs)
        for verb in sorted(verbs, key=lambda verb: self.played[verb.name] * (1 + 2 * verb.fiat)):
            for seed in [self.random.random() for _ in range(5)]:
                actions = [twin.invent(verb, seed) for twin in (self.first, self.second)]
                if self.both(*actions, 0):
                    return

    def orcs_step(self):
        """A roll between the two who matter, whoever's turn it is."""
        verbs = [verb for verb in self.verbs.values() if verb.preview]
        for seed in [self.random.random() for _ in range(8)]:
            verb = self.random.choice(verbs)
            people = self.random.choice([(ORC, ANN), (ORC, ANN), (ANN, ORC)])
            actions = [twin.invent(verb, seed, *people) for twin in (self.first, self.second)]
            if self.both(*(structs.replace(a, anyway=not verb.verbatim) for a in actions), 0):
                return

    def seats_step(self):
        """Ann's player may name the first twin's secrets, to see whether the refusals differ."""
        verbs = [v for v in self.verbs.values() if open_to_seats(v) or self.random.random() < 0.05]
        action = self.first.invent(self.random.choice(verbs), self.random.random(), ANN)
        assert_same(self.first.odds(action), self.second.odds(action), f"odds of {action}")
        self.both(action, action, ANN)

    def both(self, action, twins_action, by, keep=False):
        """Says whether it could be played to one outcome."""
        seed, first, second = self.random.random(), self.first, self.second
        if not (plan := first.rehearse(action, by, seed)):
            if by:
                assert not second.rehearse(action, by, seed), f"Only one refuses {action}"
                assert_same(first.play(action, by), second.play(action, by), action)
            return False
        plans = (second.rehearse(twins_action, by, seed, shift) for shift in (0, -1, 1, -2, 2))
        if not (twins_plan := next((p for p in plans if p and p.outcome == plan.outcome), None)):
            return False
        read = first.play(action, by, plan.answers)
        assert_same(read, second.play(twins_action, by, twins_plan.answers), action)
        self.played[action.verb] += 1
        if self.is_spoilt() and not keep:
            if first.session.fight.over:
                assert_same(first.exports(), second.exports(), action)
            assert_same(first.play(UNDO), second.play(UNDO), "undo")
        return True

    def is_spoilt(self):
        """There is no more to be learnt once either of the two who matter is out of it."""
        fight = self.first.session.fight
        ann, orc = fight.with_id(ANN), fight.with_id(ORC)
        return fight.over or not (ann and orc and ann.standing and orc.standing and ann.player)
