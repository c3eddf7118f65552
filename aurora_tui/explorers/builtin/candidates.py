"""What can be tried on a screen."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice, product

from aurora_tui.analysis.controls import is_web_backdrop
from aurora_tui.analysis.screen import analyse
from aurora_tui.screen import Box, Point, Screen, Widget
from aurora_tui.screen.roles import adapter_of, is_adapter, takes_taps
from aurora_tui.text import shortened

PAGERS = ("ViewPager", "HorizontalScrollView", "Gallery")
CANVASES = ("SurfaceView", "TextureView", "WebView", ".View")
CANVAS_AREA = 0.25
CANVAS_COLUMNS, CANVAS_ROWS = 4, 8
STRIP_SHAPE = 2.5
"""Something this much wider than it is tall scrolls sideways."""
KIN_DEPTH = 3
"""Widgets are of one family if they and this many of their ancestors have the same classes and ids."""
WIDTH_STEP = 16
NAME_LENGTH = 40
NUMBER = re.compile(r"\d+")
WAY_OUT = re.compile(
    r"(navigate up|(go )?back|close|cancel|decline|exit|quit|zurück|schließen|abbrechen|ablehnen"
    r"|retour|fermer|annuler|refuser|atrás|volver|cerrar|cancelar|rechazar|voltar|fechar"
    r"|返回|关闭|取消|拒绝|退出)",
    re.IGNORECASE,
)
ICON_GRID = 24
"""A drawn icon is known by its place, to this fraction of the display."""
SPOTS = tuple(product((0.5, 0.15, 0.85), repeat=2))
"""Where to touch a widget, as fractions of it, the centre first."""


class ActionKind(Enum):
    TAP = "tap"
    LONG_PRESS = "long-press"
    TYPE = "type in"
    SCROLL_DOWN = "scroll down"
    SCROLL_UP = "scroll up"
    SCROLL_RIGHT = "scroll right"
    SCROLL_LEFT = "scroll left"
    ENTER = "press Enter"
    BACK = "go back"
    MENU = "press Menu"
    WAIT = "wait"
    RESTART = "restart the app"


SCROLLS = (ActionKind.SCROLL_DOWN, ActionKind.SCROLL_UP, ActionKind.SCROLL_RIGHT, ActionKind.SCROLL_LEFT)


class Promise:
    """How likely each sort of move is to show something new, the first time."""

    EMPTY_FIELD = 1.4
    TAB = 1.3
    CONTROL = 1.0
    READ_TEXT = 0.8
    DRAWN_ICON = 0.8
    TOGGLE = 0.6
    ONWARD_SCROLL = 0.6
    SUBMIT = 0.6
    LONG_PRESS = 0.6
    LOADING = 0.6
    CANVAS_SPOT = 0.4
    CHOSEN_CONTROL = 0.3
    WAY_OUT = 0.25
    FILLED_FIELD = 0.2
    BACKWARD_SCROLL = 0.15
    BACK = 0.15
    LONG_SHOT = 0.04


@dataclass(frozen=True, slots=True)
class Candidate:
    kind: ActionKind
    promise: float
    family: str = ""
    """Shared by widgets that are built alike, such as the rows of one list."""
    member: str = ""
    """Tells it from the rest of its family, on this visit and the next."""
    area: Box | None = None
    """Where it acts. A touch may land anywhere in it."""
    widget: Widget | None = None
    name: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind.value, self.family, self.member


def canvases(screen: Screen) -> list[Box]:
    """The large parts of a screen of which the hierarchy says nothing."""
    described = [widget.box.centre for widget in screen.top if widget.label]
    surfaces = [
        widget.box
        for widget in screen.top
        if widget.class_name.endswith(CANVASES)
        and widget.box.area >= CANVAS_AREA * screen.box.area
        and not screen.children(widget)
        and not any(map(widget.box.contains, described))
    ]
    return surfaces or ([screen.top[0].box if screen.top else screen.box] if screen.opaque else [])


def candidates_on(screen: Screen) -> list[Candidate]:
    candidates = list(_Widgets(screen).candidates())
    idle = not any(candidate.promise > Promise.LONG_SHOT for candidate in candidates)
    for line in screen.read:
        if not _under_keyboard(screen, line.box.centre):
            area = _spot(line.box.centre)
            candidates.append(
                Candidate(ActionKind.TAP, Promise.READ_TEXT, _steady(line.text), "", area, name=line.text)
            )
    for canvas in canvases(screen):
        candidates += _canvas_moves(screen, canvas)
        candidates += _icon_moves(screen, canvas)
    if any(widget.focused and is_filled(widget) for widget in screen.top):
        candidates.append(Candidate(ActionKind.ENTER, Promise.SUBMIT))
    if idle:
        candidates.append(Candidate(ActionKind.WAIT, Promise.LOADING))
    whole = _above_keyboard(screen, screen.top[0].box if screen.top else screen.box)
    return [
        *candidates,
        *(Candidate(kind, Promise.LONG_SHOT, area=whole) for kind in SCROLLS if whole.area),
        Candidate(ActionKind.BACK, Promise.BACK),
        Candidate(ActionKind.MENU, Promise.LONG_SHOT),
        Candidate(ActionKind.RESTART, Promise.LONG_SHOT),
    ]


def is_filled(widget: Widget) -> bool:
    return widget.editable and widget.text not in ("", widget.hint)


class _Widgets:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._shown = [widget for widget in screen.top if widget.box.intersection(screen.box).area]
        self._touchable = [widget for widget in self._shown if takes_taps(widget, screen)]
        self._tab_families = {self._family(widget) for widget in self._touchable if widget.selected}
        self._namesakes: Counter[tuple[str, str]] = Counter()

    def candidates(self) -> Iterator[Candidate]:
        for widget in self._shown:
            offers = list(self._offers(widget)) if widget.enabled else []
            if not offers:
                continue
            family, name = self._family(widget), self._name(widget)
            steady = "" if widget.editable or widget.scrollable else _steady(name)
            self._namesakes[family, steady] += 1
            member = f"{steady}/{self._namesakes[family, steady]}/{widget.checked}"
            whole, spot = _above_keyboard(self._screen, widget.box), self._free_spot(widget)
            for kind, promise in offers:
                area = whole if kind in SCROLLS else spot
                if area and area.area:
                    yield Candidate(kind, promise, family, member, area, widget, name)

    def _offers(self, widget: Widget) -> Iterator[tuple[ActionKind, float]]:
        if widget.editable:
            yield ActionKind.TYPE, Promise.FILLED_FIELD if is_filled(widget) else Promise.EMPTY_FIELD
            return
        if takes_taps(widget, self._screen):
            yield ActionKind.TAP, self._tap_promise(widget)
        elif self._is_loose(widget):
            yield ActionKind.TAP, Promise.LONG_SHOT
        if (adapter_of(widget, self._screen) or widget).long_clickable and not is_adapter(
            widget, self._screen
        ):
            yield ActionKind.LONG_PRESS, Promise.LONG_PRESS
        if widget.scrollable and widget.kind != "Spinner":
            sideways = (
                widget.class_name.endswith(PAGERS) or widget.box.width > STRIP_SHAPE * widget.box.height
            )
            down, up, right, left = SCROLLS
            yield right if sideways else down, Promise.ONWARD_SCROLL
            yield left if sideways else up, Promise.BACKWARD_SCROLL
            yield down if sideways else right, Promise.BACKWARD_SCROLL

    def _tap_promise(self, widget: Widget) -> float:
        if is_web_backdrop(widget, self._screen):
            return Promise.LONG_SHOT
        if widget.selected:
            return Promise.CHOSEN_CONTROL
        if WAY_OUT.fullmatch(self._name(widget)):
            return Promise.WAY_OUT
        if widget.checkable:
            return Promise.TOGGLE
        return (
            Promise.TAB
            if self._tab_families and self._family(widget) in self._tab_families
            else Promise.CONTROL
        )

    def _is_loose(self, widget: Widget) -> bool:
        """A text or picture outside any control. Some listen for touches without saying so."""
        if self._screen.children(widget) or not (widget.label or "Image" in widget.kind):
            return False
        return not any(takes_taps(above, self._screen) for above in self._screen.ancestors(widget))

    def _free_spot(self, widget: Widget) -> Box | None:
        """A point of the widget that neither the keyboard nor a smaller control takes."""
        box = widget.box.intersection(self._screen.box)
        rivals = [other.box for other in self._touchable if other.box.area < box.area]
        for x, y in SPOTS:
            point = Point(box.left + int(box.width * x), box.top + int(box.height * y))
            if not _under_keyboard(self._screen, point) and not any(
                rival.contains(point) for rival in rivals
            ):
                return _spot(point)
        return None

    def _family(self, widget: Widget) -> str:
        line = (widget, *islice(self._screen.ancestors(widget), KIN_DEPTH))
        # Compose and Flutter build everything of nameless views, so there the width must tell.
        width = "" if widget.lasting_id else widget.box.width // WIDTH_STEP
        return "<".join(f"{each.kind}#{each.lasting_id and each.name}" for each in line) + f"/{width}"

    def _name(self, widget: Widget) -> str:
        by_id = widget.lasting_id and widget.name
        # A field's own text may be a secret, and a list's first text changes as it scrolls.
        if widget.editable or widget.scrollable:
            return widget.hint or widget.description or by_id
        labels = (each.label for each in (widget, *self._screen.descendants(widget)) if not each.editable)
        return shortened(next(filter(None, labels), by_id), NAME_LENGTH)


def _canvas_moves(screen: Screen, canvas: Box) -> Iterator[Candidate]:
    box = _above_keyboard(screen, canvas.intersection(screen.box))
    width, height = box.width // CANVAS_COLUMNS, box.height // CANVAS_ROWS
    if not (width and height):
        return
    for column, row in product(range(CANVAS_COLUMNS), range(CANVAS_ROWS)):
        left, top = box.left + column * width, box.top + row * height
        cell = Box(left, top, left + width, top + height)
        yield Candidate(ActionKind.TAP, Promise.CANVAS_SPOT, "canvas", f"{column},{row}", cell)
    yield Candidate(ActionKind.LONG_PRESS, Promise.BACKWARD_SCROLL, "canvas", area=box)
    yield from (Candidate(kind, Promise.BACKWARD_SCROLL, "canvas", area=box) for kind in SCROLLS)


def _icon_moves(screen: Screen, canvas: Box) -> Iterator[Candidate]:
    # Until the text has been read, its letters would pass for icons.
    for icon in analyse(screen).icons if screen.read else ():
        x, y = at = icon.box.centre
        if canvas.contains(at):
            state = f"icon {x * ICON_GRID // screen.size.width},{y * ICON_GRID // screen.size.height}"
            yield Candidate(ActionKind.TAP, Promise.DRAWN_ICON, state, area=_spot(at), name="a drawn icon")


def _steady(name: str) -> str:
    """A name without the counts and times that change by themselves."""
    return NUMBER.sub("0", name)


def _spot(point: Point) -> Box:
    return Box(point.x, point.y, point.x + 1, point.y + 1)


def _under_keyboard(screen: Screen, point: Point) -> bool:
    return screen.keyboard is not None and screen.keyboard.contains(point)


def _above_keyboard(screen: Screen, box: Box) -> Box:
    return box.intersection(
        Box(0, 0, screen.size.width, (screen.keyboard or Box(0, screen.size.height, 0, 0)).top)
    )
