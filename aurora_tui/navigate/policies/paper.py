"""The published AURORA policy, kept as a baseline."""

from aurora_tui.events import Outcome
from aurora_tui.navigate.policies.policy import MOTIFS_TRIED, Moment, Tarpit
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Box, Screen

POLL_SECONDS = 1
STUCK_SECONDS = 10


class PaperPolicy:
    """The paper's `Policy`: poll every second, act after 10 s on one window, and accept any change."""

    def __init__(self) -> None:
        self._window: tuple[str, Box | None] | None = None
        self._since = 0.0
        self._next_poll = 0.0

    def watch(self, moment: Moment) -> Tarpit | None:
        if moment.seconds < self._next_poll:
            return None
        self._next_poll = moment.seconds + POLL_SECONDS
        window = _window(moment.screen)
        if window != self._window:
            self._window, self._since = window, moment.seconds
        if moment.seconds - self._since < STUCK_SECONDS:
            return None
        return Tarpit(f"{STUCK_SECONDS} s on one window")

    def motifs(self, tarpit: Tarpit, screen: Screen, ranking: Ranking) -> list[str]:
        return [guess.motif for guess in ranking.guesses[:MOTIFS_TRIED]]

    def accepts(self, outcome: Outcome) -> bool:
        return outcome != "stuck"

    def ended(self, tarpit: Tarpit, screen: Screen, worked: str | None) -> None:
        self._window = None


def _window(screen: Screen) -> tuple[str, Box | None]:
    """The window in front: its activity and, for a dialog, its box."""
    frame = screen.top[0].box if screen.top else screen.box
    return screen.activity, None if frame[:2] == (0, 0) else frame
