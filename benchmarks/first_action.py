"""Our own work between seeing a blocker with a hierarchy and the first action on it, on real screens."""

import argparse
import csv
import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from aurora_tui.driver import DryRunDriver
from aurora_tui.navigate.heuristics.interpreter import Interpreter
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.safety import Guard
from aurora_tui.recognize.recognizer import Recognizer
from aurora_tui.recognize.sentences import SentenceEncoder
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Tap
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.form_values import FormValues

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "test"
SHORT_SCREENS = 3
GOAL_MS = 400


class Acted(Exception):  # noqa: N818  (an ending, not an error)
    """The end of a measurement: the heuristic has come to its first action."""


class Stopwatch(DryRunDriver):
    """A dry run that stops the heuristic at its first action."""

    def do(self, action: Action, why: str) -> NoReturn:
        raise Acted

    def wait(self, seconds: float) -> NoReturn:
        raise Acted


def blockers_in(folder: Path, motifs: frozenset[str]) -> list[Screen]:
    """The screens with a hierarchy in a labelled folder that have one of some motifs."""
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as file:
        stems = [row["id"] for row in csv.DictReader(file) if row["motif"] in motifs]
    screens = [load_screen(folder / f"{stem}.webp") for stem in stems]
    return [screen for screen in screens if not screen.opaque]


def now() -> tuple[float, float]:
    """The time in milliseconds, on the clock and of the processor."""
    return 1000 * time.perf_counter(), 1000 * time.process_time()


def guard_milliseconds(guard: Guard, screen: Screen) -> float:
    """The guard's mean time for a tap on each control of a screen that it has seen before."""
    taps = [Tap(widget.box.centre) for widget in screen.top if widget.clickable] or [Tap(screen.box.centre)]
    for _ in range(2):
        _, started = now()
        for tap in taps:
            guard.forbids(screen, tap)
    return (now()[1] - started) / len(taps)


def report(name: str, times: list[float]) -> None:
    """Print one line of the table."""
    in_time = sum(ms < GOAL_MS for ms in times) / len(times)
    slow = sorted(times)[int(0.9 * len(times))]
    print(f"{name:32}{statistics.median(times):8.0f}{slow:8.0f}{max(times):8.0f}{in_time:10.0%}")


def measure(screens: list[Screen], source: HeuristicsSource, classifier: str, workspace: Workspace) -> None:
    """Time the ranking and the heuristic on each screen, and print the table."""
    recognizer, guard = Recognizer.open(workspace, classifier), Guard(source)
    encoder = SentenceEncoder.load() if classifier == "clip" else None
    interpreter = Interpreter(source, FormValues(), lambda: encoder)
    interpreter.warm_up()
    moments = []
    for screen in screens:
        seen = now()
        motif = recognizer.refine(screen).best.motif
        ranked = now()
        with suppress(Acted):
            interpreter.attempt(
                motif,
                Stopwatch(
                    screen,
                    recognizer.read,
                    source.current.full_vocabulary,
                    source.current.column_vocabulary,
                    guard.forbids,
                ),
            )
        moments.append((seen, ranked, now()))
    moments = moments[1:]  # The first screen pays for imports and for starting the networks.
    used = "light" if recognizer.notice else classifier
    print(f"{len(moments)} real blockers with a hierarchy, {used} classifier, nothing cached")
    print(f"{'ms':32}{'median':>8}{'90%':>8}{'most':>8}{f'< {GOAL_MS} ms':>10}")
    for clock, name in enumerate(("elapsed", "processor")):
        report(f"in all, {name}", [acted[clock] - seen[clock] for seen, _, acted in moments])
        report(f"the heuristic alone, {name}", [acted[clock] - ranked[clock] for _, ranked, acted in moments])
    repeats = statistics.mean(guard_milliseconds(guard, screen) for screen in screens)
    print(f"the safety check, on a screen seen before: {repeats:.3f} ms of processor a tap")


def main() -> None:
    """Measure the blockers of a labelled folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument(
        "--short", action="store_true", help="a few screens, with models that need no download"
    )
    options = parser.parse_args()
    if not (options.folder / "labels.csv").is_file():
        print(f"Skipped: there is no folder of labelled screens at {options.folder}.")
        return
    source = HeuristicsSource()
    screens = blockers_in(options.folder, source.current.blockers)
    random.Random(0).shuffle(screens)
    with tempfile.TemporaryDirectory() as folder:
        screens, classifier = (screens[:SHORT_SCREENS], "light") if options.short else (screens, "clip")
        measure(screens, source, classifier, Workspace(Path(folder)))


if __name__ == "__main__":
    main()
