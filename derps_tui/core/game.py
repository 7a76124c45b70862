"""The protocol that a game fills in. There is no shared turn engine: games differ too much."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from derps_tui.core.clock import pass_time
from derps_tui.core.editing import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight, Mark
from derps_tui.core.language import Verb
from derps_tui.core.lines import Row, Section, Table
from derps_tui.core.menu import Offer, Reply
from derps_tui.core.questions import Answers
from derps_tui.core.results import Bounds
from derps_tui.core.scene import Scene, World
from derps_tui.core.sheet import Encounter, Placement, Settings, Sheet
from derps_tui.core.text import find

F = TypeVar("F", bound=Fight[Any])
C = TypeVar("C", bound=Combatant)
S = TypeVar("S", bound=Sheet)
L = TypeVar("L")


class Game(ABC, Generic[F, C, S, L]):
    """Generic in its fight, its combatant, its sheet and its library of tables."""

    id: str
    title: str
    fight_type: type[F]
    sheet_type: type[S]
    encounter_type: type[Encounter] = Encounter
    table_files: Sequence[str]  # TOML under `games/`, read in this order
    verbs: Mapping[str, Verb]
    fields: dict[str, Callable[[Scene[F], C, str], object]]  # for `set`; each gives the new value
    states: Sequence[str]
    known_conditions: Sequence[str] = ()
    after_the_end: Sequence[str] = ("note", "roll")  # verbs that work in a finished fight
    rolled_phases: Sequence[str] = ()  # in which it is nobody's turn, and dice move things on
    rounds_per_minute: int = 0
    rewards: str = ""  # what the winners earn, if anything
    summary_tables: Sequence[str] = ("Rules",)  # those that make the players' rules summary
    healing_fields: Sequence[str] = ()  # of a sheet: fights raise them, and rests lower them
    gauge_title: str
    columns: Sequence[str] = ()
    state_width: int = 22  # kept for State before `columns` get any room in a narrow tracker

    # Tables

    @abstractmethod
    def library(
        self, tables: list[dict[str, Any]], packs: list[dict[str, Any]], settings: Settings
    ) -> L:
        """Build the library from `table_files`, then the campaign's packs for this game."""

    @abstractmethod
    def tables(self, library: L) -> list[Table]: ...

    def settings_offers(self, settings: Settings, world: World, change: Change) -> list[Offer]:
        """The game's own rows on the settings screen, each with its value as `detail`."""
        return []

    def bestiary(self, library: L) -> Sequence[S]:
        return ()

    def creature(self, name: str, library: L) -> S:
        """For an encounter's `from`. A game may also find those of packs that have gone."""
        return find(name, self.bestiary(library), "creature", lambda c: c.name, False)

    # Characters

    @abstractmethod
    def blank_sheet(self, name: str) -> S: ...

    @abstractmethod
    def create(self, sheet: S, answers: Answers, library: L) -> None:
        """Fill in a blank sheet, question by question."""

    def by_topic(self, options: dict[str, list[str]], library: L) -> dict[str, list[str]]:
        """The options of `derps new`, under the topics of the questions that they answer."""
        return options

    @abstractmethod
    def check_sheet(self, sheet: S, library: L) -> None:
        """Give names the tables' spelling, and refuse what is not legal."""

    @abstractmethod
    def summary(self, sheet: S, library: L) -> str: ...

    @abstractmethod
    def describe(self, sheet: S, library: L) -> list[Section]: ...

    def sheet_json(self, sheet: S, library: L) -> dict[str, Any]:
        """What the sheet's JSON has beyond, or in place of, the file's keys."""
        return {}

    @abstractmethod
    def edits(self, sheet: S, library: L, change: Change) -> list[Offer]: ...

    def sheet_offers(self, sheet: S, library: L, change: Change) -> list[Offer]:
        """The game's own keys on the characters screen: advancing, resting, rolling."""
        return []

    @abstractmethod
    def improve(self, sheet: S, words: Sequence[str], library: L) -> str:
        """`derps advance`. Says what was done."""

    @abstractmethod
    def rest(self, sheet: S) -> str: ...

    def encounter_offers(self, encounter: Any, change: Change) -> list[Offer]:
        """The game's own keys in the encounter builder."""
        return []

    # Joining and leaving a fight

    @abstractmethod
    def enlist(self, sheet: S, library: L) -> C:
        """A combatant with its own copy of every number that the rules will need."""

    @abstractmethod
    def sheet_of(self, who: C, library: L) -> S:
        """The other way round: a sheet for a combatant, unhurt."""

    def recruit(self, sheet: S, placement: Placement, library: L) -> C:
        if not isinstance(sheet, self.sheet_type) or not self.admits(sheet.game):
            raise Refusal(f"{sheet.name} is a {sheet.game} character, and this is {self.id}.")
        who = self.enlist(sheet, library)
        who.player, who.side = placement.is_player, placement.on_side
        who.hidden, who.at, who.real_dice = placement.hidden, placement.at, placement.real_dice
        who.sheet, who.notes = placement.character, sheet.notes
        who.sheet_id = sheet.id if who.sheet else ""
        return who

    def admits(self, game: str) -> bool:
        """Whether that game's characters can fight in this one."""
        return game == self.id

    def followers(self, scene: Scene[F], leader: C) -> Sequence[C]:
        """Those who come along when `leader` joins."""
        return ()

    @abstractmethod
    def newcomer(self, scene: Scene[F], name: str, known: C | None, **details: Any) -> C:
        """For `add`: adjust a known kind, or make someone on the spot."""

    @abstractmethod
    def refresh(self, copy: C) -> None:
        """Make a copy of a combatant unhurt, and new to the fight."""

    @abstractmethod
    def begin(self, encounter: Any, library: L) -> F:
        """The fight before anybody has joined."""

    def arrive(self, scene: Scene[F], arrivals: Sequence[C]) -> None:
        """Place those who have just joined or been revealed."""
        for who in arrivals:
            if who.at:
                raise Refusal(f"{self.title} has no places, so {who.name} cannot be at {who.at}.")

    @abstractmethod
    def finish(self, scene: Scene[F], including: Sequence[C]) -> None:
        """Apply the end of the fight, and word each combatant's `outcome`."""

    @abstractmethod
    def carried(self, who: C) -> dict[str, Any]:
        """The sheet's fields as this combatant has them now. The change in them is settled."""

    def bounds(self, sheet: S) -> Bounds:
        """The least and most of any number that a fight changes."""
        return {}

    def tidy(self, sheet: S) -> None:
        """After settling: drop whatever referred to something that has been taken back."""

    # Playing

    @abstractmethod
    def order(self, fight: F) -> list[C]:
        """Who is still to go in this phase, the current one first."""

    def turn(self, fight: F) -> C | None:
        return next(iter(self.order(fight)), None)

    @abstractmethod
    def play_turn(self, scene: Scene[F], who: C | None) -> None:
        """`auto`: play `who`'s turn with sensible tactics; or, with nobody's, the phase's roll."""

    def decided(self, fight: F) -> bool:
        """Whether to offer to end the fight."""
        return (
            len(fight.sides_standing())
            < 2
            <= len({c.side for c in fight.combatants if not c.hidden})
        )

    @abstractmethod
    def advance(self, scene: Scene[F]) -> None:
        """After every command: move the phase and round on, as far as they go by themselves."""

    @abstractmethod
    def damage(self, scene: Scene[F], who: C, amount: int) -> None: ...

    @abstractmethod
    def heal(self, scene: Scene[F], who: C, amount: int) -> None: ...

    def set_state(self, scene: Scene[F], who: C, state: str) -> None:
        who.state = state

    def mark(self, scene: Scene[F], who: C, mark: Mark) -> None:
        who.mark(mark)

    def unmark(self, scene: Scene[F], who: C, name: str) -> None:
        who.drop(name)

    def conditions(self, who: C) -> list[str]:
        return [mark.name for mark in who.marks]

    def wait(self, scene: Scene[F], minutes: int) -> None:
        pass_time(scene, minutes * self.rounds_per_minute)

    # Showing a fight

    @abstractmethod
    def offers(self, scene: Scene[F]) -> list[Offer]:
        """The game's own keys now. The one on `enter` is the likely action."""

    def closing_offers(self, scene: Scene[F]) -> list[Offer]:
        """The game's own keys once the fight is over."""
        return []

    def stranger(self, scene: Scene[F], line: str) -> Reply:
        """Finish an `add` line for someone made on the spot, asking what the game needs."""
        return line

    def combatant_offers(self, scene: Scene[F], who: C) -> list[Offer]:
        """The game's own keys on the wounds and conditions screen."""
        return []

    @abstractmethod
    def phase_title(self, fight: F) -> str: ...

    @abstractmethod
    def lineup(self, fight: F) -> list[C]:
        """Everyone, in the tracker's order."""

    @abstractmethod
    def row(self, fight: F, who: C) -> Row: ...

    @abstractmethod
    def details(self, fight: F, who: C) -> list[Section]:
        """For the wounds and conditions screen."""

    def survey(self, fight: F) -> list[Section]:
        """The board in words, for line mode and exports. Never mentions the hidden."""
        return []

    def picture(self, fight: F) -> list[str]:
        """The board in plain characters, if it has a shape. Never shows the hidden."""
        return []

    @abstractmethod
    def combatant_json(self, fight: F, who: C) -> dict[str, Any]: ...


AnyGame = Game[Any, Any, Any, Any]
