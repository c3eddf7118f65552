"""A tiny DroidBot trace, with the flaws that real ones have."""

import json
from datetime import datetime, timedelta

from PIL import Image, ImageDraw

APP = "org.example.diary"
BROWSER = "org.example.browser"
LAUNCHER = "com.android.launcher3"
DISPLAY = (360, 640)
PANEL = (360, 780)
"""Taller than the display, so that pictures have a black band."""
START = datetime(2024, 3, 1, 10, 0)
SECONDS_A_STEP = 3

WHOLE = (0, 0, *DISPLAY)
TOP = (40, 100, 320, 160)
MIDDLE = (40, 300, 320, 360)
BOTTOM = (40, 500, 320, 560)

STATES = {
    "home": (f"{LAUNCHER}/.Launcher", "navy", {"Diary": TOP}),
    "welcome": (f"{APP}/.WelcomeActivity", "seagreen", {"Get started": BOTTOM, "Privacy policy": MIDDLE}),
    "list": (f"{APP}/.MainActivity", "white", {"Search": TOP, "Tip of the day": MIDDLE}),
    "scrolled": (f"{APP}/.MainActivity", "ivory", {"Older entries": MIDDLE}),
    "found": (f"{APP}/.MainActivity", "khaki", {"No results": MIDDLE}),
    "tip": (f"{APP}/.TipActivity", "orange", {"Write daily": MIDDLE}),
    "advert": (f"{APP}/.AdActivity", "crimson", {"Install now": BOTTOM}),
    "browser": (f"{BROWSER}/.BrowserActivity", "silver", {"We value your privacy": MIDDLE}),
}
"""Activity, colour and widgets. "Search" is a text field; the others are buttons."""


def view(box):
    return {"bounds": [box[:2], box[2:]]}


def touch(box):
    return {"event_type": "touch", "x": None, "y": None, "view": view(box)}


def scroll(direction):
    return {"event_type": "scroll", "direction": direction, "view": view(WHOLE)}


BACK = {"event_type": "key", "name": "BACK"}
LAUNCH = {"event_type": "intent", "intent": f"am start {APP}/{APP}.WelcomeActivity"}
STOP = {"event_type": "kill_app", "stop_intent": f"am force-stop {APP}"}

STEPS = [
    ("never saved", STOP, "home"),
    ("home", LAUNCH, "welcome"),
    ("welcome", touch(MIDDLE), "browser"),
    *[("browser", touch(MIDDLE), "browser")] * 6,
    ("browser", BACK, "welcome"),
    ("welcome", touch(BOTTOM), "list"),
    ("list", touch(MIDDLE), "tip"),
    ("tip", BACK, "list"),
    ("list", touch(MIDDLE), "advert"),
    ("advert", BACK, "list"),
    ("list", scroll("DOWN"), "scrolled"),
    ("scrolled", scroll("UP"), "lost"),
    ("list", {"event_type": "set_text", "text": "Hello World", "view": view(TOP)}, "found"),
    ("found", {"event_type": "long_touch", "view": view(MIDDLE)}, "list"),
]


def write_trace(folder, steps=STEPS, states=STATES):
    """Write a trace into `folder`, and return it."""
    (folder / "states").mkdir(parents=True)
    (folder / "events").mkdir()
    for number, (name, (activity, colour, widgets)) in enumerate(states.items()):
        tag = _tag(number)
        state = {"tag": tag, "state_str": name, "foreground_activity": activity}
        state |= {"width": PANEL[1], "height": PANEL[0], "views": _views(activity.partition("/")[0], widgets)}
        (folder / "states" / f"state_{tag}.json").write_text(json.dumps(state), encoding="utf-8")
        _picture(colour, widgets).save(folder / "states" / f"screen_{tag}.jpg")
    for number, (start, event, stop) in enumerate(steps):
        tag = _tag(number)
        step = {"tag": tag, "event": event, "start_state": start, "stop_state": stop}
        (folder / "events" / f"event_{tag}.json").write_text(json.dumps(step), encoding="utf-8")
    return folder


def _tag(number):
    return f"{START + timedelta(seconds=SECONDS_A_STEP * number):%Y-%m-%d_%H%M%S}"


def _views(package, widgets):
    root = {"class": "android.widget.FrameLayout", "children": list(range(1, len(widgets) + 1))}
    children = [
        view(box)
        | {"class": f"android.widget.{'EditText' if text == 'Search' else 'Button'}", "text": text}
        | {"clickable": True, "resource_id": f"{package}:id/{text.lower().replace(' ', '_')}"}
        for text, box in widgets.items()
    ]
    return [each | {"package": package} for each in [root | view(WHOLE), *children]]


def _picture(colour, widgets):
    image = Image.new("RGB", PANEL)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, DISPLAY[0] - 1, DISPLAY[1] - 1), colour)
    for text, box in widgets.items():
        draw.rectangle(box, "steelblue")
        draw.text((box[0] + 12, box[1] + 18), text, "white", font_size=20)
    return image
