"""The table of all patterns."""

from collections.abc import Set

from aurora_tui.generate.patterns import count_patterns, item_patterns, page_patterns, pattern
from aurora_tui.generate.patterns.pattern import UNKNOWN, Pattern

PATTERNS = tuple(
    dict.fromkeys(
        each
        for module in (pattern, item_patterns, count_patterns, page_patterns)
        for each in vars(module).values()
        if isinstance(each, Pattern)
    )
)
"""Every `Pattern` that these modules define, in the order of definition."""


def pattern_for(meanings: Set[str]) -> Pattern:
    """The first pattern that has one of a label's meanings, or else `UNKNOWN`."""
    return next((each for each in PATTERNS if not meanings.isdisjoint(each.meanings)), UNKNOWN)
