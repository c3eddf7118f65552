"""Repeat a property's random choices in an app whose lists are no longer quite the same."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, TypeVar

from aurora_tui.properties.bugs.step import Step
from aurora_tui.screen import Widget

if TYPE_CHECKING:
    from _typeshed import SupportsLenAndGetItem

T = TypeVar("T")


class Partial(Random):
    """Picks an item that a favoured step touched or named, if it can: the bug may lie with it alone."""

    _labels: tuple[str, ...] = ()

    def favour(self, steps: Iterable[Step]) -> None:
        """The most favoured first."""
        self._labels = tuple(
            step.action.get("text") or step.mark.row or step.mark.label for step in steps if step.mark
        )

    def choice(self, seq: "SupportsLenAndGetItem[T]") -> T:
        drawn = super().choice(seq)
        items = (seq[place] for place in range(len(seq)))
        by_label: dict[str, T] = {
            item.label: item for item in items if isinstance(item, Widget) and item.label
        }
        return next((by_label[label] for label in self._labels if label in by_label), drawn)
