"""Getting, giving, using, dropping, looting and splitting."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs

from derps_tui.core import log
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import SURRENDERED
from derps_tui.core.library import name_of, names_of
from derps_tui.core.log import Objection, Words, figure, plain, series, words
from derps_tui.core.scene import Last
from derps_tui.core.text import fold, listed, near_miss, shorten, singular_among, valid_name
from derps_tui.games.derps.rules import harm, holdings, shops, turns
from derps_tui.games.derps.rules.gear import (
    Armor,
    Equipment,
    Thing,
    Weapon,
    coins,
    in_words,
    is_coin,
)
from derps_tui.games.derps.rules.holdings import Lot
from derps_tui.games.derps.rules.state import DerpsScene, Fighter

FIGURES = ("damage", "to_hit", "range", "defense", "heals")


def spelled(scene: DerpsScene, name: str, arguments: Mapping[str, Any]) -> str:
    """A new thing's name. One that no table knows is free text, unless it looks like a slip."""
    if arguments.get("seller") or is_coin(name) or scene.library.thing(name):
        return name
    people = [who for who in scene.present if who.player]
    held = [name_of(e) for c in people for e in (*c.own_weapons, *c.own_armor, *c.equipment)]
    # A seat is prompted only with what is on show, since the packs are the referee's.
    rows: Sequence[Any] = scene.fight.wares if scene.seat else scene.library.things()
    known = [each for row in rows for each in names_of(row)]
    if same := next((each for each in held if fold(each) == fold(name)), None):
        return same
    if one := singular_among(name, [*known, *held]):
        return one
    invented = any(arguments.get(word) is not None for word in (*FIGURES, "text"))
    if not invented and (meant := near_miss(name, known)):
        mend = "If it is something else, put its name in quotes."
        raise Unclear(f'Unknown item "{shorten(name)}": did you mean {meant}? {mend}')
    return name


def thing_named(scene: DerpsScene, who: Fighter, name: str) -> Thing:
    """More of what they have; else a table's row; else like a friend's; else just a name."""
    friends = [other for other in scene.present if other.player and other is not who]
    for owner in [who, *friends]:
        for lot in holdings.lots(owner, holdings.tables_of(scene, owner)):
            if fold(name) in map(fold, names_of(lot.row)):
                return lot.row
        if owner is who and (row := scene.library.thing(name)):
            return row
    return Equipment(valid_name(name))


def _invented(like: Thing, text: str | None, given: dict[str, int]) -> Thing:
    kind = Armor if "defense" in given else Equipment if "heals" in given else type(like)
    if kind is Equipment and given.keys() - {"heals"} and "heals" not in given:
        kind = Weapon
    if odd := [word for word in given if word not in kind.__struct_fields__]:
        kinds = "A weapon has damage, to_hit and range; armour, defense and to_hit; a remedy, heals"
        raise Unclear(f"{kinds}. So leave out {listed(odd)}.")
    start = like if isinstance(like, kind) else kind(like.name)
    return structs.replace(start, **given, text=text or start.text, aliases=[], price=None)


def told(text: str, *people: Fighter) -> Words:
    """What changes hands is no secret if a player has a part in it."""
    return log.item(next((who for who in people if who.player), people[0]), text)


def purse(who: Fighter) -> Words:
    return figure(who, f" (purse {who.money})")


def check_able(scene: DerpsScene, who: Fighter, *others: Fighter) -> None:
    if who.state not in ("up", SURRENDERED) and not (scene.fight.over and who.state == "fled"):
        scene.forbid("{} has {}." if who.state == "fled" else "{} is {}.", who, plain(who.state))
    for other in others:
        if other is who:
            raise Objection("{} needs someone else for that.", who)
        if scene.seat and other.at != who.at and not (scene.fight.free or scene.fight.over):
            scene.forbid("In a battle, {} must be in {}'s hex for that.", who, other)


def get(
    scene: DerpsScene,
    who: Fighter,
    count: int | None,
    item: str,
    text: str | None,
    **figures: int | None,
) -> None:
    given = {word: number for word, number in figures.items() if number is not None}
    if is_coin(item):
        if given or text:
            raise Unclear("Coins have no figures or text. Write: get N coins")
        holdings.earn(who, _how_many(count))
        scene.say("{} gets {}{}.", who, told(coins(_how_many(count)), who), purse(who))
        return
    row = thing_named(scene, who, item)
    if given or text:
        row = _invented(row, text, given)
        held = holdings.lots(who, holdings.tables_of(scene, who))
        if any(fold(lot.name) == fold(row.name) and lot.row != row for lot in held):
            raise Refusal(f"{who.name} has a {row.name} already. Give this one another name.")
    holdings.give(scene, who, Lot(row, count or 1, row))
    shops.restock(scene, who)
    scene.say("{} gets {}.", who, told(in_words(row.name, count or 1), who))


def _how_many(count: int | None) -> int:
    if not count:
        raise Unclear("Say how many coins, as in: 20 coins")
    return count


def give(scene: DerpsScene, who: Fighter, count: int | None, item: str, receiver: Fighter) -> None:
    check_able(scene, who, receiver)
    if is_coin(item):
        holdings.spend(who, _how_many(count))
        receiver.note_kit()
        holdings.earn(receiver, _how_many(count))
        gift = coins(_how_many(count))
    else:
        gift = shops.hand_over(scene, who, receiver, item, count or 1)
    scene.say("{} gives {} to {}.", who, told(gift, who, receiver), receiver)


def use(
    scene: DerpsScene, who: Fighter, count: int | None, item: str, target: Fighter | None
) -> None:
    fight, patient = scene.fight, target or who
    if in_battle := not (fight.free or fight.over):
        if (current := turns.turn(fight)) is not who:
            scene.forbid("It is {}'s turn, not {}'s.", current or plain("nobody"), who)
        if patient.at != who.at:
            scene.forbid("{} must be in {}'s hex to help them.", who, patient)
    if fight.over:
        check_able(scene, who)
    else:
        turns.check_action(scene, who)
    if is_coin(item):
        raise Unclear("Coins are spent with: pay N")
    if scene.heard:
        who.note_kit()
    used = holdings.take(scene, who, item, count or 1)
    heals = sum(lot.row.heals * lot.count for lot in used if isinstance(lot.row, Equipment))
    if heals and patient.state == "dead":
        raise Objection("{} is dead, and past healing.", patient)
    row, upon = used[0].row, words(" on {}", target) if target else plain("")
    effect = figure(who, f" {row.text}") if row.text else plain("")
    scene.say("{} uses {}{}.{}", who, told(in_words(row.name, count or 1), who), upon, effect)
    if heals:
        scene.last = Last("success")
        harm.heal(scene, patient, heals)
    shops.restock(scene, who)
    if in_battle:
        turns.spend_action(fight, who)


def drop(scene: DerpsScene, who: Fighter, count: int | None, item: str) -> None:
    if is_coin(item):
        raise Unclear("Coins are spent with: pay N")
    library = holdings.tables_of(scene, who)
    held = holdings.totals(holdings.lots(who, library))
    names = {lot.name for lot in held}
    others = [] if scene.seat else [weapon for weapon in who.weapons if weapon.name not in names]
    found = holdings.meant(item, [*held, *others], who.name)
    if isinstance(found, Weapon):  # part of their body, or lent for this fight
        if (count or 1) > 1:
            raise Refusal(f"{who.name} has only 1 {found.name}.")
        who.weapons.remove(found)
        who.own_weapons = [entry for entry in who.own_weapons if name_of(entry) != found.name]
    else:
        for lot in holdings.take(scene, who, found.name, count or 1):
            if isinstance(lot.entry, str) and not isinstance(lot.row, Equipment):
                who.take_on(lot.magic)  # it works again if `set weapon` picks the thing up
    who.regear(library)
    shops.restock(scene, who)
    scene.say("{} drops {}.", who, told(in_words(found.name, count or 1), who))


def fallen_foes(scene: DerpsScene, looter: Fighter) -> list[Fighter]:
    return [who for who in scene.fight.fallen() if who.side != looter.side]


def loot(
    scene: DerpsScene,
    who: Fighter,
    victims: Sequence[Fighter],
    everyone: str | None,
    sharing: str | None,
) -> None:
    if bool(victims) == bool(everyone):
        raise Unclear("Say whom to loot, or all for every fallen foe. Write: loot WHO")
    if not (victims := victims or fallen_foes(scene, who)):
        raise Objection("No foe is dead, unconscious or surrendered.")
    check_able(scene, who, *victims)
    found = 0
    for victim in victims:
        if not scene.fight.has_fallen(victim):
            scene.forbid("{} is not dead, unconscious or surrendered.", victim)
        if scene.seat and victim.player and victim.state != "dead":
            raise Objection("Only the referee can take what is {}'s.", victim)
        victim.note_kit()
        held = holdings.totals(holdings.lots(victim, holdings.tables_of(scene, victim)))
        spoils = [shops.hand_over(scene, victim, who, lot.name, lot.count) for lot in held]
        if (money := victim.money) > 0:
            victim.money, found = 0, found + money
            spoils.insert(0, coins(money))
        scene.say("{} loots {}: {}.", who, victim, told(listed(spoils) or "nothing", who, victim))
    if sharing and found:
        _share(scene, found, who)
    else:
        holdings.earn(who, found)


def split(scene: DerpsScene, who: Fighter | None, amount: int, unit: str | None) -> None:
    if who:
        check_able(scene, who)
        holdings.spend(who, amount)
    _share(scene, amount, who)


def _share(scene: DerpsScene, amount: int, by: Fighter | None) -> None:
    if not (sharers := [c for c in scene.present if c.player and c.state != "dead"]):
        raise Objection("No player's character is alive to share it.")
    each, odd = divmod(amount, len(sharers))
    shares = [each + odd, *[each] * (len(sharers) - 1)]
    for who, share in zip(sharers, shares, strict=True):
        holdings.earn(who, share)
    parts = (words("{} {}", c, n) for c, n in zip(sharers, shares, strict=True) if not c.hidden)
    if by:
        scene.say("{} splits {}: {}.", by, plain(coins(amount)), series(parts))
    else:
        scene.say("The party splits {}: {}.", plain(coins(amount)), series(parts))


def pay(scene: DerpsScene, who: Fighter, amount: int, unit: str | None) -> None:
    holdings.spend(who, amount)
    scene.say("{} pays {}{}.", who, log.item(who, coins(amount)), purse(who))


def buy(
    scene: DerpsScene,
    who: Fighter,
    count: int | None,
    item: str,
    price: int | None,
    seller: Fighter | None,
    place: str | None,
) -> None:
    check_able(scene, who, *[seller] if seller else [])
    if is_coin(item):
        raise Unclear("Coins cannot be bought.")
    count, inn = count or 1, shops.is_inn(place)
    if seller:
        ware = shops.ware_of(scene, seller, item)
        name, each = ware.name, ware.price
    else:
        if scene.seat and not scene.library.thing(item):  # it has no packs to find a plural in
            item = singular_among(item, map(name_of, shops.price_list(scene.library))) or item
        sold = scene.library.thing(item)
        row = sold or thing_named(scene, who, item)
        name, each = row.name, scene.library.price_of(sold) if sold else None
    if price is None:
        if each is None:
            mend = "The referee can name one: buy ITEM for PRICE"
            # To a seat, a pack's unpriced row reads the same as a name that means nothing.
            shown = shorten(item) if scene.seat and not seller else name
            raise Objection("{} has no price. {}", plain(shown), plain(mend))
        price = each * count
    off = 0 if seller and seller.player else shops.discount(scene, who, price, inn)
    holdings.spend(who, price - off)
    if seller:
        shops.hand_over(scene, seller, who, name, count)
        holdings.earn(seller, price - off)
    else:
        holdings.give(scene, who, Lot(row, count, row))
        shops.restock(scene, who)
    deal = f"{in_words(name, count)} for {price - off}" + f", {off} off" * bool(off)
    source = words(" from {}", seller) if seller else plain("")
    scene.say("{} buys {}{}{}.", who, told(deal, who), source, purse(who))


def sell(
    scene: DerpsScene, who: Fighter, count: int | None, item: str, price: int, buyer: Fighter | None
) -> None:
    check_able(scene, who, *[buyer] if buyer else [])
    if is_coin(item):
        raise Unclear("Coins cannot be sold.")
    if buyer:
        holdings.spend(buyer, price)
        sold = shops.hand_over(scene, who, buyer, item, count or 1)
    else:
        sold = in_words(holdings.take(scene, who, item, count or 1)[0].name, count or 1)
        shops.restock(scene, who)
    holdings.earn(who, price)
    taker = words(" to {}", buyer) if buyer else plain("")
    scene.say("{} sells {}{}{}.", who, told(f"{sold} for {price}", who), taker, purse(who))
