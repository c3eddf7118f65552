"""Test the candidate properties: first on their own evidence, and then on a fresh run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.offline import check_offline
from aurora_tui.generate.reasoner import NAVIGATION, Proposal, Reasoner
from aurora_tui.generate.routes import RouteError, RouteFollower, routes_from
from aurora_tui.properties.execution.check import CheckResult
from aurora_tui.properties.language.model import Property
from aurora_tui.properties.language.steps import StopIf, Touch
from aurora_tui.screen import Screen

TRIES = 2
MOST_NAVIGATIONS = 3


def proposals_from(
    evidence: Sequence[Evidence], reasoner: Reasoner, app_model: AppModel, known: Iterable[Property] = ()
) -> list[Proposal]:
    """The proposals that a reasoner draws from some evidence, and that are left after sifting."""
    return sifted((each for attempt in evidence for each in reasoner.synthesise(attempt, app_model)), known)


def sifted(found: Iterable[Proposal], known: Iterable[Property] = ()) -> list[Proposal]:
    """The candidates that their own evidence bears out, each once, less those that repeat a `known` one."""
    taken = {_gist(each) for each in known}
    wordings: defaultdict[object, list[Proposal]] = defaultdict(list)
    for candidate in found:
        subject = replace(candidate.property, status="proposed", app=candidate.evidence.app)
        wordings[_topic(subject)].append(replace(candidate, property=subject))
    kept, navigations = [], 0
    for candidates in wordings.values():
        # Those that are known count too, so that a second run does not bring the next few.
        navigations += candidates[0].rank == NAVIGATION
        if candidates[0].rank == NAVIGATION and navigations > MOST_NAVIGATIONS:
            continue
        best = next(filter(_is_borne_out, sorted(candidates, key=_preference)), None)
        if best and taken.isdisjoint(_gist(each.property) for each in candidates):
            taken.add(_gist(best.property))
            kept.append(best)
    return kept


class CandidateChecker:
    """What checks each candidate on a fresh run, where its random choices bring other data.

    `check` follows a property's own route if it has one, and returns None if the property does not apply.
    """

    def __init__(
        self,
        candidates: Sequence[Proposal],
        follower: RouteFollower,
        check: Callable[[Proposal], CheckResult | None],
    ) -> None:
        self.candidates = list(candidates)
        """The candidates, each with its standing so far."""
        self._app_model, self._follower, self._check = follower.app_model, follower, check
        self._pages = [
            None if each.property.route else _page_of(each, self._app_model) for each in candidates
        ]
        self._tries: Counter[int] = Counter()
        self._open = set(range(len(candidates)))

    @property
    def is_over(self) -> bool:
        """Whether every candidate has a verdict, or has used up its tries."""
        return not self._open

    @property
    def is_at_route(self) -> bool:
        """Whether the next candidate has a route, and so needs nobody to get it past the app's opening."""
        number = min(self._open, key=self._turn_of, default=None)
        return number is not None and self._pages[number] is None

    def _turn_of(self, number: int) -> tuple[int, int]:
        return self._tries[number], number

    def advance(self, screen: Screen) -> bool:
        """Check the next candidate, and return whether its page was reached.

        They go in the order of the evidence, in which each made the data for the next.
        """
        routes = routes_from(self._app_model, self._app_model.page_of(screen))
        reachable = (number for number in self._open if self._pages[number] in (None, *routes))
        number = min(reachable, key=self._turn_of, default=None)
        if number is None:
            return False
        self._tries[number] += 1
        candidate, result = self.candidates[number], None
        has_arrived = False
        with suppress(RouteError):
            if (page := self._pages[number]) is not None:
                self._follower.go_to(page, f"try {candidate.property.title}")
            result = self._check(candidate)
            has_arrived = page is not None or result is not None
        is_decided = result is not None and result.verdict != "inconclusive"
        if result and is_decided:
            self.candidates[number] = _with_verdict(candidate, result)
        if is_decided or self._tries[number] == TRIES:
            self._open.remove(number)
        # Whatever blocked the route would block the others too, so the navigator gets a turn.
        return has_arrived


def _topic(subject: Property) -> object:
    """A key for one claim on one page, by one route: a command with two routes may be broken on only one."""
    first_touch = next((step for step in subject.interaction.lines if isinstance(step, Touch)), None)
    return subject.title, subject.precondition.lines[:1], first_touch


def _gist(subject: Property) -> object:
    """A key that properties share if they do and expect the same, whatever their titles and guards."""
    steps = tuple(step for step in subject.interaction.lines if not isinstance(step, StopIf))
    return subject.precondition.lines[:1], steps, frozenset(subject.postcondition.lines)


def _preference(candidate: Proposal) -> tuple[bool, int]:
    """A key that sorts short wordings first, and suspects last, since they never saw the effect's widget."""
    length = sum(len(str(line)) for line in candidate.property.interaction.lines)
    return candidate.standing == "suspect", length


def _is_borne_out(candidate: Proposal) -> bool:
    result = check_offline(candidate.property, candidate.evidence)
    expected = "violated" if candidate.standing == "suspect" else "passed"
    return result.verdict == expected and result.can_fail


def _with_verdict(candidate: Proposal, result: CheckResult) -> Proposal:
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
