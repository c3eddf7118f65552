"""Choose which property to check next, and leave the explorer time to change the app in between."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random

from cachetools import LRUCache

from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen

CHANCE = 0.2
"""That a property checked as often as the average one is checked again where it applies."""
GREATEST_CHANCE = 0.7
FAR_BEHIND = 0.5
"""Steering for less would keep the explorer from the far corners of the app, where causes often lie."""
SCREENS_KEPT = 2000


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
