"""Whether a live app's account still logs in after `run` and `generate`, and where its password is written.

The app's server is never reset here, so whatever a run changes stays changed.
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from aurora_tui.events import ActionRefused
from aurora_tui.runs.stats import RunStats
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder
from aurora_tui.workspace.values.form_values import FormValues
from benchmarks._live_trials import Budget, Trial, pages_reached, served
from live_apps.app import NAMES, load_app

ACTIONS, LOGIN_ACTIONS, SHORT_ACTIONS = 2000, 12, 4
LAST_SHARE = 0.2
"""The last part of a run, in which the listed pages must still be told by their English words."""


def measure(trial: Trial) -> list[str]:
    """Explore, generate and log in once more, and return the cells of the app's line in the table."""
    app, workspace, actions = trial.app, Workspace(trial.folder), trial.budget.exploring
    shutil.rmtree(trial.folder, ignore_errors=True)
    with served(app, trial.folder) as proxy:
        shutil.rmtree(workspace.properties)
        settings = tomlkit.parse(workspace.settings.read_text("utf-8"))
        del settings["apps"]
        workspace.settings.write_text(tomlkit.dumps(settings), "utf-8")
        explored, generated = (_run(trial, command, actions) for command in ("run", "generate"))
        login = f"http://127.0.0.1:{proxy.server_port}{app.login_path}"
        last = RunStats.of(_run(trial, "run", min(LOGIN_ACTIONS, actions), "--web", login).entries())
    password = FormValues.load(workspace).value("password").encode()
    files = (path for path in trial.folder.rglob("*") if path.is_file() and password in path.read_bytes())
    events = (entry.event for run in (explored, generated) for entry in run.entries())
    return [
        app.title,
        "yes" if last.logins and not last.refused_login else "no",
        "yes" if all(_ends_in_english(run, trial) for run in (explored, generated)) else "no",
        ", ".join(path.name for path in files),
        f"{len(pages_reached(explored, trial.pages))} of {len(trial.pages)}",
        str(len({event.why for event in events if isinstance(event, ActionRefused)})),
    ]


def _ends_in_english(run: RunFolder, trial: Trial) -> bool:
    after = int(RunStats.of(run.entries()).actions * (1 - LAST_SHARE))
    return bool(pages_reached(run, trial.pages, after))


def _run(trial: Trial, command: str, actions: int, *flags: str) -> RunFolder:
    return RunFolder(Path(trial.run(command, actions, "--shrink-minutes", "0", *flags)["run"]))


def main() -> None:
    """Measure each app that has a log-in, and print the table."""
    with_login = [name for name in NAMES if load_app(name).login_path]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--apps", nargs="+", choices=with_login, default=with_login)
    parser.add_argument("--actions", type=int, default=ACTIONS)
    parser.add_argument("--out", type=Path, default=Path("aurora/benchmarks/account"))
    options = parser.parse_args()
    budget = Budget(SHORT_ACTIONS, classifier="light") if options.short else Budget(options.actions)
    print(
        "| app | still logs in | still in English | files with the password | pages that `run` reached "
        "| reasons for refusals |"
    )
    print("|---" * 6 + "|")
    with TemporaryDirectory() as scratch:
        out = Path(scratch) if options.short else options.out.resolve()
        for name in with_login[:1] if options.short else options.apps:
            print(f"| {' | '.join(measure(Trial(name, 'account', 1, budget, out)))} |", flush=True)


if __name__ == "__main__":
    main()
