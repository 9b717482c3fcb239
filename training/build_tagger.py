"""Trains the adapter that finds names and addresses, and writes it into the package."""

import random

import torch
from names import examples
from torch.nn import functional

from entailgraph.cli.terminal import progress_bars
from entailgraph.engines.training.tuning import descend
from entailgraph.models import batches
from entailgraph.models.adapters import save_adapter
from entailgraph.models.people import SHIPPED_TAGGER
from entailgraph.models.tagger import Tagger

MESSAGES = 32_000
TOKENS_A_STEP = 768
WIDTH = 384


def main() -> None:
    torch.manual_seed(0)
    head = {"head.weight": torch.zeros(1, WIDTH), "head.bias": torch.zeros(1)}
    tagger = Tagger({name: tensor.requires_grad_() for name, tensor in head.items()})
    texts, flags = zip(*examples(MESSAGES), strict=True)
    encodings = tagger.encode(texts)
    tokens = [encoding.ids for encoding in encodings]
    labels = [
        [int(any(personal[start:end])) for start, end in encoding.offsets]
        for encoding, personal in zip(encodings, flags, strict=True)
    ]
    # By length alone: ties that went by content would fill a batch with one template.
    steps = list(batches.by_length([[0] * len(ids) for ids in tokens], TOKENS_A_STEP))
    random.Random(0).shuffle(steps)

    def loss_of(step: list[int]) -> torch.Tensor:
        wanted, is_real = batches.padded([labels[at] for at in step], torch.device("cpu"))
        odds = tagger.forward([tokens[at] for at in step])
        return functional.binary_cross_entropy_with_logits(odds[is_real], wanted[is_real].float())

    tuned = [*tagger.lean.start_adapter(layers=tagger.lean.depth, rank=16), *head.values()]
    with progress_bars():
        descend(map(loss_of, steps), len(steps), tuned, 2e-3, "Tuning the tagger")
    save_adapter(tagger.lean.adapter | head, SHIPPED_TAGGER)


if __name__ == "__main__":
    main()
