"""Confirm a bug from a clean start, and cut its steps down to those that matter."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest

from aurora_tui.check.bug import Bug
from aurora_tui.check.step import BugStep
from aurora_tui.check.trail import TransitionGraph

TAIL = 6
WINDOW = 36
OVERLAP = 6
SUSPECT_SHARE = 0.5
"""If more of the steps are suspects, the stretches find a cause sooner."""
WHOLE_TRIES = 2
WORTH_A_REPLAY = 0.8
"""Dropping idle steps must leave no more than this share, or a blind cut gains more for its time."""
SLIDING = 4
"""Cuts up to this long are tried at every place, and longer ones end to end."""

Steps = tuple[BugStep, ...]

USHERS = ("navigator", "run")


class OutOfReplays(Exception):  # noqa: N818  (a limit, not an error)
    """The time for this bug is spent, or the run may not log in again."""


class Shrinker:
    def __init__(
        self, attempt: Callable[[Bug], Bug | None], graph: TransitionGraph, improved: Callable[[Bug], None]
    ) -> None:
        """`attempt` replays a candidate, bridging its gaps, and returns what it did if the bug showed."""
        self._attempt = attempt
        self._graph = graph
        self._improved = improved
        self._tried: set[str] = set()

    def shrink(self, bug: Bug, known_opening: Steps | None, suspects: Steps = ()) -> Bug:
        """The shortest form found. `known_opening` served another bug; `suspects` may hold the cause."""
        self._best = bug
        with suppress(OutOfReplays):
            if not self._confirm(known_opening, suspects):
                return replace(bug, status="flaky")
            if len(busy := _without_idle(self._best.lead_up)) <= len(self._best.lead_up) * WORTH_A_REPLAY:
                self._try_lead_up(busy)
            while self._cut():
                pass
            self._shorten_opening()
        return self._best

    def _confirm(self, known_opening: Steps | None, suspects: Steps) -> bool:
        """Most bugs need only a few steps that lie close together, and short replays are cheap."""
        bug = self._best
        opening = min(bug.opening, known_opening or bug.opening, key=len)
        excerpts = (replace(bug, opening=opening, lead_up=excerpt) for excerpt in _excerpts(bug, suspects))
        for candidate in (*excerpts, *[bug] * WHOLE_TRIES):
            self._tried.add(_key(candidate.lead_up))
            if shown := self._attempt(candidate):
                self._keep(shown)
                return True
        return False

    def _shorten_opening(self) -> None:
        opening = _without_idle(self._best.opening)
        if len(opening) < len(self._best.opening):
            shown = self._attempt(replace(self._best, opening=opening))
            if shown and len(shown.steps) <= len(self._best.steps):
                self._keep(shown)

    def _cut(self) -> bool:
        """One pass, long cuts first. Whether any of them held."""
        before = self._best
        for length in _lengths(len(before.lead_up)):
            # A crash is nearly always set off by its last step, whereas a replay finds its way to a property.
            spared = 1 if before.kind != "violation" and length > SLIDING else 0
            start = 0
            while start + (length if length <= SLIDING else 1) <= len(steps := self._best.lead_up) - spared:
                end = min(start + length, len(steps) - spared)
                worth_it = not self._is_shortest_way(steps, start, end)
                if not (worth_it and self._try_lead_up(steps[:start] + steps[end:])):
                    start += 1 if length <= SLIDING else length
        return self._best is not before

    def _is_shortest_way(self, steps: Steps, start: int, end: int) -> bool:
        """Then the replay would only put back what was cut."""
        if end >= len(steps):
            return False
        bridge = self._graph.distance(steps[start].layout, steps[end].layout)
        return bridge is not None and bridge >= end - start

    def _try_lead_up(self, lead_up: Steps) -> bool:
        if len(lead_up) >= len(self._best.lead_up) or _key(lead_up) in self._tried:
            return False
        self._tried.add(_key(lead_up))
        shown = self._attempt(replace(self._best, lead_up=lead_up))
        if shown and len(shown.steps) < len(self._best.steps):
            self._keep(shown)
            return True
        return False

    def _keep(self, shown: Bug) -> None:
        self._best = replace(shown, status="confirmed")
        self._improved(self._best)


def _excerpts(bug: Bug, suspects: Steps) -> Iterator[Steps]:
    """The last steps alone, then with the suspects, then with each earlier stretch, the latest first."""
    earlier, tail = bug.lead_up[:-TAIL], bug.lead_up[-TAIL:]
    if bug.kind == "violation":
        yield ()
    if earlier:
        yield tail
    if 0 < len(suspects) <= len(earlier) * SUSPECT_SHARE:
        yield tuple(step for step in suspects if step not in tail) + tail
    if len(earlier) > WINDOW:
        for end in range(len(earlier), OVERLAP, OVERLAP - WINDOW):
            yield earlier[max(end - WINDOW, 0) : end] + tail


def _lengths(steps: int) -> Iterator[int]:
    yield steps or 1
    while (steps := (steps + 1) // 2) > SLIDING:
        yield steps
    yield from range(SLIDING, 0, -1)


def _without_idle(steps: Steps) -> Steps:
    """Less the steps that changed nothing on the screen."""
    busy = (step for step, after in pairwise(steps) if not step.screen or step.screen != after.screen)
    return (*busy, *steps[-1:])


def _key(steps: Steps) -> str:
    return repr([(step.activity, step.words) for step in steps])


class FaultLocaliser:
    def __init__(self) -> None:
        self._kinds: defaultdict[str, set[int]] = defaultdict(set)
        """By property: the kinds of step that came before a pass."""

    def passed(self, name: str, steps: Sequence[BugStep]) -> None:
        """`steps` are all those since the fresh start."""
        self._kinds[name].update(_kinds_of(steps))

    def suspects(self, name: str, steps: Sequence[BugStep]) -> tuple[BugStep, ...]:
        """The last step of each kind with no alibi, and what was done on its page just before it."""
        last = {kind: place for place, kind in enumerate(_kinds_of(steps))}
        accused = {place for kind, place in last.items() if kind not in self._kinds[name]}

        def with_preparations() -> Iterator[BugStep]:
            for _, visit in groupby(range(len(steps)), key=lambda place: steps[place].layout):
                places = list(visit)
                yield from steps[places[0] : max(accused.intersection(places), default=-1) + 1]

        return tuple(with_preparations())


def _kinds_of(steps: Sequence[BugStep]) -> Iterator[int]:
    """The rows of a menu are built alike, and told apart by where they lead."""
    for step, after in zip_longest(steps, steps[1:]):
        is_in_row = step.mark and step.mark.row
        yield hash((step.activity, step.control, after.layout if after and is_in_row else ""))


def with_opening(bug: Bug, graph: TransitionGraph) -> Bug:
    """The opening ends on the first page that can be reached again from the app's main one."""
    steps = bug.opening + bug.lead_up
    inside = graph.heartland()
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
