"""What `generate` finds in apps with their bugs on, and which of the bugs its properties then catch.

Finished runs are kept, so a benchmark that was stopped goes on where it was.
"""

import argparse
import hashlib
import json
import shutil
import tomllib
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import bug_folder, load_bug
from aurora_tui.check.replay import Replayer, saved_property
from aurora_tui.check.shrink import Shrinker
from aurora_tui.check.task import CheckTask, check_workspace
from aurora_tui.clock import VirtualClock
from aurora_tui.device.android.server import AdbPhone, AdbServer
from aurora_tui.events import Entry, Event, PropertyChecked, ScreenSeen
from aurora_tui.generate.scheduling import FeatureQueue
from aurora_tui.generate.task import Generation
from aurora_tui.properties.language.loading import read_folder
from aurora_tui.runs.context import RunContext, Work
from aurora_tui.runs.loop import Loop
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.run import Run
from aurora_tui.runs.stats import RunStats
from aurora_tui.runs.watcher import Watcher
from aurora_tui.virtual.apps.loader import BUNDLED, load_app
from aurora_tui.virtual.awkwardness import Awkwardness
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from benchmarks.navigators import SharedModels

EXAMPLES = Path(__file__).parents[1] / "examples"
GENERATING, WITH_BUGS, WITHOUT_BUGS, WITH_ONE_BUG, SHORT = 1500, 3000, 1500, 1200, 20
"""The budgets of the runs, in actions."""
CONTROL_MARGIN = 100
"""How much longer a run with no bug is than the one that it is the control for, which ended at its alarm."""
COLUMNS = {
    "functional bugs found": ("caught", "bugs"),
    "listed features found": ("found", "listed"),
    "carried out": ("executed", "listed"),
    "named features that are listed or had an effect": ("real", "named"),
    "properties that never fired with bugs off": ("quiet", "properties"),
    "that got a verdict there": ("decided", "properties"),
}

Outcome = dict[str, Any]


class Fired(Exception):  # noqa: N818  (an ending, not an error)
    """The end of a run in which a property was violated."""


@dataclass
class OnEvent(Watcher):
    """A watcher that passes each event to a function."""

    hear: Callable[[Event], None]

    def logged(self, entry: Entry) -> None:
        self.hear(entry.event)


@dataclass(frozen=True)
class AppBenchmark:
    """The runs for one app and one seed. Each is made when its result is first asked for."""

    app: str
    """A bundled app's name, or a file."""
    seed: int
    folder: Path
    models: Models
    short: bool

    @property
    def workspace(self) -> Workspace:
        """The workspace that holds the generated properties."""
        return Workspace(self.folder / "workspace")

    @cached_property
    def generated(self) -> Outcome:
        """The features and properties that `generate` found."""
        return self.cached("generated", self.generate)

    @cached_property
    def without_bugs(self) -> Outcome:
        """Each property's verdicts with bugs off."""
        return self.cached("none", partial(self.check, "none", WITHOUT_BUGS))

    @cached_property
    def alarms(self) -> set[str]:
        """The properties that fired with all bugs on."""
        return _violated(self.cached("all", partial(self.check, "all", WITH_BUGS)))

    @cached_property
    def false_alarms(self) -> set[str]:
        """The properties that fire with bugs off, in a check of them all or of the alarms alone."""
        false = _violated(self.without_bugs)
        while left := self.alarms - false:
            name = self.cached(f"none-{len(false)}", partial(self.first_alarm, "none", left))["fired"]
            if not name:
                break
            false.add(name)
        return false

    @cached_property
    def attribution(self) -> tuple[dict[str, str | None], set[str]]:
        """The alarm that each functional bug causes, and the alarms that turned out to be false meanwhile."""

        needed = WITH_ONE_BUG

        def first_alarm(bug: str, names: Collection[str]) -> str | None:
            nonlocal needed
            actions = needed + CONTROL_MARGIN if bug == "none" else WITH_ONE_BUG
            digest = hashlib.blake2b(" ".join(sorted(names)).encode(), digest_size=4).hexdigest()
            outcome = self.cached(f"{bug}-{digest}-{actions}", partial(self.first_alarm, bug, names, actions))
            needed = outcome["actions"]
            fired: str | None = outcome["fired"]
            return fired

        bugs = [each.id for each in load_app(self.app).bugs if each.kind == "functional"]
        catches, false = attribute(bugs, self.alarms - self.false_alarms, first_alarm)
        # Without the other properties, a run may never bring about what an alarm needs, such as a pin.
        for bug in (each for each in bugs if not catches[each]):
            left = sorted(self.alarms - self.false_alarms - false - set(catches.values()))
            tried = ((name, partial(self.replay_alarm, bug, name)) for name in left)
            caused = (name for name, work in tried if self.cached(f"{bug}-{name}", work)["is_cause"])
            catches[bug] = next(caused, None)
        return catches, false

    def replay_alarm(self, bug: str, name: str) -> Outcome:
        """Whether an alarm's steps fail with one bug on and, once they are shrunk, pass with none."""
        folder = next(
            filter(Path.is_dir, (bug_folder(run, name) for run in RunFolder.all_in(self.workspace)))
        )
        saved, shrunk, controls = load_bug(folder), list[Bug](), list[str]()
        subject = saved_property(folder, saved)

        def shrink(context: RunContext) -> None:
            replayer = Replayer(context)
            if shown := replayer.replay(saved, subject).bug:
                graph = replayer.trail.graph
                shrinker = Shrinker(
                    lambda each: replayer.replay(each, subject, graph).bug, graph, shrunk.append
                )
                shrinker.shrink(shown, None)

        def control(context: RunContext) -> None:
            controls.append(Replayer(context).replay(shrunk[-1], subject).outcome)

        self.execute(shrink, self.phone(bug), WITH_ONE_BUG)
        if shrunk:
            self.execute(control, self.phone("none"), WITH_ONE_BUG)
        return {"is_cause": controls == ["gone"]}

    @property
    def catches(self) -> dict[str, str | None]:
        """The property that catches each functional bug, or None."""
        return self.attribution[0]

    @property
    def all_false_alarms(self) -> set[str]:
        """The properties that fired in any run with bugs off."""
        return self.false_alarms | self.attribution[1]

    def totals(self) -> Counter[str]:
        """The figures for the table's columns."""
        features, properties = self.generated["named"], self.generated["properties"]
        return Counter(
            listed=len(self.generated["listed"]),
            found=len({each for feature in features for each in feature["listed"]}),
            executed=len({each for feature in features if feature["executed"] for each in feature["listed"]}),
            named=len(features),
            real=sum(bool(feature["listed"] or feature["executed"]) for feature in features),
            properties=len(properties),
            quiet=len(properties) - len(self.all_false_alarms),
            decided=sum("passed" in counts or "violated" in counts for counts in self.without_bugs.values()),
            bugs=len(self.catches),
            caught=sum(map(bool, self.catches.values())),
        )

    def cached(self, name: str, work: Callable[[], Outcome]) -> Outcome:
        """The outcome of some work, from its file if it was done before."""
        if not (path := self.folder / f"{name}.json").exists():
            write_atomically(path, json.dumps(work(), indent=1))
        outcome: Outcome = json.loads(path.read_bytes())
        return outcome

    def phone(self, bugs: str) -> Simulator:
        """An awkward phone with the app, and these bugs on."""
        return Simulator([load_app(self.app)], bugs, Awkwardness(self.seed))

    def execute(self, work: Work[object], phone: Simulator, actions: int) -> RunStats:
        """Do some work in a run of so many actions, and return its statistics."""
        clock = VirtualClock()
        options = RunOptions(self.seed, SHORT if self.short else actions, shrink_minutes=0)
        self.workspace.memory.unlink(missing_ok=True)
        with serve(phone, clock) as served:
            server, package = AdbServer(served.host, served.port), load_app(self.app).package
            target = Target(AdbPhone(server, served.serial), package, disposable=True)
            stats = Run(target, self.workspace, options, self.models, clock).execute(work).stats
        if not stats.ended or stats.ended.reason not in ("budget", "done"):
            raise SystemExit("Stopped. The same command goes on from here.")
        return stats

    def generate(self) -> Outcome:
        """Generate properties in an empty workspace, with all bugs on."""
        shutil.rmtree(self.workspace.root, ignore_errors=True)
        phone, generation, pages = self.phone("all"), Generation(), dict[str, str]()

        def note_page(event: Event) -> None:
            if isinstance(event, ScreenSeen) and event.in_app:
                pages.setdefault(event.screen, phone.page)

        def work(context: RunContext) -> None:
            pages[context.tracker.screen.fingerprint] = phone.page
            context.watchers.add(OnEvent(note_page))
            generation(context)

        stats = self.execute(work, phone, GENERATING)
        path = EXAMPLES / self.app / "features.toml"
        listed = tomllib.loads(path.read_text("utf-8"))["feature"] if self.app in BUNDLED else []
        return {
            "actions": stats.actions,
            "listed": [feature["id"] for feature in listed],
            "named": named_features(generation.queues[0], pages, listed),
            "properties": {path.stem: each.standing for path, each in generation.proposals.items()},
        }

    def check(self, bugs: str, actions: int) -> Outcome:
        """Check all the properties, and return each one's verdicts."""
        stats = self.execute(
            check_workspace(self.workspace, include_proposed=True), self.phone(bugs), actions
        )
        return {name: dict(counts) for name, counts in stats.verdicts.items()}

    def first_alarm(self, bug: str, names: Collection[str], actions: int = WITH_ONE_BUG) -> Outcome:
        """Check some properties until one fires, with those that bring about their preconditions."""
        properties = read_folder(self.workspace.properties).properties
        needs = {line for each in properties if each.name in names for line in each.precondition.lines}
        subjects = [p for p in properties if p.name in names or set(p.postcondition.lines) <= needs]
        outcome: Outcome = {"fired": None}

        def stop_at_violation(event: Event) -> None:
            if isinstance(event, PropertyChecked) and event.verdict == "violated" and event.name in names:
                outcome["fired"] = event.name
                raise Fired

        def work(context: RunContext) -> None:
            context.watchers.add(OnEvent(stop_at_violation))
            with suppress(Fired):
                Loop(context, CheckTask(context, lambda: subjects)).run()

        stats = self.execute(work, self.phone(bug), actions)
        return outcome | {"actions": stats.actions}


def attribute(
    bugs: Iterable[str], alarms: set[str], first_alarm: Callable[[str, Collection[str]], str | None]
) -> tuple[dict[str, str | None], set[str]]:
    """The alarm that each bug causes, none serving for two, and the alarms that are found to be false.

    An alarm counts only if it fires with that bug alone on, and not in the very same run with none.
    A run's course depends on which properties it checks, so no other run is a control for it.
    """
    catches: dict[str, str | None] = dict.fromkeys(bugs)
    false: set[str] = set()
    for bug in catches:
        while not catches[bug] and (left := alarms - false - set(catches.values())):
            if not (fired := first_alarm(bug, left)):
                break
            if control := first_alarm("none", left):
                false.add(control)
            else:
                catches[bug] = fired
    return catches, false


def _violated(verdicts: Outcome) -> set[str]:
    return {name for name, counts in verdicts.items() if "violated" in counts}


def named_features(queue: FeatureQueue, pages: dict[str, str], listed: list[dict[str, str]]) -> list[Outcome]:
    """Each feature that the generator named, with the listed ones that start at the same widget."""
    app_model, found = queue.app_model, []
    for feature in queue.features:
        places = set()
        for structure in app_model.pages[feature.page].screens:
            screen = structure.screen
            widgets = app_model.find(feature.signature, screen)
            # A row's own buttons are features of their own.
            parts = [w for w in screen.top if structure.control_of(w) in widgets or w in widgets]
            names = {name for w in parts for name in (w.text, w.description, w.hint, w.name)}
            places |= {(pages.get(screen.fingerprint), name) for name in names}
        matches = [each["id"] for each in listed if (each["page"], each["widget"]) in places]
        found.append({"goal": feature.goal, "executed": feature in queue.executed, "listed": matches})
    return found


def row(name: str, benchmarks: list[AppBenchmark]) -> str:
    """One line of the table."""
    totals = sum((benchmark.totals() for benchmark in benchmarks), Counter[str]())
    cells = (f"{totals[part]} of {totals[whole]}" for part, whole in COLUMNS.values())
    return f"| {' | '.join([name, *cells])} |"


def main() -> None:
    """Print the table, and each bug with the property that caught it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--results", type=Path, default=Path("aurora/benchmarks/generation"))
    parser.add_argument("--app", action="append", help="a demo app, or a Python file (default: all four)")
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    short = arguments.short
    apps = arguments.app or (["notes"] if short else BUNDLED)
    with TemporaryDirectory() as scratch:
        results = Path(scratch) if short else arguments.results
        models = SharedModels(Workspace(Path(scratch)), short=short)
        benchmarks = [
            AppBenchmark(app, seed, results / f"{Path(app).stem}-{seed}", models, short)
            for app, seed in product(apps, range(1, arguments.seeds + 1))
        ]
        print(f"| app | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
        for app in apps:
            print(row(f"`{Path(app).stem}`", [each for each in benchmarks if each.app == app]), flush=True)
        print(row("all", benchmarks))
    for benchmark in benchmarks:
        print(f"\n{Path(benchmark.app).stem}, seed {benchmark.seed}:")
        for bug, name in benchmark.catches.items():
            print(f"  {bug}: {name or 'missed'}")
        for name in sorted(benchmark.all_false_alarms):
            print(f"  false alarm: {name}")


if __name__ == "__main__":
    main()
