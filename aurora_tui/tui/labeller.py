"""The desk's way into the dataset and corrections. Changes are made in order, and quitting loses none."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from aurora_tui.recognize.dataset.entries import DatasetEntry
from aurora_tui.recognize.dataset.store import Dataset, Saved
from aurora_tui.recognize.motifs import MOTIFS, OTHER
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.runs.models import Models
from aurora_tui.screen import Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.form_values import FormValues

if TYPE_CHECKING:
    from aurora_tui.navigate.heuristics.recording import RecordedHeuristic

Result = TypeVar("Result")


class Labeller:
    def __init__(self, workspace: Workspace, models: Models, persona: str) -> None:
        self.workspace = workspace
        self.dataset = Dataset(workspace, lambda screen: models.recognizer.read(screen))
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
        return await self._in_turn(lambda: self._save(screen, self.dataset.add_motif(motif), teach=True))

    async def label(self, pictures: Sequence[Path], motif: str) -> None:
        """A label for a whole cluster is too rough to correct the recognizer by."""
        teach = len(pictures) == 1
        await self._in_turn(lambda: [self._save(load_screen(path), motif, teach=teach) for path in pictures])

    async def correct(self, screen: Screen, motif: str) -> Ranking:
        return await self._in_turn(lambda: self._correct(screen, motif))

    async def undo(self) -> str | None:
        """The motif of the correction that was taken back."""
        undone = await self._in_turn(lambda: self._models.recognizer.undo())
        return undone.motif if undone else None

    async def keep(self, lesson: "RecordedHeuristic", begins_on: Screen) -> "RecordedHeuristic":
        """Save a heuristic, and name its screen so that the run knows when to use it."""

        def write() -> "RecordedHeuristic":
            from aurora_tui.navigate.heuristics.recording import save_heuristic

            saved = save_heuristic(lesson, self.workspace)
            self._correct(begins_on, self.dataset.add_motif(saved.motif))
            return saved

        saved = await self._in_turn(write)
        await self.read_motifs()
        return saved

    async def relabel(self, entry: DatasetEntry, motif: str) -> DatasetEntry:
        def move() -> DatasetEntry:
            moved = self.dataset.relabel(entry, motif)
            self._teach(load_screen(moved.path), motif, ())
            return moved

        return await self._in_turn(move)

    async def delete(self, entry: DatasetEntry) -> None:
        await self._in_turn(lambda: self.dataset.delete(entry))

    def close(self) -> None:
        """Blocks until everything is written."""
        self._writer.shutdown()

    def _save(self, screen: Screen, motif: str, *, teach: bool) -> Saved:
        secrets = self._secrets(screen)
        saved = self.dataset.save(screen, motif, secrets)
        if teach:
            self._teach(screen, motif, secrets)
        return saved

    def _correct(self, screen: Screen, motif: str) -> Ranking:
        return self._models.recognizer.correct(screen, motif, self._secrets(screen))

    def _secrets(self, screen: Screen) -> Collection[str]:
        personas = {self._persona, *Settings.load(self.workspace).personas.values()}
        return {
            secret
            for each in personas
            for secret in FormValues.load(self.workspace, screen.package, each).secrets
        }

    def _teach(self, screen: Screen, motif: str, secrets: Collection[str]) -> None:
        """The dataset teaches nothing until `train`; a correction does at once."""
        if motif != OTHER and self.rank(screen).best.motif != motif:
            self._models.recognizer.correct(screen, motif, secrets)

    async def _in_turn(self, change: Callable[[], Result]) -> Result:
        return await asyncio.shield(asyncio.wrap_future(self._writer.submit(change)))
