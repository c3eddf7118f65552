"""Checks our int8 ONNX image encoder against the same model in `transformers`."""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from aurora_tui.recognize.clip.encoder import LAYERS, ImageEncoder
from aurora_tui.screen.files import load_screen
from benchmarks._siglip import CORPUS, Reference, sample

SCREENS = 20
LEAST_COSINE = 0.95


def cosine(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The cosine between two arrays, averaged over their rows."""
    lengths = np.linalg.norm(ours, axis=-1) * np.linalg.norm(theirs, axis=-1)
    return float(np.mean((ours * theirs).sum(axis=-1) / lengths))


def main() -> None:
    """Print the cosine for each layer, and fail if any is too low."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--short", action="store_true")
    options = parser.parse_args()
    if options.short:
        print("Skipped: the comparison needs PyTorch and an 813 MB download, so it has no short version.")
        return
    encoder, reference = ImageEncoder.load(), Reference()
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        paths, kind = sample(options.folder, SCREENS, Path(scratch))
        for path in paths:
            features = encoder.encode(load_screen(path).picture)
            layers, embedding = reference.encode(path)
            ours = [*np.hsplit(features.patches, len(LAYERS)), features.embedding]
            theirs = [*(layer - layer.mean(axis=1, keepdims=True) for layer in layers), embedding]
            rows.append(list(map(cosine, ours, theirs)))
    print(f"Cosine with transformers on {len(rows)} {kind}")
    for name, column in zip([*(f"layer {n}" for n in LAYERS), "embedding"], np.transpose(rows), strict=True):
        print(f"{name:10} mean {column.mean():.4f}  worst {column.min():.4f}")
    if np.min(rows) < LEAST_COSINE:
        raise SystemExit(f"A cosine is under {LEAST_COSINE}.")


if __name__ == "__main__":
    main()
