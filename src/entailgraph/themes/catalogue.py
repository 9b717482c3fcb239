"""Model-written headings from many fields, shipped with what the theme encoder makes of them."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from entailgraph.models.meanings import THEME_ENCODER, Meanings
from entailgraph.runtime.texts import canonical

HEADINGS = THEME_ENCODER.with_name("catalogue.json")
MEANINGS = THEME_ENCODER.with_name("catalogue.safetensors")


@dataclass(frozen=True)
class Heading:
    text: str
    kind: str
    """complaint, praise, or subject for a bare one such as "Breakfast"."""
    nouns: list[str]
    """Their stems. A heading is offered only where customers use them."""
    is_verdict: bool
    """Whether it speaks of the whole, as "Great hotel" does."""


@dataclass(frozen=True)
class Catalogue:
    headings: list[Heading]
    meanings: Meanings

    def of_kind(self, *kinds: str) -> "Catalogue":
        rows = [at for at, heading in enumerate(self.headings) if heading.kind in kinds]
        return Catalogue([self.headings[at] for at in rows], self.meanings[rows])


@cache
def catalogue(language: str) -> Catalogue:
    headings = [Heading(*entry) for entry in json.loads(HEADINGS.read_bytes())[language]]
    return Catalogue(headings, Meanings(load_file(MEANINGS)[language].astype(np.float32)))


@cache
def listed_statements() -> frozenset[str]:
    """Every heading in every language, as a canonical text."""
    listed = json.loads(HEADINGS.read_bytes()).values()
    return frozenset(canonical(text) for entries in listed for text, *_ in entries)
