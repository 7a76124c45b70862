"""From the referee's fight to the only copy of it that players can read.

The hidden and every note are left out, and the rest are numbered afresh, so that no gap shows.
Unless the referee shows numbers, an NPC keeps only the fields listed here: a new field is secret.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import convert, structs, to_builtins

from derps_tui.core.fight import Fight
from derps_tui.export.documents import health_in_words
from derps_tui.play.session import Session
from derps_tui.play.table.hearsay import without_figures
from derps_tui.play.table.messages import LOG_LINES, Asked, Sight, Waiting

Fields = dict[str, Any]
PRIVATE = {"notes", "seat", "arrived", "sheet_id", "former_names", "played", "last_id", "numbers"}
PLAIN_TO_SEE = {"id", "name", "kind", "letter", "side", "state", "at", "marks"}


class Veil(NamedTuple):
    references: set[str]  # fields, at any depth, that hold combatants' ids
    plain_to_see: set[str]  # an NPC's own fields that give away no figures
    private: set[str] = set()  # the fight's own fields that players never get
    stand_in: Callable[[Fields, Fields, bool], None] | None = None  # fight, NPC, is it their turn


def _derps_stand_in(fight: Fields, npc: Fields, to_play: bool) -> None:
    """Strength orders the turns, so it puts an NPC first on their own turn and otherwise last."""
    weakest = to_play == (fight["phase"] == "move")
    players = (who["strength"] for who in fight["combatants"] if who.get("player"))
    npc["strength"] = npc["max_strength"] = 0 if weakest else max(players, default=0) + 1


_DERPS = Veil(
    {"engages", "last_target", "struck", "second_blow", "summoner"},
    {"moved_in", "acted_in", "struck_in", "struck", "engages", "slips_away"},
    stand_in=_derps_stand_in,
)
VEILS = {
    "derps": _DERPS,
    "dungeon-fantasy": _DERPS,
    "durps": Veil(
        {"attacker", "defender", "by", "to"},
        {"fate", "place", "declared", "fleeing"},
        {"latest"},  # may be a secret roll
    ),
    "derp": Veil(
        {"turn", "last_target", "by", "against"},
        {"initiative", "acted_in", "checked_in"},
        {"last_roller"},
    ),
}


def public_ids(fight: Fight[Any]) -> dict[int, int]:
    seen = (who for who in fight.combatants if not who.hidden)
    return {who.id: number for number, who in enumerate(seen, 1)}


def sight(session: Session, numbers: bool) -> Sight:
    game, fight, ids = session.game, session.fight, public_ids(session.fight)
    veil = VEILS[game.id]
    people = [who for who in fight.combatants if not who.hidden]
    order = [ids[who.id] for who in game.order(fight) if who.id in ids]
    lineup = [ids[who.id] for who in game.lineup(fight) if who.id in ids]
    health = {
        ids[who.id]: health_in_words(game.row(fight, who)) if who.state == "up" else ""
        for who in people
        if not (numbers or who.player)
    }
    whole = to_builtins(structs.replace(fight, combatants=people), str_keys=True)
    fields = _renumbered(whole, veil.references | {"id"}, ids)
    ranks = {number: rank for rank, number in enumerate(lineup, 1)}
    for who in fields.get("combatants", []):
        known = PLAIN_TO_SEE | veil.plain_to_see if who["id"] in health else set(who)
        for name in set(who) - (known - PRIVATE):
            del who[name]
        if "sheet" in who:
            who["sheet"] = "own"
        if veil is _DERPS:
            who["tie"] = ranks[who["id"]]  # the real one is made from an id
        if who["id"] in health and veil.stand_in:
            veil.stand_in(fields, who, order[:1] == [who["id"]])
    log = session.log(LOG_LINES, players=True)
    return Sight(
        {name: value for name, value in fields.items() if name not in PRIVATE | veil.private},
        order,
        lineup,
        health,
        log if numbers else without_figures(log, fight),
        _waiting(session, ids),
    )


def _renumbered(value: Any, references: set[str], ids: dict[int, int], is_id: bool = False) -> Any:
    if isinstance(value, dict):
        return {k: _renumbered(v, references, ids, k in references) for k, v in value.items()}
    if isinstance(value, list):
        return [_renumbered(item, references, ids, is_id) for item in value]
    return ids.get(value, 0) if is_id and isinstance(value, int) else value


def _waiting(session: Session, ids: dict[int, int]) -> Waiting | None:
    """What the referee rolls for their own commands is not shown until it is in the log."""
    if not (asking := session.asking) or asking.secret:
        return None
    owner = session.fight.with_id(asking.question.owner)
    if not (owner and owner.seat and owner.id in ids):
        return Waiting(None, [], "") if asking.by else None
    question = convert(asking.question, Asked, from_attributes=True)
    question.owner = ids[owner.id]
    so_far = [(q.prompt, answer) for q, answer in asking.so_far if not q.owner or q.owner in ids]
    return Waiting(question, so_far, asking.line if asking.by == owner.id else "")
