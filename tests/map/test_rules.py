"""Moving, engagement, retreat and range."""

from tests.map.builders import encounter, fighter, hero

HIT, MISS = "dice 10 1", "dice 1 10"


def duel(folder, ann="A1", orc="A1", **more):
    return folder.fight(encounter(hero("Ann", 5, ann), fighter("Orc", 4, orc), **more))


def test_the_weakest_move_first_the_strongest_act_first_and_players_win_ties(folder):
    cast = (
        fighter("Bru", 5, "J2"),
        hero("Ada", 5, "A2"),
        fighter("Cur", 3, "J4"),
        hero("Di", 7, "A4"),
    )
    game = folder.fight(encounter(*cast))
    assert (game.phase, game.order) == ("move", ["Cur", "Ada", "Bru", "Di"])
    assert "moves before" in game.refuses("act 5")
    folder.write("campaign.toml", "[house_rules]\nplayers_move_last = true")
    assert game.order == ["Cur", "Bru", "Ada", "Di"]
    assert (game("pass all").phase, game.order) == ("act", ["Di", "Ada", "Bru", "Cur"])
    assert "moving is over" in game.refuses("move B4")


def test_a_walk_keeps_the_action_a_run_loses_it_and_wounds_slow(folder):
    game = folder.fight(encounter(hero("Ann", 6, "A1"), fighter("Orc", 7, "L8")))("Ann: damage 2")
    assert game.refuses("move J1") == "J1 is 9 hexes away, and Ann can walk 4 or run 8."
    assert game("move E1", "pass").order == ["Orc", "Ann"]
    assert game("undo", "undo", "move I1", "pass").order == ["Orc"]


def test_a_refusal_says_what_is_in_the_way(folder):
    game = duel(folder, "L8", "A1", walls=["B1-B7", "K7-K8", "L7"])
    assert game.refuses("move B1") == "B1 is a wall."
    assert "by the way round" in game.refuses("move C1")
    assert "ends at L8" in game.refuses("move M1 anyway")
    assert "not a hex" in game.refuses("move Ann")
    assert "No path" in game.refuses("move to Ann")
    assert "Write one of" in game.refuses("move")


def test_overruled_a_short_hop_over_a_wall_is_still_a_walk(folder):
    game = duel(folder, "L8", "A1", walls=["B1-B8"])("move C1 anyway", "pass")
    assert (game["Orc"].at, game.order) == ("C1", ["Ann", "Orc"])
    assert any("overrules" in line for line in game.log)


def test_only_a_standing_foe_stops_a_move(folder):
    game = folder.fight(encounter(hero("Ann", 3, "A1"), fighter("Orc", 5, "B1"), size=(6, 1)))
    assert "No path" in game.refuses("move C1")
    for line in ["damage 4", "hide", "mark sleep", "set side party", "set state fled"]:
        assert game(f"Orc: {line}", "move C1")["Ann"].at == "C1"
        game("undo", "undo")


def test_the_unconscious_fill_a_hex_and_the_dead_and_hidden_do_not(folder):
    cast = hero("Ann", 3, "A1"), hero("Bo", 5, "B1"), hero("Cy", 5, "B1"), fighter("Orc", 9, "L8")
    game = folder.fight(encounter(*cast))
    assert game("Bo: damage 4").refuses("move B1") == "B1 already holds two of party."
    assert game("Bo: damage 1", "move B1")["Ann"].at == "B1"
    assert game("undo", "undo", "Cy: hide", "move B1")["Ann"].at == "B1"


def test_a_hex_holds_four_whatever_their_sides(folder):
    crowd = [fighter(f"Beast {side}", 9, "B1", side=side) for side in "wxyz"]
    game = folder.fight(encounter(hero("Ann", 3, "A1"), *crowd))
    assert game.refuses("move B1") == "B1 already holds four."
    assert game("move B1 anyway")["Ann"].at == "B1"


def test_toward_walks_as_far_as_it_can_and_goes_round_other_foes(folder):
    cast = hero("Ann", 3, "A1"), fighter("Orc", 5, "J1"), fighter("Rat", 5, "D1")
    game = folder.fight(encounter(*cast))("move toward Orc")
    assert game["Ann"].at == "C2" and "losing" not in game.log[-1]
    assert game("undo", "wall A2-L2", "move toward Orc")["Ann"].at == "D1"
    assert game("undo", "wall C1", "move toward Orc")["Ann"].at == "B1"


def test_a_retreat_is_earned_is_one_walk_and_costs_the_action(folder):
    game = duel(folder)
    assert game.phase == "act"
    game(f"attack Orc {HIT}", f"attack Ann {MISS}")
    assert (game.phase, game.order) == ("move", ["Ann"])
    assert "one walk" in game.refuses("move G1")
    assert (game("move F1").order, game["Orc"].pinned_by) == (["Orc"], [])
    game("undo", "pass", f"attack Orc {MISS}", f"attack Ann {MISS}")
    assert (game.round, game.phase) == (3, "act")
    assert "pinned by Orc" in "".join(game("Ann: move B1 anyway").log)


def test_a_hit_taken_spoils_a_retreat(folder):
    game = duel(folder)(f"attack Orc {HIT}", f"attack Ann {HIT}")
    assert (game.round, game.phase) == (2, "act")


def test_one_foe_pins_one_and_every_pinner_must_be_hit(folder):
    game = folder.fight(
        encounter(hero("Ada", 6, "C3"), hero("Bo", 5, "C3"), fighter("Orc", 7, "C3"))
    )
    assert [game[name].pinned_by for name in game.names] == [["Orc"], [], ["Ada", "Bo"]]
    game("pass", f"attack Bo {HIT}", "pass", "pass")
    assert [game[name].pinned_by for name in game.names] == [[], ["Orc"], ["Ada", "Bo"]]
    assert game.order == ["Ada"]
    folder.write("campaign.toml", "[house_rules]\neveryone_pinned = true")
    assert game["Ada"].pinned_by == ["Orc"]


def test_someone_skipped_stays_skipped_though_freed_later(folder):
    game = duel(folder)(f"attack Orc {HIT}", f"attack Ann {MISS}", "move C1")
    assert (game.phase, game["Orc"].pinned_by) == ("act", [])


def test_the_hidden_neither_pin_nor_move(folder):
    game = duel(folder)("Orc: hide")
    assert game["Ann"].pinned_by == []
    assert "not on the map" in game.refuses("Orc: move B1 anyway")
    assert game("Orc: reveal")["Ann"].pinned_by == ["Orc"]


def test_range_on_odd_and_even_rows(folder):
    cast = hero("Ann", 5, "B2", weapons=["Rock"]), fighter("Orc", 4, "E3")
    game = folder.fight(encounter(*cast))("pass all", "attack Orc dice 5 5")
    assert game.last.totals == [8, 9]
    assert game("undo", "Orc: set at D3", "attack Orc dice 5 5").last.totals == [9, 9]
    assert "reaches 3" in game("undo", "Orc: set at E4").refuses("attack Orc with Rock")
    assert "same hex" in game("Orc: set at B2").refuses("attack Orc with Rock")


def test_a_conjured_wall_blocks_until_its_time_is_up(folder):
    ice = {"name": "Ice", "hexes": ["b1-b8"], "until": 1, "blocks": True}
    game = duel(folder, "L8", "A1", features=[ice])
    assert "No path" in game.refuses("move C1")
    assert game("pass all", "pass all", "move C1")["Orc"].at == "C1"
