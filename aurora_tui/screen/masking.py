"""Take secrets out of a screen before it is stored or shown to anyone else."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from aurora_tui.screen.picture import Picture
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

DOT = "•"
MASK = DOT * 8
COVER = (128, 128, 128)
MASKED_PREFIX = 4
"""The least number of a secret's first characters that are masked when an ellipsis cuts off the rest."""


def mask_text(text: str, secrets: Collection[str]) -> str:
    """The text with each secret masked, even if escaped for JSON, HTML or a URL, or cut by an ellipsis."""
    return _pattern(frozenset(secrets)).sub(MASK, text) if text and any(secrets) else text


def masked(screen: Screen, secrets: Collection[str] = ()) -> Screen:
    """The screen with `secrets` and what password fields hold hidden, in its hierarchy and picture."""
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
    description, hint = mask_text(widget.description, secrets), mask_text(widget.hint, secrets)
    if (text, description, hint) == (widget.text, widget.description, widget.hint):
        return widget
    return replace(widget, text=text, description=description, hint=hint)


@lru_cache(maxsize=16)
def _pattern(secrets: frozenset[str]) -> re.Pattern[str]:
    def whole(secret: str) -> str:
        start, rest = secret[:MASKED_PREFIX], secret[MASKED_PREFIX:]
        return "".join([*map(_spellings, start), *(f"(?:{_spellings(each)}|(?=…))" for each in rest)])

    return re.compile("|".join(map(whole, sorted(filter(None, secrets), key=len, reverse=True))))


def _spellings(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    in_url = "".join(f"%{byte:02x}" for byte in character.encode())
    units = character.encode("utf-16-be").hex(" ", 2).split()
    in_json = "".join(rf"\\u{unit}" for unit in units)
    plain = "[ +]" if character == " " else rf"\\?{re.escape(character)}"
    return rf"(?:(?i:{in_url}|{in_json})|&#?\w{{2,7}};|{plain})"
