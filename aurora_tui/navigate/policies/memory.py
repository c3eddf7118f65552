"""Which heuristic got past which screen, kept from run to run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aurora_tui.workspace.files import locked
from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1


@dataclass
class _AppMemory:
    """One app's."""

    learnt: list[tuple[str, str]] = field(default_factory=list)
    """Layouts and motifs, oldest first."""
    known_to_seed: dict[str, int] = field(default_factory=dict)
    """How many had been learnt when each seed first ran on a virtual clock."""


@dataclass
class _Record:
    apps: dict[str, _AppMemory]


class HeuristicMemory:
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
    def _editing(self) -> Iterator[_AppMemory]:
        with locked(self._path):
            apps = self._read()
            lessons = apps.setdefault(self._app, _AppMemory())
            before = asdict(lessons)
            yield lessons
            if asdict(lessons) != before:
                write_record(self._path, _Record(apps), FORMAT)

    def _read(self) -> dict[str, _AppMemory]:
        if not self._path.exists():
            return {}
        return read_record(self._path, _Record, FORMAT, "what the navigator wrote, so delete it").apps
