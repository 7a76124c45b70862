"""DeRP's keys on the wounds and conditions screen."""

from functools import partial

from msgspec import structs

from derps_tui.core.language import quoted
from derps_tui.core.menu import Menu, Offer, Reply, lettered
from derps_tui.games.derp.conditions import BLEEDING, DISABLED, PARTS, UNCONSCIOUS
from derps_tui.games.derp.joining import sheet_of
from derps_tui.games.derp.keys import about
from derps_tui.games.derp.notation import write_trait
from derps_tui.games.derp.sheet_menus import builder, uses_of, wounds_menu
from derps_tui.games.derp.stage_menus import stage_picker
from derps_tui.games.derp.state import Actor, DerpScene
from derps_tui.games.derp.traits import Trait


def offers(scene: DerpScene, who: Actor) -> list[Offer]:
    start, layout = about(who), scene.fight.layout

    def switch(key: str, name: str, on: bool, giving: str, clearing: str) -> Offer:
        line = f"{start}{'unmark' if on else 'mark'} {name}"
        return Offer(key, clearing if on else giving, line, id=name)

    def disable(part: str) -> str:
        return f"{start}mark {quoted(f'{DISABLED} {part}')}"

    def parts() -> Menu:
        known = [Offer("", part, disable(part)) for part in PARTS]
        return Menu("Which part? Pick, or name another", known, typed=disable)

    def place() -> Menu:
        return stage_picker("Put them where?", layout, lambda s: f"{start}set at {quoted(s)}")

    found = [
        Offer("w", "wounds", partial(wounds_menu, who.wounds, lambda n: f"{start}set wounds {n}")),
        switch("b", BLEEDING, who.has(BLEEDING), "bleeding", "stop bleeding"),
        switch("o", UNCONSCIOUS, who.state == UNCONSCIOUS, "knock out", "wake"),
        Offer("a", "disable a part", parts),
        Offer("T", "traits", partial(_traits, scene, who), "acquire, lose or spend one"),
    ]
    return found + [Offer("m", "stage", place, "put them on another")] * bool(layout.stages[1:])


def _traits(scene: DerpScene, who: Actor) -> Reply:
    def acquired(trait: Trait) -> str:
        written = write_trait(structs.replace(trait, acquired=False), scene.library)
        return f"{about(who)}acquire {written}"

    acquire = partial(builder, sheet_of(who, scene.library), None, acquired, True)
    uses = [
        Offer("", f"{verb} {trait.name}", f"{about(who)}{verb} {quoted(trait.name)}")
        for trait in who.traits
        for verb in uses_of(trait, trait.losable, who.spent, who.lost)
    ]
    if not uses:
        return acquire()
    return Menu(f"{who.name}'s traits", lettered([Offer("*", "acquire a trait", acquire), *uses]))
