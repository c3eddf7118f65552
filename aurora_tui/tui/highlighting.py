"""Colours for property files and their diffs."""

import re
from collections.abc import Iterable, Iterator

from textual.content import Content

from aurora_tui.tui.text import harmless

TOML = re.compile(
    r"""(?P<table>^\s*\[\w+\])|(?P<key>[\w.]+(?=\s*=))|(?P<comment>#.*)"""
    r"""|'''(?P<long>.*?)'''|'(?P<line>[^']*)'?|(?P<words>"(?:\\.|[^"\\])*"?)"""
)
LANGUAGE = re.compile(
    r"""(?P<text>"(?:\\.|[^"\\])*")|(?P<id>#[\w.:/-]+)|(?P<name>\$\w+)|(?P<number>\b\d[\d.]*\b)"""
    r"|(?P<verb>^(?:long press|scroll to|hide keyboard|wait for|stop \w+|maybe \w+|let|tap|type|press|swipe"
    r"|rotate|restart|launch|wait|assert|if)\b|\b(?:no|not|and|or|then|else|into|every)\b)"
)
COLOURS = {
    "table": "text-primary",
    "key": "text-secondary",
    "comment": "foreground-darken-3",
    "verb": "text-primary",
    "text": "text-success",
    "id": "text-accent",
    "name": "text-warning",
    "number": "text-warning",
}
"""The theme's variable for each kind of token."""
DIFF_COLOURS = {"+": "$text-success", "-": "$text-error", "@": "dim"}


def coloured_spans(line: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and colour of each token of a line.

    It takes one line at a time, so that a half-typed file is coloured too.
    """
    for token in TOML.finditer(line):
        if (kind := token.lastgroup) in ("line", "long"):
            start = token.start(kind)
            for word in LANGUAGE.finditer(token[kind]):
                yield start + word.start(), start + word.end(), COLOURS[word.lastgroup or ""]
        elif kind in COLOURS:
            yield *token.span(), COLOURS[kind]


def highlighted(toml: str) -> Content:
    """A property file, coloured."""
    lines = []
    for line in map(harmless, toml.splitlines()):
        content = Content(line)
        for start, end, colour in coloured_spans(line):
            content = content.stylize(f"${colour}", start, end)
        lines.append(content)
    return Content("\n").join(lines)


def highlighted_diff(diff: Iterable[str]) -> Content:
    """A diff, coloured, without the two lines that name the file."""
    lines = [harmless(line) for line in diff][2:]
    return Content("\n").join(Content.assemble((line, DIFF_COLOURS.get(line[:1], ""))) for line in lines)
