"""The screens of a run or a folder that still need a label."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.recognize.dataset.identity import Identity
from aurora_tui.screen import Screen
from aurora_tui.screen.files import find_pictures, load_screen


def distinct_screens(
    paths: Iterable[Path], labelled: Iterable[str], problems: list[str], tick: Callable[[int, int], None]
) -> Iterator[tuple[Path, Screen]]:
    """Each screen once, unless it bears one of the `labelled` marks. Unreadable files go to `problems`."""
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
        # Masking changed the pixels of a dataset's screen, but its name still tells what they were.
        marks = {*identity, *(Identity.parse(path.stem) or ())}
        if seen.isdisjoint(marks):
            seen |= marks
            yield path, screen
    tick(len(pictures), len(pictures))
