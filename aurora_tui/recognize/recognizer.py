"""Recognition for the run, the desk and `classify`: classifier, OCR, cache and corrections together."""

import threading
from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Self

from cachetools import LRUCache

from aurora_tui.errors import InputError, ModelError
from aurora_tui.recognize.corrections.file import Correction, CorrectionFile
from aurora_tui.recognize.corrections.model import SOURCE as CORRECTED
from aurora_tui.recognize.corrections.model import Classifier, CorrectionModel, embed_corrections
from aurora_tui.recognize.light.classifier import LightClassifier
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen
from aurora_tui.workspace.paths import Workspace

CACHED_SCREENS = 2048


class Recognizer:
    """Ranks the motifs of screens, with the tester's corrections applied.

    Threads may share it. A ranking depends on the screen and the corrections alone.
    """

    def __init__(
        self,
        workspace: Workspace,
        classifier: Classifier,
        notice: str | None = None,
        progress: Progress = silent,
    ) -> None:
        self.notice = notice
        """Why the classifier is not the one that was asked for."""
        self._classifier = classifier
        self._reader = ScreenReader()
        self._file = CorrectionFile(workspace)
        self._classifying = threading.Lock()
        self._remembering = threading.Lock()
        self._rankings: LRUCache[Hashable, Ranking] = LRUCache(CACHED_SCREENS)
        self._stamp = self._file.stamp()
        self._corrections = CorrectionModel(embed_corrections(self._file, classifier, (), progress))
        self._revision = 0

    @classmethod
    def open(cls, workspace: Workspace, classifier: str = "clip", progress: Progress = silent) -> Self:
        """Load the classifier named, or the light one if that fails.

        Weights in the workspace come before the shipped ones. It blocks while a first run downloads and
        builds the models.
        """
        notice = None
        if classifier != "light":
            from aurora_tui.recognize.clip.classifier import ClipClassifier

            try:
                return cls(workspace, ClipClassifier.load(progress, workspace.models), progress=progress)
            except ModelError as error:
                notice = f"Using the light classifier, which is less often right. {error}"
        return cls(workspace, LightClassifier.load(workspace.models), notice, progress)

    @property
    def revision(self) -> int:
        """A number that rises when the corrections change, here or at another desk.

        Earlier rankings are then stale.
        """
        if self._file.stamp() != self._stamp:
            # A file that is broken mid-run, as by a merge, leaves the last good corrections in force.
            with suppress(InputError):
                self._reload_corrections()
        return self._revision

    def rank(self, screen: Screen) -> Ranking:
        """The ranking of a screen from the text that it already has. It never waits for OCR."""
        screen = _without_black_picture(screen)
        digest = screen.picture.digest if screen.picture else ""
        key = (self.revision, digest, screen.fingerprint, screen.read)
        with self._remembering:
            ranking = self._rankings.get(key)
        if ranking is None:
            with self._classifying:
                ranking = self._corrections.apply(screen, self._classifier.rank(screen))
            with self._remembering:
                self._rankings[key] = ranking
        return ranking

    def read(self, screen: Screen) -> Screen:
        """The screen with OCR done where its hierarchy is silent. Slow the first time."""
        return self._reader.read(screen)

    def refine(self, screen: Screen) -> Ranking:
        """The best ranking to be had: OCR is done, and the screen ranked again, if that is likely to help."""
        first = self.rank(screen)
        if first.source == CORRECTED or not self._classifier.needs_text(first, screen):
            return first
        return self.rank(self.read(screen))

    def correct(self, screen: Screen, motif: str, secrets: Collection[str] = ()) -> Ranking:
        """Store the screen's true motif, and return its new ranking.

        The motif may be the tester's own. `secrets` are kept off the disk.
        """
        screen = _without_black_picture(screen)
        # Where the hierarchy is silent, only OCR can find a secret in the picture.
        self._file.add(self.read(screen) if secrets else screen, motif, secrets)
        self._reload_corrections()
        return self.rank(screen)

    def undo(self) -> Correction | None:
        """Take back the latest correction, if there is one."""
        undone = self._file.undo()
        self._reload_corrections()
        return undone

    def _reload_corrections(self) -> None:
        with self._classifying:
            self._stamp = self._file.stamp()
            self._corrections = CorrectionModel(
                embed_corrections(self._file, self._classifier, self._corrections.all)
            )
            self._revision += 1


def _without_black_picture(screen: Screen) -> Screen:
    """The screen without its picture if the app blacks that out, so that its hierarchy alone is ranked."""
    protected = screen.picture and screen.picture.black and not screen.opaque
    return replace(screen, picture=None) if protected else screen
