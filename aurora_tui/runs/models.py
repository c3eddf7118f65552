"""The models that runs share, loaded once and usable before they have all arrived."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from aurora_tui.errors import ModelError
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.recognize.recognizer import Recognizer
    from aurora_tui.recognize.sentences import SentenceEncoder

GRACE_SECONDS = 8
"""How long a run waits for the models. Those in the cache load in that time."""


def load_encoder(progress: Progress, notify: Callable[[str], None]) -> "SentenceEncoder | None":
    """The sentence encoder, or None if it cannot be had. Then `notify` hears why."""
    from aurora_tui.recognize.sentences import SentenceEncoder

    try:
        return SentenceEncoder.load(progress)
    except ModelError as error:
        notify(f"Judging labels by their words alone, not by meaning, so the guard refuses more. {error}")
        return None


class Models:
    """The screen recognizer and the sentence encoder, which the runs of all phones share."""

    def __init__(self, workspace: Workspace, classifier: str = "clip") -> None:
        self._workspace = workspace
        self.classifier = classifier
        self._recognizer: Recognizer | None = None
        self._wait_is_over = threading.Event()
        self._stand_in: Recognizer | None = None
        self._opening_stand_in = threading.Lock()
        self.encoder: SentenceEncoder | None = None
        """The sentence encoder, or None until it is loaded or if it cannot be had."""

    def load(self, progress: Progress = silent, notify: Callable[[str], None] = lambda _notice: None) -> None:
        """Load the models, blocking while they download and build.

        `notify` hears of any that cannot be had.
        """
        from aurora_tui.recognize.recognizer import Recognizer

        def slow_work(label: str, done: int, total: int) -> None:
            # Only a download or a build reports progress, and a run should not wait for those.
            self._wait_is_over.set()
            progress(label, done, total)

        try:
            self._recognizer = Recognizer.open(self._workspace, self.classifier, slow_work)
            if self._recognizer.notice:
                notify(self._recognizer.notice)
            self.encoder = load_encoder(slow_work, notify)
        finally:
            self._wait_is_over.set()

    def take_new_weights(self, progress: Progress) -> None:
        """Open the recognizer again, with the weights that the workspace has now. It blocks."""
        from aurora_tui.recognize.recognizer import Recognizer

        self._recognizer = Recognizer.open(self._workspace, self.classifier, progress)

    @property
    def recognizer(self) -> "Recognizer":
        """The recognizer, with the light classifier until `load` is done. It may block a UI thread."""
        return self._recognizer or self._open_stand_in()

    def _open_stand_in(self) -> "Recognizer":
        from aurora_tui.recognize.recognizer import Recognizer

        # The runs of several phones ask at once.
        with self._opening_stand_in:
            if self._stand_in is None:
                self._wait_is_over.wait(GRACE_SECONDS)
                self._stand_in = self._recognizer or Recognizer.open(self._workspace, "light")
            return self._stand_in
