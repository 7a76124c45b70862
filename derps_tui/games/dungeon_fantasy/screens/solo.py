"""The keys of a character's own scene, with magic."""

from functools import partial

from msgspec.structs import replace

from derps_tui.controls.people import adjusters
from derps_tui.core.actions import act
from derps_tui.core.text import counted
from derps_tui.games.derps.screens import solo as core
from derps_tui.games.derps.screens.keys import range_keys
from derps_tui.games.dungeon_fantasy.rules.solo import is_resisted
from derps_tui.games.dungeon_fantasy.rules.spells import Spell
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyScene
from derps_tui.games.dungeon_fantasy.screens import SCREENS as USUAL
from derps_tui.kit.menu import Menu, Offer, lettered


def _spells(who: Adventurer, level: int = 1, hexes: int = 0, extra: int = 0) -> Menu:
    def offer(spell: Spell) -> Offer:
        cast = act("cast", who, spell=spell.name, level=level, range=hexes or None)
        cast = cast.given(extra=extra if is_resisted(spell, level) else 0)
        return Offer("", spell.name, cast, spell.figures(level))

    higher = partial(_spells, who, level % who.levels + 1, hexes, extra)
    extras = [Offer("tab", "Level", higher, stay=True)] * (who.levels > 1)
    extras += range_keys(hexes, lambda away: _spells(who, level, away, extra))
    extras += adjusters(partial(_spells, who, level, hexes), extra)
    title = f"Cast what at Level {level}{f', range {hexes}' * bool(hexes)}? {who.levels} left"
    return Menu(title, lettered(map(offer, who.spells)), extras=extras)


def _defences(who: Adventurer, extra: int = 0) -> Menu:
    defend = act("defend", who, extra=extra)
    found = [Offer("w", "a weapon", defend), Offer("m", "magic", defend.given(magic="magic"))]
    return Menu("Defend against what?", found, extras=adjusters(partial(_defences, who), extra))


def offers(scene: FantasyScene, turn: Adventurer | None) -> list[Offer]:
    usual = USUAL.offers(scene, turn)
    if not isinstance(who := core.holder(scene), Adventurer):
        return usual
    attack, defend = core.rolls(scene)
    found = [attack, replace(defend, then=partial(_defences, who))]
    if who.spells and who.levels:  # `C` is still there for a spell on someone in the scene
        left = f"{counted(who.levels, 'Level')} left"
        found.append(Offer("c", "cast", partial(_spells, who), left, bar=True))
        aimed = {"key": "C", "label": "cast on someone", "bar": False}
        usual = [replace(offer, **aimed) if offer.key == "c" else offer for offer in usual]
    return [*found, *usual]


SCREENS = replace(USUAL, offers=offers)
