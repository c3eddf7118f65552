"""The bugs of some runs, each ready to be shown."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from textwrap import shorten

from aurora_tui.errors import InputError
from aurora_tui.properties.bugs.bug import Bug
from aurora_tui.properties.bugs.folder import load_bug, logcat_of, picture_of
from aurora_tui.properties.bugs.mark import Mark
from aurora_tui.properties.bugs.ruling import ruling_of
from aurora_tui.properties.bugs.step import Step
from aurora_tui.properties.bugs.writeup import as_markdown
from aurora_tui.runs.findings import Finding, findings_of
from aurora_tui.runs.report.account import Account, Deed, Failure
from aurora_tui.runs.report.gallery import Gallery, Shot
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.run_log import RunFolder

FULL_CASES = 50
TITLE_LENGTH = 120
PICTURED_STEPS = 11
LOG_CHARACTERS = 20_000
MUTED, FALSE_ALARM = "Muted", "False alarm"


@dataclass(frozen=True)
class Frame:
    number: int
    step: Step
    shot: Shot | None


@dataclass(frozen=True)
class Evidence:
    bug: Bug
    frames: list[Frame]
    """The last steps."""
    end: Shot | None
    log: str
    markdown: str


@dataclass(frozen=True)
class Case:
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
    evidence: Evidence | None = None
    trouble: str = ""
    """Why there is no evidence."""


Gather = Callable[[Gallery], Evidence]


def cases_of(accounts: Sequence[Account], muted: Collection[str], gallery: Gallery) -> list[Case]:
    """Crashes first and excused bugs last. Those that a run only logged are pieced together from its log."""
    found = {case.name: (case, gather) for case, gather in _logged(accounts, muted)}
    found |= {case.name: (case, gather) for case, gather in _saved(accounts, muted)}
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


def _saved(accounts: Sequence[Account], muted: Collection[str]) -> Iterator[tuple[Case, Gather]]:
    for finding in findings_of(((account.folder, account.tally) for account in accounts), muted):
        bug, folder = finding.bug, "/".join(finding.path.absolute().parts[-3:])
        excuse = MUTED if finding.muted else FALSE_ALARM if _is_false_alarm(finding.path) else ""
        case = Case(bug.name, bug.title, bug.kind, bug.status, excuse, _seen(accounts, bug.name), folder)
        yield case, partial(_from_folder, finding, sum(case.seen.values()))


def _logged(accounts: Sequence[Account], muted: Collection[str]) -> Iterator[tuple[Case, Gather]]:
    for account in accounts:
        app = account.tally.started.app if account.tally.started else ""
        for name, failure in account.failures.items():
            seen = _seen(accounts, name)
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
            case = Case(name, bug.title, bug.kind, bug.status, MUTED if name in muted else "", seen, None)
            yield case, partial(_from_log, bug, failure, account.folder)


def _is_false_alarm(folder: Path) -> bool:
    with suppress(InputError):
        return ruling_of(folder) == "false alarm"
    return False


def _seen(accounts: Sequence[Account], name: str) -> dict[int, int]:
    records = (account.tally.bugs.get(name) or account.failures.get(name) for account in accounts)
    return {number: record.times for number, record in enumerate(records, 1) if record}


def _from_folder(finding: Finding, times: int, gallery: Gallery) -> Evidence:
    bug = replace(load_bug(finding.path), times=times)
    return _evidence(bug, logcat_of(finding.path), partial(picture_of, finding.path), gallery)


def _from_log(bug: Bug, failure: Failure, folder: RunFolder, gallery: Gallery) -> Evidence:
    steps = tuple(_steps(failure, folder))
    if not failure.complete:
        bug = replace(bug, actual=f"{bug.actual} (Only the last {len(steps)} steps before it are given.)")
    trace = failure.event.trace[:LOG_CHARACTERS]
    return _evidence(replace(bug, lead_up=steps), trace, folder.picture_of, gallery)


def _steps(failure: Failure, folder: RunFolder) -> Iterator[Step]:
    last = _stored_screen(folder, failure.last_screen)
    if last is None:
        return
    for deed in failure.deeds:
        # A later release may log other actions.
        with suppress(ValueError):
            yield _step(deed, _stored_screen(folder, deed.screen), last)


def _step(deed: Deed, screen: Screen | None, last: Screen) -> Step:
    step = Step(deed.action, deed.by, (screen or last).size, screen=deed.screen)
    aimed = "at" in deed.action and "to" not in deed.action
    return replace(step, mark=Mark.at(screen, Point(*deed.action["at"]), ())) if screen and aimed else step


def _stored_screen(folder: RunFolder, screen: str) -> Screen | None:
    with suppress(InputError):
        if path := folder.picture_of(screen):
            return load_screen(path)
    return None


def _evidence(bug: Bug, log: str, picture: Callable[[str], Path | None], gallery: Gallery) -> Evidence:
    end = gallery.readable(picture(bug.last_screen))
    numbered = list(enumerate(bug.steps, 1))[-PICTURED_STEPS:]
    frames = [Frame(number, step, gallery.readable(picture(step.screen))) for number, step in numbered]
    return Evidence(bug, frames, end, log[-LOG_CHARACTERS:], as_markdown(bug))
