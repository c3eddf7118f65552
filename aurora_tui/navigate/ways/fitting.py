"""Fit the ranker's networks. `ranker.py` runs them without PyTorch."""

# Needed where PyTorch is not installed, and all its names are `Any`.
# mypy: no-warn-return-any

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from aurora_tui.navigate.text_head import Vector
from aurora_tui.navigate.ways.ranker import GOOD, HARMFUL, IDLE, OUTCOMES
from aurora_tui.recognize.light.weights import Arrays

MEMBERS = 5
HIDDEN = 64
INPUT_DROPOUT, HIDDEN_DROPOUT = 0.1, 0.2
EPOCHS = 4
BATCH = 32
PEAK_RATE = 6e-3
WEIGHT_DECAY = 0.05
LEAST_SPREAD = 0.1
"""What is added to each feature's deviation, so that a rare feature is not blown up."""
RANKING_SHARE = 1 / 6
"""The weight of putting a way out first, beside that of judging each move by itself."""
PADDING = -1
NEVER = -1e4


def fit_network(screens: Sequence[tuple[Vector, NDArray[np.intp]]]) -> Arrays:
    """The weights of a `Network`, from the features and the outcomes of each screen's moves."""
    rows = np.concatenate([features for features, _ in screens])
    centre, spread = rows.mean(axis=0), rows.std(axis=0) + LEAST_SPREAD
    features = pad_sequence([torch.from_numpy((each - centre) / spread) for each, _ in screens], True)
    outcomes = pad_sequence([torch.from_numpy(each) for _, each in screens], True, PADDING)
    members = []
    for seed in range(MEMBERS):
        inner, inner_bias, outer, outer_bias = _fit_member(features, outcomes, seed)
        inner = inner / spread
        members.append((inner.T, inner_bias - inner @ centre, outer.T, outer_bias))
    names = ("inner", "inner_bias", "outer", "outer_bias")
    return dict(zip(names, map(np.stack, zip(*members, strict=True)), strict=True))


def _fit_member(features: torch.Tensor, outcomes: torch.Tensor, seed: int) -> list[Vector]:
    torch.manual_seed(seed)
    network = nn.Sequential(
        nn.Dropout(INPUT_DROPOUT),
        nn.Linear(features.shape[-1], HIDDEN),
        nn.ReLU(),
        nn.Dropout(HIDDEN_DROPOUT),
        nn.Linear(HIDDEN, len(OUTCOMES)),
    )
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(features)).split(BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        torch.autograd.backward(_loss(network, features[batch], outcomes[batch]))
        optimiser.step()
        schedule.step()
    return [weights.detach().numpy() for weights in network.parameters()]


def _loss(network: nn.Module, features: torch.Tensor, outcomes: torch.Tensor) -> torch.Tensor:
    real, good = outcomes != PADDING, outcomes == GOOD
    logits = network(features[real])
    odds = torch.full(outcomes.shape, NEVER)
    odds[real] = logits[:, GOOD] - logits[:, [IDLE, HARMFUL]].logsumexp(dim=1)
    missed = odds.logsumexp(dim=1) - odds.masked_fill(~good, NEVER).logsumexp(dim=1)
    return (
        functional.cross_entropy(logits, outcomes[real]) + RANKING_SHARE * (missed * good.any(dim=1)).mean()
    )
