"""Watchers, through which anyone can hear what happens in a run."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from aurora_tui.events import Actor, Entry
from aurora_tui.workspace.run_log import RunFolder

if TYPE_CHECKING:
    from aurora_tui.recognize.ranking import Ranking
    from aurora_tui.screen import Screen
    from aurora_tui.screen.actions import Action


class Watcher:
    """A listener to a run, which overrides what it wants to hear. Calls come on the run's thread."""

    live = False
    """Whether someone is looking, so that each screen is worth a fresh picture and a ranking."""

    def began(self, folder: RunFolder) -> None:
        """Hear that the run has its folder, which holds earlier events if it is resumed."""

    def logged(self, entry: Entry) -> None:
        """Hear an event that was written to the log."""

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        """Hear an action as it is sent, with the screen that it is for. It may hold a secret."""

    def saw(self, screen: Screen, ranking: Ranking | None) -> None:
        """Hear of a screen, first without its ranking if that takes time. Only while a watcher is `live`."""

    def needs_tester(self) -> None:
        """Hear that no heuristic helped, and that the run has paused. Only in an attended run."""


class Watchers(Watcher):
    """All the watchers of one run, told in the order in which they were added."""

    def __init__(self, first: Watcher) -> None:
        self.live = first.live
        self._all = [first]

    def add(self, watcher: Watcher) -> None:
        """Add a watcher, which hears all that happens from now on."""
        self._all.append(watcher)

    @contextmanager
    def temporarily(self) -> Iterator[None]:
        """Drop, at the end of the block, the watchers that were added in it."""
        count = len(self._all)
        try:
            yield
        finally:
            del self._all[count:]

    def began(self, folder: RunFolder) -> None:
        for watcher in self._all:
            watcher.began(folder)

    def logged(self, entry: Entry) -> None:
        for watcher in self._all:
            watcher.logged(entry)

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        for watcher in self._all:
            watcher.acted(action, by, screen)

    def saw(self, screen: Screen, ranking: Ranking | None) -> None:
        for watcher in self._all:
            watcher.saw(screen, ranking)

    def needs_tester(self) -> None:
        for watcher in self._all:
            watcher.needs_tester()
