"""Profiles for any number of texts, through a workshop. Torch loads only if some are new."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from entailgraph.models import adapters
from entailgraph.models.profiles import WIDTH, Profiles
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
