"""Screens on disk: pictures, each with the hierarchy that was saved with it, if one was."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_bytes, read_text
from aurora_tui.screen.fitting import join
from aurora_tui.screen.pairing import states_folder, tools_hierarchy
from aurora_tui.screen.picture import Picture
from aurora_tui.screen.readers.droidbot import read_droidbot
from aurora_tui.screen.readers.hierarchy import Hierarchy
from aurora_tui.screen.readers.json_fields import object_of, parse_json
from aurora_tui.screen.readers.maestro import read_maestro, read_maestro_commands, read_maestro_csv
from aurora_tui.screen.readers.rico import read_rico
from aurora_tui.screen.readers.uiautomator import read_uiautomator
from aurora_tui.screen.screen import Screen
from aurora_tui.text import counted

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
SILHOUETTE_SUFFIX = ".silhouette.png"
HIERARCHY_SUFFIXES = (".xml", ".json", ".XML", ".JSON")
JSON_START = re.compile(r"^[ \t]*[{\[]", re.MULTILINE)
UNPAIRED_SHOWN = 3


def find_pictures(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the pictures of screens anywhere under the folders named."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise InputError.at(path, "there is no such file or folder")
        pictures = sorted(filter(_is_picture, _files_under(path))) if path.is_dir() else [path]
        if not pictures:
            cause = "the folder holds no PNG, JPEG or WebP picture"
            if any(map(_is_hierarchy, _files_under(path))):
                cause += ", and a hierarchy is read only with its picture"
            raise InputError.at(path, cause)
        found += pictures
    return found


def unpaired_notice(paths: Sequence[Path], bare: Collection[Path]) -> str:
    """A notice of the hierarchies at these paths that went with no picture, or nothing if there are none.

    `bare` has the pictures whose screens had no widgets, as when the phone turned after the dump.
    """
    folders = {path for path in paths if path.is_dir()}
    files = {file for folder in folders for file in _files_under(folder)}
    pictures = {*filter(_is_picture, files), *paths}.difference(folders, bare)
    # A second hierarchy of a picture's name is spare, and not unpaired.
    stems = {picture.with_suffix("") for picture in pictures}
    used = {found.absolute() for found in map(hierarchy_beside, pictures) if found}
    files.update(filter(None, map(hierarchy_beside, bare)))
    others = {file.absolute(): file for file in files if file.with_suffix("") not in stems}
    unpaired = sorted(file for path, file in others.items() if path not in used and _is_hierarchy(file))
    if not unpaired:
        return ""
    more = f" and {len(unpaired) - UNPAIRED_SHOWN:,} more" if unpaired[UNPAIRED_SHOWN:] else ""
    return (
        f"Left out {counted(len(unpaired), 'hierarchy', 'hierarchies')} with no matching picture: "
        f"{', '.join(map(str, unpaired[:UNPAIRED_SHOWN]))}{more}. "
        "A picture needs the same name, as login.png has for login.xml, and the same orientation."
    )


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
    """The XML or JSON file with the picture's stem, or else the one that another tool saved with it."""
    namesakes = filter(Path.is_file, map(picture.with_suffix, HIERARCHY_SUFFIXES))
    return next(namesakes, None) or tools_hierarchy(picture)


def load_hierarchy(path: Path) -> Hierarchy:
    """Read a hierarchy of uiautomator, Appium, DroidBot, Kea, Maestro or RICO."""
    text, source = read_text(path), str(path)
    if path.suffix.lower() == ".xml":
        return read_uiautomator(text, source)
    if path.suffix.lower() == ".csv":
        return read_maestro_csv(text, source)
    # Maestro may print the phone's name before the JSON.
    start = found.start() if (found := JSON_START.search(text)) else 0
    data = parse_json("\n" * text.count("\n", 0, start) + text[start:], source)
    if isinstance(data, list):
        return read_maestro_commands(data, source)
    fields = object_of(data)
    if "views" in fields:
        return read_droidbot(fields, source)
    if "activity" in fields:
        return read_rico(fields, source)
    if "attributes" in fields or set(fields) == {"children"}:
        return read_maestro(fields, source)
    raise InputError.at(
        path, 'the JSON has neither DroidBot\'s "views", RICO\'s "activity" nor Maestro\'s "attributes"'
    )


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        # DroidBot's other folders hold cut-out widgets, spare pictures and the icons of its report.
        if "events" in subfolders and (states := states_folder(Path(parent))):
            subfolders[:] = [states.name]
        # macOS leaves a hidden `._name` beside each file that it copies.
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _is_hierarchy(path: Path) -> bool:
    if path.suffix.lower() not in (*HIERARCHY_SUFFIXES, ".csv") or not path.is_file():
        return False
    try:
        return bool(load_hierarchy(path).widgets)
    except InputError:
        return False


def _is_picture(path: Path) -> bool:
    is_silhouette = path.name.endswith(SILHOUETTE_SUFFIX)
    return path.suffix.lower() in PICTURE_SUFFIXES and not is_silhouette and path.is_file()
