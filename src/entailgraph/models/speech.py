"""Speech to text, through Whisper."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entailgraph.models import hardware, hub

SAMPLE_RATE = 16_000


def transcribe(samples: NDArray[np.float32], model: str, language: str | None) -> str:
    """The words in mono audio of any length at `SAMPLE_RATE`."""
    options = {"task": "transcribe", **({"language": language} if language else {})}
    # Whisper hears 30 seconds at a time, and needs timestamps to go on from there.
    result = _pipeline(model)(samples, return_timestamps=True, generate_kwargs=options)
    return str(result["text"]).strip()


@lru_cache(maxsize=1)
def _pipeline(model: str) -> Any:
    from transformers import pipeline
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    return pipeline(
        "automatic-speech-recognition",
        str(hub.fetch(model)),
        device=hardware.device(),
        model_kwargs={"use_safetensors": True},
    )
