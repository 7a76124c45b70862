"""The menu for a success roll: tick the traits, then pick a difficulty to roll against it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import structs

from derps_tui.core.errors import Refusal
from derps_tui.core.language import quoted
from derps_tui.core.menu import Menu, Offer, Reply, adjusted, adjusters, lettered
from derps_tui.core.text import listed, percent
from derps_tui.games.derp import harm
from derps_tui.games.derp.conditions import disabled_parts
from derps_tui.games.derp.difficulty import LADDER
from derps_tui.games.derp.keywords import RANDOM, SINGLE_USE
from derps_tui.games.derp.rolls import KINDS, Attempt
from derps_tui.games.derp.state import Actor, Approach, DerpScene, HeldTrait

# A target's key is its number, as far as the digits go.
KEYS = {target: str(target % 10) for target in range(2, 11)} | {11: "v", 12: "n"}
MOST_RUN_ON = 24  # more traits than this need a list that scrolls
Then = str | Callable[[], Reply]
_REMINDERS = {RANDOM: "random", SINGLE_USE: "once", "Locale-Dependent": "place"}
_REMINDERS |= {"Time-Dependent": "time"}


def spoken(approach: Approach) -> str:
    """As the fight language has it."""
    words = [str(approach.target), *[approach.kind] * (approach.kind != "physical")]
    words += ["using", ", ".join(map(quoted, approach.using))] * bool(approach.using)
    return adjusted(" ".join(words + ["disabled"] * approach.disabled), approach.extra)


def ladder(
    then: Callable[[int], Then], chance: Callable[[int], str]
) -> tuple[list[Offer], list[Offer]]:
    """The named difficulties, and unlisted keys for the numbers between them."""
    steps = [
        Offer(
            KEYS[target],
            f"{name}{f' ({target})' * (target > 10)} {chance(target)}".strip(),
            then(target),
            id=name,
        )
        for target, name in LADDER.items()
    ]
    return steps, [Offer(key, "", then(n)) for n, key in KEYS.items() if n not in LADDER]


def _tick(trait: HeldTrait, ticked: bool) -> str:
    notes = [note for keyword, note in _REMINDERS.items() if keyword in trait.secondary]
    bonus = f" {trait.bonus:+}" if trait.bonus else ""
    return f"[{'x' if ticked else ' '}] {trait.name}{bonus}" + f" ({', '.join(notes)})" * bool(
        notes
    )


def _ticks(who: Actor, approach: Approach, again: Callable[..., Menu]) -> list[Offer]:
    def toggle(name: str) -> Menu:
        others = tuple(other for other in approach.using if other != name)
        return again(using=others if name in approach.using else (*others, name))

    useful = [
        trait
        for trait in who.usable()
        if trait.bonus or trait.name in approach.using or SINGLE_USE in trait.secondary
    ]
    ticks = [Offer("", trait.name, partial(toggle, trait.name), stay=True) for trait in useful]
    for offer, trait in zip(lettered(ticks, "".join(KEYS.values())), useful, strict=True):
        offer.label = _tick(trait, trait.name in approach.using)
    return ticks


def check_menu(who: Actor, approach: Approach) -> Menu:
    """A survival check's difficulty is fixed, so there are only traits to tick."""

    def again(**changes: object) -> Menu:
        return check_menu(who, structs.replace(approach, **changes))

    line = " ".join(["check", *spoken(approach).split(" ")[1:]])
    offers = [Offer("enter", "roll", line), *_ticks(who, approach, again)]
    extras = adjusters(lambda extra: again(extra=extra), approach.extra)
    return Menu(f"What helps {who.name} to hold out?", offers, extras=extras, compact=True)


def roll_menu(
    scene: DerpScene,
    title: str,
    who: Actor,
    approach: Approach,
    then: Callable[[Approach], Then],
    more: Callable[[Approach], Sequence[Offer]] = lambda _: (),
) -> Menu:
    """`then` gives the line for an approach, and `more` any further keys."""

    def again(**changes: object) -> Menu:
        return roll_menu(scene, title, who, structs.replace(approach, **changes), then, more)

    def chance(target: int) -> str:
        with suppress(Refusal):
            return percent(Attempt(scene, who, structs.replace(approach, target=target)).chance())
        return ""

    steps, between = ladder(lambda n: then(structs.replace(approach, target=n)), chance)
    ticks = _ticks(who, approach, again)
    if parts := disabled_parts(harm.conditions(who)):
        label = f"[{'x' if approach.disabled else ' '}] needs the disabled {listed(parts, 'or')}"
        ticks.append(Offer("!", label, partial(again, disabled=not approach.disabled), stay=True))
    for offer in ticks[:1]:
        offer.starts_line = True
    kinds = list(KINDS)
    following = kinds[(kinds.index(approach.kind) + 1) % len(kinds)]
    extras = [
        Offer("tab", following, partial(again, kind=following), stay=True, id="kind of roll"),
        *more(approach),
        *adjusters(lambda extra: again(extra=extra), approach.extra),
        *between,
    ]
    cursor = sum(target < min(approach.target, max(LADDER)) for target in LADDER)
    kind = "wounds aside" if approach.kind == "neither" else approach.kind
    return Menu(
        f"{title} ({kind}): how hard?",
        [*steps, *ticks],
        extras=extras,
        cursor=cursor,
        compact=len(ticks) <= MOST_RUN_ON,
    )
