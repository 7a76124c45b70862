"""Encounters for the tests and the benchmark, and a player who picks legal moves at random."""

from derps_tui.core.actions import act
from derps_tui.core.game import Playbook
from derps_tui.forecast.cores import finish
from derps_tui.forecast.forecaster import Forecaster
from derps_tui.games import game_named
from derps_tui.games.derps.map.hexes import hex_at, hex_name
from derps_tui.games.derps.map.paths import Ground
from derps_tui.games.derps.rules import attacks, movement
from derps_tui.games.durps.rules import rounds
from derps_tui.play import opening

BAND = [
    'name = "Knight", strength = 6, weapons = ["Sword", "Club"], armor = ["Chainmail"]',
    'name = "Archer", strength = 5, weapons = ["Bow", "Dagger"]',
    'name = "Thug", strength = 5, weapons = ["Club", "Rock"], armor = ["Leather"]',
    'name = "Squire", strength = 4, weapons = ["Dagger"]',
]
COVEN = [
    'name = "Knight", strength = 6, weapons = ["Sword"], armor = ["Chainmail"]',
    'name = "Monk", strength = 5, professions = ["Monk"]',
    'name = "Witch", strength = 5, professions = ["Adept"], levels = 3, spells = ["Sleep"]',
    'name = "Seer", strength = 4, weapons = ["Bow"], professions = ["Adept"], levels = 2, '
    'spells = ["Bend Fate"]',
]
CREW = [
    'name = "Brawler", skills = { CQC = 3, MOB = 1 }',
    'name = "Sniper", skills = { LRC = 3 }',
    'name = "Scout", skills = { MOB = 2, LRC = 1 }',
    'name = "Medic", skills = { CQC = 1 }',
]
FIELD = 'map = { width = 14, height = 9, walls = ["G1", "G2", "H8", "H9"] }'
KINDS = {
    "DERPS": ("derps", BAND, ""),
    "DERPS on a map": ("derps", BAND, FIELD),
    "with magic": ("dungeon-fantasy", COVEN, ""),
    "with magic on a map": ("dungeon-fantasy", COVEN, FIELD),
    "DURPS": ("durps", CREW, ""),
}
POTION = 'equipment = [{ name = "Potion", heals = 3 }]'
MIXED = [
    'name = "Ogre", strength = 8, weapons = ["Club"]',
    'name = "Reaver", strength = 6, weapons = ["2-hand Sword"]',
    'name = "Page", strength = 4',
    'name = "Guard", strength = 5, weapons = ["Sword"], armor = ["Leather"]',
]


def casters(*spells):
    adept = 'name = "Adept", strength = 5, professions = ["Adept"], levels = 3'
    return [*BAND[:3], f"{adept}, spells = {list(spells)}"]


BANDS = {
    "armed band": ("derps", BAND),
    "mixed band": ("derps", MIXED),
    "potions": ("derps", [f"{row}, {POTION}" for row in BAND]),
    "Sleep, Bend Fate": ("dungeon-fantasy", COVEN),
    "Raise Dead": ("dungeon-fantasy", casters("Raise Dead")),
    "Pacify": ("dungeon-fantasy", casters("Pacify")),
    "Charm": ("dungeon-fantasy", casters("Charm")),
    "Shroud": ("dungeon-fantasy", casters("Shroud")),
    "Wall, Shuffle": ("dungeon-fantasy", casters("Elemental Wall", "Shuffle")),
}


def encounter(game, party, foes, extra=""):
    rows = [f"{{ {row}, player = true }}" for row in party] + [f"{{ {row} }}" for row in foes]
    return f'game = "{game}"\n{extra}\ncombatants = [\n' + ",\n".join(rows) + "\n]\n"


def forecaster(folder, text, seed=1, **options):
    path, campaign = folder.write("encounters/test.toml", text), folder.campaign
    fight = opening.first_moment(campaign, campaign.encounters.read(path))
    return Forecaster(game_named(fight.game), fight, campaign, seed, **options)


def simulated(forecaster, fights):
    finish(forecaster.up_to(fights))
    return forecaster.forecast()


def mirrored(folder, rival, game, band, extra="", fights=200):
    """The shares of mirror matches that the tactics win and lose, taking each side in turn."""
    won = lost = 0
    for side, other in [("party", "foes"), ("foes", "party")]:
        match = forecaster(folder, encounter(game, band, band, extra))
        ours = match.playbook.choose

        def choose(scene, who, side=side, ours=ours):
            return (ours if not who or who.side == side else rival)(scene, who)

        match.simulator.playbook = Playbook(choose, "")
        wins = simulated(match, fights // 2).wins
        won, lost = won + wins[side] / 2, lost + wins[other] / 2
    return won, lost


def against_random_play(folder, game, band, extra="", fights=200):
    def at_random(scene, who):
        moves = (_durps_moves if game == "durps" else _derps_moves)(scene, who)
        scene.answers.used = True
        return scene.answers.random.choice(moves)

    return mirrored(folder, at_random, game, band, extra, fights)[0]


def _derps_moves(scene, who):
    """Kinder than pure chance: it never attacks a friend, and passes only when it must."""
    fight, moves = scene.fight, []
    if fight.phase == "move":
        ground = Ground(fight, who)
        for place, steps in ground.steps(hex_at(who.at), movement.pace(who)).items():
            if not steps or not ground.no_room(place):
                moves.append(act("move", hex=hex_name(place)))
        return moves
    second = fight.second_blow == who.id
    for other in fight.combatants:
        hexes = attacks.hexes_between(who, other)
        if other.side != who.side and other.standing:
            moves += [
                act("attack", target=other, weapon=weapon.name)
                for weapon in attacks.arsenal(fight, who)
                if (hexes is None or weapon.reaches(hexes)) and (weapon.unarmed or not second)
            ]
        elif other.side == who.side and other.wakeable and not hexes and not second:
            moves.append(act("wake", sleeper=other))
    return moves + _spells(scene, who) or [act("pass")]


def _spells(scene, who):
    moves = []
    for spell in who.spells if getattr(who, "levels", 0) and not scene.fight.second_blow else []:
        foes = [
            [foe]
            for foe in scene.fight.combatants
            if foe.side != who.side and foe.alert and (attacks.hexes_between(who, foe) or 0) <= 4
        ]
        for targets in foes if spell.most_targets(1) else [[]]:
            moves.append(act("cast", spell=spell.name, targets=targets))
    return moves


def _durps_moves(scene, who):
    fight = scene.fight
    moves = [
        act("attack", target=foe, range=range)
        for foe in rounds.free_targets(fight, who)
        for range in ("close", "long")
        if foe.side != who.side
    ]
    allies = [fight.fighter(number) for number in rounds.supportable(fight)]
    moves += [act("support", ally=a) for a in allies if a.side == who.side]
    return moves or [act("pass")]
