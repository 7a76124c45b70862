"""When a forecast has played enough. Work is counted and never timed, so a seed fixes the answer.

Looking after every fight would stop on lucky runs and overstate the precision, so there are only a
few looks, and the rule goes by the margin's width, never by which side is ahead.
"""

USUAL_FIGHTS, FEWEST_FIGHTS = 10_000, 20
LOOKS = 20, 40, 80, 120, 200, 300, 420, 600, 800, 1200, 1600, 2400, 3200, 4800, 6400, USUAL_FIGHTS
SHARP, ROUGH = 0.01, 0.05  # margins: all that is wanted, and what will do once effort has run out
OVERTIME = 10  # times the affordable number, to get as far as a rough margin


def is_enough(fights: int, margin: float, affordable: int) -> bool:
    """Asked at each of `LOOKS`."""
    following = next((look for look in LOOKS if look > fights), 0)
    if not following or margin <= SHARP:
        return True
    overtime = OVERTIME if margin > ROUGH and affordable > FEWEST_FIGHTS else 1
    return following > affordable * overtime
