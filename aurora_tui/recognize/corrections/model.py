"""How corrections change rankings: outright for the corrected screen, and by likeness for others."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

import numpy as np

from aurora_tui.errors import InputError, ModelError, RunError
from aurora_tui.recognize.corrections.file import Correction, CorrectionFile
from aurora_tui.recognize.corrections.likeness import Appearance
from aurora_tui.recognize.light.weights import load_parts, save_parts
from aurora_tui.recognize.models.cache import cache_folder
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ranking import Guess, Ranking
from aurora_tui.screen import Screen

SOURCE = "correction"
PULL = 16
"""How many times a correction outweighs the classifier on a screen that is exactly alike."""
FLOOR = 1e-3
"""What is added to each score, since the classifier gives none to a tester's own motif."""


class Classifier(Protocol):
    """A model that ranks the motifs of a screen."""

    @property
    def name(self) -> str:
        """An id that changes with the weights."""

    def rank(self, screen: Screen) -> Ranking:
        """The motifs of a screen, likeliest first."""

    def needs_text(self, ranking: Ranking, screen: Screen) -> bool:
        """Whether OCR is likely to improve this ranking of the screen."""


@dataclass(frozen=True)
class Sample:
    """What is kept of a screen to compare others with."""

    appearance: Appearance
    score: float
    """What the classifier gave the motif that the tester named."""

    @classmethod
    def of(cls, appearance: Appearance, ranking: Ranking, motif: str) -> Self:
        """The sample of a screen that was ranked so and corrected to `motif`."""
        return cls(appearance, _scores(ranking).get(motif, 0))


@dataclass(frozen=True)
class EmbeddedCorrection:
    """A correction, with what is needed to apply it to similar screens."""

    correction: Correction
    sample: Sample | None
    """The corrected screen's sample, or None if its picture is gone.

    It then holds for that very screen alone.
    """


class CorrectionModel:
    """Applies corrections to a classifier's rankings."""

    def __init__(self, corrections: Sequence[EmbeddedCorrection]) -> None:
        """`corrections` come oldest first, and a later one of a screen replaces an earlier one."""
        self.all = corrections
        latest = {each.correction.fingerprint: each for each in corrections}
        self._by_fingerprint = {key: each.correction.motif for key, each in latest.items()}
        self._by_picture = {each.correction.picture: each.correction.motif for each in corrections}
        self._general = [(each.correction, each.sample) for each in latest.values() if each.sample]

    def apply(self, screen: Screen, ranking: Ranking) -> Ranking:
        """The ranking after corrections: certain for a corrected screen, and as in `pull` for others."""
        named = screen.picture and self._by_picture.get(screen.picture.digest)
        if named := named or self._by_fingerprint.get(screen.fingerprint):
            rest = (Guess(guess.motif, 0.0) for guess in ranking.guesses if guess.motif != named)
            return Ranking((Guess(named, 1.0), *rest), SOURCE)
        return self.pull(ranking, Appearance.of(screen), screen.package) if self._general else ranking

    def pull(self, ranking: Ranking, appearance: Appearance, app: str) -> Ranking:
        """The ranking moved towards the motifs of corrected screens that look like this one."""
        before, scores = _scores(ranking), _scores(ranking)
        for correction, sample in self._general:
            likeness = appearance.likeness(sample.appearance, same_app=bool(app) and correction.app == app)
            # A screen on which the motif is less plausible than on the corrected one is pulled less.
            plausible = math.sqrt((before.get(correction.motif, 0) + FLOOR) / (sample.score + FLOOR))
            scores[correction.motif] = scores.get(correction.motif, 0) + PULL * likeness * plausible
        total = sum(scores.values())
        return Ranking.from_scores(scores, (score / total for score in scores.values()), ranking.source)


def _scores(ranking: Ranking) -> dict[str, float]:
    return {guess.motif: guess.score for guess in ranking.guesses}


def embed_corrections(
    file: CorrectionFile,
    classifier: Classifier,
    known: Iterable[EmbeddedCorrection],
    progress: Progress = silent,
) -> list[EmbeddedCorrection]:
    """The file's corrections with their samples. Those in `known` or in the cache are not computed again."""
    samples = {each.correction: each.sample for each in known}
    corrections = file.read()
    for done, correction in enumerate(corrections, start=1):
        if correction not in samples:
            samples[correction] = _sample(correction, file, classifier)
            progress("Learning your corrections", done, len(corrections))
    return [EmbeddedCorrection(correction, samples[correction]) for correction in corrections]


def _sample(correction: Correction, file: CorrectionFile, classifier: Classifier) -> Sample | None:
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
