"""The attributes of the widget that the tester points at."""

from textual.content import Content

from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import selector_for
from aurora_tui.tui.panes.facts import Facts
from aurora_tui.tui.panes.live.widget_list import shown_label
from aurora_tui.tui.text import plain, set_titles

STATES = (
    "clickable",
    "long_clickable",
    "scrollable",
    "checkable",
    "checked",
    "selected",
    "focused",
    "password",
)
WHILE_RUNNING = "Point at a widget, on the phone or in the list. Pause to drive the phone yourself."
WHILE_AT_REST = {
    "click": "tap or type (or ↑↓, then enter)",
    "drag": "swipe (or shift+arrows)",
    "l b r": "long-press, back, rotate",
    "w E": "save, edit a heuristic",
}


class Inspector(Facts):
    """The box that shows a widget's attributes, or else what the tester can do."""

    def __init__(self) -> None:
        super().__init__()
        self.selector = ""

    def advise(self, *, at_rest: bool) -> None:
        """Say what the tester can do, while no widget is pointed at."""
        self.selector = ""
        set_titles(self, "You have the phone" if at_rest else "Widget", "")
        keys = {key: Content(does) for key, does in WHILE_AT_REST.items()}
        self.show(keys if at_rest else {"": plain(WHILE_RUNNING, "dim")})

    def inspect(self, widget: Widget, screen: Screen, *, at_rest: bool) -> None:
        """Show a widget's selector and attributes."""
        self.selector = str(selector_for(widget, screen)) if widget in screen.top else ""
        self.border_title = plain(widget.kind if self.selector else "Read from the picture")
        enter = ["enter types" if widget.editable else "enter taps"] if at_rest else []
        self.border_subtitle = " · ".join(enter + (["c copies", "p writes"] if self.selector else []))
        states = [state for state in STATES if getattr(widget, state)] + (
            [] if widget.enabled else ["disabled"]
        )
        left, top, right, bottom = widget.box
        self.show(
            {
                "selector": plain(self.selector, "bold $text-primary"),
                "text": plain(shown_label(widget) if widget.text else ""),
                "desc": plain(widget.description),
                "hint": plain(widget.hint),
                "id": plain(widget.resource_id),
                "state": Content(" ".join(states)),
                "bounds": Content(f"[{left},{top}][{right},{bottom}]"),
                "class": plain(widget.class_name if self.selector else ""),
            }
        )
