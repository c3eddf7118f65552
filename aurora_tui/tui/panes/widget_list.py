"""The screen's widgets in words, for what the picture is too coarse to tell."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from aurora_tui.screen import Box, Screen, Widget
from aurora_tui.screen.masking import MASK
from aurora_tui.tui.text import plain

MOST_WIDGETS = 200


class WidgetList(OptionList):
    @dataclass
    class Pointed(Message):
        box: Box | None

    def __init__(self) -> None:
        super().__init__(classes="box")
        self.border_title = "Widgets"
        self._listed: list[Widget] | None = None

    def show(self, screen: Screen) -> None:
        listed = [widget for widget in screen.top + screen.read if _worth_listing(widget, screen)]
        if listed == self._listed:
            return
        self._listed = listed
        self.border_subtitle = str(len(listed)) if listed else "picture only"
        self.set_options(_describe(widget, screen) for widget in listed[:MOST_WIDGETS])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        # The screen may have changed since the key was pressed.
        if self._listed and self.highlighted is not None:
            self.post_message(self.Pointed(self._listed[self.highlighted].box))

    def on_blur(self) -> None:
        self.highlighted = None
        self.post_message(self.Pointed(None))


def _worth_listing(widget: Widget, screen: Screen) -> bool:
    if not widget.box.area or widget.interactive:
        return bool(widget.box.area)
    owner = next((above for above in screen.ancestors(widget) if above.interactive), None)
    return bool(widget.label.strip()) and not (owner and _namer(owner, screen) is widget)


def _namer(widget: Widget, screen: Screen) -> Widget:
    """A row or a Compose button has no label of its own, and goes by its first child's."""
    if widget.label or widget.scrollable:
        return widget
    return next((below for below in screen.descendants(widget) if below.label.strip()), widget)


def _describe(widget: Widget, screen: Screen) -> Content:
    namer = _namer(widget, screen)
    label = MASK if namer.password and namer.text not in ("", namer.hint) else namer.label
    role, colour = _role(widget)
    detail = widget.name or ("" if label else widget.kind)
    words = [plain(label)] if label else []
    return Content.assemble((f"{role:<7}", colour), Content(" ").join([*words, plain(detail, "dim")]))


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
