"""Bounds well above real use. Past them comes a refusal, never a long wait."""

FILE_BYTES = 4_000_000
COMBATANTS = 1_000
CONDITIONS = 100  # on one combatant
LIST_ITEMS = 50_000
DICE = 1_000
MAP_SIDE = 200
NUMBER = 1_000_000
NAME_LENGTH = 100
LINE_LENGTH = 10_000
