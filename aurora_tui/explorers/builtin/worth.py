"""How an option's worth and a page's appeal change with what the explorer sees."""

import math
from collections import Counter
from typing import TypeVar

from aurora_tui.explorers.builtin.model import SIDEWAYS, ActionKind, ExploredPage, Option, Visit

T = TypeVar("T")

AGAIN = 0.1
"""A candidate is worth this much of its promise the second time, and less after that."""
NO_EFFECT = 0.15
"""The share of that worth which is left if the screen did not change."""
LEAVES_THE_APP = 0.05
"""The share of that worth which is left if it led out of the app."""
DEEPER = 0.85
"""Each further scroll is worth this much of the last, so an endless list ends."""
FULL_SCROLL = 0.45
"""A scroll that moves its content by less than this share of its height has reached the end."""
MENU_SIZE = 3
"""So many controls that one action brings up together are a menu."""
MENU_ENTRY = 1.4
"""The worth of a menu's entries, which lead to the app's main pages."""
TIRING, MOST_TIRED = 0.9, 0.5
"""Each try that stays on its page leaves the page this much of its appeal, down to this floor."""
BORROWED_BUTTON = 0.8
"""The worth of a known dialog's button, once another control has opened the dialog."""
REPEATED = (*SIDEWAYS, ActionKind.WAIT)
"""The ways to act that are worth repeating for as long as they bring up something new."""


def worth_after(before: Visit, option: Option, after: Visit) -> float:
    """The share of its promise that an option keeps, once it has been tried."""
    # One whose outcome depends on what came before, or on data since cleared, has more to show.
    is_surprise = option.led_to not in (None, after.page)
    worth = AGAIN / (math.sqrt(option.tries) if is_surprise else option.tries)
    if not after.page.is_own and after.screen.package != before.screen.package:
        return worth * LEAVES_THE_APP
    if after.screen.fingerprint == before.screen.fingerprint:
        return worth * NO_EFFECT
    return DEEPER**option.tries if option.kind in REPEATED and after.has_news else worth


def appeal_after(page: ExploredPage, reached: ExploredPage) -> float:
    """The appeal of a page, once a try on it has ended on the same page or on another."""
    return max(page.appeal * TIRING, MOST_TIRED) if reached is page else min(page.appeal / TIRING, 1)


def reconsider_form(option: Option, page: ExploredPage, content: int) -> None:
    """Restore the worth of a button whose form was refused, if the page now holds other `content`."""
    was_refused = option.candidate.submits and option.tries and option.led_to is page
    if was_refused and option.tried_on != content:
        option.worth = max(option.worth, 1 / option.tries)


def reconsider_dialog(dialog: Visit) -> None:
    """Restore the worth of a dialog's OK for a new opener: one date picker serves many fields."""
    for option in dialog.options:
        if option.candidate.submits:
            option.worth = max(option.worth, BORROWED_BUTTON)


def weigh_news(before: Visit, cause: Option, after: Visit, news: list[Option]) -> None:
    """Adjust the worth of what an action has brought up on its own page: a list's end, or a menu."""
    if cause.kind is ActionKind.SCROLL_DOWN:
        if _has_reached_end(before, cause, after) and (onward := after.first(ActionKind.SCROLL_DOWN)):
            onward.worth = min(onward.worth, AGAIN)
    elif cause.kind in (ActionKind.TAP, ActionKind.PULL_UP) and len(news) >= MENU_SIZE and not cause.tries:
        for option in news:
            option.worth = MENU_ENTRY


def novelty(outcomes: Counter[T]) -> float:
    """The chance that one more try leads somewhere else, estimated as Good and Turing would.

    It stays 1 in a menu, whose rows all differ, and falls quickly in a list of products.
    """
    return (sum(count == 1 for count in outcomes.values()) + 1) / (outcomes.total() + 1)


def _has_reached_end(before: Visit, scroll: Option, after: Visit) -> bool:
    """Whether a scroll moved the controls, but by much less than its stroke."""
    shifts = (top - after.tops[option] for option, top in before.tops.items() if option in after.tops)
    area = scroll.candidate.area
    return area is not None and 0 < max(shifts, default=0) < FULL_SCROLL * area.height
