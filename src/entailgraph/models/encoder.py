"""The sentence encoder, adapted to estimate entailment and to tell what a clause does."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from entailgraph.models import batches, hardware, hub
from entailgraph.models.adapters import AdapterFile
from entailgraph.models.catalog import ENCODER
from entailgraph.models.lean import LeanEncoder, Weights
from entailgraph.wording import canonical


class Encoder:
    """Texts in, the rows of `Meanings` out. Without an adapter it has no head."""

    def __init__(self, adapter: Weights | None = None) -> None:
        folder = hub.fetch(ENCODER.name)
        config = json.loads((folder / "config.json").read_bytes())
        weights, self._tokenizer = _pretrained(folder)
        self.lean = LeanEncoder(config, weights, hardware.precision())
        self.head = {"head.weight": torch.zeros(0, self.lean.width), "head.bias": torch.zeros(0)}
        if adapter:
            self.lean.merge(adapter)
            self.head = {name: adapter[name].clone() for name in self.head}

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Unit vectors and the head's outputs, with gradients while an adapter is trained."""
        means = self.means(texts)
        outputs = functional.linear(means, self.head["head.weight"], self.head["head.bias"])
        return functional.normalize(means, dim=1), outputs

    def means(self, texts: Sequence[str]) -> Tensor:
        """The mean state of each text's tokens. A long text is read in windows."""
        encodings = self._tokenizer.encode_batch([canonical(text) for text in texts])
        return batches.mean_states(self.lean, [encoding.ids for encoding in encodings])


@lru_cache(maxsize=1)
def _pretrained(folder: Path) -> tuple[Weights, Tokenizer]:
    """Shared by all adapters: the tokenizer and the table of words take most of the memory."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return load_file(folder / "model.safetensors"), tokenizer


@lru_cache(maxsize=3)
def load_encoder(adapter: AdapterFile) -> Encoder:
    """The encoder with an adapter, loaded once per process."""
    return Encoder(adapter.load())
