"""Whether two screens show the same page: one place in an app, whatever data it holds.

tests/analysis/test_real_pages.py names the real screens that the rules for typing and scrolling help.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import Self

from aurora_tui.analysis.cards import steady_name
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_web_view
from aurora_tui.text import steady

SHARED_IDS, SHARED_WORDS = 0.7, 0.8
"""How much of the smaller screen's ids, and of its words, the other must also have."""
SHARED_IDS_AFTER_TYPING = 0.5
"""The same for the ids once something was typed, which brings up suggestions and results."""
ALIKE_WORDS = 0.45
"""How alike the words outside the rows must be, so that a page does not match all that add to it."""
MOVED_WORDS, MOVED_SHARE = 3, 0.02
"""So many words, each this share of the screen higher or lower, show that it was scrolled."""
TEMPLATE_WORDS = 0.7
"""How alike the words of two items' pages must be, once the items' names are left out."""
TELLING = 3
"""So many ids or words are more than the "Back" and "Next" that any page may have."""
SAME_SKETCH = 0.85
"""The share of their cells in which the sketches of one opaque page agree."""
LABEL_LENGTH = 30
"""How many characters of a label are compared."""
FRAME_IDS = frozenset({"content", "action_bar_root", "statusBarBackground", "navigationBarBackground"})
"""The ids that every window has."""


@dataclass(frozen=True)
class PageTraits:
    """What a screen shows of its page. Numbers are left out, and so is whatever was typed."""

    activity: str
    is_overlay: bool
    tab: str
    """The label of the selected tab."""
    title: str
    """The title of its web page, or else of its title bar or dialog."""
    is_web_title: bool
    heading: str
    """Its first text that belongs to no control or row."""
    ids: frozenset[str]
    words: frozenset[str]
    """Its labels and texts, each as a whole."""
    fixed_ids: frozenset[str]
    """The ids outside the rows of lists."""
    fixed_words: frozenset[str]
    """The words outside the rows of lists."""
    controls: frozenset[str]
    """The labels of the controls outside the rows of lists."""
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
        screen, front, in_rows = structure.screen, structure.front, _parts_of_rows(structure)
        fixed = [widget for widget in front if widget not in in_rows]
        labels = (structure.label(w) or w.lasting_id for w in structure.controls if w not in in_rows)
        headings = (w.text for w in structure.loose_texts if w not in in_rows and not screen.children(w))
        return cls(
            activity=screen.activity,
            is_overlay=structure.is_overlay,
            tab=next((steady(structure.label(tab)) for tab in structure.tabs if tab.selected), ""),
            title=steady(structure.document_title or (structure.title.text if structure.title else "")),
            is_web_title=bool(structure.document_title),
            heading=next(_comparable(headings), ""),
            ids=_ids(front),
            words=_words(front),
            fixed_ids=_ids(fixed),
            fixed_words=_words(fixed),
            controls=frozenset(_comparable(labels)),
            has_rows=bool(in_rows),
            scrolls=any(widget.scrollable for widget in front),
            fields=frozenset(widget.lasting_id or widget.hint for widget in structure.fields) - {""},
            typed=hash(frozenset(widget.text for widget in structure.fields)),
            heights=_heights(front, screen),
            sketch=(screen.sketch or screen.layout) if screen.opaque else None,
        )

    def matches(self, other: Self) -> bool:
        """Whether the two are of one page."""
        if not self.may_match(other):
            return False
        if self.sketch is not None or other.sketch is not None:
            return _look_alike(self.sketch, other.sketch)
        if not self.has_title_of(other):
            return False
        shared_ids = containment(self.ids, other.ids)
        if self._is_typed_into(other):
            return shared_ids >= SHARED_IDS_AFTER_TYPING
        if self._has_title_and_ids_of(other) or self._is_emptied(other) or other._is_emptied(self):
            return True
        return shared_ids >= SHARED_IDS and (self._says_the_same(other) or self._is_scrolled(other))

    def may_match(self, other: Self) -> bool:
        """Whether the two agree in activity, overlay and tab, as all screens of one page do."""
        is_same_tab = self.tab == other.tab or not (self.tab and other.tab)
        return is_same_tab and (self.activity, self.is_overlay) == (other.activity, other.is_overlay)

    def has_title_of(self, other: Self) -> bool:
        """Whether the titles agree, but perhaps for a prefix such as "Error: ". A missing one agrees."""
        shorter, longer = sorted((self.title, other.title), key=len)
        is_same = not shorter or longer == shorter or longer.endswith(f": {shorter}")
        return is_same or self._has_title_scrolled_away(other)

    def has_heading_of(self, other: Self) -> bool:
        """Whether two screens that have not been scrolled are headed alike. A missing heading agrees."""
        return (
            not (self.heading and other.heading) or self.heading in other.words or other.heading in self.words
        )

    def is_template_of(self, other: Self) -> bool:
        """Whether the two say the same, but for the names of the items that were tapped to open them."""
        if not (self.echoes and other.echoes) or containment(self.ids, other.ids) < SHARED_IDS:
            return False
        if self.is_web_title and not self.has_title_of(other):
            return False
        pairs = (self.words, other.words), (self.fixed_words, other.fixed_words)
        rests = ((own - self.echoes, others - other.echoes) for own, others in pairs)
        # One word in common may be no more than "Back".
        return any(len(own & others) > 1 and likeness(own, others) >= TEMPLATE_WORDS for own, others in rests)

    def _says_the_same(self, other: Self) -> bool:
        """Whether one has most of the other's words, with or without the rows, and adds little."""
        shared = max(containment(self.words, other.words), containment(self.fixed_words, other.fixed_words))
        return shared >= SHARED_WORDS and likeness(self.fixed_words, other.fixed_words) >= ALIKE_WORDS

    def _is_typed_into(self, other: Self) -> bool:
        """Whether the two have a field in common, and their fields hold different texts."""
        return bool(self.fields & other.fields) and self.typed != other.typed

    def _has_title_and_ids_of(self, other: Self) -> bool:
        """Whether the two have one title bar and just the same ids, so that their other words are data."""
        has_title = bool(self.title) and not self.is_web_title and self.title == other.title
        return has_title and self.ids == other.ids and len(self.ids) >= TELLING

    def _is_emptied(self, full: Self) -> bool:
        """Whether this is the other with its list empty: a short notice stands in place of the rows."""
        if self.has_rows or self.is_overlay or self.is_web_title or not full.has_rows:
            return False
        is_same_frame = self.title == full.title != "" and self.controls <= full.controls
        return is_same_frame and len(self.words - full.words) < TELLING

    def _is_scrolled(self, other: Self) -> bool:
        """Whether both scroll, and several words that they share have moved up or down."""
        shared = self.heights.keys() & other.heights.keys()
        moved = sum(abs(self.heights[word] - other.heights[word]) > MOVED_SHARE for word in shared)
        return self.scrolls and other.scrolls and moved >= MOVED_WORDS

    def _has_title_scrolled_away(self, other: Self) -> bool:
        """Whether what passes for one's title is a text of the other, which has scrolled to the top."""
        may_scroll = self.scrolls and other.scrolls and not self.is_web_title
        return may_scroll and (self.title in other.words or other.title in self.words)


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


def containment(one: Set[str], other: Set[str]) -> float:
    """The share of the smaller set that the other has too. It is 1 if either is empty."""
    return len(one & other) / min(len(one), len(other)) if one and other else 1


def likeness(one: Set[str], other: Set[str]) -> float:
    """The share of all their members that both sets have. It is 1 if both are empty."""
    return len(one & other) / len(one | other) if one or other else 1


def _parts_of_rows(structure: Structure) -> set[Widget]:
    """The widgets in rows, less those of a title bar that takes taps and so has a row's shape."""
    return {
        part
        for row in (*structure.rows, *structure.all_rows)
        if structure.is_listed(row.widget) or not structure.is_in_title_bar(row.widget)
        for part in (row.widget, *row.parts)
    }


def _ids(widgets: Iterable[Widget]) -> frozenset[str]:
    return frozenset(steady_name(widget) for widget in widgets if widget.lasting_id) - FRAME_IDS


def _words(widgets: Iterable[Widget]) -> frozenset[str]:
    return frozenset(_comparable(w.hint if w.editable else w.label for w in widgets if not is_web_view(w)))


def _heights(widgets: Iterable[Widget], screen: Screen) -> dict[str, float]:
    texts = (w for w in widgets if w.label and not (w.editable or screen.children(w)))
    return {steady(text.label): text.box.top / screen.size.height for text in texts}


def _comparable(labels: Iterable[str]) -> Iterator[str]:
    """The start of each label that is not empty, without its numbers."""
    return (steady(label)[:LABEL_LENGTH] for label in labels if label)


def _look_alike(one: str | None, other: str | None) -> bool:
    """Whether both screens are opaque, and their sketches agree in most cells."""
    if one is None or other is None or len(one) != len(other):
        return False
    return sum(map(str.__eq__, one, other)) >= SAME_SKETCH * len(one)
