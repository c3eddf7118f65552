"""Find attempts at features in a recorded run, whose generator wandered without a goal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import SCROLLS, SWIPES, Evidence, EvidenceStep, move_of
from aurora_tui.screen.trace import Stop, Trace

LOOK_AHEAD = 12
"""The most steps of one attempt. Detours count, and steps without an effect do not."""


def attempts_in(trace: Trace) -> list[Evidence]:
    """The attempts in a recording, each once, in their order."""
    steps = list(_effective_steps(trace))
    app_model = AppModel.of(trace.package, [Evidence(trace.package, "", tuple(steps))])
    tapped = {_pages(step, app_model) for step in steps if step.move.gesture == "tap"}
    attempts: dict[object, Evidence] = {}
    for number, first in enumerate(steps):
        if _may_start_a_feature(first, app_model, tapped):
            path = _round_trip(steps[number : number + LOOK_AHEAD], app_model) or [first]
            key = tuple((step.before.fingerprint, step.move) for step in path)
            attempts.setdefault(key, _as_evidence(path, app_model))
    return list(attempts.values())


def _may_start_a_feature(step: EvidenceStep, app_model: AppModel, tapped: set[tuple[int, int]]) -> bool:
    """Whether a step is aimed at a control of one of the app's pages.

    A swipe does not count if it led where a tap has, by `tapped`: its row took it for a tap.
    """
    page, gesture = app_model.page(step.before), step.move.gesture
    is_slip = (
        gesture in SWIPES and app_model.page(step.after) is not page and _pages(step, app_model) in tapped
    )
    is_aimed = step.target is not None and gesture not in SCROLLS
    return is_aimed and app_model.is_own(page) and not (page.is_overlay or is_slip)


def _pages(step: EvidenceStep, app_model: AppModel) -> tuple[int, int]:
    return app_model.page_of(step.before), app_model.page_of(step.after)


def _effective_steps(trace: Trace) -> Iterator[EvidenceStep]:
    screen = cache(lambda name: trace.states[name].load())
    for step in trace.steps:
        is_saved = step.start in trace.states and step.stop in trace.states
        if not is_saved or step.start == step.stop or step.action is None or isinstance(step.action, Stop):
            continue
        if move := move_of(step.action, screen(step.start)):
            yield EvidenceStep(screen(step.start), move, screen(step.stop))


def _round_trip(steps: Sequence[EvidenceStep], app_model: AppModel) -> list[EvidenceStep]:
    """The steps until the first one's page is back with nothing half typed, less detours. Empty if never."""
    home, path = app_model.page(steps[0].before), list[EvidenceStep]()
    for step in steps:
        if path and step.before is not path[-1].after:
            continue
        if repeated := [number for number, each in enumerate(path, 1) if each.after is step.after]:
            del path[repeated[0] :]
            continue
        path.append(step)
        if app_model.page(step.after) is home and step.move.gesture != "type":
            return path if _has_one_purpose(path, app_model) else []
    return []


def _has_one_purpose(path: Sequence[EvidenceStep], app_model: AppModel) -> bool:
    """Whether, between leaving and returning, a path only types or answers the app's dialogs."""
    return all(
        app_model.is_own(app_model.page(step.after))
        and (step.move.gesture == "type" or app_model.page(step.before).is_overlay)
        for step in path[1:-1]
    )


def _as_evidence(path: Sequence[EvidenceStep], app_model: AppModel) -> Evidence:
    is_visit = (
        len(path) == 2 and not app_model.page(path[1].before).is_overlay and path[0].move.gesture != "type"
    )
    last = 0 if is_visit or path[-1].move.gesture == "back" else len(path) - 1
    steps = (replace(step, outcome="complete") if n == last else step for n, step in enumerate(path))
    return Evidence(app_model.app, path[0].words, tuple(steps))
