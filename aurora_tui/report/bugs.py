"""The bugs of some runs, each ready to be shown."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from textwrap import shorten

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.bug import Bug, as_markdown
from aurora_tui.check.findings import Finding, findings_of
from aurora_tui.check.folder import load_bug, logcat_of, picture_of, ruling_of
from aurora_tui.check.step import BugStep
from aurora_tui.errors import InputError
from aurora_tui.report.gallery import Gallery, Shot
from aurora_tui.report.record import LoggedAction, LoggedFailure, RunRecord
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.run_log import RunFolder

FULL_CASES = 50
TITLE_LENGTH = 120
PICTURED_STEPS = 11
LOG_CHARACTERS = 20_000
MUTED, FALSE_ALARM = "Muted", "False alarm"


@dataclass(frozen=True)
class StepPicture:
    number: int
    step: BugStep
    shot: Shot | None


@dataclass(frozen=True)
class BugDetails:
    bug: Bug
    frames: list[StepPicture]
    """The last steps."""
    end: Shot | None
    log: str
    markdown: str


@dataclass(frozen=True)
class ReportedBug:
    name: str
    title: str
    kind: str
    status: str
    excuse: str
    """Why it does not count: it is muted, or a false alarm."""
    seen: dict[int, int]
    """How often, by the number of each run that saw it."""
    folder: str | None
    """Where `replay` finds it, from the folder of runs."""
    evidence: BugDetails | None = None
    trouble: str = ""
    """Why there is no evidence."""


Gather = Callable[[Gallery], BugDetails]


def reported_bugs(
    records: Sequence[RunRecord], muted: Collection[str], gallery: Gallery
) -> list[ReportedBug]:
    """Crashes first and excused bugs last. Those that a run only logged are pieced together from its log."""
    found = {case.name: (case, gather) for case, gather in _logged(records, muted)}
    found |= {case.name: (case, gather) for case, gather in _saved(records, muted)}
    ranked = sorted(found.values(), key=lambda pair: (bool(pair[0].excuse), pair[0].kind == "violation"))
    cases = []
    for case, gather in ranked[:FULL_CASES]:
        try:
            cases.append(replace(case, evidence=gather(gallery)))
        except InputError:
            trouble = "Its folder is missing, damaged or from a later release, so only its title is known."
            cases.append(replace(case, trouble=trouble))
    trouble = f"Only the first {FULL_CASES} bugs are given in full."
    return cases + [replace(case, trouble=trouble) for case, _ in ranked[FULL_CASES:]]


def _saved(records: Sequence[RunRecord], muted: Collection[str]) -> Iterator[tuple[ReportedBug, Gather]]:
    for finding in findings_of(((record.folder, record.stats) for record in records), muted):
        bug, folder = finding.bug, "/".join(finding.path.absolute().parts[-3:])
        excuse = MUTED if finding.muted else FALSE_ALARM if _is_false_alarm(finding.path) else ""
        case = ReportedBug(
            bug.name, bug.title, bug.kind, bug.status, excuse, _seen(records, bug.name), folder
        )
        yield case, partial(_from_folder, finding, sum(case.seen.values()))


def _logged(records: Sequence[RunRecord], muted: Collection[str]) -> Iterator[tuple[ReportedBug, Gather]]:
    for record in records:
        app = record.stats.started.app if record.stats.started else ""
        for name, failure in record.failures.items():
            seen = _seen(records, name)
            bug = Bug(
                name,
                failure.event.kind,
                title=shorten(failure.event.summary, TITLE_LENGTH, placeholder="…"),
                app=app,
                virtual=False,
                expected="The app goes on running.",
                actual=failure.event.summary,
                start="restart",
                last_screen=failure.last_screen,
                times=sum(seen.values()),
            )
            case = ReportedBug(
                name, bug.title, bug.kind, bug.status, MUTED if name in muted else "", seen, None
            )
            yield case, partial(_from_log, bug, failure, record.folder)


def _is_false_alarm(folder: Path) -> bool:
    with suppress(InputError):
        return ruling_of(folder) == "false alarm"
    return False


def _seen(records: Sequence[RunRecord], name: str) -> dict[int, int]:
    found = (record.stats.bugs.get(name) or record.failures.get(name) for record in records)
    return {number: each.times for number, each in enumerate(found, 1) if each}


def _from_folder(finding: Finding, times: int, gallery: Gallery) -> BugDetails:
    bug = replace(load_bug(finding.path), times=times)
    return _evidence(bug, logcat_of(finding.path), partial(picture_of, finding.path), gallery)


def _from_log(bug: Bug, failure: LoggedFailure, folder: RunFolder, gallery: Gallery) -> BugDetails:
    steps = tuple(_steps(failure, folder))
    if not failure.complete:
        bug = replace(bug, actual=f"{bug.actual} (Only the last {len(steps)} steps before it are given.)")
    trace = failure.event.trace[:LOG_CHARACTERS]
    return _evidence(replace(bug, lead_up=steps), trace, folder.picture_of, gallery)


def _steps(failure: LoggedFailure, folder: RunFolder) -> Iterator[BugStep]:
    last = _stored_screen(folder, failure.last_screen)
    if last is None:
        return
    for logged in failure.logged_actions:
        # A later release may log other actions.
        with suppress(ValueError):
            yield _step(logged, _stored_screen(folder, logged.screen), last)


def _step(logged: LoggedAction, screen: Screen | None, last: Screen) -> BugStep:
    step = BugStep(logged.action, logged.by, (screen or last).size, screen=logged.screen)
    aimed = "at" in logged.action and "to" not in logged.action
    return (
        replace(step, mark=WidgetLocator.at(screen, Point(*logged.action["at"]), ()))
        if screen and aimed
        else step
    )


def _stored_screen(folder: RunFolder, screen: str) -> Screen | None:
    with suppress(InputError):
        if path := folder.picture_of(screen):
            return load_screen(path)
    return None


def _evidence(bug: Bug, log: str, picture: Callable[[str], Path | None], gallery: Gallery) -> BugDetails:
    end = gallery.readable(picture(bug.last_screen))
    numbered = list(enumerate(bug.steps, 1))[-PICTURED_STEPS:]
    frames = [StepPicture(number, step, gallery.readable(picture(step.screen))) for number, step in numbered]
    return BugDetails(bug, frames, end, log[-LOG_CHARACTERS:], as_markdown(bug))
