"""Whether `check --baseline` tells a fixed, a kept and an added bug apart, on two builds of one app."""

import argparse
import json
import math
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from live_apps.app import NAMES, load_app
from live_apps.proxy import serve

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
    with serve(live := load_app(app)) as proxy:
        live.copy_workspace(workspace, proxy.server_port)

        def install(bugs: Sequence[str]) -> list[str]:
            proxy.faults = bugs
            return []

        yield install


def check(workspace: Path, *flags: object) -> tuple[int, dict[str, Any]]:
    """The status and the JSON of a `check` in a workspace."""
    common = ("--workspace", workspace, "--trust", "--classifier", "light", "--json")
    command = [sys.executable, "-m", "aurora_tui", "check", *map(str, (*flags, *common))]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(done.stderr[-2000:])
    return done.returncode, json.loads(done.stdout)


def three_nights(app: str, seed: int, workspace: Path, actions: int) -> str:
    """A row of the table: check the first build, then the second, then the second again."""
    fixed, kept, added = BUILDS[app]
    listed = tomllib.loads((EXAMPLES / app / "bugs.toml").read_text("utf-8"))["bug"]
    names = {bug["id"]: bug.get("property") for bug in listed}
    nights: list[tuple[int, dict[str, Any]]] = []
    with installed(app, workspace) as install:
        for bugs, share in (((fixed, kept), 1), ((kept, added), 1), ((kept, added), LAST_NIGHT)):
            baseline = ["--baseline", nights[-1][1]["run"]] if nights else []
            budget = ("--actions", math.ceil(share * actions), "--shrink-minutes", SHRINK_MINUTES[app])
            seeded = ("--seed", seed + NEXT_NIGHT * len(nights))
            nights.append(check(workspace, *install(bugs), *budget, *seeded, *baseline))
    (_, second), (last_status, _) = nights[1:]
    said = {bug["name"]: bug["change"] for bug in second["bugs"]} | dict.fromkeys(second["fixed"], "fixed")
    is_right = said == {names[fixed]: "fixed", names[kept]: "known", names[added]: "new"}
    return f"| {app} | {seed} | {'yes' if is_right else f'no: {said}'} | {nights[1][0]} | {last_status} |"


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
