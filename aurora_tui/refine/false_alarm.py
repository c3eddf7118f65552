"""Refine the property behind a saved bug, on the workspace's recordings and perhaps on a phone."""

from dataclasses import dataclass, replace
from pathlib import Path

from aurora_tui.check.folder import BUG_FILE, Ruling, bug_folder, load_bug, ruling_of
from aurora_tui.check.replay import Replayer
from aurora_tui.driver import AppDriver
from aurora_tui.errors import InputError
from aurora_tui.generate.store import Store
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.properties.language.loading import parse_property
from aurora_tui.properties.language.model import Property
from aurora_tui.reading import read_text
from aurora_tui.refine.history import Revision, draft
from aurora_tui.refine.playback import Ending, play
from aurora_tui.refine.recordings import Recording, passing_checks, recording_of
from aurora_tui.refine.refiner import Adviser, Refinement, RefinementInput, Repair, refine
from aurora_tui.runs.context import RunContext
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

LATEST_RUNS = 10
"""How many runs are searched for passing checks. Real bugs count from every run."""
NOT_AGAIN = "The alarm did not come back on the phone, so no change was tried there."
AT_ALARM = {
    "passed": "The false alarm now passes",
    "skipped": "This situation is no longer checked, whatever the app does in it",
    "unknown": "Its new steps have not been tried on a phone",
}


@dataclass(frozen=True)
class Suggestion:
    """A repair as the tester is shown it."""

    revision: Revision
    proof: str
    """What is known of the changed property, as a sentence."""
    is_tried: bool

    @property
    def blame(self) -> str:
        """The sentences that say which part is at fault, and why."""
        revision = self.revision
        return f"The {revision.fault} {'is' if self.is_tried else 'may be'} at fault. {revision.finding}"


@dataclass(frozen=True)
class Advice:
    """All that the tester is told about a false alarm."""

    offers: list[Suggestion]
    """The suggestions, the best first."""
    remarks: list[str]
    """What was refused, and why there is no offer if there is none."""


class FalseAlarm:
    """A saved violation that the tester takes for false. `folder` is the bug's, inside its run."""

    def __init__(self, folder: Path, workspace: Workspace) -> None:
        self.bug = load_bug(folder)
        if self.bug.kind != "violation":
            raise InputError.at(folder, "the app failed here, so there is no property to refine")
        if not _run_of(folder).log.is_file():
            raise InputError.at(
                folder, "refining needs the screens of the bug's run; name the folder inside that run"
            )
        self.path = property_file(self.bug.name, workspace)
        self._text = read_text(self.path)
        self.subject = parse_property(self._text, self.bug.name, self.path)
        self._vocabulary = HeuristicsSource(workspace.heuristics, self.bug.app).current.full_vocabulary
        self._input = _input_for(self.subject, folder, workspace)
        self._unmarked = [
            _recording_at(each)
            for each in _other_violations(self.bug.name, folder, workspace, None)[-LATEST_RUNS:]
        ]

    def consult(self, adviser: Adviser) -> None:
        """Have an adviser's changes tried first."""
        self._input = replace(self._input, adviser=adviser)

    def advise(self) -> Advice:
        """The advice that the recordings alone give."""
        return self._advice(refine(self._input, self._vocabulary))

    def advise_on_phone(self, context: RunContext, driver: AppDriver | None = None) -> Advice:
        """The advice after replaying, from a fresh start, the changes that the recordings cannot settle."""
        if context.app != self.bug.app:
            raise InputError(f"This is a bug of {self.bug.app}, not of {context.app}.")
        replayer = Replayer(context, driver)

        def replay(subject: Property, recording: Recording) -> tuple[Ending, Recording] | None:
            folder = Path(recording.name)
            if not replayer.fresh_start.allowed:
                return None
            replayed = replayer.replay(load_bug(folder), subject)
            if (taken := replayed.bug or replayed.passed) is None:
                return None
            return "violated" if replayed.bug else "passed", recording_of(
                taken, context.recorder.folder, folder
            )

        # Were the alarm not to come back, any change would seem to cure it.
        control = replay(self.subject, self._input.alarm)
        if control is None or control[0] != "violated":
            advice = self.advise()
            return Advice(advice.offers, [NOT_AGAIN, *advice.remarks])
        return self._advice(refine(self._input, self._vocabulary, replay))

    def _advice(self, refinement: Refinement) -> Advice:
        offers = [self._suggestion(repair, refinement) for repair in refinement.repairs]
        remarks = [
            f"Refused: {change.remedy} It is not seen to catch the real bug in {bug}."
            for change, bug in refinement.refused[:1]
        ]
        if not offers:
            remarks.append(
                "No small change holds here and can still fail, so this may be a real bug after all."
            )
            if not refinement.passes:
                remarks.append(
                    "No passing check is on record to compare it with; a longer check may give one."
                )
        return Advice(offers, remarks)

    def _suggestion(self, repair: Repair, refinement: Refinement) -> Suggestion:
        passes, bugs = refinement.passes, refinement.real_bugs
        facts = [
            AT_ALARM[repair.at_alarm],
            f"it breaks none of the passing checks ({passes})" if passes else "no passing check is on record",
        ]
        if bugs:
            facts.append(f"it still catches the real bugs ({bugs})")
        subjects = (self.subject, repair.change.property)
        outcomes = (
            [play(subject, each).ending == "violated" for subject in subjects] for each in self._unmarked
        )
        if silenced := sum(before and not after for before, after in outcomes):
            facts.append(f"it may also silence violations in other runs that nobody has marked ({silenced})")
        return Suggestion(
            draft(repair.change, self._text), f"{'; '.join(facts)}.", repair.at_alarm != "unknown"
        )


def property_file(name: str, workspace: Workspace) -> Path:
    """The TOML file of a property in the workspace. Raises `InputError` if there is none."""
    files = (path for path in workspace.properties.glob("*.*") if path.suffix.lower() == ".toml")
    if path := next((each for each in files if each.stem == name), None):
        return path
    raise InputError.at(workspace.properties, f"there is no {name}.toml; only properties in TOML are refined")


def _input_for(subject: Property, folder: Path, workspace: Workspace) -> RefinementInput:
    runs = RunFolder.all_in(workspace)
    proposal = Store(workspace).proposal_at(subject.path) if subject.path else None
    evidence = proposal.evidence if proposal else None
    latest = dict.fromkeys(
        RunFolder(run.path.resolve()) for run in [_run_of(folder), *runs[::-1][:LATEST_RUNS]]
    )
    return RefinementInput(
        subject,
        _recording_at(folder),
        passing_checks(subject.name, latest),
        Recording("its evidence", evidence.steps, evidence.screens[-1])
        if evidence and evidence.steps
        else None,
        [_recording_at(each) for each in _other_violations(subject.name, folder, workspace, "real bug")],
    )


def _other_violations(name: str, folder: Path, workspace: Workspace, ruling: Ruling | None) -> list[Path]:
    """The property's violations in other runs that have this ruling."""
    folders = (bug_folder(run, name) for run in RunFolder.all_in(workspace))
    recording_at = (
        each for each in folders if (each / BUG_FILE).is_file() and each.resolve() != folder.resolve()
    )
    return [each for each in recording_at if ruling_of(each) == ruling]


def _recording_at(folder: Path) -> Recording:
    return recording_of(load_bug(folder), _run_of(folder), folder)


def _run_of(folder: Path) -> RunFolder:
    return RunFolder(folder.resolve().parent.parent)
