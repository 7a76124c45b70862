"""What ties an open fight to its characters' sheets: following them, and claims on them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import structs

from derps_tui.core import keeping
from derps_tui.core.changes import Change
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import AnyScene
from derps_tui.play import settling
from derps_tui.storage import files
from derps_tui.storage.campaign import Campaign


def enrol_sheets(campaign: Campaign, people: Sequence[Combatant]) -> None:
    """Those who have just joined with a sheet are known from now on by its id."""
    joining = [who for who in people if who.sheet and not who.sheet_id]
    stems = campaign.sheets.stems() if joining else {}
    if not (joining := [who for who in joining if who.sheet in stems]):
        return
    ids = campaign.sheets.enrol(*(stems[who.sheet] for who in joining))
    for who, sheet_id in zip(joining, ids, strict=True):
        if any(other.sheet_id == sheet_id for other in people):
            raise Refusal(f"{who.kind} has a sheet, and so can be in a fight only once.")
        who.sheet_id = sheet_id


class SheetLink:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._sources: dict[str, list[Path]] = {}  # by account: the files that it is read from
        self._seen: dict[str, list[files.Signature]] = {}
        self.owed: list[str] = []  # what could not be written, in words

    def watched(self) -> list[Path]:
        return [path for paths in list(self._sources.values()) for path in paths]

    def forget(self) -> None:
        """The combatants are no longer as they were when their sheets were last read."""
        self._seen = {}

    def followed(self, scene: AnyScene) -> Fight[Any]:
        """The scene's fight; or, if any sheet has news for it, a new one."""
        fight: Fight[Any] = scene.fight
        moved = [who for who in fight.combatants if who.accounts and self._has_news(who)]
        if not (moved or self.owed):
            return fight
        accounts = [self._campaign.accounts[k] for who in fight.combatants for k in who.accounts]
        self.owed = settling.pay_owed(self._campaign, accounts)
        renewed = {who.id: new for who in moved if (new := self._renewed(scene, who)) != who}
        if not renewed:
            return fight
        fight = structs.replace(fight, combatants=[renewed.get(c.id, c) for c in fight.combatants])
        if fight.free:
            fight = scene.fight = fight.copy()
            scene.game.turns.follow(scene)
        return fight

    def _has_news(self, who: Combatant) -> bool:
        key = who.accounts[0]
        return list(map(files.signature, self._sources.get(key, ()))) != self._seen.get(key)

    def _renewed(self, scene: AnyScene, who: Combatant) -> Combatant:
        campaign, key, who = self._campaign, who.accounts[0], who.copy()
        shelf, path, sheet = campaign.sheets, None, None
        with suppress(Refusal):
            shelf, path = campaign.file_of(who)
        # Dated before they are read, so that a change in between is met next time.
        self._sources[key] = [path or shelf.folder, campaign.accounts[key].records.path]
        self._seen[key] = list(map(files.signature, self._sources[key]))
        with suppress(Refusal):
            if path:
                sheet = shelf.current(path) if shelf is campaign.sheets else shelf.as_owed(path)
            if sheet and scene.game.admits(sheet.game):
                keeping.follow(scene, who, sheet)
        return who

    def changes(self, scene: AnyScene, before: Fight[Any]) -> dict[str, Change]:
        """What the step that has just been run gives to each account."""
        enrol_sheets(self._campaign, scene.fight.combatants)
        given = keeping.step_changes(scene, before)
        if (scene.fight.phase, scene.fight.left) != (before.phase, before.left):
            self.forget()
        return {key: change for who, change in given for key in who.accounts}
