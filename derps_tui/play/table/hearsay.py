"""The log with the NPCs' figures left out: their sums become totals, and their health goes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import structs

from derps_tui.core.fight import Fight
from derps_tui.core.scene import OVERRULED, LogLine

_SUM = re.compile(r"\d+(?: [-+] [^=]+? \d+)+ = (-?\d+)")
_FIGURE = re.compile(
    r"[,:]? (?:at |rolls )?(?:Str|Strength|[Ww]ounds|Vitality) \d+(?: > \d+)?"
    r"|(?<= is) now (?:[A-Z]+ )?\d+"
)


def without_figures(log: Sequence[LogLine], fight: Fight[Any]) -> list[LogLine]:
    former = ((name, False) for name in fight.former_names)
    cast = _cast((*former, *((who.name, who.player) for who in fight.combatants)))
    return [_reworded(line, cast) for line in log]


class _Cast:
    def __init__(self, players: dict[str, bool]) -> None:
        names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
        self._players, self._names = players, re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def players_in(self, text: str) -> list[bool]:
        """For each name in the text, in order, whether it is a player's."""
        return [self._players.get(name, False) for name in self._names.findall(text)]

    def ends_with(self, text: str, otherwise: bool) -> bool:
        """If the text ends with a name, whether it is a player's."""
        last = [match for match in self._names.finditer(text) if match.end() == len(text)]
        return self._players.get(last[0][0], False) if last else otherwise


@lru_cache(maxsize=1)
def _cast(people: tuple[tuple[str, bool], ...]) -> _Cast:
    return _Cast(dict(people))


@lru_cache(maxsize=500)
def _reworded(line: LogLine, cast: _Cast) -> LogLine:
    """A figure belongs to the name before it. Sums with none come in the order of the names."""
    named = cast.players_in(line.text)
    if named and all(named):
        return line
    if line.text.startswith(OVERRULED) and not all(named):
        return structs.replace(line, text=f"{OVERRULED} the rules.")
    owners, text, end = iter(named), "", 0

    def plain(start: int, stop: int) -> str:
        def figure(match: re.Match[str]) -> str:
            if cast.players_in(line.text[: start + match.start()])[-1:] == [True]:
                return match[0]
            return " changed" if match[0].startswith(" now") else ""

        return _FIGURE.sub(figure, line.text[start:stop])

    for match in _SUM.finditer(line.text):
        shown = cast.ends_with(line.text[: match.start()].rstrip(" ("), next(owners, False))
        text += plain(end, match.start()) + (match[0] if shown else match[1])
        end = match.end()
    return structs.replace(line, text=text + plain(end, len(line.text)))
