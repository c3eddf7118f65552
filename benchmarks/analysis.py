"""How long the analysis of a real screen takes, and how it and `plan` grow with the number of widgets."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from itertools import count
from pathlib import Path

from aurora_tui.analysis.identity import PageTraits
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.plan import HeuristicPlanner
from aurora_tui.screen import Box, Picture, Screen, Size, Widget
from aurora_tui.screen.files import find_pictures, hierarchy_beside, load_screen
from aurora_tui.workspace.paths import Workspace

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "train"
WIDGETS = range(200, 401)
COPIES = 10
MOTIFS = ("login", "form", "list", "popup", "onboarding")
REPEATS = 3
SHORT_FILES = 400
VOCABULARY = HeuristicsSource().current.full_vocabulary
_serial = count()


def analyse_fully(screen: Screen) -> None:
    """Ask all that a run asks about each screen."""
    analysis = ScreenAnalysis(screen)
    structure = analysis.structure
    _ = analysis.in_front, analysis.is_overlay, analysis.is_drawn, analysis.is_loading(VOCABULARY)
    _ = structure.rows, structure.counters, structure.fab, structure.scroller, PageTraits.of(structure)
    for control in structure.controls:
        analysis.layers.free_point(control)


def as_sent(screen: Screen) -> Screen:
    """The screen with its picture as a JPEG, as a phone sends it."""
    assert screen.picture is not None
    encoded = BytesIO()
    screen.picture.image().save(encoded, "JPEG", quality=80)
    return replace(screen, picture=Picture.from_bytes(encoded.getvalue()))


def stacked(screen: Screen, copies: int) -> Screen:
    """A page that holds the screen's window so many times, one below the other. It has no picture."""
    width, height = screen.size
    widgets = [Widget(Box(0, 0, width, height * copies), package=screen.package, index=0)]
    for down in range(0, height * copies, height):
        places = {widget.index: len(widgets) + place for place, widget in enumerate(screen.top)}
        for widget in screen.top:
            box = widget.box._replace(top=widget.box.top + down, bottom=widget.box.bottom + down)
            parent = 0 if widget.parent is None else places[widget.parent]
            widgets.append(replace(widget, box=box, index=places[widget.index], parent=parent))
    return Screen(Size(width, height * copies), None, tuple(widgets), activity=screen.activity)


def milliseconds(work: Callable[[Screen], object], screen: Screen) -> float:
    """The least processor time of a few tries, each on a screen that no cache knows."""
    times = []
    for _ in range(REPEATS):
        fresh = replace(screen, activity=f"{screen.activity}{next(_serial)}")
        started = time.process_time()
        work(fresh)
        times.append(1000 * (time.process_time() - started))
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="only show that it runs")
    short = parser.parse_args().short
    if not CORPUS.is_dir():
        print(f"Skipped: there are no real screens at {CORPUS}.")
        return
    pictures = filter(hierarchy_beside, find_pictures([CORPUS])[: SHORT_FILES if short else None])
    screens = [as_sent(screen) for screen in map(load_screen, pictures) if len(screen.top) in WIDGETS]
    with tempfile.TemporaryDirectory() as folder:
        planner = HeuristicPlanner(Workspace(Path(folder)), lambda: None, lambda screen: screen)
        works: dict[str, Callable[[Screen], object]] = {
            "analysis": analyse_fully,
            "plan": lambda screen: [planner.plan(screen, [motif]) for motif in MOTIFS],
        }
        print(f"{len(screens)} real screens of {WIDGETS[0]} to {WIDGETS[-1]} widgets; median (most)")
        print(f"| | ms, with the picture | ms, without | times as long for {COPIES} times the widgets |")
        print("|---|---|---|---|")
        for name, work in works.items():
            real = [milliseconds(work, screen) for screen in screens]
            single = [milliseconds(work, stacked(screen, 1)) for screen in screens]
            growth = [
                milliseconds(work, stacked(s, COPIES)) / ms for s, ms in zip(screens, single, strict=True)
            ]
            cells = (
                f"{statistics.median(each or [0]):.1f} ({max(each, default=0):.1f})"
                for each in (real, single, growth)
            )
            print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
