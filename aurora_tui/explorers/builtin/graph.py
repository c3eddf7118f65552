"""What the explorer has learnt of an app: its pages, what each offers, and where that has led."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from cachetools import LRUCache

from aurora_tui.analysis.graph import shortest_paths
from aurora_tui.analysis.identity import content_of
from aurora_tui.explorers.builtin.candidates import ActionKind, Candidate, CandidateKey, Promise
from aurora_tui.screen import Screen

T = TypeVar("T")

AGAIN = 0.1
"""A candidate is worth this much of its promise the second time, and less after that."""
NO_EFFECT = 0.15
LEAVES_THE_APP = 0.05
TRIED_ELSEWHERE = 0.3
STEP = 0.85
"""What is a step away is worth this much of what is at hand."""
RESTART_STEP = 0.3
DEEPER = 0.85
"""Each further scroll is worth this much of the last, so an endless list ends."""
FADING = 0.9
"""An option loses appeal with each step towards it, so that one that cannot be reached is given up."""
MOST_MISSES = 3
MENU_SIZE = 3
MENU_ENTRY = 1.4
"""Controls that one action brings up together are a menu, whose entries lead to the app's main pages."""
TIRING = 0.9
MOST_TIRED = 0.5
"""Each try that stays on its page leaves the page this much of its appeal, down to this floor."""
LOOK_AGAIN = 0.3
STALE_AFTER = 80
"""What another look at a page is worth after so many turns. Like a bin, it may have filled meanwhile."""
FULL_SCROLL = 0.45
"""A scroll that moves its content by less than this share of its height has reached the end."""
OPTIONS_KEPT = 300
OPENERS = (ActionKind.TAP, ActionKind.LONG_PRESS, ActionKind.MENU, ActionKind.ENTER)
VERTICAL = (ActionKind.SCROLL_DOWN, ActionKind.SCROLL_UP)
REPEATED = (ActionKind.SCROLL_RIGHT, ActionKind.SCROLL_LEFT, ActionKind.WAIT)


@dataclass(eq=False)
class Option:
    """A candidate that a page has offered, and what came of it there."""

    candidate: Candidate
    """As it was last seen."""
    depth: int = 0
    """How many scrolls down the page it was first seen."""
    revealed_by: "Option | None" = None
    """The option of the same page after which it appeared, as a menu's entry does after its button."""
    tries: int = 0
    worth: float = 1.0
    """The share of its promise that is left."""
    led_to: "ExploredPage | None" = None
    misses: int = 0
    """How often it was looked for in vain since it was last seen."""
    tried_on: int = 0
    """A hash of what the page held after the last try."""
    has_misled: bool = False
    """Whether it says that it closes its page, and was seen not to lead back."""

    @property
    def goes_back(self) -> bool:
        """Whether it returns to wherever its page was entered from."""
        return self.candidate.kind is ActionKind.BACK or (self.candidate.leads_back and not self.has_misled)


@dataclass(eq=False)
class ExploredPage:
    """A page, as the explorer knows it."""

    is_own: bool
    is_overlay: bool
    layouts: set[str] = field(default_factory=set)
    options: LRUCache[tuple[CandidateKey, int], Option] = field(
        default_factory=lambda: LRUCache(OPTIONS_KEPT)
    )
    outcomes: defaultdict[tuple[ActionKind, str], Counter["ExploredPage"]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """By family: the pages that its members led to."""
    entered_from: "ExploredPage | None" = None
    """Where Back is expected to lead."""
    back_leaves_app: bool = False
    appeal: float = 1.0
    """The share of their value that its options keep, after tries that led nowhere."""
    seen_at: int = 0
    """The turn of the latest visit."""


@dataclass(frozen=True)
class Visit:
    """A page as it is on the screen now."""

    screen: Screen
    page: ExploredPage
    options: list[Option]
    depth: int
    has_news: bool
    """Whether it shows a control that its page had not shown before."""
    tops: dict[Option, int]
    """How far down the screen each control is."""

    def first(self, kind: ActionKind) -> Option | None:
        """The most promising option of a kind that is on show."""
        found = (option for option in self.options if option.candidate.kind is kind)
        return max(found, key=lambda option: option.candidate.promise, default=None)


class ExplorationGraph:
    """The pages of an app, joined by the options that lead from one to another."""

    def __init__(self, app: str) -> None:
        self._app = app
        self._pages: dict[str, ExploredPage] = {}
        self._destinations: defaultdict[CandidateKey, Counter[ExploredPage | None]] = defaultdict(Counter)
        """By key: where a control led on each page that it was tried on. None is nowhere."""
        self._turns = 0
        self._start: ExploredPage | None = None
        self._back_closes_overlays = True
        """False once Back has left the app from an overlay, as it does on many web pages."""

    def visit(
        self,
        screen: Screen,
        name: str,
        candidates: Sequence[Candidate],
        *,
        is_overlay: bool,
        after: tuple[Visit, Option] | None = None,
    ) -> Visit:
        """Take in what a screen of the named page offers, perhaps `after` an option was taken."""
        if name not in self._pages:
            self._pages[name] = ExploredPage(screen.package in (self._app, ""), is_overlay)
        page = self._pages[name]
        page.layouts.add(screen.layout)
        self._turns += 1
        page.seen_at = self._turns
        cause = after[1] if after and after[0].page is page else None
        depth = _depth(screen, page, candidates, after)
        options, news, content = [], [], hash(content_of(screen))
        for candidate in candidates:
            # Scrolling on from further down is another option than scrolling from the top.
            key = candidate.key, depth if candidate.kind is ActionKind.SCROLL_DOWN else 0
            if (option := page.options.get(key)) is None:
                revealer = cause if cause and cause.candidate.kind not in VERTICAL else None
                option = page.options[key] = Option(candidate, depth, revealer, worth=DEEPER ** key[1])
                news += [option] if candidate.kind in OPENERS else []
            option.candidate, option.misses = candidate, 0
            if candidate.submits and option.tries and option.led_to is page and option.tried_on != content:
                # A form that was refused may be taken now that it holds something else.
                option.worth = max(option.worth, 1 / option.tries)
            options.append(option)
        tops = {each: each.candidate.widget.box.top for each in options if each.candidate.widget}
        visit = Visit(screen, page, options, depth, bool(news), tops)
        if after and cause:
            _weigh_news(after[0], cause, visit, news)
        return visit

    def value(self, page: ExploredPage, option: Option) -> float:
        """How much there is to learn from an option."""
        candidate = option.candidate
        value = (
            candidate.promise * option.worth * (1 if candidate.kind is ActionKind.PULL_UP else page.appeal)
        )
        if candidate.kind is ActionKind.BACK and self._would_back_leave(page):
            return value * LEAVES_THE_APP
        if (reached := option.led_to) and reached.is_own and not (option.goes_back or reached.is_overlay):
            staleness = min((self._turns - reached.seen_at) / STALE_AFTER, 1)
            value = max(value, LOOK_AGAIN * staleness * min(option.worth / AGAIN, 1))
        if option.tries or candidate.kind in (*VERTICAL, ActionKind.TYPE):
            return value
        elsewhere = self._destinations.get(candidate.key)
        if elsewhere:
            # A header's link leads to one place from every page, and "Edit" to another from each.
            value *= _novelty(elsewhere) ** 2 if elsewhere.total() > 1 else TRIED_ELSEWHERE
        if kin := page.outcomes.get((candidate.kind, candidate.family)):
            # Those that only mark a choice, such as the days of a calendar, are exhausted sooner still.
            value *= _novelty(kin) ** (2 if kin[page] > 1 or page.is_overlay else 1)
        return value

    def learn(self, before: Visit, option: Option, after: Visit) -> None:
        """Take in where an option led."""
        page, reached, candidate = before.page, after.page, option.candidate
        if candidate.kind is ActionKind.BACK and before.screen.keyboard:
            return
        if not option.tries:
            self._destinations[candidate.key][None if reached is page else reached] += 1
            if candidate.family:
                page.outcomes[candidate.kind, candidate.family][reached] += 1
        option.tries += 1
        option.worth = _worth_after(before, option, after)
        option.led_to, option.tried_on = reached, hash(content_of(after.screen))
        option.has_misled = reached is not page.entered_from
        if candidate.kind not in (*VERTICAL, ActionKind.TYPE):
            page.appeal = (
                max(page.appeal * TIRING, MOST_TIRED) if reached is page else min(page.appeal / TIRING, 1)
            )
        if candidate.kind is ActionKind.RESTART:
            self._start = reached
        elif candidate.kind is ActionKind.BACK and not reached.is_own:
            page.back_leaves_app = True
            self._back_closes_overlays &= not page.is_overlay
        elif candidate.kind is ActionKind.BACK:
            page.entered_from = reached
        elif not (option.goes_back or reached in _trail_to(page)):
            origin = page.entered_from if page.is_overlay and not reached.is_overlay else page
            reached.entered_from = origin if origin is not reached else reached.entered_from

    def routes(self, here: ExploredPage) -> Iterator[tuple[ExploredPage, tuple[Option, ...]]]:
        """The app's pages that can be reached, each with its route. `here` comes first, then the nearest."""
        return ((page, route) for page, route in shortest_paths(here, self._edges) if page.is_own)

    def best_elsewhere(self, visit: Visit, than: float) -> tuple[Option, tuple[Option, ...], float] | None:
        """The best option out of view, with its route and value, if one is worth more `than` a value."""
        best, on_show = None, set(visit.options)
        routes = list(self.routes(visit.page))
        if self._start and (restart := visit.first(ActionKind.RESTART)):
            near = {page for page, _ in routes}
            routes += [
                (page, (restart, *route)) for page, route in self.routes(self._start) if page not in near
            ]
        for page, route in routes:
            share = math.prod(
                RESTART_STEP if step.candidate.kind is ActionKind.RESTART else STEP for step in route
            )
            if share * Promise.OPENER * MENU_ENTRY <= than:
                continue
            for option in page.options.values():
                if option in on_show or option.misses >= MOST_MISSES or not _is_worth_seeking(option):
                    continue
                steps = abs(option.depth - (0 if route else visit.depth)) + (option.revealed_by is not None)
                if (value := share * STEP**steps * self.value(page, option)) > than:
                    best, than = (option, route, value), value
        return best

    def _edges(self, page: ExploredPage, route: tuple[Option, ...]) -> Iterator[tuple[Option, ExploredPage]]:
        """The options that lead off a page, those that need no looking for first."""
        for option in sorted(
            page.options.values(), key=lambda each: each.depth + (each.revealed_by is not None)
        ):
            kind = option.candidate.kind
            if kind is ActionKind.BACK and self._would_back_leave(page):
                continue
            if option.goes_back and option.misses < MOST_MISSES:
                # After a step forward, going back would only undo it.
                reached = page.entered_from if all(step.goes_back for step in route) else None
            elif kind is ActionKind.RESTART or option.misses >= MOST_MISSES:
                continue
            else:
                reached = option.led_to or self._usual_destination(page, option)
            if reached and reached is not page and (reached.is_own or kind is not ActionKind.BACK):
                yield option, reached

    def _would_back_leave(self, page: ExploredPage) -> bool:
        return page.back_leaves_app or (page.is_overlay and not self._back_closes_overlays)

    def _usual_destination(self, page: ExploredPage, option: Option) -> ExploredPage | None:
        """Where a control that was not tried on this page has led from all others."""
        elsewhere = self._destinations.get(option.candidate.key)
        is_sure = elsewhere and len(elsewhere) == 1 and option.candidate.kind is ActionKind.TAP
        return next(iter(elsewhere)) if elsewhere and is_sure and not page.is_overlay else None


def step_towards(option: Option, visit: Visit) -> Option | None:
    """An option of the page that is on the screen: itself, or the next step to bring it into view."""
    wanted: Option | None = option
    for _ in range(MOST_MISSES):
        if wanted is None:
            break
        if visit.screen.keyboard and (
            wanted not in visit.options or wanted.candidate.kind is ActionKind.BACK
        ):
            empty = _empty_field(visit) if wanted.candidate.needs_filled_form else None
            return empty or visit.first(ActionKind.BACK)
        if wanted in visit.options:
            return wanted
        if wanted.depth != visit.depth:
            return visit.first(ActionKind.SCROLL_DOWN if wanted.depth > visit.depth else ActionKind.SCROLL_UP)
        if wanted.candidate.needs_filled_form:
            return _empty_field(visit)
        wanted = wanted.revealed_by
    return None


def _trail_to(page: ExploredPage | None) -> list[ExploredPage]:
    """A page, the one that it was entered from, and so on."""
    trail: list[ExploredPage] = []
    while page and page not in trail:
        trail.append(page)
        page = page.entered_from
    return trail


def _weigh_news(before: Visit, cause: Option, after: Visit, news: list[Option]) -> None:
    """Adjust the worth of what an action has brought up on its own page."""
    area = cause.candidate.area
    if cause.candidate.kind is ActionKind.SCROLL_DOWN and area:
        shifts = (top - after.tops[option] for option, top in before.tops.items() if option in after.tops)
        if 0 < max(shifts, default=0) < FULL_SCROLL * area.height and (
            onward := after.first(cause.candidate.kind)
        ):
            onward.worth = min(onward.worth, AGAIN)
    elif (
        cause.candidate.kind in (ActionKind.TAP, ActionKind.PULL_UP)
        and len(news) >= MENU_SIZE
        and cause.tries == 0
    ):
        for option in news:
            option.worth = MENU_ENTRY


def _empty_field(visit: Visit) -> Option | None:
    field = visit.first(ActionKind.TYPE)
    return field if field and field.candidate.promise > Promise.FILLED_FIELD else None


def _is_worth_seeking(option: Option) -> bool:
    """Whether an option is more than a long shot, and more than the next step of typing."""
    candidate = option.candidate
    is_passing = candidate.kind is ActionKind.ENTER or candidate.promise == Promise.HALF_FILLED_FORM
    return candidate.promise > Promise.BACK and not is_passing


def _depth(
    screen: Screen, page: ExploredPage, candidates: Sequence[Candidate], after: tuple[Visit, Option] | None
) -> int:
    """How many scrolls down its page a screen is."""
    if after and after[0].page is page and after[1].candidate.kind in VERTICAL:
        before, has_moved = after[0].depth, after[0].screen.fingerprint != screen.fingerprint
        if after[1].candidate.kind is ActionKind.SCROLL_DOWN:
            return before + has_moved
        return max(before - 1, 0) if has_moved else 0
    known = (
        page.options.get((candidate.key, 0)) for candidate in candidates if candidate.kind is ActionKind.TAP
    )
    return max((option.depth for option in known if option), default=0)


def _worth_after(before: Visit, option: Option, after: Visit) -> float:
    """The share of its promise that an option keeps, once it has been tried."""
    # One whose outcome depends on what came before, or on data since cleared, has more to show.
    is_surprise = option.led_to not in (None, after.page)
    worth = AGAIN / (math.sqrt(option.tries) if is_surprise else option.tries)
    if not after.page.is_own and after.screen.package != before.screen.package:
        return worth * LEAVES_THE_APP
    if after.screen.fingerprint == before.screen.fingerprint:
        return worth * NO_EFFECT
    return DEEPER**option.tries if option.candidate.kind in REPEATED and after.has_news else worth


def _novelty(outcomes: Counter[T]) -> float:
    """The chance that one more try leads somewhere else, estimated as Good and Turing would.

    It stays 1 in a menu, whose rows all differ, and falls quickly in a list of products.
    """
    return (sum(count == 1 for count in outcomes.values()) + 1) / (outcomes.total() + 1)
