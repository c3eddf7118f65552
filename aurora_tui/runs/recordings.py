"""The checks of one property, read back from runs' logs and bugs' folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from aurora_tui.errors import InputError
from aurora_tui.events import ActionSent, PropertyChecked, ScreenSeen
from aurora_tui.generate.refinement.recording import Recording
from aurora_tui.properties.bugs.bug import Bug
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import from_record
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.run_log import RunFolder

MOST_PASSES = 16


@dataclass(frozen=True)
class _Check:
    run: RunFolder
    actions: tuple[tuple[ScreenSeen, dict[str, Any]], ...]
    last: ScreenSeen

    @property
    def seen(self) -> list[ScreenSeen]:
        return [*(seen for seen, _ in self.actions), self.last]


def recording_of(bug: Bug, run: RunFolder, folder: Path) -> Recording:
    """It is named after `folder`."""
    actions = [(step.screen, step.action) for step in bug.interaction]
    return _recording(str(folder), run, actions, bug.last_screen)


def passing_checks(name: str, runs: Iterable[RunFolder]) -> list[Recording]:
    """As unlike one another as can be: one for each way through the app's pages, then a second, and so on."""
    by_way: dict[tuple[str, ...], dict[tuple[str, ...], _Check]] = {}
    for check in chain.from_iterable(_passes_in(run, name) for run in runs):
        alike = by_way.setdefault(tuple(dict.fromkeys(seen.layout for seen in check.seen)), {})
        alike.setdefault(tuple(seen.screen for seen in check.seen), check)
    in_turn = chain.from_iterable(zip_longest(*(alike.values() for alike in by_way.values())))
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
