"""The character wizard. It keeps only the answers: Back drops one, and the sheet is made again."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random

from derps_tui.core.documents import Document
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.questions import Answer, Answers, Question
from derps_tui.core.sheet import Sheet
from derps_tui.core.text import valid_name
from derps_tui.export.documents import sheet_document
from derps_tui.games import game_named, screens_of
from derps_tui.kit.layout import advice, beside, document_lines, filled, spread
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span
from derps_tui.play import characters, opening
from derps_tui.play.sources import unanswerable
from derps_tui.ui.menus import games_to_pick, question_menu
from derps_tui.ui.shell import AppShell

ROOMY, STEPS_WIDTH = 120, 38  # from this width, every answer so far is listed beside the sheet
NARROWEST_COLUMN = 38
Saved = Callable[[Path], None]
Source = Callable[[Question], Answer]


class Wizard(Page):
    shell: AppShell
    title = "New character"

    def __init__(self, shell: AppShell, random: Random, saved: Saved, game: str = "") -> None:
        super().__init__(shell)
        self._random, self._saved = random, saved
        usual = game or opening.campaign_game(shell.campaign)
        self._game_asked = False
        self._game: AnyGame | None = game_named(usual) if usual else None
        self._game_given, self._name, self._pane = bool(game), "", SheetPane()
        self._asked: list[tuple[Question, Answer]] = []
        self._sheet: Sheet | None = None
        self._question: Question | None = None
        self._document = Document("", "", [])

    def _answer(self, answers: list[Answer], source: Source = unanswerable) -> None:
        """A refused answer changes nothing."""
        assert self._game
        given = Answers(source, answers)
        campaign = self.shell.campaign
        sheet, self._question = characters.draft(campaign, self._game, self._name, given)
        self._sheet, self._asked = sheet, given.asked
        self._document = sheet_document(self._game, sheet, campaign.library(self._game))

    def reload(self) -> None:
        """The campaign's tables may have changed."""
        if self._sheet:
            self._answer(self._so_far())

    def _so_far(self) -> list[Answer]:
        return [answer for _, answer in self._asked]

    def _back(self) -> None:
        if self._asked:
            self._answer(self._so_far()[:-1])
        elif self._name:
            self._name, self._sheet = "", None
        elif self._game and self._game_asked:
            self._game = None
        else:
            self.shell.back()

    def _pick_game(self, game: str) -> None:
        self._game = game_named(game) if game else None
        self._game_asked = True

    def _set_name(self, name: str) -> None:
        sheets = self.shell.campaign.sheets
        if sheets.unused_name(valid_name(name)) != name:
            raise Refusal(f"There is already a character called {name}.")
        self._name = name
        self._answer([])

    def _roll_the_rest(self) -> None:
        self._name = self._name or characters.random_name(self.shell.campaign, self._random)
        self._answer(self._so_far(), characters.at_random(self._random))

    def _save(self) -> None:
        assert self._sheet
        path = self.shell.campaign.sheets.create(self._sheet)
        self.shell.back()
        self._saved(path)
        self.shell.tell(f"Saved {self._name}.")

    def question(self) -> Menu:
        if not self._game:
            menu = games_to_pick(self.shell, "Which game?", self._pick_game)
        elif not self._name:
            suggested = characters.random_name(self.shell.campaign, self._random)
            menu = Menu("What are they called?", typed=self._set_name, text=suggested)
            if not self._game_given:
                menu.extras = [Offer("tab", "another game", partial(self._pick_game, ""))]
        elif self._question:
            menu = self._menu(self._game, self._question)
        else:
            save = Offer("enter", f"save {self._name}", self._save)
            menu = Menu("Finished", [save], compact=True)
        if self._game and (self._question or not self._name):
            menu.extras = [*menu.extras, Offer("ctrl+r", "roll all the rest", self._roll_the_rest)]
        menu.cancel = self._back
        return menu

    def _menu(self, game: AnyGame, question: Question) -> Menu:
        def answer(value: Answer) -> None:
            self._answer([*self._so_far(), value])

        def roll() -> None:
            answer(characters.at_random(self._random)(question))

        own = screens_of(game).question(question, self._sheet, self.shell.campaign, answer)
        menu = own or question_menu(question, answer, roll)
        if question.invent or (question.options and question.default is None):
            menu.extras = [*menu.extras, Offer("tab", "roll this one", roll)]
        elif question.takes_die:  # Enter is the key shown, but Tab rolls everything else
            menu.extras = [*menu.extras, Offer("tab", "", roll)]
        return menu

    def key(self, key: str) -> bool:
        return self._pane.key(key)

    def body(self, width: int, height: int) -> list[Line]:
        if not (self._game and self._sheet):
            if self._game:
                return advice("Type a name, or take the one offered.", width)
            return advice("The games have nearly the same name, and quite different rules.", width)
        document = self._document
        if width >= ROOMY:
            sheet = self._pane.draw(document, width - STEPS_WIDTH - 1, height)
            return beside(self._steps()[-height:], sheet, STEPS_WIDTH, height)
        if not self._asked:
            return self._pane.draw(document, width, height)
        question, answer = self._asked[-1]
        said = [Span(f" {question.prompt}  ", "dim"), Span(str(answer))]
        latest = spread(said, [Span("  Esc takes it back ", "dim")], width)
        return [*filled(self._pane.draw(document, width, height - 1), height - 1), latest]

    def _steps(self) -> list[Line]:
        lines: list[Line] = []
        for prompt, asked in groupby(self._asked, key=lambda pair: pair[0].prompt):
            lines.append([Span(" " + prompt, "dim")])
            lines += [[Span(f"   {answer}")] for _, answer in asked]
        return lines


class SheetPane:
    """A sheet that is being written. A long one flows into two columns, and shows what is new."""

    def __init__(self) -> None:
        self._top = self._room = self._length = 0
        self._document: Document | None = None

    def key(self, key: str) -> bool:
        """Says whether the key was the pane's."""
        if key not in ("pageup", "pagedown") or self._length <= self._room:
            return False
        self._top += max(1, self._room - 2) * (1 if key == "pagedown" else -1)
        return True

    def draw(self, document: Document, width: int, height: int) -> list[Line]:
        lines, columns = document_lines(document, width), 1
        if len(lines) > height:
            lines, half = _close(document, width), (width - 1) // 2
            if len(lines) > height and half >= NARROWEST_COLUMN:
                narrow = _close(document, half)
                if len(narrow) < 2 * len(lines) - 2:
                    lines, columns, width = narrow, 2, half
        self._room, self._length = height * columns, len(lines)
        if document != self._document:
            before = _close(self._document, width) if self._document else lines
            old = {_words(line) for line in before}
            if new := [number for number, line in enumerate(lines) if _words(line) not in old]:
                self._top = min(max(self._top, new[-1] + 2 - self._room), new[-1] - 1)
            self._document = document
        self._top = max(0, min(self._top, len(lines) - self._room))
        shown = lines[self._top : self._top + self._room]
        if len(shown) > 2:
            up, down = partial(self.key, "pageup"), partial(self.key, "pagedown")
            if self._top:
                shown[0] = [Span(f" ↑ PgUp: {self._top + 1} more lines", "key", up)]
            if (below := len(lines) - self._top - self._room) > 0:
                shown[-1] = [Span(f" ↓ PgDn: {below + 1} more lines", "key", down)]
        return beside(shown[:height], shown[height:], width, height) if columns > 1 else shown


def _close(document: Document, width: int) -> list[Line]:
    """Without its blank lines."""
    return [line for line in document_lines(document, width) if line]


def _words(line: Line) -> tuple[str, ...]:
    return tuple("".join(span.text for span in line).split())
