"""Words from an app, a file or a model, made fit to show."""

import re

from textual.content import Content

UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters drive the terminal, direction marks reorder a line, lone surrogates cannot be sent."""
LONGEST = 500


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return UNSAFE.sub("\N{REPLACEMENT CHARACTER}", line if len(line) <= LONGEST else f"{line[:LONGEST]}…")


def plain(text: str, style: str = "") -> Content:
    """Text that is never read as markup."""
    return Content.styled(one_line(text), style) if style else Content(one_line(text))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def clock_time(seconds: float) -> str:
    minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def spread(left: Content, right: Content, width: int) -> Content:
    """One line, in which `left` gives way to `right`."""
    room = max(width - right.cell_length - 1, 1)
    return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right)
