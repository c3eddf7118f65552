"""What the process does so that the desk answers keys at once, while a run keeps it busy."""

import gc
import os
import sys

COLLECTIONS = (1_000, 5, 200)
"""The garbage collector's thresholds.

Each line that Textual draws refers to itself, so only the collector frees it, and every thread waits
meanwhile. With the thresholds of the other commands that takes up to 100 ms.
"""
NICENESS = 5


def collect_in_small_steps() -> None:
    """Have the garbage collector work often and briefly."""
    gc.set_threshold(*COLLECTIONS)


def give_way() -> None:
    """Lower the priority of this thread, and of those that it starts. Only Linux has one for each thread."""
    if sys.platform == "linux":
        os.nice(NICENESS)
