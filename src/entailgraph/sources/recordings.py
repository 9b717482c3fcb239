"""Reads call recordings. Phone systems put each side of a call on its own channel."""

from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from entailgraph.errors import InputError
from entailgraph.models.catalog import SPEECH
from entailgraph.sources import files
from entailgraph.sources.interaction import Reading, Source
from entailgraph.sources.speakers import customers_in

SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".opus")
MOST_HOURS = 6

_CHANNELS = ("left", "right")


def read_recording(path: Path, reading: Reading) -> Source:
    from scipy.signal import resample_poly

    from entailgraph.models import speech

    samples, rate = _samples(path)
    slack = 0.05 * float(np.abs(samples).max(initial=0))
    is_stereo = samples.shape[1] == 2 and not np.allclose(samples[:, 0], samples[:, 1], atol=slack)
    choices = {}
    if is_stereo:
        (chosen,) = customers_in([_CHANNELS], reading, str(path))
        samples = samples[:, [channel in chosen for channel in _CHANNELS]]
        choices["speakers"] = ", ".join(sorted(chosen))
    elif reading.is_feedback and not reading.customer_only:
        raise InputError(
            f"{path} does not have each side on a channel of its own, so an agent's words would"
            " count as feedback. If it holds the customer alone, pass --customer-only. Otherwise"
            " export the call in stereo, or as a transcript with speakers."
        )
    text = ""
    if samples.size:
        mono = resample_poly(samples.mean(axis=1), speech.SAMPLE_RATE, rate).astype(np.float32)
        text = speech.transcribe(mono, reading.speech_model or SPEECH.name, reading.language)
    return replace(
        Source.of_file(path, text),
        choices=choices,
        options=frozenset({"speech_model"} if is_stereo else {"speech_model", "customer_only"}),
        speakers=frozenset(_CHANNELS if is_stereo else ()),
    )


def _samples(path: Path) -> tuple[NDArray[np.float32], int]:
    """A column for each channel, and the sample rate."""
    try:
        import miniaudio
        import soundfile

        distribution("silero-vad")
    except ImportError as error:
        raise InputError(
            f'{path} is a recording, which needs the speech extra: pip install ".[speech]".'
        ) from error

    files.check_file(path)
    try:
        info = soundfile.info(path)
        if info.format != "MP3":
            _check_length(path, info.duration)
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
            return samples, rate
        # Where no header gives the length, soundfile guesses one and stops reading there.
        content = files.read_bytes(path)
        _check_length(path, miniaudio.mp3_get_info(content).duration)
        sound = miniaudio.mp3_read_f32(content)
    except (soundfile.SoundFileError, miniaudio.MiniaudioError) as error:
        raise InputError(f"{path} is not a readable recording: {error}") from error
    return np.frombuffer(sound.samples, np.float32).reshape(-1, sound.nchannels), sound.sample_rate


def _check_length(path: Path, seconds: float) -> None:
    if seconds > MOST_HOURS * 3600:
        raise InputError(f"{path} is longer than the limit of {MOST_HOURS} hours. Split it.")
