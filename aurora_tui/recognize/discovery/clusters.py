"""Groups screens by silhouette, to find new motifs and to label many screens at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aurora_tui.errors import InputError
from aurora_tui.recognize.dataset.identity import distinct_screens
from aurora_tui.recognize.dataset.store import Dataset
from aurora_tui.recognize.light.classifier import LightClassifier
from aurora_tui.recognize.light.weights import Floats
from aurora_tui.recognize.models.manifest import Progress, silent

MAX_CLUSTERS = 40
RESTARTS = 5
MAX_ROUNDS = 50
SEED = 1

Cluster = tuple[Path, ...]
"""The pictures of a group of like screens, the most typical first."""


@dataclass(frozen=True)
class Discovery:
    """The clusters that were found, and a sentence for each file that could not be read."""

    clusters: list[Cluster]
    """The clusters, largest first. Empty if every screen is labelled."""
    problems: list[str]


def find_clusters(
    paths: Iterable[Path],
    dataset: Dataset,
    progress: Progress = silent,
    *,
    k: int | None = None,
    labelled_too: bool = False,
) -> Discovery:
    """Cluster the unlabelled screens in these files and folders. The elbow picks `k` unless it is given."""
    encoder = LightClassifier.load()
    problems: list[str] = []
    skipped = () if labelled_too else dataset.index()
    screens = distinct_screens(paths, skipped, problems, lambda *at: progress("Drawing silhouettes", *at))
    codes = {path: encoder.embed_silhouette(dataset.read(screen)) for path, screen in screens}
    if not codes:
        return Discovery([], problems)
    members = list(codes)
    groups = cluster(np.stack(list(codes.values())), k)
    return Discovery([tuple(members[row] for row in group) for group in groups], problems)


def cluster(points: Floats, k: int | None = None) -> list[list[int]]:
    """Cluster points by k-means, and return the rows of each cluster, nearest its centre first."""
    distinct = len(np.unique(points, axis=0))
    if k is not None and k > distinct:
        raise InputError(f"{k} clusters were asked for, but there are only {distinct} different silhouettes.")
    if k is None:
        k = elbow([_k_means(points, count)[0] for count in range(1, min(distinct, MAX_CLUSTERS) + 1)])
    _, owners, centres = _k_means(points, k)
    order = np.argsort(np.linalg.norm(points - centres[owners], axis=1), kind="stable")
    groups = [order[owners[order] == number].tolist() for number in np.unique(owners)]
    return sorted(groups, key=lambda group: (-len(group), group[0]))


def elbow(inertias: Sequence[float]) -> int:
    """The k, counted from 1, at which the curve lies furthest under the line between its ends."""
    chord = np.linspace(inertias[0], inertias[-1], len(inertias))
    return int(np.argmax(chord - inertias)) + 1 if len(inertias) > 2 else len(inertias)


def _k_means(points: Floats, k: int) -> tuple[float, NDArray[np.intp], Floats]:
    import cv2

    owners = np.zeros((len(points), 1), np.int32)
    if k == 1:  # OpenCV would take a lone row for a list of numbers.
        centre = points.mean(axis=0, keepdims=True)
        return float(np.square(points - centre).sum()), owners.ravel().astype(np.intp), centre
    cv2.setRNGSeed(SEED)
    stop = (cv2.TERM_CRITERIA_MAX_ITER + cv2.TERM_CRITERIA_EPS, MAX_ROUNDS, 1e-4)
    inertia, labels, centres = cv2.kmeans(points, k, owners, stop, RESTARTS, cv2.KMEANS_PP_CENTERS)
    return inertia, labels.ravel().astype(np.intp), centres.astype(np.float32)
