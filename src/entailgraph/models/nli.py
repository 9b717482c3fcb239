"""Pretrained entailment classifiers: pairs in, logits out."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Encoding, Tokenizer
from torch import Tensor
from torch.nn import functional

from entailgraph.errors import ModelError
from entailgraph.models import batches, hardware, hub
from entailgraph.models.lean import LeanEncoder, Weights, is_deberta_v3

LABELS = ("entailment", "contradiction", "unknown")

_LABEL_STEMS = {"entail": 0, "contradict": 1, "neutral": 2, "unknown": 2, "not": 2, "non": 2}
_Classifier = Callable[[Sequence[Encoding]], Tensor]


class NliModel:
    """An NLI model by hub name or folder. Its logits come in the order of `LABELS`."""

    def __init__(self, name: str, *, adapters: Sequence[Weights] = ()) -> None:
        self.name = name
        self.lean: LeanEncoder | None = None
        folder = hub.fetch(name)
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self._columns = _label_columns(name, config.get("id2label", {}))
            self.token_limit: int = min(config.get("max_position_embeddings", 512), 512)
            files = ("model.safetensors", "tokenizer.json")
            if is_deberta_v3(config) and all((folder / file).is_file() for file in files):
                self._classify = self._load_lean(folder, config)
            else:
                self._classify = self._load_stock(folder)
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise ModelError(f"The model {name!r} could not be loaded: {error}") from error
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        # "[SEP]" in a customer's text is text, not the boundary between the two sides.
        self.tokenizer.encode_special_tokens = True
        for adapter in adapters:
            self.adaptable().merge(adapter)

    def adaptable(self) -> LeanEncoder:
        """The encoder that adapters attach to."""
        if self.lean is None:
            raise ModelError(
                f"Only DeBERTa-v3 models can be adapted, and {self.name!r} is not one."
            )
        return self.lean

    def encode(self, pairs: Sequence[tuple[str, str]]) -> list[Encoding]:
        """The tokens of each pair, however many there are."""
        encodings: list[Encoding] = self.tokenizer.encode_batch(list(pairs))
        return encodings

    def forward(self, encodings: Sequence[Encoding]) -> Tensor:
        """The logits of one batch, with gradients while an adapter is being trained."""
        logits = self._classify(encodings).float().cpu()
        # A two-label model has no contradiction.
        return functional.pad(logits, (0, 1), value=-1e4)[:, self._columns]

    def logits(self, encodings: Sequence[Encoding]) -> Tensor:
        """The logits of any number of pairs, each within `token_limit`."""
        result = torch.empty(len(encodings), len(LABELS))
        budget = batches.token_budget()
        with torch.no_grad():
            for batch in batches.by_length([encoding.ids for encoding in encodings], budget):
                result[batch] = self.forward([encodings[index] for index in batch])
        return result

    def _load_lean(self, folder: Path, config: Mapping[str, Any]) -> _Classifier:
        stored = load_file(folder / "model.safetensors")
        weights = {name.removeprefix("deberta."): tensor for name, tensor in stored.items()}
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.lean = lean = LeanEncoder(config, weights, hardware.precision())
        pooler, classifier = (
            [
                weights[f"{name}.{part}"].to(lean.device, torch.float32)
                for part in ("weight", "bias")
            ]
            for name in ("pooler.dense", "classifier")
        )

        def classify(encodings: Sequence[Encoding]) -> Tensor:
            ids, mask = batches.padded([encoding.ids for encoding in encodings], lean.device)
            first = lean(ids, mask, first_only=True).float()
            return functional.linear(
                functional.gelu(functional.linear(first, *pooler)), *classifier
            )

        return classify

    def _load_stock(self, folder: Path) -> _Classifier:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging

        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        self.tokenizer = tokenizer.backend_tokenizer
        self.token_limit = min(self.token_limit, tokenizer.model_max_length)
        model = AutoModelForSequenceClassification.from_pretrained(
            folder, dtype=hardware.precision(), use_safetensors=True
        ).to(hardware.device())

        def classify(encodings: Sequence[Encoding]) -> Tensor:
            ids, mask = batches.padded([encoding.ids for encoding in encodings], model.device)
            inputs = {
                "input_ids": ids.masked_fill(~mask, tokenizer.pad_token_id or 0),
                "attention_mask": mask.long(),
            }
            if "token_type_ids" in tokenizer.model_input_names:
                types = [encoding.type_ids for encoding in encodings]
                inputs["token_type_ids"] = batches.padded(types, model.device)[0]
            logits: Tensor = model(**inputs).logits
            return logits

        return classify


def _label_columns(name: str, id2label: Mapping[str, str]) -> list[int]:
    """For each of `LABELS`, the model's column; past the last one where it has no such label."""
    columns = [len(id2label)] * len(LABELS)
    for column, label in id2label.items():
        for stem, position in _LABEL_STEMS.items():
            if label.lower().startswith(stem):
                columns[position] = int(column)
    named = {column for column in columns if column < len(id2label)}
    if columns[0] not in named or len(named) < max(2, len(id2label)):
        raise ModelError(
            f"The model {name!r} has the labels {', '.join(id2label.values()) or '(none)'}. Its"
            " config.json must name entailment, neutral and contradiction in id2label."
        )
    return columns
