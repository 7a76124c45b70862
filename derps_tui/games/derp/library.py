"""The rulebook's keywords, with those of the packs and of the campaign laid over them."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Self, TypeVar

from msgspec import Struct

from derps_tui.core import shapes
from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.core.text import shorten, suggestion
from derps_tui.games.derp.keywords import (
    HIGHEST_VALUE,
    CampaignKeyword,
    Primary,
    Secondary,
    read_campaign_keywords,
    read_value,
)

Keyword = TypeVar("Keyword", Primary, Secondary)


class Pack(Struct, kw_only=True):
    name: str = ""
    primary: list[Primary] = []
    secondary: list[Secondary] = []
    keywords: dict[str, str] = {}
    creatures: list[dict[str, Any]] = []
    rules: dict[str, str] = {}


class Library:
    def __init__(self, layers: list[dict[str, Any]], own: dict[str, str]) -> None:
        packs = [shapes.read(layer, Pack) for layer in layers]
        self.primaries = {key_form(k.name): k for pack in packs for k in pack.primary}
        self.secondaries = {key_form(k.name): k for pack in packs for k in pack.secondary}
        for keyword in self.secondaries.values():
            read_value(keyword.value, keyword.name, -HIGHEST_VALUE)
        self.rules = {topic: text for pack in packs for topic, text in pack.rules.items()}
        self.from_packs: dict[str, CampaignKeyword] = {}
        for pack in packs:
            self.from_packs |= read_campaign_keywords(pack.keywords)
        self._gone = self
        self.campaign = self.from_packs | read_campaign_keywords(own)
        self.creatures = [entry for pack in packs for entry in pack.creatures]
        self.bestiary: list[Any] = []

    def remember(self, packs: list[dict[str, Any]]) -> None:
        """Packs that are gone or broken. Their keywords still price old sheets."""
        self._gone = Library(packs, {})

    @property
    def former_creatures(self) -> list[dict[str, Any]]:
        return self._gone.creatures

    def with_keywords(self, own: dict[str, str]) -> Self:
        """The library as it would be if these were the campaign's keywords."""
        trial = copy(self)
        trial.campaign = self.from_packs | read_campaign_keywords(own)
        return trial

    def primary(self, name: str) -> Primary:
        if found := _named(name, self.primaries) or _named(name, self._gone.primaries):
            return found
        raise _unknown("primary", name, self.primaries.values())

    def secondary(self, name: str) -> Secondary:
        if found := _named(name, self.secondaries) or _named(name, self._gone.secondaries):
            return found
        raise _unknown("secondary", name, self.secondaries.values())

    def is_secondary(self, name: str) -> bool:
        return bool(_named(name, self.secondaries))

    def keyword(self, name: str) -> CampaignKeyword:
        if found := self.campaign.get(key_form(name)) or self._gone.from_packs.get(key_form(name)):
            return found
        if not self.campaign:
            raise Refusal(
                f'Unknown campaign keyword "{shorten(name)}": this campaign has none. '
                "They are set under [keywords] in campaign.toml, or in Settings."
            )
        raise _unknown("campaign", name, self.campaign.values())


def _named(name: str, keywords: dict[str, Keyword]) -> Keyword | None:
    wanted = key_form(name)
    aliased = (k for k in keywords.values() if wanted in map(key_form, k.aliases))
    return keywords.get(wanted) or next(aliased, None)


def _unknown(kind: str, name: str, known: Iterable[Any]) -> Refusal:
    nearest = suggestion(name, (keyword.name for keyword in known))
    return Refusal(f'Unknown {kind} keyword "{shorten(name)}": {nearest}')
