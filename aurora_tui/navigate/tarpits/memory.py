"""Which heuristic got past which screen, kept from run to run."""

import json
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.screen.readers.json_fields import parse_object
from aurora_tui.screen.reading import read_text
from aurora_tui.workspace.files import check_format, locked, write_atomically

FORMAT = 1


@dataclass(frozen=True)
class Lesson:
    app: str
    layout: str
    motif: str
    seed: int


class Memory:
    def __init__(self, path: Path, app: str, seed: int, *, repeatable: bool) -> None:
        """A repeatable run knows only what was known when its seed first ran, so that it repeats."""
        self._path, self._app, self._seed = path, app, seed
        lessons = [lesson for lesson in _read(path) if lesson.app == app]
        known = takewhile(lambda lesson: not repeatable or lesson.seed != seed, lessons)
        self._motifs = {lesson.layout: lesson.motif for lesson in known}

    def recall(self, layout: str) -> str | None:
        return self._motifs.get(layout)

    def learn(self, layout: str, motif: str) -> None:
        if self._motifs.get(layout) == motif:
            return
        self._motifs[layout] = motif
        lesson = Lesson(self._app, layout, motif, self._seed)
        with locked(self._path):
            lessons = _read(self._path)
            if lesson not in lessons:
                content = {"format": FORMAT, "lessons": [asdict(each) for each in (*lessons, lesson)]}
                write_atomically(self._path, json.dumps(content, indent=1) + "\n")


def _read(path: Path) -> list[Lesson]:
    if not path.exists():
        return []
    data = parse_object(read_text(path), str(path))
    check_format(path, data.get("format"), FORMAT)
    try:
        return [
            Lesson(str(e["app"]), str(e["layout"]), str(e["motif"]), int(e["seed"])) for e in data["lessons"]
        ]
    except (KeyError, TypeError, ValueError):
        raise InputError.at(path, "each of its lessons needs an app, a layout, a motif and a seed") from None
