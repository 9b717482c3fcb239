from types import SimpleNamespace

import pytest

from entailgraph import ModelError, check
from entailgraph.models import downloads, hub
from entailgraph.models.catalog import MODELS
from entailgraph.models.revisions import REVISIONS


def test_models_are_listed_with_size_and_licence(cli):
    listed = {record["name"]: record for record in cli("models", "--json").records}
    assert "NC" in listed["it_core_news_md"]["licence"]
    assert all(record["megabytes"] > 0 for record in listed.values())


def test_fetch_and_path_agree(cli):
    assert (
        cli("models", "fetch", "en_core_web_md").out == cli("models", "path", "en_core_web_md").out
    )


def test_pickled_weights_are_refused(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    (tmp_path / "vocab.txt").write_text("a")
    (tmp_path / "pytorch_model.bin").write_bytes(b"never opened")
    with pytest.raises(ModelError, match="pickle"):
        check("a cat sleeps", "an animal sleeps", engine=tmp_path)


FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]


@pytest.mark.parametrize("failing", FILES)
def test_an_interrupted_download_is_finished(monkeypatch, tmp_path, failing):
    faults = {failing}
    monkeypatch.setattr(downloads, "_PAUSES", ())

    def download(name, file, revision):
        if file in faults:
            faults.clear()
            raise ConnectionError("cut off")
        (tmp_path / file).touch()
        return str(tmp_path / file)

    def cached(name, file, revision):
        return str(tmp_path / file) if (tmp_path / file).exists() else None

    unused = ["pytorch_model.bin", "data_config.json", "onnx/tokenizer.json"]
    listed = [SimpleNamespace(rfilename=file) for file in FILES + unused]
    monkeypatch.setattr(
        "huggingface_hub.model_info", lambda _, **__: SimpleNamespace(siblings=listed)
    )
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", cached)
    with pytest.raises(ModelError, match="cut off"):
        hub.fetch("owner/model")
    assert hub.locate("owner/model") is None
    assert hub.fetch("owner/model") == hub.locate("owner/model") == tmp_path
    assert sorted(file.name for file in tmp_path.iterdir()) == FILES


def test_every_default_model_is_pinned_to_a_commit():
    for model in (model for model in MODELS if model.source == "hub"):
        assert REVISIONS[model.name] in hub.identity(model.name)
        assert (folder := hub.locate(model.name)) is None or folder.name == REVISIONS[model.name]


def test_a_cached_config_without_weights_is_no_model(monkeypatch, tmp_path):
    (config := tmp_path / "config.json").write_text("{}")
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: str(config))
    assert hub.locate("owner/model") is None
