"""Small drawn screens whose pictures and hierarchies agree."""

from dataclasses import replace

from PIL import Image, ImageDraw, ImageFont

from aurora_tui.screen import Box, Picture, Screen, Size, Widget
from aurora_tui.screen.readers.uiautomator import write_uiautomator

SIZE = Size(270, 480)


def mockup(parts, app="com.example.shop", clock="9:41"):
    image = Image.new("RGB", SIZE, "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    pen.text((230, 1), clock, "black", font)
    widgets = [Widget(Box(0, 0, *SIZE), "android.widget.FrameLayout", package=app, index=0)]
    for widget in parts:
        fills = {"Button": "skyblue", "ImageView": "tomato", "Switch": "teal", "EditText": "gainsboro"}
        pen.rectangle(widget.box, fills.get(widget.kind))
        pen.text((widget.box.left + 4, widget.box.top + 4), widget.text, "black", font)
        widgets.append(replace(widget, package=app, index=len(widgets), parent=0))
    return Screen(SIZE, Picture.from_image(image), tuple(widgets), activity=f"{app}/{app}.Main")


def part(kind, box, text="", **more):
    return Widget(Box(*box), f"android.widget.{kind}", text, **more)


def login(variant=0, password="", hint="Password", **options):
    top = 120 + 6 * variant
    return mockup(
        [
            part("TextView", (90, top - 60, 200, top - 30), "Sign in"),
            part("EditText", (20, top, 250, top + 30), "Email", hint="Email"),
            part("EditText", (20, top + 45, 250, top + 75), password or hint, hint=hint, password=True),
            part("Button", (20, top + 95, 250, top + 125), "Log in"),
            part("TextView", (60, top + 140, 220, top + 165), "Forgot password?"),
        ],
        **options,
    )


def settings(variant=0, **options):
    names = [
        "Notifications",
        "Sound",
        "Vibrate",
        "Dark theme",
        "Sync on Wi-Fi",
        "Enable backup",
        "Auto update",
    ]
    parts = [part("TextView", (10, 25, 120, 55), "Settings")]
    for row, name in enumerate(names):
        top = 70 + 55 * row + variant
        parts += [part("TextView", (10, top, 150, top + 25), name), part("Switch", (220, top, 255, top + 20))]
    return mockup(parts, **options)


def gallery(variant=0, **options):
    tops = range(40 + variant, 400, 140)
    tiles = [part("ImageView", (x, y, x + 120, y + 125)) for y in tops for x in (10, 140)]
    return mockup([part("TextView", (10, 22, 120, 39), "Albums"), *tiles], **options)


def bare(screen):
    return Screen(screen.size, screen.picture)


def write(screen, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(screen.picture.data)
    if screen.widgets:
        path.with_suffix(".xml").write_bytes(write_uiautomator(screen))
    return path
