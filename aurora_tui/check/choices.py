"""Which item a property's `random` picks, when some are likelier to show a bug than others."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING, TypeVar

from aurora_tui.check.step import BugStep
from aurora_tui.screen import Widget

if TYPE_CHECKING:
    from _typeshed import SupportsLenAndGetItem

T = TypeVar("T")


class BiasedRandom(Random):
    """A `Random` that picks the widget with a favoured label, if it is offered one."""

    def __init__(self, favoured: Iterable[str], seed: int) -> None:
        """The first label is favoured most."""
        super().__init__(seed)
        self._labels = tuple(favoured)

    def choice(self, seq: "SupportsLenAndGetItem[T]") -> T:
        """The most favoured widget in a sequence, or else a random item."""
        drawn = super().choice(seq)
        items = (seq[place] for place in range(len(seq)))
        by_label: dict[str, T] = {
            item.label: item for item in items if isinstance(item, Widget) and item.label
        }
        return next((by_label[label] for label in self._labels if label in by_label), drawn)


def items_named(steps: Iterable[BugStep]) -> list[str]:
    """What each of some steps typed, or else the name of what it touched."""
    return [step.action.get("text") or step.mark.row or step.mark.label for step in steps if step.mark]


def items_worked_on(steps: Sequence[BugStep]) -> list[str]:
    """The items that had a button tapped, in their row or on their own page. The latest is first.

    Such an item may now be in a state of its own, as when it is pinned or in a basket.
    """
    items: list[str] = []
    opened, its_list = "", ""
    for step, following in pairwise(steps):
        if step.layout == its_list:
            opened = ""
        if step.action["action"] != "tap" or not step.mark:
            continue
        if step.mark.row == step.mark.label != "" and following.layout != step.layout:
            opened, its_list = step.mark.row, step.layout
        elif following.activity == step.activity:
            items += filter(None, [step.mark.row, opened])
    return list(dict.fromkeys(reversed(items)))
