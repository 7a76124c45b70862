"""Characters and encounters for any game."""


def make(folder, game, *names):
    for seed, name in enumerate(names):
        folder.json("new", game.id, "--name", name, "--seed", seed)


def encounter(game, combatants):
    return f'game = "{game.id}"\ncombatants = [{combatants}]'
