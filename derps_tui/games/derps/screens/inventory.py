"""What the belongings screen and the end of a battle show, and what a random table has found."""

import re
from collections.abc import Iterator, Sequence

from derps_tui.controls.screens import Inventory
from derps_tui.controls.table_results import count_in
from derps_tui.core import limits
from derps_tui.core.actions import act
from derps_tui.core.documents import Section
from derps_tui.core.library import names_of
from derps_tui.core.text import singular_among
from derps_tui.games.derps.rules import gear, shops
from derps_tui.games.derps.rules.gear import Ware, coins, in_words
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.games.derps.screens.inventory_keys import able, held_by, notes_on, offers
from derps_tui.kit.menu import Offer

LONGEST_TRINKET = 4  # in words


def _carried(scene: DerpsScene, who: Fighter) -> str:
    things = [in_words(lot.name, lot.count) for lot in held_by(scene, who)]
    return ", ".join([coins(who.money)] * (who.money > 0) + things)


def _purse(who: Fighter) -> str:
    state = f", {who.state}" * (who.state != "up")
    return f"{who.name}{state}: {coins(who.money)}"


def _owned(scene: DerpsScene, who: Fighter) -> Section:
    held = held_by(scene, who)
    facts = [("", ", ".join(in_words(lot.name, lot.count) for lot in held) or "Nothing else.")]
    for lot in held:
        notes = [lot.row.figures()] * bool(lot.row.text or getattr(lot.row, "heals", 0))
        if words := "; ".join(notes + notes_on(who, lot)):
            facts.append((f" {lot.name}", words))
    return Section(_purse(who), facts)


def _each_owned(scene: DerpsScene, who: Fighter) -> Section:
    facts = []
    for lot in held_by(scene, who):
        words = "; ".join(filter(None, [lot.row.figures(), *notes_on(who, lot)]))
        facts.append((in_words(lot.name, lot.count), words or " "))
    return Section(_purse(who), facts or [("", "Nothing else.")])


def _wares(heading: str, wares: Sequence[Ware]) -> Section:
    listing = ", ".join(f"{in_words(ware.name, ware.count)} at {ware.price}" for ware in wares)
    return Section(heading, [("", listing)] if wares else [])


def _each_ware(heading: str, wares: Sequence[Ware]) -> Section:
    facts = []
    for ware in wares:
        price = "no price" if ware.price is None else coins(ware.price)
        words = "; ".join(filter(None, [price, ware.figures]))
        facts.append((in_words(ware.name, ware.count), words))
    return Section(heading, facts)


def _players(scene: DerpsScene) -> list[Fighter]:
    return sorted((c for c in scene.present if c.player), key=lambda who: who is not scene.seat)


def _shops(scene: DerpsScene) -> list[tuple[str, Sequence[Ware]]]:
    stalls = [(f"{c.name} sells", c.wares) for c in scene.present if c.state == "up"]
    return [*stalls, ("The shop sells", scene.fight.wares)]


def _others(scene: DerpsScene) -> Section:
    others = [c for c in scene.present if not (c.player or scene.fight.has_fallen(c))]
    carried = [(who.name + " (hidden)" * who.hidden, _carried(scene, who)) for who in others]
    return Section("Others carry", [fact for fact in carried if fact[1]])


def sections(scene: DerpsScene) -> list[Section]:
    found = [*(_owned(scene, who) for who in _players(scene)), spoils(scene)]
    found += [*(_wares(*shop) for shop in _shops(scene)), _others(scene)]
    return [section for section in found if section.facts]


def itemised(scene: DerpsScene, referee: bool) -> tuple[list[Section], list[Section]]:
    owned = [*(_each_owned(scene, who) for who in _players(scene)), spoils(scene), _others(scene)]
    offered = [_each_ware(*shop) for shop in _shops(scene)]
    if referee and not scene.fight.wares:
        offered.append(_each_ware("Price list (the shop is shut)", shops.price_list(scene.library)))
    return [each for each in owned if each.facts], [each for each in offered if each.facts]


def spoils(scene: DerpsScene) -> Section:
    carried = [(who.name, _carried(scene, who)) for who in scene.fight.fallen()]
    return Section("The fallen carry", [fact for fact in carried if fact[1]])


_MONEY = r"(?i)\b(\d{1,3}(?:,\d{3})+|\w+?) ?(?:gold )?(?:coins?|gp|gold pieces|gold(?! [a-z]{4}))\b"


def found(scene: DerpsScene, text: str, with_creatures: bool) -> Iterator[Offer]:
    """Coins are split, and the first player's character who can takes the items.

    Beside creatures, only a part of the text that is nothing but the thing counts.
    """
    if not (takers := able(scene)):
        return
    taker, any_found = takers[0], with_creatures
    for part in re.split(r"[.;:()!?]|,(?!\d)|\b(?:and|or|plus)\b", text):
        part = part.strip()
        money = (re.fullmatch if with_creatures else re.search)(_MONEY, part)
        digits = money[1].replace(",", "") if money else ""
        amount = int(digits) if digits.isdecimal() and len(digits) < 9 else count_in(digits)
        if amount and amount <= limits.NUMBER:
            any_found = True
            yield Offer("", f"split {coins(amount)}", act("split", amount=amount))
        elif named := _item(scene, part):
            any_found = True
            yield _getting(taker, *named)
    first, *rest = text.rstrip(".").split() or [""]
    is_trinket = 0 < len(rest) <= LONGEST_TRINKET and not gear.is_coin(rest[-1])
    if not any_found and is_trinket and (count := count_in(first)):
        yield _getting(taker, " ".join(rest), count)


def _item(scene: DerpsScene, part: str) -> tuple[str, int] | None:
    first, _, rest = part.partition(" ")
    if (count := count_in(first)) == 0:
        return None
    name = rest if count else part
    known = (each for row in scene.library.things() for each in names_of(row))
    row = scene.library.thing(name) or scene.library.thing(singular_among(name, known) or "")
    return (row.name, count or 1) if row else None


def _getting(who: Fighter, name: str, count: int) -> Offer:
    return Offer(
        "", f"give {who.name} {in_words(name, count)}", act("get", who, count=count, item=name)
    )


INVENTORY = Inventory(
    sections=sections, itemised=itemised, offers=offers, spoils=spoils, found=found
)
