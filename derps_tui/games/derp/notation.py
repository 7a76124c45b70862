"""A trait on one line: `Vet: Training, Medicine * Animal, High-Level, initiative, at the barn`."""

from derps_tui.core.errors import Refusal
from derps_tui.core.language import Word, quoted, split, text_of
from derps_tui.core.text import fold, shorten, valid_name
from derps_tui.games.derp.library import Library
from derps_tui.games.derp.traits import Trait, check_traits

EXAMPLE = "Vet: Training, Medicine * Animal, High-Level"
_SWITCHES = ("initiative", "acquired")


def write_trait(trait: Trait, library: Library) -> str:
    campaign = fold(trait.campaign)
    mistakable = library.is_secondary(campaign) or campaign.partition(" ")[0] in (*_SWITCHES, "at")
    parts = [
        _plain(trait.primary),
        quoted(trait.campaign) if mistakable else _plain(trait.campaign),
        *map(_plain, trait.secondary),
        *(switch for switch in _SWITCHES if getattr(trait, switch)),
        f"at {_plain(trait.location)}" if trait.location else "",
    ]
    return f"{_plain(trait.name)}: {', '.join(filter(None, parts))}"


def _plain(text: str) -> str:
    return quoted(text) if any(sign in text for sign in ':,"“') else text


def read_trait(line: str, library: Library) -> Trait:
    words = split(line)
    colon = next((i for i, word in enumerate(words) if word.bare == ":"), 0)
    items = _items(words[colon + 1 :])
    if not (colon and items):
        raise Refusal(f'"{shorten(line)}" is not a trait. Write one like {EXAMPLE}')
    trait = Trait(name=valid_name(text_of(line, words[:colon])), primary=text_of(line, items[0]))
    for item in items[1:]:
        text = text_of(line, item)
        if item[0].bare == "at" and item[1:]:
            trait.location = text_of(line, item[1:])
        elif item[0].bare in _SWITCHES and not item[1:]:
            setattr(trait, item[0].bare, True)
        elif _is_secondary(text, bool(item[0].bare), library):
            trait.secondary.append(text)
        elif trait.campaign:
            raise Refusal(
                f'"{shorten(trait.campaign)}" and "{shorten(text)}" are not secondary keywords. '
                "Join campaign keywords with * to narrow them, or + to broaden."
            )
        else:
            trait.campaign = text
    check_traits([trait], library)
    return trait


def _is_secondary(text: str, bare: bool, library: Library) -> bool:
    """Quotes pick the campaign's keyword, where one has a secondary keyword's name."""
    is_campaigns = any(fold(k.name) == fold(text) for k in library.campaign.values())
    return library.is_secondary(text) and (bare or not is_campaigns)


def _items(words: list[Word]) -> list[list[Word]]:
    """Split at the commas. A location takes the rest of the line."""
    items: list[list[Word]] = [[]]
    for word in words:
        if word.bare == "," and not (items[1:] and items[-1] and items[-1][0].bare == "at"):
            items.append([])
        else:
            items[-1].append(word)
    return [item for item in items if item]
