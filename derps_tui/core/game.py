"""What a game gives the app: a few small parts, each a set of typed functions.

There is no shared turn engine, since the games differ too much. An expansion replaces only the
functions that it changes, with `structs.replace`. Menus and boards are in `controls.screens`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from derps_tui.core import defaults
from derps_tui.core.about import About
from derps_tui.core.actions import Action, Due, Verb
from derps_tui.core.changes import Bounds, Fields
from derps_tui.core.clock import pass_time
from derps_tui.core.documents import Document, Section, Track
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight, Mark
from derps_tui.core.library import Library
from derps_tui.core.questions import Answers, Die, take_die
from derps_tui.core.scene import AnyScene, Scene
from derps_tui.core.sheet import Encounter, Sheet

F = TypeVar("F", bound=Fight[Any])
C = TypeVar("C", bound=Combatant)
S = TypeVar("S", bound=Sheet)
L = TypeVar("L", bound=Library[Any])


class Characters(Struct, Generic[S, L], frozen=True, kw_only=True):
    """Sheets, away from any fight."""

    sheet_type: type[S]
    blank: Callable[[str, str], S]  # given the game's id and a name
    create: Callable[[S, Answers, L], None]  # fills in a blank sheet, question by question
    check: Callable[[S, L], None]  # respells names as the tables do, and refuses what is illegal
    summary: Callable[[S, L], str]
    describe: Callable[[S, L], list[Section]]
    tracks: Callable[[S, L], Sequence[Track]] = defaults.nobody  # boxes for the printed sheet
    improve: Callable[[S, Sequence[str], L], str]  # `derps advance`; says what was done
    rest: Callable[[S], str]
    # The options of `derps new`, under the topics of the questions that they answer.
    by_topic: Callable[[dict[str, list[str]], L], dict[str, list[str]]] = defaults.the_first
    json: Callable[[S, L], Fields] = defaults.no_fields  # beyond, or in place of, the file's keys


class Joining(Struct, Generic[F, C, S, L], frozen=True, kw_only=True):
    """From sheets to combatants, and back."""

    enlist: Callable[[S, L], C]  # with their own copy of every number that the rules will need
    sheet_of: Callable[[C, L], S]  # unhurt
    refresh: Callable[[C], None]  # makes a copy of a combatant unhurt, and new to the fight
    # For `add`: (scene, name, one of a known kind or None, **the game's own slots).
    newcomer: Callable[..., C]
    followers: Callable[[Scene[F, L], C], Sequence[C]] = defaults.nobody
    # An absent follower of that name, who is about to be the next to join.
    called_back: Callable[[Scene[F, L], str], C | None] = defaults.nothing
    # Before newcomers are named: hides those who are where the party has not been.
    approach: Callable[[Scene[F, L], Sequence[C]], None] = defaults.nothing
    # Places those who have just joined or been revealed.
    arrive: Callable[[Scene[F, L], Sequence[C]], None] = defaults.arrive_nowhere


class Keeping(Struct, Generic[C, S, L], frozen=True, kw_only=True):
    """The fields of a sheet that play changes. See `core.keeping`."""

    owned: Sequence[str] = ()  # numbers and lists, read from the sheet and written in every step
    glance: dict[str, str] = {}  # those of them to list beside each of the party, and as what
    lasting: Sequence[str] = ()  # what a battle does, which arrives when it ends
    figures: Sequence[str] = ()  # what play never writes, and follows only outside a battle
    carried: Callable[[C, L], Fields]  # all three as the combatant has them, in the sheet's form
    take: Callable[[C, S, Collection[str], L], None]  # the reverse, for just the fields named
    bounds: Callable[[S], Bounds] = defaults.no_fields  # where they are not the limits of a number
    tidy: Callable[[S, L], None] = defaults.nothing  # mends what depended on a field just changed


class Turns(Struct, Generic[F, C, L], frozen=True, kw_only=True):
    fight_type: type[F]
    encounter_type: type[Encounter] = Encounter
    begin: Callable[[Any, L], F]  # an encounter's fight, before anybody has joined
    order: Callable[[F], list[C]]  # who is still to go in this phase, the current one first
    turn: Callable[[F], C | None] | None = None  # if there is a quicker way than `order`
    advance: Callable[[Scene[F, L]], None]  # moves the phase and round on, after every action
    # Applies the end, and words each combatant's `outcome`. It is given the fled who share in it.
    finish: Callable[[Scene[F, L], Sequence[C]], None]
    decided: Callable[[F], bool] = defaults.one_side_left  # whether to offer to end it
    # A battle begins, at round 1: set its first phase. By default, the one that `begin` gives.
    ready: Callable[[Scene[F, L]], None] = defaults.first_phase
    calm: Callable[[Scene[F, L]], None] = defaults.nothing  # now `free`: clear the battle's marks
    recover: Callable[[Scene[F, L], C], None] = defaults.rest_as_a_sheet  # one of the living rests
    before_rest: Callable[[Scene[F, L], int], None] = defaults.nothing  # given rounds; may object
    # In `free`, the sheets have had news. It is no step, so nobody may join or leave.
    follow: Callable[[Scene[F, L]], None] = defaults.nothing
    wait: Callable[[Scene[F, L], int], None] = pass_time  # given rounds
    seconds_per_round: int = 10
    waits_in_battle: bool = True
    rolled_phases: Sequence[str] = ()  # in which it is nobody's turn, and dice move things on
    due: Callable[[F], Sequence[Due]] = defaults.nobody  # the rolls that `rolled` gives dice for
    rewards: str = ""  # what the winners earn, if anything


class Harm(Struct, Generic[F, C, L], frozen=True, kw_only=True):
    states: Sequence[str]
    damage: Callable[[Scene[F, L], C, int], None]
    heal: Callable[[Scene[F, L], C, int], None]
    set_state: Callable[[C, str], None] = defaults.set_state
    known_conditions: Sequence[str] = ()
    conditions: Callable[[C], list[str]] = defaults.conditions
    mark: Callable[[Scene[F, L], C, Mark], None] = defaults.mark
    unmark: Callable[[Scene[F, L], C, str], None] = defaults.unmark


class Row(Struct):
    """One combatant in the tracker."""

    gauge: tuple[int, int]  # how much fight is left in them, and the most there can be
    figure: str  # the gauge in numbers
    cells: Sequence[str] = ()  # under `Showing.columns`
    status: Sequence[str] = ()
    done: bool = False


class Showing(Struct, Generic[F, C], frozen=True, kw_only=True):
    """A fight in words and figures. For players, it is given only what they may know."""

    gauge_title: str
    columns: Sequence[str] = ()
    state_width: int = 22  # kept for State before `columns` get any room in a narrow tracker
    essential: tuple[str, ...] = ()  # columns that join the state, where they do not fit
    phase_title: Callable[[F], str]
    lineup: Callable[[F], list[C]]  # everyone, in the tracker's order
    row: Callable[[F, C], Row]
    details: Callable[[F, C], list[Section]]
    json: Callable[[F, C], Fields]
    # The board in words, and in plain characters, given whose turn it is. Never the hidden.
    survey: Callable[[F, C | None], Sequence[Section]] = defaults.nobody
    picture: Callable[[F, C | None], Sequence[str]] = defaults.nobody
    # The fight less what the players have not seen of the place. It must not change the one given.
    for_players: Callable[[F], F] = defaults.the_same
    fight_json: Callable[[F], Fields] = defaults.no_fields
    here: Callable[[F], Sequence[Section]] = defaults.nobody  # the referee's notes on this spot


DOWN = ("unconscious", "defeated", "dead")
Fell = Callable[[Any, Any], bool]  # given someone at the start and at the end


def is_down(before: Any, after: Any) -> bool:
    return after.state in DOWN


class Endings(Protocol):
    """Where a fight that is worked out exactly puts each way that it can end."""

    rounds: defaultdict[int, float]  # the chance of being decided in so many rounds

    def count(
        self, start: Fight[Any], end: Fight[Any], fell: Fell, rounds: int, weight: float = 1
    ) -> None: ...


class Shortcut(Struct):
    """Lets simulated fights share the first phase of a round, where that throws no dice."""

    before: Callable[[Any], object]  # all of the fight that settles how it goes, or None
    after: Callable[[Any], Any]  # all that it changed
    again: Callable[[Any, Any], Any]  # the fight, with those changes made
    rounds: int  # for how many it pays


class Playbook(Struct):
    """For forecasting one fight."""

    choose: Callable[[AnyScene, Any], Action]
    tactics: str  # what it assumes, in words
    fell: Fell = is_down
    aftermath: Callable[[AnyScene], None] | None = None
    cost: int = 1  # of one turn, beside a plain exchange of blows
    idle: Action | None = None  # a choice that changes nothing, so that the order stands after it
    vigour: Callable[[Any], object] | None = None  # what can mend in someone with no die rolled
    # All that settles whose turn it is and what they choose, so that a choice is made only once.
    situation: Callable[[Any], object] | None = None
    shortcut: Shortcut | None = None  # quicker than comparing whole fights
    # Works the fight out without simulating it, pausing often. It may change the scene's fight.
    exact: Callable[[AnyScene, Endings], Iterator[None]] | None = None


class Tactics(Struct, Generic[F, C, L], frozen=True, kw_only=True):
    """How the app plays the game's turns. Tactics only choose."""

    # The action of whoever's turn it is; or with nobody's, the roll that moves the phase on.
    choose: Callable[[Scene[F, L], C | None], Action]
    preliminaries: Sequence[str] = ()  # verbs after which `auto` goes on with the same turn
    playbook: Callable[[Scene[F, L]], Playbook] | None = None
    rooms: Callable[[F], Sequence[str]] = defaults.nobody  # the parts of a place with foes in them
    enter: Callable[[Scene[F, L], str], None] = defaults.nothing  # takes the party into one
    no_forecast: str = ""  # without a playbook, why there is none


class Game(Struct, Generic[F, C, S, L], frozen=True, kw_only=True):
    about: About
    library_type: type[L]
    characters: Characters[S, L]
    joining: Joining[F, C, S, L]
    keeping: Keeping[C, S, L]
    turns: Turns[F, C, L]
    harm: Harm[F, C, L]
    showing: Showing[F, C]
    verbs: Mapping[str, Verb]
    # For `set`. Each gives the new value, which for an NPC is private unless it is `plain`.
    fields: Mapping[str, Callable[[Scene[F, L], C, str], object]]
    tactics: Tactics[F, C, L] | None = None
    # The rules for a Discord server, a document to each channel, given the house rules in force.
    channels: Callable[[L, Sequence[str]], Sequence[Document]] = defaults.nobody
    # An encounter from another tool's JSON, given the game's id, a spare name and the party.
    importer: Callable[[object, str, str, Sequence[str]], Encounter] | None = None

    @property
    def id(self) -> str:
        return self.about.id

    @property
    def title(self) -> str:
        return self.about.title

    def admits(self, game: str) -> bool:
        """Whether that game's characters and packs can be used in this one."""
        return game in (self.about.id, *self.about.expands)

    def check_admits(self, sheet: Sheet) -> None:
        if not self.admits(sheet.game):
            raise Refusal(f"{sheet.name} is a {sheet.game} character, and this is {self.id}.")

    def dues(self, fight: F) -> Sequence[Due]:
        """What the referee has called for comes first, and stands in for the same roll."""
        own = () if fight.over else self.turns.due(fight)
        if not fight.awaited:
            return own
        called = [Due(each.line, each.dice, False, each.secret) for each in fight.awaited]
        taken = {(die.who, die.purpose) for due in called for die in due.dice}
        return called + [d for d in own if taken.isdisjoint((x.who, x.purpose) for x in d.dice)]

    def owed(self, fight: F) -> list[tuple[Die, Due]]:
        """The dice that have still to come."""
        spare = list(fight.given)
        dice = ((die, due) for due in self.dues(fight) for die in due.dice)
        return [(die, due) for die, due in dice if not (spare and take_die(spare, die))]

    def catch_up(self, scene: AnyScene, done: Action) -> None:
        from derps_tui.core import by_post

        by_post.catch_up(scene, done)

    def turn(self, fight: F) -> C | None:
        turns = self.turns
        if fight.phase == "free":
            return None
        return turns.turn(fight) if turns.turn else next(iter(turns.order(fight)), None)


AnyGame = Game[Any, Any, Any, Any]
