"""Notice a run that keeps moving but finds nothing new, which no heuristic for one screen can mend."""

from typing import Literal

from aurora_tui.navigate.policies.policy import Moment, Patience

Remedy = Literal["scout", "start over"]

BEFORE_SCOUTING = Patience(6, 50)
WHILE_SCOUTING = Patience(30, 30)
BEFORE_STARTING_OVER = Patience(60, 50)
LONGEST_BACKOFF = 4


class StagnationDetector:
    """The watch on a run that finds no new screens, which chooses a remedy.

    A scout tries the controls that blind input misses, and keeps the phone while it finds new screens.
    Starting over brings back the screens that an app shows only once, such as its sign-up.
    """

    def __init__(self, *, blind: bool, may_clear: bool) -> None:
        self._blind = blind
        self._may_clear = may_clear
        self._seen: set[tuple[str, str]] = set()
        """Each page with each of its layouts, since a page that has grown counts as new."""
        self._last_news: Moment | None = None
        self._last_change: Moment | None = None
        """The moment of the latest new screen, or of the latest start or end of scouting."""
        self._scouting = False
        self._fruitless_scoutings = 0
        self._starts = 0

    def remedy(self, moment: Moment, page: str) -> Remedy | None:
        """Take in a moment, and return what the run should do about stagnation now, if anything."""
        if not (self._last_news and self._last_change) or (page, moment.screen.layout) not in self._seen:
            self._seen.add((page, moment.screen.layout))
            self._last_news = self._last_change = moment
            self._fruitless_scoutings = 0
        if self._may_clear and BEFORE_STARTING_OVER.doubled(self._starts).has_run_out(
            self._last_news, moment
        ):
            self._starts += 1
            self._last_news = self._last_change = moment
            self._scouting = self._blind
            return "start over"
        wait = BEFORE_SCOUTING.doubled(min(self._fruitless_scoutings, LONGEST_BACKOFF))
        if self._blind and (WHILE_SCOUTING if self._scouting else wait).has_run_out(
            self._last_change, moment
        ):
            self._fruitless_scoutings += self._scouting
            self._scouting = not self._scouting
            self._last_change = moment
        return "scout" if self._scouting else None
