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
"""How many of the last steps an excerpt ends with."""
WINDOW = 36
OVERLAP = 6
"""How many steps neighbouring segments of `WINDOW` steps have in common."""
SUSPECT_SHARE = 0.5
"""The share of the steps that may be suspects. With more, trying the segments finds a cause sooner."""
WHOLE_TRIES = 2
WORTH_A_REPLAY = 0.8
"""The most that may be left of the steps once idle ones are dropped, or a blind cut gains more."""
SLIDING = 4
"""The length up to which cuts are tried at every place. Longer ones are tried end to end."""
OPENING_ACTORS = ("navigator", "run")
"""The actors whose steps get past an app's first screens, so that an opening does not end at one."""

Steps = tuple[BugStep, ...]


class OutOfReplays(Exception):  # noqa: N818  (a limit, not an error)
    """The end of shrinking: the time for this bug is spent, or the run may not log in again."""


class Shrinker:
    """The search for the shortest steps that still show one bug."""

    def __init__(
        self, attempt: Callable[[Bug], Bug | None], graph: TransitionGraph, improved: Callable[[Bug], None]
    ) -> None:
        """Take the means to replay a candidate, and to report each shorter version.

        `attempt` bridges the candidate's gaps, and returns the steps that it took if the bug showed.
        """
        self._attempt = attempt
        self._graph = graph
        self._improved = improved
        self._tried: set[str] = set()

    def shrink(self, bug: Bug, known_opening: Steps | None, suspects: Steps = ()) -> Bug:
        """The shortest version found. `known_opening` served another bug; `suspects` may hold the cause."""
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
        """Replay excerpts and then all the steps, and return whether the bug showed.

        Most bugs need only a few steps that lie close together, and short replays are cheap.
        """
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
        """Make one pass of cuts, long ones first, and return whether any of them held."""
        before = self._best
        for length in _lengths(len(before.lead_up)):
            slides = length <= SLIDING
            shortest, stride = (length, 1) if slides else (1, length)
            # A crash is nearly always set off by its last step, whereas a replay finds its way to a property.
            spared = 0 if slides or before.kind == "violation" else 1
            start = 0
            while start + shortest <= len(steps := self._best.lead_up) - spared:
                end = min(start + length, len(steps) - spared)
                worth_it = not self._is_shortest_route(steps, start, end)
                if not (worth_it and self._try_lead_up(steps[:start] + steps[end:])):
                    start += stride
        return self._best is not before

    def _is_shortest_route(self, steps: Steps, start: int, end: int) -> bool:
        """Whether these steps are already a shortest route, so that a replay would put them back."""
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


class FaultLocaliser:
    """The guesser of which steps caused a violation: those of a kind that never came before a pass."""

    def __init__(self) -> None:
        self._kinds: defaultdict[str, set[int]] = defaultdict(set)
        """The kinds of step that came before a pass of each property."""

    def passed(self, name: str, steps: Sequence[BugStep]) -> None:
        """Note that a property passed after these steps, which are all since the fresh start."""
        self._kinds[name].update(_kinds_of(steps))

    def suspects(self, name: str, steps: Sequence[BugStep]) -> tuple[BugStep, ...]:
        """The last step of each kind that came before no pass, with the steps before it on its page."""
        last = {kind: place for place, kind in enumerate(_kinds_of(steps))}
        suspected = {place for kind, place in last.items() if kind not in self._kinds[name]}

        def with_preparations() -> Iterator[BugStep]:
            for _, visit in groupby(range(len(steps)), key=lambda place: steps[place].layout):
                places = list(visit)
                yield from steps[places[0] : max(suspected.intersection(places), default=-1) + 1]

        return tuple(with_preparations())


def with_opening(bug: Bug, graph: TransitionGraph) -> Bug:
    """The bug with its steps divided anew between the opening and the lead-up.

    The opening ends on the first page that can be reached again from the app's main one.
    """
    steps = bug.opening + bug.lead_up
    inside = graph.core_layouts()
    free = [place for place, step in enumerate(steps) if step.by not in OPENING_ACTORS]
    ends = [place for place in free if steps[place].layout in inside]
    if not ends and not any(step.layout in inside for step in bug.interaction):
        ends = free
    # If only the navigator acted before a failure, its steps are the cause, and no opening.
    end = next(iter(ends), len(steps) if bug.kind == "violation" else 0)
    # An opening does not end with an outside generator's unseen actions, or with a check's steps.
    while end and (not steps[end - 1].layout or steps[end - 1].by == "checker"):
        end -= 1
    return replace(bug, opening=steps[:end], lead_up=steps[end:])


def _excerpts(bug: Bug, suspects: Steps) -> Iterator[Steps]:
    """Short lead-ups to try: the last steps alone, after the suspects, then after each earlier segment."""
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
    """The lengths of the cuts to try, the longest first."""
    yield steps or 1
    while (steps := (steps + 1) // 2) > SLIDING:
        yield steps
    yield from range(SLIDING, 0, -1)


def _without_idle(steps: Steps) -> Steps:
    """The steps without those that changed nothing on the screen."""
    busy = (step for step, after in pairwise(steps) if not step.screen or step.screen != after.screen)
    return (*busy, *steps[-1:])


def _key(steps: Steps) -> str:
    return repr([(step.activity, step.words) for step in steps])


def _kinds_of(steps: Sequence[BugStep]) -> Iterator[int]:
    """A hash for each step's kind.

    The rows of a menu are built alike, so are told apart by where they lead.
    """
    for step, after in zip_longest(steps, steps[1:]):
        is_in_row = step.mark and step.mark.row
        yield hash((step.activity, step.control, after.layout if after and is_in_row else ""))
