"""Encounters on a map, in few words."""

import re

import tomli_w

from derps_tui.games.derps.map.hexes import hex_name
from derps_tui.games.derps.screens.hexes.viewport import Spot
from derps_tui.kit.layout import cells
from derps_tui.kit.spans import Span


def fighter(name, strength, at=None, **more):
    return {"name": name, "strength": strength, **({"at": at} if at else {}), **more}


def hero(name, strength, at=None, **more):
    return fighter(name, strength, at, player=True, **more)


def encounter(*combatants, size=(12, 8), walls=(), **more):
    field = {"width": size[0], "height": size[1]} if size else {}
    field = {"map": {**field, "walls": list(walls), **more}} if size or walls else {}
    return tomli_w.dumps({"game": "derps", **field, "combatants": list(combatants)})


def on_screen(keys):
    """Each hex that is drawn: where on the screen, and its first line as one span."""
    found = {}
    for y, line in enumerate(keys.shell.draw(*keys.size)):
        x = 0
        for span in line if line[0].text.strip().isdecimal() else ():  # a row, not an outline
            if isinstance(span.click, Spot):
                at, seen = found.setdefault(hex_name(span.click.place), ((x, y), Span("")))
                if at[1] == y:
                    found[hex_name(span.click.place)] = at, Span(seen.text + span.text, span.role)
            x += cells(span.text)
    return found


def marks(keys):
    """With a wall as the line mode's `###`, whatever the zoom."""
    texts = {name: re.sub("▓▓+", "###", span.text) for name, (_, span) in on_screen(keys).items()}
    return {name: text.strip("│▓ ") for name, text in texts.items()}


def drag(keys, start, end=None):
    """With no `end`, a click."""
    keys.shell.click(*(down := on_screen(keys)[start][0]))
    hexes = on_screen(keys)
    keys.shell.release(*(hexes[end][0] if end else down))
    return keys
