"""What a screen as a whole is about, which decides what its buttons would do."""

from collections.abc import Collection
from functools import lru_cache

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.meanings import REFUSING
from aurora_tui.analysis.screen import BUTTON_WORDS, CACHED_ANALYSES, QUESTION_MARKS, ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Box


def asks_about(analysis: ScreenAnalysis, vocabulary: Vocabulary, meanings: Collection[str]) -> str | None:
    """Which of `meanings` a screen's "OK" or "Next" would agree to."""
    is_question = any(text.endswith(QUESTION_MARKS) for text in analysis.question[:2])
    if analysis.is_overlay or is_question:
        # A dialog that offers no way to refuse only informs.
        can_refuse = any(vocabulary.says(text, REFUSING) for c in analysis.in_front for text in c.wordings)
        asked = analysis.question if can_refuse or is_question else ()
    else:
        asked = tuple(title for title in analysis.question[:1] if length(title) <= BUTTON_WORDS)
    return next(filter(None, (vocabulary.hints_at(text, meanings) for text in asked)), None)


@lru_cache(CACHED_ANALYSES)
def is_advert(analysis: ScreenAnalysis, vocabulary: Vocabulary) -> bool:
    """Whether the whole screen is an advert, by its activity's name or by its own words."""
    if vocabulary.hints_at(analysis.activity_words, ["advert"]):
        return True
    # A page that scrolls has content of its own, and at most a banner.
    if any(widget.scrollable for widget in analysis.screen.top):
        return False
    labels = [text for text in analysis.texts if length(text) <= BUTTON_WORDS]
    said = {mention.meaning for text in labels for mention in vocabulary.mentions(text)}
    return (
        "skip_advert" in said or {"advert", "install"} <= said or ("countdown" in said and analysis.is_drawn)
    )


@lru_cache(CACHED_ANALYSES)
def banners(analysis: ScreenAnalysis, vocabulary: Vocabulary) -> tuple[Box, ...]:
    """The boxes of the views whose id or class says that they hold an advert."""
    return tuple(
        widget.box
        for widget in analysis.screen.top
        if any(vocabulary.hints_at(spelled_out(name), ["advert"]) for name in (widget.name, widget.kind))
    )
