"""Line mode: it says whose turn it is and what can be done, asks for dice, and reports news."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TextIO

from derps_tui.cli import narrator
from derps_tui.cli.narrator import Aside, Narrator
from derps_tui.controls.screens import permitted
from derps_tui.core.actions import Action
from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.log import AgainstRules, Odds
from derps_tui.core.text import clean, fold, listed, percent, whole_number
from derps_tui.games import screens_of
from derps_tui.kit.menu import Menu, Offer, follow, leading_to
from derps_tui.play.client import Client
from derps_tui.storage import files

PROMPT = "> "
POLL_S = 0.05
QUIT = ("quit", "exit", "q")


class Conversation(Narrator):
    def __init__(self, client: Client, out: TextIO) -> None:
        super().__init__(client, out)
        menu = Aside("menu", "Choose from what can be done now, by number.", self._open_menu)
        self.asides.insert(-1, menu)
        if screens_of(client.view.game).inventory:
            about = "Who has what, and what is on offer."
            self.asides.insert(-1, Aside("belongings", about, self._list_things))
        self._heard = client.log(narrator.REMEMBERED)
        self._likely: Offer | None = None  # what a bare Enter plays
        self._menu: Menu | None = None
        self._floor = threading.Lock()  # the listener has it only while the prompt is waiting

    # The loop

    def run(self) -> None:
        typed_so_far, over = _typing_aids(self._completions), threading.Event()
        self.look()
        self.say("Type help for the commands, menu for what can be done now, or quit.")
        with self._floor:
            threading.Thread(target=lambda: self._listen(over, typed_so_far), daemon=True).start()
            try:
                self.announce()
                while (line := self._input()) is not None and line.lower() not in QUIT:
                    self.take(line)
            finally:
                over.set()

    def take(self, line: str) -> None:
        """Do what was typed, and say where that leaves things."""
        before = self.position(), self._menu
        try:
            was_aside = self.aside(line)
            if not was_aside:
                self.obey(line)
        except Refusal as error:
            was_aside, can_overrule = False, isinstance(error, AgainstRules)
            self.say(f"{error}" + " End the line with anyway to overrule." * can_overrule)
        self.say(*self.news())
        if not was_aside or (self.position(), self._menu) != before:
            self.announce()

    def _input(self) -> str | None:
        self._floor.release()
        try:
            if self.out is not sys.stdout:
                print(PROMPT, end="", file=self.out, flush=True)
            return clean(input(PROMPT if self.out is sys.stdout else ""))
        except EOFError:
            return None
        finally:
            self._floor.acquire()

    def _listen(self, over: threading.Event, typed_so_far: Callable[[], str]) -> None:
        """Reports what others do, as it happens."""
        watch, pulse = files.Watch(self.client.watched), object()
        while not over.wait(POLL_S):
            last, pulse = pulse, self.pulse()
            with self._floor:
                if not watch.changed() and pulse == last:
                    continue
                before = self.position()
                if not over.is_set() and ((news := self.news()) or self.position() != before):
                    self.say("", *news)
                    if self.position() != before:
                        self._menu = None
                        self.announce()
                    print(PROMPT + typed_so_far(), end="", file=self.out, flush=True)

    def pulse(self) -> object:
        """Whatever, beside the fight's files, may bring news."""
        return None

    def position(self) -> object:
        """Changes when the fight moves on."""
        return self.client.position

    def news(self) -> list[str]:
        try:
            self.client.refresh()
        except Refusal as error:
            return [str(error)]
        log = self.client.log(narrator.REMEMBERED)
        added, self._heard = narrator.unheard(self._heard, log), log
        if added is None:
            return ["The fight has changed course.", *(line.text for line in log[-1:])]
        return [line.text for line in added]

    # Taking a line

    def obey(self, line: str) -> None:
        client = self.client
        client.news = []
        if client.asking and line.lower() == "cancel":
            client.cancel()
        elif client.asking and line.lower() == "back":
            client.take_back()
        elif client.asking:
            client.answer(None if line in ("", "?") else line)
        elif self._menu:
            self._choose(self._menu, line)
        elif line:
            client.submit(line)
        elif self._likely:
            self._follow(self._likely)
        if client.news:
            self.say(*(said.text for said in client.news))
            self._heard = client.log(narrator.REMEMBERED)
        self.say(*client.warnings)

    def _choose(self, menu: Menu, typed: str) -> None:
        choices = _choices(menu)
        if typed.lower() == "cancel":
            self._menu = None
        elif choices and typed.isdecimal():
            self._follow(choices[whole_number(typed, "The number", 1, len(choices)) - 1])
        elif menu.offers and not typed:
            self._follow(menu.offers[min(menu.cursor, len(menu.offers) - 1)])
        elif menu.typed:
            self._follow(leading_to(menu.typed(typed)))
        elif named := [choice for choice in choices if fold(choice.label) == fold(typed)]:
            self._follow(named[0])
        else:
            self._menu = None
            self.client.submit(typed)

    def _permits(self, offer: Offer) -> bool:
        return permitted(offer, self.client.allows, self.client.view.viewer)

    def _follow(self, offer: Offer) -> None:
        reply = follow(offer, self._submit, self._permits)
        self._menu = reply if isinstance(reply, Menu) else None
        if reply and not self._menu:
            raise Refusal("That needs the full screen.")

    def _submit(self, action: Action) -> None:
        self._menu = None
        self.client.submit(action)

    def _completions(self, line: str) -> list[tuple[int, str]]:
        client, (first, space, rest) = self.client, line.partition(" ")
        if client.asking:
            return _starting(line, 0, [o.value for o in client.asking.question.options])
        if first.lower() == "look" and space:
            return _starting(rest, len(first) + 1, (c.name for c in client.view.fight.combatants))
        own = [aside.usage.split()[0] for aside in self.asides]
        if first.lower() == "help" and space:
            return _starting(rest, len(first) + 1, [*(verb.name for verb in self.verbs()), *own])
        barred = client.view.game.verbs.keys() - {verb.name for verb in self.verbs()}
        found = [pair for pair in completions(line, client.scene()) if pair[1] not in barred]
        return list(dict.fromkeys(found + _starting(line, 0, [*own, "quit"])))

    # Speaking

    def offers(self) -> list[Offer]:
        view, scene = self.client.view, self.client.scene()
        screens = screens_of(view.game)
        if view.fight.over:
            return list(filter(self._permits, [*screens.closing_offers(scene), *self._things()]))
        offers = screens.offers(scene, self.client.player)
        if self.client.allows(end := Action("end")) and view.decided and not view.fight.free:
            offers[:0] = [Offer("enter", "end the fight, since at most one side is standing", end)]
        if (last := getattr(self.client, "last", None)) and last.result:  # a seat has none
            from derps_tui.controls.table_results import offers_in

            offers[:0] = offers_in(scene, last.result, screens)
        return list(filter(self._permits, [*offers, *self._things()]))

    def _things(self) -> list[Offer]:
        if not (inventory := screens_of(self.client.view.game).inventory):
            return []
        offers = list(filter(self._permits, inventory().offers(self.client.scene())))
        menu = partial(Menu, "Belongings:", offers)
        return [Offer("$", "belongings", menu, "give, use, buy, sell and loot")] * bool(offers)

    def _list_things(self, _: str) -> None:
        inventory = screens_of(self.client.view.game).inventory
        for section in inventory().sections(self.client.scene()) if inventory else ():
            facts = (": ".join(filter(None, fact)) for fact in section.facts)
            self.say(f"{section.heading}.", *(f"  {fact}" for fact in facts))

    def announce(self) -> None:
        """Say where things stand, and what a bare Enter would do."""
        client, self._likely = self.client, None
        if client.asking:
            self.say(*narrator.question(client.asking))
            return
        if not self._menu and (names := [who.name for who in client.view.waiting]):
            self.say(f"Waiting for a die from {listed(names, most=12)} (WHO: rolled N).")
        if self._menu:
            self.say(*_numbered(client, self._menu))
            return
        self.say(narrator.whose_turn(client.view))
        offers = self.offers()
        if can := dict.fromkeys(filter(None, (_verb_of(o) for o in offers if o.key != "$"))):
            self.say(f"Commands now: {listed(can, 'or')}.")
        self._likely = next((offer for offer in offers if offer.key == "enter"), None)
        if self._likely:
            (does,) = _described(client, [self._likely])
            self.say(f"Enter plays: {does.rstrip('.')}.")

    def _open_menu(self, _: str) -> None:
        if self.client.asking or not (offers := self.offers()):
            raise Refusal("There is nothing to choose from just now.")
        self._menu = Menu("What can be done now:", offers)


def _starting(typed: str, at: int, words: Iterable[str]) -> list[tuple[int, str]]:
    return [(at, word) for word in words if fold(word).startswith(typed.casefold())]


# Both ways. libedit ignores GNU readline's words, but GNU must be told to skip libedit's.
_TAB = ("tab: complete", "$if libedit", "bind ^I rl_complete", "$endif")


def _typing_aids(completions: Callable[[str], list[tuple[int, str]]]) -> Callable[[], str]:
    """History and completion. Gives a way to read the half-typed line, to show it after news."""
    with suppress(ImportError):  # Windows has no readline, and its console keeps history
        import readline

        options: list[str] = []

        def complete(_: str, index: int) -> str | None:
            if index == 0:
                line = readline.get_line_buffer()[: readline.get_endidx()]
                word = readline.get_begidx()
                options[:] = [(line[:at] + text)[word:] + " " for at, text in completions(line)]
            return options[index] if index < len(options) else None

        readline.set_completer_delims(" ")
        readline.set_completer(complete)
        for binding in _TAB:
            readline.parse_and_bind(binding)
        return readline.get_line_buffer
    return str


def _action(offer: Offer) -> Action | None:
    action = offer.rolls or offer.then
    return action if isinstance(action, Action) else None


def _verb_of(offer: Offer, depth: int = 4) -> str:
    """That of its action, or of the first action in the menu that it opens."""
    if action := _action(offer):
        return action.verb
    with suppress(Refusal):
        reply = offer.then() if depth and callable(offer.then) else None
        if isinstance(reply, Menu) and reply.offers:
            return _verb_of(reply.offers[0], depth - 1)
        return reply.verb if isinstance(reply, Action) else ""
    return ""


def _described(client: Client, offers: Sequence[Offer]) -> list[str]:
    """What each does, with its chance if it rolls."""
    texts = [offer.label or offer.key for offer in offers]
    actions = {index: action for index, offer in enumerate(offers) if (action := _action(offer))}
    for index, odds in zip(actions, client.odds(list(actions.values())), strict=True):
        if isinstance(odds, Odds):
            chance = "" if odds.chance is None else f", {percent(odds.chance)}"
            texts[index] = odds.action + chance
    return texts


def _choices(menu: Menu) -> list[Offer]:
    return [*menu.offers, *(extra for extra in menu.extras if extra.label)]


def _numbered(client: Client, menu: Menu) -> Iterator[str]:
    yield " ".join(filter(None, [menu.title, menu.note]))
    offers = _choices(menu)
    for number, (choice, does) in enumerate(
        zip(offers, _described(client, offers), strict=True), 1
    ):
        name = choice.label or choice.key
        detail = does if does != name else choice.detail
        yield f"  {number}. {name}" + (f": {detail}" if detail else "")
    ways = ["Give a number"] * bool(offers) + ["Type it"] * bool(menu.typed)
    yield f"{' or '.join(ways).capitalize() or 'Type a command'}, or cancel."
