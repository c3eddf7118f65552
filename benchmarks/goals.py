"""How many plain sentences give the rule that was meant, with no language model.

It prints each sentence with what it means and the rule that it gave. Whether they agree is for the reader.
"""

import argparse
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from aurora_tui.clock import RealClock, VirtualClock
from aurora_tui.generate.reasoner import Request
from aurora_tui.generate.task import Generation
from aurora_tui.launch.target import TargetChoice
from aurora_tui.properties.language.loading import dump_property
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.runs.run import Run
from aurora_tui.workspace.paths import Workspace
from benchmarks._live_trials import served
from benchmarks.navigators import SharedModels
from live_apps.app import NAMES, load_app

SENTENCES = Path(__file__).with_name("data") / "sentences.toml"
ACTIONS, SHORT_ACTIONS = 200, 10
SEED = 1


@contextmanager
def opened(app: str, workspace: Workspace) -> Iterator[TargetChoice]:
    """An app with no faults, and with no property or evidence in its workspace."""
    if app not in NAMES:
        yield TargetChoice(demo=app, bugs="none")
        return
    with served(load_app(app), workspace.root) as proxy:
        shutil.rmtree(workspace.properties)
        yield TargetChoice(web=proxy.url)


def outcome(app: str, request: Request, workspace: Workspace, models: Models) -> str:
    """The actions that a request took, and its rule or what could not be found."""
    clock, work = RealClock() if app in NAMES else VirtualClock(), Generation(request=request)
    options = RunOptions(SEED, actions=request.actions, shrink_minutes=0)
    with opened(app, workspace) as choice, choice.open(clock, SEED) as target:
        stats = Run(target, workspace, options, models, clock).execute(work).stats
    rules = [f"{each.remark}\n{dump_property(each.property)}".strip() for each in work.proposals.values()]
    return "\n".join([f"{stats.actions} actions", *(rules or [f"No rule. {work.unfound}"])])


def main() -> None:
    """Try each sentence in a new workspace, and print what came of it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--sentences", type=Path, default=SENTENCES)
    parser.add_argument("--apps", nargs="+", help="only the sentences about these")
    parser.add_argument("--out", type=Path, help="keep the workspaces in this folder")
    options = parser.parse_args()
    apps = ["notes"] if options.short else options.apps
    listed = tomllib.loads(options.sentences.read_text("utf-8"))["sentence"]
    chosen = [(number, each) for number, each in enumerate(listed, 1) if not apps or each["app"] in apps]
    with TemporaryDirectory() as scratch:
        models = SharedModels(Workspace(Path(scratch)), short=options.short)
        for number, each in chosen[: 1 if options.short else None]:
            request = Request(each["says"], SHORT_ACTIONS if options.short else ACTIONS)
            workspace = Workspace((options.out or Path(scratch)) / str(number))
            print(f"## {number}. {each['app']}: {each['says']}\nMeans: {each['means']}")
            print(outcome(each["app"], request, workspace, models), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
