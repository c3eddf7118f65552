"""Tell the steps that only get past an app's introduction and log-in from those that lead to a bug."""

from dataclasses import replace

from aurora_tui.properties.bugs.bug import Bug
from aurora_tui.properties.bugs.roadmap import Roadmap

USHERS = ("navigator", "run")


def with_opening(bug: Bug, roadmap: Roadmap) -> Bug:
    """The opening ends on the first page that can be reached again from the app's main one."""
    steps = bug.opening + bug.lead_up
    inside = roadmap.heartland()
    free = [place for place, step in enumerate(steps) if step.by not in USHERS]
    ends = [place for place in free if steps[place].layout in inside]
    if not ends and not any(step.layout in inside for step in bug.interaction):
        ends = free
    # A failure that the navigator met on its way in has those very steps for its cause.
    end = next(iter(ends), len(steps) if bug.kind == "violation" else 0)
    # Nobody saw where an outside generator's actions fell, and a check's steps are no way in.
    while end and (not steps[end - 1].layout or steps[end - 1].by == "checker"):
        end -= 1
    return replace(bug, opening=steps[:end], lead_up=steps[end:])
