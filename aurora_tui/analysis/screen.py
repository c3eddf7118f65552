"""One screen as a person sees it: what is in front, what is covered, and what looks like a button."""

from __future__ import annotations

import re
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache

from aurora_tui.analysis.controls import (
    NAVIGATION_BAR,
    Control,
    find_controls,
    is_backdrop,
    spelled_out,
)
from aurora_tui.analysis.vocabulary import length
from aurora_tui.screen import Box, Point, Screen

if TYPE_CHECKING:
    from aurora_tui.analysis.fields.slots import Slot
    from aurora_tui.analysis.pixels import Icon, Pixels

CACHED_VIEWS = 16
DIALOG_AREA = 0.8
DIALOG_IDS = frozenset(
    {"parentPanel", "alertTitle", "buttonPanel", "touch_outside", "design_bottom_sheet", "resolver_list"}
)
DRAWN_KINDS = ("WebView", "SurfaceView", "TextureView")
LIT = 200
DIMMED = 150
"""A scrim leaves white no brighter than this."""
TITLE_BAR = 0.11
LOWEST_TITLE = 0.08
"""Where the middle of a title bar may be, as a share of the height."""
HEADINGS = 0.3
"""Loose text above this share of the height is more often a heading than a link."""
CENTRED = 0.04
COLOURFUL = 40
FULL_WIDTH = 0.97
PIN_DOTS, PASSWORD_DOTS = 4, 6
PROSE_WORDS = 5
BUTTON_WORDS = 7
QUESTION_WORDS = 60
"""A longer text is a document, of which only the title and the questions ask anything."""
QUESTION_MARKS = ("?", "\uff1f")
SENTENCE = re.compile(r".+?(?:[.!?](?=\s)|[\n\u3002\uff1f]|$)", re.DOTALL)
AMOUNT = r"(?:[$€£¥₹₽₩]|\b(?:usd|eur|chf|rmb))\s?\d[\d.,]*|\d[\d.,]*\s?(?:[$€£¥₹₽₩元]|usd\b|eur\b)"
PRICE = re.compile(AMOUNT, re.IGNORECASE)
RECURRING_PRICE = re.compile(
    rf"(?:{AMOUNT})\s?(?:/|per |a |al |par |pro |por )\s?(?:mo|week|wk|year|yr|mes|mês|año|an\b|jahr|月|年)",
    re.IGNORECASE,
)

# How likely a tap is to do what the text says.
ON_BUTTON, PLAIN_TEXT, HEADING, TITLE, PROSE = 1.0, 0.85, 0.6, 0.45, 0.3


class ScreenAnalysis:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.controls = find_controls(screen)
        self._frames: dict[Box, Box | None] = {}

    @cached_property
    def in_front(self) -> tuple[Control, ...]:
        """The controls that are neither behind a scrim nor under the keyboard."""
        keyboard = self.screen.keyboard
        return tuple(
            control
            for control in self.controls
            if not (control.read and control in self._dimmed)
            and not (keyboard and keyboard.contains(control.box.centre))
        )

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """All that the screen says, apart from what was typed."""
        return tuple(text for control in self.in_front if control.role != "field" for text in control.texts)

    @cached_property
    def question(self) -> tuple[str, ...]:
        """What a dialog asks, without its buttons."""
        prose = [
            text
            for control in self.in_front
            for text in control.texts
            if len(text) > 1
            and (control.role == "text" or (control.role == "button" and length(text) > BUTTON_WORDS))
        ]
        if sum(map(length, prose)) <= QUESTION_WORDS:
            return tuple(prose)
        title, *rest = (sentence.strip() for text in prose for sentence in SENTENCE.findall(text))
        return (title, *(sentence for sentence in rest if sentence.endswith(QUESTION_MARKS)))

    @cached_property
    def is_dialog(self) -> bool:
        top = self.screen.top
        if top and top[0].box.area < DIALOG_AREA * self.screen.box.area:
            return True
        return any(widget.name in DIALOG_IDS for widget in top) or bool(self._dimmed)

    @cached_property
    def is_drawn(self) -> bool:
        """Whether much of it is a canvas or a web page of which the hierarchy says nothing."""
        screen = self.screen
        return screen.opaque or any(
            widget.kind.endswith(DRAWN_KINDS)
            and is_backdrop(widget, screen)
            and not any(inner.label for inner in screen.descendants(widget))
            for widget in screen.top
        )

    @cached_property
    def has_wordless_button(self) -> bool:
        """A wide button without text may have its words in a picture."""
        return any(
            control.role == "button"
            and not control.texts
            and not any(inner.label for inner in self.screen.descendants(control.widget))
            and control.box.width > 2 * control.box.height
            and control.box.width > self.screen.size.width / 5
            for control in self.in_front
        )

    @cached_property
    def activity_words(self) -> str:
        return spelled_out(self.screen.activity.rpartition(".")[2])

    @cached_property
    def has_recurring_price(self) -> bool:
        return any(map(RECURRING_PRICE.search, self.texts))

    @cached_property
    def icons(self) -> tuple[Icon, ...]:
        """Those that are no letter of a text and no key of the keyboard."""
        if self.pixels is None:
            return ()
        lettered = [w.box for w in (*self.screen.top, *self.screen.read) if len(w.text.strip()) > 1]
        lettered = [box for box in lettered if box.height < self.screen.size.height / 4]
        lettered += filter(None, [self.screen.keyboard])
        window = self.screen.top[0].box if self.screen.top else self.screen.box
        return tuple(
            icon
            for icon in self.pixels.icons
            if window.contains(icon.box.centre) and not any(box.contains(icon.box.centre) for box in lettered)
        )

    @cached_property
    def hidden_texts(self) -> list[Box]:
        """Where the picture shows a password's dots. Fewer, in the middle, would be a pager's."""
        return [
            dots.box
            for dots in (self.pixels.dotted_lines if self.pixels else ())
            if dots.is_tight
            and dots.count >= (PASSWORD_DOTS if self.across(dots.box) > 1 / 3 else PIN_DOTS)
            and self.across(dots.box) < 2 / 3
            and self.height_of(dots.box) > TITLE_BAR
        ]

    @cached_property
    def pager_marks(self) -> list[Box]:
        lines = self.pixels.dotted_lines if self.pixels else ()
        return [dots.box for dots in lines if self.is_centred(dots.box)]

    @cached_property
    def has_pager(self) -> bool:
        names = (f"{widget.kind} {widget.name}".lower() for widget in self.screen.top)
        return any("pager" in name for name in names) or bool(self.pager_marks)

    @cached_property
    def pixels(self) -> Pixels | None:
        if self.screen.picture is None:
            return None
        from aurora_tui.analysis.pixels import Pixels

        return Pixels(self.screen.picture)

    @cached_property
    def slots(self) -> list[Slot]:
        """Those between the title bar and the navigation bar."""
        if self.pixels is None:
            return []
        from aurora_tui.analysis.fields.slots import find_slots

        slots = find_slots(self.pixels, self.screen.size, [line.box for line in self.screen.read])
        return [slot for slot in slots if LOWEST_TITLE < self.height_of(slot.box) < NAVIGATION_BAR]

    def slot_at(self, text: Box) -> Slot | None:
        around = (slot for slot in self.slots if slot.box.contains(text.centre))
        return min(around, key=lambda slot: slot.box.area, default=None)

    def prominence(self, control: Control) -> float:
        if control.role != "text":
            return ON_BUTTON
        if self.is_prose(control):
            return PROSE
        height = self.height_of(control.box) if self.across(control.box) < 2 / 3 else 1
        if height < TITLE_BAR:
            return TITLE
        frame = self.frame(control.box) if control.read else None
        # A band right across the screen is a button only if its words are in the middle.
        if frame and (frame.width < FULL_WIDTH * self.screen.size.width or self.across(control.box) > 1 / 3):
            return ON_BUTTON
        return PLAIN_TEXT if control.read and height > HEADINGS else HEADING

    def frame(self, text: Box) -> Box | None:
        """The button or field that is drawn around a line of text."""
        if text not in self._frames:
            self._frames[text] = self.pixels.frame(text) if self.pixels else None
        return self._frames[text]

    def is_prose(self, control: Control) -> bool:
        """Whether a line read from the picture carries on from a long one just above it."""
        box = control.box
        return control.read and any(
            other.read
            and other.box.top < box.top - box.height / 2
            and box.top - other.box.bottom < box.height / 5
            and other.box.left < box.right
            and box.left < other.box.right
            and length(other.label) >= PROSE_WORDS
            and not self.frame(control.box)
            for other in self.controls
        )

    def under(self, point: Point) -> list[Control]:
        """What takes a tap at this point, and any loose text there."""
        takers = [c for c in self.controls if c.role != "text" and c.box.contains(point)]
        texts = [c for c in self.controls if c.role == "text" and _reach(c).contains(point)]
        return sorted(takers, key=lambda control: (control.box.area, -control.widget.index))[:1] + texts

    def height_of(self, box: Box) -> float:
        """How far down its centre is, from 0 to 1."""
        return box.centre.y / self.screen.size.height

    def is_coloured(self, box: Box) -> bool:
        return self.pixels is not None and self.pixels.colourfulness(box) > COLOURFUL

    def is_centred(self, box: Box) -> bool:
        return abs(self.across(box) - 1 / 2) < CENTRED

    def across(self, box: Box) -> float:
        return box.centre.x / self.screen.size.width

    @cached_property
    def _dimmed(self) -> frozenset[Control]:
        lines = [control for control in self.controls if control.read]
        if not lines or self.pixels is None:
            return frozenset()
        brightness = {line: self.pixels.brightness(line.box) for line in lines}
        lit = [line.box for line in lines if brightness[line] >= LIT and len(line.label) > 1]
        if not lit:
            return frozenset()
        # Grey text between bright lines is a dark theme's, not a covered screen's.
        top, bottom = min(box.top for box in lit), max(box.bottom for box in lit)
        dim = [line for line in lines if brightness[line] <= DIMMED and not top < line.box.centre.y < bottom]
        return frozenset(dim if len(dim) > 1 else ())


_analyses: LRUCache[tuple[str, bool], ScreenAnalysis] = LRUCache(CACHED_VIEWS)
_views_lock = Lock()


def analyse(screen: Screen) -> ScreenAnalysis:
    """Shared, so that the guard and the heuristics study each screen once, however often it is seen."""
    key = screen.fingerprint, bool(screen.read)
    with _views_lock:
        analysis = _analyses.get(key)
        if analysis is None or not _show_the_same(analysis.screen, screen):
            analysis = _analyses[key] = ScreenAnalysis(screen)
        analysis.screen = screen
        return analysis


def _show_the_same(one: Screen, other: Screen) -> bool:
    return one is other or (one.picture, one.read, one.widgets) == (other.picture, other.read, other.widgets)


def _reach(control: Control) -> Box:
    """A button that is only drawn reaches beyond its words."""
    box = control.box
    if not control.read:
        return box
    return Box(
        box.left - box.height, box.top - box.height // 3, box.right + box.height, box.bottom + box.height // 3
    )
