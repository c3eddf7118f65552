"""The desk's way into the dataset and corrections. Changes are made in order, and quitting loses none."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from aurora_tui.launch.labelling import Labelling
from aurora_tui.recognize.dataset.entries import DatasetEntry
from aurora_tui.recognize.dataset.store import Saved
from aurora_tui.recognize.motifs import MOTIFS, OTHER
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.runs.models import Models
from aurora_tui.screen import Screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings

if TYPE_CHECKING:
    from aurora_tui.navigate.heuristics.recording import RecordedHeuristic

Result = TypeVar("Result")


class Labeller:
    def __init__(self, workspace: Workspace, models: Models, persona: str) -> None:
        self.workspace = workspace
        self._labelling = Labelling(workspace, models, persona)
        self.dataset = self._labelling.dataset
        self.motifs = [*MOTIFS, OTHER]
        """As last read, so that a dialog need not wait for the disk."""
        self._models = models
        self._persona = persona
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="dataset")

    def rank(self, screen: Screen) -> Ranking:
        """Blocks."""
        return self._models.recognizer.rank(screen)

    def persona_on(self, serial: str) -> str:
        """Blocks."""
        return Settings.load(self.workspace).personas.get(serial, self._persona)

    async def read_motifs(self) -> None:
        self.motifs = await asyncio.to_thread(self.dataset.motifs)

    async def add_motif(self, name: str) -> str:
        if name in self.motifs:
            return name
        motif = await self._in_turn(lambda: self.dataset.add_motif(name))
        await self.read_motifs()
        return motif

    async def entries(self) -> list[DatasetEntry]:
        return await self._in_turn(self.dataset.entries)

    async def save(self, screen: Screen, motif: str) -> Saved:
        return await self._in_turn(lambda: self._labelling.save(screen, self.dataset.add_motif(motif)))

    async def label(self, pictures: Sequence[Path], motif: str) -> None:
        await self._in_turn(lambda: self._labelling.save_all(pictures, motif))

    async def correct(self, screen: Screen, motif: str) -> Ranking:
        return await self._in_turn(lambda: self._labelling.correct(screen, motif))

    async def undo(self) -> str | None:
        """The motif of the correction that was taken back."""
        undone = await self._in_turn(lambda: self._models.recognizer.undo())
        return undone.motif if undone else None

    async def keep(self, heuristic: "RecordedHeuristic", begins_on: Screen) -> "RecordedHeuristic":
        """Save a heuristic, and name its screen so that the run knows when to use it."""

        def write() -> "RecordedHeuristic":
            from aurora_tui.navigate.heuristics.recording import save_heuristic

            saved = save_heuristic(heuristic, self.workspace)
            self._labelling.correct(begins_on, self.dataset.add_motif(saved.motif))
            return saved

        saved = await self._in_turn(write)
        await self.read_motifs()
        return saved

    async def relabel(self, entry: DatasetEntry, motif: str) -> DatasetEntry:
        return await self._in_turn(lambda: self._labelling.relabel(entry, motif))

    async def delete(self, entry: DatasetEntry) -> None:
        await self._in_turn(lambda: self.dataset.delete(entry))

    def close(self) -> None:
        """Blocks until everything is written."""
        self._writer.shutdown()

    async def _in_turn(self, change: Callable[[], Result]) -> Result:
        return await asyncio.shield(asyncio.wrap_future(self._writer.submit(change)))
