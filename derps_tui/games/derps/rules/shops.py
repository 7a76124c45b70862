"""What is on offer, and at what price.

An open shop's wares are copied into the scene, since they are all that players may see of a
keeper's things, and a seat has not got the referee's packs.
"""

from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.library import name_of
from derps_tui.core.log import Objection, plain
from derps_tui.core.text import find, fold
from derps_tui.games.derps.rules import holdings
from derps_tui.games.derps.rules.gear import Thing, Ware, in_words
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.games.derps.tables.library import DerpsLibrary

PLACES = ("inn", "tavern", "shop")


def is_inn(place: str | None) -> bool:
    word = fold(place or "shop").removeprefix("a ").removeprefix("an ").removeprefix("the ")
    return find(word, PLACES, "place to buy at") != "shop"


def discount(scene: DerpsScene, who: Fighter, price: int, inn: bool) -> int:
    return price * who.percent_off(holdings.tables_of(scene, who), inn) // 100


def price_list(library: DerpsLibrary) -> list[Ware]:
    wares = [_ware(row, library.price_of(row), 0) for row in library.things()]
    return [ware for ware in wares if ware.price is not None]


def _ware(row: Thing, price: int | None, count: int) -> Ware:
    return Ware(row.name, price, count, row.figures())


def stock(scene: DerpsScene, keeper: Fighter) -> list[Ware]:
    """At the price that is written beside it, or else the list's."""
    library, wares = holdings.tables_of(scene, keeper), []
    for lot in holdings.totals(holdings.lots(keeper, library)):
        asked = getattr(lot.entry, "price", None)
        wares.append(
            _ware(lot.row, library.price_of(lot.row) if asked is None else asked, lot.count)
        )
    return wares


def _for_sale(scene: DerpsScene, keeper: Fighter) -> list[Ware]:
    """What they fight with is not for sale, short of a price of its own or a spare."""
    held = holdings.lots(keeper, holdings.tables_of(scene, keeper))
    priced = {lot.name for lot in held if getattr(lot.entry, "price", None) is not None}
    in_use = {name_of(row) for row in (*keeper.weapons[:1], *keeper.armor)} - priced
    wares = [ware for ware in stock(scene, keeper) if ware.price is not None]
    return [ware for ware in wares if ware.name not in in_use or ware.count > 1]


def restock(scene: DerpsScene, who: Fighter) -> None:
    """What is on offer can only run out. Anything new waits for the referee's next `shop`."""
    if who.wares:
        offered = {ware.name for ware in who.wares}
        who.wares = [ware for ware in stock(scene, who) if ware.name in offered]


def ware_of(scene: DerpsScene, seller: Fighter, name: str) -> Ware:
    if scene.seat and (seller.state != "up" or not seller.wares):
        raise Objection("{} has nothing on offer.", seller)
    wares = seller.wares if scene.seat else stock(scene, seller)
    ware: Ware = holdings.meant(name, wares, seller.name)
    return ware


def hand_over(scene: DerpsScene, giver: Fighter, taker: Fighter, name: str, count: int) -> str:
    """Gives what it was, in words."""
    giver.note_kit()
    taker.note_kit()
    taken = holdings.take(scene, giver, name, count)
    for lot in taken:
        holdings.give(scene, taker, lot)
    restock(scene, giver)
    restock(scene, taker)
    return in_words(taken[0].name, count) + " (enchanted)" * bool(taken[0].magic)


def shop(scene: DerpsScene, keeper: Fighter | None, closed: str | None) -> None:
    fight = scene.fight
    if closed:
        if not (keeper.wares if keeper else fight.wares):
            raise Refusal("That shop is not open.")
        (keeper or fight).wares = []
        scene.say("{} is closed for trade.", keeper or plain("The shop"))
    elif keeper:
        if keeper.player:
            raise Unclear("A shop is an NPC's. Players trade with `give`.")
        keeper.wares = _for_sale(scene, keeper)
        if not keeper.wares:
            raise Refusal(f"{keeper.name} has nothing to spare that has a price.")
        scene.say("{} is open for trade.", keeper)
    else:
        fight.wares = price_list(scene.library)
        if not fight.wares:
            raise Refusal("No pack has prices. Add some to one, as in: prices = { Sword = 25 }")
        scene.say("The shop is open for trade.")
