"""The screen's widgets in words, for what the picture is too coarse to tell."""

from textual.content import Content

from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.masking import MASK
from aurora_tui.screen.roles import namer_of
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.pointing import notable_widgets
from aurora_tui.tui.text import plain, set_titles


class WidgetList(Rows[Widget]):
    """The list of a screen's widgets.

    Its cursor shows only once the tester points, and goes when that widget does.
    """

    def __init__(self) -> None:
        super().__init__("Widgets", self._describe_widget)
        self._shown: Screen | None = None

    def on_mount(self) -> None:
        self.show(())

    @property
    def pointed(self) -> Widget | None:
        """The widget that the tester points at, or None."""
        return self.item if self.has_class("-pointing") else None

    def list_widgets(self, screen: Screen) -> None:
        """List a screen's widgets, and go on pointing at the same one if it is still there."""
        widgets, pointed = notable_widgets(screen), self.pointed
        self._shown = screen
        if widgets != self.items or not widgets:
            alike = (at for at, widget in enumerate(widgets) if pointed and _is_same(widget, pointed))
            place = next(alike, None)
            self.set_class(place is not None, "-pointing")
            self.show(widgets, place or 0, empty="Only the picture tells what is here.")

    def point_at(self, point: Point) -> None:
        """Point at the widget at a place on the screen, or at none."""
        under = (item for item in reversed(self.items) if item.box.contains(point))
        widget = min(under, key=lambda item: item.box.area, default=None)
        if widget is None:
            self.stop_pointing()
        elif widget is not self.pointed:
            self.move_to(self.items.index(widget))

    def stop_pointing(self) -> None:
        """Hide the cursor."""
        self.remove_class("-pointing")
        set_titles(self, subtitle="")
        self.post_message(Rows.Moved(self))

    def move_to(self, place: int) -> None:
        self.add_class("-pointing")
        super().move_to(place)

    def action_move(self, by: int) -> None:
        """Move the cursor. The first key only shows it."""
        super().action_move(by if self.pointed else 0)

    def _position(self) -> str:
        return super()._position() if self.pointed else ""

    def _describe_widget(self, widget: Widget, _width: int) -> Content:
        assert self._shown
        label = shown_label(namer_of(widget, self._shown))
        role, colour = _role(widget)
        detail = widget.name or ("" if label else widget.kind)
        words = [plain(label)] if label else []
        return Content.assemble((f"{role:<7}", colour), Content(" ").join([*words, plain(detail, "dim")]))


def shown_label(widget: Widget) -> str:
    """A widget's label, or a mask if it is a password field with text in it."""
    return MASK if widget.password and widget.has_own_text else widget.label


def _is_same(one: Widget, other: Widget) -> bool:
    return (one.class_name, one.resource_id, one.box) == (other.class_name, other.resource_id, other.box)


def _role(widget: Widget) -> tuple[str, str]:
    if widget.editable:
        return "field", "$text-accent"
    if widget.checkable:
        return "on" if widget.checked else "off", "$text-accent"
    if widget.scrollable:
        return "scroll", "$text-secondary"
    if widget.interactive:
        return "tap", "$text-secondary"
    return "ocr" if widget.index < 0 else "text" if widget.text else "image", "dim"
