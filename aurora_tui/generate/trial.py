"""Try each candidate on a fresh run, where its random choices bring other data."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.routes import RouteError, RouteFollower, routes_from
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.screen import Screen

TRIES = 2


class Trial:
    def __init__(
        self,
        candidates: Sequence[Proposal],
        follower: RouteFollower,
        check: Callable[[Proposal], CheckResult | None],
    ) -> None:
        """`check` gives None if the property does not apply to the screen in front."""
        self._candidates = list(candidates)
        self._app_model, self._follower, self._check = follower.app_model, follower, check
        self._pages = [_page_of(each, self._app_model) for each in candidates]
        self._tries: Counter[int] = Counter()
        self._open = set(range(len(candidates)))

    @property
    def is_over(self) -> bool:
        return not self._open

    def advance(self, screen: Screen) -> bool:
        """In the order of the evidence, in which each made the data for the next."""
        routes = routes_from(self._app_model, self._app_model.page_of(screen))
        reachable = (number for number in self._open if self._pages[number] in routes)
        number = min(reachable, key=lambda each: (self._tries[each], each), default=None)
        if number is None:
            return False
        self._tries[number] += 1
        candidate, result = self._candidates[number], None
        has_arrived = False
        with suppress(RouteError):
            self._follower.go_to(self._pages[number], f"try {candidate.property.title}")
            has_arrived, result = True, self._check(candidate)
        is_decided = result is not None and result.verdict != "inconclusive"
        if result and is_decided:
            self._candidates[number] = _judged(candidate, result)
        if is_decided or self._tries[number] == TRIES:
            self._open.remove(number)
        # Whatever is in the way is the navigator's, and would be in the way of the rest too.
        return has_arrived

    def outcome(self) -> list[Proposal]:
        return self._candidates


def _judged(candidate: Proposal, result: CheckResult) -> Proposal:
    if candidate.standing == "suspect":
        again = "It failed on a fresh run too." if result.verdict == "violated" else "It held on a fresh run."
        return replace(candidate, remark=f"{candidate.remark} {again}")
    if result.verdict == "violated":
        return replace(
            candidate, standing="suspect", remark=f"This may be a bug: on a fresh run, {result.detail}."
        )
    return replace(candidate, standing="held")


def _page_of(candidate: Proposal, app_model: AppModel) -> int:
    screens = candidate.evidence.screens
    return app_model.page_of(next(filter(candidate.property.applies, screens), screens[0]))
