"""How the app plays Dungeon Fantasy: as DERPS, with spells. Loaded when first wanted."""

from derps_tui.core.actions import Action
from derps_tui.core.game import Playbook
from derps_tui.core.text import listed
from derps_tui.games.derps.tactics import choices
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyScene


def choose(scene: FantasyScene, who: Adventurer | None) -> Action:
    from derps_tui.games.dungeon_fantasy.tactics import magic

    return magic.choose(scene, who)


def playbook(scene: FantasyScene) -> Playbook:
    from derps_tui.games.dungeon_fantasy.tactics import magic

    present = [who for who in scene.fight.combatants if who.fills_space]
    if not any(who.levels or who.summoner for who in present):
        return choices.playbook(scene)
    known = {spell.name: spell for who in present if who.levels for spell in who.spells}
    cast = [name for name, spell in known.items() if spell.effect in magic.PLANS]
    habits = [f"Adepts cast {listed(cast)}"] * bool(cast)
    if rest := [name for name in known if name not in cast]:
        habits.append(f"nobody casts {listed(rest, 'or')}")
    return choices.skirmish(scene, magic.choose, *habits)
