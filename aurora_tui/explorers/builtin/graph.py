"""What the explorer has learnt of an app: its places, what it tried there, and where that led."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from aurora_tui.explorers.builtin.candidates import SCROLLS, ActionKind, Candidate, is_filled
from aurora_tui.screen import Screen

CandidateKey = tuple[str, str, str]

AGAIN = 0.1
"""A move is worth this much of its promise the second time, and less after that."""
NO_EFFECT = 0.15
LEAVES_THE_APP = 0.05
TRIED_ELSEWHERE = 0.4
STEP = 0.85
"""What is a step away is worth this much of what is at hand."""
RESTART_STEP = 0.3
RESTART = ActionKind.RESTART.value
BACK = ActionKind.BACK.value
OPENERS = (ActionKind.TAP, ActionKind.LONG_PRESS, ActionKind.MENU)
REPEATS = (*SCROLLS, ActionKind.WAIT)
REPEAT = 0.75
"""These keep this much of their worth each time that they bring up new moves, so an endless list ends."""


class StateKey(NamedTuple):
    """A form that is filled in is another place than the empty one: its buttons do something else."""

    layout: str
    filled_fields: int
    keyboard: bool

    @classmethod
    def of(cls, screen: Screen) -> "StateKey":
        return cls(screen.layout, sum(map(is_filled, screen.top)), screen.keyboard is not None)


@dataclass
class CandidateHistory:
    count: int = 0
    worth: float = AGAIN
    led_to: StateKey | None = None


@dataclass
class ExploredState:
    activity: str
    layout: str
    histories: dict[CandidateKey, CandidateHistory] = field(default_factory=dict)
    offered: list[CandidateKey] = field(default_factory=list)
    """The moves that it showed last time."""
    ever_offered: set[CandidateKey] = field(default_factory=set)
    value: float = 0.0
    """That of the best move that was left here."""
    entered_from: StateKey | None = None
    """Where Back is expected to lead, until it has been tried."""


class ExplorationGraph:
    def __init__(self, app: str) -> None:
        self._app = app
        self._states: dict[StateKey, ExploredState] = {}
        self._tried_in_activity: Counter[tuple[str, CandidateKey]] = Counter()
        self._outcomes: defaultdict[tuple[str, ActionKind, str], Counter[str]] = defaultdict(Counter)
        """The layouts that each family's members led to."""
        self._start: StateKey | None = None

    def visit(self, screen: Screen, candidates: list[Candidate]) -> ExploredState:
        state = self._state(screen)
        state.offered = [candidate.key for candidate in candidates]
        state.ever_offered.update(state.offered)
        return state

    def value(self, state: ExploredState, candidate: Candidate) -> float:
        """How much there is to learn from a move."""
        if history := state.histories.get(candidate.key):
            return candidate.promise * history.worth
        elsewhere = self._tried_in_activity[state.activity, candidate.key]
        return (
            candidate.promise
            * self._variety(state, candidate)
            * (TRIED_ELSEWHERE / elsewhere if elsewhere else 1)
        )

    def learn(
        self, before: Screen, candidate: Candidate, after: Screen, offered_after: list[Candidate]
    ) -> None:
        state, reached = self._state(before), self._state(after)
        if not reached.ever_offered and reached is not state and after.package in (self._app, ""):
            # Someone else may act there first, and then this is all that is known of it.
            reached.value = max(offer.promise for offer in offered_after) * TRIED_ELSEWHERE
        history = state.histories.setdefault(candidate.key, CandidateHistory())
        if not history.count:
            self._tried_in_activity[state.activity, candidate.key] += 1
            self._outcomes[state.activity, candidate.kind, candidate.family][after.layout] += 1
        history.count += 1
        # A move whose outcome depends on what came before, or on data since cleared, has more to show.
        surprise = history.led_to is not None and history.led_to.layout != after.layout
        history.led_to = StateKey.of(after)
        history.worth = AGAIN / (math.sqrt(history.count) if surprise else history.count)
        if after.package not in (self._app, before.package):
            history.worth *= LEAVES_THE_APP
        elif after.fingerprint == before.fingerprint:
            history.worth *= NO_EFFECT
        elif candidate.kind in REPEATS and any(new.key not in reached.ever_offered for new in offered_after):
            history.worth = REPEAT**history.count
        if candidate.kind is ActionKind.RESTART:
            self._start = history.led_to
        elif candidate.kind in OPENERS and after.layout != before.layout:
            reached.entered_from = StateKey.of(before)

    def way_to_better(
        self, state: ExploredState, allowed: list[Candidate], than: float
    ) -> tuple[Candidate, ExploredState] | None:
        """The first step to the place that is most worth the walk, if one is worth more than staying."""
        queue = deque(
            (target, candidate, RESTART_STEP if candidate.kind is ActionKind.RESTART else STEP)
            for candidate in sorted(allowed, key=lambda candidate: candidate.kind is ActionKind.RESTART)
            if (target := self._target(state, candidate.key))
        )
        ceiling = max(other.value for other in self._states.values())
        shares = {id(state): 1.0}
        best = None
        while queue:
            there, first, share = queue.popleft()
            if share <= shares.get(id(there), 0) or share * ceiling <= than:
                continue
            shares[id(there)] = share
            if share * there.value > than:
                best, than = (first, there), share * there.value
            queue.extend((target, first, share * STEP) for target in self._neighbours(there))
        return best

    def ways_from(self, state: ExploredState, allowed: list[Candidate]) -> dict[str, Candidate]:
        """The first step of a shortest known way to each other layout of the app."""
        walks = (candidate for candidate in allowed if candidate.kind is not ActionKind.RESTART)
        queue = deque(
            (target, candidate) for candidate in walks if (target := self._target(state, candidate.key))
        )
        seen = {id(state)}
        ways: dict[str, Candidate] = {}
        while queue:
            there, first = queue.popleft()
            if id(there) in seen:
                continue
            seen.add(id(there))
            if there.layout != state.layout and self._is_own(there):
                ways.setdefault(there.layout, first)
            queue.extend((target, first) for target in self._neighbours(there))
        return ways

    def _neighbours(self, state: ExploredState) -> Iterator[ExploredState]:
        for key in state.offered:
            if key[0] != RESTART and (target := self._target(state, key)):
                yield target

    def _target(self, state: ExploredState, key: CandidateKey) -> ExploredState | None:
        if key[0] == RESTART:
            key_of_state = self._start
        elif key in state.histories:
            key_of_state = state.histories[key].led_to
        else:
            key_of_state = state.entered_from if key[0] == BACK else None
        target = self._states[key_of_state] if key_of_state else None
        # Backing out of the app is no way to anywhere.
        return None if target and key[0] == BACK and not self._is_own(target) else target

    def _is_own(self, state: ExploredState) -> bool:
        return state.activity.partition("/")[0] in (self._app, "")

    def _variety(self, state: ExploredState, candidate: Candidate) -> float:
        """The chance that one more of a family leads somewhere else, estimated as Good and Turing would.

        It stays 1 in a menu, whose rows all differ, and falls quickly in a list of products.
        """
        outcomes = self._outcomes.get((state.activity, candidate.kind, candidate.family))
        if not outcomes or candidate.kind is ActionKind.TYPE:
            return 1
        chance = (sum(count == 1 for count in outcomes.values()) + 1) / (outcomes.total() + 1)
        # Those that only mark a choice, such as the days of a calendar, are exhausted sooner still.
        return chance**2 if outcomes[state.layout] > 1 else chance

    def _state(self, screen: Screen) -> ExploredState:
        key_of_state = StateKey.of(screen)
        if key_of_state not in self._states:
            self._states[key_of_state] = ExploredState(screen.activity, screen.layout)
        return self._states[key_of_state]
