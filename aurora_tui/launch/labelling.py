"""What a tester's label does: it goes into the dataset, and corrects the recognizer where that is wrong."""

from collections.abc import Collection
from pathlib import Path

from aurora_tui.recognize.dataset.entries import DatasetEntry
from aurora_tui.recognize.dataset.store import Dataset, Saved
from aurora_tui.recognize.motifs import OTHER
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.runs.models import Models
from aurora_tui.screen import Screen
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.settings import Settings
from aurora_tui.workspace.values.form_values import FormValues


class Labelling:
    """The dataset and the corrections of one workspace. Its methods block, and mask secrets."""

    def __init__(self, workspace: Workspace, models: Models, persona: str) -> None:
        self.dataset = Dataset(workspace, lambda screen: models.recognizer.read(screen))
        self._workspace = workspace
        self._models = models
        self._persona = persona

    def save(self, screen: Screen, motif: str) -> Saved:
        """Put a screen in the dataset, and correct the recognizer if it takes it for another motif."""
        secrets = self._secrets(screen)
        saved = self.dataset.save(screen, motif, secrets)
        self._teach(screen, motif, secrets)
        return saved

    def save_all(self, pictures: Collection[Path], motif: str) -> None:
        """Put stored screens in the dataset. One label for several is too rough to correct anything by."""
        for screen in map(load_screen, pictures):
            if len(pictures) == 1:
                self.save(screen, motif)
            else:
                self.dataset.save(screen, motif, self._secrets(screen))

    def relabel(self, entry: DatasetEntry, motif: str) -> DatasetEntry:
        """Move a screen of the dataset to another motif, and return it there."""
        moved = self.dataset.relabel(entry, motif)
        self._teach(load_screen(moved.path), motif, ())
        return moved

    def correct(self, screen: Screen, motif: str) -> Ranking:
        """Correct the recognizer, and return its new ranking of the screen."""
        return self._models.recognizer.correct(screen, motif, self._secrets(screen))

    def _secrets(self, screen: Screen) -> Collection[str]:
        personas = {self._persona, *Settings.load(self._workspace).personas.values()}
        return {
            secret
            for each in personas
            for secret in FormValues.load(self._workspace, screen.package, each).secrets
        }

    def _teach(self, screen: Screen, motif: str, secrets: Collection[str]) -> None:
        # The dataset teaches nothing until `train`; a correction does at once.
        recognizer = self._models.recognizer
        if motif != OTHER and recognizer.rank(screen).best.motif != motif:
            recognizer.correct(screen, motif, secrets)
