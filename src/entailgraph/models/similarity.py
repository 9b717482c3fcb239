"""Sentence vectors for any number of texts, through an executor."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from entailgraph.models import hub
from entailgraph.models.adapters import AdapterFile
from entailgraph.models.catalog import ENCODER, ENGLISH_ENCODER
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import Executor, Item

ENGLISH = ENGLISH_ENCODER.name
MULTILINGUAL = ENCODER.name


def encoder_for(named: str | None, languages: Sequence[str], *, english: str = ENGLISH) -> str:
    """The model named, else the best default for texts in these languages."""
    if named is None:
        # A stray row that is taken for another language should not cost the better model.
        return english if languages.count("en") >= 0.95 * len(languages) else MULTILINGUAL
    if Path(named).is_dir():
        return str(Path(named).resolve())
    return {"english": english, "multilingual": MULTILINGUAL}.get(named.lower(), named)


def sentence_vectors(texts: Sequence[str], model: str, executor: Executor) -> Floats:
    """A unit vector for each of one or more texts. A long text is the mean of its windows."""
    task = Encode(model, None, "Embedding texts")
    return task.rows([" ".join(text.split()) for text in texts], executor).astype(np.float32)


@dataclass(frozen=True)
class Encode:
    """Each text's unit vector, then an adapter's outputs. Torch loads only if a text is new."""

    model: str
    adapter: AdapterFile | None
    description: str

    def rows(self, texts: Sequence[str], executor: Executor) -> NDArray[np.float16]:
        found = executor.run(self, [(text,) for text in texts])
        return np.frombuffer(b"".join(found), "<f2").reshape(len(texts), -1)

    @property
    def identity(self) -> str:
        if self.adapter:
            return f"meanings {self.adapter.fingerprint}"
        return f"vectors {hub.identity(self.model)}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        import torch

        from entailgraph.models.encoder import load_encoder

        with torch.no_grad():
            both = load_encoder(self.model, self.adapter).as_written([text for (text,) in items])
        return [row.tobytes() for row in torch.cat(both, 1).numpy().astype("<f2")]
