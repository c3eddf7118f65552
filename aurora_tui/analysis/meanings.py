"""Choose the controls that mean something: by their phrases, or else by the sentence encoder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from aurora_tui.analysis.controls import Control, quoted
from aurora_tui.analysis.screen import BUTTON_WORDS, PLAIN_TEXT, PROSE, ScreenAnalysis
from aurora_tui.analysis.vocabulary import WHOLE_LABEL, Mention, Vocabulary, length
from aurora_tui.screen import Point

WAYS_OUT = ("skip", "refuse", "close", "cancel", "guest", "up")
REFUSING = (*WAYS_OUT, "decline")
""""Skip free trial" and "Don't buy" name a harm only to turn it down."""
SURE = 0.7
LIKELY = 0.5
BY_ID = 0.9
"""An id is a programmer's word for a control, and a little less telling than a label."""
MAX_COMPARED = 12
"""Each label that the sentence encoder sees costs milliseconds."""

MIN_COSINE = 0.8


@dataclass(frozen=True)
class Choice:
    at: Point
    why: str
    control: Control | None = None
    meaning: str = ""
    score: float = 0
    is_named: bool = False
    """Whether the step gives its very text, id or place."""


def saying(analysis: ScreenAnalysis, vocabulary: Vocabulary, meanings: Sequence[str]) -> list[Choice]:
    """Sure matches in the order of `meanings`, then the merely likely ones."""
    choices = [
        choice
        for control in analysis.in_front
        if control.role in ("button", "text") and not _is_misread_icon(control)
        for choice in _choices(analysis, vocabulary, control, meanings)
        if choice.score >= LIKELY
    ]
    # Of two alike, the lower is the button and the upper the heading.
    return sorted(
        choices,
        key=lambda c: (meanings.index(c.meaning) if c.score >= SURE else len(meanings), -c.score, -c.at.y),
    )


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text."""


EncoderSource = Callable[[], Encoder | None]
"""Asked each time, since the model may still be loading, or out of reach."""


@dataclass(frozen=True)
class Likeness:
    meanings: frozenset[str]
    example: str
    cosine: float

    def __str__(self) -> str:
        return f'like "{self.example}", {self.cosine:.2f}'


class Similarity:
    def __init__(self, vocabulary: Vocabulary, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._meanings: dict[str, set[str]] = {}
        for meaning, phrases in vocabulary.meanings.items():
            for example in phrases.examples:
                self._meanings.setdefault(example.removeprefix(WHOLE_LABEL), set()).add(meaning)
        self._examples = list(self._meanings)
        self._vectors: NDArray[np.float32] | None = None

    def nearest(self, label: str) -> Likeness | None:
        """Every meaning competes, so a label nearer to "decline" is never taken for "accept"."""
        encoder = self._encoder()
        if encoder is None:
            return None
        if self._vectors is None:
            self._vectors = encoder.encode(self._examples)
        cosines = self._vectors @ encoder.encode([label.casefold()])[0]
        best = int(cosines.argmax())
        example = self._examples[best]
        likeness = Likeness(frozenset(self._meanings[example]), example, float(cosines[best]))
        return likeness if likeness.cosine >= MIN_COSINE else None


def resembling(
    analysis: ScreenAnalysis, vocabulary: Vocabulary, similarity: Similarity, meanings: Sequence[str]
) -> list[Choice]:
    """Controls in words that the vocabulary lacks, in the order of `meanings`."""
    unknown = [
        control
        for control in analysis.in_front
        if control.role in ("button", "text")
        and len(control.label) > 1
        and length(control.label) < BUTTON_WORDS
        and not vocabulary.mentions(control.label)
        and analysis.prominence(control) >= PLAIN_TEXT
    ]
    likenesses = [(control, similarity.nearest(control.label)) for control in unknown[-MAX_COMPARED:]]
    return [
        Choice(control.box.centre, f"{control} means {spoken(meaning)} ({like})", control, meaning, LIKELY)
        for meaning in meanings
        for control, like in likenesses
        if like and meaning in like.meanings
    ]


def spoken(name: str) -> str:
    return name.replace("_", " ")


def _choices(
    analysis: ScreenAnalysis, vocabulary: Vocabulary, control: Control, meanings: Sequence[str]
) -> Iterator[Choice]:
    for text in control.wordings:
        # In "Already a member? Log in", the question only introduces the link.
        link = text.rpartition("? ")[2]
        for mention in vocabulary.mentions(link):
            if mention.meaning not in meanings or length(link) > BUTTON_WORDS:
                continue
            prominence = analysis.prominence(control)
            if control.read and mention.meaning in WAYS_OUT and prominence > PROSE:
                prominence = max(prominence, PLAIN_TEXT)  # No page is titled "Skip".
            score = _fit(mention) * prominence * (1 if control.texts else BY_ID)
            at = _place_of(mention, control, len(link) / len(text))
            source = " (read from the picture)" if control.read else ""
            subject = quoted(text) if control.texts else str(control)
            yield Choice(
                at, f"{subject} means {spoken(mention.meaning)}{source}", control, mention.meaning, score
            )


def _place_of(mention: Mention, control: Control, link_share: float) -> Point:
    """A line of loose text may hold several links, and OCR may join two buttons into one line."""
    box = control.box
    if control.role != "text" or (link_share == 1 and not control.read):
        return box.centre
    from_right = link_share * (1 - (mention.start + mention.end) / (2 * mention.of))
    return Point(box.right - round(box.width * from_right), box.centre.y)


def _fit(mention: Mention) -> float:
    if mention.share == 1:
        return 1
    return (0.65 if mention.start == 0 else 0.45) + 0.3 * mention.share


def _is_misread_icon(control: Control) -> bool:
    return control.read and control.role == "text" and len(control.label) == 1 and control.label.isascii()
