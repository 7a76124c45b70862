"""What a game's `screens` package gives the app, and what it is handed in return."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar, runtime_checkable

from msgspec import Struct

from derps_tui.core import defaults, limits
from derps_tui.core.actions import Action
from derps_tui.core.documents import Section
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.library import name_of
from derps_tui.core.log import Viewer
from derps_tui.core.questions import Answer, Option, Question
from derps_tui.core.scene import AnyScene, Scene, World
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import fold, valid_name
from derps_tui.core.view import View
from derps_tui.kit.menu import Menu, Offer, Reply, number_field
from derps_tui.kit.spans import Line

if TYPE_CHECKING:
    from derps_tui.kit.prompt import Prompt
    from derps_tui.kit.shell import Shell

F = TypeVar("F", bound=Fight[Any])
C = TypeVar("C", bound=Combatant)
S = TypeVar("S", bound=Sheet)
L = TypeVar("L")
# Applies a function to the sheet as it is on disk, checks the result, and saves it.
Change: TypeAlias = Callable[[Callable[[Any], object]], None]
LEAST = -limits.NUMBER


@runtime_checkable
class Workshop(World, Protocol):
    """The campaign, as a game's own pages may use it."""

    def settings(self) -> Any: ...

    def update_settings(self, change: Callable[[Any], object]) -> object: ...

    def written(self, game: AnyGame) -> Iterator[tuple[str, dict[str, Any], Sheet | None]]:
        """Each sheet, and each combatant in an encounter: its name, its keys as they are written,
        and its sheet unless it has a fault.
        """

    def watched(self) -> list[Path]:
        """The settings, the packs and the sheets."""


@runtime_checkable
class Drafting(Protocol):
    """The wizard, whose draft also holds what is half typed on a page that it opened."""

    unfinished: dict[str, str]

    def keep_draft(self) -> None: ...


class Tracking(Protocol):
    """The tracker, as its board sees it."""

    prompts: "list[Prompt]"

    @property
    def shell(self) -> "Shell": ...

    @property
    def view(self) -> View: ...

    @property
    def player(self) -> Combatant | None:
        """Whoever's turn it is, if this user may play it."""

    @property
    def browsing(self) -> bool:
        """Whether the arrows are the roster's."""

    def offers(self) -> list[Offer]: ...

    def chances(self, actions: Sequence[Action]) -> list[str]:
        """Each as a percentage; empty if there is none to be known, and a dash if it is refused."""

    def choose(self, offer: Offer) -> None: ...

    def submit(self, action: Action) -> None:
        """Carry it out at once, leaving any menu open."""


class Building(Protocol):
    """The encounter builder, as a game's own keys and pages see it."""

    encounter: Any
    game: AnyGame

    @property
    def world(self) -> World: ...

    @property
    def can_undo(self) -> bool: ...

    def change(self, change: Callable[[Any], object]) -> None: ...

    def undo(self) -> None: ...

    def watched(self) -> list[Path]: ...

    def reload(self) -> None: ...


class Board:
    """What a game draws beside the order: a map, pairs or stages. This one draws nothing."""

    fills = False  # it wants most of a wide window, as a map does

    def __init__(self, tracker: Tracking) -> None:
        self.tracker = tracker

    def width(self, available: int) -> int:
        """0 while there is nothing to draw."""
        return 0

    def height(self) -> int:
        """The rows that it would like."""
        return 0

    def draw(self, width: int, height: int) -> list[Line]:
        return []

    def key(self, key: str) -> bool:
        """The first look at every key. Says whether it was taken."""
        return False

    def release(self, click: object) -> None:
        """The mouse button came up: the end of a drag."""

    def offers(self) -> list[Offer]:
        return []


class Inventory(Struct, frozen=True, kw_only=True):
    """For a game in which people own things."""

    sections: Callable[[AnyScene], list[Section]]  # who has what, and what is on offer
    # The same in two parts, with a line to each thing. The flag is for the referee's eyes.
    itemised: Callable[[AnyScene, bool], tuple[list[Section], list[Section]]]
    offers: Callable[[AnyScene], list[Offer]]
    spoils: Callable[[AnyScene], Section]  # what the fallen carry
    found: Callable[[AnyScene, str, bool], Iterator[Offer]]  # see `table_results.offers_in`


class Screens(Struct, Generic[F, C, S, L], frozen=True, kw_only=True):
    """At a seat, the fight holds only what players may know, and the offers are narrowed to those
    that are not `privileged` and whose actions the seat may take.
    """

    # The keys of a running fight, given whoever's turn it is if this user may play it. The one on
    # `enter` is the likely action.
    offers: Callable[[Scene[F, L], C | None], list[Offer]]
    closing_offers: Callable[[Scene[F, L]], list[Offer]] = defaults.nobody  # once it is over
    combatant_offers: Callable[[Scene[F, L], C], list[Offer]] = defaults.nobody  # on their page
    # Asks what else the game needs, to `add` someone made on the spot.
    stranger: Callable[[Scene[F, L], Action], Reply] = lambda _, action: action
    board: Callable[[Tracking], Board] = Board
    inventory: Callable[[], Inventory] | None = None  # called only when it is needed
    # Strips the fallen, if they carry anything. The function given is handed the action.
    looting: Callable[[Scene[F, L], Callable[[Action], Reply]], Offer | None] = defaults.nothing
    edits: Callable[[S, Workshop, Change], list[Offer]] = defaults.nobody  # one for each field
    sheet_offers: Callable[[S, Workshop, Change], list[Offer]] = defaults.nobody
    # The wizard's menu for a question, where the usual one will not do.
    question: Callable[[Question, S, Workshop, Callable[[Answer], Reply]], Menu | None] = (
        defaults.nothing
    )
    encounter_offers: Callable[[Building], list[Offer]] = defaults.nobody
    # Rows on the settings screen, each with its value as `detail`. The change is to the settings.
    settings_offers: Callable[[Workshop, Change], list[Offer]] = defaults.nobody


AnyScreens = Screens[Any, Any, Any, Any]


def permitted(offer: Offer, allows: Callable[[Action], bool], viewer: Viewer) -> bool:
    """Whether a user is shown it, on the screens and in line mode alike."""
    if isinstance(offer.then, Action):
        return allows(offer.then)
    return not offer.privileged or viewer is Viewer.REFEREE


# Offers that edit one field of a sheet, for `Screens.edits`


def edit_number(label: str, field: str, sheet: Any, change: Change, least: int = LEAST) -> Offer:
    def save(number: int) -> None:
        change(lambda sheet: setattr(sheet, field, number))

    now = getattr(sheet, field)
    return Offer("", label, lambda: number_field(label, save, least, now), str(now))


def edit_text(label: str, field: str, sheet: Any, change: Change, prose: bool = False) -> Offer:
    def save(text: str) -> None:
        change(lambda sheet: setattr(sheet, field, text))

    now = getattr(sheet, field)
    title, shown = f"{sheet.name}: {label.lower()}" if prose else label, " ".join(now.split())
    menu = partial(Menu, title, typed=save, text=now if prose else shown, prose=prose)
    return Offer("", label, menu, shown)


def edit_list(
    label: str,
    field: str,
    sheet: Any,
    change: Change,
    options: Callable[[], Sequence[Option]],
    invent: Callable[[str, Callable[[Any], None]], Reply] | None = None,
) -> Offer:
    """Add to a list from `options`, or drop from it. `invent` makes a row for a new name."""
    held = [name_of(item) for item in getattr(sheet, field)]

    def add(item: object) -> None:
        change(lambda sheet: getattr(sheet, field).append(item))

    def typed(name: str) -> Reply:
        known = [option.value for option in options() if fold(option.value) == fold(name)]
        if invent and not known:
            return invent(valid_name(name), add)
        add(known[0])
        return None

    def drop(name: str) -> None:
        def without(sheet: Any) -> None:
            items = getattr(sheet, field)
            for item in [item for item in items if name_of(item) == name][:1]:
                items.remove(item)

        change(without)

    def menu() -> Menu:
        offers = [Offer("", f"drop {name}", partial(drop, name), role="warning") for name in held]
        others = [option for option in options() if option.value not in held]
        offers += [Offer("", o.value, partial(add, o.value), o.detail) for o in others]
        title = f"{label}: add or drop" + ", or type a new name" * bool(invent)
        return Menu(title, offers, typed=typed if invent else None)

    return Offer("", label, menu, ", ".join(held) or "none")
