"""Precision, recall and F."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True)
class Scores:
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, found: Set[Hashable], gold: Set[Hashable]) -> "Scores":
        """Finding nothing where there is nothing to find is right."""
        if not found and not gold:
            return cls(1.0, 1.0, 1.0)
        right = len(found & gold)
        precision, recall = right / max(1, len(found)), right / max(1, len(gold))
        return cls(precision, recall, 2 * right / (len(found) + len(gold)))

    @classmethod
    def mean(cls, several: Sequence["Scores"]) -> "Scores":
        return cls(*map(fmean, zip(*(vars(one).values() for one in several), strict=True)))

    def __str__(self) -> str:
        return f"precision {self.precision:.3f}  recall {self.recall:.3f}  F1 {self.f1:.3f}"
