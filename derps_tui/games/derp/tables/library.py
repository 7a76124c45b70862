"""The rulebook's keywords, with those of the packs and of the campaign laid over them."""

from copy import copy, deepcopy
from typing import TYPE_CHECKING, Any, Self

from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.library import Library, Pack, Rows, Table, named
from derps_tui.core.shapes import key_form
from derps_tui.core.text import shorten
from derps_tui.games.derp.character import keywords
from derps_tui.games.derp.character.keywords import (
    CampaignKeyword,
    Homebrew,
    Primary,
    Secondary,
    in_fifths,
)
from derps_tui.games.derp.rules.conditions import EFFECTS
from derps_tui.games.derp.rules.difficulty import LADDER, RARITIES

if TYPE_CHECKING:
    from derps_tui.games.derp.character.sheet import DerpSheet
    from derps_tui.games.derp.character.traits import Trait

OURS = "Our invention, not the rulebook's."
PLAIN = Primary(name="", cost=0)  # of an acquired trait that has no keywords


class DerpPack(Pack, kw_only=True):
    primary: list[Primary] = []
    secondary: list[Secondary] = []
    keywords: dict[str, str] = {}


class DerpLibrary(Library["DerpSheet"]):
    books = (("derps_tui.games.derp.tables", "core.toml"),)
    pack_type = DerpPack
    kinds = ("primary", "secondary")

    def __init__(self, game: AnyGame, settings: Any) -> None:
        super().__init__(game, settings)
        self.primary: Rows[Primary] = Rows("primary keyword")
        self.secondary: Rows[Secondary] = Rows("secondary keyword")
        self._own = self.campaign = keywords.read_campaign_keywords(settings.keywords)
        self._from_packs: dict[str, CampaignKeyword] = {}
        self._removed: dict[str, CampaignKeyword] = {}

    def read(self, table: dict[str, Any]) -> DerpPack:
        pack: DerpPack = super().read(table)
        keywords.read_campaign_keywords(pack.keywords)
        for keyword in pack.secondary:
            keyword.worth()
        return pack

    def lay(self, pack: DerpPack, in_book: bool) -> None:
        super().lay(pack, in_book)
        self._from_packs |= keywords.read_campaign_keywords(pack.keywords)
        self.campaign = self._from_packs | self._own

    def remember_rows(self, pack: DerpPack) -> None:
        super().remember_rows(pack)
        self._removed |= keywords.read_campaign_keywords(pack.keywords)

    def with_keywords(self, own: dict[str, str]) -> Self:
        """The library as it would be if these were the campaign's keywords."""
        trial = copy(self)
        trial.campaign = self._from_packs | keywords.read_campaign_keywords(own)
        return trial

    def with_copies(self, copies: Homebrew | None) -> Self:
        """As a trait with these copies sees it. The campaign's own keywords come first."""
        if not copies:
            return self
        seen = copy(self)
        seen.primary = self.primary.with_copies(copies.primary)
        seen.secondary = self.secondary.with_copies(copies.secondary)
        seen.campaign = keywords.read_campaign_keywords(copies.keywords) | self.campaign
        return seen

    def copies_for(self, trait: "Trait") -> Homebrew | None:
        seen = self.with_copies(trait.homebrew)
        used = map(seen.keyword, keywords.names_in(trait.campaign))
        copies = Homebrew(
            primary=seen.primary.homebrew(filter(None, [trait.primary])),
            secondary=seen.secondary.homebrew(trait.secondary),
            keywords={keyword.name: in_fifths(keyword.worth) for keyword in used},
        )
        return None if copies == Homebrew() else copies

    def keep_copies(self, sheet: "DerpSheet") -> None:
        for trait in sheet.traits:
            trait.homebrew = self.copies_for(trait)

    def show_copies(self, sheet: "DerpSheet") -> None:
        for copies in filter(None, (trait.homebrew for trait in sheet.traits)):
            seen = self.with_copies(copies)
            self.campaign = seen.campaign
            for kind in self.kinds:
                setattr(self, kind, rows := deepcopy(getattr(self, kind)))
                for row in getattr(copies, kind):
                    rows.add(getattr(seen, kind).get(row.name), in_book=False)

    def book_creature(self, entry: dict[str, Any]) -> "DerpSheet":
        return super().book_creature(entry | {"notes": OURS})

    def primary_named(self, name: str) -> Primary:
        if not name:
            return PLAIN
        return self.primary.lookup(key_form(name)) or self.primary.get(name)

    def secondary_named(self, name: str) -> Secondary:
        return self.secondary.lookup(key_form(name)) or self.secondary.get(name)

    def is_secondary(self, name: str) -> bool:
        return any(key_form(name) in map(key_form, [k.name, *k.aliases]) for k in self.secondary)

    def keyword(self, name: str) -> CampaignKeyword:
        if found := self.campaign.get(key_form(name)) or self._removed.get(key_form(name)):
            return found
        if not self.campaign:
            raise Refusal(
                f'Unknown campaign keyword "{shorten(name)}": this campaign has none. '
                "They are set under [keywords] in campaign.toml, or in Settings."
            )
        return named(name, self.campaign.values(), "campaign keyword", prefix=False)

    def tables(self) -> list[Table]:
        primaries = [[k.name, str(k.cost), k.effect] for k in self.primary]
        secondaries = [[k.name, in_fifths(k.worth()), k.effect] for k in self.secondary]
        own = [[k.name, in_fifths(k.worth)] for k in self.campaign.values()]
        ladder = [[name, str(target), RARITIES.get(target, "")] for target, name in LADDER.items()]
        valued, effects = ["Keyword", "Value"], list(EFFECTS.items())
        ours = "Ours, not the rulebook's. A campaign can adopt them in Settings."
        checks = "A check is made on each of their turns, or every two minutes out of pressure."
        people = [
            [
                npc.name,
                "ours" if self.creatures.in_book(npc) else "a pack",
                ", ".join(trait.name for trait in npc.traits),
            ]
            for npc in self.creatures
        ]
        invented = "The rulebook has no NPCs: those marked ours are this app's inventions."
        return [
            Table("Primary keywords", ["Keyword", "Cost", "Effect"], primaries),
            Table("Secondary keywords", [*valued, "Effect"], secondaries),
            Table("Campaign keywords", valued, own, "The referee sets these.", in_summary=True),
            Table("Starter keywords", valued, list(keywords.STARTER_KEYWORDS.items()), ours),
            Table("Difficulties", ["Difficulty", "Target", "As a rarity"], ladder, in_summary=True),
            Table("Conditions", ["Condition", "Effect"], effects, checks, in_summary=True),
            Table("NPCs", ["NPC", "From", "Traits"], people, invented),
            *super().tables(),
        ]
