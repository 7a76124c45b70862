"""Menus that several pages open."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from derps_tui.controls.people import group_menu
from derps_tui.core.actions import Action, act, act_for
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import Combatant
from derps_tui.core.quantities import read_amount, read_duration
from derps_tui.core.questions import Answer, Question
from derps_tui.core.roster import addable, sides
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import clean, counted, fold, listed, loose, valid_name
from derps_tui.games import GAMES, about_each, screens_of
from derps_tui.kit.menu import (
    Menu,
    Offer,
    Reply,
    choice_menu,
    digit_offers,
    lettered,
    number_menu,
    word_offers,
)
from derps_tui.play import opening
from derps_tui.storage import files
from derps_tui.storage.paths import typed_path
from derps_tui.ui.shell import AppShell

SHEETS_SAMPLED, MOST_LETTERED, HIGHEST_KEYED = 20, 12, 12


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


def game_menu(shell: AppShell, title: str, then: Callable[[str], Reply]) -> Reply:
    """A campaign that has one game never asks which."""
    game = opening.campaign_game(shell.campaign)
    return then(game) if game else games_to_pick(shell, title, then)


def games_to_pick(
    shell: AppShell, title: str, then: Callable[[str], Reply], among: Collection[str] = ()
) -> Menu:
    """The cursor starts on the game last picked, or else on the one that most sheets are for."""

    def pick(game: str) -> Reply:
        shell.last_game = game
        return then(game)

    sheets = shell.campaign.sheets
    played = Counter(sheets.card(path).game for path in sheets.paths()[:SHEETS_SAMPLED])
    games = [game for game in GAMES if game in among] or list(GAMES)
    likely = shell.last_game if shell.last_game in games else max(games, key=played.__getitem__)
    offers = [
        Offer(str(number), about.full_title, partial(pick, about.id), about.line)
        for number, about in enumerate(about_each(), 1)
        if about.id in games
    ]
    return Menu(title, offers, tall=True, cursor=games.index(likely))


def question_menu(
    question: Question,
    answer: Callable[[Answer], Reply],
    by_chance: Callable[[], Reply],
    taken: str = "",
) -> Menu:
    """A rule's question. A die's face is its digits, and `0` alone is ten, as on the die."""
    if question.takes_die:
        faces = question.possible
        if max(faces[0], faces[-1]) > HIGHEST_KEYED:
            return Menu(question.prompt, typed=lambda text: answer(text) if text else by_chance())
        offers = digit_offers(question.prompt, faces, answer)
        chance = Offer("enter", "take the best" if question.faces else "roll it for me", by_chance)
        return Menu(question.prompt, [chance, *offers], compact=True)
    options = [Offer(o.key, o.value, partial(answer, o.value), o.detail) for o in question.options]
    if question.free:
        text = "" if options else str(question.default or "")
        return Menu(question.prompt, options, typed=answer, text=text, hint=question.hint)
    values = [option.value for option in question.options]
    cursor = values.index(str(question.default)) if question.default in values else 0
    offers = lettered(options, taken) if len(options) <= MOST_LETTERED else options
    return Menu(question.prompt, offers, cursor=cursor)


# The referee's keys that every game has, each leading to an action


def _living(scene: AnyScene) -> list[Combatant]:
    return [who for who in scene.game.showing.lineup(scene.fight) if who.state != "dead"]


def whom(scene: AnyScene, title: str, then: Callable[..., Reply]) -> Reply:
    """Asks only if there is a choice."""
    if len(people := _living(scene)) == 1:
        return then(people[0])
    return group_menu(title, people, then, scene.game.turn(scene.fight))


def amount(verb: str, *people: Combatant) -> Menu:
    def by(amount: int | str) -> Action:
        return act_for(verb, people, amount=amount)

    title = f"{verb.title()} {listed([who.name for who in people], most=3)} by how much?"
    return number_menu(title, by, typed=lambda text: by(read_amount(text, "That", 1)))


def conditions(scene: AnyScene, *people: Combatant, lasting: int | str = 0) -> Menu:
    def give(text: str) -> Action:
        return act_for("mark", people, text=valid_name(text), duration=lasting or None)

    def timed(lasting: int | str) -> Menu:
        return conditions(scene, *people, lasting=lasting)

    each = [(who, scene.game.harm.conditions(who)) for who in people]
    held = {n: [who for who, has in each if n in has] for _, names in each for n in names}
    used = [mark.name for other in scene.fight.combatants for mark in other.marks]
    known = dict.fromkeys([*scene.game.harm.known_conditions, *used[:6]])
    offers = lettered(Offer("", n, give(n)) for n in known if len(held.get(n, ())) < len(people))
    offers.append(Offer("'", "something else", lambda: Menu("What condition?", typed=give)))
    for name, holders in held.items():
        offers.append(
            Offer("", f"clear {name}", act_for("unmark", holders, text=name), role="good")
        )
    such = "Such as 12 rounds, 10 minutes, 1d4 hours or 2 days."
    typed = partial(Menu, "For how long?", typed=lambda t: timed(read_duration(t)), note=such)
    timers = [Offer(str(n), "", partial(timed, n), stay=True) for n in range(10)]
    length = counted(lasting, "round") if isinstance(lasting, int) else lasting
    names = listed([who.name for who in people], most=3)
    title = f"{names}: a condition, {f'for {length}' if lasting else 'until cleared'}"
    note = "A digit first makes it last that many rounds."
    extras = [*timers, Offer("+", "longer", typed)]
    return Menu(title, lettered(offers, "0123456789"), extras=extras, note=note)


def yielding_offers(scene: AnyScene) -> list[Offer]:
    """Ways out of a battle. A seat is asked only which."""

    def how(*people: Combatant) -> Menu:
        ways = [Offer(verb[0], verb, act_for(verb, people)) for verb in ("surrender", "flee")]
        return Menu(listed([who.name for who in people], most=3), ways, compact=True)

    def who() -> Menu:
        turn = scene.game.turn(scene.fight)
        return how(*people) if scene.seat else group_menu("Who gives up?", people, how, turn)

    people = scene.playable(c for c in scene.fight.combatants if c.able)
    about = "surrender or flee: one, several or a whole side"
    possible = people and not (scene.seat and scene.fight.free)
    return [Offer("S", "give up", who, about)] if possible else []


def adding(scene: AnyScene, title: str = "Add whom?", sheets_too: bool = True) -> Menu:
    sheets = set(map(fold, scene.world.character_names(scene.game)))
    names = [name for name in addable(scene) if sheets_too or fold(name) not in sheets]

    def chosen(name: str) -> Reply:
        if fold(name) in sheets:
            return act("add", name=name)
        return _how_many(scene, valid_name(name), fold(name) in map(fold, names), "", False)

    game, library = scene.game, scene.library
    nearer = sheets | {fold(who.kind) for who in scene.fight.combatants}  # `add` takes these first
    creatures = [each for each in library.creatures if fold(each.name) not in nearer]
    figures = {each.name: game.characters.summary(each, library) for each in creatures}
    offers = [Offer("", name, partial(chosen, name), figures.get(name, "")) for name in names]
    return Menu(f"{title} Pick, or type a new name", offers, typed=chosen)


def _how_many(scene: AnyScene, name: str, known: bool, side: str, hidden: bool) -> Menu:
    """The side `party` makes a player; `allies` are NPCs who fight for the party."""
    kin = next((c for c in scene.fight.combatants if fold(c.kind) == fold(name)), None)
    usual = "foes" if not kin else "player" if kin.player else kin.side
    if not (known or scene.fight.free) and [c.side for c in scene.fight.combatants] == ["foes"]:
        creatures = {fold(each.name) for each in scene.library.creatures}
        by_hand = fold(scene.fight.combatants[0].kind) not in creatures
        usual = "party" if by_hand else usual  # two made by hand are for a duel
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


def fiat_offers(scene: AnyScene, add: Callable[[], Menu] | None = None) -> list[Offer]:
    fight, add = scene.fight, add or partial(adding, scene)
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
    if hidden := [who for who in fight.combatants if who.hidden and not who.shut_away]:
        reveals = lettered(Offer("", who.name, act("reveal", who), about=who) for who in hidden)
        everyone = Offer("*", "all of them", act_for("reveal", hidden))
        reveal = partial(Menu, "Reveal whom?", reveals, extras=[everyone] * (len(hidden) > 1))
        found.append(Offer("v", "reveal", reveal, "bring on someone hidden", bar=True))
    if fight.free or scene.game.turns.waits_in_battle:
        about = "move the clock, ageing conditions"
        found.append(Offer("z", "wait", partial(_waiting, scene), about, bar=fight.free))
    return found


def _waiting(scene: AnyScene) -> Menu:
    from derps_tui.controls.exploring import how_long

    return how_long(scene, "wait")


def _written(verb: str, slot: str, text: str) -> Action:
    if not text:
        raise Unclear(f"Type something to {verb}, or press Esc.")
    return Action(verb, arguments={slot: text})


def roll_offer(scene: AnyScene) -> Offer:
    def complete(text: str) -> list[tuple[int, str]]:
        names = scene.game.verbs["roll"].slots[0].choices
        found = names(scene, None) if names else ()
        return [(0, name) for name in found if loose(name).startswith(loose(text))]

    title, roll = "Roll what? Dice, such as 2d6+1, or a table", partial(_written, "roll", "dice")
    menu = partial(Menu, title, typed=roll, complete=complete)
    return Offer("r", "roll", menu, "bare dice or a random table, into the log")


def note_offer() -> Offer:
    menu = partial(Menu, "A note for the referee's log", typed=partial(_written, "note", "text"))
    return Offer("n", "note", menu, "a line in the log that players never see")


def side_menu(known: Iterable[str], then: Callable[[str], Reply]) -> Menu:
    return Menu("Which side? Pick, or name a new one", word_offers(known, then), typed=then)


def notes_menu(*people: Combatant) -> Menu:
    def noted(text: str) -> Action:
        return act_for("set", people, field="notes", value=text.replace("\n", "¶") or "-")

    return Menu(f"{people[0].name}: notes", typed=noted, text=people[0].notes, prose=True)


def combatant_offers(scene: AnyScene, who: Combatant) -> list[Offer]:
    def setting(field: str) -> Callable[[str], Action]:
        return lambda value: act("set", who, field=field, value=value or "-")

    side = partial(side_menu, sides(scene), setting("side"))
    state = partial(choice_menu, "What state?", scene.game.harm.states, setting("state"))
    player = setting("player")("no" if who.player else "yes")
    dice = setting("rolls")("app" if who.real_dice else "real")
    hiding = "reveal" if who.hidden else "hide"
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
        Offer("n", "notes", partial(notes_menu, who)),
        Offer("X", "remove", act("remove", who), "take out of the fight"),
    ]
