"""Whether `check --baseline` tells a fixed, a kept and an added bug apart, on two builds of one app."""

import argparse
import math
import shutil
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._live_trials import Outcome, aurora, served
from live_apps.app import NAMES, load_app

EXAMPLES = Path(__file__).parents[1] / "examples"
BUILDS = {
    "notes": ("notes-count-stale", "notes-button-missing", "notes-photos-lost"),
    "todomvc": ("todomvc-untick-lost", "todomvc-stale-count", "todomvc-wrong-item-deleted"),
}
"""For each app, the bug that the second build fixes, the one that it keeps, and the one that it adds."""
ACTIONS = {"notes": 400, "todomvc": 120}
SHRINK_MINUTES = {"notes": 10, "todomvc": 0.1}
SHORT_ACTIONS = 5
LAST_NIGHT = 0.25
"""The share of the budget for the third night, whose known bugs are replayed beyond it."""
NEXT_NIGHT = 100
"""What is added to the seed from one night to the next, since nightly runs do not share one."""

Install = Callable[[Sequence[str]], list[str]]
"""A function that makes a build with some bugs the one under test, and returns the flags that name it."""


@contextmanager
def installed(app: str, workspace: Path) -> Iterator[Install]:
    """Copy an app's example workspace, serve the app if it is a live one, and yield its installer."""
    if app not in NAMES:
        shutil.copytree(EXAMPLES / app, workspace)
        yield lambda bugs: ["--demo", app, "--bugs", ",".join(bugs)]
        return
    with served(load_app(app), workspace) as proxy:

        def install(bugs: Sequence[str]) -> list[str]:
            proxy.faults = bugs
            return []

        yield install


def three_nights(app: str, seed: int, workspace: Path, actions: int) -> str:
    """A row of the table: check the first build, then the second, then the second again."""
    fixed, kept, added = BUILDS[app]
    listed = tomllib.loads((EXAMPLES / app / "bugs.toml").read_text("utf-8"))["bug"]
    names = {bug["id"]: bug.get("property") for bug in listed}
    nights: list[Outcome] = []
    with installed(app, workspace) as install:
        for bugs, share in (((fixed, kept), 1), ((kept, added), 1), ((kept, added), LAST_NIGHT)):
            baseline = ["--baseline", nights[-1]["run"]] if nights else []
            budget = ("--actions", math.ceil(share * actions), "--shrink-minutes", SHRINK_MINUTES[app])
            how = ("--seed", seed + NEXT_NIGHT * len(nights), "--classifier", "light")
            nights.append(aurora(workspace, "check", *install(bugs), *budget, *how, *baseline))
    _, second, last = nights
    said = {bug["name"]: bug["change"] for bug in second["bugs"]} | dict.fromkeys(second["fixed"], "fixed")
    is_right = said == {names[fixed]: "fixed", names[kept]: "known", names[added]: "new"}
    verdict = "yes" if is_right else f"no: {said}"
    return f"| {app} | {seed} | {verdict} | {second['exit_status']} | {last['exit_status']} |"


def main() -> None:
    """Print a row for each app and seed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--apps", nargs="+", choices=BUILDS, default=BUILDS)
    parser.add_argument("--seeds", nargs="+", type=int, default=range(1, 6))
    options = parser.parse_args()
    apps, seeds = (["notes"], [1]) if options.short else (options.apps, options.seeds)
    print("| app | seed | says just that | status | status on the next night |\n|---|---|---|---|---|")
    for app in apps:
        for seed in seeds:
            with TemporaryDirectory() as scratch:
                actions = SHORT_ACTIONS if options.short else ACTIONS[app]
                print(three_nights(app, seed, Path(scratch, "aurora"), actions), flush=True)


if __name__ == "__main__":
    main()
