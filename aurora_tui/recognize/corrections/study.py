"""Turns corrections into lessons for one classifier, and keeps the slow part between runs."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from aurora_tui.errors import InputError, ModelError, RunError
from aurora_tui.recognize.corrections.file import Correction, CorrectionFile
from aurora_tui.recognize.corrections.lessons import Lesson, Sample, Student
from aurora_tui.recognize.corrections.likeness import Appearance
from aurora_tui.recognize.light.arrays import load_parts, save_parts
from aurora_tui.recognize.store.cache import cache_folder
from aurora_tui.recognize.store.progress import Progress, silent


def study(
    file: CorrectionFile, classifier: Student, known: Iterable[Lesson], progress: Progress = silent
) -> list[Lesson]:
    samples = {lesson.correction: lesson.sample for lesson in known}
    corrections = file.read()
    for done, correction in enumerate(corrections, start=1):
        if correction not in samples:
            samples[correction] = _sample(correction, file, classifier)
            progress("Learning your corrections", done, len(corrections))
    return [Lesson(correction, samples[correction]) for correction in corrections]


def _sample(correction: Correction, file: CorrectionFile, classifier: Student) -> Sample | None:
    # The motif is part of the name because it may be edited in the file.
    kept = cache_folder() / "corrections" / classifier.name / f"{correction.id}-{correction.motif}.npz"
    with suppress(ModelError, KeyError):
        return _load(kept)
    try:
        screen = file.screen_of(correction)
        if screen is None:
            return None
        sample = Sample.of(Appearance.of(screen), classifier.rank(screen), correction.motif)
    except InputError:
        return None
    with suppress(RunError):  # A cache that cannot be written only costs time.
        _save(kept, sample)
    return sample


def _save(path: Path, sample: Sample) -> None:
    look, parts = sample.appearance.look, np.array(sorted(sample.appearance.parts), str)
    save_parts(path, {"sample": {"look": look, "parts": parts, "score": np.array(sample.score)}})


def _load(path: Path) -> Sample:
    arrays = load_parts(path)["sample"]
    return Sample(Appearance(arrays["look"], frozenset(arrays["parts"].tolist())), float(arrays["score"]))
