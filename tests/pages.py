"""Screens made of a few named parts, for code that reads only the hierarchy."""

from dataclasses import replace

from aurora_tui.screen import Box, Screen, Size, Widget

APP = "org.example.diary"
SIZE = Size(400, 800)
WHOLE = Box(0, 0, *SIZE)
DIALOG = Box(40, 300, 360, 500)


def text(words, name="", **more):
    return Widget(WHOLE, "android.widget.TextView", words, resource_id=name and f"{APP}:id/{name}", **more)


def button(words, **more):
    return replace(text(words, words.lower(), clickable=True, **more), class_name="android.widget.Button")


def field(name, words="", **more):
    return replace(text(words, name, hint=name.title(), **more), class_name="android.widget.EditText")


def window(*parts, frame=WHOLE, package=APP, first=0):
    """The parts are stacked from the top of the frame, 40 pixels each."""
    root = Widget(frame, "android.widget.FrameLayout", package=package, index=first)
    boxes = (Box(frame.left, top, frame.right, top + 40) for top in range(frame.top, SIZE.height, 40))
    return root, *(
        replace(part, box=box, package=package, index=first + place, parent=first)
        for place, (part, box) in enumerate(zip(parts, boxes, strict=False), 1)
    )


def page(*parts, activity="Main", frame=WHOLE, package=APP):
    widgets = window(*parts, frame=frame, package=package)
    return Screen(SIZE, None, widgets, activity=f"{package}/{package}.{activity}")


def log_in(*more, email=""):
    parts = text("Welcome back", "title"), field("email", email), field("password"), button("Continue")
    return page(*parts, *more, activity="LogIn")


def named(title, *more):
    """One page of an app that has a single activity."""
    return page(text(title, title.lower()), button(f"{title}_action"), *more)
