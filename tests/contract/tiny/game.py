"""Tiny, part by part."""

from derps_tui.core import defaults
from derps_tui.core.game import Characters, Game, Harm, Joining, Keeping, Showing, Tactics, Turns
from derps_tui.core.library import Library
from tests.contract.tiny import ABOUT, character, rules

GAME: Game[rules.Brawl, rules.Brawler, character.TinySheet, character.TinyLibrary] = Game(
    about=ABOUT,
    library_type=Library,
    characters=Characters(
        sheet_type=character.TinySheet,
        blank=character.blank,
        create=character.create,
        check=defaults.nothing,
        summary=character.summary,
        describe=character.describe,
        improve=character.improve,
        rest=character.rest,
    ),
    joining=Joining(
        enlist=rules.enlist, sheet_of=rules.sheet_of, refresh=rules.refresh, newcomer=rules.newcomer
    ),
    keeping=Keeping(lasting=["bruises"], figures=["might"], carried=rules.carried, take=rules.take),
    turns=Turns(
        fight_type=rules.Brawl,
        begin=rules.begin,
        order=rules.order,
        advance=rules.advance,
        finish=rules.finish,
        calm=rules.calm,
    ),
    harm=Harm(
        states=["up", "defeated", "surrendered", "fled"], damage=rules.damage, heal=rules.heal
    ),
    showing=Showing(
        gauge_title="Health",
        phase_title=rules.phase_title,
        lineup=rules.lineup,
        row=rules.row,
        details=rules.details,
        json=rules.as_json,
    ),
    verbs=rules.VERBS,
    fields={},
    tactics=Tactics(choose=rules.choose, playbook=rules.playbook),
)
