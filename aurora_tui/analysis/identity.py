"""Whether two screens show the same page: one place in an app, whatever data it holds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.screen import Screen, Widget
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
TEMPLATE_WORDS = 0.7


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
    has_rows: bool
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
            bool(in_rows),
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
        ids = containment(self.ids, other.ids)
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
        if self._is_emptied(other) or other._is_emptied(self):
            return True
        words = max(containment(self.words, other.words), containment(self.fixed_words, other.fixed_words))
        says_the_same = words >= SHARED_WORDS and likeness(self.fixed_words, other.fixed_words) >= ALIKE_WORDS
        return ids >= SHARED_IDS and (says_the_same or self._is_scrolled(other))

    def _is_emptied(self, full: "PageTraits") -> bool:
        """Whether this is the other with its list empty: a short notice stands in place of the rows."""
        if self.has_rows or self.is_overlay or self.is_web_title or not full.has_rows:
            return False
        is_same_frame = self.title == full.title != "" and self.controls <= full.controls
        return is_same_frame and len(self.words - full.words) < TELLING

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
            or containment(self.ids, other.ids) < SHARED_IDS
        ):
            return False
        pairs = (self.words, other.words), (self.fixed_words, other.fixed_words)
        rests = ((own - self.echoes, others - other.echoes) for own, others in pairs)
        return any(
            len(own & others) >= TELLING and likeness(own, others) >= TEMPLATE_WORDS for own, others in rests
        )

    def has_heading_of(self, other: "PageTraits") -> bool:
        """Whether two screens that have not been scrolled are headed alike, or only by their items' names."""
        if not (self.heading and other.heading) or self.heading in other.words or other.heading in self.words:
            return True
        return self._differs_only_by_item(other, self.heading, other.heading)

    def _differs_only_by_item(self, other: "PageTraits", own_title: str, other_title: str) -> bool:
        """Whether the two are built alike, and titled by items' names and not in the app's words."""
        own, others = TITLE_BREAK.split(own_title), TITLE_BREAK.split(other_title)
        # As "Add group" and "Add user" do.
        share_a_verb = own[0].split()[:1] == others[0].split()[:1]
        in_one_menu = own[0] in other.words or others[0] in self.words
        return (
            own[1:] == others[1:]
            and not (share_a_verb or in_one_menu)
            and len(self.controls & other.controls) >= TELLING
            and min(likeness(self.fixed_ids, other.fixed_ids), likeness(self.controls, other.controls))
            >= ALIKE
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


def _ids(widgets: Iterable[Widget]) -> frozenset[str]:
    return frozenset(steady(widget.name) for widget in widgets if widget.lasting_id) - FRAME_IDS


def _words(widgets: Iterable[Widget]) -> frozenset[str]:
    labels = (w.hint if w.editable else w.label for w in widgets if not is_web_view(w))
    return frozenset(_short(labels))


def _short(labels: Iterable[str]) -> Iterator[str]:
    return (steady(label)[:LABEL_LENGTH] for label in labels if label)


def containment(one: Set[str], other: Set[str]) -> float:
    """The share of the smaller set that the other has too."""
    return len(one & other) / min(len(one), len(other)) if one and other else 1


def likeness(one: Set[str], other: Set[str]) -> float:
    """The share of all their members that both sets have."""
    return len(one & other) / len(one | other) if one or other else 1


def _look_alike(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(map(str.__eq__, one, other)) >= SAME_SKETCH * len(one)
