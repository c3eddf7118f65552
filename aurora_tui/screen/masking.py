"""Take secrets out of a screen before it is stored or shown to anyone else."""

from collections.abc import Collection
from dataclasses import replace

from aurora_tui.screen.picture import Picture
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

DOT = "•"
MASK = DOT * 8
COVER = (128, 128, 128)


def mask_text(text: str, secrets: Collection[str]) -> str:
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, MASK)
    return text


def masked(screen: Screen, secrets: Collection[str] = ()) -> Screen:
    """Hide `secrets` and whatever password fields hold, in the hierarchy and in the picture."""
    widgets = tuple(_masked_widget(widget, secrets) for widget in screen.widgets)
    read = tuple(_masked_widget(widget, secrets) for widget in screen.read)
    exposed = [
        old.box for old, new in zip(screen.widgets + screen.read, widgets + read, strict=True) if old != new
    ]
    if not exposed:
        return screen
    picture = screen.picture
    if picture:
        image = picture.image()
        for box in exposed:
            image.paste(COVER, box)
        picture = Picture.from_image(image)
    return replace(screen, picture=picture, widgets=widgets, read=read)


def _masked_widget(widget: Widget, secrets: Collection[str]) -> Widget:
    if not widget.label:
        return widget
    # Android shows the last character typed for a moment, and an empty field reports its hint as text.
    typed = widget.password and widget.text.strip(DOT) and widget.text != widget.hint
    text = MASK if typed and (DOT in widget.text or widget.hint) else mask_text(widget.text, secrets)
    description = mask_text(widget.description, secrets)
    if (text, description) == (widget.text, widget.description):
        return widget
    return replace(widget, text=text, description=description)
