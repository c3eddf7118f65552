"""Trains the light classifier's two networks. Only this module of it needs PyTorch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from aurora_tui.recognize.light.shapes import CONVOLUTIONS, HEIGHT, KERNEL, STRIDE, WIDTH
from aurora_tui.recognize.light.weights import Arrays, Floats
from aurora_tui.recognize.light.wording import TermWeights, common_terms

BATCH = 64
MIN_STEPS = 150
"""The least number of training steps, for which a small dataset gets more epochs."""
CHANNELS = (2, 16, 32, 32)
CODE = 48
AUTOENCODER_EPOCHS = 20
MAX_TERMS = 6000
MIN_SCREENS_A_TERM = 3
HIDDEN = 96
WORDING_EPOCHS = 12
DROPOUT = 0.4


def train_autoencoder(silhouettes: Floats, seed: int, tick: Callable[[int, int], None]) -> Arrays:
    """Train the silhouette autoencoder, and return the weights of its encoder alone."""
    torch.manual_seed(seed)
    pairs = list(pairwise(CHANNELS))
    smallest = (CHANNELS[-1], HEIGHT // STRIDE**CONVOLUTIONS, WIDTH // STRIDE**CONVOLUTIONS)
    down = [nn.Conv2d(narrow, wide, KERNEL, STRIDE, 1) for narrow, wide in pairs]
    up = [nn.ConvTranspose2d(wide, narrow, KERNEL, STRIDE, 1) for narrow, wide in reversed(pairs)]
    squeeze = nn.Linear(int(np.prod(smallest)), CODE)
    network = nn.Sequential(
        *(layer for convolution in down for layer in (convolution, nn.ReLU())),
        nn.Flatten(),
        squeeze,
        nn.Linear(CODE, squeeze.in_features),
        nn.Unflatten(1, smallest),
        *(layer for convolution in up for layer in (nn.ReLU(), convolution)),
    )
    pictures = torch.from_numpy(silhouettes).permute(0, 3, 1, 2)

    def loss(rows: torch.Tensor) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(network(pictures[rows]), pictures[rows])

    _fit(network, loss, list(_batches(len(pictures), AUTOENCODER_EPOCHS)), 6e-3, tick)
    weights = {"projection": squeeze.weight, "offset": squeeze.bias}
    for layer, convolution in enumerate(down):
        weights |= {
            f"{kind}{layer}": p for kind, p in zip(("kernel", "bias"), convolution.parameters(), strict=True)
        }
    return _halved(weights)


def train_wording(terms: Sequence[Mapping[str, int]], targets: Floats, seed: int) -> Arrays:
    """Train a `WordingNetwork`, and return its weights."""
    torch.manual_seed(seed)
    vocabulary, rarity = common_terms(terms, MAX_TERMS, MIN_SCREENS_A_TERM)
    weigher = TermWeights(vocabulary, rarity)
    vectors = torch.from_numpy(np.stack([weigher.weigh(screen) for screen in terms]))
    inner, outer = nn.Linear(len(vocabulary), HIDDEN), nn.Linear(HIDDEN, targets.shape[1])
    network = nn.Sequential(inner, nn.ReLU(), nn.Dropout(DROPOUT), outer)
    wanted = torch.from_numpy(targets)

    def loss(rows: torch.Tensor) -> torch.Tensor:
        return functional.cross_entropy(network(_thinned(vectors[rows])), wanted[rows])

    _fit(network, loss, list(_batches(len(vectors), WORDING_EPOCHS)), 8e-3, lambda _done, _total: None)
    weights = {
        "inner": inner.weight.T,
        "inner_bias": inner.bias,
        "outer": outer.weight,
        "outer_bias": outer.bias,
    }
    return {"vocabulary": np.array(vocabulary), "rarity": rarity, **_halved(weights)}


def _thinned(vectors: torch.Tensor) -> torch.Tensor:
    """Dropout that draws only for the few terms that are present."""
    present = vectors.nonzero(as_tuple=True)
    return vectors.index_put(present, functional.dropout(vectors[present], DROPOUT))


def _batches(count: int, epochs: int) -> Iterator[torch.Tensor]:
    steps_an_epoch = -(-count // BATCH)
    for _ in range(max(epochs, MIN_STEPS // steps_an_epoch)):
        yield from torch.randperm(count).chunk(steps_an_epoch)


@contextmanager
def _one_thread() -> Iterator[None]:
    """Run PyTorch on one thread, so that a seed repeats on any number of cores.

    Networks this small gain little from more.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@_one_thread()
def _fit(
    network: nn.Module,
    loss: Callable[[torch.Tensor], torch.Tensor],
    batches: Sequence[torch.Tensor],
    peak_rate: float,
    tick: Callable[[int, int], None],
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, peak_rate, total_steps=len(batches))
    for done, rows in enumerate(batches, start=1):
        optimiser.zero_grad()
        torch.autograd.backward(loss(rows))
        optimiser.step()
        schedule.step()
        tick(done, len(batches))


def _halved(weights: Mapping[str, torch.Tensor]) -> Arrays:
    return {name: weight.detach().numpy().astype(np.float16) for name, weight in weights.items()}
