"""Profiles for any number of texts, through a workshop. Torch loads only if some are new."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from entailgraph.models import adapters
from entailgraph.models.catalog import ENCODER, ENGLISH_ENCODER
from entailgraph.models.profiles import WIDTH, Floats, Profiles
from entailgraph.wording import canonical
from entailgraph.workshop import Item, Workshop

SHIPPED_ENCODER = adapters.SHIPPED / "encoder.safetensors"


@dataclass(frozen=True)
class _Embed:
    adapter: adapters.AdapterFile
    description: str = "Embedding statements"

    @property
    def identity(self) -> str:
        return f"embed {self.adapter.fingerprint}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        from entailgraph.models.encoder import load_encoder

        profiles = load_encoder(self.adapter).profiles([text for (text,) in items])
        return [row.tobytes() for row in profiles.rows.astype("<f2")]


def embed(texts: Sequence[str], workshop: Workshop, adapter: Path = SHIPPED_ENCODER) -> Profiles:
    task = _Embed(adapters.AdapterFile.at(adapter))
    rows = workshop.run(task, [(canonical(text),) for text in texts])
    return Profiles(np.frombuffer(b"".join(rows), "<f2").reshape(-1, WIDTH).astype(np.float32))


@dataclass(frozen=True)
class _EmbedSubjects:
    model: str
    description: str = "Embedding subjects"

    @property
    def identity(self) -> str:
        return f"subjects {self.model}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        from entailgraph.models.encoder import load_plain_encoder

        profiles = load_plain_encoder(self.model).profiles([text for (text,) in items])
        return [row.tobytes() for row in profiles.vectors.astype("<f2")]


def embed_subjects(texts: Sequence[str], workshop: Workshop, *, is_english: bool) -> Floats:
    """Unit vectors from an encoder as it comes: tuning for entailment blurs what a text is about."""
    task = _EmbedSubjects((ENGLISH_ENCODER if is_english else ENCODER).name)
    rows = workshop.run(task, [(canonical(text),) for text in texts])
    return np.frombuffer(b"".join(rows), "<f2").reshape(len(texts), -1).astype(np.float32)
