"""Dialogs, menus, sheets and drawers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from aurora_tui.virtual.kit.views import (
    CENTRE,
    END,
    FILL,
    START,
    WRAP,
    Column,
    Overlay,
    Reaction,
    Row,
    Scroll,
    Stack,
    Text,
    View,
)

Choices = Mapping[str, Reaction]
"""Labels, and what each does after closing the overlay."""

DIALOG_WIDTH = 312


@dataclass
class Dialog(Overlay):
    """Any content in the middle of the display. `content` is called again after every change."""

    content: Callable[[], View]
    _: KW_ONLY
    cancelable: bool = True

    def view(self) -> View:
        return panel([self.content()])


@dataclass
class Alert(Overlay):
    """A dialog with a title, a message or other content, and a row of buttons."""

    title: str
    body: str | Callable[[], View]
    buttons: Choices
    """The buttons from left to right; the last is the positive one."""
    _: KW_ONLY
    cancelable: bool = True

    def view(self) -> View:
        title = Text(self.title, 22, id="alertTitle")
        body = (
            Text(self.body, color="muted", id="android:id/message")
            if isinstance(self.body, str)
            else self.body()
        )
        return panel(
            [
                Column([Row([title], id="title_template")], padding=(24, 24, 24, 16), id="topPanel"),
                Stack([Column([body], padding=(24, 0))], id="contentPanel"),
                button_bar(self.buttons),
            ]
        )


@dataclass
class Menu(Overlay):
    """A pop-up list of choices, which opens at the view that was tapped."""

    items: Choices
    _: KW_ONLY
    width: int = 200
    popup = True

    def view(self) -> View:
        rows = [
            Row(
                [Text(label, 16, id="title", max_lines=1)],
                height=48,
                padding=(16, 0),
                on_tap=on_tap,
                dismisses=True,
            )
            for label, on_tap in self.items.items()
        ]
        items = Scroll(rows, height=WRAP, id="menu_list", class_name="android.widget.ListView")
        return Stack(
            [items], width=self.width, padding=(0, 8), background="raised", border="divider", radius=4
        )


@dataclass
class Sheet(Overlay):
    """A bottom sheet."""

    content: Callable[[], View]

    def view(self) -> View:
        return sheet(self.content())


@dataclass
class Drawer(Overlay):
    """A navigation drawer."""

    content: Callable[[], View]

    def view(self) -> View:
        menu = Scroll([self.content()], id="design_navigation_view")
        return _with_outside(Stack([menu], width=296, height=FILL, background="raised", id="navigation_view"))


def panel(children: Sequence[View | None]) -> View:
    """A dialog's rounded surface, which scrolls where the display is too low for it."""
    return Scroll(
        children,
        width=DIALOG_WIDTH,
        height=WRAP,
        gravity=(CENTRE, CENTRE),
        background="raised",
        radius=28,
        id="parentPanel",
    )


def sheet(content: View) -> View:
    """A bottom sheet's surface around some content. A tap above it closes it."""
    grip = View(width=32, height=4, background="outline", radius=2, description="Drag handle")
    body = Scroll(
        [grip, content], height=WRAP, gap=16, align=CENTRE, padding=(0, 16), id="design_bottom_sheet"
    )
    foot = View(width=FILL, height=28, gravity=(START, END), background="raised", silent=True)
    body.background, body.radius = "raised", 28
    return _with_outside(Stack([foot, body], gravity=(START, END)))


def button_bar(buttons: Choices) -> View:
    """A dialog's row of buttons, each of which also closes it."""
    row = [
        Text(
            label,
            color="primary",
            weight="medium",
            align=CENTRE,
            max_lines=1,
            height=48,
            padding=(12, 0),
            id=f"android:id/button{len(buttons) - place}",
            class_name="android.widget.Button",
            on_tap=on_tap,
            dismisses=True,
        )
        for place, (label, on_tap) in enumerate(buttons.items())
    ]
    return Row(row, justify=END, padding=(8, 16, 16, 12), id="buttonPanel")


def _with_outside(content: Stack) -> View:
    """The window of a sheet or a drawer, which fills the display and closes on a tap beside the content."""
    outside = View(width=FILL, height=FILL, id="touch_outside", dismisses=True)
    return Stack([outside, content], height=FILL, id="coordinator")
