"""A sentence for each widget, and the TF-IDF network that reads them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from aurora_tui.recognize.light.weights import Arrays, Floats, softmax
from aurora_tui.screen import Screen, Widget

# Chinese and Japanese have no spaces, so each character is a word.
WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_\u3040-\u30ff\u4e00-\u9fff]{2,20}|\d+|[$€£¥%@?:]")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
MAX_WORDS = 40
ROWS = ("top", "top", "upper", "upper", "middle", "middle", "lower", "lower", "bottom", "bottom")
COLUMNS = ("left", "left", "centre", "right", "right")


def terms_of(screen: Screen) -> Counter[str]:
    """How often each term occurs in the sentences of a screen's visible widgets."""
    widgets = (widget for widget in screen.top + screen.read if widget.box.area)
    return Counter(term for widget in widgets for term in _sentence(widget, screen))


def _sentence(widget: Widget, screen: Screen) -> Iterator[str]:
    """The terms for a widget's class, parent's class, label, position and size."""
    centre = widget.box.centre
    row = _band(ROWS, centre.y / screen.size.height)
    column = _band(COLUMNS, centre.x / screen.size.width)
    if widget.index >= 0:
        yield f"class={widget.kind}"
        yield from (f"id={word}" for word in _words(CAMEL_HUMP.sub(" ", widget.name)))
    if widget.parent is not None:
        yield f"class={widget.kind} in={screen.widgets[widget.parent].kind}"
    if widget.password:
        yield "password"
    if not screen.children(widget):
        kind = "text" if widget.text and not widget.editable else widget.kind
        yield f"{kind} at={row},{column}"
        yield f"{kind} size={_octave(widget.box.width / screen.size.width)}"
        yield f"{kind} at={row} height={_octave(widget.box.height / screen.size.height)}"
    label = widget.hint if widget.password else widget.label
    words = _words(label)
    yield from words
    yield from (f"{word} at={row}" for word in words)
    if words:
        yield f"words={len(words).bit_length()} at={row}"
    if 0 < len(words) <= 3:
        yield f"label={' '.join(words)}"


def _words(text: str) -> list[str]:
    words = WORD.findall(text.casefold())[:MAX_WORDS]
    return ["0" * min(len(word), 5) if word.isdigit() else word for word in words]


def _band(names: tuple[str, ...], share: float) -> str:
    return names[min(max(int(share * len(names)), 0), len(names) - 1)]


def _octave(share: float) -> int:
    return round(-math.log2(share))


class TermWeights:
    """Turns counts of terms into TF-IDF vectors."""

    def __init__(self, vocabulary: Iterable[str], rarity: Floats) -> None:
        self._columns = {term: column for column, term in enumerate(vocabulary)}
        self._rarity = rarity
        self._rarest = float(rarity.max())

    def rarity_of(self, term: str) -> float:
        """How much a term tells. An unknown one tells most."""
        return float(self._rarity[self._columns[term]]) if term in self._columns else self._rarest

    def weigh(self, terms: Mapping[str, int]) -> Floats:
        """A unit TF-IDF vector, or zeros if no term is known."""
        vector = np.zeros(len(self._columns), np.float32)
        for term, count in terms.items():
            if term in self._columns:
                vector[self._columns[term]] = 1 + math.log(count)
        vector *= self._rarity
        return vector / max(float(np.linalg.norm(vector)), 1e-9)


class WordingNetwork:
    """A network with one hidden layer, from a screen's terms to its motif."""

    def __init__(self, arrays: Arrays) -> None:
        self.terms = TermWeights(arrays["vocabulary"].tolist(), arrays["rarity"])
        self._weights = {name: a.astype(np.float32) for name, a in arrays.items() if name != "vocabulary"}

    def hidden(self, terms: Mapping[str, int]) -> Floats:
        """The hidden layer's values for a screen's terms."""
        vector = self.terms.weigh(terms)
        used = np.flatnonzero(vector)
        summed = vector[used] @ self._weights["inner"][used] + self._weights["inner_bias"]
        return np.asarray(np.maximum(summed, 0), dtype=np.float32)

    def chances(self, hidden: Floats) -> Floats:
        """Each motif's chance, from the hidden layer's values."""
        return softmax(self._weights["outer"] @ hidden + self._weights["outer_bias"])


def common_terms(
    terms: Sequence[Mapping[str, int]], limit: int, min_screens: int
) -> tuple[list[str], Floats]:
    """The terms that most screens have, and how rare each is."""
    screens_with = Counter(term for screen in terms for term in screen)
    common = sorted(screens_with, key=lambda term: (-screens_with[term], term))[:limit]
    vocabulary = [term for term in common if screens_with[term] >= min_screens] or [""]
    counts = np.array([screens_with[term] for term in vocabulary])
    rarity = (np.log((1 + len(terms)) / (1 + counts)) + 1).astype(np.float32)
    return vocabulary, rarity
