"""Find a tester's names for things among the app's own words."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.meanings import EncoderSource
from aurora_tui.analysis.vocabulary import words
from aurora_tui.screen import Screen

SHORTEST_STEM = 4
LONGEST_ENDING = 3
MIN_COSINE = 0.8
"""How near a word must be to a name that the app does not use. Below this, unrelated words pass too."""
CACHED_WORDS = 4096


class NameMatcher:
    """What tells whether some of the app's texts have a name: as it is spelt, or else by its meaning."""

    def __init__(self, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._seen: set[str] = set()
        self._cosine = lru_cache(CACHED_WORDS)(self._measure)

    def see(self, screen: Screen) -> None:
        """Learn the words of a screen."""
        self._seen |= words_in(text for widget in screen.top for text in (widget.label, widget.name))

    def is_known(self, name: str) -> bool:
        """Whether any screen so far has had a name, or a word that means the same."""
        return self.finds(name, self._seen)

    def finds(self, name: str, found: Collection[str]) -> bool:
        """Whether some words have a name, by its spelling or its meaning."""
        return is_among(name, found) or self.is_meant(name, found)

    def is_meant(self, name: str, found: Collection[str]) -> bool:
        """Whether one of some words means the same as a name that no screen has spelt."""
        if is_among(name, self._seen) or not self._encoder():
            return False
        return any(self._cosine(name, word) >= MIN_COSINE for word in found if len(word) >= SHORTEST_STEM)

    def _measure(self, name: str, word: str) -> float:
        encoder = self._encoder()
        assert encoder
        one, other = encoder.encode([name, word])
        return float(one @ other)


def words_in(texts: Iterable[str]) -> set[str]:
    """The words of some labels, ids or titles."""
    return {word for text in texts for word in words(spelled_out(text)) if word.isalpha()}


def is_among(name: str, found: Collection[str]) -> bool:
    """Whether some words have a name, give or take an ending, or as one half of a compound."""
    return any(_are_akin(name, word) or _ends_compound(name, word) for word in found)


def _are_akin(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < SHORTEST_STEM:
        return long in (short, f"{short}s")
    return long.startswith(short[: max(SHORTEST_STEM, len(short) - LONGEST_ENDING)])


def _ends_compound(name: str, word: str) -> bool:
    head = word.removesuffix("s").removesuffix(name)
    return min(len(name), len(head)) >= SHORTEST_STEM and word.startswith(head + name)
