"""Turns corrections into lessons for one classifier, and keeps the slow part between runs."""

import io
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from aurora_tui.errors import InputError, RunError
from aurora_tui.recognize.corrections.file import Correction, CorrectionFile
from aurora_tui.recognize.corrections.lessons import Lesson, Student, embedding_of
from aurora_tui.recognize.light.arrays import Floats
from aurora_tui.recognize.store.cache import cache_folder
from aurora_tui.recognize.store.progress import Progress, silent
from aurora_tui.workspace.files import write_atomically


def study(
    file: CorrectionFile, classifier: Student, known: Iterable[Lesson], progress: Progress = silent
) -> list[Lesson]:
    embeddings = {lesson.correction.id: lesson.embedding for lesson in known}
    corrections = file.read()
    for done, correction in enumerate(corrections, start=1):
        if correction.id not in embeddings:
            embeddings[correction.id] = _embedding(correction, file, classifier)
            progress("Learning your corrections", done, len(corrections))
    return [Lesson(correction, embeddings[correction.id]) for correction in corrections]


def _embedding(correction: Correction, file: CorrectionFile, classifier: Student) -> Floats | None:
    kept = cache_folder() / "corrections" / classifier.name / f"{correction.id}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(kept, allow_pickle=False), dtype=np.float32)
    try:
        screen = file.screen_of(correction)
        if screen is None:
            return None
        embedding = embedding_of(screen, classifier)
    except InputError:
        return None
    packed = io.BytesIO()
    np.save(packed, embedding)
    with suppress(RunError):  # A cache that cannot be written only costs time.
        write_atomically(kept, packed.getvalue())
    return embedding
