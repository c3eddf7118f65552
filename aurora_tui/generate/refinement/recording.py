"""One check of a property, as it was recorded."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from aurora_tui.generate.evidence import Evidence, Step, demonstrated
from aurora_tui.properties.running.stitching import Page, main_scroller, shift, stitched
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action


@dataclass(frozen=True, eq=False)
class Recording:
    name: str
    """Tells the tester which check this was."""
    steps: tuple[Step, ...]
    last: Screen
    _wholes: dict[int, Screen] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, name: str, actions: Iterable[tuple[Screen, Action]], last: Screen) -> Self:
        return cls(name, demonstrated(last.package, name, actions, last).steps, last)

    @cached_property
    def screens(self) -> list[Screen]:
        """The screen before each step, and the last."""
        return [*(step.before for step in self.steps), self.last]

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.last.package, self.name, self.steps)

    def from_step(self, place: int) -> Self:
        return replace(self, steps=self.steps[place:])

    def whole(self, place: int) -> Screen:
        """A screen together with what the check then saw by hiding the keyboard and scrolling."""
        if place not in self._wholes:
            looks = [self.screens[place]]
            for step in self.steps[place:]:
                if not only_looks(step):
                    break
                looks = [*looks, step.after] if step.move.gesture != "back" else [step.after]
            self._wholes[place] = _joined(looks)
        return self._wholes[place]


def only_looks(step: Step) -> bool:
    """Whether it is one of those that a check takes by itself."""
    gesture = step.move.gesture
    return gesture in ("swipe up", "swipe down") or (gesture == "back" and step.before.keyboard is not None)


def _joined(looks: list[Screen]) -> Screen:
    pages: list[Page] = []
    for screen in looks:
        if (scroller := main_scroller(screen)) is None:
            break
        moved = shift(pages[-1], Page(screen, scroller)) if pages else 0
        if moved is None:
            break
        pages.append(Page(screen, scroller, pages[-1].offset + moved if pages else 0))
    by_offset = {page.offset: page for page in pages}
    return stitched([by_offset[offset] for offset in sorted(by_offset)]) if len(by_offset) > 1 else looks[0]
