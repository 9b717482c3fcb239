"""Where models run, and in which precision."""

import logging
import os
from functools import cache

import torch

from entailgraph.errors import ModelError

logger = logging.getLogger(__name__)

_PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}


@cache
def device() -> torch.device:
    """CUDA when it works. An empty CUDA_VISIBLE_DEVICES keeps the work on the CPU."""
    if torch.cuda.is_available():
        try:
            # Torch reports a GPU that it has no kernels for, and fails only when one should run.
            square = torch.ones(2, 2, device="cuda") + 1
            (square @ square).sum().item()
        except RuntimeError as error:
            cause = str(error).strip().partition("\n")[0]
            logger.warning("Torch cannot use this GPU (%s), so the CPU does the work.", cause)
        else:
            return torch.device("cuda")
    return torch.device("cpu")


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
