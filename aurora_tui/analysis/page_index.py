"""The pages of an app that a run has seen, so that each screen can be filed under one."""

import hashlib
from collections import Counter
from dataclasses import replace

from cachetools import LRUCache

from aurora_tui.analysis.identity import (
    HALF,
    TELLING,
    TITLE_BREAK,
    PageTraits,
    containment,
    likeness,
    traits_of,
)
from aurora_tui.analysis.screen import analyse
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Swipe, Tap, Type, direction_of
from aurora_tui.text import steady

TELLING_TITLES = 4
"""A site whose titles have begun in so many ways names each of its pages."""
CHROME_PAGES = 2
EXAMPLES_KEPT = 12
SCREENS_KEPT = 5000


class PageIndex:
    """The pages of one app that have been seen, each under a name that stays the same.

    It knows more than `same_page`: how each screen was reached, and whether a site's titles name its pages.
    """

    def __init__(self) -> None:
        self._examples: dict[str, list[PageTraits]] = {}
        """By page, as it looked when it was arrived at."""
        self._pages: LRUCache[str, str] = LRUCache(SCREENS_KEPT)
        """By fingerprint."""
        self._web_titles: set[str] = set()
        self._spread: Counter[str] = Counter()
        """On how many pages each id and word has been seen."""

    def page_of(self, screen: Screen) -> str:
        """The name of a screen's page. A screen that matches none begins a new one."""
        return self._pages.get(screen.fingerprint) or self._arrive(screen, traits_of(screen))

    def page_after(self, before: Screen, action: Action, screen: Screen) -> str:
        """The name of the page that an action led to. Scrolling and typing do not leave a page."""
        if page := self._pages.get(screen.fingerprint):
            return page
        traits = traits_of(screen)
        if self._stays(traits_of(before), action, traits):
            page = self._pages[screen.fingerprint] = self.page_of(before)
            return page
        return self._arrive(screen, replace(traits, echoes=_echoes(before, action, traits.words)))

    def add(self, screen: Screen, page: str) -> None:
        """Take a screen as an example of a page."""
        self._keep(screen, traits_of(screen), page)

    def _arrive(self, screen: Screen, traits: PageTraits) -> str:
        page = self._match(traits) or self._new_name(screen, traits)
        self._keep(screen, traits, page)
        return page

    def _keep(self, screen: Screen, traits: PageTraits, page: str) -> None:
        self._pages[screen.fingerprint] = page
        if page not in self._examples:
            self._spread.update(traits.fixed_ids | traits.fixed_words)
        if traits.is_web_title:
            self._web_titles.add(TITLE_BREAK.split(traits.title)[0])
        examples = self._examples.setdefault(page, [])
        if traits not in examples:
            examples.append(traits)
            # The first sight of a page is the most typical of it.
            del examples[EXAMPLES_KEPT // 2 : max(len(examples) - EXAMPLES_KEPT // 2, 0)]

    def _stays(self, old: PageTraits, action: Action, new: PageTraits) -> bool:
        if (
            not old.may_match(new)
            or new.sketch is not None
            or (old.is_web_title and not old.has_title_of(new))
        ):
            return False
        if isinstance(action, Swipe):
            return direction_of(action) in ("up", "down") or old.is_web_title
        # A small change, such as a tick, leaves even a page whose heading has scrolled away as it was.
        return isinstance(action, Type) or (
            old.matches(new) and likeness(old.words, new.words) > HALF and old.has_heading_of(new)
        )

    def _match(self, traits: PageTraits) -> str | None:
        """The page with the likest of the examples that match."""
        found = (
            (likeness(example.ids, traits.ids) + likeness(example.words, traits.words), page)
            for page, examples in self._examples.items()
            for example in examples
            if self._is_match(example, traits)
        )
        return max(found, default=(0, None))[1]

    def _is_match(self, example: PageTraits, traits: PageTraits) -> bool:
        if not example.may_match(traits):
            return False
        is_one_title = example.is_web_title and traits.is_web_title and example.has_title_of(traits)
        if is_one_title and len(self._web_titles) >= TELLING_TITLES and traits.sketch is None:
            return True
        if example.is_template_of(traits):
            return True
        # One title for a whole site says no more than a brand's header does.
        is_headed_alike = not is_one_title or example.has_heading_of(traits)
        return is_headed_alike and example.matches(traits) and self._share_more_than_chrome(example, traits)

    def _share_more_than_chrome(self, one: PageTraits, other: PageTraits) -> bool:
        """Whether two screens agree once the header, footer and menu of the whole app are left out."""
        first, second = (
            {part for part in each.fixed_ids | each.fixed_words if self._spread[part] < CHROME_PAGES}
            for each in (one, other)
        )
        if not (first and second):
            return one.is_overlay or len(first | second) < TELLING
        return one.is_overlay or containment(first, second) >= HALF

    def _new_name(self, screen: Screen, traits: PageTraits) -> str:
        """A name that another phone is likely to give the same page, so that their runs add up."""
        parts = ascii((screen.layout, traits.title, traits.tab)).encode()
        name = hashlib.blake2b(parts, digest_size=8).hexdigest()
        return screen.fingerprint if name in self._examples else name


def _echoes(before: Screen, action: Action, words: frozenset[str]) -> frozenset[str]:
    """Those of a new screen's words that are part of the label that was tapped, or that hold such a part."""
    analysis = analyse(before)
    tapped = analysis.layers.widget_at(action.at) if isinstance(action, Tap) else None
    label = steady(analysis.structure.label(tapped)) if tapped else ""
    names = [word for word in words if word in label and any(map(str.isalpha, word))]
    return frozenset(word for word in words if any(name in word for name in names))
