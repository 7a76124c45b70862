def encounter(*combatants):
    """Each is the inside of an inline table, after the name."""
    entries = []
    for each in combatants:
        name, _, rest = each.partition(", ")
        entries.append(f'{{ name = "{name}"{", " + rest if rest else ""} }}')
    return f'game = "durps"\ncombatants = [{", ".join(entries)}]'


def player(name, **skills):
    return npc(name, **skills) + ", player = true"


def npc(name, **skills):
    return f"{name}, skills = {{ {', '.join(f'{k} = {v}' for k, v in skills.items())} }}"


def sheet(folder, name="Ash", rest="skills = { CQC = 2, MED = 2 }"):
    return folder.write(
        f"characters/{name.lower()}.toml", f'game = "durps"\nname = "{name}"\n{rest}\n'
    )
