"""Which game a campaign plays, who sets out on its adventure, and who could join it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Fight
from derps_tui.core.game import AnyGame
from derps_tui.core.text import fold, listed
from derps_tui.games import GAMES, about_each, game_named
from derps_tui.storage.campaign import Campaign

MOST_UNASKED = 8


class WhichGame(Refusal):
    def __init__(self, campaign: Campaign) -> None:
        self.games = _games_played(campaign) or list(GAMES)
        cause = "do not all play one game" if _games_played(campaign) else "are yet to be made"
        super().__init__(
            f"Which game is the adventure? The living characters {cause}. "
            f"Give --game {listed(self.games, 'or')}, or write `game` in {campaign.settings_path}."
        )


class WhichParty(Refusal):
    def __init__(self, names: list[str]) -> None:
        self.names = names
        super().__init__(
            f"Who is in the party? There are {len(names)} living characters: {listed(names)}. "
            "Give --party NAME for each member."
        )


def _living(campaign: Campaign) -> list[Path]:
    """In order of name, with those that cannot be read."""
    sheets = campaign.sheets
    paths = [path for path in sheets.paths() if fold(sheets.card(path).text("state")) != "dead"]
    return sorted(paths, key=lambda path: fold(sheets.name_in(path)))


def _games_played(campaign: Campaign) -> list[str]:
    played = {campaign.sheets.card(path).game for path in _living(campaign)}
    return [game for game in GAMES if game in played]


def common_game(campaign: Campaign) -> str | None:
    """The one of their games that every living character can play."""
    played = set(_games_played(campaign))
    if len(played) < 2:
        return next(iter(played), None)
    able = (about.id for about in about_each() if played <= {about.id, *about.expands})
    return next(able, None)


def first_party(
    campaign: Campaign, game: AnyGame, chosen: Sequence[str] | None
) -> tuple[list[Path], list[str]]:
    """Their files; and what is wrong with each that might have been among them."""
    sheets, members, faults = campaign.sheets, [], []
    if chosen is not None:
        return list(dict.fromkeys(map(sheets.locate, chosen))), []
    for path in _living(campaign):
        if game.admits(written := sheets.card(path).game) or written not in GAMES:
            try:
                members += [path] * (sheets.as_owed(path).state != "dead")
            except Refusal as error:
                faults.append(f"Left out of the party: {error}")
    if len(members) > MOST_UNASKED:
        raise WhichParty([sheets.name_in(path) for path in members])
    return members, faults


def newcomers(campaign: Campaign, fight: Fight[Any]) -> list[str]:
    """The living characters who could join, and are not there, nor left out on purpose."""
    game, people = game_named(fight.game), fight.combatants
    ids, names = {who.sheet_id for who in people} - {""}, {fold(who.kind) for who in people}
    cards = (c for c in map(campaign.sheets.card, _living(campaign)) if game.admits(c.game))
    ids, names = ids.union(fight.excused), names.union(fight.excused)
    return [card.name for card in cards if card.id not in ids and fold(card.name) not in names]


def passed_over(campaign: Campaign, game: AnyGame, members: Sequence[Path]) -> list[str]:
    """For `Fight.excused`: those who could have been chosen, and were not."""
    cards = (campaign.sheets.card(path) for path in _living(campaign) if path not in members)
    return [card.id or fold(card.name) for card in cards if game.admits(card.game)]
