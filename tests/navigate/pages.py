"""Still screens, written in a line or two."""

from dataclasses import replace

from aurora_tui.screen import Box, Screen, Size, Widget

SIZE = Size(540, 960)
DIALOG = Box(40, 200, 500, 760)
PACKAGE = "org.sample.app"
ROW = 60


def text(label, **more):
    return Widget(Box(0, 0, 0, 0), "android.widget.TextView", label, package=PACKAGE, **more)


def button(label="", id="", **more):
    made = text(label, clickable=True, resource_id=id, **more)
    return replace(made, class_name="android.widget.Button")


def field(hint="", value="", id="", **more):
    return replace(button(value, id, hint=hint, **more), class_name="android.widget.EditText")


def page(*parts, window=Box(0, 0, *SIZE), activity="Main", kind="FrameLayout"):  # noqa: B008
    """The parts lie one under another, unless they have a box. A text stands for a button."""
    widgets = [Widget(window, f"android.widget.{kind}", package=PACKAGE, index=0)]
    for place, part in enumerate(parts):
        widget = button(part) if isinstance(part, str) else part
        top = window.top + (2 + place) * ROW
        box = widget.box if widget.box.area else Box(window.left + 20, top, window.right - 20, top + ROW - 8)
        widgets.append(replace(widget, box=box, index=place + 1, parent=0))
    return Screen(SIZE, None, tuple(widgets), activity=f"{PACKAGE}/{PACKAGE}.{activity}")


def dialog(*parts):
    return page(*parts, window=DIALOG)


def placed(widget, *box):
    return replace(widget, box=Box(*box))


def at(screen, name):
    return next(w for w in screen.widgets if name in (w.text, w.hint, w.name)).box.centre
