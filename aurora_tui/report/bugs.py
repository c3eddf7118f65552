"""The bugs of some runs, each ready to be shown."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.baseline import Change, Changes
from aurora_tui.check.bug import FAILURE_WORDS, Bug, as_markdown
from aurora_tui.check.causes.naming import title_of
from aurora_tui.check.findings import Finding, findings_of
from aurora_tui.check.folder import load_bug, logcat_of, picture_of, ruling_of
from aurora_tui.check.step import BugStep
from aurora_tui.errors import InputError
from aurora_tui.report.gallery import Gallery, Shot
from aurora_tui.report.record import LeadUp, LoggedAction, RunRecord
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.run_log import RunFolder

FULL_BUGS = 50
PICTURED_STEPS = 11
LOG_CHARACTERS = 20_000
MUTED, FALSE_ALARM = "Muted", "False alarm"


@dataclass(frozen=True)
class StepPicture:
    """One numbered step of a bug, with the picture of its screen."""

    number: int
    step: BugStep
    shot: Shot | None


@dataclass(frozen=True)
class BugDetails:
    """All that the report shows of a bug that is given in full."""

    bug: Bug
    frames: list[StepPicture]
    """The last steps, with their pictures."""
    end: Shot | None
    log: str
    markdown: str


@dataclass(frozen=True)
class ReportedBug:
    """One bug in the report."""

    name: str
    title: str
    kind: str
    status: str
    set_aside: str
    """Why it does not count, if it does not: it is muted, or a false alarm."""
    seen: dict[int, int]
    """How often it showed, by the number of each run that saw it."""
    folder: str | None
    """The path that `replay` finds it by, from the folder of runs. None if it was only logged."""
    details: BugDetails | None = None
    why_no_details: str = ""
    change: Change | None = None


Gather = Callable[[Gallery], BugDetails]
"""A function that reads a bug's details, and adds its pictures to the gallery."""


def reported_bugs(
    records: Sequence[RunRecord], muted: Collection[str], gallery: Gallery, changes: Changes | None
) -> list[ReportedBug]:
    """The bugs of some runs, new ones and failures first, and those set aside last.

    A failure that a run only logged, as `run` did in 0.1.0, is pieced together from its log.
    """
    found = {reported.name: (reported, gather) for reported, gather in _logged(records, muted)}
    found |= {reported.name: (reported, gather) for reported, gather in _saved(records, muted)}
    pairs = [
        (replace(reported, change=changes.change_of(name) if changes else None), gather)
        for name, (reported, gather) in found.items()
    ]
    ranked = sorted(pairs, key=lambda pair: _order(pair[0]))
    bugs = []
    for reported, gather in ranked[:FULL_BUGS]:
        try:
            bugs.append(replace(reported, details=gather(gallery)))
        except InputError:
            why = "Its folder is missing, damaged or from a later release, so only its title is known."
            bugs.append(replace(reported, why_no_details=why))
    why = f"Only the first {FULL_BUGS} bugs are given in full."
    return bugs + [replace(reported, why_no_details=why) for reported, _ in ranked[FULL_BUGS:]]


def _order(reported: ReportedBug) -> tuple[bool, ...]:
    return bool(reported.set_aside), reported.change == "known", reported.kind == "violation"


def _saved(records: Sequence[RunRecord], muted: Collection[str]) -> Iterator[tuple[ReportedBug, Gather]]:
    for finding in findings_of(((record.folder, record.stats) for record in records), muted):
        bug, folder = finding.bug, "/".join(finding.path.absolute().parts[-3:])
        set_aside = MUTED if finding.muted else FALSE_ALARM if _is_false_alarm(finding.path) else ""
        seen = _seen(records, [bug.name, *bug.other_names])
        reported = ReportedBug(bug.name, bug.title, bug.kind, bug.status, set_aside, seen, folder)
        yield reported, partial(_from_folder, finding, sum(reported.seen.values()))


def _logged(records: Sequence[RunRecord], muted: Collection[str]) -> Iterator[tuple[ReportedBug, Gather]]:
    saved = {name for record in records for name in record.stats.bugs}
    for record in records:
        app = record.stats.started.app if record.stats.started else ""
        for name, failure in record.past.failures.items():
            if failure.names & saved:
                continue
            seen, lead_up = _seen(records, [name]), record.lead_ups[name]
            bug = Bug(
                name,
                failure.event.kind,
                title=title_of(failure.event),
                app=app,
                virtual=False,
                expected=FAILURE_WORDS[failure.event.kind][1],
                actual=failure.event.summary,
                start="restart",
                last_screen=lead_up.last_screen,
                times=sum(seen.values()),
                build=record.stats.build,
            )
            set_aside = "" if failure.names.isdisjoint(muted) else MUTED
            reported = ReportedBug(name, bug.title, bug.kind, bug.status, set_aside, seen, None)
            yield reported, partial(_from_log, bug, failure.event.trace, lead_up, record.folder)


def _is_false_alarm(folder: Path) -> bool:
    with suppress(InputError):
        return ruling_of(folder) == "false alarm"
    return False


def _seen(records: Sequence[RunRecord], names: Sequence[str]) -> dict[int, int]:
    """How often each run saw a bug, under the first of its names that the run knows."""
    seen = {}
    for number, record in enumerate(records, 1):
        known = (record.stats.bugs.get(name) or record.past.failures.get(name) for name in names)
        if found := next(filter(None, known), None):
            seen[number] = found.times
    return seen


def _from_folder(finding: Finding, times: int, gallery: Gallery) -> BugDetails:
    bug = replace(load_bug(finding.path), times=times)
    return _details(bug, logcat_of(finding.path), partial(picture_of, finding.path), gallery)


def _from_log(bug: Bug, trace: str, lead_up: LeadUp, folder: RunFolder, gallery: Gallery) -> BugDetails:
    steps = tuple(_steps(lead_up, folder))
    if not lead_up.complete:
        bug = replace(bug, actual=f"{bug.actual} (Only the last {len(steps)} steps before it are given.)")
    return _details(replace(bug, lead_up=steps), trace[:LOG_CHARACTERS], folder.picture_of, gallery)


def _steps(lead_up: LeadUp, folder: RunFolder) -> Iterator[BugStep]:
    last = _stored_screen(folder, lead_up.last_screen)
    if last is None:
        return
    for logged in lead_up.logged_actions:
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


def _details(bug: Bug, log: str, picture: Callable[[str], Path | None], gallery: Gallery) -> BugDetails:
    end = gallery.readable(picture(bug.last_screen))
    numbered = list(enumerate(bug.steps, 1))[-PICTURED_STEPS:]
    frames = [StepPicture(number, step, gallery.readable(picture(step.screen))) for number, step in numbered]
    return BugDetails(bug, frames, end, log[-LOG_CHARACTERS:], as_markdown(bug))
