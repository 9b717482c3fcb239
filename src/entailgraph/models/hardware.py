"""Where models run, and in which precision."""

import os

import torch

from entailgraph.errors import ModelError

_PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}


def device() -> torch.device:
    """CUDA when present. An empty CUDA_VISIBLE_DEVICES keeps the work on the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def precision() -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively; emulated, it is slower than float32."""
    if name := os.environ.get("ENTAILGRAPH_PRECISION"):
        if name not in _PRECISIONS:
            raise ModelError(
                f"ENTAILGRAPH_PRECISION is {name!r}. Choose from: {', '.join(_PRECISIONS)}."
            )
        return _PRECISIONS[name]
    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
