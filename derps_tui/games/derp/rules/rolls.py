"""Success and appearance rolls as values: one object gives the chance, the roll and the sum."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from derps_tui.core.dice import Modifier, Roll, ways
from derps_tui.core.log import Words, plain, total, words
from derps_tui.core.questions import Question
from derps_tui.core.scene import Last
from derps_tui.games.derp.character.keywords import RANDOM, SINGLE_USE
from derps_tui.games.derp.rules.conditions import MENTAL, PHYSICAL
from derps_tui.games.derp.rules.difficulty import AVERAGE, label
from derps_tui.games.derp.rules.state import Actor, Approach, DerpFight, DerpScene, HeldTrait

NATURAL_2, NATURAL_12 = 2, 12
KINDS = {"physical": PHYSICAL, "mental": MENTAL, "neither": (0, 0, 0, 0)}
_FACES = {face: number / 36 for face, number in ways(2, 6).items()}


class Result(Struct, frozen=True):
    face: int
    total: int
    target: int
    passed: bool

    @property
    def outcome(self) -> str:
        if self.face == NATURAL_2:
            return "twist" if self.passed else "spectacular"
        return "success" if self.passed else "failure"

    @property
    def last(self) -> Last:
        return Last(self.outcome, [self.total, self.target])

    @property
    def verdict(self) -> Words:
        spectacularly = " spectacularly" * (self.face == NATURAL_2)
        return plain("succeeds" if self.passed else "fails" + spectacularly)

    @property
    def tone(self) -> str:
        return "good" if self.passed else "bad" if self.face == NATURAL_2 else "warning"

    @property
    def rank(self) -> tuple[bool, int]:
        """In a contest the higher wins."""
        return self.passed, self.total - self.target


def _reaches(fight: DerpFight, score: int, target: int) -> bool:
    return score > target or (score == target and "ties_fail" not in fight.house_rules)


def appearance(fight: DerpFight, face: int, target: int) -> Result:
    return Result(face, face, target, face == NATURAL_2 or _reaches(fight, face, target))


def appearance_chance(fight: DerpFight, target: int) -> float:
    return sum(n for face, n in ways(2, 6).items() if appearance(fight, face, target).passed) / 36


def roll_appearance(
    scene: DerpScene, who: Actor | None, trait: HeldTrait | None, target: int
) -> Result:
    """Of an NPC's trait, players learn nothing: not even that there was a roll."""
    private = bool(who and trait and not who.player)
    purpose = trait.name if trait and not private else "an appearance"
    face = scene.answers.die(6, who, f"for {purpose}", 2, untold=private)
    result = appearance(scene.fight, face, target)
    verdict = "comes into play" if result.passed else "does not come into play"
    verdict += ", with a twist" * (result.face == NATURAL_2)
    subject = words("{}'s {}", who, trait.name) if who and trait else plain("It")
    news = plain(f"{verdict}: {result.face} v {label(target)}")
    scene.say("{} {}", subject, news, tone=result.tone, secret=bool(who and who.hidden))
    ask_consequence(scene, who, result, private)
    return result


def ask_consequence(
    scene: DerpScene, who: Actor | None, result: Result, private: bool = False
) -> None:
    """After a natural 2. The question has no owner, since it is the referee's."""
    if result.face != NATURAL_2:
        return
    if result.passed:
        prompt, advice = "what is the twist?", "It comes into play, but not as was hoped."
    else:
        prompt, advice = "what else goes wrong?", "It fails: add an obstacle, never certain doom."
    prompt = f"A natural 2 for {who.name}: {prompt}" if who else f"A natural 2: {prompt}"
    advice += " Enter goes on; Esc takes back the roll."
    asking = Question(prompt=prompt, topic="consequence", free=True, default="")
    asking.hint = lambda _: advice
    if text := str(scene.answers.ask(asking)):
        log_consequence(scene, who, text, private)


def log_consequence(scene: DerpScene, who: Actor | None, text: str, private: bool = False) -> None:
    whose = words(" for {}", who) if who else ""
    scene.say("Consequence{}: {}", whose, text if private else plain(text), tone="warning")


def usable_trait(scene: DerpScene, who: Actor, name: str) -> HeldTrait:
    trait = who.trait(name)
    if trait.name in who.spent:
        scene.forbid("{}'s {} is Single-Use, and already spent.", who, trait.name)
    if trait.name in who.lost:
        scene.forbid("{}'s {} is lost until it is recovered.", who, trait.name)
    return trait


def spend(scene: DerpScene, who: Actor, trait: HeldTrait) -> None:
    if SINGLE_USE in trait.secondary and trait.name not in who.spent:
        who.spent.append(trait.name)
        news = words("{} spends {}", who, trait.name)
        scene.say("{}, for the whole campaign.", news, tone="dim", secret=not who.player)


def invoke(scene: DerpScene, who: Actor, traits: list[HeldTrait]) -> list[Modifier]:
    """Those that come into play, once each Random one has had its appearance roll."""
    modifiers = []
    for trait in traits:
        if RANDOM not in trait.secondary or roll_appearance(scene, who, trait, AVERAGE).passed:
            spend(scene, who, trait)
            modifiers.append((trait.name, trait.bonus))
    return modifiers


class Attempt:
    """A success roll that is about to be made."""

    def __init__(self, scene: DerpScene, who: Actor, approach: Approach) -> None:
        self.scene, self.who, self.approach = scene, who, approach
        named = (usable_trait(scene, who, name) for name in approach.using)
        self.traits = list({trait.name: trait for trait in named}.values())
        others = [("wounds", KINDS[approach.kind][who.wounds]), ("referee", approach.extra)]
        self._others = [(name, amount) for name, amount in others if amount]

    def _sum(self, roll: Roll, face: int | None = None) -> Words:
        against = label(self.approach.target)
        against += ", which needs a natural 12 (disabled)" * self.approach.disabled
        return words("{} v {}", total(self.who, roll, face), plain(against))

    def planned(self) -> Roll:
        ticked = [(t.name + "?" * (RANDOM in t.secondary), t.bonus) for t in self.traits]
        return Roll(6, [*ticked, *self._others], 2)

    def formula(self) -> Words:
        return self._sum(self.planned())

    def _result(self, face: int, bonus: int) -> Result:
        target = self.approach.target
        possible = face == NATURAL_12 if self.approach.disabled else face != NATURAL_2
        passed = possible and _reaches(self.scene.fight, face + bonus, target)
        return Result(face, face + bonus, target, passed)

    def results(self) -> Iterator[tuple[Result, float]]:
        """Every way that it can go, and how likely each is."""
        appears = appearance_chance(self.scene.fight, AVERAGE)
        certain = [(t.name, t.bonus) for t in self.traits if RANDOM not in t.secondary]
        bonuses = {Roll(6, [*certain, *self._others]).bonus: 1.0}
        for trait in self.traits:
            if RANDOM in trait.secondary:
                before, bonuses = bonuses, defaultdict(float)
                for bonus, chance in before.items():
                    bonuses[bonus + trait.bonus] += chance * appears
                    bonuses[bonus] += chance * (1 - appears)
        for bonus, chance in bonuses.items():
            for face, likelihood in _FACES.items():
                yield self._result(face, bonus), chance * likelihood

    def chance(self) -> float:
        return sum(chance for result, chance in self.results() if result.passed)

    def throw(self, purpose: str) -> tuple[Roll, int]:
        roll = Roll(6, [*invoke(self.scene, self.who, self.traits), *self._others], 2)
        return roll, self.scene.answers.die(6, self.who, purpose, 2)

    def roll(self, purpose: str) -> tuple[Result, Words]:
        """How it went, and the sum for the log."""
        roll, face = self.throw(purpose)
        return self._result(face, roll.bonus), self._sum(roll, face)


def chance_to_win(mine: Attempt, theirs: Attempt) -> float:
    ours, others = ([(r.rank, chance) for r, chance in each.results()] for each in (mine, theirs))
    return sum(p * q for rank, p in ours for other, q in others if rank > other)
