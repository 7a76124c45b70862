"""The keys of the belongings screen. Each asks for the thing by name, and then for the person."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from derps_tui.controls.people import combatant_menu, pick
from derps_tui.core.actions import Action, act
from derps_tui.core.errors import Refusal
from derps_tui.core.language import parse
from derps_tui.core.library import names_of
from derps_tui.core.quantities import read_amount
from derps_tui.core.slots import quoted
from derps_tui.core.text import valid_name
from derps_tui.games.derps.rules import belongings, holdings, shops, turns
from derps_tui.games.derps.rules.gear import Armor, Equipment, Thing, Ware, Weapon, coins, in_words
from derps_tui.games.derps.rules.holdings import Lot
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.games.derps.screens import inventing
from derps_tui.kit.menu import Menu, Offer, Reply, choice_menu, number_field


def held_by(scene: DerpsScene, who: Fighter) -> list[Lot]:
    return holdings.totals(holdings.lots(who, holdings.tables_of(scene, who)))


def notes_on(who: Fighter, lot: Lot) -> list[str]:
    return [each.figures() for each in who.magic_on(names_of(lot.row))]


def able(scene: DerpsScene) -> list[Fighter]:
    """The players' characters who can act, of those whom this user plays."""
    return scene.playable(who for who in scene.present if who.player and who.state == "up")


def _everyone(scene: DerpsScene) -> list[Fighter]:
    """Whoever's turn it is comes first, and then the players' characters."""
    turn, living = turns.turn(scene.fight), [c for c in scene.present if c.state != "dead"]
    return sorted(living, key=lambda who: (who is not turn, not who.player))


def offers(scene: DerpsScene) -> list[Offer]:
    if not scene.playable(scene.present):
        return []

    def key(key: str, label: str, menu: Callable[[DerpsScene], Reply], detail: str) -> Offer:
        referees = label in ("sell", "get", "shop")
        return Offer(key, label, partial(menu, scene), detail, bar=True, privileged=referees)

    fallen = any(scene.fight.has_fallen(who) for who in scene.present)
    return [
        key("g", "give", _give, "hand over an item or coins"),
        key("e", "use", _use, "use something up, such as a potion; in battle it is the action"),
        key("b", "buy", _buy, "from the price list or someone's stock"),
        key("s", "sell", _sell, "at a price that you name"),
        *[key("l", "loot", _loot, "take what the fallen carry")] * fallen,
        key("+", "get", _get, "coins or an item from nowhere; or invent one"),
        key("S", "split", _split, "share coins among the living players"),
        key("p", "pay", _pay, "spend coins"),
        key("X", "drop", _drop, "leave something behind"),
        key("o", "shop", _shop, "show the players the price list, or an NPC's stock"),
    ]


def _things(
    scene: DerpsScene, title: str, then: Callable[[Fighter, Lot], Reply], more: Sequence[Offer] = ()
) -> Menu:
    found = []
    for who in scene.playable(_everyone(scene)):
        for lot in held_by(scene, who):
            whose = f"{who.name}'s" + f" {lot.count}" * (lot.count > 1)
            detail = "; ".join(filter(None, [whose, lot.row.figures(), *notes_on(who, lot)]))
            found.append(Offer("", lot.name, partial(then, who, lot), detail))
    if not (found or more):
        raise Refusal("There is nothing to choose from.")
    return Menu(title, [*found, *more])


def _counting(again: Callable[[int], Menu], count: int, most: int = 0) -> list[Offer]:
    """With no `most`, there is no end to them."""
    if most == 1:
        return []
    higher = min(count + 1, most) if most else count + 1
    found = [
        Offer("+", "more", partial(again, higher), stay=True),
        Offer("-", "fewer", partial(again, max(1, count - 1)), stay=True),
        Offer("#", "how many", partial(number_field, "How many?", again, 1)),
    ]
    return found + [Offer("*", "all", partial(again, most), stay=True)] * bool(most)


def _amount(title: str, then: Callable[[int | str], Reply], least: int = 1) -> Menu:
    return Menu(
        title, typed=lambda text: then(read_amount(text, "That", least)), note="A number, or dice."
    )


def _give(scene: DerpsScene) -> Menu:
    def to_whom(who: Fighter, title: str, gift: Action, extras: Sequence[Offer] = ()) -> Menu:
        others = [c for c in _everyone(scene) if c is not who]
        if not others:
            raise Refusal("Nobody else is here.")
        others.sort(key=lambda other: not other.player)
        title = f"{who.name} gives {title} to whom?"
        return combatant_menu(title, others, lambda c: gift.given(receiver=c), None, extras)

    def item(who: Fighter, lot: Lot, count: int = 1) -> Menu:
        extras = _counting(partial(item, who, lot), count, lot.count)
        gift = act("give", who, count=count, item=lot.name)
        return to_whom(who, in_words(lot.name, count), gift, extras)

    def money(who: Fighter) -> Menu:
        def gift(n: int | str) -> Menu:
            return to_whom(who, f"{n} coins", act("give", who, count=n, item="coins"))

        return _amount(f"How many of {who.name}'s {coins(who.money)}?", gift)

    rich = [who for who in scene.playable(_everyone(scene)) if who.money > 0]
    purses = [Offer("", "coins", partial(money, c), f"{c.name}'s {c.money}") for c in rich]
    return _things(scene, "Give what?", item, purses)


def _use(scene: DerpsScene) -> Menu:
    def used(who: Fighter, lot: Lot) -> Reply:
        use = act("use", who, item=lot.name)
        if not getattr(lot.row, "heals", 0):
            return use
        friends = [who, *(c for c in _everyone(scene) if c.side == who.side and c is not who)]
        title = f"{who.name} uses {lot.name} on whom?"
        return pick(title, friends, lambda c: use if c is who else use.given(target=c))

    return _things(scene, "Use what?", used)


def _how_many(
    verb: str, then: Callable[[Fighter, Lot, int], Reply], who: Fighter, lot: Lot
) -> Reply:
    if lot.count == 1:
        return then(who, lot, 1)
    title = f"{verb} how many of {who.name}'s {lot.count} {lot.name}?"
    return Menu(title, typed=number_field(title, partial(then, who, lot), 1).typed, text="1")


def _drop(scene: DerpsScene) -> Menu:
    def dropped(who: Fighter, lot: Lot, count: int) -> Action:
        return act("drop", who, count=count, item=lot.name)

    return _things(scene, "Drop what?", partial(_how_many, "Drop", dropped))


def _sell(scene: DerpsScene) -> Menu:
    def priced(who: Fighter, lot: Lot, count: int) -> Menu:
        sale = act("sell", who, count=count, item=lot.name)
        menu = _amount(
            f"{who.name} sells {in_words(lot.name, count)} for?", lambda n: sale.given(price=n), 0
        )
        if (price := scene.library.price_of(lot.row)) is not None:
            menu.note = f"It would cost {price * count} to buy."
        return menu

    return _things(scene, "Sell what?", partial(_how_many, "Sell", priced))


def _buy(scene: DerpsScene) -> Menu:
    def offer(ware: Ware, seller: Fighter | None = None) -> Offer:
        source = f"{seller.name} has {ware.count}" if seller else ""
        price = "no price" if ware.price is None else coins(ware.price)
        detail = "; ".join(filter(None, [price, source, ware.figures]))
        return Offer("", ware.name, partial(_buyers, scene, ware, seller, 1, False, None), detail)

    def anything(name: str) -> Menu:
        return _buyers(scene, Ware(valid_name(name)), None, 1, False, None)

    keepers = [c for c in scene.present if not c.player and c.state == "up"]
    found = [offer(ware, keeper) for keeper in keepers for ware in keeper.wares]
    if scene.seat:
        if not (found := found + list(map(offer, scene.fight.wares))):
            raise Refusal("Nothing is on offer. The referee opens shops.")
        return Menu("Buy what?", found)
    library = scene.library
    found += map(offer, shops.price_list(library))
    for keeper in (c for c in keepers if not (c.wares or c.hidden) and c.side == "neutral"):
        found += [offer(ware, keeper) for ware in shops.stock(scene, keeper)]
    unpriced = (row for row in library.things() if library.price_of(row) is None)
    found += [offer(Ware(row.name, figures=row.figures())) for row in unpriced]
    return Menu("Buy what?", found, typed=anything)


def _buyers(
    scene: DerpsScene, ware: Ware, seller: Fighter | None, count: int, inn: bool, named: int | None
) -> Menu:
    """`named` is the referee's own price, for each one."""
    again = partial(_buyers, scene, ware, seller)
    ask = partial(number_field, f"What does one {ware.name} cost?", partial(again, count, inn))
    if (each := ware.price if named is None else named) is None:
        return ask()
    price, found = each * count, []
    for who in able(scene):
        due = price - shops.discount(scene, who, price, inn)
        deal = act("buy", who, count=count, item=ware.name, seller=seller, place="inn" * inn)
        deal = deal if named is None else deal.given(price=price)
        cost = f"pays {due} of" if due <= who.money else f"needs {due}, has only"
        detail = f"{cost} {who.money}" + f", {price - due} off" * (due < price)
        role = "dim" * (due > who.money)
        found.append(Offer(who.letter, who.name, deal, detail, role=role, about=who))
    if not found:
        raise Refusal("No player's character is able to buy.")
    elsewhere = partial(again, count, not inn, named)
    extras = [
        *_counting(lambda n: again(n, inn, named), count, ware.count),
        Offer("=", "price", ask, privileged=True),
        Offer("tab", "in a shop" if inn else "at an inn", elsewhere, stay=True, privileged=True),
    ]
    title = f"Who buys {in_words(ware.name, count)} for {price}{' at an inn' * inn}?"
    return Menu(title, found, extras=extras)


def _get(scene: DerpsScene) -> Menu:
    def item(name: str, count: int = 1, **figures: Any) -> Menu:
        def gets(who: Fighter) -> Action:
            return act("get", who, count=count, item=name, **figures)

        extras = _counting(partial(item, name, **figures), count)
        return combatant_menu(
            f"Who gets {in_words(name, count)}?", _everyone(scene), gets, None, extras
        )

    def money(amount: int | str) -> Menu:
        gets = partial(act, "get", count=amount, item="coins")
        return combatant_menu(f"Who gets {amount} coins?", _everyone(scene), gets)

    def typed(text: str) -> Reply:
        if not text[:1].isdecimal():
            return _inventing(valid_name(text), partial(item, valid_name(text)))

        def line(who: Fighter) -> Action:
            return parse(f"{quoted(who.name)}: get {text}", scene)

        return combatant_menu(f"Who gets {text}?", _everyone(scene), line)

    found = [Offer("", "coins", partial(_amount, "How many coins?", money))]
    found += [Offer("", r.name, partial(item, r.name), r.figures()) for r in scene.library.things()]
    return Menu("Get what? Pick, or name something new", found, typed=typed)


def _inventing(name: str, then: Callable[..., Reply]) -> Menu:
    def made(thing: Thing) -> Reply:
        return then(text=thing.text, **inventing.figures_of(thing))

    kinds: dict[str, type[Thing]] = {"item": Equipment, "weapon": Weapon, "armour": Armor}
    return choice_menu(
        f"What is {name}?", kinds, lambda kind: inventing.form(kinds[kind](name), made, False)
    )


def _loot(scene: DerpsScene) -> Reply:
    def whom(who: Fighter) -> Menu:
        fallen = [c for c in scene.present if c is not who and scene.fight.has_fallen(c)]
        menu = combatant_menu(
            f"{who.name} loots whom?", fallen, lambda c: act("loot", who, victims=[c])
        )
        if belongings.fallen_foes(scene, who):
            everyone = act("loot", who, everyone="all", sharing="split")
            menu.offers = [Offer("*", "every foe, splitting the coins", everyone), *menu.offers]
        return menu

    if not (looters := able(scene)):
        raise Refusal("No player's character is able to loot.")
    return pick("Who loots?", looters, whom)


def _from_purses(scene: DerpsScene, verb: str, amount: int | str) -> list[Offer]:
    rich = [who for who in scene.playable(_everyone(scene)) if who.money > 0]
    return [
        Offer(c.letter, c.name, act(verb, c, amount=amount), f"has {c.money}", about=c)
        for c in rich
    ]


def _pay(scene: DerpsScene) -> Menu:
    def payer(amount: int | str) -> Reply:
        if not (found := _from_purses(scene, "pay", amount)):
            raise Refusal("There are no coins to pay with.")
        return Menu(f"Who pays {amount}?", found)

    return _amount("Pay how many coins?", payer)


def _split(scene: DerpsScene) -> Menu:
    def whose(amount: int | str) -> Menu:
        found = [Offer("*", "found coins", act("split", amount=amount))] * (not scene.seat)
        if not (found := found + _from_purses(scene, "split", amount)):
            raise Refusal("There are no coins to split.")
        return Menu(f"Split whose {amount}?", found)

    return _amount("Split how many coins?", whose)


def _shop(scene: DerpsScene) -> Menu:
    def switch(key: str, name: str, keeper: Fighter | None, wares: Sequence[Ware]) -> Offer:
        action = act("shop", keeper, closed="closed" * bool(wares))
        return Offer(key, name, action, "open: close it" if wares else "open it", about=keeper)

    keepers = [c for c in scene.present if not c.player and c.able]
    found = [switch(who.letter, f"{who.name}'s stock", who, who.wares) for who in keepers]
    return Menu("Which shop?", [switch("$", "The price list", None, scene.fight.wares), *found])
