"""One measurement on one live app, made through the command line as a tester would make it."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from aurora_tui.analysis.vocabulary import words
from aurora_tui.check.folder import load_bug
from aurora_tui.check.replay import Replayer
from aurora_tui.check.verdict import check_property, follow_route
from aurora_tui.clock import RealClock
from aurora_tui.errors import ExitStatus
from aurora_tui.events import ScreenSeen
from aurora_tui.launch.target import TargetChoice
from aurora_tui.properties.language.evaluation import Evaluator
from aurora_tui.properties.language.loading import load_properties, set_status
from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.runs.context import RunContext
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.run import Run
from aurora_tui.runs.stats import RunStats
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.values.form_values import FormValues
from live_apps.app import LiveApp, load_app
from live_apps.proxy import Proxy, serve

NAVIGATORS = ("off", "paper", "aurora")
PARTS = ("written", "sound", "generated", *NAVIGATORS)
"""The measurements of an app. `sound` checks with the faults off, and each navigator's only explores."""

REPLAYED = {"shown": "violated", "gone": "passed", "lost": "inconclusive"}

Outcome = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Budget:
    """The actions, the time for shrinking and the classifier that the measurements get."""

    exploring: int = 300
    checking: int = 400
    generating: int = 1000
    shrink_minutes: float = 0.5
    classifier: str = "clip"
    generate_flags: tuple[str, ...] = ()
    """More flags for `generate`, such as those that name a language model."""


@dataclass(frozen=True)
class Trial:
    """One measurement of one app with one seed."""

    app_name: str
    part: str
    seed: int
    budget: Budget
    out: Path

    @property
    def app(self) -> LiveApp:
        """The app that is measured."""
        return load_app(self.app_name)

    @property
    def folder(self) -> Path:
        """The trial's workspace, which holds its runs."""
        return self.out / f"{self.app_name}-{self.part}-{self.seed}"

    @property
    def kept(self) -> Path:
        """The file where the trial's outcome is kept."""
        return self.folder / "outcome.json"

    @property
    def pages(self) -> dict[str, str]:
        """The condition that tells each of the app's listed pages, by the page's id."""
        return {page["id"]: page["shows"] for page in self._listed("features", "page")}

    def measure(self) -> Outcome:
        """Serve the app, make the measurement in a new workspace, and return its outcome."""
        shutil.rmtree(self.folder, ignore_errors=True)
        with served(self.app, self.folder) as proxy:
            if self.part in NAVIGATORS:
                return self._explore()
            if self.part == "generated":
                return self._generate(proxy)
            return (
                self._find_faults(proxy) if self.part == "written" else self._count_false_reports("--awkward")
            )

    def _explore(self) -> Outcome:
        run = self.run("run", self.budget.exploring, "--navigator", self.part, "--shrink-minutes", "0")
        pages = self.pages
        reached = pages_reached(RunFolder(Path(run["run"])), pages)
        return {"pages": list(pages), "reached": reached} | {
            k: run[k] for k in ("actions", "seconds", "screens")
        }

    def _find_faults(self, proxy: Proxy) -> Outcome:
        """The faults whose property has a confirmed bug that replays with that fault alone."""
        proxy.faults = list(self.app.faults)
        run = self._check(self.budget.shrink_minutes)
        confirmed = {bug["property"]: bug for bug in run["violations"] if bug["status"] == "confirmed"}
        found = {
            fault["id"]: bug["steps"]
            for fault in self._listed("bugs", "bug")
            if (bug := confirmed.get(fault["property"]))
            and self._replay(bug["path"], proxy, fault["id"]) == "shown"
        }
        return {"faults": list(self.app.faults), "found": found, "verdicts": run["verdicts"]}

    def _count_false_reports(self, *flags: str) -> Outcome:
        """The bugs that a check reports with the faults off, less the app's own real ones."""
        run = self._check(0, *flags)
        patterns = [bug["title_matches"] for bug in self._listed("bugs", "own_bug")]
        own = [bug for bug in run["bugs"] if any(re.search(pattern, bug["title"]) for pattern in patterns)]
        return {
            "false": [bug["name"] for bug in run["bugs"] if bug not in own],
            "own": [bug["title"] for bug in own],
            "false_alarms": run["violations"],
            "verdicts": run["verdicts"],
        }

    def _generate(self, proxy: Proxy) -> Outcome:
        shutil.rmtree(self.folder / "properties")
        run = self.run(
            "generate", self.budget.generating, "--shrink-minutes", "0", *self.budget.generate_flags
        )
        outcome = self._count_false_reports("--include-proposed") | {"tokens": run["tokens"]}
        outcome["features"] = [each["goal"] for each in run["features"] if each["executed"]]
        outcome["repaired"] = [bug["name"] for bug in outcome["false_alarms"] if self._repair(bug, proxy)]
        # A tester would have rejected these, and their alarms would say nothing of the faults.
        for name in set(outcome["false"]) - set(outcome["repaired"]):
            if (path := self.folder / "properties" / f"{name}.toml").exists():
                set_status(path, "rejected")
        proxy.faults = list(self.app.faults)
        violations = self._check(0, "--include-proposed")["violations"]
        return outcome | {
            "faults": list(self.app.faults),
            "alarms": [bug["property"] for bug in violations],
            "found": self._causes(violations, proxy),
            "proposals": len(run["properties"]),
        }

    def _repair(self, bug: Outcome, proxy: Proxy) -> bool:
        """Apply the first change that `refine` offers, and return whether the property then stays quiet."""
        flags = ("--try", "--apply", "--classifier", "light")
        if not aurora(self.folder, "refine", bug["path"], *flags, may_refuse=True).get("applied"):
            return False
        return self._judging(proxy, lambda verdict: verdict(bug) != "violated") or False

    def _causes(self, violations: list[Outcome], proxy: Proxy) -> dict[str, str]:
        """The property that each fault violates when it alone is on, of those that hold with none on."""
        summaries = {fault["id"]: set(words(fault["summary"])) for fault in self._listed("bugs", "bug")}
        found: dict[str, str] = {}

        def attribute(verdict: Callable[..., str]) -> None:
            for bug in violations:
                # Every fault is tried in the end. The order only saves time.
                title = set(words(bug["title"]))
                unfound = sorted(summaries.keys() - found, key=lambda each: -len(summaries[each] & title))
                fault = next((each for each in unfound if verdict(bug, each) == "violated"), None)
                if fault and verdict(bug) == "passed":
                    found[fault] = bug["property"]

        self._judging(proxy, attribute)
        return found

    def _judging(self, proxy: Proxy, judge: Callable[[Callable[..., str]], T]) -> T | None:
        """Make a run in which `judge` can ask for the verdict of a bug's property with some faults on."""
        subjects = {each.name: each for each in load_properties(self.folder / "properties")}

        def work(context: RunContext) -> T:
            replayer, driver = Replayer(context), context.driver("replay")

            def verdict(bug: Outcome, *faults: str) -> str:
                proxy.faults, subject = faults, subjects[bug["property"]]
                if not subject.route:
                    return REPLAYED[replayer.replay(load_bug(Path(bug["path"])), subject).outcome]
                replayer.start_afresh()
                if not follow_route(context, subject, driver, Random(self.seed)):
                    return "inconclusive"
                return check_property(context, subject, driver, Random(self.seed)).verdict

            return judge(verdict)

        workspace, clock = Workspace(self.folder), RealClock()
        models = Models(workspace, "light")
        models.load()
        with TargetChoice(web=proxy.url).open(clock) as target:
            return Run(target, workspace, RunOptions(self.seed), models, clock).execute(work).value

    def _replay(self, bug: str, proxy: Proxy, *faults: str) -> str:
        proxy.faults = faults
        return str(aurora(self.folder, "replay", bug, "--classifier", "light")["outcome"])

    def _check(self, shrink_minutes: float, *flags: str) -> Outcome:
        return self.run("check", self.budget.checking, "--shrink-minutes", str(shrink_minutes), *flags)

    def run(self, command: str, actions: int, *flags: str) -> Outcome:
        """Run a command with a budget in the trial's workspace, and return its JSON."""
        how = ("--actions", str(actions), "--seed", str(self.seed), "--classifier", self.budget.classifier)
        run = aurora(self.folder, command, *how, *flags)
        if not run["finished"]:
            raise SystemExit("Stopped. The same command goes on from here.")
        return run

    def _listed(self, file: str, table: str) -> list[dict[str, Any]]:
        return list(tomllib.loads((self.app.workspace / f"{file}.toml").read_text("utf-8")).get(table, ()))


@contextmanager
def served(app: LiveApp, workspace: Path) -> Iterator[Proxy]:
    """The proxy of an app that is served while the block lasts, and whose workspace has been copied."""
    with serve(app) as proxy:
        app.copy_workspace(workspace, proxy.server_port)
        yield proxy


def aurora(workspace: Path, *arguments: object, may_refuse: bool = False) -> Outcome:
    """The JSON of a command in a workspace, with its `exit_status`."""
    words = map(str, (*arguments, "--workspace", workspace, "--trust", "--json"))
    command = [sys.executable, "-m", "aurora_tui", *words]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if may_refuse and not done.stdout:
        return {}
    if done.returncode == ExitStatus.BAD_INPUT or not done.stdout:
        raise SystemExit(f"{workspace.name}: `{arguments[0]}` failed.\n{done.stderr[-2000:]}")
    return {**json.loads(done.stdout), "exit_status": done.returncode}


def pages_reached(run: RunFolder, pages: dict[str, str], after: int = 0) -> dict[str, int]:
    """The number of actions after which a run first saw each page, known by its condition.

    The first `after` actions are left out.
    """
    conditions = {page: parse_condition(shows) for page, shows in pages.items()}
    evaluator, stats = Evaluator(Random(0), FormValues()), RunStats()
    reached: dict[str, int] = {}
    for entry in run.entries():
        stats.add(entry)
        if stats.actions < after:
            continue
        if isinstance(entry.event, ScreenSeen) and (picture := run.picture_of(entry.event.screen)):
            screen = load_screen(picture)
            for page, condition in conditions.items():
                if evaluator.holds(condition, screen):
                    reached.setdefault(page, stats.actions)
    return reached
