"""The part of the fight language that every game has."""

from derps_tui.core.adding import add, addable, sides
from derps_tui.core.fiat import (
    auto,
    damage,
    end,
    heal,
    hide,
    mark,
    note,
    real_dice,
    remove,
    reveal,
    roll,
    unmark,
    wait,
)
from derps_tui.core.language import Slot, Verb
from derps_tui.core.setting import FIELDS, set_field


def common_verbs(*newcomer_slots: Slot) -> list[Verb]:
    """`newcomer_slots` are the game's own words for `add`; they go to `Game.newcomer`."""
    amount = (Slot("amount", "number", required=True, least=1), Slot("to", "who", "to"))
    adding = (
        Slot("count", "number", least=1),
        Slot("name", "name", required=True, choices=addable),
        Slot("side", "name", "side", choices=sides),
        *newcomer_slots,
        Slot("at", "name", "at"),
        Slot("hidden", "flag", words=("hidden",)),
        Slot("player", "flag", words=("player",)),
    )
    setting = (
        Slot("field", "word", required=True, choices=lambda s, _: s.game.fields | FIELDS),
        Slot("value", "text", required=True),
    )
    marking = (
        Slot("text", "text", required=True, choices=lambda s, _: s.game.known_conditions),
        Slot("rounds", "number", "for", words=("rounds", "round"), least=1),
    )
    marked = Slot(
        "text", "text", required=True, choices=lambda s, c: s.game.conditions(c) if c else []
    )
    minutes = Slot("minutes", "number", required=True, words=("minutes", "minute"), least=1)
    ending = (Slot("side", "name", "winner", choices=sides), Slot("including", "whos", "including"))
    rollers = Slot("who", "flag", required=True, words=("everyone", "players", "nobody"))
    text = Slot("text", "text", required=True)
    return [
        Verb("auto", "Let the app play this turn.", auto, (), "optional", fiat=True),
        Verb("add", "Bring someone into the fight.", add, adding, "none", fiat=True),
        Verb("damage", "Harm someone.", damage, amount, "optional", fiat=True),
        Verb("heal", "Mend someone.", heal, amount, "optional", fiat=True),
        Verb("remove", "Take someone out of the fight.", remove, fiat=True),
        Verb("hide", "Send someone to wait in the wings.", hide, fiat=True),
        Verb("reveal", "Bring on someone hidden.", reveal, fiat=True),
        Verb("set", "Change any of someone's figures.", set_field, setting, fiat=True),
        Verb("mark", "Give a condition.", mark, marking, fiat=True),
        Verb("unmark", "Clear a condition.", unmark, [marked], fiat=True),
        Verb("wait", "Move the clock.", wait, [minutes], "none", fiat=True),
        Verb("end", "End the fight and settle the sheets.", end, ending, "none", fiat=True),
        Verb(
            "roll",
            "Roll bare dice into the log.",
            roll,
            [Slot("dice", "name", required=True)],
            "none",
        ),
        Verb("note", "Write in the referee's log.", note, [text], "none", fiat=True, verbatim=True),
        Verb("real", "Say who types real dice.", real_dice, [rollers], "none", fiat=True),
    ]
