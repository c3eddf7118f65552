"""Look at the app as a patient tester would: wait for it, put the keyboard away, and scroll."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.properties.execution.stitching import Viewport, shift, stitched
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import BACK, Action, swipe_over

PAUSES = (0.3, 0.7, 1.0, 2.0)
"""Between the looks at a screen that may still be settling."""
LOADING_LOOKS = 12
LOADING_PAUSE = 1.0
MAX_SWIPES = 12
UP, DOWN = -1, 1


@dataclass(frozen=True)
class Scan:
    screen: Screen
    """With the rows of every page that was seen."""
    complete: bool


class ScreenScanner:
    def __init__(self, driver: AppDriver) -> None:
        self.actions = 0
        """How many it has sent, since whoever counts them last set this to zero."""
        self._driver = driver
        self._busy_for_good: set[str] = set()
        self._offset = 0
        """How far a survey has left the list from where it found it."""
        self._surveyed: tuple[str, Scan] | None = None

    def settled(self) -> Screen:
        """The screen once it has loaded, or once it is plain that its spinner stays."""
        screen = self._driver.screen
        for _ in range(LOADING_LOOKS):
            if screen.top and (
                not analyse(screen).is_loading(self._driver.vocabulary)
                or screen.layout in self._busy_for_good
            ):
                return screen
            screen = self._driver.wait(LOADING_PAUSE)
        if not screen.top:
            raise Inconclusive("the screen's hierarchy is empty")
        self._busy_for_good.add(screen.layout)
        return screen

    def later(self) -> Iterator[Screen]:
        """The screen, each time that it changes within a few seconds."""
        for pause in PAUSES:
            before = self._driver.screen.fingerprint
            if self._driver.wait(pause).fingerprint != before:
                yield self.settled()

    def hide_keyboard(self) -> Screen:
        if self._driver.screen.keyboard:
            self._send(BACK, "hide the keyboard")
        return self.settled()

    def seek(self, found: Callable[[Screen], bool], what: str) -> bool:
        """Scroll until something is in view, and stay there."""
        page = self._page()
        for heading in (DOWN, UP):
            for _ in range(MAX_SWIPES * (1 if heading == DOWN else 2)):
                if page is None:
                    return False
                before, page = page, self._scroll(page, heading, f"scroll to look for {what}")
                if found(self._driver.screen):
                    return True
                if page and shift(before, page) == 0:
                    break
        return False

    def survey(self, enough: Callable[[Screen], bool] = lambda _: False) -> Scan:
        """Read the list from end to end, or until one page is `enough`. `rewind` scrolls back."""
        if self._surveyed and self._surveyed[0] == self._driver.screen.fingerprint:
            return self._surveyed[1]
        self.rewind()
        screen = self.hide_keyboard()
        start = self._page()
        if start is None or enough(screen):
            return Scan(screen, complete=True)
        above, reached_top = self._sweep(start, UP, enough)
        if enough(self._driver.screen):
            return Scan(self._driver.screen, complete=True)
        pages, reached_end = self._sweep(above[-1], DOWN, enough) if reached_top else (above[::-1], False)
        if enough(self._driver.screen):
            return Scan(self._driver.screen, complete=True)
        self._surveyed = self._driver.screen.fingerprint, Scan(stitched(pages), complete=reached_end)
        return self._surveyed[1]

    def rewind(self) -> None:
        """Put the list back about where the last survey found it."""
        offset, self._offset = self._offset, 0
        page = self._page()
        if not offset or page is None:
            return
        heading = UP if offset > 0 else DOWN
        page = replace(page, offset=offset)
        for _ in range(MAX_SWIPES):
            following = self._scroll(page, heading, "scroll back")
            moved = following and shift(page, following)
            if not following or not moved or (page.offset + moved) * heading >= 0:
                break
            page = replace(following, offset=page.offset + moved)
        if self._surveyed:
            self._surveyed = self._driver.screen.fingerprint, self._surveyed[1]

    def forget(self) -> None:
        """Rows that are out of view may have changed."""
        self._surveyed = None

    def _sweep(
        self, page: Viewport, heading: int, enough: Callable[[Screen], bool]
    ) -> tuple[list[Viewport], bool]:
        """The pages from this one on, and whether they reach the end without a gap."""
        pages = [page]
        for _ in range(MAX_SWIPES):
            following = self._scroll(page, heading, "scroll to read the whole list")
            moved = shift(page, following) if following else None
            if following is None or moved is None or moved * heading < 0:
                self._offset += heading * page.scroller.box.height
                break
            if not moved:
                return pages, True
            pages.append(page := replace(following, offset=page.offset + moved))
            self._offset = page.offset
            if enough(page.screen):
                break
        return pages, False

    def _scroll(self, page: Viewport, heading: int, why: str) -> Viewport | None:
        self._send(swipe_over(page.scroller.box, "up" if heading == DOWN else "down"), why)
        return self._page()

    def _send(self, action: Action, why: str) -> None:
        self.actions += 1
        self._driver.do(action, why)

    def _page(self) -> Viewport | None:
        screen = self.settled()
        scroller = analyse(screen).structure.scroller
        return Viewport(screen, scroller) if scroller else None


class Inconclusive(Exception):  # noqa: N818  (a verdict, not an error)
    """The check says nothing about the app. The message says why."""


class Violated(Exception):  # noqa: N818
    def __init__(self, expected: str, actual: str) -> None:
        self.expected = expected
        self.actual = actual
