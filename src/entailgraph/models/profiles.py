"""What the encoder knows about each text. Working with it needs no torch."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

KINDS = ("complaint", "praise", "background", "venting", "question", "courtesy")
SHARPNESS = 8.0
_CLEAR = 0.7
_EXTRAS = 2 + len(KINDS)
WIDTH = 384 + _EXTRAS


@dataclass(frozen=True)
class Profiles:
    """A row per text: a unit vector, two offsets, and the probability of each of `KINDS`.

    The estimate that a text entails a hypothesis is, in log-odds, SHARPNESS times their cosine
    plus the text's `specific` and the hypothesis's `general`. All pairs cost one matrix product.
    """

    rows: Floats

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Any) -> "Profiles":
        return Profiles(self.rows[chosen])

    @property
    def vectors(self) -> Floats:
        return self.rows[:, :-_EXTRAS]

    @property
    def specific(self) -> Floats:
        return self.rows[:, -_EXTRAS]

    @property
    def general(self) -> Floats:
        return self.rows[:, 1 - _EXTRAS]

    @property
    def kinds(self) -> Floats:
        return self.rows[:, 2 - _EXTRAS :]

    def share(self, kind: str) -> Floats:
        return self.kinds[:, KINDS.index(kind)]

    def against(self, hypotheses: "Profiles", cosines: Floats | None = None) -> Floats:
        """The estimate for each of these texts against every hypothesis."""
        cosines = self.vectors @ hypotheses.vectors.T if cosines is None else cosines
        estimates: Floats = SHARPNESS * cosines
        estimates += self.specific[:, None]
        estimates += hypotheses.general
        return estimates

    def paired(self, hypotheses: "Profiles") -> Floats:
        """The estimate for each text against the hypothesis in the same row."""
        cosines = np.einsum("ij,ij->i", self.vectors, hypotheses.vectors)
        estimates: Floats = SHARPNESS * cosines + self.specific + hypotheses.general
        return estimates

    def stances(self) -> NDArray[np.int8]:
        """1 for clear praise, -1 for a clear complaint or request, else 0."""
        is_praise, is_complaint = (self.share(kind) > _CLEAR for kind in ("praise", "complaint"))
        return is_praise.astype(np.int8) - is_complaint
