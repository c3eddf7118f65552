"""The VET baseline: learn tarpits from one run, and block the way into them in the next."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from aurora_tui.analysis.screen import analyse
from aurora_tui.navigate.policies.mining import Stay, mine
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, Tap


class Blockade:
    """The moves that led into dead ends in an earlier run."""

    def __init__(self, earlier: Sequence[Stay] = ()) -> None:
        """Learn from the stays of a whole run.

        A tarpit that led on to new screens is a gate, and stays open.
        """
        dead_ends = {tarpit.stays[0].layout for tarpit in mine(earlier)} - _gates(earlier)
        self._entrances: defaultdict[str, set[Point]] = defaultdict(set)
        self._moves_in: set[tuple[str, str]] = set()
        for before, stay in pairwise(earlier):
            if stay.layout in dead_ends:
                self._moves_in.add((before.layout, stay.layout))
                if stay.entered_at:
                    self._entrances[before.layout].add(stay.entered_at)

    def forbids(self, screen: Screen, action: Action) -> str | None:
        """Why an action is blocked on a screen, or None."""
        entrances = self._entrances.get(screen.layout)
        if entrances and isinstance(action, Tap):
            control = analyse(screen).layers.widget_at(action.at)
            if control and any(map(control.box.contains, entrances)):
                return "it led into a tarpit in the last run"
        return None

    def crossed(self, before: Screen, now: Screen) -> bool:
        """Whether a move between two screens is a blocked one.

        An outside generator can only be taken back.
        """
        return (before.layout, now.layout) in self._moves_in


def _gates(stays: Sequence[Stay]) -> set[str]:
    """The layouts that led to a new layout in another activity."""
    seen: set[str] = set()
    gates: set[str] = set()
    for stay, following in pairwise(stays):
        seen.add(stay.layout)
        # A new layout of the same activity is usually the same screen with an error message.
        if following.layout not in seen and following.activity != stay.activity:
            gates.add(stay.layout)
    return gates
