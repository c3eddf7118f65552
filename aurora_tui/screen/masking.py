"""Take secrets out of a text or a screen, before it is stored or shown to anyone else."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from aurora_tui.screen.box import Box
from aurora_tui.screen.captions import holds_secret
from aurora_tui.screen.picture import Picture
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.secrets import Secrets
from aurora_tui.screen.widget import Widget
from aurora_tui.secrecy.known import Span, is_word, known_spans, resembles
from aurora_tui.secrecy.names import CACHED_TEXTS, names_in
from aurora_tui.secrecy.shown import shown_spans

DOT = "•"
MASK = DOT * 8
COVER = (128, 128, 128)
DIGITS = re.compile(r"\d{4}")
FEWEST_BOXES = 4
"""A keypad's row has fewer digits, and masking one would tell the PIN."""
QUOTES = ('"', "'")


def mask_text(text: str, secrets: Collection[str]) -> str:
    """The text with `secrets` masked, and whatever else is a key, a token or a code by its form or name."""
    return _masked_text(text, frozenset(secrets))


def mask_code(source: str, secrets: Collection[str]) -> str:
    """A property or a Python file with `secrets` masked, in such a way that it can still be loaded.

    A number becomes 0, and a plain word is masked only where it is all of a quoted text.
    """
    for start, end in reversed(_merged(known_spans(source, secrets))):
        found = source[start:end]
        is_quoted = source[:start].endswith(QUOTES) and source[end:].lstrip("\\").startswith(QUOTES)
        if is_quoted or not is_word(found):
            source = source[:start] + ("0" if found.isdecimal() else MASK) + source[end:]
    return source


def masked(screen: Screen, secrets: Secrets) -> Screen:
    """The screen with its secrets masked in the hierarchy, and painted over in the picture."""
    known, legible = frozenset(secrets), secrets.legible(screen)
    boxes = {box.index for box in _boxes_with_secret(screen.widgets, known)}
    widgets = tuple(
        replace(widget, text=DOT) if widget.index in boxes else _masked_widget(widget, legible, known)
        for widget in screen.widgets
    )
    lines = tuple(_masked_line(line, legible, known) for line in legible.read)
    pairs = zip(screen.widgets + legible.read, widgets + lines, strict=True)
    if not (exposed := [old.box for old, new in pairs if new is not old]):
        return screen
    picture = screen.picture and _painted(screen.picture, exposed)
    return replace(screen, picture=picture, widgets=widgets, read=lines if screen.read else ())


def _boxes_with_secret(widgets: Sequence[Widget], secrets: frozenset[str]) -> Iterator[Widget]:
    """The widgets of each row that shows a secret with one character in a box."""
    single = (widget for widget in widgets if len(widget.text) == 1 and widget.text.isalnum())
    for _, group in groupby(single, lambda widget: widget.box.top):
        if len(row := list(group)) >= FEWEST_BOXES and "".join(box.text for box in row) in secrets:
            yield from row


def _masked_widget(widget: Widget, screen: Screen, secrets: frozenset[str]) -> Widget:
    if not widget.label:
        return widget
    old = widget.text, widget.description, widget.hint
    text, description, hint = (each and _masked_text(each, secrets) for each in old)
    if holds_secret(widget, screen):
        text, description = text and MASK, description.replace(widget.label, MASK)
    if (text, description, hint) == old:
        return widget
    return replace(widget, text=text, description=description, hint=hint)


def _masked_line(line: Widget, screen: Screen, secrets: frozenset[str]) -> Widget:
    """A line that OCR read, masked whole if it has a secret in it, which may be misread."""
    # OCR may drop the spaces that tell a name from its value.
    has_code = DIGITS.search(line.text) and any(name.kind == "sure" for name in names_in(line.text))
    is_exposed = has_code or _masked_widget(line, screen, secrets) is not line
    if line.text != MASK and (is_exposed or any(resembles(line.text, secret) for secret in secrets)):
        return replace(line, text=MASK)
    return line


@lru_cache(CACHED_TEXTS)
def _masked_text(text: str, secrets: frozenset[str]) -> str:
    # Both kinds are found in the text as it is, or one could cut the other in two and leave half of it.
    for start, end in reversed(_merged([*known_spans(text, secrets), *shown_spans(text)])):
        text = text[:start] + MASK + text[end:]
    return text


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _painted(picture: Picture, boxes: Iterable[Box]) -> Picture:
    image = picture.image()
    for box in boxes:
        image.paste(COVER, box)
    return Picture.from_image(image)
