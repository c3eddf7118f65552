"""The steps of a recorded trace, in unbroken walks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from aurora_tui.generate.evidence import SWIPES, Evidence, EvidenceStep, Move, move_of
from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.captions import takes_secret
from aurora_tui.screen.roles import is_backdrop, row_of, takes_touches
from aurora_tui.screen.trace import Stop, Trace, TraceStep


@dataclass(frozen=True)
class Walk:
    """Steps of which each begins on the screen where the one before ended."""

    steps: tuple[EvidenceStep, ...]
    numbers: Sequence[int]
    """The number of each step in its recording, from 1."""
    is_cut_short: bool = False
    """Whether the step after its last cannot be used: its screen was lost, or lacks what it touched."""
    goal: str = ""
    """What the tester said that it shows."""

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        """The walk of a demonstration, or of a task that was stored."""
        return cls(evidence.steps, range(1, len(evidence.steps) + 1), goal=evidence.goal)


def walks_in(trace: Trace) -> Iterator[Walk]:
    """The walks of a trace, without the steps that did nothing. A restart or a lost screen ends a walk."""
    screen = cache(lambda name: trace.states[name].load())
    steps: dict[int, EvidenceStep] = {}
    here = ""
    for number, step in enumerate(trace.steps, 1):
        if step.start == step.stop:
            continue
        is_saved = step.start in trace.states and step.stop in trace.states
        move = _move_of(step, screen(step.start)) if is_saved else None
        if steps and not (move and step.start == here):
            is_lost = step.start == here and (step.view is not None or not is_saved)
            yield Walk(tuple(steps.values()), tuple(steps), is_lost)
            steps = {}
        if move:
            steps[number], here = EvidenceStep(screen(step.start), move, screen(step.stop)), step.stop
    if steps:
        yield Walk(tuple(steps.values()), tuple(steps))


def without_detours(steps: Sequence[EvidenceStep]) -> list[EvidenceStep]:
    """The steps, less those that only work the keyboard, or come back to a screen without having typed."""
    kept: list[EvidenceStep] = []
    for step in (each for each in steps if not _works_keyboard(each)):
        kept.append(step)
        if step.before.fingerprint == step.after.fingerprint:
            continue
        for place in reversed(range(len(kept))):
            if kept[place].move.gesture == "type":
                break
            if kept[place].before.fingerprint == step.after.fingerprint:
                del kept[place:]
                break
    return kept


def types_secret(step: EvidenceStep) -> bool:
    """Whether a step types a text of its own, and no form value, into a field for a secret."""
    field = step.target
    if step.move.gesture != "type" or step.move.column or field is None:
        return False
    return bool(step.move.source) or takes_secret(step.before, field.box.centre)


def _works_keyboard(step: EvidenceStep) -> bool:
    """Whether a step only calls the keyboard up or puts it away. Most recordings do not show it."""
    was, now = (
        [(w.lasting_id, w.text) for w in each.top if w.editable] for each in (step.before, step.after)
    )
    is_on_field = step.move.gesture == "tap" and step.target is not None and step.target.editable
    return (is_on_field or step.move.gesture == "back") and bool(was) and was == now


def _move_of(step: TraceStep, screen: Screen) -> Move | None:
    """A step's move. The view that the tool names is surer than a point, at which widgets may overlap."""
    if step.action is None or isinstance(step.action, Stop):
        return None
    move = move_of(step.action, screen)
    view = _widget_with(step.view, screen) if step.view else None
    if move is None or view is None or ((target := move.target(screen)) and target.editable):
        return move
    if move.gesture in SWIPES:
        is_on_row = row_of(view, screen) is not None and not view.scrollable
        return replace(move, widget=view.index) if is_on_row else move
    holders = (view, *screen.ancestors(view))
    if move.gesture == "type":
        taker = next((each for each in holders if each.editable), None)
    else:
        taker = next((each for each in holders if takes_touches(each, screen)), None)
    return replace(move, widget=taker.index) if taker and not is_backdrop(taker, screen) else move


def _widget_with(box: Box, screen: Screen) -> Widget | None:
    """The innermost widget that has exactly this box."""
    return next((widget for widget in reversed(screen.top) if widget.box == box), None)
