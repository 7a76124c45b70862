"""How many of one foe, or ally, bring the party's chance nearest to the one that is wanted."""

from collections.abc import Callable, Generator, Iterable

from msgspec import Struct, structs

from derps_tui.core.encounters import muster, read_entry
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.scene import World
from derps_tui.core.sheet import Encounter
from derps_tui.core.text import fold
from derps_tui.forecast.forecaster import Forecaster
from derps_tui.forecast.results import Forecast
from derps_tui.forecast.simulation import QuickDice, Work
from derps_tui.forecast.stopping import FEWEST_FIGHTS

MOST_OF_A_KIND = 128
LOOKS = 4, 6, 12, 24, 48, 100, 200, 600  # fights
NEAR, MOST_SETTLED = 0.17, 3  # a miss that will do if the margin covers it; and tries at one
FINEST = 8  # among vast fights, numbers nearer than one part in this are not told apart


class Trial(Struct):
    count: int
    chance: float
    margin: float


class Balance(Struct, kw_only=True):
    """`derps odds --balance --json` prints this."""

    name: str
    side: str  # whose chance it is
    wanted: float
    count: int
    chance: float
    margin: float
    reached: bool  # false if even the most that were tried, or that fit, are too few
    tried: list[Trial]


class Balancer:
    def __init__(
        self,
        encounter: Encounter,
        entry: int,
        game: AnyGame,
        world: World,
        house_rules: list[str],
        seed: int,
        play: Callable[[Forecaster, int], Iterable[object]] = Forecaster.up_to,
    ) -> None:
        self._play = play
        self._placement, sheet = read_entry(encounter.combatants[entry], game, world)
        if self._placement.character:
            raise Refusal(f"{sheet.name} has a sheet, and so can be in a fight only once.")
        self.name = sheet.name
        self._encounter, self._entry = encounter, entry
        self._game, self._world, self._house_rules, self._seed = game, world, house_rules, seed
        self._trials: dict[int, Forecaster] = {}
        self.trying, self.too_few = 1, 0
        self.result: Balance | None = None

    def work(self, wanted: float) -> Work:
        """Double the number until it is too many, then halve the gap."""
        too_few, enough = 0, MOST_OF_A_KIND + 1
        while enough - too_few > (too_few // FINEST if self._is_vast(too_few) else 1):
            doubling = enough > MOST_OF_A_KIND
            self.trying = max(1, 2 * too_few) if doubling else (too_few + enough) // 2
            try:
                is_enough = yield from self._is_enough(self.trying, wanted)
            except Refusal:
                if not self._trials:
                    raise
                is_enough = True  # the map or the roster is full
            too_few, enough = (too_few, self.trying) if is_enough else (self.trying, enough)
            self.too_few = too_few
        nearest = [count for count in (too_few, enough) if count in self._trials]
        chosen = yield from self._nearest(nearest, wanted, reached=enough in self._trials)
        tried = {count: self._trial(count) for count in sorted(self._trials)}
        best = tried[chosen]
        self.result = Balance(
            name=self.name,
            side=self._forecast(best.count).home,
            wanted=wanted,
            reached=enough in tried,
            tried=list(tried.values()),
            **structs.asdict(best),
        )

    def _nearest(
        self, counts: list[int], wanted: float, reached: bool
    ) -> Generator[None, None, int]:
        """The search went by few fights. Play on with its answer, and step aside if it is off."""

        def miss(count: int) -> float:
            return abs(self._trial(count).chance - wanted)

        count, settled = min(counts, key=miss), list[int]()
        while 1 <= count <= MOST_OF_A_KIND and count not in settled and len(settled) < MOST_SETTLED:
            try:
                yield from self._muster(count)
            except Refusal:
                break
            usual = int(1 / self._trials[count].share)
            yield from self._up_to(count, max(12, min(100, 2 * usual), min(LOOKS[-1], usual // 2)))
            settled.append(count)
            if not reached or miss(count) <= min(NEAR, self._trial(count).margin):
                break
            step = count // FINEST if self._is_vast(count) else 1
            count += -step if self._suffices(count, wanted) else step
        return min(settled, key=miss)

    def _is_vast(self, count: int) -> bool:
        return count >= 2 * FINEST and self._trials[count].share * FEWEST_FIGHTS > 1

    def _up_to(self, count: int, fights: int) -> Work:
        forecaster = self._trials[count]
        if forecaster.exact:
            yield from forecaster.begin()
        else:
            yield from (None for _ in self._play(forecaster, fights))

    def _muster(self, count: int) -> Work:
        self.trying = count
        if count not in self._trials:
            entries = list(self._encounter.combatants)
            entries[self._entry] = entries[self._entry] | {"count": count, "hidden": False}
            encounter = structs.replace(self._encounter, combatants=entries)
            fight = muster(encounter, self._game, self._world, self._house_rules, QuickDice()).fight
            yield
            self._trials[count] = Forecaster(self._game, fight, self._world, self._seed)

    def _is_enough(self, count: int, wanted: float) -> Generator[None, None, bool]:
        """Plays only as many fights as it takes to tell."""
        yield from self._muster(count)
        for fights in LOOKS:
            yield from self._up_to(count, fights)
            trial, usual = self._trial(count), int(1 / self._trials[count].share)
            most = max(4, min(24, usual // 2), usual // 8)
            if abs(trial.chance - wanted) > trial.margin or fights >= most:
                break
        return self._suffices(count, wanted)

    def _suffices(self, count: int, wanted: float) -> bool:
        allies = fold(self._forecast(count).home) == fold(self._placement.on_side)
        chance = self._trial(count).chance
        return chance >= wanted if allies else chance <= wanted

    def _forecast(self, count: int) -> Forecast:
        forecast = self._trials[count].forecast()
        assert forecast
        return forecast

    def _trial(self, count: int) -> Trial:
        forecast = self._forecast(count)
        chance = forecast.wins[forecast.home]
        return Trial(count, chance, forecast.margin_of(chance))
