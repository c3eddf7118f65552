"""How many recorded tasks give a rule that says what the task's `done_when` says.

The judgements in `data/task-rules.csv` are model-labelled. Each is of the rules with one digest, so a rule
that has changed counts as unjudged until someone reads it: `--show` prints it beside the task's goal.
A third of the tasks is set aside by a hash of the app's name, and is run only with `--aside`.
"""

import argparse
import csv
import hashlib
import json
import time
from collections import Counter
from pathlib import Path

from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.reasoner import LocalReasoner
from aurora_tui.generate.recordings.outcomes import RecordingReader, TaskOutcome
from aurora_tui.generate.recordings.walks import walks_in
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.properties.language.model import Property
from aurora_tui.recognize.sentences import SentenceEncoder
from aurora_tui.screen.trace import read_trace

SHARED = Path(__file__).parents[2] / "shared"
JUDGEMENTS = Path(__file__).with_name("data") / "task-rules.csv"
VERDICTS = ("effect", "steps", "miss", "unjudged")
"""`effect`: the rule takes the task's steps and states their effect. `steps`: it takes the steps that
`done_when` asks for, and says only that the form closes or a text changes."""


def split(tasks: list[Path]) -> tuple[list[Path], list[Path]]:
    """The tasks for tuning and those set aside: whole apps, in the order of their hashes, up to a third."""
    apps = {task: task.name.rpartition("-")[0] for task in tasks}
    aside: list[Path] = []
    for app in sorted(set(apps.values()), key=lambda name: hashlib.sha256(name.encode()).digest()):
        if 3 * len(aside) < len(tasks):
            aside += (task for task in tasks if apps[task] == app)
    return [task for task in tasks if task not in aside], sorted(aside)


def _lines(rule: Property) -> list[str]:
    parts = {"if": rule.precondition, "do": rule.interaction, "then": rule.postcondition}
    return [f"{word} {'; '.join(map(str, part.lines))}" for word, part in parts.items()]


def _show(folder: Path, outcomes: list[TaskOutcome], digest: str) -> None:
    print(f"\n{folder.name},{digest}")
    if (task := folder / "task.json").is_file():
        about = json.loads(task.read_text(encoding="utf-8"))
        print(f"  goal: {about['goal']}\n  done_when: {json.dumps(about['done_when'])}")
    for outcome in outcomes:
        if outcome.reason:
            print(f"  {outcome.first}-{outcome.last} no rule: {outcome.reason}")
        for rule in (each.property for each in outcome.proposals):
            print(f"  {outcome.first}-{outcome.last} {rule.title}", *_lines(rule), sep="\n    ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    parser.add_argument("--aside", action="store_true", help="run the tasks that are set aside")
    parser.add_argument("--traces", action="store_true", help="print the rules of the long explorations")
    parser.add_argument("--show", action="store_true", help="print each rule")
    options = parser.parse_args()
    if not SHARED.is_dir():
        print(f"Nothing is measured, since there are no recordings at {SHARED}.")
        return
    folders = split(sorted((SHARED / "tasks").iterdir()))[options.aside]
    if options.traces:
        folders = sorted((SHARED / "traces").iterdir())
    with JUDGEMENTS.open(encoding="utf-8", newline="") as file:
        judged = {(row["task"], row["digest"]): row["verdict"] for row in csv.DictReader(file)}
    heuristics, encoder = HeuristicsSource().current, None if options.short else SentenceEncoder.load()
    reasoner, intents = (
        LocalReasoner(heuristics, lambda: encoder),
        Intents(heuristics.full_vocabulary, lambda: encoder),
    )
    counts, started = Counter[str](), time.process_time()
    for folder in folders[:1] if options.short else folders:
        trace = read_trace(folder)
        outcomes = RecordingReader(trace.package, walks_in(trace), reasoner, intents).outcomes()
        rules = [each.property for outcome in outcomes for each in outcome.proposals]
        digest = hashlib.sha256(repr(list(map(_lines, rules))).encode()).hexdigest()[:8]
        verdict = judged.get((folder.name, digest), "unjudged") if rules else "miss"
        counts.update({"recordings": 1, "with a rule": int(bool(rules)), "rules": len(rules), verdict: 1})
        if options.show or options.traces:
            _show(folder, outcomes, digest)
    columns = ["recordings", "with a rule", "rules", *([] if options.traces else VERDICTS)]
    seconds = (time.process_time() - started) / counts["recordings"]
    print(f"\n| {' | '.join(columns)} | processor seconds each |\n|{'---|' * (len(columns) + 1)}")
    print(f"| {' | '.join(str(counts[each]) for each in columns)} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
