"""What can be tried on a screen, and how likely each is to show something new."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice, product

from aurora_tui.analysis.controls import is_web_backdrop, spelled_out
from aurora_tui.analysis.lists import family_of, scrolls_sideways
from aurora_tui.analysis.screen import BUTTON_WORDS, ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Box, Point, Widget
from aurora_tui.screen.roles import adapter_of, is_adapter, is_backdrop, takes_taps
from aurora_tui.text import shortened, steady

CANVAS_COLUMNS, CANVAS_ROWS = 4, 8
GROUP_DEPTH = 3
GROUP_SIZE = 4
"""So many like controls, this close together in the hierarchy, are a group such as the days of a month."""
TEMPLATE_WORDS = 3
"""Labels that begin with so many words in common, such as "Open the menu of …", come from one template."""
COLUMNS = 6
NAME_LENGTH = 40
ICON_GRID = 24
"""A drawn icon is known by its place, to this fraction of the display."""
BOTTOM_BAR = 0.85
"""Below this share of its window's height, a control that does not scroll is on a bar."""
BAR_CONTROLS = 3
WAYS_BACK = ("up", "close", "cancel")
WAYS_OUT = (*WAYS_BACK, "decline", "quit")
IN_PLACE = ("sort", "mark", "copy", "undo", "increase", "decrease", "reveal", "retry", "skip_ahead")
"""The meanings of controls that seldom lead to another page."""
SUBMITTING = ("submit", "confirm", "send", "search", "log_in", "sign_up", "next")
OPENING = ("add", "edit", "menu")


class ActionKind(Enum):
    """A way to act, with the words that the log uses for it."""

    TAP = "tap"
    LONG_PRESS = "long-press"
    TYPE = "type in"
    SCROLL_DOWN = "scroll down"
    SCROLL_UP = "scroll up"
    SCROLL_RIGHT = "scroll right"
    SCROLL_LEFT = "scroll left"
    PULL_UP = "pull up"
    ENTER = "press Enter"
    BACK = "go back"
    MENU = "press Menu"
    WAIT = "wait"
    RESTART = "restart the app"


SCROLLS = (ActionKind.SCROLL_DOWN, ActionKind.SCROLL_UP, ActionKind.SCROLL_RIGHT, ActionKind.SCROLL_LEFT)
CandidateKey = tuple[ActionKind, str]


class Promise:
    """How likely each sort of candidate is to show something new, the first time. New pages come first."""

    HALF_FILLED_FORM = 1.4
    TAB = 1.3
    OPENER = 1.2
    FILLED_FORM = 1.2
    CONTROL = 1.0
    BOTTOM_BAR = 0.9
    ONWARD_SCROLL = 0.8
    DRAWN = 0.7
    NAMELESS = 0.6
    ENTER = 0.6
    LOADING = 0.6
    SIDEWAYS_SCROLL = 0.5
    LONG_PRESS = 0.5
    CANVAS_SPOT = 0.4
    EMPTY_FIELD = 0.35
    IN_PLACE = 0.3
    WAY_BACK = 0.15
    FILLED_FIELD = 0.15
    BACKWARD_SCROLL = 0.1
    BACK = 0.1
    LONG_SHOT = 0.04


@dataclass(frozen=True, slots=True)
class Candidate:
    """One thing that the explorer could do on a screen."""

    kind: ActionKind
    promise: float
    target: str = ""
    """A name for what it acts on that is the same on the next visit, and on other pages that have it."""
    family: str = ""
    """A name shared with the candidates that are built alike, such as the rows of one list."""
    area: Box | None = None
    """Where it acts. A touch may land anywhere in it."""
    widget: Widget | None = None
    name: str = ""
    """What the log calls it."""
    needs_filled_form: bool = False
    """Whether it is a form's button once the fields are filled, when it does something else than before."""

    submits: bool = False
    """Whether it says that it submits something."""
    leads_back: bool = False
    """Whether it says that it closes the page or goes up from it."""

    @property
    def key(self) -> CandidateKey:
        """What tells it from the other candidates of its page."""
        return self.kind, self.target


def candidates_on(analysis: ScreenAnalysis, vocabulary: Vocabulary) -> list[Candidate]:
    """All that can be tried on a screen, long shots included."""
    screen = analysis.screen
    found = list(_WidgetCandidates(analysis, vocabulary))
    is_idle = not any(candidate.promise > Promise.LONG_SHOT for candidate in found)
    for line in screen.read:
        if not analysis.layers.is_hidden(line.box.centre):
            spot = _spot(line.box.centre)
            found.append(
                Candidate(ActionKind.TAP, Promise.DRAWN, steady(line.text), "read text", spot, name=line.text)
            )
    for canvas in analysis.canvases:
        found += _on_canvas(analysis, canvas)
    if any(widget.focused and is_filled(widget) for widget in screen.top):
        found.append(Candidate(ActionKind.ENTER, Promise.ENTER))
    if is_idle:
        found.append(Candidate(ActionKind.WAIT, Promise.LOADING))
    whole = _above_keyboard(analysis, screen.top[0].box if screen.top else screen.box)
    return [
        *found,
        *(Candidate(kind, Promise.LONG_SHOT, area=whole) for kind in SCROLLS if whole.area),
        Candidate(ActionKind.BACK, Promise.BACK),
        Candidate(ActionKind.MENU, Promise.LONG_SHOT),
        Candidate(ActionKind.RESTART, Promise.LONG_SHOT),
    ]


def is_filled(widget: Widget) -> bool:
    """Whether a widget is a field with text in it."""
    return widget.editable and widget.text not in ("", widget.hint)


class _WidgetCandidates:
    """The candidates that the hierarchy tells of."""

    def __init__(self, analysis: ScreenAnalysis, vocabulary: Vocabulary) -> None:
        self._analysis, self._vocabulary = analysis, vocabulary
        self._screen, self._structure = analysis.screen, analysis.structure
        self._scroller = self._structure.scroller
        fields = self._structure.fields
        self._is_typing = any(field.focused and is_filled(field) for field in fields)
        self._is_form_filled = bool(fields) and all(map(is_filled, fields))
        self._tab_families = {
            family_of(w, self._screen) for w in self._structure.controls if w.selected and w.lasting_id
        }
        names = (self._name(control).split() for control in self._structure.controls)
        self._templates = Counter(
            tuple(name[:TEMPLATE_WORDS]) for name in names if len(name) > TEMPLATE_WORDS
        )
        self._groups = self._find_groups()

    def __iter__(self) -> Iterator[Candidate]:
        namesakes: Counter[CandidateKey] = Counter()
        for widget in filter(lambda each: each.enabled, self._structure.front):
            for kind, promise in self._offers(widget):
                if area := self._area(widget, kind):
                    candidate = self._candidate(widget, kind, promise, area)
                    namesakes[candidate.key] += 1
                    yield replace(candidate, target=f"{candidate.target} {namesakes[candidate.key]}")
        yield from self._bottom_bar()

    def _candidate(self, widget: Widget, kind: ActionKind, promise: float, area: Box) -> Candidate:
        name = self._name(widget)
        words = "" if widget.editable or kind in SCROLLS else steady(name)
        target = f"{widget.kind}#{widget.lasting_id and steady(widget.name)} {words} {widget.checked}"
        candidate = Candidate(kind, promise, target, self._family(widget, name), area, widget, name)
        if kind is not ActionKind.TAP or promise == Promise.LONG_SHOT:
            return candidate
        if not self._meanings(widget).isdisjoint(WAYS_BACK):
            return replace(candidate, leads_back=True)
        if self._is_form_filled and self._may_submit(widget, name):
            promise = Promise.FILLED_FORM if self._is_typing else Promise.IN_PLACE
            return replace(candidate, promise=promise, target=f"{target} filled", needs_filled_form=True)
        return replace(candidate, submits=self._vocabulary.says(name, SUBMITTING) is not None)

    def _offers(self, widget: Widget) -> Iterator[tuple[ActionKind, float]]:
        screen = self._screen
        if widget.editable:
            empty = Promise.HALF_FILLED_FORM if self._is_typing else Promise.EMPTY_FIELD
            yield ActionKind.TYPE, Promise.FILLED_FIELD if is_filled(widget) else empty
            return
        if takes_taps(widget, screen):
            yield ActionKind.TAP, self._tap_promise(widget)
        elif self._is_loose(widget):
            yield ActionKind.TAP, Promise.LONG_SHOT
        if (adapter_of(widget, screen) or widget).long_clickable and not is_adapter(widget, screen):
            yield ActionKind.LONG_PRESS, Promise.LONG_PRESS
        if widget.scrollable and widget.kind != "Spinner":
            down, up, right, left = SCROLLS
            if scrolls_sideways(widget, screen):
                yield from ((right, Promise.SIDEWAYS_SCROLL), (left, Promise.BACKWARD_SCROLL))
            else:
                yield (
                    down,
                    Promise.ONWARD_SCROLL if self._scroller in (widget, None) else Promise.BACKWARD_SCROLL,
                )
                yield from ((up, Promise.BACKWARD_SCROLL), (right, Promise.BACKWARD_SCROLL))

    def _tap_promise(self, widget: Widget) -> float:
        name, meanings = self._name(widget), self._meanings(widget)
        # What only holds other controls is more often a web page's listener than a button.
        is_holder = not widget.label and self._structure.label(widget) and not self._has_own_words(widget)
        if is_web_backdrop(widget, self._screen) or "language" in meanings:
            return Promise.LONG_SHOT
        is_scrim = self._structure.is_overlay and is_backdrop(widget, self._screen)
        if is_holder or is_scrim or not meanings.isdisjoint(WAYS_OUT):
            return Promise.WAY_BACK
        is_input = widget.checkable or widget.hint or widget.kind.endswith("Spinner")
        is_early = (
            self._structure.fields and not meanings.isdisjoint(SUBMITTING) and self._may_submit(widget, name)
        )
        if widget.selected or is_input or is_early or not meanings.isdisjoint(IN_PLACE):
            return Promise.IN_PLACE
        if widget in self._structure.tabs or family_of(widget, self._screen) in self._tab_families:
            return Promise.TAB
        if not meanings.isdisjoint(OPENING):
            return Promise.OPENER
        return Promise.CONTROL if name else Promise.NAMELESS

    def _meanings(self, widget: Widget) -> set[str]:
        """What a control's label opens with, or failing that what its id mentions."""
        label = self._structure.label(widget)
        said = self._vocabulary.mentions(label) if length(label) <= BUTTON_WORDS else []
        named = self._vocabulary.mentions(spelled_out(widget.lasting_id and widget.name))
        return {mention.meaning for mention in said if mention.start == 0} or {each.meaning for each in named}

    def _may_submit(self, widget: Widget, name: str) -> bool:
        is_button = widget.kind == "Button" and not self._structure.row_of(widget)
        says_so = self._vocabulary.says(name, SUBMITTING) is not None
        return says_so or (is_button and widget.box.bottom > self._structure.fields[0].box.top)

    def _has_own_words(self, widget: Widget) -> bool:
        inner = (part for part in self._screen.descendants(widget) if part.label)
        return any(self._structure.control_of(part) in (widget, None) for part in inner)

    def _is_loose(self, widget: Widget) -> bool:
        """Whether it is a text or picture outside any control. Some listen for touches without saying so."""
        is_leaf = not self._screen.children(widget) and bool(widget.label or "Image" in widget.kind)
        return is_leaf and self._structure.control_of(widget) is None

    def _area(self, widget: Widget, kind: ActionKind) -> Box | None:
        if kind in SCROLLS:
            return area if (area := _above_keyboard(self._analysis, widget.box)).area else None
        point = self._analysis.layers.free_point(widget)
        return _spot(point) if point else None

    def _bottom_bar(self) -> Iterator[Candidate]:
        """A bar along the bottom may be the edge of a sheet, as a mini player or a map's card is."""
        front, screen = self._structure.front, self._screen
        if not front or screen.keyboard or self._structure.is_overlay:
            return
        floor = self._scroller.box.bottom if self._scroller else front[0].box.bottom
        line = BOTTOM_BAR * max(widget.box.bottom for widget in self._structure.controls or front)
        low = [
            w for w in self._structure.controls if w.box.top > min(line, floor - 1) > screen.size.height / 2
        ]
        fixed = [widget for widget in low if not any(each.scrollable for each in screen.ancestors(widget))]
        if len(fixed) >= BAR_CONTROLS:
            bar = Box(0, screen.size.height // 3, screen.size.width, fixed[0].box.centre.y)
            target = f"{len(fixed)} {family_of(fixed[0], screen)}"
            yield Candidate(ActionKind.PULL_UP, Promise.BOTTOM_BAR, target, area=bar, name="the bottom bar")

    def _find_groups(self) -> dict[Widget, str]:
        """The family of each control that has several like it close by, or in one column with it."""
        alike: defaultdict[tuple[object, ...], list[Widget]] = defaultdict(list)
        for control in self._structure.controls:
            build = control.kind, control.box.height
            for holder in islice(self._screen.ancestors(control), GROUP_DEPTH):
                alike["near", holder.index, *build].append(control)
            alike["left", control.box.left, *build].append(control)
            alike["right", control.box.right, *build].append(control)
        families: dict[Widget, str] = {}
        for key, members in sorted(alike.items(), key=lambda group: len(group[1])):
            if len(members) >= GROUP_SIZE:
                name = f"beside {steady(self._name(members[0]))}" if key[0] == "near" else str(key)
                families |= dict.fromkeys(members, name)
        return families

    def _family(self, widget: Widget, name: str) -> str:
        template = tuple(name.split()[:TEMPLATE_WORDS])
        if self._templates[template] >= GROUP_SIZE:
            return " ".join(template)
        if row := self._structure.row_of(widget):
            place = (
                steady(widget.name)
                if widget.lasting_id
                else widget.box.centre.x * COLUMNS // self._screen.size.width
            )
            has_tick = any(part.checkable for part in (row.widget, *row.parts))
            return f"{widget.kind} {place} in {row.family} {has_tick}"
        return self._groups.get(widget, f"{widget.kind} {steady(name)}")

    def _name(self, widget: Widget) -> str:
        label = widget.description if widget.scrollable else self._structure.label(widget)
        return shortened(label or (widget.lasting_id and widget.name), NAME_LENGTH)


def _on_canvas(analysis: ScreenAnalysis, canvas: Box) -> Iterator[Candidate]:
    screen = analysis.screen
    box = _above_keyboard(analysis, canvas)
    width, height = box.width // CANVAS_COLUMNS, box.height // CANVAS_ROWS
    if not (width and height):
        return
    for column, row in product(range(CANVAS_COLUMNS), range(CANVAS_ROWS)):
        left, top = box.left + column * width, box.top + row * height
        cell = Box(left, top, left + width, top + height)
        yield Candidate(ActionKind.TAP, Promise.CANVAS_SPOT, f"canvas {column},{row}", "canvas", cell)
    for kind in (ActionKind.LONG_PRESS, *SCROLLS):
        yield Candidate(kind, Promise.BACKWARD_SCROLL, "canvas", area=box)
    if not screen.read:
        return  # Until the text has been read, its letters would pass for icons.
    for icon in analysis.icons:
        x, y = at = icon.box.centre
        if canvas.contains(at):
            place = f"icon {x * ICON_GRID // screen.size.width},{y * ICON_GRID // screen.size.height}"
            yield Candidate(ActionKind.TAP, Promise.DRAWN, place, "icon", _spot(at), name="a drawn icon")


def _spot(point: Point) -> Box:
    return Box(point.x, point.y, point.x + 1, point.y + 1)


def _above_keyboard(analysis: ScreenAnalysis, box: Box) -> Box:
    keyboard, box = analysis.screen.keyboard, box.intersection(analysis.screen.box)
    return box._replace(bottom=min(box.bottom, keyboard.top)) if keyboard else box
