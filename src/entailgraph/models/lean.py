"""A lean forward pass for DeBERTa-v3 and BERT encoders, with optional low-rank adapters.

Stock DeBERTa projects all 512 relative positions through every layer for every batch. This pass
projects them once, uses only the offsets that a batch needs, fuses Q, K and V, keeps padding out of
the dense layers, and can stop at the first token in the last layer.
"""

import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from entailgraph.errors import ModelError
from entailgraph.models import hardware

Weights = Mapping[str, Tensor]

_DENSE = {"out": "attention.output.dense", "up": "intermediate.dense", "down": "output.dense"}
_NORMS = {"out": "attention.output.LayerNorm", "down": "output.LayerNorm"}
# Up to this many tokens, a CPU takes a third as long for plain products as for the fused kernel.
_SHORT, _REGISTER = 64, 16


def is_deberta_v3(config: Mapping[str, Any]) -> bool:
    """Whether a classifier has exactly the architecture that this pass computes."""
    attention = config.get("pos_att_type") or []
    return bool(
        config.get("model_type") == "deberta-v2"
        and config.get("relative_attention")
        and config.get("share_att_key")
        and set(attention.split("|") if isinstance(attention, str) else attention) == {"p2c", "c2p"}
        and config.get("position_buckets", 0) > 0
        and config.get("norm_rel_ebd") == "layer_norm"
        and config.get("hidden_act") == config.get("pooler_hidden_act") == "gelu"
        and config.get("max_relative_positions", -1) < 1
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
        and not config.get("position_biased_input", True)
        and not config.get("type_vocab_size")
        and not config.get("conv_kernel_size")
    )


class LeanEncoder:
    """Token ids in, hidden states out.

    `adapter` maps "<layer>.<matrix>.a" and ".b" to low-rank factors that are applied on the fly,
    for training. `merge` folds finished ones into the weights, where they cost nothing.
    """

    def __init__(self, config: Mapping[str, Any], weights: Weights, dtype: torch.dtype) -> None:
        self.device, self.dtype = hardware.device(), dtype
        self.depth: int = config["num_hidden_layers"]
        self.width: int = config["hidden_size"]
        self.adapter: dict[str, Tensor] = {}
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._relative = config["model_type"] == "deberta-v2"
        self._buckets: int = config.get("position_buckets", 0)
        self._longest: int = config["max_position_embeddings"]
        # The largest table by far, and only looked up: it stays as stored.
        self._words = weights["embeddings.word_embeddings.weight"].to(self.device)
        self._dense: dict[str, tuple[Tensor, Tensor]] = {}
        self._packed: dict[str, Tensor] = {}
        is_on_cpu = dtype == torch.bfloat16 and self.device.type == "cpu"
        self._packs = is_on_cpu and torch.cpu._is_avx512_bf16_supported()
        self._norms = {"input": self._pair(weights, "embeddings.LayerNorm")}
        self._offsets: list[tuple[Tensor, Tensor]] = []
        if not self._relative:
            self._positions = (
                weights["embeddings.position_embeddings.weight"]
                + weights["embeddings.token_type_embeddings.weight"][0]
            ).to(self.device, dtype)
        for layer in range(self.depth):
            self._load_layer(weights, layer)

    def merge(self, adapter: Weights) -> None:
        """Add an adapter's factors to the weights."""
        self._packed.clear()
        for name, (weight, bias) in self._dense.items():
            if f"{name}.a" in adapter:
                change = adapter[f"{name}.b"].float() @ adapter[f"{name}.a"].float()
                if change.shape != weight.shape:
                    raise ModelError("The adapter was trained for another model.")
                self._dense[name] = (weight.float() + change.to(self.device)).to(self.dtype), bias

    def start_adapter(self, *, layers: int, rank: int) -> list[Tensor]:
        """Attach trainable factors to the top `layers` layers. They start by changing nothing."""
        for name, (weight, _) in self._dense.items():
            if int(name.partition(".")[0]) >= self.depth - layers:
                rows, columns = weight.shape
                self.adapter[f"{name}.a"] = torch.randn(rank, columns) / math.sqrt(columns)
                self.adapter[f"{name}.b"] = torch.zeros(rows, rank)
        self.adapter = {k: v.to(self.device).requires_grad_() for k, v in self.adapter.items()}
        return list(self.adapter.values())

    def __call__(self, ids: Tensor, mask: Tensor, *, first_only: bool = False) -> Tensor:
        """The last layer's states: batch × width for `first_only`, else batch × length × width.

        The states of padding mean nothing.
        """
        batch, length = ids.shape
        states = self._words[ids].to(self.dtype)
        if not self._relative:
            states = states + self._positions[:length]
        real = mask.flatten().nonzero().squeeze(1)
        row_of = mask.flatten().cumsum(0) - 1
        if self.dtype == torch.bfloat16:
            # The CPU compiles a kernel for each new number of rows, so few numbers should occur.
            real = functional.pad(real, (0, -len(real) % max(8, 2 ** len(real).bit_length() // 16)))
        states = self._norm("input", states.flatten(0, 1)[real])
        hidden = torch.zeros(mask.shape, device=self.device).masked_fill(~mask, -math.inf)
        offsets = self._offset_rows(length) if self._relative else None
        for layer in range(self.depth):
            projected = self._linear(f"{layer}.qkv", states).index_select(0, row_of)
            projected = projected.view(batch, length, 3, self._heads, -1)
            if offsets:
                attended = self._attend_by_offset(layer, projected, hidden, *offsets)
            else:
                attended = _attend(projected, hidden)
            if first_only and layer == self.depth - 1:
                states, attended = states[row_of[::length]], attended[:, 0].flatten(1)
            else:
                attended = attended.reshape(batch * length, -1).index_select(0, real)
            states = self._norm(f"{layer}.out", self._linear(f"{layer}.out", attended).add_(states))
            inner = torch.ops.aten.gelu_(self._linear(f"{layer}.up", states))
            states = self._norm(f"{layer}.down", self._linear(f"{layer}.down", inner).add_(states))
        if first_only:
            return states
        return states.index_select(0, row_of).view(batch, length, -1)

    def _attend_by_offset(
        self, layer: int, projected: Tensor, hidden: Tensor, needed: slice, rows: Tensor
    ) -> Tensor:
        """DeBERTa's attention. Heads lead, so that each meets its position table in one product."""
        query, key, value = projected.permute(2, 3, 0, 1, 4).contiguous().unbind()
        heads, batch, length, width = query.shape
        rows = rows.expand(heads, batch, -1, -1)
        as_query, as_key = (table[:, needed].mT for table in self._offsets[layer])
        to_position = (query.flatten(1, 2) @ as_key).view(heads, batch, length, -1)
        from_position = (key.flatten(1, 2) @ as_query).view(heads, batch, length, -1)
        scores = (query @ key.mT).float().add_(to_position.gather(3, rows))
        scores.add_(from_position.gather(3, rows.mT).mT)
        scores = torch.add(hidden[:, None], scores, alpha=1 / math.sqrt(3 * width))
        return _weighted(scores, value).permute(1, 2, 0, 3)

    def _offset_rows(self, length: int) -> tuple[slice, Tensor]:
        """The position table's rows that `length` needs, and the row for each pair of tokens."""
        positions = torch.arange(length)
        offset = positions[:, None] - positions
        exact = self._buckets // 2
        growth = torch.log(offset.abs().clamp(min=exact) / exact)
        growth = growth / torch.log(torch.tensor((self._longest - 1) / exact))
        far = (torch.ceil(growth * (exact - 1)).long() + exact) * offset.sign()
        rows = torch.where(offset.abs() <= exact, offset, far) + self._buckets
        rows = rows.clamp(0, 2 * self._buckets - 1)
        first, last = int(rows.min()), int(rows.max())
        return slice(first, last + 1), (rows - first).to(self.device)

    def _linear(self, name: str, states: Tensor) -> Tensor:
        weight, bias = self._dense[name]
        if self._packs and not torch.is_grad_enabled():
            # `linear` rearranges the weights for the processor at every call.
            if name not in self._packed:
                self._packed[name] = torch.ops.mkldnn._reorder_linear_weight(weight)
            result: Tensor = torch.ops.mkldnn._linear_pointwise(
                states, self._packed[name], bias, "none", [], ""
            )
        else:
            result = functional.linear(states, weight, bias)
        if f"{name}.a" in self.adapter:
            down, up = (self.adapter[f"{name}.{part}"].to(self.dtype) for part in "ab")
            result = torch.addmm(result, states @ down.T, up.T)
        return result

    def _norm(self, name: str, states: Tensor) -> Tensor:
        return functional.layer_norm(states, (self.width,), *self._norms[name], self._epsilon)

    def _pair(self, weights: Weights, name: str) -> tuple[Tensor, Tensor]:
        weight, bias = (weights[f"{name}.{part}"] for part in ("weight", "bias"))
        return weight.to(self.device, self.dtype), bias.to(self.device, self.dtype)

    def _load_layer(self, weights: Weights, layer: int) -> None:
        prefix = f"encoder.layer.{layer}"
        suffix = "_proj" if self._relative else ""
        query, key, value = (
            self._pair(weights, f"{prefix}.attention.self.{part}{suffix}")
            for part in ("query", "key", "value")
        )
        weight, bias = (torch.cat(parts) for parts in zip(query, key, value, strict=True))
        self._dense[f"{layer}.qkv"] = weight, bias
        for name, stored in _DENSE.items():
            self._dense[f"{layer}.{name}"] = self._pair(weights, f"{prefix}.{stored}")
        for name, stored in _NORMS.items():
            self._norms[f"{layer}.{name}"] = self._pair(weights, f"{prefix}.{stored}")
        if self._relative:
            self._norms["offsets"] = self._pair(weights, "encoder.LayerNorm")
            table = weights["encoder.rel_embeddings.weight"].to(self.device, self.dtype)
            table = self._norm("offsets", table)
            as_query, as_key = (
                functional.linear(table, *part).view(len(table), self._heads, -1).transpose(0, 1)
                for part in (query, key)
            )
            self._offsets.append((as_query.contiguous(), as_key.contiguous()))


def _attend(projected: Tensor, hidden: Tensor) -> Tensor:
    """BERT's attention: batch × length × heads × width."""
    parts, hidden = projected.permute(2, 0, 3, 1, 4), hidden[:, None, None]
    if projected.is_cuda or projected.shape[1] > _SHORT:
        query, key, value = parts.unbind()
        fused = functional.scaled_dot_product_attention(query, key, value, hidden.to(query.dtype))
        return fused.transpose(1, 2)
    query, key, value = parts.contiguous().unbind()
    scores = torch.add(hidden, query @ key.mT, alpha=1 / math.sqrt(query.shape[3]))
    return _weighted(scores, value).transpose(1, 2)


def _weighted(scores: Tensor, value: Tensor) -> Tensor:
    """A CPU's softmax is several times slower on rows that do not fill a vector register."""
    length = scores.shape[3]
    scores = functional.pad(scores, (0, max(0, _REGISTER - length)), value=-math.inf)
    return scores.softmax(3)[..., :length].to(value.dtype) @ value
