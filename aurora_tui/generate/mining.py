"""Find attempts at features in a recorded run, whose generator wandered without a goal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from aurora_tui.generate.chart import Chart
from aurora_tui.generate.evidence import Evidence, Step
from aurora_tui.generate.moves import SCROLLS, SWIPES, move_of
from aurora_tui.screen.trace import Stop, Trace

LOOK_AHEAD = 12
"""Steps that had an effect, detours included."""


def attempts_in(trace: Trace) -> list[Evidence]:
    """Each once, in the order of the recording."""
    steps = list(_effective_steps(trace))
    chart = Chart.of(trace.package, [Evidence(trace.package, "", tuple(steps))])
    tapped = {_pages(step, chart) for step in steps if step.move.gesture == "tap"}
    attempts: dict[object, Evidence] = {}
    for number, first in enumerate(steps):
        if _may_start_a_feature(first, chart, tapped):
            path = _round_trip(steps[number : number + LOOK_AHEAD], chart) or [first]
            key = tuple((step.before.fingerprint, step.move) for step in path)
            attempts.setdefault(key, _as_evidence(path, chart))
    return list(attempts.values())


def _may_start_a_feature(step: Step, chart: Chart, tapped: set[tuple[int, int]]) -> bool:
    """`tapped` are the pages that taps led from and to. A row that cannot be swiped takes that for a tap."""
    page, gesture = chart.page(step.before), step.move.gesture
    is_slip = gesture in SWIPES and chart.page(step.after) is not page and _pages(step, chart) in tapped
    is_aimed = step.target is not None and gesture not in SCROLLS
    return is_aimed and chart.is_own(page) and not (page.is_overlay or is_slip)


def _pages(step: Step, chart: Chart) -> tuple[int, int]:
    return chart.page_of(step.before), chart.page_of(step.after)


def _effective_steps(trace: Trace) -> Iterator[Step]:
    screen = cache(lambda name: trace.states[name].load())
    for step in trace.steps:
        is_saved = step.start in trace.states and step.stop in trace.states
        if not is_saved or step.start == step.stop or step.action is None or isinstance(step.action, Stop):
            continue
        if move := move_of(step.action, screen(step.start)):
            yield Step(screen(step.start), move, screen(step.stop))


def _round_trip(steps: Sequence[Step], chart: Chart) -> list[Step]:
    """From the first step until its page is back with nothing half typed, less detours. Empty if never."""
    home, path = chart.page(steps[0].before), list[Step]()
    for step in steps:
        if path and step.before is not path[-1].after:
            continue
        if repeated := [number for number, each in enumerate(path, 1) if each.after is step.after]:
            del path[repeated[0] :]
            continue
        path.append(step)
        if chart.page(step.after) is home and step.move.gesture != "type":
            return path if _has_one_purpose(path, chart) else []
    return []


def _has_one_purpose(path: Sequence[Step], chart: Chart) -> bool:
    """Between leaving and returning it only types, or answers the app's dialogs."""
    return all(
        chart.is_own(chart.page(step.after))
        and (step.move.gesture == "type" or chart.page(step.before).is_overlay)
        for step in path[1:-1]
    )


def _as_evidence(path: Sequence[Step], chart: Chart) -> Evidence:
    is_visit = len(path) == 2 and not chart.page(path[1].before).is_overlay and path[0].move.gesture != "type"
    last = 0 if is_visit or path[-1].move.gesture == "back" else len(path) - 1
    steps = (replace(step, outcome="complete") if n == last else step for n, step in enumerate(path))
    return Evidence(chart.app, path[0].words, tuple(steps))
