"""DeRP's trait builder: type or tick the keywords, and see the price as it changes."""

from collections.abc import Callable
from copy import copy
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from derps_tui.controls.screens import Drafting, Workshop
from derps_tui.core.documents import Section
from derps_tui.core.errors import Refusal
from derps_tui.core.text import valid_name
from derps_tui.games.derp.character import traits
from derps_tui.games.derp.character.keywords import GENERIC, SPECIFIC, decimal
from derps_tui.games.derp.character.sheet import DerpSheet, trait_line
from derps_tui.games.derp.character.traits import Trait
from derps_tui.games.derp.game import GAME
from derps_tui.games.derp.screens.draft import CAMPAIGN, Draft, KeywordGrid, read_draft
from derps_tui.games.derp.screens.keyword_editor import KeywordEditor
from derps_tui.games.derp.tables.library import DerpLibrary
from derps_tui.kit.field import Field
from derps_tui.kit.layout import beside, filled, pad, paragraph, rule, section_lines, styled
from derps_tui.kit.menu import Menu, Offer, Reply, Visit
from derps_tui.kit.page import Page
from derps_tui.kit.shell import Shell
from derps_tui.kit.spans import Line, Span

NAME, KEYWORDS, LOCATION, GRID = "Name", "Keywords", "Location", "grid"
LABEL_WIDTH = 11
WIDE, FORM_WIDTH = 120, 78
PROMPTS = {
    NAME: "a few words from the description",
    KEYWORDS: "such as: training, generic, high; or ↓ to tick them",
    LOCATION: "where it is, or how they are reached",
}


class TraitBuilder(Page):
    takes_text = True

    def __init__(
        self,
        shell: Shell,
        workshop: Workshop,
        sheet: DerpSheet,
        old: Trait | None,
        done: Callable[[Trait], Reply],
        acquired: bool,
    ) -> None:
        super().__init__(shell)
        self._opener, self._workshop, self._sheet, self._done = shell.page, workshop, sheet, done
        self._acquired = old.acquired if old else acquired
        self._others = [trait for trait in sheet.traits if trait is not old]
        kind = "an acquired trait" if self._acquired else "a trait"
        self.title = f"{sheet.name}: {'change' if old else 'add'} {kind}"
        self.reload()
        self._fields = {label: Field() for label in PROMPTS}
        self._focus = KEYWORDS if old else NAME
        if old:
            self._fields[NAME].set(old.name)
            self._fields[LOCATION].set(old.location)
            self._write(Draft(old.primary, old.campaign, old.secondary, old.initiative))
        self._wizard = self._opener if isinstance(self._opener, Drafting) and not old else None
        if self._wizard and (typed := self._wizard.unfinished):
            for label, field in self._fields.items():
                field.set(typed.get(label, ""))
            self._focus = KEYWORDS if KEYWORDS in typed else NAME
            shell.tell("This trait is as you left it. ^u clears a line.")

    def work(self) -> bool:
        if wizard := self._wizard:
            wizard.unfinished = {label: f.text for label, f in self._fields.items() if f.text}
            wizard.keep_draft()
        self.busy = False
        return False

    def close(self) -> None:
        self.work()

    def watched(self) -> list[Path]:
        return self._workshop.watched()

    def reload(self) -> None:
        self._library: DerpLibrary = copy(self._workshop.library(GAME))
        self._library.show_copies(self._sheet)
        self._left = self._sheet.budget - traits.points(self._others, self._library)
        self._grid = KeywordGrid(self._library, self._tick)

    # The trait as it stands

    def _draft(self) -> Draft:
        return read_draft(self._fields[KEYWORDS].text, self._library)

    def _write(self, draft: Draft) -> None:
        self._fields[KEYWORDS].set(draft.text(self._library))
        self.busy = True

    def _labels(self, draft: Draft) -> list[str]:
        located = draft.primary and self._library.primary_named(draft.primary).located
        return [NAME, KEYWORDS, *[LOCATION] * bool(located or self._fields[LOCATION].text)]

    def _trait(self, draft: Draft) -> Trait:
        trait = Trait(name=self._fields[NAME].text.strip(), primary=draft.primary)
        trait.campaign, trait.secondary = draft.campaign, draft.secondary
        trait.initiative, trait.acquired = draft.initiative, self._acquired
        trait.location = " ".join(self._fields[LOCATION].text.split())
        return trait

    def _check_keywords(self, draft: Draft) -> None:
        if self._acquired and draft == Draft():
            return
        if draft.fault or not draft.primary:
            raise Refusal(draft.fault or "Every trait has one primary keyword.")
        trait = self._trait(draft)
        traits.check_keywords(trait, self._library)
        if trait.initiative and not traits.bonus(trait, self._library):
            raise Refusal(f"{trait.primary} gives no bonus, so it adds nothing to initiative.")

    def _offer_generic(self, draft: Draft) -> Menu:
        def save(secondary: list[str]) -> Reply:
            self._write(replace(draft, secondary=secondary))
            return self._save(asking=False)

        def way(key: str, label: str, secondary: list[str]) -> Offer:
            cost = traits.cost(self._trait(replace(draft, secondary=secondary)), self._library)
            return Offer(key, label, partial(save, secondary), f"costs {decimal(cost)}")

        ways = [way("g", "add Generic", [GENERIC, *draft.secondary])]
        ways += [way("w", "save without it", draft.secondary)] * bool(draft.secondary)
        return Menu("It has no campaign keyword. If none applies, it is Generic", ways)

    def _save(self, asking: bool = True) -> Reply:
        """Or go to the first thing that is still missing."""
        draft, fields = self._draft(), self._fields
        empty = [label for label in self._labels(draft) if not fields[label].text.strip()]
        if empty and self._focus not in (empty[0], GRID):
            self._focus = empty[0]
            return None
        lacks = draft.primary and not (draft.campaign or GENERIC in draft.secondary)
        if asking and lacks and not (draft.fault or empty or SPECIFIC in draft.secondary):
            return self._offer_generic(draft)
        self._check_keywords(draft)
        self._focus = empty[0] if empty else self._focus
        trait = self._trait(draft)
        trait.name = valid_name(trait.name)
        traits.check_traits([*self._others, trait], self._library)
        if any(each.homebrew for each in self._sheet.traits):  # it may use what they brought
            trait.homebrew = self._library.copies_for(trait)
        self.shell.choose(Offer("", "", partial(self._done, trait)), self._opener)
        self._fields = {label: Field() for label in PROMPTS}  # and so the draft is rid of it
        self.shell.back()
        return None

    # Keys

    def _step(self, by: int) -> None:
        stops = [*self._labels(self._draft()), GRID]
        self._focus = stops[(stops.index(self._focus) + by) % len(stops)]

    def _tick(self, sign: str = "") -> None:
        self._focus, draft = GRID, self._draft()
        self._grid.tick(draft, sign)
        self._write(draft)

    def key(self, key: str) -> bool:
        self.busy = True  # what is typed joins the wizard's draft
        if self._focus == GRID:
            if self._grid.key(key):
                return True
            if key in ("space", "*", "+"):
                self._tick("" if key == "space" else key)
                return True
            if len(key) == 1 and key.isalpha():
                self._focus, field = KEYWORDS, self._fields[KEYWORDS]
                field.set(field.text.rstrip(", ") + ", " if field.text else "")
        if self._focus != GRID and not (key == "?" and self._focus == KEYWORDS):
            taken = self._fields[self._focus].key(key) or key == "backspace"
            if self._focus == LOCATION and LOCATION not in self._labels(self._draft()):
                self._focus = KEYWORDS
            if taken:
                return True
        if step := {"down": 1, "up": -1, "shift+tab": -1}.get(key):
            self._step(step)
        return bool(step)

    def paste(self, text: str) -> None:
        if self._focus != GRID:
            self._fields[self._focus].insert(text)
            self.busy = True

    def offers(self) -> list[Offer]:
        editor = partial(Visit, lambda shell: KeywordEditor(shell, self._workshop, self._sheet))
        plain = self._acquired and self._focus != NAME
        label = (
            "save" if self._fields[KEYWORDS].text else "save with no keywords" if plain else "next"
        )
        found = [Offer("enter", label, self._save)]
        if self._focus == GRID:
            found.append(Offer("space", "tick", self._tick))
            if self._grid.cell.kind == CAMPAIGN:
                found.append(Offer("*", "narrow", partial(self._tick, "*"), "multiply by it"))
                found.append(Offer("+", "broaden", partial(self._tick, "+"), "add it"))
        found.append(Offer("tab", "next field", partial(self._step, 1)))
        found.append(Offer("ctrl+o", "campaign keywords", editor, "add one, or change its value"))
        return [replace(offer, bar=True) for offer in found]

    def key_rows(self, height: int) -> int:
        return 2 if height >= 24 else 1

    # Drawing

    def _field_line(self, label: str, width: int) -> Line:
        field, here = self._fields[label], label == self._focus
        shown = field.draw(width - LABEL_WIDTH - 1) if here else [Span(field.text)]
        line = [Span(pad(" " + label, LABEL_WIDTH), "key" if here else "bold"), *shown]
        line += [] if field.text else [Span(" " * here + PROMPTS[label], "dim")]
        return styled(line, click=partial(setattr, self, "_focus", label))

    def _price_lines(self, draft: Draft, width: int) -> list[Line]:
        lines: list[Line] = []
        left, title = self._left, "Points"
        if draft.primary:
            trait = self._trait(draft)
            cost, effect = traits.cost(trait, self._library), traits.effect(trait, self._library)
            left, title = left - cost, f"Costs {decimal(cost)}" + (f" ({effect})" if effect else "")
            lines += paragraph(traits.pricing(trait, self._library), width, "bold")
        try:
            self._check_keywords(draft)
        except Refusal as error:
            if self._fields[KEYWORDS].text:
                lines += paragraph(f"! {error}", width, "warning")
        title += f": {traits.points_left(left)}, of {self._sheet.budget}"
        heading = rule(width, title, "title" if left >= 0 else "warning")
        return [heading, *filled(lines, max(3, len(lines)))]

    def body(self, width: int, height: int) -> list[Line]:
        if width < WIDE:
            return self._form(width, height)
        left = max(FORM_WIDTH, width * 11 // 20)
        side = self._meanings(width - left - 1)
        if len(side) > height > 0:
            side[height - 1] = [Span(" … the foot explains any keyword in the grid", "dim")]
        return beside(self._form(left, height), side, left, height)

    def _meanings(self, width: int) -> list[Line]:
        """Their other traits, and what the keywords do: those of this trait come first."""
        sheet, library, draft = self._sheet, self._library, self._draft()
        others = [(trait.name, trait_line(sheet, trait, library)) for trait in self._others]
        known = [(k.name, k.effect) for k in library.primary]
        known += [(k.name, k.effect) for k in library.secondary]
        chosen = [fact for fact in known if fact[0] in (draft.primary, *draft.secondary)]
        sections = [
            Section("This trait", chosen),
            Section("Other traits", others),
            Section("Keywords", [fact for fact in known if fact not in chosen]),
        ]
        return section_lines(sections, width)[1:]

    def _form(self, width: int, height: int) -> list[Line]:
        draft = self._draft()
        lines = [self._field_line(label, width) for label in self._labels(draft)]
        lines = filled(lines, len(PROMPTS)) + self._price_lines(draft, width)
        description = paragraph(" ".join(self._sheet.description.split()), width, "dim")
        spare = height - len(lines) - self._grid.least_height
        lines = description[: max(0, spare) if self._sheet.description else 0] + lines
        return lines + self._grid.draw(draft, self._focus == GRID, width, height - len(lines))

    def status(self, width: int) -> list[Line]:
        text = "Commas go between keywords, and the start of a name will do. Between campaign "
        text += "keywords, * narrows and + broadens: medicine * (animal + lore)"
        if self._focus == GRID:
            text = f"{self._grid.cell.name}: {self._grid.cell.effect}"
        return filled(paragraph(text, width, "dim"), 2) if self.shell.size[1] >= 20 else []
