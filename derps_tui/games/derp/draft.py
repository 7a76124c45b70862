"""A trait's keywords while they are being typed: any order, any start of a name, faults and all."""

from msgspec import Struct

from derps_tui.core.errors import Refusal
from derps_tui.core.shapes import key_form
from derps_tui.core.text import listed, shorten, suggestion
from derps_tui.games.derp.formula import names_in, read_formula, tokens
from derps_tui.games.derp.keywords import CampaignKeyword
from derps_tui.games.derp.library import Library

INITIATIVE = "initiative"


class Draft(Struct):
    primary: str = ""
    campaign: str = ""
    secondary: list[str] = []
    initiative: bool = False
    unread: list[str] = []  # kept as typed, until they are mended
    fault: str = ""

    def text(self, library: Library) -> str:
        # Brackets pick the campaign's keyword, where the rulebook has one of the same name.
        alone = key_form(self.campaign) in library.campaign
        taken = alone and _kind_of(self.campaign, library)[0] != "campaign"
        parts = [self.primary, f"({self.campaign})" if taken else self.campaign, *self.secondary]
        return ", ".join(filter(None, [*parts, INITIATIVE * self.initiative, *self.unread]))

    def holds(self, keyword: str) -> bool:
        return keyword in names_in(self.campaign)

    def join(self, keyword: str, sign: str) -> None:
        """Narrow (`*`) or broaden (`+`) all that is there so far."""
        grouped = f"({self.campaign})" if sign == "*" and "+" in self.campaign else self.campaign
        self.campaign = f"{grouped} {sign} {keyword}" if self.campaign else keyword

    def drop(self, keyword: str) -> None:
        parts = _ungrouped(tokens(self.campaign))
        while keyword in parts:
            at = parts.index(keyword)
            follows_sign = parts[at - 1 : at] in (["*"], ["+"])
            start = at - 1 if follows_sign and parts[at + 1 : at + 2] != ["*"] else at
            parts = _ungrouped(parts[:start] + parts[start + 2 :])
        self.campaign = " ".join(parts).replace("( ", "(").replace(" )", ")")


def _ungrouped(parts: list[str]) -> list[str]:
    """Without brackets that hold a single keyword."""
    for at in range(len(parts) - 2):
        if (parts[at], parts[at + 2]) == ("(", ")"):
            return _ungrouped([*parts[:at], parts[at + 1], *parts[at + 3 :]])
    return parts


def read_draft(text: str, library: Library) -> Draft:
    draft = Draft()
    for item in filter(None, map(str.strip, text.split(","))):
        try:
            _take(draft, item, library)
        except Refusal as error:
            draft.unread.append(item)
            draft.fault = draft.fault or str(error)
    return draft


def _take(draft: Draft, item: str, library: Library) -> None:
    def keyword(start: str) -> CampaignKeyword:
        known = [k for form, k in library.campaign.items() if form.startswith(key_form(start))]
        if len(known) > 1 and key_form(start) not in library.campaign:
            raise Refusal(f'"{start}" could be {listed((k.name for k in known), "or")}.')
        return known[0] if len(known) == 1 else library.keyword(start)

    kind, name = _kind_of(item, library) if tokens(item) == names_in(item) else ("campaign", item)
    if kind == "primary":
        if draft.primary:
            raise Refusal(f"A trait has one primary keyword: {draft.primary} or {name}.")
        draft.primary = name
    elif kind == "secondary":
        draft.secondary.append(name)
    elif kind == INITIATIVE:
        draft.initiative = True
    else:
        formula = read_formula(name, keyword).text
        if draft.campaign:
            raise Refusal(f"Join {draft.campaign} and {formula}: * narrows them, + broadens.")
        draft.campaign = formula


def _kind_of(start: str, library: Library) -> tuple[str, str]:
    known = [("primary", k.name, k.aliases) for k in library.primaries.values()]
    known += [("secondary", k.name, k.aliases) for k in library.secondaries.values()]
    known += [(INITIATIVE, INITIATIVE, [])]
    known += [("campaign", k.name, []) for k in library.campaign.values()]
    wanted = key_form(start)
    for matches in (str.__eq__, str.startswith):
        found = [
            (kind, name)
            for kind, name, aliases in known
            if any(matches(key_form(spelling), wanted) for spelling in (name, *aliases))
        ]
        if len(found) == 1 or (found and matches is str.__eq__):
            return found[0]
    if found:
        raise Refusal(f'"{start}" could be {listed((name for _, name in found), "or")}.')
    advice = suggestion(start, (name for _, name, _ in known))
    if not advice.endswith("?"):
        advice = "put commas between keywords." if " " in start else "the campaign could add it."
    raise Refusal(f'Unknown keyword "{shorten(start)}": {advice}')
