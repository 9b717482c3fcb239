"""The mean of two adapters of one model."""

from entailgraph.models.adapters import stacked


def averaged(first, second):
    both = {n: t / 2 if n.endswith(".b") else t for n, t in stacked(first, second).items()}
    return both | {n: (first[n] + second[n]) / 2 for n in first if n.startswith("head.")}
