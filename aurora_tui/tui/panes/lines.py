"""Lines of text, each drawn once. Most of what a tab shows it has shown before, if at another height."""

from collections.abc import Hashable

from textual.cache import LRUCache
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widget import Widget

LINES_KEPT = 512

_drawn = LRUCache[Hashable, Strip](LINES_KEPT)


def strip_of(widget: Widget, line: Content, width: int, style: Style) -> Strip:
    """A line as a widget draws it, padded to a width."""
    key = type(widget), widget.app.theme, line.plain, tuple(line.spans), width, style
    if (strip := _drawn.get(key)) is None:
        strip = _drawn[key] = Visual.to_strips(widget, line, width, 1, style, pad=True)[0]
    return strip
