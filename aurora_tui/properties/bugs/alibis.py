"""Guess a violation's cause: a step after which the property has held before is unlikely to be it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from aurora_tui.properties.bugs.step import Step


class Alibis:
    def __init__(self) -> None:
        self._kinds: defaultdict[str, set[int]] = defaultdict(set)
        """By property: the kinds of step that came before a pass."""

    def passed(self, name: str, steps: Sequence[Step]) -> None:
        """`steps` are all those since the fresh start."""
        self._kinds[name].update(_kinds_of(steps))

    def suspects(self, name: str, steps: Sequence[Step]) -> tuple[Step, ...]:
        """The last step of each kind with no alibi, and what was done on its page just before it."""
        last = {kind: place for place, kind in enumerate(_kinds_of(steps))}
        accused = {place for kind, place in last.items() if kind not in self._kinds[name]}

        def with_preparations() -> Iterator[Step]:
            for _, visit in groupby(range(len(steps)), key=lambda place: steps[place].layout):
                places = list(visit)
                yield from steps[places[0] : max(accused.intersection(places), default=-1) + 1]

        return tuple(with_preparations())


def _kinds_of(steps: Sequence[Step]) -> Iterator[int]:
    """The rows of a menu are built alike, and told apart by where they lead."""
    for step, after in zip_longest(steps, steps[1:]):
        is_in_row = step.mark and step.mark.row
        yield hash((step.activity, step.control, after.layout if after and is_in_row else ""))
