"""A PIN that was tapped on an app's own keypad is not typed text, so nothing has masked it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from aurora_tui.properties.bugs.bug import Bug
from aurora_tui.properties.bugs.mark import Mark
from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Box
from aurora_tui.screen.actions import Type, as_record

SHORTEST_CODE = 4


def without_codes(bug: Bug) -> Bug:
    """Each run of digits becomes one step. What the property itself tapped is no secret."""
    return replace(bug, opening=tuple(_hidden(bug.opening)), lead_up=tuple(_hidden(bug.lead_up)))


def _hidden(steps: Sequence[Step]) -> Iterator[Step]:
    for digits, group in groupby(steps, _may_be_of_a_code):
        run = list(group)
        if digits and len(run) >= SHORTEST_CODE:
            whole = Box(0, 0, *run[0].size)
            typing = as_record(Type(whole.centre, "", "code", secret=True))
            yield replace(run[0], action=typing, mark=Mark("keypad", "", "", "", whole, alone=True))
        else:
            yield from run


def _may_be_of_a_code(step: Step) -> bool:
    """The explorer's digits are random. A replay no longer knows whose they were."""
    label = step.mark.label if step.mark and step.action["action"] == "tap" else ""
    return step.by != "explorer" and label[:1].isdecimal() and not label[1:2].isdecimal()
