"""When to check which property, and when to start the app afresh."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from cachetools import LRUCache

from aurora_tui.check.verdict import mentioned
from aurora_tui.explorers.explorer import Remaining
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Selector

CHANCE = 0.2
"""The chance that a property which was checked as often as the average is checked again where it applies."""
GREATEST_CHANCE = 0.7
FAR_BEHIND = 0.5
"""The share of the average checks under which the explorer is steered to a property.

Steering for less of a lag would keep it from the far corners of the app, where causes often lie.
"""
ONE_ITEM = 0.5
"""What a further check counts as if it picks a random item, since each item is another case."""
SCREENS_KEPT = 2000
VISITS = 2
"""How often a property's route is followed for the sake of its first verdict."""
PAUSE_ACTIONS = 15
"""How many actions the navigator and the explorer get after a route has failed, as it does at a blocker."""

FIRST_ACTIONS = 300
MOST_ACTIONS = 1200
"""The length up to which episodes double, from `FIRST_ACTIONS`.

Short ones make the easy bugs cheap to replay. In long ones, a rare cause lasts until it is noticed.
"""
ROUND_ACTIONS = 120
ROUND_SECONDS = 150
"""With `ROUND_ACTIONS`, what is kept of a run's budget for its last round of checks."""


class Schedule:
    """The chooser of the next property to check, which keeps the numbers of checks even."""

    def __init__(self, properties: Iterable[Property], random: Random) -> None:
        self._random = random
        self._checks: defaultdict[str, float] = defaultdict(float)
        self._visits: Counter[str] = Counter()
        self._decided: set[str] = set()
        self._retired: list[Property] = []
        self._layouts: defaultdict[str, set[str]] = defaultdict(set)
        """The layouts where each property has applied."""
        self._checked_invariants: LRUCache[tuple[str, str], bool] = LRUCache(SCREENS_KEPT)
        self.offer(properties)

    @property
    def is_empty(self) -> bool:
        """Whether there is no property to check."""
        return not self._properties

    def offer(self, properties: Iterable[Property]) -> None:
        """Replace the properties, keeping their counts by name.

        A retired one comes back only if it has changed.
        """
        self._properties = [each for each in properties if each not in self._retired]

    def retire(self, name: str) -> None:
        """Stop checking a property."""
        self._retired += [each for each in self._properties if each.name == name]
        self.offer(self._properties)

    def pick(self, screen: Screen) -> Property | None:
        """The property to check here, if any: an invariant that is due, or by chance the least checked."""
        due = []
        for each in self._properties:
            if each.invariant and (each.name, screen.fingerprint) in self._checked_invariants:
                continue
            if not each.applies(screen):
                continue
            if each.invariant:
                self._checked_invariants[each.name, screen.fingerprint] = True
                return each
            self._layouts[each.name].add(screen.layout)
            due.append(each)
        self._random.shuffle(due)
        choice = min(due, key=lambda each: self._checks[each.name], default=None)
        if choice is None or self._random.random() >= self._chance(choice):
            return None
        self.count(choice)
        return choice

    def next_visit(self, screen: Screen) -> Property | None:
        """The property to go to by its route: the nearest with no verdict yet, or else the shortest."""
        waiting = (p for p in self._properties if p.route and p.name not in self._decided)
        due = (each for each in waiting if self._visits[each.name] < VISITS)
        choice = min(
            due,
            key=lambda each: (self._visits[each.name], not each.applies(screen), len(each.interaction.lines)),
            default=None,
        )
        if choice:
            self._visits[choice.name] += 1
        return choice

    def note_verdict(self, name: str) -> None:
        """Note that a property has passed or been violated."""
        self._decided.add(name)

    def count(self, checked: Property) -> None:
        """Count one check of a property."""
        draws_item = any(each.position == "random" for each in mentioned(checked, Selector))
        self._checks[checked.name] += ONE_ITEM if draws_item and self._checks[checked.name] else 1

    def wanted(self) -> set[str]:
        """The layouts where properties apply that are far behind the others."""
        enough = self._average() * FAR_BEHIND
        behind = (each.name for each in self._properties if self._checks[each.name] < enough)
        return {layout for name in behind for layout in self._layouts.get(name, ())}

    def reachable(self) -> list[Property]:
        """The properties that have applied somewhere, the least checked first. Invariants need no visit."""
        known = (each for each in self._properties if each.name in self._layouts)
        return sorted(known, key=lambda each: self._checks[each.name])

    def _chance(self, choice: Property) -> float:
        checks = self._checks[choice.name]
        return min(CHANCE * self._average() / checks, GREATEST_CHANCE) if checks else 1

    def _average(self) -> float:
        """The mean number of checks of the properties that have ever applied."""
        counts = [self._checks[each.name] for each in self._properties if each.name in self._layouts]
        return sum(counts) / max(len(counts), 1)


@dataclass
class Episode:
    """The part of a run between two fresh starts, which closes with a round of checks."""

    began: int
    """The run's count of actions at its start."""
    length: int = FIRST_ACTIONS
    round_began: int | None = None
    """The run's count of actions when the closing round began."""

    def next_length(self) -> int:
        """The length of the episode after this one."""
        return min(self.length * 2, MOST_ACTIONS)

    def is_long(self, actions: int) -> bool:
        """Whether the episode has had all its actions."""
        return actions - self.began >= self.length

    def round_is_due(self, actions: int, remaining: Remaining) -> bool:
        """Whether the closing round should begin, since the episode or the run is about to end."""
        run_is_ending = (remaining.actions is not None and remaining.actions <= ROUND_ACTIONS) or (
            remaining.seconds is not None and remaining.seconds <= ROUND_SECONDS
        )
        is_ending = self.is_long(actions) or (run_is_ending and actions - self.began >= ROUND_ACTIONS)
        return is_ending and self.round_began is None

    def round_has_time(self, actions: int) -> bool:
        """Whether the closing round has begun, and has actions left."""
        return self.round_began is not None and actions - self.round_began < ROUND_ACTIONS
