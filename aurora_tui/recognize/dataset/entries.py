"""The files of one labelled screen.

Its picture is written last and deleted first, so no entry is half there.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes
from aurora_tui.screen import Box, Picture, Screen
from aurora_tui.screen.files import (
    HIERARCHY_SUFFIXES,
    PICTURE_SUFFIXES,
    SILHOUETTE_SUFFIX,
    hierarchy_beside,
    load_screen,
)
from aurora_tui.screen.readers.uiautomator import write_uiautomator
from aurora_tui.screen.silhouette import draw_silhouette
from aurora_tui.workspace.files import write_atomically, writing
from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1
NOTES = ".notes.json"


@dataclass(frozen=True)
class DatasetEntry:
    """One labelled screen in the dataset."""

    path: Path
    """The picture, which `load_screen` reads."""
    motif: str

    @classmethod
    def write(cls, stem: Path, motif: str, screen: Screen, notes: Mapping[str, str]) -> Self:
        """Write a screen's picture, hierarchy, silhouette and notes, all named after `stem`."""
        assert screen.picture
        entry = cls(stem.with_suffix(screen.picture.suffix), motif)
        text = [{"text": widget.text, "box": _fractions(widget.box, screen)} for widget in screen.read]
        if screen.widgets:
            write_atomically(stem.with_suffix(".xml"), write_uiautomator(screen))
        write_record(entry._beside(NOTES), {**notes, "ocr": text}, FORMAT)
        write_atomically(entry._beside(SILHOUETTE_SUFFIX), Picture.from_image(draw_silhouette(screen)).data)
        write_atomically(entry.path, screen.picture.data)
        return entry

    @property
    def hierarchy(self) -> Path | None:
        """The file of its hierarchy, if it has one."""
        return hierarchy_beside(self.path)

    def notes(self) -> dict[str, Any]:
        """Its stored notes. A picture that was put in the folder by hand has none, and gives only its app."""
        path = self._beside(NOTES)
        if not path.exists():
            return {"app": load_screen(self.path).package}
        return read_record(path, dict[str, Any], FORMAT, "a screen's notes")

    def move(self, folder: Path, motif: str) -> Self:
        """Move its files to another motif's folder, and return the new entry."""
        moved = type(self)(folder / self.path.name, motif)
        if folder.is_dir() and any(
            path.stem == self.path.stem for path in folder.iterdir() if is_screenshot(path)
        ):
            raise InputError.at(folder, f"another screen there is named {self.path.stem}; rename one of them")
        companions = self._companions()
        for path in companions:
            write_atomically(folder / path.name, read_bytes(path))
        with writing(moved.path):
            folder.mkdir(parents=True, exist_ok=True)
            self.path.rename(moved.path)
            for path in companions:
                path.unlink(missing_ok=True)
        return moved

    def remove(self) -> None:
        """Delete its files."""
        with writing(self.path):
            for path in (self.path, *self._companions()):
                path.unlink(missing_ok=True)

    def _companions(self) -> list[Path]:
        named = map(self._beside, (*HIERARCHY_SUFFIXES, NOTES, SILHOUETTE_SUFFIX))
        # A hierarchy that another tool wrote has a name of its own.
        return [
            path for path in dict.fromkeys([*named, hierarchy_beside(self.path)]) if path and path.is_file()
        ]

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(self.path.stem + ending)


def is_screenshot(path: Path) -> bool:
    """Whether a file is named like a picture, and is neither a silhouette nor hidden."""
    name = path.name.lower()
    return (
        name.endswith(PICTURE_SUFFIXES) and not name.endswith(SILHOUETTE_SUFFIX) and not name.startswith(".")
    )


def _fractions(box: Box, screen: Screen) -> list[float]:
    return [round(edge / side, 4) for edge, side in zip(box, screen.size * 2, strict=True)]
