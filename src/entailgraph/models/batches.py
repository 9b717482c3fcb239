"""Batches of similar length, so that little work goes into padding."""

from collections.abc import Callable, Iterator, Sequence

import torch

from entailgraph.models import hardware
from entailgraph.runtime.progress import checkpoint

Tokens = Sequence[int]

_WINDOW = 126


def token_budget() -> int:
    """Tokens a batch: enough to fill a GPU, or few enough to stay in a CPU's cache."""
    return 32768 if hardware.device().type == "cuda" else 1536


def by_length(sequences: Sequence[Tokens], token_budget: int) -> Iterator[list[int]]:
    """Indices in batches of at most `token_budget` padded tokens.

    Ties go by content: rounding depends on a batch's members, and must not depend on input order.
    """
    batch: list[int] = []
    for index in sorted(range(len(sequences)), key=lambda i: (len(sequences[i]), sequences[i])):
        if batch and (len(batch) + 1) * len(sequences[index]) > token_budget:
            yield batch
            checkpoint()
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(sequences: Sequence[Tokens], device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids padded with zeros, and the mask of the real ones."""
    width = max(map(len, sequences))
    ids = torch.tensor([[*tokens, *[0] * (width - len(tokens))] for tokens in sequences])
    mask = torch.arange(width) < torch.tensor([len(tokens) for tokens in sequences])[:, None]
    return ids.to(device), mask.to(device)


def mean_states(
    forward: Callable[[torch.Tensor, torch.Tensor], torch.Tensor], sequences: Sequence[Tokens]
) -> torch.Tensor:
    """The mean state of each sequence's tokens. A long one is read in windows."""
    owners, windows = [], []
    for owner, (first, *inner, last) in enumerate(sequences):
        for start in range(0, max(len(inner), 1), _WINDOW):
            owners.append(owner)
            windows.append([first, *inner[start : start + _WINDOW], last])
    order, totals = [], []
    for batch in by_length(windows, token_budget()):
        ids, mask = padded([windows[at] for at in batch], hardware.device())
        totals.append((forward(ids, mask).float() * mask[..., None]).sum(1).cpu())
        order += batch
    rows = torch.tensor([owners[at] for at in order])
    lengths = torch.tensor([float(len(windows[at])) for at in order])
    sums = torch.zeros(len(sequences), totals[0].shape[1]).index_add(0, rows, torch.cat(totals))
    return sums / torch.zeros(len(sequences)).index_add(0, rows, lengths)[:, None]
