"""Hierarchies written as nested calls, on a display of 400 by 800 pixels."""

from dataclasses import replace

from PIL import Image

from aurora_tui.screen import Box, Picture, Screen, Size, Widget

APP = "org.example.shop"
SIZE = Size(400, 800)
WHOLE = (0, 0, *SIZE)


def node(kind, box, *children, id="", **more):
    class_name = kind if "." in kind else f"android.widget.{kind}"
    return Widget(Box(*box), class_name, resource_id=id, **more), children


def view(box, *children, **more):
    return node("android.view.View", box, *children, **more)


def web_view(title, *children):
    return node("android.webkit.WebView", WHOLE, *children, text=title, scrollable=True)


def line(top, height=40):
    return 0, top, SIZE.width, top + height


def text(words, top, **more):
    return node("TextView", line(top), text=words, **more)


def button(words, top, **more):
    return node("Button", line(top), text=words, clickable=True, **more)


def window(*children, box=WHOLE, package=APP):
    return node("FrameLayout", box, *children, package=package)


def screen_of(*windows, size=SIZE, picture=None):
    widgets, waiting = [], [(each, None) for each in reversed(windows)]
    while waiting:
        (widget, children), parent = waiting.pop()
        package = widget.package if parent is None else widgets[parent].package
        waiting += [(child, len(widgets)) for child in reversed(children)]
        widgets.append(replace(widget, index=len(widgets), parent=parent, package=package))
    return Screen(size, picture, tuple(widgets), activity=f"{APP}/{APP}.Main")


def page(*children, picture=None):
    return screen_of(window(*children), picture=picture)


def lit(box):
    """A picture that is white in a box, and dimmed around it."""
    image = Image.new("RGB", SIZE, "grey")
    image.paste("white", box)
    return Picture.from_image(image)


def labels(widgets):
    return [widget.label for widget in widgets if widget.label]
