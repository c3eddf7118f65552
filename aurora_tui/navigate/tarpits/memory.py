"""Which heuristic got past which screen, kept from run to run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.screen.readers.json_fields import parse_object
from aurora_tui.screen.reading import read_text
from aurora_tui.workspace.files import check_format, locked, write_atomically

FORMAT = 1


@dataclass
class _Lessons:
    """One app's."""

    learnt: list[tuple[str, str]] = field(default_factory=list)
    """Layouts and motifs, oldest first."""
    known_to_seed: dict[str, int] = field(default_factory=dict)
    """How many had been learnt when each seed first ran on a virtual clock."""


class Memory:
    def __init__(self, path: Path, app: str, seed: int, *, repeatable: bool) -> None:
        """A repeatable run knows only what was known when its seed first ran, so that it repeats."""
        self._path, self._app = path, app
        with self._editing() as lessons:
            known = len(lessons.learnt)
            if repeatable:
                known = lessons.known_to_seed.setdefault(str(seed), known)
            self._motifs = dict(lessons.learnt[:known])

    def recall(self, layout: str) -> str | None:
        return self._motifs.get(layout)

    def learn(self, layout: str, motif: str) -> None:
        if self._motifs.get(layout) == motif:
            return
        self._motifs[layout] = motif
        with self._editing() as lessons:
            if dict(lessons.learnt).get(layout) != motif:
                lessons.learnt.append((layout, motif))

    @contextmanager
    def _editing(self) -> Iterator[_Lessons]:
        with locked(self._path):
            apps = _read(self._path)
            lessons = apps.setdefault(self._app, _Lessons())
            before = asdict(lessons)
            yield lessons
            if asdict(lessons) != before:
                content = {"format": FORMAT, "apps": {app: asdict(each) for app, each in apps.items()}}
                write_atomically(self._path, json.dumps(content, indent=1) + "\n")


def _read(path: Path) -> dict[str, _Lessons]:
    if not path.exists():
        return {}
    data = parse_object(read_text(path), str(path))
    check_format(path, data.get("format"), FORMAT)
    try:
        return {
            app: _Lessons(
                [(str(layout), str(motif)) for layout, motif in each["learnt"]],
                {seed: int(count) for seed, count in each["known_to_seed"].items()},
            )
            for app, each in data["apps"].items()
        }
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise InputError.at(path, "this is not what the navigator wrote; delete it to start afresh") from None
