"""Menus that several pages open."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from derps_tui.controls.people import combatant_menu
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Combatant
from derps_tui.core.questions import Answer, Question
from derps_tui.core.roster import addable, sides
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import clean, counted, fold, valid_name
from derps_tui.games import GAMES, about_each, screens_of
from derps_tui.kit.menu import Menu, Offer, Reply, choice_menu, lettered, number_menu, word_offers
from derps_tui.storage import files
from derps_tui.storage.paths import typed_path
from derps_tui.ui.shell import AppShell

SHEETS_SAMPLED, MOST_LETTERED = 20, 12
# The number row, carried on past 9.
FACE_KEYS = {10: "0", 11: "-", 12: "="} | {face: str(face) for face in range(1, 10)}


def path_menu(title: str, then: Callable[[Path], Reply]) -> Menu:
    def complete(typed: str) -> list[tuple[int, str]]:
        folder, start = os.path.split(typed)
        with suppress(Refusal):
            here = typed_path(folder)
            names = sorted(name for name in files.names_in(here) if name.startswith(start))
            ends = [clean(name) + os.sep * os.path.isdir(here / name) for name in names[:50]]  # noqa: PTH112
            return [(len(typed) - len(start), ending) for ending in ends]
        return []

    # A file dropped on a terminal arrives in quotes.
    return Menu(title, typed=lambda text: then(typed_path(text.strip("'\""))), complete=complete)


def game_menu(shell: AppShell, title: str, then: Callable[[str], Reply]) -> Menu:
    """The cursor starts on the game last picked, or else on the one that the campaign plays."""

    def pick(game: str) -> Reply:
        shell.last_game = game
        return then(game)

    sheets = shell.campaign.sheets
    played = Counter(sheets.card(path).game for path in sheets.paths()[:SHEETS_SAMPLED])
    likely = shell.last_game or max(GAMES, key=lambda game: played[game])
    offers = [
        Offer(str(number), about.full_title, partial(pick, about.id), about.line)
        for number, about in enumerate(about_each(), 1)
    ]
    return Menu(title, offers, tall=True, cursor=list(GAMES).index(likely))


def question_menu(
    question: Question,
    answer: Callable[[Answer], Reply],
    by_chance: Callable[[], Reply],
    taken: str = "",
) -> Menu:
    """A rule's question: one key for a die."""
    if question.takes_die:
        faces = question.faces or range(question.count, question.count * question.sides + 1)
        if max(faces[0], faces[-1]) not in FACE_KEYS:
            return Menu(question.prompt, typed=lambda text: answer(text) if text else by_chance())
        offers = [Offer(FACE_KEYS[n], str(n) if n > 9 else "", partial(answer, n)) for n in faces]
        label = "take the best" if question.faces else "roll it for me"
        return Menu(question.prompt, [Offer("enter", label, by_chance), *offers], compact=True)
    options = [Offer(o.key, o.value, partial(answer, o.value), o.detail) for o in question.options]
    if question.free:
        text = "" if options else str(question.default or "")
        return Menu(question.prompt, options, typed=answer, text=text, hint=question.hint)
    values = [option.value for option in question.options]
    cursor = values.index(str(question.default)) if question.default in values else 0
    offers = lettered(options, taken) if len(options) <= MOST_LETTERED else options
    return Menu(question.prompt, offers, cursor=cursor)


# The referee's keys that every game has, each leading to an action


def whom(scene: AnyScene, title: str, then: Callable[[Combatant], Reply]) -> Menu:
    people = [who for who in scene.game.showing.lineup(scene.fight) if who.state != "dead"]
    return combatant_menu(title, people, then, scene.game.turn(scene.fight))


def amount(verb: str, who: Combatant) -> Menu:
    title = f"{verb.title()} {who.name} by how much?"
    return number_menu(title, lambda n: act(verb, who, amount=n))


def conditions(scene: AnyScene, who: Combatant, rounds: int = 0) -> Menu:
    def give(text: str) -> Action:
        return act("mark", who, text=valid_name(text), rounds=rounds or None)

    held = scene.game.harm.conditions(who)
    used = [mark.name for other in scene.fight.combatants for mark in other.marks]
    known = dict.fromkeys([*scene.game.harm.known_conditions, *used[:6]])
    offers = lettered(Offer("", name, give(name)) for name in known if name not in held)
    offers.append(Offer("'", "something else", lambda: Menu("What condition?", typed=give)))
    offers += [Offer("", f"clear {n}", act("unmark", who, text=n), role="good") for n in held]
    timers = [Offer(str(n), "", partial(conditions, scene, who, n), stay=True) for n in range(10)]
    length = f"for {counted(rounds, 'round')}" if rounds else "until cleared"
    note = "A digit first makes it last that many rounds."
    offers = lettered(offers, "0123456789")
    return Menu(f"{who.name}: a condition, {length}", offers, extras=timers, note=note)


def adding(scene: AnyScene) -> Menu:
    names = addable(scene)
    sheets = set(map(fold, scene.world.character_names(scene.game)))

    def chosen(name: str) -> Reply:
        if fold(name) in sheets:
            return act("add", name=name)
        return _how_many(scene, valid_name(name), fold(name) in map(fold, names), "", False)

    game, library = scene.game, scene.library
    nearer = sheets | {fold(who.kind) for who in scene.fight.combatants}  # `add` takes these first
    creatures = [each for each in library.creatures if fold(each.name) not in nearer]
    figures = {each.name: game.characters.summary(each, library) for each in creatures}
    offers = [Offer("", name, partial(chosen, name), figures.get(name, "")) for name in names]
    return Menu("Add whom? Pick, or type a new name", offers, typed=chosen)


def _how_many(scene: AnyScene, name: str, known: bool, side: str, hidden: bool) -> Menu:
    """The side `party` makes a player; `allies` are NPCs who fight for the party."""
    kin = next((c for c in scene.fight.combatants if fold(c.kind) == fold(name)), None)
    usual = "foes" if not kin else "player" if kin.player else kin.side
    choices = list(dict.fromkeys([usual, "foes", "player", *sides(scene)]))
    side = side or usual

    def add(count: int) -> Reply:
        action = act("add", count=count, name=name, hidden="hidden" * hidden)
        action = action.given(player="player") if side == "player" else action.given(side=side)
        return action if known else screens_of(scene.game).stranger(scene, action)

    shown = {"player": "as a player", "party": "to the party as an NPC"}.get(side, f"to {side}")
    menu = number_menu(f"Add {name} {shown}{', hidden' * hidden}: how many?", add)
    following = choices[(choices.index(side) + 1) % len(choices)]
    menu.extras = [
        Offer("s", "side", partial(_how_many, scene, name, known, following, hidden), stay=True),
        Offer("h", "hidden", partial(_how_many, scene, name, known, side, not hidden), stay=True),
    ]
    return menu


def fiat_offers(scene: AnyScene) -> list[Offer]:
    fight, add = scene.fight, partial(adding, scene)
    found = [Offer("+", "add", add, "bring someone in", bar=len(fight.combatants) < 2)]
    if fight.combatants:
        damage = partial(whom, scene, "Damage whom?", partial(amount, "damage"))
        heal = partial(whom, scene, "Heal whom?", partial(amount, "heal"))
        mark = partial(whom, scene, "A condition for whom?", partial(conditions, scene))
        found[:0] = [
            Offer("d", "damage", damage, "by the referee's word", bar=True),
            Offer("h", "heal", heal, "by the referee's word"),
            Offer("k", "condition", mark, "give or clear one, timed or not"),
        ]
    if hidden := [who for who in fight.combatants if who.hidden]:
        reveals = lettered(Offer("", who.name, act("reveal", who), about=who) for who in hidden)
        reveal = partial(Menu, "Reveal whom?", reveals)
        found.append(Offer("v", "reveal", reveal, "bring on someone hidden", bar=True))
    if scene.game.turns.rounds_per_minute:
        wait = partial(number_menu, "Wait how many minutes?", lambda n: act("wait", minutes=n))
        found.append(Offer("z", "wait", wait, "move the clock, ageing conditions"))
    return found


def _written(verb: str, slot: str, text: str) -> Action:
    if not text:
        raise Unclear(f"Type something to {verb}, or press Esc.")
    return Action(verb, arguments={slot: text})


def roll_offer() -> Offer:
    menu = partial(Menu, "Roll what? Such as 2d6+1", typed=partial(_written, "roll", "dice"))
    return Offer("r", "roll", menu, "bare dice, into the log")


def note_offer() -> Offer:
    menu = partial(Menu, "A note for the referee's log", typed=partial(_written, "note", "text"))
    return Offer("n", "note", menu, "a line in the log that players never see")


def side_menu(known: Iterable[str], then: Callable[[str], Reply]) -> Menu:
    return Menu("Which side? Pick, or name a new one", word_offers(known, then), typed=then)


def combatant_offers(scene: AnyScene, who: Combatant) -> list[Offer]:
    def setting(field: str) -> Callable[[str], Action]:
        return lambda value: act("set", who, field=field, value=value or "-")

    side = partial(side_menu, sides(scene), setting("side"))
    state = partial(choice_menu, "What state?", scene.game.harm.states, setting("state"))
    player = setting("player")("no" if who.player else "yes")
    dice = setting("rolls")("app" if who.real_dice else "real")
    hiding, notes = "reveal" if who.hidden else "hide", " ".join(who.notes.split())
    return [
        Offer("k", "condition", partial(conditions, scene, who), "give or clear one", bar=True),
        Offer("d", "damage", partial(amount, "damage", who), bar=True),
        Offer("h", "heal", partial(amount, "heal", who), bar=True),
        *screens_of(scene.game).combatant_offers(scene, who),
        Offer("t", "state", state, ", ".join(scene.game.harm.states)),
        Offer("S", "side", side),
        Offer("p", "make an NPC" if who.player else "make a player", player, id="player"),
        Offer("D", "app's dice" if who.real_dice else "real dice", dice, id="own dice"),
        Offer("v", hiding, act(hiding, who), id="reveal"),
        Offer("r", "rename", lambda: Menu("New name", typed=setting("name"), text=who.name)),
        Offer("n", "notes", lambda: Menu("Notes", typed=setting("notes"), text=notes)),
        Offer("X", "remove", act("remove", who), "take out of the fight"),
    ]
