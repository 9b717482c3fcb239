"""What the theme encoder makes of each text. Working with it needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from entailgraph.models import adapters
from entailgraph.models.similarity import MULTILINGUAL, Encode
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import AT_ONCE, Executor
from entailgraph.runtime.texts import canonical

THEME_ENCODER = adapters.SHIPPED / "themes.safetensors"
KINDS = ("complaint", "praise", "background", "venting", "question", "courtesy", "subject")
"""A `subject` only names a thing, as in "The parking". `courtesy` includes non-answers."""
LEADS = ("complaint", "praise", "neither")
SHARPNESS = 12.0

# The head's outputs, in order.
OFFSETS = slice(0, 2)
KIND_ODDS = slice(OFFSETS.stop, OFFSETS.stop + len(KINDS))
LEAD_ODDS = slice(KIND_ODDS.stop, KIND_ODDS.stop + len(LEADS))
HEADING = LEAD_ODDS.stop
OUTPUTS = HEADING + 1
_WIDTH = 384
_CLEAR = 0.7
# Folders trained before 0.3.0 hold an encoder of this sharpness, with fewer outputs.
_FIRST_SHARPNESS = 8.0
_TEXTS_AT_ONCE = 50_000


@dataclass(frozen=True)
class Meanings:
    """A row per text: a unit vector for what it is about, whatever its side, then the head's
    outputs. Rows stay in half precision until they are used."""

    rows: NDArray[np.floating]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Any) -> "Meanings":
        return Meanings(self.rows[chosen])

    @cached_property
    def vectors(self) -> Floats:
        return self.rows[:, :_WIDTH].astype(np.float32)

    @cached_property
    def _outputs(self) -> Floats:
        return self.rows[:, _WIDTH:].astype(np.float32)

    @property
    def reach(self) -> Floats:
        """How readily each text falls under statements."""
        return self._outputs[:, 0]

    @property
    def breadth(self) -> Floats:
        """How readily each text, as a statement, takes in others."""
        return self._outputs[:, 1]

    @property
    def kind_odds(self) -> Floats:
        """Unnormalised log-probabilities of `KINDS`."""
        return self._outputs[:, KIND_ODDS]

    @property
    def lead_odds(self) -> Floats:
        """The same for `LEADS`: what the text asks for, as a question or a list's heading."""
        return self._outputs[:, LEAD_ODDS]

    @property
    def heading_odds(self) -> Floats:
        """The log-odds that each text reads as a heading."""
        return self._outputs[:, HEADING]

    def against(self, statements: "Meanings", cosines: Floats | None = None) -> Floats:
        """The log-odds that each text is on each statement's point, sides apart."""
        if len(self) > 4 * AT_ONCE:
            starts = range(0, len(self), AT_ONCE)
            return np.vstack([self[at : at + AT_ONCE].against(statements) for at in starts])
        cosines = self.vectors @ statements.vectors.T if cosines is None else cosines
        odds: Floats = SHARPNESS * cosines
        odds += self.reach[:, None]
        odds += statements.breadth
        return odds

    def paired(self, statements: "Meanings") -> Floats:
        """The same for each text and the statement in its row."""
        cosines = np.einsum("ij,ij->i", self.vectors, statements.vectors)
        odds: Floats = SHARPNESS * cosines + self.reach + statements.breadth
        return odds

    def stances(self) -> NDArray[np.int8]:
        """1 for clear praise, -1 for a clear complaint or request, else 0."""
        is_clear = softmax(self.kind_odds, axis=1) > _CLEAR
        stances: NDArray[np.int8] = is_clear[:, 1].astype(np.int8) - is_clear[:, 0]
        return stances


def meanings_of(
    texts: Sequence[str], executor: Executor, encoder: Path = THEME_ENCODER
) -> Meanings:
    task = Encode(MULTILINGUAL, adapters.AdapterFile.at(encoder), "Reading fragments")
    rows = np.full((len(texts), _WIDTH + OUTPUTS), -20, "<f2")
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        found = task.rows([*map(canonical, texts[start : start + _TEXTS_AT_ONCE])], executor)
        part = rows[start : start + len(found)]
        part[:, : found.shape[1]] = found
        if found.shape != part.shape:
            part[:, :_WIDTH] *= (_FIRST_SHARPNESS / SHARPNESS) ** 0.5
    return Meanings(rows)
