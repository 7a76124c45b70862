"""A forecast in words and figures, for the screens and the command line alike."""

from math import ceil, inf

from derps_tui.core.text import counted, percent
from derps_tui.forecast.balance import Balance
from derps_tui.forecast.results import Forecast, Risk

# Each word, its role on screen, the least chance of winning that earns it, and the most that any
# one of the party may risk death. The scale is ours.
DANGER = (
    ("trivial", "good", 0.99, 0.02),
    ("easy", "good", 0.90, 0.15),
    ("fair", "good", 0.70, 1),
    ("hard", "warning", 0.60, 1),
    ("even", "warning", 0.40, 1),
    ("deadly", "bad", 0.10, 1),
    ("hopeless", "bad", 0.00, 1),
)
TAIL = 0.005  # of the fights at each end, which the chart lumps with their neighbours


def danger(forecast: Forecast) -> tuple[str, str]:
    """A plain word for what the party faces, and its role."""
    if 1 - sum(forecast.rounds.values()) > 0.5:
        return "stalemate", "warning"
    wins, worst = round(forecast.wins[forecast.home], 2), most_at_risk(forecast)
    dies = worst.dies if worst else 0
    return next(
        (word, role) for word, role, least, most in DANGER if wins >= least and dies <= most
    )


def catch(forecast: Forecast) -> str:
    """Why the word is worse than the chance of winning would make it, if it is."""
    wins, worst = round(forecast.wins[forecast.home], 2), most_at_risk(forecast)
    by_chance_alone = next(word for word, _, least, _ in DANGER if wins >= least)
    if not worst or danger(forecast)[0] in (by_chance_alone, "stalemate"):
        return ""
    win = "A sure win" if by_chance_alone == "trivial" else "A likely win"
    return f"{win}, but {worst.name} dies in {percent(worst.dies)} of fights."


def most_at_risk(forecast: Forecast) -> Risk | None:
    ours = [risk for risk in forecast.combatants if risk.side == forecast.home and not risk.out]
    return max(ours, key=lambda risk: (risk.dies, risk.falls), default=None)


def with_margin(chance: float, margin: float) -> str:
    """The margin is rounded up, so that it never claims too much."""
    tenths = ceil(margin * 1000)
    points = tenths / 10 if tenths < 10 else ceil(tenths / 10)
    return percent(chance) + (f" +/-{points}" if margin else "")


def outcomes(forecast: Forecast) -> list[tuple[str, float, str]]:
    """Each side, the party first, then any draw: its name, its chance, and that in words."""
    found = sorted(forecast.wins.items(), key=lambda each: each[0] != forecast.home)
    found += [("draw", forecast.draw)] if forecast.draw else []
    return [(side, p, with_margin(p, forecast.margin_of(p))) for side, p in found]


def basis(forecast: Forecast) -> str:
    fights = forecast.fights
    words = f"{fights:,} fight{'s' * (fights > 1)}" if fights else "exact"
    if forecast.revealed:
        return f"{words}, with {forecast.revealed} hidden"
    return f"{words}, without {forecast.hidden} hidden" if forecast.hidden else words


def _rounds_by(forecast: Forecast, share: float) -> int:
    """The round by which that share of the decided fights have ended."""
    left = share * sum(forecast.rounds.values())
    for rounds, chance in forecast.rounds.items():
        if (left := left - chance) <= 0:
            return rounds
    return max(forecast.rounds)


def usual_length(forecast: Forecast) -> str:
    return f"about {counted(_rounds_by(forecast, 0.5), 'round')}" if forecast.rounds else "no end"


def length_bars(forecast: Forecast, most: int) -> list[tuple[str, float]]:
    """At most that many spans of rounds, each with the chance that the fight ends in it."""
    if not forecast.rounds or most < 1:
        return []
    first, last = _rounds_by(forecast, TAIL), _rounds_by(forecast, 1 - TAIL)
    step = ceil((last - first + 1) / most)
    bars = []
    for low in range(first, last + 1, step):
        high = low + step - 1
        least, greatest = 0 if low == first else low, inf if high >= last else high
        lumped = [rounds for rounds in forecast.rounds if least <= rounds <= greatest]
        start, end = min([low, *lumped]), max([high, *lumped])
        label = f"{start}+" if end > high else f"{start}-{end}" if end > start else str(start)
        bars.append((label, sum(forecast.rounds[rounds] for rounds in lumped)))
    return bars


def balance_words(balance: Balance) -> str:
    """The best number, and its neighbours."""
    name, side, count, wanted = balance.name, balance.side, balance.count, percent(balance.wanted)
    if not balance.reached:
        given = f"that many give {percent(balance.chance)}"
        return f"No number of {name} up to {count} brings {side} to {wanted}: {given}."
    near = [trial for trial in balance.tried if abs(trial.count - count) == 1]
    beside = ", ".join(
        f"{with_margin(trial.chance, trial.margin)} with {trial.count}" for trial in near
    )
    chance = with_margin(balance.chance, balance.margin) + (f" ({beside})" if beside else "")
    return f"{name} x{count} is nearest to {wanted}: {side} {chance}."
