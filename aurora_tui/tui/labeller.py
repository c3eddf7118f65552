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
    """An asynchronous `Labelling`, which makes one change at a time on a thread of its own."""

    def __init__(self, workspace: Workspace, models: Models, persona: str) -> None:
        self.workspace = workspace
        self.labelling = Labelling(workspace, models, persona)
        """The blocking side, for threads other than the UI's."""
        self.dataset = self.labelling.dataset
        self.motifs = [*MOTIFS, OTHER]
        """The motifs as last read, so that a dialog need not wait for the disk."""
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="dataset")

    async def read_motifs(self) -> None:
        """Read `motifs` again from the dataset."""
        self.motifs = await asyncio.to_thread(self.dataset.motifs)

    async def add_motif(self, name: str) -> str:
        """Add a motif if it is new, and return its name as stored."""
        if name in self.motifs:
            return name
        motif = await self._queued(lambda: self.dataset.add_motif(name))
        await self.read_motifs()
        return motif

    async def entries(self) -> list[DatasetEntry]:
        """The dataset's screens, once every change asked for so far is made."""
        return await self._queued(self.dataset.entries)

    async def save(self, screen: Screen, motif: str) -> Saved:
        """Put a screen in the dataset under a motif."""
        return await self._queued(lambda: self.labelling.save(screen, self.dataset.add_motif(motif)))

    async def label(self, pictures: Sequence[Path], motif: str) -> None:
        """Put stored screens in the dataset under one motif."""
        await self._queued(lambda: self.labelling.save_all(pictures, motif))

    async def correct(self, screen: Screen, motif: str) -> Ranking:
        """Correct the recognizer, and return its new ranking of the screen."""
        return await self._queued(lambda: self.labelling.correct(screen, motif))

    async def undo(self) -> str | None:
        """Take back the latest correction, and return its motif if there was one."""
        return await self._queued(self.labelling.undo)

    async def keep(self, heuristic: "RecordedHeuristic", begins_on: Screen) -> "RecordedHeuristic":
        """Save a recorded heuristic, and return it as saved."""
        saved = await self._queued(lambda: self.labelling.keep(heuristic, begins_on))
        await self.read_motifs()
        return saved

    async def relabel(self, entry: DatasetEntry, motif: str) -> DatasetEntry:
        """Move a screen of the dataset to another motif, and return it there."""
        return await self._queued(lambda: self.labelling.relabel(entry, motif))

    async def delete(self, entry: DatasetEntry) -> None:
        """Delete a screen from the dataset."""
        await self._queued(lambda: self.dataset.delete(entry))

    def close(self) -> None:
        """Block until everything is written."""
        self._writer.shutdown()

    async def _queued(self, change: Callable[[], Result]) -> Result:
        return await asyncio.shield(asyncio.wrap_future(self._writer.submit(change)))
