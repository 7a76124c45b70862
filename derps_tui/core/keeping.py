"""Keeping a combatant and their sheet as one.

What they own is read from the sheet before a step, and the step's difference goes back to it. What
a battle does to them is counted from `arrived`, and goes to the sheet once there is no battle.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import convert

from derps_tui.core import shapes
from derps_tui.core.changes import Change, Fields, applied, difference, only
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import fold


def changed(game: AnyGame, sheet: Sheet, change: Change, library: Any) -> Sheet:
    """A copy of the sheet, with as much of the change as fits."""
    fields = applied(change, shapes.filled(sheet), game.keeping.bounds(sheet))
    new = convert(fields, type(sheet))
    game.keeping.tidy(new, library)
    return new


def unsettled(scene: AnyScene, who: Combatant) -> Change:
    """What has been done to them that their sheet has yet to get."""
    keeping = scene.game.keeping
    return difference(who.arrived, only(keeping.carried(who, scene.library), keeping.lasting))


def follow(scene: AnyScene, who: Combatant, sheet: Sheet) -> None:
    """Bring in what has happened to the sheet elsewhere: in a battle, only to what they own."""
    keeping = scene.game.keeping
    _take(scene, who, sheet, [field for field in keeping.owned if field not in who.overridden])
    if not scene.fight.free:
        return
    _follow_figures(scene, who, sheet)
    if _combine(scene, who, sheet):
        fresh = scene.game.joining.enlist(sheet, scene.library)
        who.arrived = who.arrived | _lasting(scene, fresh)


def _follow_figures(scene: AnyScene, who: Combatant, sheet: Sheet) -> None:
    """Only those that have changed on the sheet, so that what the referee has `set` stands."""
    written = only(shapes.filled(sheet), scene.game.keeping.figures)
    news = {
        field: value
        for field, value in written.items()
        if field not in who.overridden and value is not None and who.arrived.get(field) != value
    }
    if news:
        _take(scene, who, sheet, list(news))
        who.arrived = who.arrived | news
    if scene.fight.kind != "fight" and who.sheet and who.name == who.kind != sheet.name:
        others = (other for other in scene.fight.combatants if other.id != who.id)
        if all(fold(other.name) != fold(sheet.name) for other in others):
            who.name = who.kind = sheet.name


def settle(scene: AnyScene) -> None:
    """Note what is now due to each sheet, and add in what other fights have done to it."""
    for who in scene.fight.combatants:
        if who.accounts and who.id not in scene.outcomes:
            _settle(scene, who, combining=True)


def _settle(scene: AnyScene, who: Combatant, combining: bool) -> None:
    scene.outcomes[who.id] = unsettled(scene, who)
    if combining and (sheet := scene.world.sheet_for(who)):
        _combine(scene, who, sheet)
    who.arrived = who.arrived | _lasting(scene, who)


def step_changes(scene: AnyScene, before: Fight[Any]) -> list[tuple[Combatant, Change]]:
    """What the step that led here from `before` gives to whose sheet."""
    fight, keeping, found = scene.fight, scene.game.keeping, []
    earlier = {who.id: who for who in before.combatants if who.accounts}
    for who in [*fight.combatants, *scene.gone]:
        if not who.accounts:
            continue
        if before.free and earlier.get(who.id) == who and who.id not in scene.outcomes:
            continue
        if (fight.over or fight.free) and who.id not in scene.outcomes:
            _settle(scene, who, combining=fight.free)
        change = scene.outcomes.get(who.id) or Change()
        if (was := earlier.get(who.id)) and was != who:
            then, now = (keeping.carried(each, scene.library) for each in (was, who))
            change |= difference(then, only(now, keeping.owned))
        if change:
            change.traded = bool(change.gained) and _another_lost(scene, before, who)
            found.append((who, change))
    return found


def _another_lost(scene: AnyScene, before: Fight[Any], gainer: Combatant) -> bool:
    """Whether undoing the step would hand a thing back to someone else."""
    keeping = scene.game.keeping
    for was in before.combatants:
        if was.id != gainer.id and (who := scene.fight.with_id(was.id)) and who != was:
            then, now = (keeping.carried(each, scene.library) for each in (was, who))
            if difference(then, only(now, keeping.owned)).lost:
                return True
    return False


def _lasting(scene: AnyScene, who: Combatant) -> Fields:
    return only(scene.game.keeping.carried(who, scene.library), scene.game.keeping.lasting)


def _combine(scene: AnyScene, who: Combatant, sheet: Sheet) -> bool:
    """Says whether that changed them."""
    fields = applied(unsettled(scene, who), shapes.filled(sheet), scene.game.keeping.bounds(sheet))
    return _take(scene, who, convert(fields, type(sheet)), scene.game.keeping.lasting)


def _take(scene: AnyScene, who: Combatant, sheet: Sheet, fields: Sequence[str]) -> bool:
    keeping, library, written = scene.game.keeping, scene.library, shapes.filled(sheet)
    carried = only(keeping.carried(who, library), fields)
    # What lasts may be new to them altogether, as a companion is.
    carried = dict.fromkeys(field for field in keeping.lasting if field in fields) | carried
    if differing := [field for field, value in carried.items() if written.get(field) != value]:
        keeping.take(who, sheet, differing, library)
    return bool(differing)
