"""Where other tools keep a picture's hierarchy, and which of their pictures are screens."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_text
from aurora_tui.screen.readers.maestro import CSV_HEADER

STATE_FOLDERS = ("states", "all_states")
"""Where DroidBot and Kea save their screens."""
STATE_PICTURE = re.compile(r"screen_(.+)")
MAESTRO_PICTURES, MAESTRO_HIERARCHIES = "screenshots", "screen-hierarchy"
MAESTRO_FAILURE = re.compile(r"screenshot-(shard-\d+-)?❌-\d+-(\(.*\))")
INSPECTOR_FILE = re.compile(
    r"(?P<kind>appium-inspector|app-source)-(?P<day>\d{4}-\d\d-\d\d)T(\d\d).(\d\d).(\d\d\.\d+)Z\.\w+"
)
"""What Appium Inspector calls a download. Browsers put one character or another for the time's colons."""
INSPECTOR_SECONDS = 60
"""The most time between two downloads of one screen."""


def tools_hierarchy(picture: Path) -> Path | None:
    """The hierarchy that DroidBot, Kea, Maestro or Appium Inspector saved with a picture, if there is one."""
    if (compact := picture.with_suffix(".csv")).is_file() and CSV_HEADER.search(_text(compact)):
        return compact
    if state := STATE_PICTURE.fullmatch(picture.stem):
        return _if_file(picture.with_name(f"state_{state[1]}.json"))
    if failure := MAESTRO_FAILURE.fullmatch(picture.stem):
        commands = picture.with_name(f"commands-{failure[1] or ''}{failure[2]}.json")
        # Only a failure to find or assert something keeps a hierarchy.
        return commands if '"hierarchyRoot"' in _text(commands) else None
    if INSPECTOR_FILE.fullmatch(picture.name):
        source = _inspector_sources(picture.parent.absolute(), picture.parent.stat().st_mtime_ns)
        return picture.with_name(source[picture.name]) if picture.name in source else None
    if picture.absolute().parent.name == MAESTRO_PICTURES:
        return _if_file(picture.absolute().parents[1] / MAESTRO_HIERARCHIES / f"{picture.stem}.json")
    return None


def states_folder(folder: Path) -> Path | None:
    """The subfolder with the screens, if this is the output folder of DroidBot or Kea."""
    return next((folder / name for name in STATE_FOLDERS if any((folder / name).glob("state_*.json"))), None)


def _if_file(path: Path) -> Path | None:
    return path if path.is_file() else None


def _text(path: Path) -> str:
    """A file's text, or nothing if it has none, as it may be no hierarchy at all."""
    try:
        return read_text(path, errors="replace")
    except InputError:
        return ""


@lru_cache(1)
def _inspector_sources(folder: Path, _changed: int) -> Mapping[str, str]:
    """The name of the page source for each picture's name: the one downloaded nearest in time.

    `_changed` renews the cache, which saves listing the folder for each picture.
    """
    downloads = []
    for name in filter(None, (INSPECTOR_FILE.fullmatch(path.name) for path in folder.iterdir())):
        with suppress(ValueError):
            time = datetime.fromisoformat(f"{name['day']}T{name[3]}:{name[4]}:{name[5]}Z")
            downloads.append((time.timestamp(), name["kind"], name[0]))
    gaps = (
        (second[0] - first[0], sorted((first[2], second[2])))
        for first, second in pairwise(sorted(downloads))
        if first[1] != second[1]
    )
    sources: dict[str, str] = {}
    taken: set[str] = set()
    for gap, (source, picture) in sorted(gaps):
        if gap <= INSPECTOR_SECONDS and taken.isdisjoint((source, picture)):
            sources[picture] = source
            taken |= {source, picture}
    return sources
