"""Screens on disk: a picture, with an optional hierarchy of the same stem beside it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes, read_text
from aurora_tui.screen.box import Box, Size
from aurora_tui.screen.picture import Picture
from aurora_tui.screen.readers.droidbot import read_droidbot
from aurora_tui.screen.readers.hierarchy import Hierarchy
from aurora_tui.screen.readers.json_fields import parse_object
from aurora_tui.screen.readers.rico import read_rico
from aurora_tui.screen.readers.uiautomator import read_uiautomator
from aurora_tui.screen.screen import Screen

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
SILHOUETTE_SUFFIX = ".silhouette.png"
HIERARCHY_SUFFIXES = (".xml", ".json", ".XML", ".JSON")


def find_pictures(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the pictures anywhere under the folders named."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise InputError.at(path, "there is no such file or folder")
        pictures = sorted(filter(_is_picture, path.rglob("*"))) if path.is_dir() else [path]
        if not pictures:
            raise InputError.at(path, "the folder holds no PNG, JPEG or WebP picture")
        found += pictures
    return found


def picture_named(folder: Path, stem: str) -> Path | None:
    """The folder's picture with this stem, if any.

    A stem may come from someone else's file, so it must be letters and digits alone.
    """
    paths = (folder / f"{stem}{suffix}" for suffix in PICTURE_SUFFIXES)
    return next(filter(Path.is_file, paths), None) if stem.isalnum() else None


def load_screen(path: Path) -> Screen:
    """Read a picture, and the hierarchy beside it if there is one."""
    picture = Picture.from_bytes(read_bytes(path), str(path))
    beside = hierarchy_beside(path)
    return join(picture, load_hierarchy(beside)) if beside else Screen(picture.size, picture)


def hierarchy_beside(picture: Path) -> Path | None:
    """The XML or JSON file with the picture's stem, if there is one."""
    return next(filter(Path.is_file, map(picture.with_suffix, HIERARCHY_SUFFIXES)), None)


def load_hierarchy(path: Path) -> Hierarchy:
    """Read a uiautomator XML file, or a DroidBot or RICO JSON file."""
    text = read_text(path)
    if path.suffix.lower() == ".xml":
        return read_uiautomator(text, str(path))
    data = parse_object(text, str(path))
    if "views" in data:
        return read_droidbot(data, str(path))
    if "activity" in data:
        return read_rico(data, str(path))
    raise InputError.at(path, 'the JSON has neither DroidBot\'s "views" nor RICO\'s "activity"')


def join(picture: Picture, hierarchy: Hierarchy) -> Screen:
    """One screen, with the hierarchy's boxes moved into the picture's pixels."""
    size = picture.size
    grid = _grid(hierarchy, size)
    display = Box(0, 0, *size)
    x, y = size.width / grid.width, size.height / grid.height
    widgets = tuple(replace(w, box=w.box.scaled(x, y).intersection(display)) for w in hierarchy.widgets)
    return Screen(size, picture, widgets, activity=hierarchy.activity)


def _grid(hierarchy: Hierarchy, picture: Size) -> Size:
    if hierarchy.grid:
        return Size(*sorted(hierarchy.grid, reverse=picture.width > picture.height))
    roots = [widget.box for widget in hierarchy.widgets if widget.parent is None]
    width = max((box.right for box in roots), default=0)
    height = max((box.bottom for box in roots), default=0)
    # Windows that overflow the picture both ways show that it was saved smaller than the display.
    if width > picture.width and height > picture.height:
        return Size(width, max(round(width * picture.height / picture.width), 1))
    return picture


def _is_picture(path: Path) -> bool:
    # macOS leaves a hidden `._name` beside each file that it copies.
    skipped = path.name.startswith(".") or path.name.endswith(SILHOUETTE_SUFFIX)
    return path.suffix.lower() in PICTURE_SUFFIXES and not skipped and path.is_file()
