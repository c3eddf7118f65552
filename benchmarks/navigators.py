"""Handler coverage of the demo apps by each explorer with each navigator, in equal virtual time.

Finished runs are kept, so a benchmark that was stopped goes on where it was.
"""

import argparse
import shutil
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from aurora_tui.cli.target import TargetChoice
from aurora_tui.clock import VirtualClock
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.recognize.sentences import SentenceEncoder
from aurora_tui.runs.comparison import covered_by
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.run import Run
from aurora_tui.runs.tally import Tally
from aurora_tui.screen import Screen, Widget
from aurora_tui.virtual.apps.loader import BUNDLED, load_app
from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

EXPLORERS = ("builtin", "monkey")
NAVIGATORS = {"off": "#7f7f7f", "vet": "#e69f00", "paper": "#0072b2", "aurora": "#009e73"}
"""Each with its colour in the plot. `off` comes first because `vet` learns from its run."""
MINUTES, SEEDS = 10, 5
SHORT_MINUTES = 0.25
COVERAGE_GOAL, TIME_GOAL = 0.9, 1 / 3


@dataclass(frozen=True)
class Trial:
    app: str
    explorer: str
    navigator: str
    seed: int
    minutes: float

    def kept_in(self, results: Path) -> RunFolder:
        name = f"{self.app}-{self.explorer}-{self.navigator}-{self.seed}"
        return RunFolder(results / f"{self.minutes:g}-minutes" / name)


class SharedRecognizer(Recognizer):
    """Looks at each screen once for all runs, whatever its status bar says. Each run still pays in time."""

    rankings: dict[object, Ranking] = {}  # noqa: RUF012
    texts: dict[str, tuple[Widget, ...]] = {}  # noqa: RUF012

    def rank(self, screen: Screen) -> Ranking:
        key = screen.fingerprint, screen.read
        if key not in self.rankings:
            self.rankings[key] = super().rank(screen)
        return self.rankings[key]

    def read(self, screen: Screen) -> Screen:
        if screen.fingerprint not in self.texts:
            self.texts[screen.fingerprint] = super().read(screen).read
        return replace(screen, read=self.texts[screen.fingerprint])


class SharedModels(Models):
    def __init__(self, empty: Workspace, *, short: bool) -> None:
        """A short benchmark downloads nothing."""
        super().__init__(empty)
        self._recognizer = SharedRecognizer.open(empty, "light" if short else "clip")
        if self._recognizer.notice:
            sys.exit(self._recognizer.notice)
        self.encoder = None if short else SentenceEncoder.load()


def run(trial: Trial, models: Models, results: Path) -> None:
    """In a workspace of its own, so that `aurora` remembers nothing from other runs."""
    with TemporaryDirectory() as scratch:
        workspace, clock = Workspace(Path(scratch)), VirtualClock()
        if trial.navigator == "vet":
            shutil.copytree(replace(trial, navigator="off").kept_in(results).path, workspace.runs / "0")
        options = RunOptions(
            trial.seed, minutes=trial.minutes, explorer=trial.explorer, navigator=trial.navigator
        )
        with TargetChoice(demo=trial.app, bugs="none").open(clock) as target:
            folder = Run(target, workspace, options, models, clock).execute().folder
        ending = Tally.of(folder.entries()).ended
        if not ending or ending.reason != "budget":
            sys.exit("Stopped. The same command goes on from here.")
        write_atomically(trial.kept_in(results).log, folder.log.read_bytes())


@cache
def handlers(app: str) -> tuple[frozenset[str], frozenset[str]]:
    """Those that count, and those that run only after a harmful control such as Buy or Log out."""
    loaded = load_app(app)
    return loaded.methods - loaded.harmful_methods, loaded.harmful_methods


class Group:
    """Runs that are averaged."""

    def __init__(self, tallies: dict[Trial, Tally], **wanted: str) -> None:
        self.runs = {t: tally for t, tally in tallies.items() if wanted.items() <= vars(t).items()}
        self.seconds = round(next(iter(self.runs)).minutes * 60)
        self.curve = [mean(shares) for shares in zip(*map(self._curve_of, self.runs), strict=True)]
        """The share of handlers reached by each second."""

    def _curve_of(self, trial: Trial) -> list[float]:
        counted, _ = handlers(trial.app)
        reached = {method: at for method, at in self.runs[trial].methods.items() if method in counted}
        # The last reading of the phone's log comes just after the end.
        counts = [*(covered_by(reached, second) for second in range(self.seconds)), len(reached)]
        return [count / len(counted) for count in counts]

    def share_of_time_to(self, coverage: float) -> float | None:
        return next((at / self.seconds for at, share in enumerate(self.curve) if share >= coverage), None)

    def row(self) -> list[str]:
        tallies = self.runs.values()
        tarpits = sum(tally.tarpits for tally in tallies)
        harm = mean(len(tally.methods.keys() & handlers(t.app)[1]) for t, tally in self.runs.items())
        return [
            f"{self.curve[-1]:.0%}",
            f"{mean(self.curve):.2f}",
            f"{harm:.1f}",
            f"{tarpits / len(tallies):.1f}",
            f"{sum(tally.escaped for tally in tallies) / tarpits:.0%}" if tarpits else "-",
            f"{sum(tally.changed for tally in tallies) / tarpits:.0%}" if tarpits else "-",
        ]


def table(tallies: dict[Trial, Tally], apps: Sequence[str]) -> str:
    rows = [["explorer", "navigator", *apps, "mean", "area", "harmful", "tarpits", "escaped", "changed"]]
    rows.append(["---"] * len(rows[0]))
    for explorer, navigator in product(EXPLORERS, NAVIGATORS):
        pair = {"explorer": explorer, "navigator": navigator}
        by_app = [f"{Group(tallies, app=app, **pair).curve[-1]:.0%}" for app in apps]
        rows.append([explorer, navigator, *by_app, *Group(tallies, **pair).row()])
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([*lines, "", *(verdict(tallies, explorer) for explorer in EXPLORERS)]) + "\n"


def verdict(tallies: dict[Trial, Tally], explorer: str) -> str:
    paper, aurora = (Group(tallies, explorer=explorer, navigator=name) for name in ("paper", "aurora"))
    share = aurora.share_of_time_to(paper.curve[-1])
    when = "never" if share is None else f"in {share:.0%} of the time"
    return (
        f"{explorer}: aurora reaches {aurora.curve[-1]:.1%} of handlers (goal {COVERAGE_GOAL:.0%}), "
        f"and paper's final {paper.curve[-1]:.1%} {when} (goal {TIME_GOAL:.0%})."
    )


def plot(tallies: dict[Trial, Tally], apps: Sequence[str], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2.4 * len(apps) + 0.6, 5), layout="constrained")
    grid = figure.subplots(len(EXPLORERS), len(apps), sharex=True, sharey=True, squeeze=False)
    for axes, (explorer, app) in zip(grid.flat, product(EXPLORERS, apps), strict=True):
        for navigator, colour in NAVIGATORS.items():
            curve = Group(tallies, app=app, explorer=explorer, navigator=navigator).curve
            minutes = [second / 60 for second in range(len(curve))]
            axes.plot(minutes, [100 * share for share in curve], color=colour, label=navigator)
        axes.set(title=f"{app}, {explorer}", ylim=(0, 100))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.3)
    figure.supxlabel("virtual minutes", fontsize="medium")
    figure.supylabel("handlers reached, %", fontsize="medium")
    figure.legend(handles=axes.lines, loc="outside upper center", ncols=len(NAVIGATORS), frameon=False)
    figure.savefig(path, dpi=110)


def measure(trials: Sequence[Trial], results: Path, *, short: bool) -> None:
    waiting = [trial for trial in trials if not trial.kept_in(results).log.exists()]
    models = SharedModels(Workspace(results / "none"), short=short) if waiting else None
    for number, trial in enumerate(waiting, 1):
        assert models
        started = time.process_time()
        run(trial, models, results)
        name, spent = trial.kept_in(results).path.name, time.process_time() - started
        print(f"{number}/{len(waiting)} {name}: {spent:.1f} s of processor time", file=sys.stderr)
    apps = list(dict.fromkeys(trial.app for trial in trials))
    tallies = {trial: Tally.of(trial.kept_in(results).entries()) for trial in trials}
    write_atomically(results / "navigators.md", text := table(tallies, apps))
    plot(tallies, apps, results / "navigators.png")
    print(text, end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="one app and seed, briefly; nothing is kept")
    parser.add_argument("--apps", nargs="+", choices=BUNDLED, default=BUNDLED)
    parser.add_argument("--seeds", type=int, default=SEEDS)
    parser.add_argument("--minutes", type=float, default=MINUTES, help="of virtual time, for each run")
    parser.add_argument(
        "--out", type=Path, default=Path("aurora/navigators"), help="for logs, table and plot"
    )
    options = parser.parse_args()
    if options.short:
        options.apps, options.seeds, options.minutes = BUNDLED[:1], 1, SHORT_MINUTES
    cases = product(range(1, options.seeds + 1), options.apps, EXPLORERS, NAVIGATORS)
    trials = [Trial(app, explorer, name, seed, options.minutes) for seed, app, explorer, name in cases]
    with TemporaryDirectory() as scratch:
        measure(trials, Path(scratch) if options.short else options.out, short=options.short)


if __name__ == "__main__":
    main()
