import json
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
import torch

from entailgraph import InputError, preview
from entailgraph.errors import ModelError
from entailgraph.models import hub, speech

TINY = "openai/whisper-tiny"


def heard(path, **options):
    (row,) = preview(path, **{"lang": "en", "speech_model": TINY} | options)[1]
    return row.text


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not on PATH.")
    path = tmp_path_factory.mktemp("speech") / "mono.wav"
    subprocess.run(["espeak-ng", "-s130", "-w", path, "The service is very bad."], check=True)
    return path


def test_a_recording_is_transcribed_from_the_chosen_channel(tmp_path, spoken):
    words, rate = soundfile.read(spoken)
    # Past 30 seconds, where Whisper's first window ends.
    right = np.concatenate([np.zeros(31 * rate), words, np.zeros(40 * rate)])
    soundfile.write(path := tmp_path / "call.wav", np.stack([right * 0, right], axis=1), rate)
    with pytest.raises(InputError, match="'left', 'right'"):
        heard(path)
    threads = torch.get_num_threads()
    assert heard(path, speakers="right").lower().endswith("very bad.")
    assert torch.get_num_threads() == threads
    assert heard(path, speakers="left") == ""


def test_one_channel_needs_confirming(spoken):
    with pytest.raises(InputError, match="--customer-only"):
        heard(spoken)
    assert "very bad" in heard(spoken, customer_only=True).lower()


@pytest.mark.parametrize("lang", ["en", "de", "it"])
def test_noise_is_not_put_into_words(tmp_path, lang):
    time = np.arange(5 * 16_000) / 16_000
    hiss = np.random.default_rng(0).normal(0, 0.01, len(time))
    hum, ringing = 0.05 * np.sin(314 * time), 0.2 * np.sin(2670 * time) * (time % 4 < 1)
    soundfile.write(tmp_path / "a.wav", np.concatenate([hiss, hum, ringing]), 16_000)
    assert heard(tmp_path / "a.wav", lang=lang, customer_only=True) == ""


def test_an_english_only_model(tmp_path, spoken):
    folder = shutil.copytree(hub.fetch(TINY), tmp_path / "english")
    settings = json.loads((file := folder / "generation_config.json").read_text())
    file.write_text(json.dumps(settings | {"is_multilingual": False}))
    options = {"speech_model": str(folder), "customer_only": True}
    assert heard(spoken, **options)
    with pytest.raises(ModelError, match="English only"):
        heard(spoken, lang="de", **options)


def test_a_variable_rate_mp3_without_its_length_is_read_to_the_end(tmp_path, monkeypatch):
    rate = 44_100
    samples = 0.05 * np.sin(np.arange(30 * rate) / 20)
    # A loud start takes many bits, so a length guessed from it is too short.
    samples[:rate] = np.random.default_rng(0).uniform(-0.9, 0.9, rate)
    soundfile.write(path := tmp_path / "a.mp3", samples, rate, bitrate_mode="VARIABLE")
    content = path.read_bytes()
    path.write_bytes(content[content.index(content[:2], content.index(b"Xing")) :])
    assert soundfile.info(path).duration < 25
    monkeypatch.setattr(speech, "transcribe", lambda audio, *_: f"{len(audio) // 16_000} seconds")
    assert heard(path, customer_only=True) == "30 seconds"
