"""Sentence vectors from a pretrained model as it comes, for finding texts that are alike."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from entailgraph.errors import ModelError
from entailgraph.models import hub
from entailgraph.models.catalog import ENCODER, ENGLISH_ENCODER
from entailgraph.models.profiles import Floats
from entailgraph.workshop import Item, Workshop

if TYPE_CHECKING:
    from tokenizers import Tokenizer
    from torch import Tensor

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


def sentence_vectors(texts: Sequence[str], model: str, workshop: Workshop) -> Floats:
    """A unit vector for each of one or more texts. A long text is the mean of its windows."""
    rows = workshop.run(_Encode(model), [(" ".join(text.split()),) for text in texts])
    return np.frombuffer(b"".join(rows), "<f2").reshape(len(texts), -1).astype(np.float32)


@dataclass(frozen=True)
class _Encode:
    model: str
    description: str = "Embedding texts"

    @property
    def identity(self) -> str:
        return f"vectors {hub.identity(self.model)}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        import torch

        from entailgraph.models import batches

        tokenizer, forward = _load(self.model)
        encodings = tokenizer.encode_batch([text for (text,) in items])
        with torch.no_grad():
            means = batches.mean_states(forward, [encoding.ids for encoding in encodings])
        return [row.tobytes() for row in torch.nn.functional.normalize(means).numpy().astype("<f2")]


@lru_cache(maxsize=3)
def _load(name: str) -> "tuple[Tokenizer, Callable[[Tensor, Tensor], Tensor]]":
    from safetensors.torch import load_file
    from tokenizers import Tokenizer

    from entailgraph.models import hardware
    from entailgraph.models.lean import LeanEncoder

    folder = hub.fetch(name)
    if not (folder / "tokenizer.json").is_file():
        raise ModelError(f"The encoder {name!r} has no tokenizer.json. Choose another.")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    if name in (ENGLISH, MULTILINGUAL):
        config = json.loads((folder / "config.json").read_bytes())
        weights = load_file(folder / "model.safetensors")
        return tokenizer, LeanEncoder(config, weights, hardware.precision())

    from transformers import AutoModel
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    model = AutoModel.from_pretrained(folder, dtype=hardware.precision(), use_safetensors=True)
    model.to(hardware.device()).eval()
    return tokenizer, lambda ids, mask: model(input_ids=ids, attention_mask=mask).last_hidden_state
