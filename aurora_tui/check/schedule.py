"""When to check which property, and when to start the app afresh."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from cachetools import LRUCache

from aurora_tui.explorers.explorer import Remaining
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen

CHANCE = 0.2
"""That a property checked as often as the average one is checked again where it applies."""
GREATEST_CHANCE = 0.7
FAR_BEHIND = 0.5
"""Steering for less would keep the explorer from the far corners of the app, where causes often lie."""
SCREENS_KEPT = 2000

FIRST_ACTIONS = 300
MOST_ACTIONS = 1200
"""Short episodes make the easy bugs cheap to replay. In long ones, a rare cause lasts until it is noticed."""
ROUND_ACTIONS = 120
ROUND_SECONDS = 150


class Schedule:
    def __init__(self, properties: Iterable[Property], random: Random) -> None:
        self._random = random
        self._checks: Counter[str] = Counter()
        self._retired: list[Property] = []
        self._places: defaultdict[str, set[str]] = defaultdict(set)
        """By property: the layouts where it has applied."""
        self._held: LRUCache[tuple[str, str], bool] = LRUCache(SCREENS_KEPT)
        self.offer(properties)

    @property
    def is_empty(self) -> bool:
        return not self._properties

    def offer(self, properties: Iterable[Property]) -> None:
        """Go on with these. Counts are kept by name. One that was retired comes back once it is changed."""
        self._properties = [each for each in properties if each not in self._retired]

    def retire(self, name: str) -> None:
        self._retired += [each for each in self._properties if each.name == name]
        self.offer(self._properties)

    def pick(self, screen: Screen) -> Property | None:
        """An invariant not yet checked on this very screen, or else perhaps the least-checked property."""
        due = []
        for each in self._properties:
            if each.invariant and (each.name, screen.fingerprint) in self._held:
                continue
            if not each.applies(screen):
                continue
            if each.invariant:
                self._held[each.name, screen.fingerprint] = True
                return each
            self._places[each.name].add(screen.layout)
            due.append(each)
        self._random.shuffle(due)
        choice = min(due, key=lambda each: self._checks[each.name], default=None)
        if choice is None or self._random.random() >= self._chance(choice):
            return None
        self.count(choice)
        return choice

    def count(self, checked: Property) -> None:
        self._checks[checked.name] += 1

    def wanted(self) -> set[str]:
        """The layouts where properties apply that are far behind the others."""
        enough = self._average() * FAR_BEHIND
        behind = (each.name for each in self._properties if self._checks[each.name] < enough)
        return {layout for name in behind for layout in self._places.get(name, ())}

    def reachable(self) -> list[Property]:
        """Those that have applied somewhere, the least-checked first. Invariants need no visit."""
        known = (each for each in self._properties if each.name in self._places)
        return sorted(known, key=lambda each: self._checks[each.name])

    def _chance(self, choice: Property) -> float:
        checks = self._checks[choice.name]
        return min(CHANCE * self._average() / checks, GREATEST_CHANCE) if checks else 1

    def _average(self) -> float:
        """Among those that have ever applied."""
        counts = [self._checks[each.name] for each in self._properties if each.name in self._places]
        return sum(counts) / max(len(counts), 1)


@dataclass
class Episode:
    began: int
    """The run's count of actions at its start."""
    length: int = FIRST_ACTIONS
    round_began: int | None = None
    """When its closing round of checks did."""

    def next_length(self) -> int:
        return min(self.length * 2, MOST_ACTIONS)

    def is_long(self, actions: int) -> bool:
        return actions - self.began >= self.length

    def round_is_due(self, actions: int, remaining: Remaining) -> bool:
        """What the episode did to the app is about to be lost, with the episode or with the run."""
        run_is_ending = (remaining.actions is not None and remaining.actions <= ROUND_ACTIONS) or (
            remaining.seconds is not None and remaining.seconds <= ROUND_SECONDS
        )
        is_ending = self.is_long(actions) or (run_is_ending and actions - self.began >= ROUND_ACTIONS)
        return is_ending and self.round_began is None

    def round_has_time(self, actions: int) -> bool:
        return self.round_began is not None and actions - self.round_began < ROUND_ACTIONS
