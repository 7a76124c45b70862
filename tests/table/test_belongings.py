"""A player's own things at a shared table, and the shop that the referee opens."""

import pytest

from derps_tui.core.errors import Refusal

PACK = 'game = "derps"\nequipment = [{ name = "Potion", heals = 2, price = 25 }]'


def test_a_player_shops_by_keys_and_their_own_sheet_gets_it(plain):
    ann = plain.seat()
    plain.folder.write("packs/kit.toml", PACK)
    plain.come_back()
    plain("Ann: get 60 coins", "add Pedlar strength 3 side neutral", "Pedlar: get Zircon")
    screen = plain.screen(plain.catch_up(ann)).type("$")
    keys = {offer.key for offer in screen.shell.offers(screen.shell.page)}
    assert "b" in keys and not keys & {"+", "s", "o", "u"}
    assert "Nothing is on offer" in screen.type("b")
    plain("shop").catch_up(ann)
    screen.type("bpot\n+\n")
    assert "Ann: 10 coins" in screen and "Potion x2" in screen, screen
    assert "Zircon" not in str(plain.everything_shared())
    for line in (
        "get 5 coins",
        "buy Potion for 1",
        "buy Zircon from Pedlar",
        "give 3 Potion to Pedlar",
    ):
        with pytest.raises(Refusal):
            ann.submit(line)
    ann.submit("give Potion to Pedlar")
    plain.catch_up(ann)
    sheet = plain.player().json("show", "Ann")
    assert (sheet["money"], sheet["belongings"]["Potion"]) == (10, 1)
    assert sheet["equipment"][0]["heals"] == 2


def test_a_refused_purchase_tells_a_player_nothing_of_the_packs(plain):
    ann = plain.seat()
    relic = '\nweapons = [{ name = "Kingslayer", aliases = ["old blade"], damage = 9 }]'
    plain.folder.write("packs/kit.toml", PACK + relic)
    plain.come_back()
    plain("Ann: get 60 coins").catch_up(ann)
    for guess in ("kingslayr", "kingslayers", "kingslayer", "old blade", "potoin"):
        with pytest.raises(Refusal, match=f"^{guess} has no price"):
            ann.submit(f"buy {guess}")
    ann.submit("buy 2 potions")
    plain("shop").catch_up(ann)
    with pytest.raises(Refusal, match="did you mean Potion"):
        ann.submit("buy potoin")
    assert "Kingslayer" not in str(plain.everything_shared())


def test_a_wide_seat_sees_no_prices_until_the_shop_opens(plain):
    ann = plain.seat()
    plain.folder.write("packs/kit.toml", PACK)
    plain.come_back()
    screen = plain.screen(plain.catch_up(ann), (140, 45)).type("$")
    assert "Potion" not in screen and "Price list" not in screen
    plain("shop").catch_up(ann)
    assert "25 coins; heals 2" in screen.press("home")
