"""The taps that led to the screen in front."""

from dataclasses import dataclass

from aurora_tui.analysis.controls import Control
from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.screen.actions import Action, Clear, Key, Launch, LongPress, OpenLink, Restart, Tap

PAGES_REMEMBERED = 5
"""Enough to reach back from the last page of a wizard to the tap that began it."""


@dataclass(frozen=True)
class PastTap:
    """A control that was tapped, with its screen."""

    analysis: ScreenAnalysis
    control: Control


class TapHistory:
    """The guard's memory of the latest tap, and of those that opened the last few pages."""

    def __init__(self) -> None:
        self.latest: PastTap | None = None
        self._earlier: tuple[PastTap, ...] = ()
        """The taps that led to the page of the latest one."""

    def sent(self, analysis: ScreenAnalysis, action: Action) -> None:
        """Learn of an action that is sent on a screen."""
        match action:
            case Tap(at) | LongPress(at) if (touched := analysis.under(at)) and touched[0].role != "field":
                self._earlier, self.latest = self.path_to(analysis), PastTap(analysis, touched[0])
            case Key("back") if not analysis.screen.keyboard:
                self._earlier, self.latest = self.path_to(analysis)[:-1], None
            case Key("home") | Launch() | OpenLink() | Restart() | Clear():
                self._earlier, self.latest = (), None

    def path_to(self, analysis: ScreenAnalysis) -> tuple[PastTap, ...]:
        """The taps that opened the last few pages. The last of them opened the page or dialog in front."""
        if self.latest is None or same_page(self.latest.analysis.screen, analysis.screen):
            return self._earlier
        return (*self._earlier, self.latest)[-PAGES_REMEMBERED:]
