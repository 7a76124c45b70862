"""The wizard's steps: across the top, down the side, and as a menu to jump by."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from derps_tui.kit.layout import fit, pointed, width_of
from derps_tui.kit.menu import Menu, Offer, lettered
from derps_tui.kit.spans import Line, Span

NAME, SAVE = "Name", "Save"
Go = Callable[[], None]


class Step(Struct):
    name: str
    answers: list[tuple[str, Go]]  # each with the way back to it
    here: bool = False
    go: Go | None = None  # to what it has yet to ask
    rolls: bool = False  # going there leaves the steps between to chance

    def label(self, gap: str = "") -> Line:
        mark = "▸" if self.here else "·" if self.go else "✓"
        role = "selected" if self.here else "dim" if self.go else ""
        click = self.answers[0][1] if self.answers else None if self.rolls else self.go
        ink = "key" if self.here else "dim" if self.go else "good"
        return [Span(" "), Span(mark + gap, ink, click), Span(self.name, role, click)]


def steps_across(steps: Sequence[Step], width: int) -> list[Line]:
    """On one line. If they do not all fit, those round the present one, and a count."""
    here = next(number for number, step in enumerate(steps) if step.here)
    labels = [step.label() for step in steps]
    count = [Span(f" {here + 1} of {len(steps)} ", "dim")]
    room, first = width - width_of(count), 0
    while first < here and sum(map(width_of, labels[first : here + 3])) + 2 * bool(first) > room:
        first += 1
    line = [Span(" …", "dim")] * bool(first) + [s for label in labels[first:] for s in label]
    return [[*fit(line, room), *count]]


def steps_down(steps: Sequence[Step], width: int, height: int) -> list[Line]:
    lines: list[Line] = [[]]
    here = 0
    for step in steps:
        lines.append(step.label(" "))
        lines += [pointed([Span(f"   {text}")], False, go) for text, go in step.answers if text]
        here = len(lines) if step.here else here
    return [fit(line, width) for line in lines[max(0, here + 1 - height) :]]


def steps_menu(steps: Sequence[Step]) -> Menu:
    offers: list[Offer] = []
    for step in steps:
        offers += [Offer("", step.name, go, text) for text, go in step.answers]
        if step.go and not (step.answers and not step.answers[0][0]):
            detail = "rolls the steps before it" if step.rolls else "where you had got to"
            offers.append(Offer("", step.name, step.go, detail, role="dim" * step.rolls))
    first = {offer.label: offer for offer in reversed(offers)}
    lettered(reversed(first.values()))  # so that each step has the best claim to its initial
    return Menu("Go to which step?", lettered(offers))
