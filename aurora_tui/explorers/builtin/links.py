"""When to try which of the manifest's deep links."""

from collections import deque
from functools import cached_property

from aurora_tui.explorers.explorer import DeclaredLinks, Veto
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import OpenLink

MOST_LINKS = 40
STAY_TURNS = 3
"""The fewest turns between two links, so that the page behind each is looked at."""
BUSY_TURNS = 12
"""The turns after which a new link is tried, though there is still more to do on foot."""
AGAIN_TURNS = 30
"""The turns after which a bored explorer opens a link again, since no walk may lead to its page."""


class LinkQueue:
    """The links of the manifest, each tried once early on, and then in turn when nothing else is new."""

    def __init__(self, declared: DeclaredLinks, veto: Veto) -> None:
        self._declared = declared
        self._veto = veto
        self._tried: deque[OpenLink] = deque()
        self._turns = 0

    def due(self, screen: Screen, *, is_bored: bool) -> OpenLink | None:
        """Count a turn, and return the link to open in it, if it is time for one that is not vetoed."""
        self._turns += 1
        if self._turns <= (STAY_TURNS if is_bored else BUSY_TURNS) or (screen.keyboard and not is_bored):
            return None
        waiting = self._untried or (self._tried if is_bored and self._turns > AGAIN_TURNS else deque())
        while waiting:
            if not self._veto(screen, link := waiting.popleft()):
                self._tried.append(link)
                self._turns = 0
                return link
        return None

    @cached_property
    def _untried(self) -> deque[OpenLink]:
        return deque(self._declared()[:MOST_LINKS])
