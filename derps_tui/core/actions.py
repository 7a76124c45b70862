"""Actions, and the verbs that they are made with.

Keys, tactics, scripts and seats all end in an `Action`. A verb is declared once, as slots, and the
parser, the notation, completion, help and a seat's rights all read that declaration.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec import Struct, structs

from derps_tui.core.fight import Combatant
from derps_tui.core.log import Preview
from derps_tui.core.questions import Die

if TYPE_CHECKING:
    from derps_tui.core.scene import AnyScene


class Action(Struct, frozen=True):
    """People are given by their exact names, so one action fits any copy of the fight."""

    verb: str
    actor: str = ""  # without one, whoever's turn it is
    arguments: Mapping[str, Any] = {}  # by slot, less those left empty
    dice: tuple[int | None, ...] = ()  # None is for the app to roll
    anyway: bool = False
    odds: bool = False
    secret: bool = False
    others: tuple[str, ...] = ()  # who do the same after the actor, in the same step

    def given(self, **arguments: object) -> Self:
        """The same, with more arguments."""
        return structs.replace(self, arguments=_plain({**self.arguments, **arguments}))


def act(verb: str, actor: Combatant | None = None, /, **arguments: object) -> Action:
    return Action(verb, actor.name if actor else "", _plain(arguments))


def act_for(verb: str, people: Sequence[Combatant], /, **arguments: object) -> Action:
    """One step for one or more people."""
    first, *others = [who.name for who in people] or [""]
    return Action(verb, first, _plain(arguments), others=tuple(others))


def _plain(arguments: Mapping[str, Any]) -> dict[str, Any]:
    given = {}
    for slot, value in arguments.items():
        if isinstance(value, Combatant):
            value = value.name
        elif isinstance(value, list | tuple):
            value = [each.name if isinstance(each, Combatant) else each for each in value]
        if value or (value == 0 and slot != "extra"):
            given[slot] = value
    return given


class Due(Struct):
    """A roll that is next, and all the dice that it is known to need."""

    action: Action | str
    dice: Sequence[Die]
    public: bool = True  # whether players may be told what its dice are for
    secret: bool = False  # or that it is due at all


UNDO, REDO = Action("undo"), Action("redo")


class Slot(Struct, frozen=True):
    """One argument. Without a `keyword` it comes straight after the verb.

    A rule gets combatants for `who` and `whos`, strings for `name` and `names`, and for a `flag`
    whichever of its `words` was given. An `amount` or a `duration` may be dice in an action; a rule
    gets a number or a `Duration`. A duration's one word is the unit of a bare number.
    """

    name: str
    kind: Literal[
        "who", "whos", "name", "names", "number", "amount", "duration", "word", "text", "flag"
    ]
    keyword: str = ""
    required: bool = False
    words: tuple[str, ...] = ()
    least: int = 0
    choices: "Callable[[AnyScene, Any], Iterable[str]] | None" = None  # for completion
    referees: str = ""  # if no seat may use it, what it does: "Only the referee can ..."
    # What a name typed without quotes means, given the line's other arguments. It may refuse.
    meant: "Callable[[AnyScene, str, Mapping[str, Any]], str] | None" = None

    @property
    def unit(self) -> str:
        return self.words[0] if self.words else "round"

    @property
    def keywords(self) -> tuple[str, ...]:
        return self.words if self.kind == "flag" else (self.keyword,) * bool(self.keyword)

    def usage(self) -> str:
        shown = {"who": "WHO", "whos": "WHO, ...", "flag": "|".join(self.words)}
        shown |= {"number": "N", "amount": "N", "duration": "N UNIT"}
        word = "NAME" if self.name == self.keyword else self.name.upper()
        word = "PLACE" if self.name == "at" else word
        value = shown.get(self.kind, word + ", ..." * (self.kind == "names"))
        text = f"{self.keyword} {value}".strip()
        return text if self.required else f"[{text}]"


# The referee's own modifier. In an action and to a rule, the two are one signed number, `extra`.
ADJUSTMENTS = tuple(
    Slot(word, "number", word, referees="give a bonus or a penalty") for word in ("plus", "minus")
)
PASS_ALL = Slot("everyone", "flag", words=("all",), referees="pass for everyone")


def in_play(scene: "AnyScene", who: Combatant, arguments: Mapping[str, Any]) -> bool:
    return not who.hidden and who.state not in ("dead", "fled")


class Verb:
    """`run(scene, subject, **arguments)`. `preview` takes the same and changes nothing.

    The subject is whoever's `turn` it must be; `anyone`, by default whoever's turn it is; the same
    but perhaps nobody (`optional`); only someone `named`; or `none`.
    """

    def __init__(
        self,
        name: str,
        summary: str,
        run: Callable[..., None],
        slots: Sequence[Slot] = (),
        subject: Literal["turn", "anyone", "optional", "named", "none"] = "anyone",
        preview: Callable[..., Preview] | None = None,
        *,
        fiat: bool = False,  # the referee's alone
        verbatim: bool = False,  # the rest of the line is its one argument
        after_the_end: bool = False,  # it works in a finished fight
        free: bool = False,  # a turn's verb that anyone may use when there is no battle
        several: bool = False,  # `A, B: VERB` and `SIDE: VERB` run it for each, in one step
        among: "Callable[[AnyScene, Any, Mapping[str, Any]], bool]" = in_play,  # whom of a side
        targets: str = "",  # a `whos` slot which, if it is filled, gives the subjects
        instead: str = "",  # a slot which, if it is filled, leaves no subject to be assumed
    ) -> None:
        self.name, self.summary, self.run, self.preview = name, summary, run, preview
        self.slots, self.subject = slots, subject
        self.fiat, self.verbatim, self.after_the_end = fiat, verbatim, after_the_end
        self.free, self.several, self.among, self.targets = free, several, among, targets
        self.instead = instead
        self.rolled = [slot for slot in slots if slot.kind in ("amount", "duration")]
        self.people = [slot.name for slot in slots if slot.kind in ("who", "whos")]
        self.blanks: dict[str, object] = {}  # what a rule gets for the slots left empty
        for slot in slots:
            if slot in ADJUSTMENTS:
                self.blanks["extra"] = 0
            else:
                self.blanks[slot.name] = () if slot.kind in ("whos", "names") else None

    def usage(self) -> str:
        slots = [slot.usage() for slot in self.slots if slot not in ADJUSTMENTS]
        return " ".join([self.name, *slots])


def by_slot(action: Action) -> dict[str, Any]:
    """Its arguments, with `extra` as the slot that spells it."""
    arguments = dict(action.arguments)
    if extra := arguments.pop("extra", 0):
        arguments["plus" if extra > 0 else "minus"] = abs(extra)
    return arguments


def open_to_seats(verb: Verb) -> bool:
    """A verb with no subject moves the whole fight on."""
    return not verb.fiat and verb.subject != "none"


def overreach(action: Action, verbs: Mapping[str, Verb], who: Combatant) -> str:
    """Why the player of `who` may not do this, or nothing if they may."""
    if not (verb := verbs.get(action.verb)):
        return f"Only the referee can {action.verb}."
    given = by_slot(action)
    reserved = [f"use `{verb.name}`"] * (not open_to_seats(verb))
    reserved += ["overrule the rules"] * action.anyway + ["roll in secret"] * action.secret
    reserved += [slot.referees for slot in verb.slots if slot.referees and slot.name in given]
    if reserved:
        return f"Only the referee can {reserved[0]}."
    if others := [name for name in (action.actor, *action.others) if name not in ("", who.name)]:
        return f"You play {who.name}, not {others[0]}."
    if action.others:
        return "Only the referee can act for several."
    if action.dice and not who.real_dice:
        return "The app rolls your dice, unless the referee lets you type them."
    return ""
