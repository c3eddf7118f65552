"""The pages of an app that a run has seen, so that each screen can be filed under one."""

import hashlib
import re
from collections import Counter, OrderedDict
from dataclasses import replace

from cachetools import LRUCache

from aurora_tui.analysis.identity import (
    TELLING,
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
TITLE_BREAK = re.compile(r" [|·•–—-] ")
"""The mark between the parts of a title, as in "Basket | My shop"."""
CHROME_PAGES = 2
"""An id or a word that is on so many pages is the app's chrome: its header, footer or menu."""
SHARED_BEYOND_CHROME = 0.5
"""How much of what is not chrome two screens of one page have in common."""
SMALL_CHANGE = 0.5
"""How alike the words before and after an action are, if it only changed something on its page."""
FIRST_EXAMPLES, LATEST_EXAMPLES = 6, 6
"""How many screens of a page are kept to compare with. The first are the most typical of it."""
PAGES_KEPT = 1000
"""Beyond so many, the page seen longest ago is forgotten. Each frame of a game may pass for a new one."""
SCREENS_KEPT = 5000
"""How many screens are known by their fingerprint alone."""


class PageIndex:
    """The pages of one app that have been seen, each under a name that stays the same.

    It knows more than `same_page`: how each screen was reached, and whether a site's titles name its pages.
    """

    def __init__(self) -> None:
        self._examples: OrderedDict[str, list[PageTraits]] = OrderedDict()
        """The traits of the screens that each page was entered by. The page seen last comes last."""
        self._pages: LRUCache[str, str] = LRUCache(SCREENS_KEPT)
        """The page of each fingerprint."""
        self._web_titles: set[str] = set()
        """The beginnings of web pages' titles, up to `TELLING_TITLES` of them."""
        self._spread: Counter[str] = Counter()
        """On how many pages each id and word has been seen."""

    def page_of(self, screen: Screen) -> str:
        """The name of a screen's page. A screen that matches none begins a new one."""
        return self._recall(screen) or self._arrive(screen, traits_of(screen))

    def page_after(self, before: Screen, action: Action, screen: Screen) -> str:
        """The name of the page that an action led to. Scrolling and typing do not leave a page."""
        if page := self._recall(screen):
            return page
        traits = traits_of(screen)
        if _stays_on_page(traits_of(before), action, traits):
            page = self._pages[screen.fingerprint] = self.page_of(before)
            return page
        return self._arrive(screen, replace(traits, echoes=_echoes(before, action, traits.words)))

    def add(self, screen: Screen, page: str) -> None:
        """Take a screen as an example of a page."""
        self._keep(screen, traits_of(screen), page)

    def _recall(self, screen: Screen) -> str | None:
        """The page of a screen that was filed before."""
        page = self._pages.get(screen.fingerprint)
        if page and page in self._examples:
            self._examples.move_to_end(page)
        return page

    def _arrive(self, screen: Screen, traits: PageTraits) -> str:
        page = self._match(traits) or self._new_name(screen, traits)
        self._keep(screen, traits, page)
        return page

    def _keep(self, screen: Screen, traits: PageTraits, page: str) -> None:
        self._pages[screen.fingerprint] = page
        if traits.is_web_title and not self._do_titles_name_pages:
            self._web_titles.add(TITLE_BREAK.split(traits.title)[0])
        if page not in self._examples:
            self._spread.update(_fixed_parts(traits))
        examples = self._examples.setdefault(page, [])
        self._examples.move_to_end(page)
        if traits not in examples:
            examples.append(traits)
            del examples[FIRST_EXAMPLES:-LATEST_EXAMPLES]
        if len(self._examples) > PAGES_KEPT:
            _, (first, *_) = self._examples.popitem(last=False)
            self._spread -= Counter(_fixed_parts(first))

    @property
    def _do_titles_name_pages(self) -> bool:
        return len(self._web_titles) >= TELLING_TITLES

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
        if is_one_title and self._do_titles_name_pages and traits.sketch is None:
            return True
        if example.is_template_of(traits):
            return True
        # One title for a whole site says no more than a brand's header does.
        is_headed_alike = not is_one_title or example.has_heading_of(traits)
        return is_headed_alike and example.matches(traits) and self._share_more_than_chrome(example, traits)

    def _share_more_than_chrome(self, one: PageTraits, other: PageTraits) -> bool:
        """Whether two screens agree once the header, footer and menu of the whole app are left out."""
        if one.is_overlay:
            return True
        first, second = self._beyond_chrome(one), self._beyond_chrome(other)
        if first and second:
            return containment(first, second) >= SHARED_BEYOND_CHROME
        return len(first | second) < TELLING

    def _beyond_chrome(self, traits: PageTraits) -> set[str]:
        return {part for part in _fixed_parts(traits) if self._spread[part] < CHROME_PAGES}

    def _new_name(self, screen: Screen, traits: PageTraits) -> str:
        """A name that another phone is likely to give the same page, so that their runs add up."""
        parts = ascii((screen.layout, traits.title, traits.tab)).encode()
        name = hashlib.blake2b(parts, digest_size=8).hexdigest()
        return screen.fingerprint if name in self._examples else name


def _stays_on_page(old: PageTraits, action: Action, new: PageTraits) -> bool:
    """Whether an action only scrolled its page, typed into it or changed a little of it."""
    has_new_web_title = old.is_web_title and not old.has_title_of(new)
    if has_new_web_title or new.sketch is not None or not old.may_match(new):
        return False
    if isinstance(action, Swipe):
        return direction_of(action) in ("up", "down") or old.is_web_title
    if isinstance(action, Type):
        return True
    # A small change, such as a tick, leaves even a page whose heading has scrolled away as it was.
    return old.matches(new) and likeness(old.words, new.words) > SMALL_CHANGE and old.has_heading_of(new)


def _fixed_parts(traits: PageTraits) -> frozenset[str]:
    return traits.fixed_ids | traits.fixed_words


def _echoes(before: Screen, action: Action, words: frozenset[str]) -> frozenset[str]:
    """Those of a new screen's words that are part of the label that was tapped, or that hold such a part."""
    analysis = analyse(before)
    tapped = analysis.layers.widget_at(action.at) if isinstance(action, Tap) else None
    label = steady(analysis.structure.label(tapped)) if tapped else ""
    names = [word for word in words if word in label and any(map(str.isalpha, word))]
    return frozenset(word for word in words if any(name in word for name in names))
