"""Loads and runs sentence encoders, as they come or with an adapter."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from entailgraph.errors import ModelError
from entailgraph.models import batches, hardware, hub
from entailgraph.models.adapters import AdapterFile
from entailgraph.models.catalog import ENCODER, ENGLISH_ENCODER
from entailgraph.models.lean import LeanEncoder, Weights
from entailgraph.runtime.texts import canonical


class Encoder:
    """Texts in, vectors out. An adapter brings a head, whose outputs `Meanings` describes."""

    def __init__(
        self, adapter: Weights | None = None, model: str = ENCODER.name, layers: int | None = None
    ) -> None:
        self._folder, self._layers = hub.fetch(model), layers
        if not (self._folder / "tokenizer.json").is_file():
            raise ModelError(f"The encoder {model!r} has no tokenizer.json. Choose another.")
        self.tokenizer = _tokenizer(self._folder)
        is_lean = model in (ENCODER.name, ENGLISH_ENCODER.name)
        self._states = self.lean if is_lean else _stock(self._folder)
        self.head: dict[str, Tensor] = {}
        if adapter:
            self.lean.merge(adapter)
            self.head = {name: adapter[name].clone() for name in ("head.weight", "head.bias")}

    @cached_property
    def lean(self) -> LeanEncoder:
        config = json.loads((self._folder / "config.json").read_bytes())
        config["num_hidden_layers"] = self._layers or config["num_hidden_layers"]
        return LeanEncoder(config, _weights(self._folder), hardware.precision())

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Unit vectors and the head's outputs, with gradients while an adapter is trained."""
        return self.as_written([canonical(text) for text in texts])

    def as_written(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """The same, with case and final marks kept. A long text is read in windows."""
        encodings = self.tokenizer.encode_batch(texts)
        means = batches.mean_states(self._states, [encoding.ids for encoding in encodings])
        outputs = means[:, :0]
        if self.head:
            outputs = functional.linear(means, self.head["head.weight"], self.head["head.bias"])
        return functional.normalize(means, dim=1), outputs


@lru_cache(maxsize=5)
def load_encoder(model: str, adapter: AdapterFile | None) -> Encoder:
    """Loaded once per process."""
    return Encoder(adapter.load() if adapter else None, model)


@lru_cache(maxsize=2)
def _weights(folder: Path) -> Weights:
    """Shared by a model's encoders, like its tokenizer: those two take most of the memory."""
    return load_file(folder / "model.safetensors")


@lru_cache(maxsize=3)
def _tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


def _stock(folder: Path) -> Callable[[Tensor, Tensor], Tensor]:
    from transformers import AutoModel
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    model = AutoModel.from_pretrained(folder, dtype=hardware.precision(), use_safetensors=True)
    model.to(hardware.device()).eval()
    return lambda ids, mask: model(input_ids=ids, attention_mask=mask).last_hidden_state
