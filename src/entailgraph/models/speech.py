"""Speech to text, through Whisper."""

import warnings
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entailgraph.errors import ModelError
from entailgraph.models import hardware, hub

SAMPLE_RATE = 16_000

# Whisper's own rules for passing over a window without speech, and for trying one again that it
# doubts or that came out as a loop. transformers applies none unless asked.
_DECODING = {
    "no_speech_threshold": 0.6,
    "logprob_threshold": -1.0,
    "compression_ratio_threshold": 1.35,
    "temperature": (0.0, 0.2, 0.4, 0.6, 0.8, 1.0),
    "num_beams": 1,
}


def transcribe(samples: NDArray[np.float32], model: str, language: str | None) -> str:
    """The words in mono audio of any length at `SAMPLE_RATE`."""
    import torch

    whisper = _pipeline(model)
    options: dict[str, Any] = dict(_DECODING)
    if getattr(whisper.model.generation_config, "is_multilingual", True):
        options |= {"task": "transcribe", **({"language": language} if language else {})}
    elif language not in (None, "en"):
        raise ModelError(
            f"The speech model {model!r} knows English only, and the language is {language!r}."
            " Name a multilingual Whisper model with --speech-model."
        )
    spoken = _spoken(samples)
    if not spoken.size:
        return ""
    # Later tries are sampled, and a recording must give the same text each time that it is read.
    with torch.random.fork_rng():
        torch.manual_seed(0)
        # Whisper hears 30 seconds at a time, and needs timestamps to go on from there.
        result = whisper(spoken, return_timestamps=True, generate_kwargs=options)
    return str(result["text"]).strip()


def _spoken(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """The stretches with a voice. Over a long silence Whisper invents words, thresholds or not."""
    import torch

    peak = float(np.abs(samples).max(initial=0))
    if peak < 1e-3:
        return samples[:0]
    threads = torch.get_num_threads()
    try:
        # Importing it leaves torch with one thread.
        from silero_vad import get_speech_timestamps, load_silero_vad

        with warnings.catch_warnings(action="ignore"):
            detector = load_silero_vad()
        # Generous, since missed words are lost and Whisper copes with short pauses.
        spans = get_speech_timestamps(
            torch.from_numpy(samples / peak),
            detector,
            threshold=0.3,
            min_silence_duration_ms=2000,
            speech_pad_ms=500,
        )
    finally:
        torch.set_num_threads(threads)
    return np.concatenate([samples[:0], *(samples[span["start"] : span["end"]] for span in spans)])


@lru_cache(maxsize=1)
def _pipeline(model: str) -> Any:
    from transformers import AutoConfig, pipeline
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    folder = str(hub.fetch(model))
    if (kind := AutoConfig.from_pretrained(folder).model_type) != "whisper":
        raise ModelError(f"The speech model {model!r} is a {kind} model. Name a Whisper model.")
    return pipeline(
        "automatic-speech-recognition",
        folder,
        device=hardware.device(),
        model_kwargs={"use_safetensors": True},
    )
