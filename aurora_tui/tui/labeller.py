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

if TYPE_CHECKING:
    from aurora_tui.navigate.heuristics.recording import RecordedHeuristic

Result = TypeVar("Result")


class Labeller:
    def __init__(self, workspace: Workspace, models: Models, persona: str) -> None:
        self.workspace = workspace
        self.labelling = Labelling(workspace, models, persona)
        """For a thread other than the UI's, since its methods block."""
        self.dataset = self.labelling.dataset
        self.motifs = [*MOTIFS, OTHER]
        """As last read, so that a dialog need not wait for the disk."""
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="dataset")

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
        return await self._in_turn(lambda: self.labelling.save(screen, self.dataset.add_motif(motif)))

    async def label(self, pictures: Sequence[Path], motif: str) -> None:
        await self._in_turn(lambda: self.labelling.save_all(pictures, motif))

    async def correct(self, screen: Screen, motif: str) -> Ranking:
        return await self._in_turn(lambda: self.labelling.correct(screen, motif))

    async def undo(self) -> str | None:
        return await self._in_turn(self.labelling.undo)

    async def keep(self, heuristic: "RecordedHeuristic", begins_on: Screen) -> "RecordedHeuristic":
        saved = await self._in_turn(lambda: self.labelling.keep(heuristic, begins_on))
        await self.read_motifs()
        return saved

    async def relabel(self, entry: DatasetEntry, motif: str) -> DatasetEntry:
        return await self._in_turn(lambda: self.labelling.relabel(entry, motif))

    async def delete(self, entry: DatasetEntry) -> None:
        await self._in_turn(lambda: self.dataset.delete(entry))

    def close(self) -> None:
        """Blocks until everything is written."""
        self._writer.shutdown()

    async def _in_turn(self, change: Callable[[], Result]) -> Result:
        return await asyncio.shield(asyncio.wrap_future(self._writer.submit(change)))
