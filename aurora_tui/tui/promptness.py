"""What the process does so that the desk answers keys at once, while a run keeps it busy."""

import gc
import os
import sys
from collections.abc import Iterable, Sequence

from textual.strip import Strip

COLLECTIONS = (1_000, 5, 1_000)
"""The garbage collector's thresholds. Those of the other commands stop every thread for up to 100 ms."""
NICENESS = 5

_divide = Strip.divide


def collect_in_small_steps() -> None:
    """Have the garbage collector work often and briefly, and leave it little to do."""
    gc.set_threshold(*COLLECTIONS)
    Strip.divide = divide_without_cycle  # type: ignore[method-assign]


def divide_without_cycle(self: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    """A line's parts, as `Strip.divide` gives them.

    That keeps an undivided line in the line's own cache, so only the collector could free what was drawn.
    """
    within = [cut for cut in cuts if cut <= self.cell_length]
    return [self] if within == [self.cell_length] else _divide(self, within)


def give_way() -> None:
    """Lower the priority of this thread, and of those that it starts. Only Linux has one for each thread."""
    if sys.platform == "linux":
        os.nice(NICENESS)
