"""Tells whether two screens are the same one, whatever the status bar says or the file is called."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from aurora_tui.errors import InputError
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.files import find_pictures, load_screen

STATUS_BAR = 0.045
"""The status bar's greatest height, as a share of the picture's longer side."""
NAME = re.compile(r"([0-9a-f]{10})-([0-9a-f]{10})")


class Identity(NamedTuple):
    """A hash of a screen's pixels and one of its content. Screens that share either are duplicates."""

    pixels: str
    content: str

    @classmethod
    def of(cls, screen: Screen) -> Self:
        """The identity of a screen, which must have a picture."""
        if screen.picture is None:
            raise InputError("A screen without a picture cannot be saved.")
        image = screen.picture.image()
        top = min(round(max(image.size) * STATUS_BAR), image.height - 1)
        pixels = _digest(image.crop((0, top, *image.size)).tobytes())
        if screen.opaque:
            return cls(pixels, pixels)
        widgets = [(w.class_name, w.resource_id, w.box, _shown(w), w.checked, w.selected) for w in screen.top]
        return cls(pixels, _digest(ascii((screen.activity, widgets, screen.picture.sketch)).encode()))

    @classmethod
    def parse(cls, name: str) -> Self | None:
        """The identity that a file's stem spells, if it spells one."""
        match = NAME.fullmatch(name)
        return cls(*match.groups()) if match else None

    @property
    def name(self) -> str:
        """The stem of the screen's files."""
        return f"{self.pixels}-{self.content}"


def _shown(widget: Widget) -> str | bool:
    # A file name must not be a hash against which passwords can be tried.
    return widget.has_own_text if widget.editable or widget.password else widget.label


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=5).hexdigest()


def distinct_screens(
    paths: Iterable[Path], labelled: Iterable[str], problems: list[str], tick: Callable[[int, int], None]
) -> Iterator[tuple[Path, Screen]]:
    """Each screen in these files and folders once, unless it has one of the `labelled` hashes.

    Unreadable files are added to `problems`.
    """
    seen = set(labelled)
    pictures = find_pictures(paths)
    for done, path in enumerate(pictures):
        tick(done, len(pictures))
        try:
            screen = load_screen(path)
            identity = Identity.of(screen)
        except InputError as error:
            problems.append(str(error))
            continue
        # Masking changed the pixels of a dataset's screen, but its name holds their earlier hash.
        digests = {*identity, *(Identity.parse(path.stem) or ())}
        if seen.isdisjoint(digests):
            seen |= digests
            yield path, screen
    tick(len(pictures), len(pictures))
