"""The referee's choices between battles, for the tracker and for line mode's menu."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from derps_tui.core.actions import Action, act
from derps_tui.core.fight import PARTY
from derps_tui.core.language import parse
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import listed
from derps_tui.kit.menu import Menu, Offer, Reply, lettered

FIGHT = Action("fight")
LENGTHS = {"t": "10 minutes", "h": "1 hour", "n": "8 hours", "d": "1 day"}


def offers(
    scene: AnyScene,
    games_own: list[Offer],
    newcomers: Sequence[str],
    brawl: Callable[[], Reply] | None = None,
) -> list[Offer]:
    """`newcomers` have sheets and no place in the party. `brawl` finds someone to fight."""
    fight, found = scene.fight, []
    sides = {who.side: who for who in fight.combatants if who.standing}
    if any(one.opposes(other) for one, other in combinations(sides.values(), 2)):
        foes = listed([c.name for c in fight.combatants if c.standing and c.side != PARTY])
        # A game's Enter is an action only when something is due, such as a check for the dying.
        if not any(o.key == "enter" and isinstance(o.then, Action) for o in games_own):
            games_own = [offer for offer in games_own if offer.key != "enter"]
            found.append(Offer("enter", "Begin the battle", FIGHT, f"with {foes}"))
        found.append(Offer("f", "fight", FIGHT, "begin a battle among those present", bar=True))
    elif brawl:
        about = "a brawl: bring on some foes, and begin the battle"
        found.append(Offer("f", "fight", brawl, about, bar=True))
    about = "take the party to a prepared encounter's place"
    found.append(Offer("G", "go", partial(_places, scene, False), about, bar=True))
    if fight.place or set(fight.sides()) - {PARTY}:
        about = "go nowhere in particular; the other sides stay behind"
        found.append(Offer("L", "leave", Action("leave"), about, bar=True, id="leave the place"))
    rest = partial(how_long, scene, "rest", [Offer("enter", "no time passes", Action("rest"))])
    found.append(Offer("Z", "rest", rest, "the party recovers, as after a battle", bar=True))
    if newcomers:
        dead = [who.name for who in fight.combatants if who.player and who.state == "dead"]
        about = f"{listed(newcomers, 'or', most=3)} could "
        about += f"take {dead[-1]}'s place" if dead else "join the party"
        found.append(Offer("V", "invite", partial(_invite, newcomers), about, bool(dead)))
    return [*found, *games_own]


def _places(scene: AnyScene, afresh: bool) -> Menu:
    def go(name: str) -> Action:
        return act("go", place=name, afresh="afresh" * afresh)

    names = scene.world.encounter_names(scene.game)
    found = [Offer("", name, go(name), "here" * (name == scene.fight.place)) for name in names]
    if not found:
        return Menu("Go where?", note="Places are encounters. Prepare one from the home screen.")
    other = "as it was left" if afresh else "afresh"
    extras = [Offer("tab", other, partial(_places, scene, not afresh), stay=True)]
    return Menu("Go where, afresh?" if afresh else "Go where?", found, extras=extras)


def _invite(names: Sequence[str]) -> Menu:
    found = [Offer("", name, act("add", name=name)) for name in names]
    return Menu("Who joins the party?", lettered(found) if len(found) <= 9 else found)


def how_long(scene: AnyScene, verb: str, first: Sequence[Offer] = ()) -> Menu:
    """The usual lengths of time in one key, and any other typed out."""

    def lasting(text: str) -> Action:
        return parse(f"{verb} {text}", scene)

    title = f"{verb.title()} how long?"
    usual = [Offer(key, text, partial(lasting, text)) for key, text in LENGTHS.items()]
    minutes = [Offer(str(n), "", partial(lasting, f"{n} minutes")) for n in range(1, 10)]
    such = "Such as 3 rounds, 20 minutes, 1d4 hours or 2 days."
    other = Offer("+", "other", partial(Menu, title, typed=lasting, note=such))
    note = "A digit is that many minutes."
    return Menu(title, [*first, *usual, other], extras=minutes, note=note, compact=True)
