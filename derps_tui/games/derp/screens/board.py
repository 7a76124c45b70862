"""The stages: their board, and their editor for the encounter builder and for mid-scene."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.controls.people import side_role
from derps_tui.controls.screens import Board, Building
from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.sheet import entry_label
from derps_tui.core.text import fold
from derps_tui.games.derp.rules import turns
from derps_tui.games.derp.rules.state import DerpEncounter, DerpFight, Layout
from derps_tui.kit.layout import cells, fit, pad, shortened, styled, width_of
from derps_tui.kit.menu import Menu, Offer, Reply, lettered
from derps_tui.kit.spans import Line, Span

NARROWEST, WIDEST = 28, 44
# Makes one of `stages.EDITS`, and gives the stages as they then are.
Edit = Callable[[str, Sequence[str]], Layout]


class StagesBoard(Board):
    _available = 0

    @property
    def _fight(self) -> DerpFight:
        fight = self.tracker.view.fight
        assert isinstance(fight, DerpFight)
        return fight

    def width(self, available: int) -> int:
        self._available = available
        if not self._fight.layout.stages or available < 2 * NARROWEST:
            return 0
        return max(NARROWEST, min(WIDEST, available // 3))

    def height(self) -> int:
        width = self.width(self._available)
        return 1 + sum(map(len, self._blocks(width, True))) if width else 0

    def draw(self, width: int, height: int) -> list[Line]:
        blocks = self._blocks(width, True)
        if sum(map(len, blocks)) >= height:
            blocks = self._blocks(width, False)
        stages, turn = self._fight.layout.stages, self.tracker.view.turn
        here = stages.index(turn.at) if turn and turn.at in stages else 0
        first = 0
        while first < here and sum(map(len, blocks[first : here + 2])) >= height:
            first += 1
        lines = [line for block in blocks[first:] for line in block]
        if len(lines) >= height > 2:
            lines[height - 2 :] = [[Span(" ↓ s lists every stage", "dim")]]
        name, links = self._widths(width)
        heading = pad(" ↑ Stage" if first else "   Stage", name) + pad("Links", links) + "Sees"
        return [[Span(heading, "dim")], *lines]

    def _widths(self, width: int) -> tuple[int, int]:
        """Of the name and of the links. The sight lines have as much as the links."""
        longest = max(map(cells, self._fight.layout.stages)) + 5
        name = max(10, min(longest, width - 12))
        return name, (width - name + 1) // 2

    def _blocks(self, width: int, with_names: bool) -> list[list[Line]]:
        layout, turn = self._fight.layout, self.tracker.view.turn
        name, links = self._widths(width)
        blocks = []
        for number, stage in enumerate(layout.stages, 1):
            unseen = {stage, *layout.unseen(stage)}
            seen = [other for other in layout.stages if other not in unseen]
            leads = _stage_list(layout, stage, layout.exits(stage), links - 1)
            sees = _stage_list(layout, stage, seen, width - name - links)
            role = "title" if turn and turn.at == stage else "bold"
            label = pad(shortened(stage, name - 4), name - 3)
            heading = [Span(f"{number:>2} ", "key"), Span(label, role)]
            heading.append(Span(f"{pad(leads, links - 1)} {sees}"))
            people = self._people(turns.on_stage(self._fight, stage), width, with_names)
            blocks.append([styled(heading, click=partial(self._clicked, stage)), *people])
        return blocks

    def _people(self, people: Sequence[Combatant], width: int, with_names: bool) -> list[Line]:
        lines: list[Line] = []
        for who in people:
            label = who.name if with_names else who.letter or who.name[0]
            label = label if who.state == "up" else f"({label})"
            pointer = Span("▸" if who is self.tracker.view.turn else " ", "key")
            ending = "," * (with_names and who is not people[-1])
            entry = [pointer, Span(label + ending, side_role(who) if who.standing else "dim")]
            if not lines or (with_names and width_of(lines[-1] + entry) > width):
                lines.append([Span("   ")])
            lines[-1] += entry
        return [fit(line, width) for line in lines]

    def _clicked(self, stage: str) -> None:
        """Picks the stage from an open menu, or else moves whoever's turn it is."""
        tracker = self.tracker
        offers = tracker.prompts[-1].offers() if tracker.prompts else []
        if picked := next((offer for offer in offers if offer.about == stage), None):
            tracker.choose(picked)
        elif tracker.player and not tracker.prompts:
            tracker.choose(Offer("", "", act("move", stage=stage)))

    def offers(self) -> list[Offer]:
        detail = "add them, link them, block lines of sight"
        return [Offer("s", "stages", self._editor, detail, privileged=True)]

    def _editor(self) -> Menu:
        def edit(change: str, names: Sequence[str]) -> Layout:
            self.tracker.submit(act("stage", change=change, stages=names))
            return self._fight.layout

        return editor(self._fight.layout, edit)


def _stage_list(layout: Layout, own: str, stages: Sequence[str], width: int) -> str:
    """By name where there is room, and otherwise in the fewest numbers."""
    if not stages or len(stages) == len(layout.stages) - 1 > 1:
        return "all" if stages else "none"
    if cells(", ".join(stages)) <= width:
        return ", ".join(stages)
    numbers = {stage: str(number) for number, stage in enumerate(layout.stages, 1) if stage != own}
    among = " ".join(number for stage, number in numbers.items() if stage in stages)
    others = " ".join(number for stage, number in numbers.items() if stage not in stages)
    return min(among, f"not {others}", key=len) if others else among


def _key(layout: Layout, stage: str) -> str:
    number = layout.stages.index(stage) + 1
    return str(number) if number < 10 else ""


def stage_picker(
    title: str, layout: Layout, then: Callable[[str], Reply], among: Sequence[str] = ()
) -> Menu:
    """Pick a stage by its number on the board."""
    offers = [
        Offer(_key(layout, stage), stage, partial(then, stage), layout.words(stage), about=stage)
        for stage in among or layout.stages
    ]
    return Menu(title, lettered(offers, "123456789"))


def editor(layout: Layout, edit: Edit) -> Menu:
    """Each menu replaces the one before, so that none is left showing old stages."""

    adding = Menu("What is the new stage called?", typed=lambda s: editor(edit("add", [s]), edit))
    if not layout.stages:
        return adding
    menu = stage_picker("Stages", layout, partial(_one_stage, layout, edit))
    menu.offers = [*menu.offers, Offer("+", "add a stage", lambda: adding)]
    for offer in menu.offers:
        offer.stay = True
    menu.extras = _leaving(lambda: None, stay=False)
    return menu


def _leaving(then: Callable[[], Reply], stay: bool) -> list[Offer]:
    return [Offer(key, "", then, stay=stay) for key in ("escape", "backspace")]


def _one_stage(layout: Layout, edit: Edit, stage: str) -> Menu:
    def pair(change: str, other: str) -> Menu:
        return _one_stage(edit(change, [stage, other]), edit, stage)

    def tick(key: str, on: bool, label: str, changes: tuple[str, str], other: str) -> Offer:
        text = f"[{'x' if on else ' '}] {label} {other}"
        return Offer(key, text, partial(pair, changes[on], other), stay=True)

    def rename() -> Menu:
        title = f"A new name for {stage}"
        return Menu(title, typed=lambda new: editor(edit("rename", [stage, new]), edit), text=stage)

    others, links, sights = [other for other in layout.stages if other != stage], [], []
    exits = layout.exits(stage)
    for other in others:
        key, sees = _key(layout, other), layout.in_sight(stage, other)
        letter = "abcdefghi"[int(key) - 1] if key else ""
        links.append(tick(key, other in exits, "linked to", ("link", "unlink"), other))
        sights.append(tick(letter, sees, "sees", ("unblock", "block"), other))
    for offer in sights[:1]:
        offer.starts_line = True
    extras = [
        Offer("r", "rename", rename, stay=True),
        Offer("X", "remove", lambda: editor(edit("remove", [stage]), edit), stay=True),
        *_leaving(partial(editor, layout, edit), stay=True),
    ]
    note = "" if others else "There is no other stage yet to link it to."
    return Menu(stage, [*links, *sights], extras=extras, note=note, compact=len(others) < 9)


def encounter_offers(building: Building) -> list[Offer]:
    encounter: DerpEncounter = building.encounter
    change = building.change

    def edit(what: str, names: Sequence[str]) -> Layout:
        change(lambda encounter: _edit_encounter(encounter, what, names))
        edited: DerpEncounter = building.encounter
        return edited.layout()

    def put(entry: int, stage: str) -> None:
        change(lambda encounter: encounter.combatants[entry].update(at=stage))

    def places() -> Menu:
        layout = encounter.layout()
        if not (layout.stages and encounter.combatants):
            raise Refusal("There must first be stages (g), and someone to put on them.")
        offers = []
        for number, entry in enumerate(encounter.combatants):
            where = partial(stage_picker, "Starting where?", layout, partial(put, number))
            now = str(entry.get("at", "with their side"))
            offers.append(Offer("", entry_label(entry), where, now))
        return Menu("Place whom?", lettered(offers))

    def switch(encounter: DerpEncounter) -> None:
        encounter.pressure = not encounter.pressure

    start = "start out of pressure" if encounter.pressure else "start under pressure"
    return [
        Offer("g", "stages", lambda: editor(encounter.layout(), edit), "links, sight", bar=True),
        Offer("m", "place", places, "who starts on which stage", bar=bool(encounter.stages)),
        Offer("l", start, lambda: change(switch), id="pressure"),
    ]


def _edit_encounter(encounter: DerpEncounter, what: str, names: Sequence[str]) -> None:
    layout = encounter.layout()
    layout.edit(what, names)
    encounter.stages, encounter.links = list(layout.stages), layout.links
    encounter.blocked_sight = layout.blocked_sight
    for entry in encounter.combatants:
        there = fold(str(entry.get("at", ""))) == fold(names[0])
        if there and what == "rename":
            entry["at"] = names[1]
        elif there and what == "remove":
            del entry["at"]
