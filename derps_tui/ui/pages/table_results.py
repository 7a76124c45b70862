"""The tracker's one key for what a table has just named."""

import re
from functools import partial

from derps_tui.controls.table_results import offers_in
from derps_tui.core.actions import Action
from derps_tui.core.text import listed
from derps_tui.games import screens_of
from derps_tui.kit.menu import Menu, Offer, lettered
from derps_tui.ui.pages.fight_page import RefereePage

KEY = "&"


def offers(page: RefereePage, result: str) -> list[Offer]:
    """Where the result says `or`, the key asks which."""
    found = offers_in(page.client.scene(), result, screens_of(page.game))
    if not found:
        return []
    verb = found[0].label.split()[0] + " "  # said once
    labels = [found[0].label, *(offer.label.removeprefix(verb) for offer in found[1:])]
    if found[1:] and re.search(r"\bor\b", result):
        which = partial(Menu, "Which?", lettered(found))
        return [Offer(KEY, listed(labels, "or"), which, result, bar=True, id="result")]
    actions = [offer.then for offer in found if isinstance(offer.then, Action)]
    each = partial(page.run_each, actions)
    return [Offer(KEY, listed(labels), each, result, bar=True, id="result")]
