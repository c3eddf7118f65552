"""Whether two screens show the same page: one place in an app, whatever data it holds."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Self

from cachetools import LRUCache

from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.actions import Action, Swipe, Tap, Type, direction_of
from aurora_tui.screen.roles import is_web_view
from aurora_tui.text import steady

SHARED_IDS = 0.7
SHARED_WORDS = 0.8
"""How much of the smaller screen's ids, and of its words, the other must also have."""
ALIKE_WORDS = 0.45
"""How alike the words outside the rows must be, so that a page does not match all that add to it."""
HALF = 0.5
MOVED_WORDS = 3
MOVED_SHARE = 0.02
"""So many words, each this share of the screen higher or lower, show that it was scrolled."""
ALIKE = 0.85
"""How alike in ids and controls two screens must be, for their different titles to be items' names."""
TELLING = 3
"""So many controls, ids or words in common are more than the "Back" and "Next" that any page may have."""
SAME_SKETCH = 0.85
LABEL_LENGTH = 30
TITLE_BREAK = re.compile(r" [|·•–—-] ")
FRAME_IDS = frozenset({"content", "action_bar_root", "statusBarBackground", "navigationBarBackground"})
"""Every window has these."""
TELLING_TITLES = 4
"""A site whose titles have begun in so many ways names each of its pages."""
CHROME_PAGES = 2
TEMPLATE_WORDS = 0.7
EXAMPLES_KEPT = 12
SCREENS_KEPT = 5000


@dataclass(frozen=True)
class PageTraits:
    """What a screen shows of its page. Numbers are left out, and so is whatever was typed."""

    activity: str
    is_overlay: bool
    tab: str
    title: str
    """That of its web page, or else of its title bar or dialog."""
    is_web_title: bool
    heading: str
    """Its first text that belongs to no control or row."""
    ids: frozenset[str]
    words: frozenset[str]
    fixed_ids: frozenset[str]
    fixed_words: frozenset[str]
    controls: frozenset[str]
    """The labels of its controls. These three leave out the rows of lists."""
    scrolls: bool
    fields: frozenset[str]
    """The id or hint of each text field."""
    typed: int = field(compare=False)
    """A hash of what the fields hold."""
    heights: Mapping[str, float] = field(compare=False)
    """How far down the screen each word is, from 0 to 1."""
    sketch: str | None
    """The look of an opaque screen, which has nothing else to go by."""

    echoes: frozenset[str] = frozenset()
    """The words that repeat what was tapped to get here, which are likely an item's name."""

    @classmethod
    def of(cls, structure: Structure) -> Self:
        """The traits of one screen."""
        screen, front = structure.screen, structure.front
        # A title bar that takes taps has the shape of a row.
        rows = (
            row
            for row in (*structure.rows, *structure.all_rows)
            if structure.is_listed(row.widget) or not structure.is_in_title_bar(row.widget)
        )
        in_rows = {part for row in rows for part in (row.widget, *row.parts)}
        fixed = [widget for widget in front if widget not in in_rows]
        labels = (structure.label(w) or w.lasting_id for w in structure.controls if w not in in_rows)
        return cls(
            screen.activity,
            structure.is_overlay,
            next((steady(structure.label(tab)) for tab in structure.tabs if tab.selected), ""),
            steady(structure.document_title or (structure.title.text if structure.title else "")),
            bool(structure.document_title),
            next(
                iter(
                    _short(
                        w.text for w in structure.loose_texts if w not in in_rows and not screen.children(w)
                    )
                ),
                "",
            ),
            _ids(front),
            _words(front),
            _ids(fixed),
            _words(fixed),
            frozenset(_short(labels)),
            any(widget.scrollable for widget in front),
            frozenset(widget.lasting_id or widget.hint for widget in structure.fields) - {""},
            hash(frozenset(widget.text for widget in structure.fields)),
            {
                steady(w.label): w.box.top / screen.size.height
                for w in front
                if w.label and not (w.editable or screen.children(w))
            },
            (screen.picture.sketch if screen.picture else screen.layout) if screen.opaque else None,
        )

    def may_match(self, other: "PageTraits") -> bool:
        """Whether the two agree in activity, overlay and tab, as all screens of one page do."""
        is_same_tab = self.tab == other.tab or not (self.tab and other.tab)
        return is_same_tab and (self.activity, self.is_overlay) == (other.activity, other.is_overlay)

    def has_title_of(self, other: "PageTraits") -> bool:
        """Whether the titles agree, but perhaps for a prefix such as "Error: ". A missing one agrees."""
        one, two = sorted((self.title, other.title), key=len)
        # A heading that scrolls gives its place to the next text.
        is_scrolled = self.scrolls and other.scrolls and not self.is_web_title
        has_moved_up = is_scrolled and (self.title in other.words or other.title in self.words)
        return not one or two == one or two.endswith(f": {one}") or has_moved_up

    def matches(self, other: "PageTraits") -> bool:
        """Whether the two are of one page."""
        if not self.may_match(other):
            return False
        if self.sketch is not None or other.sketch is not None:
            return (
                self.sketch is not None
                and other.sketch is not None
                and _look_alike(self.sketch, other.sketch)
            )
        if not self.has_title_of(other):
            return self._differs_only_by_item(other, self.title, other.title)
        ids = _contained(self.ids, other.ids)
        # Typing brings up suggestions and results, and so may change all else.
        if self.fields & other.fields and self.typed != other.typed:
            return ids >= HALF
        if (
            self.title
            and not self.is_web_title
            and self.title == other.title
            and self.ids == other.ids
            and len(self.ids) >= TELLING
        ):
            return True
        words = max(_contained(self.words, other.words), _contained(self.fixed_words, other.fixed_words))
        says_the_same = words >= SHARED_WORDS and _alike(self.fixed_words, other.fixed_words) >= ALIKE_WORDS
        return ids >= SHARED_IDS and (says_the_same or self._is_scrolled(other))

    def _is_scrolled(self, other: "PageTraits") -> bool:
        shared = self.heights.keys() & other.heights.keys()
        moved = sum(abs(self.heights[word] - other.heights[word]) > MOVED_SHARE for word in shared)
        return self.scrolls and other.scrolls and moved >= MOVED_WORDS

    def is_template_of(self, other: "PageTraits") -> bool:
        """Whether the two say the same, but for the names of the items that were tapped to open them."""
        is_told_apart = self.is_web_title and not self.has_title_of(other)
        if (
            is_told_apart
            or not (self.echoes and other.echoes)
            or _contained(self.ids, other.ids) < SHARED_IDS
        ):
            return False
        pairs = (self.words, other.words), (self.fixed_words, other.fixed_words)
        rests = ((own - self.echoes, others - other.echoes) for own, others in pairs)
        return any(
            len(own & others) >= TELLING and _alike(own, others) >= TEMPLATE_WORDS for own, others in rests
        )

    def has_heading_of(self, other: "PageTraits") -> bool:
        """Whether two screens that have not been scrolled are headed alike, or only by their items' names."""
        if not (self.heading and other.heading) or self.heading in other.words or other.heading in self.words:
            return True
        return self._differs_only_by_item(other, self.heading, other.heading)

    def _differs_only_by_item(self, other: "PageTraits", own_title: str, other_title: str) -> bool:
        """Whether the two are built alike, and their titles are the names of items and not the app's words."""
        own, others = TITLE_BREAK.split(own_title), TITLE_BREAK.split(other_title)
        # As "Add group" and "Add user" do.
        share_a_verb = own[0].split()[:1] == others[0].split()[:1]
        in_one_menu = own[0] in other.words or others[0] in self.words
        return (
            own[1:] == others[1:]
            and not (share_a_verb or in_one_menu)
            and len(self.controls & other.controls) >= TELLING
            and min(_alike(self.fixed_ids, other.fixed_ids), _alike(self.controls, other.controls)) >= ALIKE
        )


def traits_of(screen: Screen) -> PageTraits:
    """The traits of a screen's page."""
    return PageTraits.of(analyse(screen).structure)


def same_page(one: Screen, other: Screen) -> bool:
    """Whether two screens show one page, judged by the two alone."""
    return one.fingerprint == other.fingerprint or traits_of(one).matches(traits_of(other))


def content_of(screen: Screen) -> frozenset[object]:
    """What a screen says and has ticked, less what random typing and a clock would change."""
    labels = (steady(widget.label) for widget in screen.top if not widget.editable)
    return frozenset((*labels, *(widget.box for widget in screen.top if widget.checked)))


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
        """The name of the page that an action led to. Scrolling and typing stay on theirs, however it looks."""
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
            old.matches(new) and _alike(old.words, new.words) > HALF and old.has_heading_of(new)
        )

    def _match(self, traits: PageTraits) -> str | None:
        """The page with the likest of the examples that match."""
        found = (
            (_alike(example.ids, traits.ids) + _alike(example.words, traits.words), page)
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
        return one.is_overlay or _contained(first, second) >= HALF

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


def _ids(widgets: Iterable[Widget]) -> frozenset[str]:
    return frozenset(steady(widget.name) for widget in widgets if widget.lasting_id) - FRAME_IDS


def _words(widgets: Iterable[Widget]) -> frozenset[str]:
    labels = (w.hint if w.editable else w.label for w in widgets if not is_web_view(w))
    return frozenset(_short(labels))


def _short(labels: Iterable[str]) -> Iterator[str]:
    return (steady(label)[:LABEL_LENGTH] for label in labels if label)


def _contained(one: Set[str], other: Set[str]) -> float:
    """The share of the smaller set that the other has too."""
    return len(one & other) / min(len(one), len(other)) if one and other else 1


def _alike(one: Set[str], other: Set[str]) -> float:
    """The share of all their members that both sets have."""
    return len(one & other) / len(one | other) if one or other else 1


def _look_alike(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(map(str.__eq__, one, other)) >= SAME_SKETCH * len(one)
