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
CACHED_LABELS = 4096


@dataclass(frozen=True)
class Phrases:
    listed: tuple[str, ...]
    examples: tuple[str, ...] = ()
    """The few that the sentence encoder compares labels with."""


@dataclass(frozen=True)
class Mention:
    meaning: str
    start: int
    end: int
    of: int
    """How many words the whole label has."""

    @property
    def share(self) -> float:
        return (self.end - self.start) / self.of

    def hides(self, other: "Mention") -> bool:
        return self.share > other.share and self.start < other.end and other.start < self.end


class Vocabulary:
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
        """In reading order, less those inside a longer phrase: "do not accept" does not mention `accept`."""
        found = self._scanned(label)
        return [mention for mention in found if not any(other.hides(mention) for other in found)]

    def says(self, label: str, meanings: Collection[str]) -> str | None:
        """The first of `meanings` that the label mentions."""
        return next((m.meaning for m in self.mentions(label) if m.meaning in meanings), None)

    def hints_at(self, label: str, meanings: Collection[str]) -> str | None:
        """Like `says`, but a longer phrase hides nothing. For when a miss would do harm."""
        return next((m.meaning for m in self._scanned(label) if m.meaning in meanings), None)

    def opens_with(self, label: str, meanings: Collection[str]) -> bool:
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
    """Without case, accents or punctuation. A label of symbols alone, such as "×", is one word."""
    decomposed = unicodedata.normalize("NFKD", label[:MAX_CHARACTERS].casefold())
    plain = unicodedata.normalize("NFC", ACCENTS_AND_APOSTROPHES.sub("", decomposed))
    return tuple(WORD.findall(plain) or plain.split())


@lru_cache(CACHED_LABELS)
def length(label: str) -> float:
    """In words, taking two characters for a word where there are no spaces."""
    counted = sum(0.5 if UNSPACED_CHARACTER.match(word) else 1 for word in words(label))
    return counted * max(len(label) / MAX_CHARACTERS, 1)
