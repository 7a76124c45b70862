"""Every step of a fight: to go back or forward to, or to change."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import structs

from derps_tui.controls.people import combatant_menu
from derps_tui.core.actions import Action, act
from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.language import notation
from derps_tui.core.log import AgainstRules
from derps_tui.core.scene import AnyScene
from derps_tui.kit.browser import Browser
from derps_tui.kit.layout import filled, rule
from derps_tui.kit.menu import Menu, Offer, Reply, choice_menu
from derps_tui.kit.spans import Line, Span
from derps_tui.play import amending, replaying
from derps_tui.play.history import Timelines
from derps_tui.play.journal import day
from derps_tui.play.session import Session
from derps_tui.ui.pages.tracker import log_lines
from derps_tui.ui.shell import AppShell

FARTHEST_HOP = 200


class History(Browser[int]):
    """An item is a step's number."""

    def __init__(self, shell: AppShell, session: Session) -> None:
        self.session, self.title = session, f"History of {session.fight.name}"
        super().__init__(shell)
        self.select(self._steps.now)

    def load(self) -> Sequence[int]:
        self.session.refresh()
        self._steps = Timelines(self.session)
        return self._steps.numbers

    def filtered(self) -> Sequence[int]:
        return self._steps.holding(self.filter.text)

    def watched(self) -> list[Path]:
        return self.session.watched()

    # Drawing

    def row(self, item: int, width: int) -> Line:
        step, log, back, standing = self._steps[item]
        when = f"round {step.round}" if step and step.battle else ""
        first = Span(log[0].text, log[0].tone if back else "dim")
        return [Span(f"{back or '':>4}  {when:<9}", "dim"), Span(f"{standing:<10}", "key"), first]

    def status(self, width: int) -> list[Line]:
        if self.current is None:
            return []
        step, log, *_ = self._steps[self.current]
        title = when = ""
        if step:
            dice = " ".join(str(face) for face in step.answers if isinstance(face, int))
            title = amending.in_words(step.action + f" dice {dice}" * bool(dice), width - 30)
            when = f"{day(step.date)}, {step.date:%H:%M}"
        lines = filled(log_lines(log, width, 99), max(3, min(8, len(log) + 1)))
        return [rule(width, title, right=when), *lines]

    # Keys

    def key(self, key: str) -> bool:
        """Left and Right go from roll to roll."""
        if self.prompts or self.filter.text or key not in ("left", "right"):
            return super().key(key)
        at = self.cursor.at
        way = range(at - 1, -1, -1) if key == "left" else range(at + 1, len(self.shown))
        steps = ((place, self._steps[self.shown[place]].step) for place in way[:FARTHEST_HOP])
        self.cursor.at = next((place for place, step in steps if step and step.answers), at)
        return True

    def offers(self) -> list[Offer]:
        if (number := self.current) is None:
            return super().offers()
        go = partial(self._go, number)
        found = [Offer("enter", "go to this step", go, "nothing is lost by it", bar=True)]
        if self._steps[number].back:
            same = "later steps are played again with the same dice"
            found += [
                Offer("t", "retarget", partial(self._retarget, number), same, bar=True),
                Offer("w", "who did it", partial(self._recast, number), same, bar=True),
                Offer("c", "change the line", partial(self._rewrite, number), same, bar=True),
            ]
        return [*found, *super().offers()]

    def _go(self, number: int) -> None:
        self.session.return_to(number)
        self.shell.back()

    # Amending

    def _then(self, number: int) -> tuple[AnyScene, Action | None]:
        """The scene just before a step, and what was done in it."""
        past = amending.past(self.session, self._steps[number].back)
        old = replaying.recall(self.session, past.steps[0], fight := past.fight)
        scene = replaying.past_scene(self.session, fight)
        if old and len(old.played) == 1:
            return scene, structs.replace(old.played[0], secret=old.action.secret)
        return scene, old.action if old else None

    def _amended(self, number: int, to: Action | str) -> Action:
        """Counted only now, since a player may have acted while a menu was open."""
        if not (back := self._steps[number].back):
            raise Refusal("That step has just been undone.")
        line = to if isinstance(to, str) else notation(to, self.session.game.verbs)
        return act("amend", back=back, line=line)

    def _person(
        self, title: str, number: int, people: list[Combatant], to: Callable[[str], Action]
    ) -> Menu:
        if not (people := [who for who in people if who.state != "dead"]):
            raise Refusal("There was nobody else there.")
        return combatant_menu(title, people, lambda who: self._amended(number, to(who.name)))

    def _retarget(self, number: int) -> Reply:
        scene, old = self._then(number)
        if not (old and (slots := scene.game.verbs[old.verb].people)):
            raise Refusal("That step has no target. Change who did it, or its line.")
        slot = next((slot for slot in slots if slot in old.arguments), slots[0])
        several = any(s.name == slot and s.kind == "whos" for s in scene.game.verbs[old.verb].slots)
        given = old.arguments.get(slot) or []
        names = [given] if isinstance(given, str) else list(given)

        def instead_of(name: str) -> Menu:
            def to(new: str) -> Action:
                targets = [new if each == name else each for each in names] or [new]
                return old.given(**{slot: targets if several else new})

            actor = scene.named(old.actor) if old.actor else None
            others = [who for who in scene.fight.combatants if who.name not in names]
            others.sort(key=lambda who: (who is actor, not (actor and who.opposes(actor))))
            title = f"Whom, in place of {name}?" if name else "Whom?"
            return self._person(title, number, others, to)

        if names[1:]:
            return choice_menu("In place of whom?", names, instead_of)
        return instead_of("".join(names))

    def _recast(self, number: int) -> Menu:
        scene, old = self._then(number)
        if not old or scene.game.verbs[old.verb].subject == "none":
            raise Refusal("That step is nobody's. Change its line.")
        others = [who for who in scene.fight.combatants if who.name != old.actor]
        return self._person(
            "Who did it?", number, others, lambda name: structs.replace(old, actor=name, others=())
        )

    def _rewrite(self, number: int) -> Menu:
        scene, old = self._then(number)
        return Menu(
            "Change it to",
            typed=lambda line: self._amended(number, line) if line else None,
            text=notation(old, scene.game.verbs) if old else "",
            hint=lambda _: "It keeps its actor and its dice, unless the line gives others.",
            complete=lambda line: completions(line, scene),
        )

    def run(self, action: Action) -> Reply:
        try:
            self.session.submit(action)
        except AgainstRules as error:
            anyway = action.given(line=f"{action.arguments['line']} anyway")
            choices = [Offer("n", "leave it", lambda: None), Offer("!", "do it anyway", anyway)]
            return Menu("Against the rules", choices, note=str(error), compact=True)
        summary = self.session.news[-1]
        self.shell.back()
        (self.shell.warn if summary.tone == "warning" else self.shell.tell)(summary.text)
        return None
