"""A GPU gives the CPU's results. These need one, and of the downloads only the encoder."""

import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from entailgraph.engines.training.tuning import tune_classifier
from entailgraph.models import hardware, hub
from entailgraph.models.adapters import AdapterFile
from entailgraph.models.catalog import ENCODER
from entailgraph.models.encoder import Encoder
from entailgraph.models.meanings import THEME_ENCODER
from entailgraph.models.nli import NliModel
from entailgraph.models.people import SHIPPED_TAGGER
from entailgraph.models.tagger import Tagger

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")

LONG = " ".join(f"On day {day} the parcel sat in the depot." for day in range(32))
TEXTS = ["The soup was cold", "Der Aufzug ist kaputt", "Ask for Maria Keller at the desk", LONG]
PAIRS = [(text, "The food was bad") for text in TEXTS]
DEBERTA_V3 = {
    "relative_attention": True,
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_buckets": 256,
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "pooler_hidden_size": 64,
}


@pytest.fixture(params=[("float32", 1e-3), ("bfloat16", 0.1)], ids=lambda one: one[0])
def agree(request, monkeypatch):
    """Asserts that some work gives on the GPU what it gives on the CPU in float32."""
    precision, tolerance = request.param

    def check(work):
        assert hardware.device().type == "cuda"
        monkeypatch.setenv("ENTAILGRAPH_PRECISION", precision)
        with torch.no_grad():
            found = work()
            monkeypatch.setenv("ENTAILGRAPH_PRECISION", "float32")
            monkeypatch.setattr(hardware, "device", lambda: torch.device("cpu"))
            expected = work()
        assert (found - expected).norm() <= tolerance * expected.norm()

    return check


def small_classifier(folder, architecture):
    tokenizer = AutoTokenizer.from_pretrained(hub.fetch(ENCODER.name))
    config = AutoConfig.for_model(
        architecture,
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        initializer_range=0.1,
        id2label=dict(enumerate(["entailment", "neutral", "contradiction"])),
        **(DEBERTA_V3 if architecture == "deberta-v2" else {}),
    )
    torch.manual_seed(0)
    AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_the_encoder(agree):
    adapter = AdapterFile.at(THEME_ENCODER).load()
    agree(lambda: Encoder(adapter).forward(TEXTS)[0])


def test_the_tagger(agree):
    def odds():
        tagger = Tagger(AdapterFile.at(SHIPPED_TAGGER).load())
        return tagger.forward([tagger.encode(TEXTS)[2].ids])

    agree(odds)


@pytest.mark.parametrize("architecture", ["deberta-v2", "bert"])
def test_an_nli_model(agree, architecture, tmp_path):
    name = small_classifier(tmp_path, architecture)

    def logits():
        model = NliModel(name)
        assert (model.lean is not None) == (architecture == "deberta-v2")
        return model.logits(model.encode(PAIRS))

    agree(logits)


def test_an_adapter_from_the_gpu_serves_on_the_cpu(tmp_path, monkeypatch):
    name, labels = small_classifier(tmp_path, "deberta-v2"), ["entailment", "contradiction"]
    examples = [(*pair, label) for pair, label in zip(PAIRS, labels, strict=False)]
    adapter = tune_classifier(NliModel(name), examples * 1000, layers=2, rate=1e-2)
    monkeypatch.setattr(hardware, "device", lambda: torch.device("cpu"))
    model = NliModel(name, adapters=[adapter])
    assert model.logits(model.encode(PAIRS[:2])).argmax(1).tolist() == [0, 1]
