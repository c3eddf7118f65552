"""Trains one member of the attention-pooling ensemble. `clip/opinions.py` runs it without PyTorch."""

# Needed where PyTorch is not installed, and all its names are `Any`.
# mypy: allow-subclassing-any, allow-untyped-decorators, no-warn-return-any

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from aurora_tui.recognize.light.weights import Arrays, Floats

HIDDEN = 128
QUERIES = 8
DROPOUT = 0.3
PATCHES_KEPT = 1 / 3
EPOCHS = 14
MIN_STEPS = 150
BATCH = 32
PEAK_RATE = 1e-3
WEIGHT_DECAY = 0.05
WARM_UP = 0.15


class Member(nn.Module):
    """One attention-pooling head, from patch tokens to a logit for each motif."""

    def __init__(self, patches: int, width: int, motifs: int) -> None:
        super().__init__()
        self.inner = nn.Linear(width, HIDDEN, bias=False)
        self.places = nn.Parameter(0.02 * torch.randn(patches, HIDDEN))
        self.queries = nn.Linear(HIDDEN, QUERIES, bias=False)
        self.outer = nn.Linear(HIDDEN * (QUERIES + 1), motifs)

    def forward(self, patches: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
        """The logits for a batch of patches. `places` are their positions in the picture."""
        projected = functional.linear(patches.to(_fast_type()), self.inner.weight.to(_fast_type())).float()
        hidden = functional.gelu(projected + functional.embedding(places, self.places), approximate="tanh")
        attention = self.queries(hidden).mT.softmax(dim=-1)
        summary = torch.cat([(attention @ hidden).flatten(1), hidden.mean(dim=1)], dim=1)
        logits: torch.Tensor = self.outer(functional.dropout(summary, DROPOUT, self.training))
        return logits

    @torch.no_grad()
    def ask(self, patches: torch.Tensor, rows: NDArray[np.intp]) -> Floats:
        """The logits for the screens in `rows`, from all their patches."""
        everywhere = torch.arange(patches.shape[1])[None]
        return torch.cat(
            [self(patches[batch], everywhere) for batch in torch.split(torch.from_numpy(rows), BATCH)]
        ).numpy()


def train_member(
    patches: torch.Tensor,
    targets: Floats,
    rows: NDArray[np.intp],
    seed: int,
    tick: Callable[[int, int], None],
) -> Member:
    """Train one member on the given `rows` of `patches`, which is shaped (screens, patches, width)."""
    torch.manual_seed(seed)
    _, count, width = patches.shape
    member = Member(count, width, targets.shape[1])
    steps_an_epoch = math.ceil(len(rows) / BATCH)
    batches = [
        batch
        for _ in range(max(EPOCHS, MIN_STEPS // steps_an_epoch))
        for batch in torch.from_numpy(rows)[torch.randperm(len(rows))].chunk(steps_an_epoch)
    ]
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, len(batches), pct_start=WARM_UP)
    for done, batch in enumerate(batches, start=1):
        places = torch.rand(len(batch), count).argsort(dim=1)[:, : math.ceil(PATCHES_KEPT * count)]
        kept = functional.embedding(batch[:, None] * count + places, patches.flatten(0, 1))
        optimiser.zero_grad()
        torch.autograd.backward(
            functional.cross_entropy(member(kept, places), torch.from_numpy(targets)[batch])
        )
        optimiser.step()
        schedule.step()
        tick(done, len(batches))
    return member.eval()


def ensemble(members: Sequence[Member]) -> Arrays:
    """The members' weights, stacked as `Pooling` reads them."""
    each = [
        {
            "inner": member.inner.weight.T,
            "places": member.places,
            "queries": member.queries.weight,
            "outer": member.outer.weight,
            "outer_bias": member.outer.bias,
        }
        for member in members
    ]
    return {name: torch.stack([one[name] for one in each]).detach().half().numpy() for name in each[0]}


@cache
def _fast_type() -> torch.dtype:
    """The type to multiply in.

    bfloat16 doubles the speed where the processor has it, and is far slower where it is emulated.
    """
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
