"""Turns the descriptions of the motifs into vectors, with SigLIP's text tower."""

# The logging functions of transformers have no annotations.
# mypy: allow-untyped-calls

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec

import numpy as np

from aurora_tui.errors import ModelError
from aurora_tui.recognize.clip.classifier import WEIGHTS
from aurora_tui.recognize.light.arrays import Arrays, Floats, load_parts
from aurora_tui.recognize.store.manifest import HubModel, pinned_model
from aurora_tui.recognize.store.progress import Progress
from aurora_tui.recognize.training.descriptions import DESCRIPTIONS, TEMPLATES
from aurora_tui.workspace.shipped import shipped_path

TEXT_LENGTH = 64
OWNERS = [motif for motif, descriptions in DESCRIPTIONS.items() for _ in descriptions]
PROMPTS = [[t.format(d) for t in TEMPLATES] for descriptions in DESCRIPTIONS.values() for d in descriptions]


def prompts_for(motifs: Sequence[str], progress: Progress) -> Arrays:
    model = pinned_model("image-encoder")
    source = hashlib.sha256(repr((model.revision, PROMPTS)).encode()).hexdigest()
    vectors = _shipped_vectors(source)
    if vectors is None:
        vectors = _encode(model, progress)
    # A tester's own motif has no description, so it gets the average of them all.
    owned = np.array([[owner == motif or motif not in DESCRIPTIONS for owner in OWNERS] for motif in motifs])
    shares = owned / owned.sum(axis=1, keepdims=True)
    return {"source": np.array(source), "vectors": vectors.astype(np.float16), "shares": shares}


def no_prompts(motifs: Sequence[str]) -> Arrays:
    """For a user's own encoder, whose text tower we do not have."""
    return {"vectors": np.zeros((0, 0)), "shares": np.zeros((len(motifs), 0))}


def _shipped_vectors(source: str) -> Floats | None:
    """While the descriptions are unchanged, nobody needs to download the text tower."""
    with suppress(ModelError, KeyError):
        shipped = load_parts(shipped_path("models") / WEIGHTS)["prompts"]
        if str(shipped["source"]) == source:
            return shipped["vectors"]
    return None


def _encode(model: HubModel, progress: Progress) -> Floats:
    if not find_spec("transformers"):
        raise ModelError("New descriptions of motifs need transformers; install aurora-tui[train].")
    import torch
    from transformers import AutoTokenizer, SiglipTextModel, logging

    logging.set_verbosity_error()  # It would list every weight of the image tower as unexpected.
    try:
        tokenizer = AutoTokenizer.from_pretrained(model.repo, revision=model.revision)
        tower = SiglipTextModel.from_pretrained(model.repo, revision=model.revision)
    except OSError as error:
        raise ModelError(f"Could not download the text tower of {model.repo}; try again.") from error
    vectors = []
    for wordings in PROMPTS:
        ids = tokenizer(wordings, padding="max_length", max_length=TEXT_LENGTH, return_tensors="pt").input_ids
        with torch.no_grad():
            vectors.append(torch.nn.functional.normalize(tower(ids).pooler_output).mean(dim=0).numpy())
        progress("Reading the descriptions of motifs", len(vectors), len(PROMPTS))
    return np.stack(vectors)
