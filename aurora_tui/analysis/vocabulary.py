"""What a label means, judged by the phrases in it."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

WHOLE_LABEL = "="
"""Marks a phrase that counts only when it is all that a label says."""
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Thai, Japanese, Chinese and Korean, in which a phrase may start at any character."""
WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")
MAX_CHARACTERS = 400
"""How much of a label is searched for phrases."""
CACHED_LABELS = 4096
"""How many labels are remembered with their words and phrases."""


@dataclass(frozen=True)
class Phrases:
    """The ways of saying one meaning, or of naming one column."""

    listed: tuple[str, ...]
    examples: tuple[str, ...] = ()
    """The few phrases that the sentence encoder compares labels with."""
    added: tuple[str, ...] = ()
    """Those of `listed` that a workspace added to a meaning which was there before."""
    dropped: tuple[str, ...] = ()
    """The phrases that a workspace took away."""


@dataclass(frozen=True)
class Mention:
    """A phrase found in a label: its meaning, and the words from `start` up to `end` that it takes."""

    meaning: str
    start: int
    end: int
    of: int
    """How many words the whole label has."""

    @property
    def share(self) -> float:
        """The part of the label's words that the phrase takes, from 0 to 1."""
        return (self.end - self.start) / self.of

    def hides(self, other: "Mention") -> bool:
        """Whether this phrase overlaps a shorter one, which then does not count."""
        return self.share > other.share and self.start < other.end and other.start < self.end


class Vocabulary:
    """An index of the phrases of some meanings, to look labels up in."""

    def __init__(self, meanings: Mapping[str, Phrases]) -> None:
        self.meanings = meanings
        # Keys have no spaces, so "log in", "login" and OCR's "LOG IN" or "LOGI N" are one phrase.
        self._anywhere: dict[str, list[str]] = {}
        self._whole: dict[str, list[str]] = {}
        for meaning, phrases in meanings.items():
            for phrase in phrases.listed:
                index = self._whole if phrase.startswith(WHOLE_LABEL) else self._anywhere
                index.setdefault("".join(words(phrase.removeprefix(WHOLE_LABEL))), []).append(meaning)
        self._longest = max(map(len, self._anywhere), default=0)
        self._scanned = lru_cache(CACHED_LABELS)(self._scan)

    def mentions(self, label: str) -> list[Mention]:
        """The phrases in a label, in reading order.

        Those inside a longer phrase are left out: "do not accept" does not mention `accept`.
        """
        found = self._scanned(label)
        return [mention for mention in found if not any(other.hides(mention) for other in found)]

    def says(self, label: str, meanings: Collection[str]) -> str | None:
        """The first of `meanings` that the label mentions."""
        return next((m.meaning for m in self.mentions(label) if m.meaning in meanings), None)

    def hints_at(self, label: str, meanings: Collection[str]) -> str | None:
        """The first of `meanings` in the label, even inside a longer phrase. For when a miss does harm."""
        return next((m.meaning for m in self._scanned(label) if m.meaning in meanings), None)

    def opens_with(self, label: str, meanings: Collection[str]) -> bool:
        """Whether the label starts with a phrase of one of `meanings`."""
        return any(m.start == 0 and m.meaning in meanings for m in self.mentions(label))

    def without(self, label: str, meaning: str) -> str:
        """The label's words, less the phrases of one meaning."""
        spans = [range(m.start, m.end) for m in self._scanned(label) if m.meaning == meaning]
        return " ".join(word for place, word in enumerate(words(label)) if not any(place in s for s in spans))

    def _scan(self, label: str) -> tuple[Mention, ...]:
        parts = words(label)
        count = len(parts)
        found = [Mention(meaning, 0, count, count) for meaning in self._whole.get("".join(parts), ())]
        for start in range(count):
            key = ""
            for end in range(start + 1, count + 1):
                key += parts[end - 1]
                if len(key) > self._longest:
                    break
                found += [Mention(meaning, start, end, count) for meaning in self._anywhere.get(key, ())]
        return tuple(found)


@lru_cache(CACHED_LABELS)
def words(label: str) -> tuple[str, ...]:
    """The words of a label, without case, accents or punctuation. Symbols alone, as in "×", are a word."""
    decomposed = unicodedata.normalize("NFKD", label[:MAX_CHARACTERS].casefold())
    plain = unicodedata.normalize("NFC", ACCENTS_AND_APOSTROPHES.sub("", decomposed))
    return tuple(WORD.findall(plain) or plain.split())


@lru_cache(CACHED_LABELS)
def length(label: str) -> float:
    """The length of a label in words. In scripts without spaces, two characters count as one word."""
    counted = sum(0.5 if UNSPACED_CHARACTER.match(word) else 1 for word in words(label))
    return counted * max(len(label) / MAX_CHARACTERS, 1)
