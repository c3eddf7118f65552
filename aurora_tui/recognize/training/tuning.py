"""Train on a tester's screens on top of the shipped weights, and keep the result only if it is better."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aurora_tui.recognize.corrections.model import Classifier
from aurora_tui.recognize.light.weights import Arrays, Floats, load_parts, save_parts, softmax, weights_path
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.ocr import ScreenReader
from aurora_tui.recognize.training.evaluation import ranked_as_in_a_run
from aurora_tui.recognize.training.examples import Example, folds
from aurora_tui.recognize.tuning import PART, Tunable, likeness, logits_of

FOLDS = 10
MAX_SCREENS = 1500
"""How many screens pull. Of more, those that the shipped weights know least well do."""
RIDGE = 0.03
STEPS = 100


@dataclass(frozen=True)
class Outcome:
    """The top-1 of the old weights and of the new, on screens that were held out in turn."""

    before: float
    after: float

    @property
    def is_better(self) -> bool:
        """Whether the new weights took the place of the old."""
        return self.after > self.before


@dataclass(frozen=True)
class _Screens:
    """What the shipped weights make of each of the tester's screens."""

    signatures: Floats
    logits: Floats
    labels: NDArray[np.intp]
    least_cosine: float

    def fit(self, rows: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """The signatures of some of these rows, and their weights, by kernel logistic regression."""
        chances = softmax(self.logits)[np.arange(len(self.labels)), self.labels]
        rows = rows[np.argsort(chances[rows], kind="stable")[:MAX_SCREENS]]
        signatures, logits = self.signatures[rows], self.logits[rows]
        kernel = likeness(signatures @ signatures.T, self.least_cosine)
        targets = np.eye(logits.shape[1], dtype=np.float32)[self.labels[rows]]
        # A screen among many like it takes short steps, or together they would overshoot.
        steps = 1 / (kernel.sum(axis=1, keepdims=True) / 2 + RIDGE)
        weights = np.zeros_like(logits)
        for _ in range(STEPS):
            weights += steps * (targets - softmax(logits + kernel @ weights) - RIDGE * weights)
        return signatures, weights

    def held_out_guesses(self, fold: NDArray[np.intp]) -> NDArray[np.intp]:
        """The best guess for each screen, by weights that were fitted without its fold."""
        guesses = np.zeros_like(self.labels)
        for held in (fold == number for number in np.unique(fold)):
            signatures, weights = self.fit(np.flatnonzero(~held))
            pull = likeness(self.signatures[held] @ signatures.T, self.least_cosine) @ weights
            guesses[held] = (self.logits[held] + pull).argmax(axis=1)
        return guesses


def load_classifier(name: str, folder: Path | None, progress: Progress) -> Tunable:
    """The named classifier, with any weights in `folder`. No stand-in is used, as it would mislead."""
    from aurora_tui.recognize.clip.classifier import ClipClassifier
    from aurora_tui.recognize.light.classifier import LightClassifier
    from aurora_tui.recognize.training.cache import CachedEncoder

    if name == "light":
        return LightClassifier.load(folder)
    return ClipClassifier.load(progress, folder, CachedEncoder)


def tune_all(
    examples: Sequence[Example], names: Sequence[str], out: Path, seed: int, progress: Progress
) -> dict[str, Outcome]:
    """What came of tuning each of the named classifiers, whose weights are kept in the folder `out`."""
    outcomes = {}
    for name in names:
        path, shipped = out / f"{name}.npz", load_classifier(name, None, progress)
        old = load_classifier(name, out, progress) if path.exists() else shipped
        outcomes[name] = tune(examples, shipped, old, path, seed, progress)
    return outcomes


def tune(
    examples: Sequence[Example],
    shipped: Tunable,
    old: Classifier,
    path: Path,
    seed: int,
    progress: Progress = silent,
) -> Outcome:
    """Write the shipped weights and a tuning to `path`, if they beat the `old` classifier in force."""
    reader = ScreenReader(on_disk=True)
    recorded = _recorded_guesses(path)
    pictures, rankings, signatures, old_guesses = [], [], [], []
    for done, example in enumerate(examples, start=1):
        screen = example.screen()
        assert screen.picture
        pictures.append(screen.picture.digest)
        rankings.append(ranked_as_in_a_run(screen, shipped, reader)[0])
        signatures.append(shipped.signature(screen))
        by_old = recorded.get(pictures[-1]) or ranked_as_in_a_run(screen, old, reader)[0].best.motif
        old_guesses.append(by_old)
        progress("Looking at the screens", done, len(examples))

    truth = np.array([example.motif for example in examples])
    motifs = sorted({*truth.tolist(), *(guess.motif for guess in rankings[0].guesses)})
    logits = np.stack([logits_of(ranking, motifs) for ranking in rankings])
    screens = _Screens(np.stack(signatures), logits, np.searchsorted(motifs, truth), shipped.least_cosine)
    # Apps are not kept together: the point is to learn the tester's own. Copies of one picture are.
    by_picture = [replace(example, app=picture) for example, picture in zip(examples, pictures, strict=True)]
    guesses = np.array(motifs)[
        screens.held_out_guesses(np.array(folds(by_picture, min(FOLDS, len(set(pictures))), seed)))
    ]
    outcome = Outcome(float(np.mean(truth == old_guesses)), float(np.mean(truth == guesses)))
    if outcome.is_better:
        pulling, weights = screens.fit(np.arange(len(examples)))
        tuning: Arrays = {
            "motifs": np.array(motifs),
            "signatures": pulling.astype(np.float16),
            "weights": weights,
            "least_cosine": np.array(shipped.least_cosine),
            "pictures": np.array(pictures),
            "held_out_guesses": guesses,
        }
        save_parts(path, {**load_parts(weights_path(path.name, None)), PART: tuning})
    return outcome


def _recorded_guesses(path: Path) -> dict[str, str]:
    """What an earlier tuning made of each of its own pictures while that was held out.

    Asked now, it would only repeat their labels, and no later tuning could beat it.
    """
    tuning = load_parts(path).get(PART) if path.exists() else None
    return (
        dict(zip(tuning["pictures"].tolist(), tuning["held_out_guesses"].tolist(), strict=True))
        if tuning
        else {}
    )
