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
    """What was learnt in one app."""

    learnt: list[tuple[str, str]] = field(default_factory=list)
    """Each layout with the motif that escaped from it, oldest first."""
    known_to_seed: dict[str, int] = field(default_factory=dict)
    """How many had been learnt when each seed first ran on a virtual clock."""


@dataclass
class _Record:
    apps: dict[str, _AppMemory]


class HeuristicMemory:
    """One app's part of the workspace's `memory.json`, which several runs may write at once."""

    def __init__(self, path: Path, app: str, seed: int, *, repeatable: bool) -> None:
        """Read the memory. A `repeatable` run knows only what was known when its seed first ran."""
        self._path, self._app = path, app
        with self._editing() as memory:
            known = len(memory.learnt)
            if repeatable:
                known = memory.known_to_seed.setdefault(str(seed), known)
            self._motifs = dict(memory.learnt[:known])

    def recall(self, layout: str) -> str | None:
        """The motif whose heuristic last escaped from a layout, if any."""
        return self._motifs.get(layout)

    def learn(self, layout: str, motif: str) -> None:
        """Record that a motif's heuristic escaped from a layout."""
        if self._motifs.get(layout) == motif:
            return
        self._motifs[layout] = motif
        with self._editing() as memory:
            if dict(memory.learnt).get(layout) != motif:
                memory.learnt.append((layout, motif))

    @contextmanager
    def _editing(self) -> Iterator[_AppMemory]:
        with locked(self._path):
            apps = self._read()
            memory = apps.setdefault(self._app, _AppMemory())
            before = asdict(memory)
            yield memory
            if asdict(memory) != before:
                write_record(self._path, _Record(apps), FORMAT)

    def _read(self) -> dict[str, _AppMemory]:
        if not self._path.exists():
            return {}
        return read_record(self._path, _Record, FORMAT, "what the navigator wrote, so delete it").apps
