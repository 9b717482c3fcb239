"""Fits low-rank adapters to the encoder and to an NLI model."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from entailgraph.models.encoder import Encoder
from entailgraph.models.meanings import KIND_ODDS, SHARPNESS
from entailgraph.models.nli import LABELS, NliModel
from entailgraph.runtime.progress import stage

UNLABELLED = -1
NOT_ENTAILED = "not entailment"

_RANK = 8
_PAIRS_A_STEP = 32


@dataclass(frozen=True)
class Block:
    """Texts for one step of the encoder: n texts teach up to n × n pairs."""

    texts: Sequence[str]
    labels: NDArray[np.int8]
    """1 where the row entails the column, 0 where it does not, else UNLABELLED."""
    kinds: NDArray[np.intp]
    """Each text's place in `KINDS`."""


def tune_encoder(encoder: Encoder, blocks: Sequence[Block], *, rate: float) -> dict[str, Tensor]:
    """Train a step on each block, and return the adapter."""
    torch.manual_seed(0)
    head = [tensor.requires_grad_() for tensor in encoder.head.values()]
    factors = encoder.lean.start_adapter(layers=encoder.lean.depth, rank=_RANK)

    def loss_of(block: Block) -> Tensor:
        vectors, outputs = encoder.forward(block.texts)
        estimates = SHARPNESS * vectors @ vectors.T + outputs[:, :1] + outputs[:, 1]
        labels = torch.from_numpy(block.labels).float()
        known = labels != UNLABELLED
        # Entailed pairs are the rare ones, and a missed one is never put to the engine.
        loss = functional.binary_cross_entropy_with_logits(
            estimates[known], labels[known], pos_weight=torch.tensor(2.0)
        )
        kinds = torch.from_numpy(block.kinds)
        return loss + 0.2 * functional.cross_entropy(outputs[:, KIND_ODDS], kinds)

    descend(map(loss_of, blocks), len(blocks), [*factors, *head], rate, "Tuning the encoder")
    return {name: t.detach().cpu() for name, t in {**encoder.lean.adapter, **encoder.head}.items()}


def tune_classifier(
    model: NliModel, examples: Sequence[tuple[str, str, str]], *, layers: int, rate: float
) -> dict[str, Tensor]:
    """Train once through (text, hypothesis, label) in order, and return the adapter.

    A label is one of `LABELS`, or NOT_ENTAILED, which leaves open why not.
    """
    torch.manual_seed(0)
    lean = model.adaptable()
    factors = lean.start_adapter(layers=layers, rank=_RANK)
    encodings = model.encode([(text, hypothesis) for text, hypothesis, _ in examples])
    steps: list[list[int]] = []
    for start in range(0, len(examples), 16 * _PAIRS_A_STEP):
        near = range(start, min(start + 16 * _PAIRS_A_STEP, len(examples)))
        ordered = sorted(near, key=lambda at: len(encodings[at].ids))
        steps += [ordered[at : at + _PAIRS_A_STEP] for at in range(0, len(ordered), _PAIRS_A_STEP)]
    random.Random(0).shuffle(steps)

    def loss_of(step: list[int]) -> Tensor:
        chances = model.forward([encodings[at] for at in step]).softmax(1)
        allowed = torch.tensor([_allowed(examples[at][2]) for at in step])
        right = (chances * allowed).sum(1).clamp(1e-6, 1 - 1e-6)
        # Some labels are wrong, so certainty is not the aim.
        return -(0.98 * right.log() + 0.02 * (1 - right).log()).mean()

    descend(map(loss_of, steps), len(steps), factors, rate, f"Tuning {model.name}")
    return {name: tensor.detach().cpu() for name, tensor in lean.adapter.items()}


def _allowed(label: str) -> list[bool]:
    if label == NOT_ENTAILED:
        return [known != "entailment" for known in LABELS]
    return [known == label for known in LABELS]


def descend(
    losses: Iterable[Tensor], steps: int, parameters: list[Tensor], rate: float, description: str
) -> None:
    optimiser = torch.optim.AdamW(parameters, lr=rate, weight_decay=0.01)
    warm_up = max(1, steps // 10)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, (steps - step) / max(1, steps - warm_up))
    )
    with stage(description, steps) as advance:
        for loss in losses:
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            advance(1)
