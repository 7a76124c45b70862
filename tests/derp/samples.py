"""Small campaigns for the DeRP tests."""

KEYWORDS = '[keywords]\nMedicine = "3/5"\nAnimal = "2/5"\n"Sea Lore" = "1/5"\n'
TRAITS = """traits = [
  { name = "Marksman", primary = "Training", secondary = ["Generic", "High-Level"] },
  { name = "Steady", primary = "Attribute", secondary = ["Generic"] },
  { name = "Guild", primary = "Status", secondary = ["Generic", "High-Level"] },
  { name = "Rage", primary = "Attribute", secondary = ["Generic", "Random"] },
  { name = "Trick", primary = "Aptitude", secondary = ["Generic", "Single-Use"] },
  { name = "Limp", primary = "Attribute", secondary = ["Generic", "Involuntary", "Disadvantage"] },
  { name = "Rifle", primary = "Possession", secondary = ["Generic"] },
]
"""
STAGES = """stages = ["Yard", "Floor", "Catwalk"]
links = [["Yard", "Floor"], ["Floor", "Catwalk"]]
blocked_sight = [["Yard", "Catwalk"]]
"""


def sheet(folder, keys="", name="Vera", traits=TRAITS):
    text = f'game = "derp"\nname = "{name}"\n{keys}\n{traits}'
    return folder.write(f"characters/{name.lower()}.toml", text)


def scene(folder, vera="", knife="", heading="", rules=""):
    """Vera, who has a sheet, against Knife."""
    folder.write("campaign.toml", f"{KEYWORDS}[house_rules]\n{rules and rules + ' = true'}\n")
    sheet(folder, vera)
    return folder.fight(
        f'game = "derp"\n{heading}\n[[combatants]]\nname = "Knife"\n{knife}\n'
        '[[combatants]]\ncharacter = "Vera"\n'
    )
