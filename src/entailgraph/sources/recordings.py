"""Reads call recordings. Phone systems put each side of a call on its own channel."""

from pathlib import Path

import numpy as np

from entailgraph.errors import InputError
from entailgraph.models.catalog import SPEECH
from entailgraph.sources import files
from entailgraph.sources.interaction import Reading
from entailgraph.sources.speakers import customers_among

SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".opus")
MOST_HOURS = 6

_CHANNELS = ("left", "right")


def read_recording(path: Path, reading: Reading) -> str:
    try:
        import soundfile
    except ImportError as error:
        raise InputError(
            f'{path} is a recording, which needs the speech extra: pip install ".[speech]".'
        ) from error
    from scipy.signal import resample_poly

    from entailgraph.models import speech

    files.check_file(path)
    try:
        if soundfile.info(path).duration > MOST_HOURS * 3600:
            raise InputError(f"{path} is longer than the limit of {MOST_HOURS} hours. Split it.")
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise InputError(f"{path} is not a readable recording: {error}") from error
    if samples.shape[1] == 2 and not np.allclose(samples[:, 0], samples[:, 1], atol=0.02):
        chosen = customers_among(_CHANNELS, reading, str(path))
        samples = samples[:, [channel in chosen for channel in _CHANNELS]]
    # Whisper makes words up when it hears only silence.
    if not samples.size or np.abs(samples).max() < 1e-3:
        return ""
    mono = resample_poly(samples.mean(axis=1), speech.SAMPLE_RATE, rate).astype(np.float32)
    return speech.transcribe(mono, reading.speech_model or SPEECH.name, reading.language)
