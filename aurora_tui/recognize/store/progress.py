"""How slow work says where it is. The desk and the command line draw the bars."""

from collections.abc import Callable

# Called with a label for people, the work done and the work in all.
Progress = Callable[[str, int, int], None]


def silent(label: str, done: int, total: int) -> None:
    """The progress callback of a caller that shows none."""
