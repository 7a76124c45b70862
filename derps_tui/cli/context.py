"""What every command needs: the campaign, and a way to print its result."""

import os
import sys
from argparse import Namespace

from msgspec import json

from derps_tui.core.errors import Refusal
from derps_tui.storage import paths
from derps_tui.storage.campaign import Campaign

LOG_LINES = 20  # that are printed with a fight
# These only report what tables hold for the sheets, or else collect it themselves.
_NOT_COLLECTING = "reading:check reading:contents reading:where joining:join screens:home".split()
_NOT_COLLECTING.append("journal:journal")


def campaign_of(arguments: Namespace) -> Campaign:
    name = arguments.campaign or os.environ.get("DERPS_CAMPAIGN")
    if not name:
        from derps_tui.storage import preferences

        name = preferences.load().campaign
    campaign = Campaign(paths.campaign_folder(name))
    if arguments.run != "reading:check" and campaign.packs_folder.is_dir():
        try:
            campaign.check_packs()
        except Refusal as error:
            tell(str(error))
    if arguments.run not in _NOT_COLLECTING and has_tables(campaign):
        from derps_tui.multiplayer.results import collect_everywhere

        try:
            tell(*collect_everywhere(campaign))
        except Refusal as error:
            tell(str(error))
    return campaign


def check_setting_out(arguments: Namespace, campaign: Campaign) -> None:
    if arguments.name and (arguments.game or arguments.party):
        raise Refusal("--game and --party are for the party's adventure, which takes no name.")
    if arguments.party and not arguments.restart:
        from derps_tui.play.opening import adventure_folder

        if adventure_folder(campaign):
            raise Refusal(
                "The adventure has its party already. `add` and `remove` change it, "
                "and --restart begins another."
            )


def has_tables(campaign: Campaign) -> bool:
    """Whether any of its characters has played at someone else's table."""
    return (campaign.folder / "tables.toml").exists()


def result(arguments: Namespace, data: object, text: str = "") -> None:
    print(json.format(json.encode(data), indent=2).decode() if arguments.json else text)


def tell(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)
