"""How well `same_page` tells whether two real screens show one page.

The pairs in `data/page-pairs.csv` are model-labelled from their pictures. No app of `test` is in another
split. `hard` is for tuning too. It holds only pairs of one activity that are partly alike.
"""

import argparse
import csv
import zipfile
from functools import cache
from pathlib import Path

from aurora_tui.analysis.identity import same_page
from aurora_tui.screen import Screen, Size
from aurora_tui.screen.files import load_screen
from aurora_tui.screen.readers.uiautomator import read_uiautomator
from aurora_tui.screen.trace import Trace, read_trace

DATA = Path(__file__).with_name("data")
SHARED = Path(__file__).parents[2] / "shared"
LIVE_SIZE = Size(720, 1520)
SHORT_PAIRS = 10


def live_screen(name: str) -> Screen:
    """A stored screen of a live app, without its picture."""
    with zipfile.ZipFile(DATA / "live-screens.zip") as archive:
        hierarchy = read_uiautomator(archive.read(name).decode(), name)
    return Screen(LIVE_SIZE, None, hierarchy.widgets, activity=hierarchy.activity)


@cache
def _trace(folder: str) -> Trace:
    return read_trace(SHARED / folder)


def _screen(name: str) -> Screen:
    """A screen of the corpus, `FOLDER#STATE` of a recording, or a live app's screen."""
    if name.startswith("corpus/"):
        return load_screen(SHARED / name)
    folder, _, state = name.partition("#")
    return _trace(folder).states[state].load() if state else live_screen(name)


def _row(name: str, outcomes: list[tuple[bool, bool]]) -> str:
    said, labelled = sum(each[0] for each in outcomes), sum(each[1] for each in outcomes)
    right = sum(all(each) for each in outcomes)
    precision, recall = right / max(said, 1), right / max(labelled, 1)
    return f"| {name} | {len(outcomes)} | {labelled} | {precision:.1%} | {recall:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    with (DATA / "page-pairs.csv").open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file))
    if not SHARED.is_dir():
        print(f"Only the live apps' pairs are scored, since there are no recordings at {SHARED}.")
        pairs = [pair for pair in pairs if pair["one"].endswith(".xml")]
    if parser.parse_args().short:
        pairs = pairs[:SHORT_PAIRS]
    splits: dict[str, list[tuple[bool, bool]]] = {}
    for pair in pairs:
        outcome = same_page(_screen(pair["one"]), _screen(pair["other"])), pair["label"] == "same"
        splits.setdefault(pair["split"], []).append(outcome)
    print("| split | pairs | of one page | precision | recall |\n|---|---|---|---|---|")
    print(*(_row(name, outcomes) for name, outcomes in splits.items()), sep="\n")


if __name__ == "__main__":
    main()
