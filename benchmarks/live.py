"""Aurora on third-party apps in the browser-backed phone: pages reached, faults found and false reports.

Each measurement is kept, so a benchmark that was stopped goes on where it was.
"""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aurora_tui.workspace.files import write_atomically
from aurora_tui.workspace.trust import trusting_all
from benchmarks._live_trials import NAVIGATORS, PARTS, Budget, Outcome, Trial
from benchmarks.navigators import NAVIGATORS as COLOURS
from live_apps.app import NAMES, LiveApp, load_app

SHORT_APP = "django_admin"
SHORT_BUDGET = Budget(exploring=8, checking=8, shrink_minutes=0, classifier="light")
COLUMNS = (
    *("app", "pages", *NAVIGATORS, "screens", "actions a second"),
    *("written: faults found", "false reports", "generated: faults found", "false reports", "repaired"),
    "the app's own errors",
)

Outcomes = Mapping[Trial, Outcome]


def measured(trial: Trial) -> Outcome:
    """A trial's outcome, from its file if it was measured before."""
    if not trial.kept.exists():
        write_atomically(trial.kept, json.dumps(trial.measure(), indent=1))
        print(f"Measured {trial.folder.name}", file=sys.stderr)
    outcome: Outcome = json.loads(trial.kept.read_bytes())
    return outcome


def row(name: str, outcomes: Outcomes) -> list[str]:
    """The cells of one line of the table."""

    def of(part: str) -> list[Outcome]:
        return [outcome for trial, outcome in outcomes.items() if trial.part == part]

    def total(part: str, key: str) -> int:
        return sum(len(outcome[key]) for outcome in of(part))

    def found(part: str) -> str:
        return f"{total(part, 'found')} of {total(part, 'faults')}" if of(part) else "-"

    def false_reports(part: str) -> str:
        counts = [count for outcome in of(part) for count in outcome["verdicts"].values()]
        decided = sum(count.get("passed", 0) + count.get("violated", 0) for count in counts)
        return f"{total(part, 'false')} in {decided:,} verdicts" if of(part) else "-"

    explored = [outcome for part in NAVIGATORS for outcome in of(part)]
    seconds = sum(outcome["seconds"] for outcome in explored)
    return [
        name,
        str(max(total(part, "pages") for part in NAVIGATORS) or "-"),
        *(str(total(part, "reached")) if of(part) else "-" for part in NAVIGATORS),
        str(sum(outcome["screens"] for outcome in of("aurora")) or "-"),
        f"{sum(outcome['actions'] for outcome in explored) / seconds:.1f}" if seconds else "-",
        *(found("written"), false_reports("sound"), found("generated"), false_reports("generated")),
        str(total("generated", "repaired")) if of("generated") else "-",
        str(len({title for outcome in outcomes.values() for title in outcome.get("own", ())})),
    ]


def table(outcomes: Outcomes, apps: Sequence[LiveApp]) -> str:
    """The table in Markdown, with the apps that are set aside apart from the others."""

    def among(*chosen: LiveApp) -> Outcomes:
        names = [app.name for app in chosen]
        return {trial: outcome for trial, outcome in outcomes.items() if trial.app_name in names}

    developed = [app for app in apps if not app.set_aside]
    rows = [row(app.title, among(app)) for app in developed]
    if len(developed) > 1:
        rows.append(row("these together", among(*developed)))
    rows += [row(f"{app.title}, set aside", among(app)) for app in apps if app.set_aside]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (COLUMNS, ["---"] * len(COLUMNS), *rows))


def plot(outcomes: Outcomes, apps: Sequence[LiveApp], path: Path) -> None:
    """Save a picture of the pages reached over actions, for each app."""
    from matplotlib.figure import Figure

    columns = min(len(apps), 3)
    rows = -(-len(apps) // columns)
    figure = Figure(figsize=(3 * columns + 0.6, 2.4 * rows + 0.8), layout="constrained")
    grid = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False)
    lines = {}
    for axes, app in zip(grid.flat, apps, strict=False):
        for trial, outcome in outcomes.items():
            if trial.app_name == app.name and trial.part in NAVIGATORS:
                actions = [0, *sorted(outcome["reached"].values())]
                shares = [100 * count / len(outcome["pages"]) for count in range(len(actions))]
                curve = [*actions, outcome["actions"]], [*shares, shares[-1]]
                (lines[trial.part],) = axes.step(*curve, where="post", color=COLOURS[trial.part])
        axes.set(title=app.title, ylim=(0, 102))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.3)
    figure.supxlabel("actions", fontsize="medium")
    figure.supylabel("listed pages reached, %", fontsize="medium")
    figure.legend(lines.values(), lines, loc="outside upper center", ncols=len(NAVIGATORS), frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    """Make the measurements that are not kept yet, write the table and the plot, and print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs; nothing is kept")
    parser.add_argument("--apps", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--actions", type=int, help="the budget of every run, in place of the usual ones")
    parser.add_argument("--generating", type=int, help="the budget of `generate`, in place of --actions")
    parser.add_argument("--classifier", choices=("clip", "light"), default=Budget.classifier)
    parser.add_argument("--jobs", type=int, default=2, help="measurements at once; each needs most of a core")
    parser.add_argument(
        "--generate-set-aside", action="store_true", help="also for the app that is set aside"
    )
    parser.add_argument("--llm-model", help="generate with this model, at the server in AURORA_LLM_ENDPOINT")
    parser.add_argument("--out", type=Path, default=Path("aurora/benchmarks/live"))
    options = parser.parse_args()
    if options.short:
        options.apps, options.parts, options.jobs = [SHORT_APP], ["aurora", "sound"], 1
    apps = list(map(load_app, options.apps))
    with trusting_all(), TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        out, budget = (
            (Path(scratch), SHORT_BUDGET)
            if options.short
            else (options.out.resolve(), Budget(classifier=options.classifier))
        )
        if actions := options.actions:
            budget = replace(budget, exploring=actions, checking=actions, generating=actions)
        if options.llm_model:
            budget = replace(budget, generate_flags=("--reasoner", "llm", "--llm-model", options.llm_model))
        budget = replace(budget, generating=options.generating or budget.generating)
        trials = [
            Trial(app.name, part, options.seed, budget, out)
            for part in options.parts
            for app in apps
            if part != "generated" or not app.set_aside or options.generate_set_aside
        ]
        outcomes = dict(zip(trials, pool.map(measured, trials), strict=True))
        write_atomically(out / "live.md", text := table(outcomes, apps))
        plot(outcomes, apps, out / "live.png")
    print(text, end="")


if __name__ == "__main__":
    main()
