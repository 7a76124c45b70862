"""The stage editor, for the encounter builder and for mid-scene."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.core.editing import Change
from derps_tui.core.encounters import entry_label
from derps_tui.core.errors import Refusal
from derps_tui.core.menu import Menu, Offer, Reply, lettered
from derps_tui.core.text import fold
from derps_tui.games.derp.stages import Layout, read_layout
from derps_tui.games.derp.state import DerpEncounter

# Makes one of `stages.EDITS`, and gives the stages as they then are.
Edit = Callable[[str, Sequence[str]], Layout]


def _key(layout: Layout, stage: str) -> str:
    number = layout.stages.index(stage) + 1
    return str(number) if number < 10 else ""


def stage_picker(
    title: str, layout: Layout, then: Callable[[str], Reply], among: Sequence[str] = ()
) -> Menu:
    """Pick a stage by its number on the board."""
    offers = [
        Offer(_key(layout, stage), stage, partial(then, stage), layout.words(stage))
        for stage in among or layout.stages
    ]
    return Menu(title, lettered(offers, "123456789"))


def editor(layout: Layout, edit: Edit) -> Menu:
    """Each menu replaces the one before, so that none is left showing old stages."""

    def naming() -> Menu:
        title = "What is the new stage called?"
        return Menu(title, typed=lambda name: editor(edit("add", [name]), edit))

    if not layout.stages:
        return naming()
    menu = stage_picker("Stages", layout, partial(_one_stage, layout, edit))
    menu.offers = [*menu.offers, Offer("+", "add a stage", naming)]
    for offer in menu.offers:
        offer.stay = True
    menu.extras = _leaving(lambda: None, stay=False)
    return menu


def _leaving(then: Callable[[], Reply], stay: bool) -> list[Offer]:
    return [Offer(key, "", then, stay=stay) for key in ("escape", "backspace")]


def _one_stage(layout: Layout, edit: Edit, stage: str) -> Menu:
    def pair(change: str, other: str) -> Menu:
        return _one_stage(edit(change, [stage, other]), edit, stage)

    def tick(on: bool, label: str, changes: tuple[str, str], other: str) -> Offer:
        text = f"[{'x' if on else ' '}] {label} {other}"
        return Offer("", text, partial(pair, changes[on], other), stay=True)

    def rename() -> Menu:
        title = f"A new name for {stage}"
        return Menu(title, typed=lambda new: editor(edit("rename", [stage, new]), edit), text=stage)

    others = [other for other in layout.stages if other != stage]
    links = [tick(layout.linked(stage, s), "linked to", ("link", "unlink"), s) for s in others]
    sights = [tick(layout.in_sight(stage, s), "sees", ("unblock", "block"), s) for s in others]
    for link, sight, other in zip(links, sights, others, strict=True):
        link.key = _key(layout, other)
        sight.key = "abcdefghi"[int(link.key) - 1] if link.key else ""
    for offer in sights[:1]:
        offer.starts_line = True
    extras = [
        Offer("r", "rename", rename, stay=True),
        Offer("X", "remove", lambda: editor(edit("remove", [stage]), edit), stay=True),
        *_leaving(partial(editor, layout, edit), stay=True),
    ]
    note = "" if others else "There is no other stage yet to link it to."
    return Menu(stage, [*links, *sights], extras=extras, note=note, compact=len(others) < 9)


def layout_of(encounter: DerpEncounter) -> Layout:
    return read_layout(encounter.stages, encounter.links, encounter.blocked_sight)


def encounter_offers(encounter: DerpEncounter, change: Change) -> list[Offer]:
    def edit(what: str, names: Sequence[str]) -> Layout:
        edited: list[Layout] = []
        change(lambda encounter: edited.append(_edit_encounter(encounter, what, names)))
        return edited[0]

    def put(entry: int, stage: str) -> None:
        change(lambda encounter: encounter.combatants[entry].update(at=stage))

    def places() -> Menu:
        layout = layout_of(encounter)
        if not (layout.stages and encounter.combatants):
            raise Refusal("There must first be stages (g), and someone to put on them.")
        offers = [
            Offer(
                "",
                entry_label(entry),
                partial(stage_picker, "Starting where?", layout, partial(put, number)),
                str(entry.get("at", "with their side")),
            )
            for number, entry in enumerate(encounter.combatants)
        ]
        return Menu("Place whom?", lettered(offers))

    def switch() -> None:
        change(lambda encounter: setattr(encounter, "pressure", not encounter.pressure))

    start = "start out of pressure" if encounter.pressure else "start under pressure"
    return [
        Offer("g", "stages", lambda: editor(layout_of(encounter), edit), "links, sight", bar=True),
        Offer("m", "place", places, "who starts on which stage", bar=bool(encounter.stages)),
        Offer("l", start, switch, id="pressure"),
    ]


def _edit_encounter(encounter: DerpEncounter, what: str, names: Sequence[str]) -> Layout:
    layout = layout_of(encounter)
    layout.edit(what, names)
    encounter.stages, encounter.links = list(layout.stages), layout.links
    encounter.blocked_sight = layout.blocked_sight
    for entry in encounter.combatants:
        if what in ("rename", "remove") and fold(str(entry.get("at", ""))) == fold(names[0]):
            if what == "rename":
                entry["at"] = names[1]
            else:
                del entry["at"]
    return layout
