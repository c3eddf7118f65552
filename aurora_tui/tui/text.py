"""Words from an app, a file or a model, made fit to show."""

import re

from textual.content import Content
from textual.geometry import Region
from textual.widget import Widget

from aurora_tui.text import shortened

UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Characters never to show.

Control characters drive the terminal, direction marks reorder a line, and half surrogates cannot be sent.
"""
JOINERS = re.compile(r"[\u200d\ufe0f]")
"""Characters that join emoji, which are dropped.

Terminals disagree on how wide the result is, and the rest of the line would shift.
"""
LONGEST = 500


def harmless(text: str) -> str:
    """A text without the characters that could disturb a terminal."""
    return UNSAFE.sub("\N{REPLACEMENT CHARACTER}", JOINERS.sub("", text.expandtabs(4)))


def one_line(text: str) -> str:
    """A text as one harmless line, of limited length."""
    return harmless(shortened(" ".join(text.split()), LONGEST))


def plain(text: str, style: str = "") -> Content:
    """A text as one line of content, which is never read as markup."""
    return Content.styled(one_line(text), style) if style else Content(one_line(text))


def minute_of(time: str) -> str:
    """A time in ISO 8601 as its day and minute."""
    return time[: len("2025-01-06T09:00")].replace("T", " ")


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with `left` and `right` at its ends. `left` is cut if they do not fit."""
    room = max(width - right.cell_length - 1, 1)
    return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right)


def set_titles(
    box: Widget, title: Content | str | None = None, subtitle: Content | str | None = None
) -> None:
    """Set a box's title or subtitle, and draw that edge again if it differs.

    Textual's own setters draw the whole box again, with all that is in it, even if nothing has changed.
    """
    width, height = box.outer_size
    for name, words, y in (("border_title", title, 0), ("border_subtitle", subtitle, height - 1)):
        content = Content(words) if isinstance(words, str) else words
        if content is not None and (getattr(box, name) or "") != content.markup:
            setattr(box, f"_{name}", content)
            box.refresh(Region(0, y, width, 1).translate(-box.content_offset))
