"""Success and appearance rolls as values: one object gives the chance, the roll and the sum."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from derps_tui.core.dice import Modifier, Roll, ways
from derps_tui.core.questions import Question
from derps_tui.core.scene import Last
from derps_tui.games.derp.conditions import MENTAL, PHYSICAL
from derps_tui.games.derp.difficulty import AVERAGE, label
from derps_tui.games.derp.keywords import RANDOM, SINGLE_USE
from derps_tui.games.derp.state import Actor, Approach, DerpFight, DerpScene, HeldTrait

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
    def tone(self) -> str:
        return "good" if self.passed else "bad" if self.face == NATURAL_2 else "warning"

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """In a contest the higher wins. Every natural 2 is equally bad."""
        if self.face == NATURAL_2:
            return False, False, 0
        return True, self.passed, self.total - self.target


def _reaches(fight: DerpFight, total: int, target: int) -> bool:
    return total > target or (total == target and "ties_fail" not in fight.house_rules)


def appearance(fight: DerpFight, face: int, target: int) -> Result:
    return Result(face, face, target, face == NATURAL_2 or _reaches(fight, face, target))


def appearance_chance(fight: DerpFight, target: int) -> float:
    return sum(n for face, n in ways(2, 6).items() if appearance(fight, face, target).passed) / 36


def roll_appearance(
    scene: DerpScene, who: Actor | None, trait: HeldTrait | None, target: int
) -> Result:
    face = scene.answers.die(6, who, f"for {trait.name if trait else 'an appearance'}", 2)
    result = appearance(scene.fight, face, target)
    verdict = "comes into play" if result.passed else "does not come into play"
    subject = f"{who.name}'s {trait.name}" if who and trait else "It"
    twist = ", with a twist" * (result.face == NATURAL_2)
    text = f"{subject} {verdict}{twist}: {result.face} v {label(target)}"
    scene.say(text, *filter(None, [who]), tone=result.tone)
    ask_consequence(scene, who, result)
    return result


def ask_consequence(scene: DerpScene, who: Actor | None, result: Result) -> None:
    """After a natural 2. The question has no owner, since it is the referee's."""
    if result.face != NATURAL_2:
        return
    name = f" for {who.name}" if who else ""
    if result.passed:
        prompt, advice = "what is the twist?", "It comes into play, but not as was hoped."
    else:
        prompt, advice = "what else goes wrong?", "It fails: add an obstacle, never certain doom."
    question = Question(
        prompt=f"A natural 2{name}: {prompt}",
        topic="consequence",
        free=True,
        default="",
        hint=lambda _: f"{advice} Enter goes on; Esc takes back the roll.",
    )
    if text := str(scene.answers.ask(question)):
        log_consequence(scene, who, text)


def log_consequence(scene: DerpScene, who: Actor | None, text: str) -> None:
    name = f" for {who.name}" if who else ""
    scene.say(f"Consequence{name}: {text}", *filter(None, [who]), tone="warning")


def usable_trait(scene: DerpScene, who: Actor, name: str) -> HeldTrait:
    trait = who.trait(name)
    if trait.name in who.spent:
        scene.forbid(f"{who.name}'s {trait.name} is Single-Use, and already spent.")
    if trait.name in who.lost:
        scene.forbid(f"{who.name}'s {trait.name} is lost until it is recovered.")
    return trait


def spend(scene: DerpScene, who: Actor, trait: HeldTrait) -> None:
    if SINGLE_USE in trait.secondary and trait.name not in who.spent:
        who.spent.append(trait.name)
        scene.say(
            f"{who.name} spends {trait.name}, for the whole campaign.",
            who,
            tone="dim",
            secret=not who.player,
        )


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

    def _against(self) -> str:
        needs = ", and a natural 12 (disabled)" * self.approach.disabled
        return f"v {label(self.approach.target)}{needs}"

    def formula(self) -> str:
        ticked = [(t.name + "?" * (RANDOM in t.secondary), t.bonus) for t in self.traits]
        return f"{Roll(6, [*ticked, *self._others], 2).formula()} {self._against()}"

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

    def roll(self, purpose: str) -> tuple[Result, str]:
        """How it went, and the sum for the log."""
        roll = Roll(6, [*invoke(self.scene, self.who, self.traits), *self._others], 2)
        face = self.scene.answers.die(6, self.who, purpose, 2)
        return self._result(face, roll.bonus), f"{roll.formula(face)} {self._against()}"


def chance_to_win(mine: Attempt, theirs: Attempt) -> float:
    others = [(result.rank, chance) for result, chance in theirs.results()]
    return sum(
        chance * sum(other for rank, other in others if result.rank > rank)
        for result, chance in mine.results()
    )
