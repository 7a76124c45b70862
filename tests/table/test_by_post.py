"""A seat gives its own die for the roll that is due."""


def test_a_player_rolls_their_own_mobility_die_by_keys(evening):
    table = evening("durps")
    ann = table.screen(table.seat())
    assert "one die" in ann
    ann.press("W")
    table.look(ann)
    assert table.log[-1].startswith("Ann rolls ")
    assert "one die" not in ann
    assert "Ann" not in [who.name for who in table.session.view.waiting]
