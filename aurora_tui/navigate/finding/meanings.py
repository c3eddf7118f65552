"""Choose the controls that mean something."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aurora_tui.navigate.finding.controls import Control, quoted
from aurora_tui.navigate.finding.similarity import Similarity
from aurora_tui.navigate.finding.view import BUTTON_WORDS, PLAIN_TEXT, PROSE, View
from aurora_tui.navigate.finding.vocabulary import Mention, Vocabulary, length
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


@dataclass(frozen=True)
class Choice:
    at: Point
    why: str
    control: Control | None = None
    meaning: str = ""
    score: float = 0
    is_named: bool = False
    """Whether the step gives its very text, id or place."""


def saying(view: View, vocabulary: Vocabulary, meanings: Sequence[str]) -> list[Choice]:
    """Sure matches in the order of `meanings`, then the merely likely ones."""
    choices = [
        choice
        for control in view.in_front
        if control.role in ("button", "text") and not _is_misread_icon(control)
        for choice in _choices(view, vocabulary, control, meanings)
        if choice.score >= LIKELY
    ]
    # Of two alike, the lower is the button and the upper the heading.
    return sorted(
        choices,
        key=lambda c: (meanings.index(c.meaning) if c.score >= SURE else len(meanings), -c.score, -c.at.y),
    )


def resembling(
    view: View, vocabulary: Vocabulary, similarity: Similarity, meanings: Sequence[str]
) -> list[Choice]:
    """Controls in words that the vocabulary lacks, in the order of `meanings`."""
    unknown = [
        control
        for control in view.in_front
        if control.role in ("button", "text")
        and len(control.label) > 1
        and length(control.label) < BUTTON_WORDS
        and not vocabulary.mentions(control.label)
        and view.prominence(control) >= PLAIN_TEXT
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
    view: View, vocabulary: Vocabulary, control: Control, meanings: Sequence[str]
) -> Iterator[Choice]:
    for text in control.wordings:
        # In "Already a member? Log in", the question only introduces the link.
        link = text.rpartition("? ")[2]
        for mention in vocabulary.mentions(link):
            if mention.meaning not in meanings or length(link) > BUTTON_WORDS:
                continue
            prominence = view.prominence(control)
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
