"""The default policy: act on sight of a blocker, and when input stalls or circles."""

from collections import Counter, deque
from collections.abc import Callable

from aurora_tui.analysis.identity import content_of
from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.events import Outcome
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.navigate.policies.memory import HeuristicMemory
from aurora_tui.navigate.policies.policy import (
    MOTIFS_TRIED,
    OPENING_PAGES,
    SURE_ENOUGH,
    WORTH_TRYING,
    Moment,
    Patience,
    Tarpit,
    is_dialog_over,
    likely_blocker,
)
from aurora_tui.navigate.territory import is_helper_activity, is_permission_prompt
from aurora_tui.recognize.corrections.model import SOURCE as CORRECTED
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen

ON_BLOCKER = Patience(3, 8)
"""How long the explorer may stay on a blocker."""
ON_SCREEN = Patience(10, 8)
"""How long it may stay on any page, from the last time that the page showed something new."""
ON_BUSY_SCREEN = Patience(45, 30)
"""How long it may stay on a page that always shows something new, as an endless feed does."""
IN_LOOP = Patience(30, 20)
"""How long it may circle among a few pages."""
LOOP_SCREENS = 3
DEFERRED_ACTIONS = 15
"""The actions without a new page after which a deferred form is filled in."""
LONGEST_BACKOFF = 4


class AuroraPolicy:
    """The default `Policy`, which knows pages, remembers what worked, and accepts only an escape."""

    def __init__(
        self,
        rank: Callable[[], Ranking],
        heuristics: Callable[[], Heuristics],
        memory: HeuristicMemory,
        pages: PageIndex,
        *,
        defers_features: bool = False,
    ) -> None:
        """Take the policy's sources. With `defers_features`, forms inside the app wait their turn."""
        self._rank = rank
        self._heuristics = heuristics
        self._memory = memory
        self._pages = pages
        self._defers_features = defers_features
        self._deferred: set[str] = set()
        """The pages whose blockers are left until the explorer runs out of new pages."""
        self._last_new_page = 0
        """The run's count of actions when it last reached a new page."""
        self._arrivals: deque[Moment] = deque()
        """The latest moves between screens, as far back as they stay among a few."""
        self._last_new_content: Moment | None = None
        self._contents: set[int] = set()
        """Hashes of the contents that have been shown since the latest arrival."""
        self._seen: set[str] = set()
        self._resisted: Screen | None = None
        """The screen of the latest tarpit, if no heuristic escaped from it."""
        self._proven: set[str] = set()
        """The pages of blockers that the explorer could not leave when it last had its turn on them."""
        self._failures: Counter[str] = Counter()

    def watch(self, moment: Moment) -> Tarpit | None:
        screen = moment.screen
        if not (
            self._arrivals
            and self._last_new_content
            and self._is_same_page(self._arrivals[-1].screen, screen)
        ):
            return self._arrive(moment)
        self._seen.add(self._pages.page_of(screen))
        if (content := hash(content_of(screen))) not in self._contents:
            self._contents.add(content)
            self._last_new_content = moment
        arrival = self._arrivals[-1]
        if self._exceeds(moment, arrival, ON_BLOCKER) and self._blocker(screen):
            self._proven.add(self._pages.page_of(arrival.screen))
        elif not (
            self._exceeds(moment, self._last_new_content, ON_SCREEN)
            or self._exceeds(moment, arrival, ON_BUSY_SCREEN)
        ):
            return self._loop(moment)
        return Tarpit(f"{_spent(moment, arrival)} on one screen")

    def motifs(self, tarpit: Tarpit, screen: Screen, ranking: Ranking) -> list[str]:
        guesses, heuristics = ranking.guesses, self._heuristics()
        if tarpit.at_sight:
            fitting = heuristics.blockers | (heuristics.motifs_with("query") & {ranking.best.motif})
            guesses = tuple(g for g in guesses if g.motif in fitting and g.score >= WORTH_TRYING)
        remembered = self._remembered(screen, ranking)
        motifs = [*([remembered] if remembered else []), *(guess.motif for guess in guesses)]
        return list(dict.fromkeys(motifs))[:MOTIFS_TRIED]

    def accepts(self, outcome: Outcome) -> bool:
        return outcome == "escaped"

    def ended(self, tarpit: Tarpit, screen: Screen, worked: str | None) -> None:
        if worked:
            self._memory.learn(screen.layout, worked)
        elif not tarpit.at_sight:
            self._failures[self._pages.page_of(screen)] += 1
        self._resisted = None if worked else screen
        self._arrivals.clear()

    def _arrive(self, moment: Moment) -> Tarpit | None:
        """Note a move to another page, and return the tarpit that it is or that it completes, if any."""
        screen = moment.screen
        page = self._pages.page_of(screen)
        first_sight = page not in self._seen
        before = self._arrivals[-1].screen if self._arrivals else None
        self._seen.add(page)
        self._last_new_content, self._contents = moment, {hash(content_of(screen))}
        if first_sight:
            self._arrivals.clear()
            self._last_new_page = moment.actions
        self._arrivals.append(moment)
        while len(self._recent_pages) > LOOP_SCREENS:
            self._arrivals.popleft()
        # Later visits are left to the explorer, since forms are features too and the ranking may be wrong.
        proven = page in self._proven
        resisted = self._resisted and self._is_same_page(self._resisted, screen)
        is_due = page in self._deferred and moment.actions - self._last_new_page >= DEFERRED_ACTIONS
        motif = self._blocker(screen) if (first_sight or proven or is_due) and not resisted else None
        if first_sight and self._may_wait(motif):
            self._deferred.add(page)
            return None
        is_overlay = motif in self._heuristics().motifs_with("overlay")
        if motif and (proven or not _is_feature(before, screen, ranked_as_overlay=is_overlay)):
            self._proven.discard(page)
            self._deferred.discard(page)
            return Tarpit(f"a known blocker ({motif})", at_sight=True)
        if first_sight and (query := self._query()) and not is_helper_activity(screen):
            return Tarpit(f"a screen that needs a fitting query ({query})", at_sight=True)
        return self._loop(moment)

    def _may_wait(self, motif: str | None) -> bool:
        """Whether a blocker is only one of the app's features, which costs more actions than a link does."""
        heuristics = self._heuristics()
        is_feature = motif in heuristics.motifs_with("feature") - heuristics.motifs_with("overlay")
        return self._defers_features and is_feature and len(self._seen) > OPENING_PAGES

    def _is_same_page(self, one: Screen, other: Screen) -> bool:
        return self._pages.page_of(one) == self._pages.page_of(other)

    @property
    def _recent_pages(self) -> frozenset[str]:
        return frozenset(self._pages.page_of(arrival.screen) for arrival in self._arrivals)

    def _loop(self, moment: Moment) -> Tarpit | None:
        """The tarpit of input that has circled among a few pages for too long, if it has."""
        pages, first = self._recent_pages, self._arrivals[0]
        if len(self._arrivals) > len(pages) > 1 and self._exceeds(moment, first, IN_LOOP):
            return Tarpit(f"{_spent(moment, first)} circling {len(pages)} screens", loop=pages)
        return None

    def _exceeds(self, moment: Moment, since: Moment, patience: Patience) -> bool:
        """Whether a patience has run out. Each failure on the page doubles it."""
        failures = self._failures[self._pages.page_of(moment.screen)]
        return patience.doubled(min(failures, LONGEST_BACKOFF)).has_run_out(since, moment)

    def _blocker(self, screen: Screen) -> str | None:
        """The blocker that a screen is remembered as or ranked as, if any."""
        ranking, blockers = self._rank(), self._heuristics().blockers
        if (remembered := self._remembered(screen, ranking)) in blockers:
            return remembered
        return likely_blocker(ranking, blockers, at_opening=len(self._seen) <= OPENING_PAGES)

    def _query(self) -> str | None:
        """The screen's motif, if that is surely one which needs a fitting query."""
        best = self._rank().best
        return (
            best.motif
            if best.motif in self._heuristics().motifs_with("query") and best.score >= SURE_ENOUGH
            else None
        )

    def _remembered(self, screen: Screen, ranking: Ranking) -> str | None:
        """The motif that escaped from this layout before, unless the tester has corrected its ranking."""
        return None if ranking.source == CORRECTED else self._memory.recall(screen.layout)


def _is_feature(before: Screen | None, screen: Screen, *, ranked_as_overlay: bool) -> bool:
    """Whether the explorer has just opened a dialog, a sheet, a menu or a picker, which are its to try."""
    if is_helper_activity(screen):
        return not is_permission_prompt(screen)
    return before is not None and (
        is_dialog_over(before, screen) or (ranked_as_overlay and before.activity == screen.activity)
    )


def _spent(moment: Moment, since: Moment) -> str:
    return f"{moment.seconds - since.seconds:.0f} s and {moment.actions - since.actions} actions"
