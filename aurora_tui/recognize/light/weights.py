"""Weights as named arrays, which load without running any code."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aurora_tui.built_in import shipped_path
from aurora_tui.errors import ModelError
from aurora_tui.workspace.files import write_atomically

FORMAT = 1

Floats = NDArray[np.float32]
Arrays = Mapping[str, NDArray[Any]]

LEAF = -1


def weights_path(name: str, folder: Path | None) -> Path:
    """The file in `folder` if it has one, else the shipped one."""
    return folder / name if folder and (folder / name).exists() else shipped_path("models") / name


def save_parts(path: Path, parts: Mapping[str, Arrays]) -> None:
    """Write a model's parts, each a set of named arrays, to one `.npz` file."""
    flat: dict[str, Any] = {
        f"{part}.{name}": a for part, arrays in parts.items() for name, a in arrays.items()
    }
    packed = io.BytesIO()
    np.savez_compressed(packed, format=FORMAT, **flat)
    write_atomically(path, packed.getvalue())


def load_parts(path: Path) -> dict[str, Arrays]:
    """Read what `save_parts` wrote. Raises `ModelError` if it is damaged or of another format."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as packed:
            flat = dict(packed)
        found = int(flat.pop("format"))
    except (OSError, ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        raise ModelError(f"{path} is damaged; delete it to use the shipped weights.") from None
    if found != FORMAT:
        raise ModelError(f"{path} has format {found} and this release reads {FORMAT}; delete it.")
    parts: dict[str, dict[str, NDArray[Any]]] = {}
    for key, array in flat.items():
        part, _, name = key.partition(".")
        parts.setdefault(part, {})[name] = array
    return dict(parts)


def softmax(logits: NDArray[np.floating[Any]]) -> Floats:
    """Logits as chances that sum to 1 along the last axis."""
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True), dtype=np.float32)


def unit(vector: Floats) -> Floats:
    """The vector at unit length. One that holds only rounding errors stays near zero."""
    return vector / np.float32(max(float(np.linalg.norm(vector)), 1e-3))


class Forest:
    """A random forest in flat arrays.

    Nodes lie depth first: a left child follows its parent, and `skip` leads to the right one.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._roots = arrays["roots"]
        self._feature = arrays["feature"]
        self._threshold = arrays["threshold"]
        self._skip = arrays["skip"]
        self._votes = arrays["votes"]
        self._leaf_number = np.cumsum(self._feature == LEAF, dtype=np.int32) - 1

    def chances(self, features: Floats) -> Floats:
        """Each motif's share of the trees' votes."""
        nodes = self._roots.astype(np.int64)
        while (inner := self._feature[nodes] != LEAF).any():
            left = features[self._feature[nodes]] <= self._threshold[nodes]
            nodes += np.where(left, 1, self._skip[nodes]) * inner
        votes = self._votes[self._leaf_number[nodes]].sum(axis=0)
        return np.asarray(votes / votes.sum(), dtype=np.float32)
