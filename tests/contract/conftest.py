import pytest

from derps_tui import games

EVERY_GAME = [*games.GAMES, "tiny"]


@pytest.fixture(autouse=True)
def fifth_game(monkeypatch):
    monkeypatch.setitem(games.GAMES, "tiny", "tests.contract.tiny")
    yield
    games.game_named.cache_clear()


@pytest.fixture(params=EVERY_GAME)
def game(request, fifth_game):
    return games.game_named(request.param)
