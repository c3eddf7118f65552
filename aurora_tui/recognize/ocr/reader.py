"""Supplies widgets from the picture where the hierarchy is silent."""

import json
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache

from aurora_tui.errors import RunError
from aurora_tui.recognize.models.cache import cache_folder
from aurora_tui.recognize.ocr.lines import Fractions, LineReader, TextLine
from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.silhouette import SYSTEM_BACKDROPS
from aurora_tui.screen.windows import SYSTEM_UI
from aurora_tui.workspace.files import write_atomically

READ_CLASS = "android.widget.TextView"
CACHED_SCREENS = 512
CACHE_NAME = "ocr-v1"

Lines = tuple[TextLine, ...]


class ScreenReader:
    """Adds OCR text to screens.

    It loads its networks on first use and remembers recent screens, and threads may share it.
    """

    def __init__(self, *, on_disk: bool = False) -> None:
        """`on_disk` keeps the text between runs. It is for saved screens: a phone's may show secrets."""
        self._folder = cache_folder() / CACHE_NAME if on_disk else None
        self._engine: LineReader | None = None
        self._reading = threading.Lock()
        self._remembering = threading.Lock()
        self._known: LRUCache[str, Lines] = LRUCache(CACHED_SCREENS)

    def read(self, screen: Screen) -> Screen:
        """The screen with `read` filled in, unless it already is or there is no picture."""
        if screen.read or screen.picture is None:
            return screen
        key = screen.fingerprint if screen.opaque else f"{screen.fingerprint}-{screen.picture.digest}"
        lines = self._recall(key)
        if lines is None:
            with self._reading:
                # Another thread may have read this very screen while we waited.
                lines = self._recall(key)
                if lines is None:
                    self._engine = self._engine or LineReader()
                    lines = self._engine.lines(screen.picture.image(), _unknown_text_filter(screen))
                    self._remember(key, lines)
        return with_lines(screen, lines)

    def _recall(self, key: str) -> Lines | None:
        with self._remembering:
            lines = self._known.get(key)
        if lines is None and self._folder:
            with suppress(OSError, ValueError, TypeError):
                rows = json.loads((self._folder / f"{key}.json").read_bytes())
                return tuple(TextLine(text, tuple(box), confidence) for text, box, confidence in rows)
        return lines

    def _remember(self, key: str, lines: Lines) -> None:
        with self._remembering:
            self._known[key] = lines
        if self._folder:
            with suppress(RunError):  # A cache that cannot be written only costs time.
                write_atomically(self._folder / f"{key}.json", json.dumps(lines))


def with_lines(screen: Screen, lines: Iterable[TextLine]) -> Screen:
    """The screen with `read` set to those of `lines` that its hierarchy does not already give."""
    is_unknown = _unknown_text_filter(screen)
    widgets = (
        Widget(_pixels(line.box, screen), READ_CLASS, line.text, package=screen.package)
        for line in lines
        if is_unknown(line.box)
    )
    return replace(screen, read=tuple(widgets))


def _unknown_text_filter(screen: Screen) -> Callable[[Fractions], bool]:
    """A test for lines in the top window, away from known text, the keyboard and the system bars."""
    window = screen.top[0].box if screen.top and not screen.opaque else screen.box
    covered = [widget.box for widget in screen.top if _is_never_read(widget, screen)]
    covered += [
        widget.box
        for widget in screen.widgets
        if widget.parent is None and widget.package == SYSTEM_UI and widget not in screen.top[:1]
    ]
    if screen.keyboard:
        covered.append(screen.keyboard)

    def is_unknown(box: Fractions) -> bool:
        centre = _pixels(box, screen).centre
        return window.contains(centre) and not any(known.contains(centre) for known in covered)

    return is_unknown


def _is_never_read(widget: Widget, screen: Screen) -> bool:
    # A field may show a password, unless it is empty: then all that it shows is its label.
    if widget.password or widget.name in SYSTEM_BACKDROPS or (widget.editable and widget.label):
        return True
    # A WebView's text is only its title.
    return bool(widget.text.strip()) and not screen.children(widget) and "WebView" not in widget.kind


def _pixels(box: Fractions, screen: Screen) -> Box:
    width, height = screen.size
    return Box(round(box[0] * width), round(box[1] * height), round(box[2] * width), round(box[3] * height))
