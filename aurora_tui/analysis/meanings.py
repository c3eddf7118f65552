"""Find the controls that have a meaning: by their phrases, or else by the sentence encoder."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from aurora_tui.analysis.controls import Control, quoted
from aurora_tui.analysis.screen import BUTTON_WORDS, PLAIN_TEXT, PROSE, ScreenAnalysis
from aurora_tui.analysis.vocabulary import WHOLE_LABEL, Mention, Vocabulary, length
from aurora_tui.screen import Point

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WAYS_OUT = ("skip", "refuse", "close", "cancel", "guest", "up")
REFUSING = (*WAYS_OUT, "decline")
"""The meanings that turn something down. "Skip free trial" names a harm, and does none."""
SURE = 0.7
LIKELY = 0.5
"""The scores from which a control is taken to have a meaning: without doubt, or for want of a better."""
BY_ID = 0.9
"""The weight of a match in a control's id, which tells a little less than one in its label."""
MAX_COMPARED = 12
"""How many labels of a screen the sentence encoder is given, since each costs milliseconds."""
MIN_COSINE = 0.78
"""How near to an example phrase a label must be, to have its meaning. Coded rare words cost it 3%."""
OPENING_FIT, INNER_FIT, FIT_BY_SHARE = 0.65, 0.45, 0.3
"""The fit of a phrase that opens a longer label or stands inside it, and what its share of the words adds."""


@dataclass(frozen=True)
class TapCandidate:
    """A point that a step might tap, with the reason to give the tester."""

    at: Point
    why: str
    control: Control | None = None
    meaning: str = ""
    score: float = 0
    is_named: bool = False
    """Whether the step gives its exact text, id or place."""


def find_by_phrase(
    analysis: ScreenAnalysis, vocabulary: Vocabulary, meanings: Sequence[str]
) -> list[TapCandidate]:
    """The controls in front whose words have a phrase of one of `meanings`.

    Sure matches come first, in the order of `meanings`, and then the likely ones.
    """
    candidates = [
        candidate
        for control in analysis.in_front
        if control.role in ("button", "text") and not _is_misread_icon(control)
        for candidate in find_mentions(analysis, vocabulary, control, meanings)
        if candidate.score >= LIKELY
    ]
    # Of two with equal scores the lower comes first, since the upper is usually a heading.
    return sorted(
        candidates,
        key=lambda c: (meanings.index(c.meaning) if c.score >= SURE else len(meanings), -c.score, -c.at.y),
    )


def find_mentions(
    analysis: ScreenAnalysis, vocabulary: Vocabulary, control: Control, meanings: Collection[str]
) -> Iterator[TapCandidate]:
    """A place to tap for each phrase of one of `meanings` in a control's words, however unlikely."""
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
            yield TapCandidate(
                at, f"{subject} means {spoken(mention.meaning)}{source}", control, mention.meaning, score
            )


class Encoder(Protocol):
    """A model that turns texts into vectors which are close when their meanings are."""

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text."""


EncoderSource = Callable[[], Encoder | None]
"""Returns the sentence encoder, or None while it is loading or out of reach."""


@dataclass(frozen=True)
class Likeness:
    """The example phrase that is nearest to a label, and the meanings that it stands for."""

    meanings: frozenset[str]
    example: str
    cosine: float

    def __str__(self) -> str:
        return f'like "{self.example}", {self.cosine:.2f}'


class Similarity:
    """Compares labels with a vocabulary's example phrases, by the sentence encoder."""

    def __init__(self, vocabulary: Vocabulary, encoder: EncoderSource) -> None:
        self._encoder = encoder
        self._meanings: dict[str, set[str]] = {}
        for meaning, phrases in vocabulary.meanings.items():
            for example in phrases.examples:
                self._meanings.setdefault(example.removeprefix(WHOLE_LABEL), set()).add(meaning)
        self._examples = list(self._meanings)
        self._vectors: NDArray[np.float32] | None = None

    def nearest(self, label: str) -> Likeness | None:
        """The example nearest to a label, or None if none is near or there is no encoder.

        Every meaning competes, so a label nearer to "decline" is never taken for "accept".
        """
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


def find_by_similarity(
    analysis: ScreenAnalysis, vocabulary: Vocabulary, similarity: Similarity, meanings: Sequence[str]
) -> list[TapCandidate]:
    """The controls whose words the vocabulary lacks and the encoder likens to `meanings`, in that order."""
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
        TapCandidate(
            control.box.centre, f"{control} means {spoken(meaning)} ({like})", control, meaning, LIKELY
        )
        for meaning in meanings
        for control, like in likenesses
        if like and meaning in like.meanings
    ]


def spoken(name: str) -> str:
    """The name of a meaning as it is written in a sentence: `log_in` is "log in"."""
    return name.replace("_", " ")


def _place_of(mention: Mention, control: Control, link_share: float) -> Point:
    """Where to tap for a mention. Loose text may hold several links, and OCR may join two buttons."""
    box = control.box
    if control.role != "text" or (link_share == 1 and not control.read):
        return box.centre
    from_right = link_share * (1 - (mention.start + mention.end) / (2 * mention.of))
    return Point(box.right - round(box.width * from_right), box.centre.y)


def _fit(mention: Mention) -> float:
    """How well a mention fits its label, from 0 to 1. One that opens the label fits better."""
    if mention.share == 1:
        return 1
    return (OPENING_FIT if mention.start == 0 else INNER_FIT) + FIT_BY_SHARE * mention.share


def _is_misread_icon(control: Control) -> bool:
    return control.read and control.role == "text" and len(control.label) == 1 and control.label.isascii()
