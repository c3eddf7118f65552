"""Rebuilds the CLIP classifier from labelled screens."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from aurora_tui.errors import InputError
from aurora_tui.recognize.clip.classifier import WEIGHTS
from aurora_tui.recognize.clip.encoder import ImageEncoder, image_recipe
from aurora_tui.recognize.clip.opinions import (
    JointModel,
    Prompts,
    TextFeatures,
    WordModel,
    look_from,
    summary_of,
)
from aurora_tui.recognize.light.weights import Arrays, Floats, save_parts
from aurora_tui.recognize.models.manifest import Progress, silent
from aurora_tui.recognize.training.cache import CachedEncoder
from aurora_tui.recognize.training.clip_linear import train_joint, train_words
from aurora_tui.recognize.training.clip_pooling import ensemble, train_member
from aurora_tui.recognize.training.clip_prompts import no_prompts, prompts_for
from aurora_tui.recognize.training.examples import Example, folds
from aurora_tui.recognize.training.fitting import fit_blend, soft_targets

FOLDS = 5
LEAST_SPREAD = 1e-6


@dataclass(frozen=True)
class _ExampleFeatures:
    """The classifier's inputs for each example."""

    patches: torch.Tensor
    embeddings: list[Floats]
    looks: Floats
    scaling: Arrays
    """The centre and the spread by which the summaries of pictures became `looks`."""
    read: list[TextFeatures]
    unread: list[TextFeatures]
    """The text features before OCR, which are all that a first ranking has."""


def train_clip(
    examples: Sequence[Example],
    out: Path,
    seed: int,
    own_encoder: ImageEncoder | None = None,
    progress: Progress = silent,
) -> dict[str, float]:
    """Write the weights into the folder `out`. Returns each part's top-1 on apps held out in turn."""
    motifs = sorted({example.motif for example in examples})
    if len(motifs) < 2 or len(examples) < FOLDS:
        raise InputError(f"Training needs at least {FOLDS} screens and two motifs.")
    prompts = no_prompts(motifs) if own_encoder else prompts_for(motifs, progress)
    inputs = _features_of(examples, motifs, own_encoder or CachedEncoder.load(progress), progress)
    targets = soft_targets(examples, motifs)
    labels = targets.argmax(axis=1)
    fold = np.array(folds(examples, FOLDS, seed))

    # The networks of the cross-validation are the ensemble, so nothing is trained only to be thrown away.
    members = []
    pooling = np.zeros_like(targets)
    read, unread = np.zeros((2, *targets.shape, len(TextFeatures._fields)), np.float32)
    joint_read, joint_unread = np.zeros((2, *targets.shape), np.float32)
    for number in range(FOLDS):
        known, held = np.flatnonzero(fold != number), np.flatnonzero(fold == number)
        tick = partial(progress, f"Training attention pooling, {number + 1} of {FOLDS}")
        members.append(train_member(inputs.patches, targets, known, seed + number, tick))
        pooling[held] = members[-1].ask(inputs.patches, held)
        words = WordModel(_words(inputs, targets, known))
        read[held], unread[held] = (
            [texts[row].opinions(words) for row in held] for texts in (inputs.read, inputs.unread)
        )
        joint = JointModel(_joint(inputs, targets, known))
        joint_read[held], joint_unread[held] = (
            [joint.logits(inputs.looks[row], texts[row].terms) for row in held]
            for texts in (inputs.read, inputs.unread)
        )
    prompted = np.stack(list(map(Prompts(prompts).logits, inputs.embeddings)))
    first = np.dstack([pooling, prompted, unread, joint_unread])
    refined = np.dstack([pooling, prompted, read, joint_read])
    blend = fit_blend(np.concatenate([first, refined]), np.tile(labels, 2))

    about = {
        "motifs": np.array(motifs),
        "blend": blend,
        "blind_blend": fit_blend(read, labels),
        **_encoder_record(own_encoder, out),
    }
    everything = np.arange(len(examples))
    linear = {"words": _words(inputs, targets, everything), "joint": _joint(inputs, targets, everything)}
    save_parts(out / WEIGHTS, {"about": about, "pooling": ensemble(members), "prompts": prompts, **linear})
    scores_by_part = {
        "pooling": pooling,
        **({} if own_encoder else {"prompts": prompted}),
        "words": read[..., 0],
        "joint": joint_read,
        "blended before OCR": first @ blend,
        "blended": refined @ blend,
    }
    return {part: float(np.mean(scores.argmax(axis=1) == labels)) for part, scores in scores_by_part.items()}


def _features_of(
    examples: Sequence[Example], motifs: Sequence[str], encoder: ImageEncoder, progress: Progress
) -> _ExampleFeatures:
    patches, embeddings, summaries, read, unread = torch.empty(0), [], [], [], []
    for row, example in enumerate(examples):
        screen = example.screen()
        assert screen.picture
        features = encoder.encode(screen.picture)
        if row == 0:
            patches = torch.empty(len(examples), *features.patches.shape, dtype=torch.bfloat16)
        patches[row] = torch.from_numpy(features.patches)
        embeddings.append(features.embedding)
        summaries.append(summary_of(features))
        read.append(TextFeatures.of(screen, motifs))
        unread.append(TextFeatures.of(replace(screen, read=()), motifs))
        progress("Encoding pictures", row + 1, len(examples))
    centre, spread = np.mean(summaries, axis=0), np.std(summaries, axis=0) + LEAST_SPREAD
    looks = np.stack([look_from((summary - centre) / spread, len(embeddings[0])) for summary in summaries])
    return _ExampleFeatures(patches, embeddings, looks, {"centre": centre, "spread": spread}, read, unread)


def _words(inputs: _ExampleFeatures, targets: Floats, rows: NDArray[np.intp]) -> Arrays:
    return train_words([inputs.read[row].terms for row in rows], targets[rows])


def _joint(inputs: _ExampleFeatures, targets: Floats, rows: NDArray[np.intp]) -> Arrays:
    terms = [inputs.read[row].terms for row in rows]
    return {**inputs.scaling, **train_joint(inputs.looks[rows], terms, targets[rows])}


def _encoder_record(own: ImageEncoder | None, out: Path) -> Arrays:
    if own is None:
        return {"encoder": np.array(image_recipe().folder_name), "encoder_path": np.array("")}
    # A relative path survives a move of the whole project. Windows has none between drives.
    path = own.path.resolve()
    with suppress(ValueError):
        path = Path(os.path.relpath(path, out.resolve()))
    return {"encoder": np.array(own.digest), "encoder_path": np.array(path.as_posix())}
