"""What the explorer has learnt of an app: its places, what it tried there, and where that led."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from aurora_tui.explorers.builtin.moves import SCROLLS, Kind, Move, is_filled
from aurora_tui.screen import Screen

MoveKey = tuple[str, str, str]

AGAIN = 0.1
"""A move is worth this much of its promise the second time, and less after that."""
NO_EFFECT = 0.15
LEAVES_THE_APP = 0.05
TRIED_ELSEWHERE = 0.4
STEP = 0.85
"""What is a step away is worth this much of what is at hand."""
RESTART_STEP = 0.3
RESTART = Kind.RESTART.value
BACK = Kind.BACK.value
OPENERS = (Kind.TAP, Kind.LONG_PRESS, Kind.MENU)
REPEATS = (*SCROLLS, Kind.WAIT)
REPEAT = 0.75
"""These keep this much of their worth each time that they bring up new moves, so an endless list ends."""


class Address(NamedTuple):
    """A form that is filled in is another place than the empty one: its buttons do something else."""

    layout: str
    filled_fields: int
    keyboard: bool

    @classmethod
    def of(cls, screen: Screen) -> "Address":
        return cls(screen.layout, sum(map(is_filled, screen.top)), screen.keyboard is not None)


@dataclass
class Trial:
    count: int = 0
    worth: float = AGAIN
    led_to: Address | None = None


@dataclass
class Place:
    activity: str
    layout: str
    trials: dict[MoveKey, Trial] = field(default_factory=dict)
    offered: list[MoveKey] = field(default_factory=list)
    """The moves that it showed last time."""
    ever_offered: set[MoveKey] = field(default_factory=set)
    value: float = 0.0
    """That of the best move that was left here."""
    entered_from: Address | None = None
    """Where Back is expected to lead, until it has been tried."""


class Atlas:
    def __init__(self, app: str) -> None:
        self._app = app
        self._places: dict[Address, Place] = {}
        self._tried_in_activity: Counter[tuple[str, MoveKey]] = Counter()
        self._outcomes: defaultdict[tuple[str, Kind, str], Counter[str]] = defaultdict(Counter)
        """The layouts that each family's members led to."""
        self._start: Address | None = None

    def visit(self, screen: Screen, moves: list[Move]) -> Place:
        place = self._place(screen)
        place.offered = [move.key for move in moves]
        place.ever_offered.update(place.offered)
        return place

    def value(self, place: Place, move: Move) -> float:
        """How much there is to learn from a move."""
        if trial := place.trials.get(move.key):
            return move.promise * trial.worth
        elsewhere = self._tried_in_activity[place.activity, move.key]
        return move.promise * self._variety(place, move) * (TRIED_ELSEWHERE / elsewhere if elsewhere else 1)

    def learn(self, before: Screen, move: Move, after: Screen, offered_after: list[Move]) -> None:
        place, reached = self._place(before), self._place(after)
        if not reached.ever_offered and reached is not place and after.package in (self._app, ""):
            # Someone else may act there first, and then this is all that is known of it.
            reached.value = max(offer.promise for offer in offered_after) * TRIED_ELSEWHERE
        trial = place.trials.setdefault(move.key, Trial())
        if not trial.count:
            self._tried_in_activity[place.activity, move.key] += 1
            self._outcomes[place.activity, move.kind, move.family][after.layout] += 1
        trial.count += 1
        # A move whose outcome depends on what came before, or on data since cleared, has more to show.
        surprise = trial.led_to is not None and trial.led_to.layout != after.layout
        trial.led_to = Address.of(after)
        trial.worth = AGAIN / (math.sqrt(trial.count) if surprise else trial.count)
        if after.package not in (self._app, before.package):
            trial.worth *= LEAVES_THE_APP
        elif after.fingerprint == before.fingerprint:
            trial.worth *= NO_EFFECT
        elif move.kind in REPEATS and any(new.key not in reached.ever_offered for new in offered_after):
            trial.worth = REPEAT**trial.count
        if move.kind is Kind.RESTART:
            self._start = trial.led_to
        elif move.kind in OPENERS and after.layout != before.layout:
            reached.entered_from = Address.of(before)

    def way_to_better(self, place: Place, allowed: list[Move], than: float) -> tuple[Move, Place] | None:
        """The first step to the place that is most worth the walk, if one is worth more than staying."""
        queue = deque(
            (target, move, RESTART_STEP if move.kind is Kind.RESTART else STEP)
            for move in sorted(allowed, key=lambda move: move.kind is Kind.RESTART)
            if (target := self._target(place, move.key))
        )
        ceiling = max(other.value for other in self._places.values())
        shares = {id(place): 1.0}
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

    def ways_from(self, place: Place, allowed: list[Move]) -> dict[str, Move]:
        """The first step of a shortest known way to each other layout of the app."""
        walks = (move for move in allowed if move.kind is not Kind.RESTART)
        queue = deque((target, move) for move in walks if (target := self._target(place, move.key)))
        seen = {id(place)}
        ways: dict[str, Move] = {}
        while queue:
            there, first = queue.popleft()
            if id(there) in seen:
                continue
            seen.add(id(there))
            if there.layout != place.layout and self._is_own(there):
                ways.setdefault(there.layout, first)
            queue.extend((target, first) for target in self._neighbours(there))
        return ways

    def _neighbours(self, place: Place) -> Iterator[Place]:
        for key in place.offered:
            if key[0] != RESTART and (target := self._target(place, key)):
                yield target

    def _target(self, place: Place, key: MoveKey) -> Place | None:
        if key[0] == RESTART:
            address = self._start
        elif key in place.trials:
            address = place.trials[key].led_to
        else:
            address = place.entered_from if key[0] == BACK else None
        target = self._places[address] if address else None
        # Backing out of the app is no way to anywhere.
        return None if target and key[0] == BACK and not self._is_own(target) else target

    def _is_own(self, place: Place) -> bool:
        return place.activity.partition("/")[0] in (self._app, "")

    def _variety(self, place: Place, move: Move) -> float:
        """The chance that one more of a family leads somewhere else, estimated as Good and Turing would.

        It stays 1 in a menu, whose rows all differ, and falls quickly in a list of products.
        """
        outcomes = self._outcomes.get((place.activity, move.kind, move.family))
        if not outcomes or move.kind is Kind.TYPE:
            return 1
        chance = (sum(count == 1 for count in outcomes.values()) + 1) / (outcomes.total() + 1)
        # Those that only mark a choice, such as the days of a calendar, are exhausted sooner still.
        return chance**2 if outcomes[place.layout] > 1 else chance

    def _place(self, screen: Screen) -> Place:
        address = Address.of(screen)
        if address not in self._places:
            self._places[address] = Place(screen.activity, screen.layout)
        return self._places[address]
