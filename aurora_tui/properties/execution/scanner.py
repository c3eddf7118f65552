"""Look at the app as a patient tester would: wait for it, put the keyboard away, and scroll."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from aurora_tui.analysis.loading import is_blank, spinner_in, spinner_since
from aurora_tui.analysis.screen import analyse
from aurora_tui.driver import AppDriver
from aurora_tui.properties.execution.interpreter import Inconclusive
from aurora_tui.properties.execution.stitching import Viewport, shift, stitched
from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.actions import BACK, Action, Direction, Swipe

PAUSES = (0.3, 0.7, 1.5, 2.5)
"""The seconds between the looks at a screen that may still be settling."""
LOADING_PAUSES = (1.0,) * 12
SLOW_LOADING_PAUSES = (*LOADING_PAUSES, *(6.0,) * 8)
"""The same for a screen that is loading: in any check, and in a slow one."""
MAX_SWIPES = 12
FULL_SWIPE = 0.45
"""The least that a swipe moves a list that is not near its end, as a share of its height."""
UP, DOWN = -1, 1


@dataclass(frozen=True)
class Scan:
    """A list as far as it was read, and whether that was far enough."""

    screen: Screen
    """The screen, with the rows of every viewport that was seen."""
    complete: bool


class ScreenScanner:
    """What waits for a screen to settle, and scrolls through its list."""

    def __init__(self, driver: AppDriver, *, slowly: bool = False) -> None:
        self.actions = 0
        """How many actions it has sent since this was last set to zero."""
        self.before_input: Screen | None = None
        """The screen on which a step last sent an input."""
        self.seems_at_end = False
        """Whether the last `scroll_down` moved the list by less than the finger did."""
        self._driver = driver
        self._loading_pauses = SLOW_LOADING_PAUSES if slowly else LOADING_PAUSES
        self._always_loading: set[str] = set()
        self._offset = 0
        """How far a scan has left the list from where it found it, in pixels."""
        self._scanned: tuple[str, Scan] | None = None
        self._above: deque[Screen] = deque(maxlen=MAX_SWIPES)
        """The screens that it has scrolled down from, since a step last tapped or pressed."""
        self._tops: deque[Screen] = deque(maxlen=MAX_SWIPES)
        """The first of each such series. What was on one is likely to be at the top of its page."""

    def spinner(self, screen: Screen) -> Widget | None:
        """The widget that shows a screen to be loading, if any does."""
        analysis = analyse(screen)
        spinner = spinner_in(analysis.layers, self._driver.vocabulary)
        return spinner or (spinner_since(self.before_input, analysis) if self.before_input else None)

    def settled(self) -> Screen:
        """The screen once it has loaded, or once it is plain that its spinner stays, or it stays blank."""
        screen = self._driver.screen
        for pause in self._loading_pauses:
            if screen.top and (
                screen.layout in self._always_loading
                or not (self.spinner(screen) or is_blank(analyse(screen)))
            ):
                return screen
            screen = self._driver.wait(pause)
        if not screen.top:
            raise Inconclusive("the screen's hierarchy is empty")
        self._always_loading.add(screen.layout)
        return screen

    def later(self, pauses: Sequence[float] = PAUSES) -> Iterator[Screen]:
        """The screen, each time that it changes within a few seconds."""
        for pause in pauses:
            before = self._driver.screen.fingerprint
            if self._driver.wait(pause).fingerprint != before:
                yield self.settled()

    def hide_keyboard(self) -> Screen:
        """Put the keyboard away if it is up, and return the settled screen."""
        if self._driver.screen.keyboard:
            self._send(BACK, "hide the keyboard")
        return self.settled()

    def swipe_over(self, area: Box, direction: Direction) -> Swipe:
        """A swipe over an area that begins on no other window. Raises `Inconclusive` if there is none."""
        if swipe := analyse(self._driver.screen).layers.clear_swipe(area, direction):
            return swipe
        raise Inconclusive("another window covers the place to swipe")

    def seek(self, found: Callable[[Screen], bool], what: str, most: int = MAX_SWIPES) -> bool:
        """Scroll until something is in view and stay there. Return whether it was found."""
        viewport = self._viewport()
        first = UP if any(map(found, (*self._above, *self._tops))) else DOWN
        for heading, swipes in ((first, most), (-first, 2 * most)):
            for _ in range(swipes):
                if viewport is None:
                    return False
                before, viewport = viewport, self._scroll(viewport, heading, f"scroll to look for {what}")
                if found(self._driver.screen):
                    return True
                if viewport and shift(before, viewport, heading) == 0:
                    break
        return False

    def scroll_down(self, why: str) -> bool:
        """Scroll down once and stay there. Return whether anything moved."""
        before = self._viewport()
        moved = self._distance_scrolled(before, DOWN, why)
        self.seems_at_end = (
            before is not None and moved is not None and moved < FULL_SWIPE * before.scroller.box.height
        )
        return moved != 0

    def scroll_up(self, why: str) -> bool:
        """Scroll up once and stay there. Return whether anything moved."""
        return self._distance_scrolled(self._viewport(), UP, why) != 0

    def scan(self, enough: Callable[[Screen], bool] = lambda _: False) -> Scan:
        """Read the list from end to end, or until one viewport is `enough`. `rewind` scrolls back."""
        if self._scanned and self._scanned[0] == self._driver.screen.fingerprint:
            return self._scanned[1]
        self.rewind()
        screen = self.hide_keyboard()
        start = self._viewport()
        if start is None or enough(screen):
            return Scan(screen, complete=True)
        above, reached_top = self._sweep(start, UP, enough)
        if enough(self._driver.screen):
            return Scan(self._driver.screen, complete=True)
        viewports, reached_end = self._sweep(above[-1], DOWN, enough) if reached_top else (above[::-1], False)
        if enough(self._driver.screen):
            return Scan(self._driver.screen, complete=True)
        self._scanned = self._driver.screen.fingerprint, Scan(stitched(viewports), complete=reached_end)
        return self._scanned[1]

    def rewind(self) -> None:
        """Put the list back about where the last scan found it."""
        offset, self._offset = self._offset, 0
        viewport = self._viewport()
        if not offset or viewport is None:
            return
        heading = UP if offset > 0 else DOWN
        viewport = replace(viewport, offset=offset)
        for _ in range(MAX_SWIPES):
            following = self._scroll(viewport, heading, "scroll back")
            moved = following and shift(viewport, following, heading)
            if not following or not moved or (viewport.offset + moved) * heading >= 0:
                break
            viewport = replace(following, offset=viewport.offset + moved)
        if self._scanned:
            self._scanned = self._driver.screen.fingerprint, self._scanned[1]

    def stay(self) -> None:
        """Leave the list where the last scan has left it."""
        self._offset = 0

    def forget(self) -> None:
        """Drop the last scan, since rows that are out of view may have changed."""
        self._scanned = None

    def forget_above(self) -> None:
        """Drop what was scrolled past, since another page may have come."""
        self._above.clear()

    def _sweep(
        self, viewport: Viewport, heading: int, enough: Callable[[Screen], bool]
    ) -> tuple[list[Viewport], bool]:
        """The viewports from this one on, and whether they reach the end without a gap."""
        viewports = [viewport]
        for _ in range(MAX_SWIPES):
            following = self._scroll(viewport, heading, "scroll to read the whole list")
            moved = shift(viewport, following, heading) if following else None
            if following is None or moved is None:
                self._offset += heading * viewport.scroller.box.height
                break
            if not moved:
                return viewports, True
            viewports.append(viewport := replace(following, offset=viewport.offset + moved))
            self._offset = viewport.offset
            if enough(viewport.screen):
                break
        return viewports, False

    def _distance_scrolled(self, before: Viewport | None, heading: int, why: str) -> int | None:
        """Scroll once, and return how far the list moved, or None if its two views do not overlap."""
        after = before and self._scroll(before, heading, why)
        return shift(before, after, heading) if before and after else 0

    def _scroll(self, viewport: Viewport, heading: int, why: str) -> Viewport | None:
        if heading == DOWN:
            if not self._above:
                self._tops.append(viewport.screen)
            self._above.append(viewport.screen)
        direction: Direction = "up" if heading == DOWN else "down"
        area = viewport.scroller.box
        swipe = self.swipe_over(area, direction)
        inner = (
            w
            for w in viewport.screen.descendants(viewport.scroller)
            if w.scrollable and w.clickable and w.hint
        )
        if box := next((w.box for w in inner if w.box.contains(swipe.at) and w.box.left > area.left), None):
            # A form's box of options would scroll in place of the page, so the finger goes beside it.
            swipe = self.swipe_over(area._replace(right=box.left), direction)
        self._send(swipe, why)
        return self._viewport()

    def _send(self, action: Action, why: str) -> None:
        self.actions += 1
        self._driver.do(action, why)

    def _viewport(self) -> Viewport | None:
        screen = self.settled()
        scroller = analyse(screen).structure.scroller
        return Viewport(screen, scroller) if scroller else None
