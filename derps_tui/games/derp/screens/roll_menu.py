"""The menu for a success roll: tick the traits, then pick a difficulty to roll against it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import structs

from derps_tui.controls.numbers import after_a_one
from derps_tui.controls.people import adjusters
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.text import listed, percent
from derps_tui.games.derp.character.keywords import RANDOM, SINGLE_USE
from derps_tui.games.derp.rules import harm
from derps_tui.games.derp.rules.conditions import disabled_parts
from derps_tui.games.derp.rules.difficulty import LADDER
from derps_tui.games.derp.rules.rolls import KINDS, Attempt
from derps_tui.games.derp.rules.state import Actor, Approach, DerpScene, HeldTrait
from derps_tui.kit.menu import Menu, Offer, Reply, lettered

SHORTCUTS = {10: "0", 11: "v", 12: "n"}  # one key for what takes two digits
MOST_RUN_ON = 24  # more traits than this need a list that scrolls
Then = Action | Callable[[], Reply]
_REMINDERS = {RANDOM: "random", SINGLE_USE: "once", "Locale-Dependent": "place"}
_REMINDERS |= {"Time-Dependent": "time"}


def ladder(then: Callable[[int], Then], chance: Callable[[int], str]) -> tuple[list[Offer], ...]:
    """The named difficulties, and unlisted keys for the numbers between them."""

    def chosen(target: int) -> Reply:
        reply = then(target)
        return reply() if callable(reply) else reply

    steps = [
        Offer(str(target), f"{name} {chance(target)}".strip(), then(target), id=name)
        for target, name in LADDER.items()
    ]
    keys = {n: str(n) for n in range(2, 10) if n not in LADDER} | SHORTCUTS
    teens = Offer("1", "", partial(after_a_one, "Difficulty", range(10, 20), chosen))
    return steps, [teens, *(Offer(key, "", then(n)) for n, key in keys.items())]


def _tick(trait: HeldTrait, ticked: bool) -> str:
    notes = [note for keyword, note in _REMINDERS.items() if keyword in trait.secondary]
    bonus = f" {trait.bonus:+}" if trait.bonus else ""
    reminder = f" ({', '.join(notes)})" if notes else ""
    return f"[{'x' if ticked else ' '}] {trait.name}{bonus}{reminder}"


def _ticks(who: Actor, approach: Approach, again: Callable[..., Menu]) -> list[Offer]:
    def toggle(name: str) -> Menu:
        others = tuple(other for other in approach.using if other != name)
        return again(using=others if name in approach.using else (*others, name))

    ticked = approach.using
    useful = [t for t in who.usable() if t.bonus or t.name in ticked or SINGLE_USE in t.secondary]
    ticks = [Offer("", trait.name, partial(toggle, trait.name), stay=True) for trait in useful]
    for offer, trait in zip(
        lettered(ticks, "".join([*SHORTCUTS.values(), "123456789"])), useful, strict=True
    ):
        offer.label = _tick(trait, trait.name in ticked)
    return ticks


def check_menu(who: Actor, approach: Approach) -> Menu:
    """A survival check's difficulty is fixed, so there are only traits to tick."""

    def again(**changes: object) -> Menu:
        return check_menu(who, structs.replace(approach, **changes))

    check = act("check", using=approach.using, extra=approach.extra)
    offers = [Offer("enter", "roll", check), *_ticks(who, approach, again)]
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
    """`then` gives the action for an approach, and `more` any further keys."""
    ours = scene.playable([who])  # a seat neither knows an opponent's figures nor ticks for them

    def again(**changes: object) -> Menu:
        return roll_menu(scene, title, who, structs.replace(approach, **changes), then, more)

    def chance(target: int) -> str:
        with suppress(Refusal):
            attempt = Attempt(scene, who, structs.replace(approach, target=target))
            return percent(attempt.chance()) if ours else ""
        return ""

    steps, between = ladder(lambda n: then(structs.replace(approach, target=n)), chance)
    ticks = _ticks(who, approach, again) if ours else []
    if ours and (parts := disabled_parts(harm.conditions(who))):
        label = f"[{'x' if approach.disabled else ' '}] needs the disabled {listed(parts, 'or')}"
        ticks.append(Offer("!", label, partial(again, disabled=not approach.disabled), stay=True))
    for offer in ticks[:1]:
        offer.starts_line = True
    kinds = list(KINDS)
    following = kinds[(kinds.index(approach.kind) + 1) % len(kinds)]
    tab = Offer("tab", following, partial(again, kind=following), stay=True, id="kind of roll")
    extras = [tab, *more(approach), *adjusters(lambda n: again(extra=n), approach.extra), *between]
    cursor = sum(target < min(approach.target, max(LADDER)) for target in LADDER)
    alone = then(approach) if scene.fight.kind == "solo" else None
    if isinstance(alone, Action) and not alone.arguments.keys() & {"on", "against"}:
        how = {slot: value for slot, value in alone.arguments.items() if slot != "difficulty"}
        steps, cursor = (
            [Offer(".", "just the sum", structs.replace(alone, arguments=how)), *steps],
            0,
        )
    kind = "wounds aside" if approach.kind == "neither" else approach.kind
    asking, compact = f"{title} ({kind}): how hard?", len(ticks) <= MOST_RUN_ON
    return Menu(asking, [*steps, *ticks], extras=extras, cursor=cursor, compact=compact)
