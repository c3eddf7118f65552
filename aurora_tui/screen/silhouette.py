"""A screen's layout without its content: blue for text, green for other components."""

from collections.abc import Iterator

from PIL import Image

from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

BLUE = (0, 0, 255)
GREEN = (0, 255, 0)
CONTAINERS = ("Layout", "ViewGroup", "ScrollView", "ListView", "GridView", "RecyclerView", "ViewPager")
SYSTEM_BACKDROPS = ("statusBarBackground", "navigationBarBackground")
BACKDROP_AREA = 0.5
"""The share of the screen above which a plain view is taken for a background or a scrim."""


def draw_silhouette(screen: Screen, size: tuple[int, int] | None = None) -> Image.Image:
    """Draw the top window on black, at the screen's own size unless another is given."""
    width, height = size or screen.size
    canvas = Image.new("RGB", (width, height))
    # Text goes last, so that words on a picture stay visible.
    for widget in sorted(_components(screen), key=_is_text):
        box = widget.box.scaled(width / screen.size.width, height / screen.size.height)
        canvas.paste(BLUE if _is_text(widget) else GREEN, box)
    return canvas


def _components(screen: Screen) -> Iterator[Widget]:
    for widget in screen.top:
        if _is_text(widget) or not (screen.children(widget) or _is_backdrop(widget, screen)):
            yield widget
    window = screen.top[0].box if screen.top else screen.box
    yield from (widget for widget in screen.read if window.contains(widget.box.centre))


def _is_text(widget: Widget) -> bool:
    return bool(widget.text.strip() or widget.hint.strip())


def _is_backdrop(widget: Widget, screen: Screen) -> bool:
    if widget.name in SYSTEM_BACKDROPS:
        return True
    if widget.kind.endswith(CONTAINERS):
        return not widget.clickable or widget.box.area > BACKDROP_AREA * screen.box.area
    return widget.kind == "View" and widget.box.area > BACKDROP_AREA * screen.box.area
