"""The referee's keys that every game has, each leading to a line of the fight language."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.adding import addable, sides
from derps_tui.core.fight import Combatant
from derps_tui.core.language import quoted
from derps_tui.core.menu import (
    Menu,
    Offer,
    Reply,
    choice_menu,
    combatant_menu,
    lettered,
    number_menu,
)
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import counted, fold, valid_name


def about(who: Combatant, rest: str) -> str:
    return f"{quoted(who.name)}: {rest}"


def whom(
    scene: AnyScene, title: str, then: Callable[[Combatant], Reply], dead: bool = False
) -> Menu:
    people = [who for who in scene.game.lineup(scene.fight) if dead or who.state != "dead"]
    return combatant_menu(title, people, then, scene.game.turn(scene.fight))


def amount(verb: str, who: Combatant) -> Menu:
    return number_menu(
        f"{verb.title()} {who.name} by how much?", lambda n: about(who, f"{verb} {n}")
    )


def conditions(scene: AnyScene, who: Combatant, rounds: int = 0) -> Menu:
    game, lasting = scene.game, f" for {rounds} rounds" if rounds else ""

    def give(text: str) -> str:
        return about(who, f"mark {quoted(valid_name(text))}{lasting}")

    held = game.conditions(who)
    used = [mark.name for other in scene.fight.combatants for mark in other.marks]
    known = dict.fromkeys([*game.known_conditions, *used[:6]])
    offers = lettered(Offer("", name, give(name)) for name in known if name not in held)
    offers.append(Offer("'", "something else", lambda: Menu("What condition?", typed=give)))
    clears = [
        Offer("", f"clear {name}", about(who, f"unmark {quoted(name)}"), role="good")
        for name in held
    ]
    timers = [Offer(str(n), "", partial(conditions, scene, who, n), stay=True) for n in range(10)]
    length = f"for {counted(rounds, 'round')}" if rounds else "until cleared"
    return Menu(
        f"{who.name}: a condition, {length}",
        lettered([*offers, *clears], "0123456789"),
        extras=timers,
        note="A digit first makes it last that many rounds.",
    )


def adding(scene: AnyScene) -> Menu:
    names = addable(scene)
    sheets = set(map(fold, scene.world.character_names(scene.game)))

    def chosen(name: str) -> Reply:
        if fold(name) in sheets:
            return f"add {quoted(name)}"
        return _how_many(scene, valid_name(name), fold(name) in map(fold, names), "", False)

    game, library = scene.game, scene.library
    nearer = sheets | {fold(who.kind) for who in scene.fight.combatants}  # `add` takes these first
    creatures = [each for each in game.bestiary(library) if fold(each.name) not in nearer]
    figures = {each.name: game.summary(each, library) for each in creatures}
    offers = [Offer("", name, partial(chosen, name), figures.get(name, "")) for name in names]
    return Menu("Add whom? Pick, or type a new name", offers, typed=chosen)


def _how_many(scene: AnyScene, name: str, known: bool, side: str, hidden: bool) -> Menu:
    """The side `party` makes a player; `allies` are NPCs who fight for the party."""
    kin = next((c for c in scene.fight.combatants if fold(c.kind) == fold(name)), None)
    usual = "foes" if not kin else "player" if kin.player else kin.side
    choices = list(dict.fromkeys([usual, "foes", "player", *sides(scene)]))
    side = side or usual

    def line(count: int) -> Reply:
        text = f"add {count} {quoted(name)}" + " hidden" * hidden
        text += " player" if side == "player" else f" side {quoted(side)}"
        return text if known else scene.game.stranger(scene, text)

    shown = {"player": "as a player", "party": "to the party as an NPC"}.get(side, f"to {side}")
    menu = number_menu(f"Add {name} {shown}{', hidden' * hidden}: how many?", line)
    following = choices[(choices.index(side) + 1) % len(choices)]
    menu.extras = [
        Offer("s", "side", partial(_how_many, scene, name, known, following, hidden), stay=True),
        Offer("h", "hidden", partial(_how_many, scene, name, known, side, not hidden), stay=True),
    ]
    return menu


def offers(scene: AnyScene) -> list[Offer]:
    fight = scene.fight
    found = [
        Offer("+", "add", partial(adding, scene), "bring someone in", bar=len(fight.combatants) < 2)
    ]
    if fight.combatants:
        found[:0] = [
            Offer(
                "d",
                "damage",
                partial(whom, scene, "Damage whom?", partial(amount, "damage")),
                "by the referee's word",
                bar=True,
            ),
            Offer(
                "h",
                "heal",
                partial(whom, scene, "Heal whom?", partial(amount, "heal")),
                "by the referee's word",
            ),
            Offer(
                "k",
                "condition",
                partial(whom, scene, "A condition for whom?", partial(conditions, scene)),
                "give or clear one, timed or not",
            ),
        ]
    if hidden := [who for who in fight.combatants if who.hidden]:
        reveals = lettered(Offer("", who.name, about(who, "reveal")) for who in hidden)
        found.append(
            Offer(
                "v",
                "reveal",
                lambda: Menu("Reveal whom?", reveals),
                "bring on someone hidden",
                bar=True,
            )
        )
    if scene.game.rounds_per_minute:
        wait = partial(number_menu, "Wait how many minutes?", lambda n: f"wait {n} minutes")
        found.append(Offer("z", "wait", wait, "move the clock, ageing conditions"))
    return found


def log_offers() -> list[Offer]:
    def roll() -> Menu:
        return Menu("Roll what? Such as 2d6+1", typed=lambda text: f"roll {text}")

    def note() -> Menu:
        return Menu("A note for the referee's log", typed=lambda text: f"note {text}")

    return [
        Offer("r", "roll", roll, "bare dice, into the log"),
        Offer("n", "note", note, "a line in the log that players never see"),
    ]


def combatant_offers(scene: AnyScene, who: Combatant) -> list[Offer]:
    def setting(field: str) -> Callable[[str], str]:
        return lambda value: about(who, f"set {field} {quoted(value or '-')}")

    def text(title: str, field: str, now: str) -> Menu:
        return Menu(title, typed=setting(field), text=now)

    def side() -> Menu:
        known = [Offer("", name, setting("side")(name)) for name in sides(scene)]
        return Menu("Which side? Pick, or name a new one", known, typed=setting("side"))

    hiding = "reveal" if who.hidden else "hide"
    return [
        Offer("k", "condition", partial(conditions, scene, who), "give or clear one", bar=True),
        Offer("d", "damage", partial(amount, "damage", who), bar=True),
        Offer("h", "heal", partial(amount, "heal", who), bar=True),
        *scene.game.combatant_offers(scene, who),
        Offer(
            "t",
            "state",
            partial(choice_menu, "What state?", scene.game.states, setting("state")),
            ", ".join(scene.game.states),
        ),
        Offer("S", "side", side),
        Offer(
            "p",
            "make an NPC" if who.player else "make a player",
            setting("player")("no" if who.player else "yes"),
            id="player",
        ),
        Offer(
            "D",
            "app's dice" if who.real_dice else "real dice",
            setting("rolls")("app" if who.real_dice else "real"),
            id="own dice",
        ),
        Offer("v", hiding, about(who, hiding), id="reveal"),
        Offer("r", "rename", partial(text, "New name", "name", who.name)),
        Offer("n", "notes", partial(text, "Notes", "notes", " ".join(who.notes.split()))),
        Offer("X", "remove", about(who, "remove"), "take out of the fight"),
    ]
