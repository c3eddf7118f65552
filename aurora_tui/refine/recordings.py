"""The checks of one property, as recorded in runs' logs and bugs' folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, Self

from aurora_tui.analysis.screen import analyse
from aurora_tui.check.bug import Bug
from aurora_tui.errors import InputError
from aurora_tui.events import ActionSent, PropertyChecked, ScreenSeen
from aurora_tui.generate.evidence import Evidence, EvidenceStep, demonstrated
from aurora_tui.properties.execution.stitching import Viewport, shift, stitched
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, from_record
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.run_log import RunFolder

MOST_PASSES = 16


@dataclass(frozen=True, eq=False)
class Recording:
    """The steps and screens of one check."""

    name: str
    """What tells the tester which check this was."""
    steps: tuple[EvidenceStep, ...]
    last: Screen
    _wholes: dict[int, Screen] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, name: str, actions: Iterable[tuple[Screen, Action]], last: Screen) -> Self:
        """The recording of some actions, each given with the screen that it was for."""
        return cls(name, demonstrated(last.package, name, actions, last).steps, last)

    @cached_property
    def screens(self) -> list[Screen]:
        """The screen before each step, and the last."""
        return [*(step.before for step in self.steps), self.last]

    @cached_property
    def evidence(self) -> Evidence:
        """The recording as evidence, for the offline interpreter."""
        return Evidence(self.last.package, self.name, self.steps)

    def from_step(self, place: int) -> Self:
        """The rest of the recording, from one step on."""
        return replace(self, steps=self.steps[place:])

    def whole(self, place: int) -> Screen:
        """A screen together with what the check then saw by hiding the keyboard and scrolling."""
        if place not in self._wholes:
            looks = [self.screens[place]]
            for step in self.steps[place:]:
                if not step.only_looks:
                    break
                looks = [*looks, step.after] if step.move.gesture != "back" else [step.after]
            self._wholes[place] = _joined(looks)
        return self._wholes[place]


def _joined(looks: list[Screen]) -> Screen:
    viewports: list[Viewport] = []
    for screen in looks:
        if (scroller := analyse(screen).structure.scroller) is None:
            break
        moved = shift(viewports[-1], Viewport(screen, scroller)) if viewports else 0
        if moved is None:
            break
        viewports.append(Viewport(screen, scroller, viewports[-1].offset + moved if viewports else 0))
    by_offset = {viewport.offset: viewport for viewport in viewports}
    return stitched([by_offset[offset] for offset in sorted(by_offset)]) if len(by_offset) > 1 else looks[0]


@dataclass(frozen=True)
class _Check:
    run: RunFolder
    actions: tuple[tuple[ScreenSeen, dict[str, Any]], ...]
    last: ScreenSeen

    @property
    def seen(self) -> list[ScreenSeen]:
        return [*(seen for seen, _ in self.actions), self.last]


def recording_of(bug: Bug, run: RunFolder, folder: Path) -> Recording:
    """The recording of the check that found a bug, named after `folder`."""
    actions = [(step.screen, step.action) for step in bug.interaction]
    return _recording(str(folder), run, actions, bug.last_screen)


def passing_checks(name: str, runs: Iterable[RunFolder]) -> list[Recording]:
    """The recordings of a property's passing checks, as varied as can be.

    There is one for each route through the app's pages, then a second for each, and so on.
    """
    by_route: dict[tuple[str, ...], dict[tuple[str, ...], _Check]] = {}
    for check in chain.from_iterable(_passes_in(run, name) for run in runs):
        alike = by_route.setdefault(tuple(dict.fromkeys(seen.layout for seen in check.seen)), {})
        alike.setdefault(tuple(seen.screen for seen in check.seen), check)
    in_turn = chain.from_iterable(zip_longest(*(alike.values() for alike in by_route.values())))
    return [
        _recording(
            check.run.path.name, check.run, [(s.screen, a) for s, a in check.actions], check.last.screen
        )
        for check in list(filter(None, in_turn))[:MOST_PASSES]
    ]


def _passes_in(run: RunFolder, name: str) -> Iterator[_Check]:
    seen: ScreenSeen | None = None
    actions: list[tuple[ScreenSeen, dict[str, Any]]] = []
    for entry in run.entries():
        match entry.event:
            case ScreenSeen() as event:
                seen = event
            case ActionSent("checker", action) if seen:
                actions.append((seen, action))
            case ActionSent():
                actions = []
            case PropertyChecked(checked, verdict):
                if seen and (checked, verdict) == (name, "passed"):
                    yield _Check(run, tuple(actions), seen)
                actions = []


def _recording(name: str, run: RunFolder, actions: list[tuple[str, dict[str, Any]]], last: str) -> Recording:
    try:
        done = [(_screen(run, screen), from_record(action)) for screen, action in actions]
    except ValueError as error:
        raise InputError.at(run.log, str(error)) from None
    return Recording.of(name, done, _screen(run, last))


def _screen(run: RunFolder, fingerprint: str) -> Screen:
    picture = run.picture_of(fingerprint)
    if picture is None:
        raise InputError.at(run.screens, f"the screen {fingerprint} is missing, and refining needs it")
    return load_screen(picture)
