"""What every command needs: the campaign, and a way to print its result."""

import os
import sys
from argparse import Namespace

from msgspec import json

from derps_tui.core.errors import Refusal
from derps_tui.storage import paths
from derps_tui.storage.campaign import Campaign

LOG_LINES = 20  # that are printed with a fight


def campaign_of(arguments: Namespace) -> Campaign:
    name = arguments.campaign or os.environ.get("DERPS_CAMPAIGN")
    if not name:
        from derps_tui.storage import preferences

        name = preferences.load().campaign
    campaign = Campaign(paths.campaign_folder(name))
    if arguments.run != "reading:check" and campaign.packs_folder.is_dir():
        from derps_tui.play.checking import check_packs

        try:
            check_packs(campaign)
        except Refusal as error:
            tell(str(error))
    return campaign


def print_json(data: object) -> None:
    print(json.format(json.encode(data), indent=2).decode())


def result(arguments: Namespace, data: object, text: str) -> None:
    if arguments.json:
        print_json(data)
    else:
        print(text)


def tell(message: str) -> None:
    print(message, file=sys.stderr)
