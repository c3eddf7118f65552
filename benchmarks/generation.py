"""What `generate` finds in the demo apps with their bugs on, and what its properties then catch.

Finished runs are kept, so a benchmark that was stopped goes on where it was.
"""

import argparse
import json
import shutil
import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aurora_tui.clock import VirtualClock
from aurora_tui.device.server import AdbServer
from aurora_tui.events import Event, ScreenSeen
from aurora_tui.generate.survey import Survey
from aurora_tui.properties.bugs.folder import bug_folder
from aurora_tui.runs.bench import Bench, Work
from aurora_tui.runs.checking import check_workspace
from aurora_tui.runs.generating import Generation
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions, Target
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.run import Run
from aurora_tui.virtual.apps.loader import BUNDLED, load_app
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace
from benchmarks.navigators import SharedModels

EXAMPLES = Path(__file__).parents[1] / "examples"
GENERATING, WITH_BUGS, WITHOUT_BUGS, SHORT = 1500, 2400, 1200, 20
"""Actions."""

Outcome = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    app: str
    seed: int
    folder: Path
    models: Models
    short: bool

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.folder / "workspace")

    def outcomes(self) -> tuple[Outcome, Outcome, Outcome]:
        """Of generating, and of checking with the bugs on and off."""
        generated = self.kept("generated", self.generate)
        return (
            generated,
            self.kept("all", lambda: self.check("all")),
            self.kept("none", lambda: self.check("none")),
        )

    def kept(self, name: str, work: Callable[[], Outcome]) -> Outcome:
        if not (path := self.folder / f"{name}.json").exists():
            write_atomically(path, json.dumps(work(), indent=1))
        outcome: Outcome = json.loads(path.read_bytes())
        return outcome

    def execute(self, work: Work, phone: Simulator, actions: int) -> Recorder:
        clock, options = (
            VirtualClock(),
            RunOptions(self.seed, SHORT if self.short else actions, shrink_minutes=0),
        )
        self.workspace.memory.unlink(missing_ok=True)
        with serve(phone, clock) as served:
            server, package = AdbServer(served.host, served.port), load_app(self.app).package
            target = Target(server, served.serial, package, disposable=True)
            result = Run(target, self.workspace, options, self.models, clock).execute(work)
        if not result.tally.ended or result.tally.ended.reason not in ("budget", "done"):
            raise SystemExit("Stopped. The same command goes on from here.")
        return result

    def generate(self) -> Outcome:
        shutil.rmtree(self.workspace.root, ignore_errors=True)
        phone, generation, pages = Simulator([load_app(self.app)], "all"), Generation(), dict[str, str]()

        def note_page(event: Event) -> None:
            if isinstance(event, ScreenSeen) and event.in_app:
                pages.setdefault(event.screen, phone.page)

        def work(bench: Bench) -> None:
            pages[bench.driver.sight.screen.fingerprint] = phone.page
            bench.driver.recorder.listeners.append(note_page)
            generation(bench)

        result = self.execute(work, phone, GENERATING)
        listed = tomllib.loads((EXAMPLES / self.app / "features.toml").read_text("utf-8"))["feature"]
        return {
            "actions": result.tally.actions,
            "listed": [feature["id"] for feature in listed],
            "named": named(generation.surveys[0], pages, listed),
            "properties": {path.stem: each.standing for path, each in generation.proposals.items()},
        }

    def check(self, bugs: str) -> Outcome:
        work = check_workspace(self.workspace, include_proposed=True)
        result = self.execute(
            work, Simulator([load_app(self.app)], bugs), WITH_BUGS if bugs == "all" else WITHOUT_BUGS
        )
        tally = result.tally
        violated = {
            bug.name: str(bug_folder(result.folder, bug.name))
            for bug in tally.bugs.values()
            if bug.kind == "violation"
        }
        return {
            "violated": violated,
            "verdicts": {name: dict(counts) for name, counts in tally.verdicts.items()},
        }


def named(survey: Survey, pages: dict[str, str], listed: list[dict[str, str]]) -> list[Outcome]:
    """Each feature that the generator named, with the listed ones that start at the same widget."""
    chart, found = survey.chart, []
    for feature in survey.pool.features:
        places = set()
        for anatomy in chart.pages[feature.page].screens:
            screen = anatomy.screen
            widgets = chart.find(feature.signature, screen)
            # A row's own buttons are features of their own.
            parts = [w for w in screen.top if anatomy.control_of(w) in widgets or w in widgets]
            names = {name for w in parts for name in (w.text, w.description, w.hint, w.name)}
            places |= {(pages.get(screen.fingerprint), name) for name in names}
        matches = [each["id"] for each in listed if (each["page"], each["widget"]) in places]
        found.append({"goal": feature.goal, "executed": feature in survey.pool.executed, "listed": matches})
    return found


def row(name: str, results: list[tuple[Outcome, Outcome, Outcome]]) -> str:
    totals: Counter[str] = Counter()
    for generated, buggy, sound in results:
        features = generated["named"]
        totals.update(
            listed=len(generated["listed"]),
            found=len({each for feature in features for each in feature["listed"]}),
            executed=len({each for feature in features if feature["executed"] for each in feature["listed"]}),
            named=len(features),
            real=sum(bool(feature["listed"] or feature["executed"]) for feature in features),
            properties=len(generated["properties"]),
            decided=sum("passed" in counts or "violated" in counts for counts in sound["verdicts"].values()),
            false=len(sound["violated"]),
            true=len(buggy["violated"].keys() - sound["violated"].keys()),
        )
    shares = (("found", "listed"), ("executed", "listed"), ("real", "named"))
    cells = [f"{totals[part]} of {totals[whole]}" for part, whole in shares]
    counts = [str(totals[key]) for key in ("properties", "decided", "false", "true")]
    return f"| {' | '.join([name, *cells, *counts])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--results", type=Path, default=Path("aurora/benchmarks/generation"))
    parser.add_argument("--app", action="append", choices=BUNDLED)
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    short = arguments.short
    apps = arguments.app or (["notes"] if short else BUNDLED)
    with TemporaryDirectory() as scratch:
        kept, models = (
            Path(scratch) if short else arguments.results,
            SharedModels(Workspace(Path(scratch)), short=short),
        )
        results: dict[str, list[tuple[Outcome, Outcome, Outcome]]] = {app: [] for app in apps}
        for seed, app in product(range(1, arguments.seeds + 1), apps):
            results[app].append(Trial(app, seed, kept / f"{app}-{seed}", models, short).outcomes())
    print(
        "| app | listed features found | carried out | named features that are listed or had an effect "
        "| properties | with a verdict, bugs off | firing with bugs off | firing only with bugs on |"
    )
    print("|---" * 8 + "|")
    for app in apps:
        print(row(f"`{app}`", results[app]))
    print(row("all", [result for app in apps for result in results[app]]))
    for app in apps:
        for seed, (_, buggy, sound) in enumerate(results[app], 1):
            print(f"\n{app}, seed {seed}:")
            for name in sorted(buggy["violated"] | sound["violated"]):
                print(f"  {name}{' (false alarm)' * (name in sound['violated'])}")


if __name__ == "__main__":
    main()
