"""The character wizard: its steps, a way to any of them, and a draft that outlasts the app."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from derps_tui.core.documents import Document
from derps_tui.core.errors import Refusal
from derps_tui.core.game import AnyGame
from derps_tui.core.questions import Answer, Question
from derps_tui.core.text import clean, listed, shorten, valid_name
from derps_tui.export.documents import sheet_document
from derps_tui.games import game_named, screens_of
from derps_tui.kit.layout import beside, centred, filled, spread
from derps_tui.kit.menu import Menu, Offer
from derps_tui.kit.page import Page
from derps_tui.kit.spans import Line, Span
from derps_tui.play import characters, opening
from derps_tui.play.making import Draft, Making, Said, is_list, step_of
from derps_tui.storage.drafts import DraftFile
from derps_tui.ui.menus import games_to_pick, question_menu
from derps_tui.ui.sheet_pane import SheetPane
from derps_tui.ui.shell import AppShell
from derps_tui.ui.wizard_steps import NAME, SAVE, Go, Step, steps_across, steps_down, steps_menu

ROOMY, STEPS_WIDTH = 120, 38  # from this width, every answer so far is listed beside the sheet
Saved = Callable[[Path], None]
NAMING = -1  # the name's place among the answers


class Wizard(Page):
    shell: AppShell
    title = "New character"

    def __init__(self, shell: AppShell, random: Random, saved: Saved, game: str = "") -> None:
        super().__init__(shell)
        self._random, self._saved = random, saved
        usual = game or opening.campaign_game(shell.campaign)
        self._game: AnyGame | None = game_named(usual) if usual else None
        self._game_asked, self._game_given, self._pane = False, bool(game), SheetPane()
        self._making: Making | None = None
        self._revisiting: int | None = None  # the place of the answer that is being changed
        self._document, self._ahead = Document("", "", []), list[str]()
        self._file, self._typing = DraftFile(shell.campaign.folder, f"wizard {game}", Draft), ""
        self._resumed = False
        self.unfinished: dict[str, str] = {}
        if draft := self._file.read():
            with suppress(Refusal):
                self._resume(draft)

    # The draft

    def _resume(self, draft: Draft) -> None:
        making = Making(self.shell.campaign, game_named(draft.game), draft.name)
        making.waiting, making.undone = draft.waiting, draft.undone
        self._game, self._making, self._resumed = making.game, making, True
        self._typing, self.unfinished = draft.typing, draft.unfinished
        self.shell.tell(f"Your draft of {making.name} is as you left it.")
        self._moved(making.restore(draft.given))

    def keep_draft(self) -> None:
        if making := self._making:
            answers = making.given, making.waiting, making.undone, self._typing
            with suppress(Refusal):  # a sheet can be made without one
                self._file.keep(Draft(making.game.id, making.name, *answers, self.unfinished))

    def work(self) -> bool:
        field = self.prompts[0].field if self.prompts and self._revisiting is None else None
        if self._making and field and self.prompts[0].menu.typed and not field.suggested:
            self._typing = field.text
            self.keep_draft()
        self.busy = False
        return False

    def close(self) -> None:
        self.work()

    def _afresh(self) -> None:
        self._making, self._revisiting, self._resumed, self._typing = None, None, False, ""
        self.unfinished = {}
        self._file.discard()

    # Answering

    def _moved(self, lost: list[Said] | None = None) -> None:
        making = self._making
        assert making
        self._revisiting, self._ahead = None, making.steps_ahead()
        library = self.shell.campaign.library(making.game)
        self._document = sheet_document(making.game, making.sheet, library)
        self.keep_draft()
        if lost:
            self.shell.warn(
                f"No longer fits: {listed(shorten(clean(str(s.answer))) for s in lost)}."
            )

    def reload(self) -> None:
        """The campaign's tables may have changed."""
        if self._making and self._revisiting is None:
            self._moved(self._making.restore(self._making.given))

    def _answer(self, making: Making, answer: Answer) -> None:
        place, self._typing = self._revisiting, ""
        self._moved(making.answer(answer) if place is None else making.change(place, answer))

    def _back(self) -> None:
        making = self._making
        if making and making.asked and self._revisiting is not None:
            self._revisiting = None
        elif making and making.asked:
            making.undo(self._typing)
            self._typing = ""
            self._moved()
        elif making and self._revisiting is None:
            self._revisiting = NAMING
        elif making and self._holds_work():
            self.shell.back()
            self.shell.tell(f"Your draft of {making.name} is kept for next time.")
        elif self._game and self._game_asked:
            self._another_game()
        else:
            self._afresh()
            self.shell.back()

    def _holds_work(self) -> bool:
        """More than a name."""
        making, typed = self._making, self._typing or self.unfinished
        return bool(making and (making.asked or making.undone or making.waiting or typed))

    def _another_game(self) -> None:
        self._afresh()
        self._pick_game("")

    def _redo(self, making: Making) -> None:
        making.redo()
        self._typing = ""
        self._moved()

    def _pick_game(self, game: str) -> None:
        self._game = game_named(game) if game else None
        self._game_asked = True

    def _check_name(self, name: str) -> None:
        if self.shell.campaign.sheets.unused_name(valid_name(name)) != name:
            raise Refusal(f"There is already a character called {name}.")

    def _set_name(self, name: str) -> None:
        assert self._game
        self._check_name(name)
        if not self._making:
            self._making = Making(self.shell.campaign, self._game, name)
        self._making.rename(name)
        self._moved()

    def _roll_up_to(self, step: str = "") -> None:
        if not self._making:
            self._set_name(characters.random_name(self.shell.campaign, self._random))
        assert self._making
        self._making.fill(characters.at_random(self._random), step)
        self._typing = ""
        self._moved()

    def _revisit(self, place: int | None) -> None:
        self.work()
        self._revisiting = place
        self.prompts.clear()

    def _save(self, making: Making) -> None:
        self._check_name(making.name)  # it may have been taken while this was a draft
        path = self.shell.campaign.sheets.create(making.sheet)
        self._afresh()
        self.shell.back()
        self._saved(path)
        self.shell.tell(f"Saved {making.name}.")

    # Menus

    def question(self) -> Menu:
        making, place = self._making, self._revisiting
        if not self._game:
            menu = games_to_pick(self.shell, "Which game?", self._pick_game)
        elif not making or place == NAMING:
            campaign = self.shell.campaign
            name = making.name if making else characters.random_name(campaign, self._random)
            menu = Menu("What are they called?", typed=self._set_name, text=name)
            if not (self._game_given or self._holds_work()):
                menu.extras = [Offer("tab", "another game", self._another_game)]
        elif place is not None:
            menu = self._menu(making, making.before(place), making.answers[place])
        elif making.question:
            menu = self._menu(making, making)
            menu.text = self._typing or menu.text
        else:
            save = Offer("enter", f"save {making.name}", partial(self._save, making))
            menu = Menu("Finished", [save], compact=True)
        menu.extras, menu.cancel = [*menu.extras, *self._ways()], self._back
        return menu

    def _ways(self) -> list[Offer]:
        making, found = self._making, []
        if making:
            found.append(Offer("ctrl+g", "steps", lambda: steps_menu(self._steps())))
        if making and making.asked and self._revisiting is not None:
            return found
        if making and making.redoable:
            found.append(Offer("ctrl+y", "redo", partial(self._redo, making)))
        if self._game and (not making or making.question):
            found.append(Offer("ctrl+r", "roll the rest", self._roll_up_to))
        if making:
            sure = [Offer("n", "keep it", lambda: None), Offer("y", "discard it", self._afresh)]
            afresh = partial(Menu, f"Discard {making.name}?", sure, compact=True)
            shown = self._resumed or self._revisiting == NAMING
            found.append(Offer("ctrl+n", "afresh" * shown, afresh))
        return found

    def _menu(self, making: Making, then: Making, was: Answer | None = None) -> Menu:
        question = then.question
        assert question
        answer = partial(self._answer, making)

        def roll() -> None:
            answer(characters.at_random(self._random)(question))

        own = screens_of(making.game).question(question, then.sheet, self.shell.campaign, answer)
        menu = own or question_menu(question, answer, roll)
        if question.invent or (question.options and question.default is None):
            menu.extras = [*menu.extras, Offer("tab", "roll this", roll)]
        elif question.takes_die:  # Enter is the key shown, but Tab rolls everything else
            menu.extras = [*menu.extras, Offer("tab", "", roll)]
        if question.prose:
            menu.extras = [*menu.extras, Offer("ctrl+o", "editor", partial(self._write, menu, was))]
        if was is not None and not own:
            _start_on(menu, question, was)
        return menu

    def _write(self, line: Menu, was: Answer | None) -> Menu:
        """In the prose editor, from what has been typed so far."""
        field = self.prompt.field if self.prompt else None
        typed = field.text if field and (field.text != line.text or was is None) else str(was)
        assert self._making
        take = partial(self._answer, self._making)
        return Menu(line.title, typed=take, text=typed, prose=True, cancel=partial(take, typed))

    def key(self, key: str) -> bool:
        if key == "escape":
            self.work()
        if field := self.prompt.field if self.prompt else None:
            self.busy = True  # what is typed joins the draft
            field.suggested &= field.text != self._typing
        return self._pane.key(key)

    # Drawing

    def _steps(self) -> list[Step]:
        making = self._making
        assert making
        naming: list[tuple[str, Go]] = [(making.name, partial(self._revisit, NAMING))]
        steps = {NAME: Step(NAME, naming, self._revisiting == NAMING)}
        for place, (question, answer) in enumerate(making.asked):
            step = steps.setdefault(name := step_of(question), Step(name, []))
            if is_list(question):  # its last asking can change any of it
                is_open = place == len(making.asked) - 1 and making.question
                step.answers = [("", partial(self._revisit, None if is_open else place))]
            else:
                step.answers.append(
                    (_in_words(question, answer, step), partial(self._revisit, place))
                )
            step.here |= place == self._revisiting
        for number, name in enumerate([*self._ahead, SAVE]):
            step = steps.setdefault(name, Step(name, []))
            step.go = partial(self._roll_up_to, name) if number else partial(self._revisit, None)
            step.rolls = bool(number)
            step.here |= not number and self._revisiting is None
        return list(steps.values())

    def body(self, width: int, height: int) -> list[Line]:
        if not (making := self._making):
            if self._game:
                return centred("Type a name, or take the one offered.", width, height)
            alike = "The games have nearly the same name, and quite different rules."
            return centred(alike, width, height)
        if width >= ROOMY:
            sheet = self._pane.draw(self._document, width - STEPS_WIDTH - 1, height)
            return beside(
                steps_down(self._steps(), STEPS_WIDTH, height), sheet, STEPS_WIDTH, height
            )
        top, foot = steps_across(self._steps(), width), self._latest(making, width)
        room = height - len(top) - len(foot)
        return [*top, *filled(self._pane.draw(self._document, width, room), room), *foot]

    def _latest(self, making: Making, width: int) -> list[Line]:
        if making.asked and self._revisiting is not None:
            return [[Span(" Later answers stay if they still fit. Esc changes nothing.", "dim")]]
        if undone := making.redoable:
            said = [Span(" Taken back  ", "dim"), Span(clean(str(undone.answer)))]
            return [spread(said, [Span("  ^y puts it back ", "dim")], width)]
        if not making.asked:
            return []
        question, answer = making.asked[-1]
        said = [Span(f" {question.prompt}  ", "dim"), Span(clean(str(answer)))]
        return [spread(said, [Span("  Esc takes it back ", "dim")], width)]


def _in_words(question: Question, answer: Answer, step: Step) -> str:
    text = f"rolled {answer}" if question.takes_die else clean(str(answer)) or "none"
    asked, mark, _ = question.prompt.partition("?")
    return f"{asked}? {text}" if step.answers and mark else text


def _start_on(menu: Menu, question: Question, was: Answer) -> None:
    if question.free and not menu.offers:
        menu.text = clean(str(was))
    menu.cursor = next((n for n, o in enumerate(menu.offers) if o.label == was), menu.cursor)
    menu.title += f" (now {shorten(str(was))})" * bool(was and not question.free)
