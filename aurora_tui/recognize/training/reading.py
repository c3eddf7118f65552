"""OCR of saved screens, kept in the cache so that only the first training pays for it."""

from collections.abc import Sequence
from dataclasses import replace

from aurora_tui.recognize.ocr import ScreenReader, TextLine
from aurora_tui.recognize.store.progress import Progress, silent
from aurora_tui.recognize.training.examples import Example
from aurora_tui.screen import Screen


def read_all(examples: Sequence[Example], progress: Progress = silent) -> list[Example]:
    reader = ScreenReader(on_disk=True)
    read: list[Example] = []
    for example in examples:
        read.append(replace(example, lines=lines_of(example.screen(), reader)))
        progress("Reading text", len(read), len(examples))
    return read


def lines_of(screen: Screen, reader: ScreenReader) -> tuple[TextLine, ...]:
    """The whole picture's text, which serves with and without the hierarchy."""
    width, height = screen.size
    return tuple(
        TextLine(
            w.text, (w.box.left / width, w.box.top / height, w.box.right / width, w.box.bottom / height), 1
        )
        for w in reader.read(Screen(screen.size, screen.picture)).read
    )
