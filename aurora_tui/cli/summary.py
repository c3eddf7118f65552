"""What the desk, `run`, `check` and `generate` print at the end, for one phone or several."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property

from aurora_tui.analysis.messages import as_quotation
from aurora_tui.check.baseline import Changes, PastRun
from aurora_tui.check.findings import Finding, findings_of
from aurora_tui.check.undecided import Undecided, by_reason, undecided_in
from aurora_tui.cli.changes import change_data, change_lines
from aurora_tui.cli.output import print_notice
from aurora_tui.errors import ExitStatus, RunError
from aurora_tui.events import LoginAnswered
from aurora_tui.runs.run import RunResult
from aurora_tui.runs.stats import RunStats
from aurora_tui.text import counted
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.columns import spoken_secret


class Summary:
    """The merged results of one run for each phone."""

    def __init__(self, results: Sequence[RunResult[object]]) -> None:
        self.stats = RunStats.merged([result.stats for result in results])
        self.app = self.stats.started.app if self.stats.started else ""
        self._results = results

    @cached_property
    def undecided(self) -> list[Undecided]:
        """The properties that got a verdict on no phone."""
        return undecided_in([(result.folder, result.stats) for result in self._results])

    @cached_property
    def changes(self) -> Changes | None:
        """What differs from the baseline, if the runs had one."""
        if not any(result.stats.baseline for result in self._results):
            return None
        # Only the log has the failures that a resumed run of 0.1.0 saved no bug for.
        return Changes.since_baseline([PastRun.read(result.folder) for result in self._results])

    def data(self) -> dict[str, object]:
        """The figures that `--json` prints."""
        stats, results = self.stats, self._results
        return {
            "actions": stats.actions,
            "screens": len(stats.screens),
            "activities": len(stats.activities),
            "tarpits": stats.tarpits,
            "escaped": stats.escaped,
            "changed": stats.changed,
            "crashes": stats.crashes,
            "missing_value": stats.missing and stats.missing.column,
            "failed_logins": list(map(_login_data, self._refused_logins)),
            "run": str(results[0].folder.path),
            "runs": [str(result.folder.path) for result in results],
            "report": self._merged_report(),
            "coverage": None if stats.coverage is None else round(stats.coverage, 4),
            "seconds": round(stats.seconds, 3),
            "tested_seconds": round(stats.tested_seconds, 3),
            "seed": stats.started and stats.started.seed,
            "finished": all(map(_finished, results)),
            "build": asdict(stats.build),
            **(change_data(self.changes) if self.changes else {}),
        }

    def lines(self) -> list[str]:
        """The figures as lines for a terminal."""
        stats = self.stats
        coverage = "" if stats.coverage is None else f", {stats.coverage:.0%} of methods"
        minutes = f"{stats.seconds / 60:.1f} minutes ({stats.tested_seconds / 60:.1f} in the app)"
        activities = counted(len(stats.activities), "activity", "activities")
        return [
            f"Build    {stats.build.app_words}",
            *(f"Phone    {result.stats.build.phone_words}" for result in self._results),
            f"Actions  {stats.actions} in {minutes}, seed {stats.started and stats.started.seed}",
            f"Covered  {counted(len(stats.screens), 'screen')}, {activities}{coverage}",
            *([f"Missing  {stats.missing.text}"] if stats.missing else []),
            *map(_login_line, self._refused_logins),
            f"Tarpits  {stats.tarpits} met, {stats.escaped} escaped, {stats.changed} with a change of screen",
            f"Crashes  {stats.crashes}",
            *(f"Run      {result.folder.path}" for result in self._results),
            *([f"Report   {report}"] if (report := self._merged_report()) else []),
            *self._check_lines(),
            *(change_lines(self.changes) if self.changes else ()),
        ]

    def findings(self, workspace: Workspace) -> list[Finding]:
        """The bugs of all the runs, and whether each is muted or known. New ones come first."""
        runs = ((result.folder, result.stats) for result in self._results)
        return findings_of(runs, Settings.load(workspace).of(self.app).muted, self.changes)

    def exit_unless_fine(self, findings: Iterable[Finding]) -> None:
        """Exit with 1 if a bug is neither muted nor known.

        Otherwise raise `RunError` if a run ended early, or its checks left too much undecided.
        """
        error = self._early_ending() or self._lack_of_verdicts()
        if any(finding.fails for finding in findings):
            if error:
                print_notice(str(error))
            sys.exit(ExitStatus.BUGS_FOUND)
        if error:
            raise error

    @property
    def _refused_logins(self) -> list[LoginAnswered]:
        """The refusals that the runs ended with. Each phone may have an account of its own."""
        return list(dict.fromkeys(filter(None, (result.stats.refused_login for result in self._results))))

    def _check_lines(self) -> Iterator[str]:
        """The counts of verdicts and the properties that got none, if the runs checked properties."""
        if self.stats.properties is None:
            return
        verdicts = (
            f"{sum(counts[verdict] for counts in self.stats.verdicts.values())} {verdict}"
            for verdict in ("passed", "violated", "inconclusive")
        )
        yield f"Checks   {', '.join(verdicts)}"
        for reason, group in by_reason(self.undecided).items():
            yield f"{'No verdict' if group[0].applied else 'Never applied'}: {_names(group)}"
            yield f"  because {reason}"

    def _lack_of_verdicts(self) -> RunError | None:
        """The error for a required property without a verdict, or for properties of which none has one."""
        if required := [each for each in self.undecided if each.required]:
            return RunError(f"These required properties never got a verdict: {_with_reasons(required)}.")
        if (
            self.undecided
            and self.stats.properties
            and len(self.undecided) == len(self.stats.properties.titles)
        ):
            return RunError(f"No property got a verdict: {_with_reasons(self.undecided)}.")
        return None

    def _early_ending(self) -> RunError | None:
        """The error that ended a run, or one that says how to resume those that were stopped."""
        if errors := [result.error for result in self._results if result.error]:
            return errors[0]
        if ways := [f"--resume {result.folder.path}" for result in self._results if not _finished(result)]:
            return RunError(f"The run was stopped early; go on with {', then with '.join(ways)}")
        return None

    def _merged_report(self) -> str | None:
        """The path of the report that `launch` writes for several phones, or None for one phone."""
        if len(self._results) == 1:
            return None
        from aurora_tui.report.page import report_in

        return str(report_in(self._results[0].folder))


def bug_lines(findings: Iterable[Finding]) -> Iterator[str]:
    """The lines that give each bug's title and folder."""
    for finding in findings:
        bug = finding.bug
        notes = [finding.change, counted(bug.steps, "step"), bug.status, "muted" if finding.muted else ""]
        yield from ("", f"{bug.title} ({', '.join(filter(None, notes))})", f"  {finding.path}")


def findings_data(findings: Iterable[Finding]) -> dict[str, object]:
    """The bugs as `--json` prints them, and the violations among them apart."""
    bugs = list(map(bug_data, findings))
    violations = [{"property": bug["name"]} | bug for bug in bugs if bug["kind"] == "violation"]
    return {"violations": violations, "bugs": bugs}


def bug_data(finding: Finding) -> dict[str, object]:
    """A bug as `--json` prints it."""
    bug = finding.bug
    return {
        "name": bug.name,
        "kind": bug.kind,
        "title": bug.title,
        "steps": bug.steps,
        "path": str(finding.path),
        "status": bug.status,
        "muted": finding.muted,
        **({"change": finding.change} if finding.change else {}),
    }


def _login_line(answer: LoginAnswered) -> str:
    origin = f" from {answer.origin}" if answer.origin else ""
    said = f": {as_quotation(answer.text)}" if answer.text else ", with no message"
    return f"Log-in   the app refused the {spoken_secret(answer.column)}{origin}{said}"


def _login_data(answer: LoginAnswered) -> dict[str, object]:
    return {"column": answer.column, "message": answer.text, "origin": answer.origin, "row": answer.row}


def _names(undecided: Iterable[Undecided]) -> str:
    return ", ".join(each.name for each in undecided)


def _with_reasons(undecided: Iterable[Undecided]) -> str:
    groups = by_reason(undecided).items()
    return ". Nor did ".join(f"{_names(group)}, because {reason}" for reason, group in groups)


def _finished(result: RunResult[object]) -> bool:
    return result.stats.ended is not None and result.stats.ended.reason in ("budget", "done")
