import pytest
import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from entailgraph.models import encoder, hub, similarity
from entailgraph.models.catalog import ENGLISH_ENCODER, NLI_ENGLISH
from entailgraph.models.nli import NliModel
from entailgraph.runtime.executor import Executor

# Past 128 tokens apart, relative positions fall in logarithmic buckets.
LONG = " ".join(f"On day {day} the parcel sat in the depot." for day in range(32))
PAIRS = [("The soup was cold.", "The food was hot."), ("Ok", "Fine"), (LONG, "The parcel is late.")]


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("bfloat16", 0.3)])
def test_lean_deberta_gives_the_logits_of_transformers(monkeypatch, precision, tolerance):
    pairs = PAIRS if precision == "float32" else PAIRS[:2]
    folder = hub.fetch(NLI_ENGLISH.name)
    stock = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    inputs = AutoTokenizer.from_pretrained(folder)(
        *map(list, zip(*pairs, strict=True)), padding=True
    )
    with torch.no_grad():
        logits = stock(**{name: torch.tensor(value) for name, value in inputs.items()}).logits
    columns = [stock.config.label2id[label] for label in ("entailment", "contradiction", "neutral")]
    monkeypatch.setenv("ENTAILGRAPH_PRECISION", precision)
    lean = NliModel(NLI_ENGLISH.name)
    assert lean.lean is not None
    assert torch.allclose(lean.logits(lean.encode(pairs)), logits[:, columns], atol=tolerance)


def test_lean_bert_gives_the_vectors_of_transformers(monkeypatch):
    monkeypatch.setenv("ENTAILGRAPH_PRECISION", "float32")
    folder = hub.fetch(ENGLISH_ENCODER.name)
    texts = ["the soup was cold", "no"]
    inputs = AutoTokenizer.from_pretrained(folder)(texts, padding=True, return_tensors="pt")
    with torch.no_grad():
        states = AutoModel.from_pretrained(folder)(**inputs).last_hidden_state
    encoder.load_encoder.cache_clear()
    vectors = torch.tensor(similarity.sentence_vectors(texts, ENGLISH_ENCODER.name, Executor()))
    encoder.load_encoder.cache_clear()
    expected = torch.nn.functional.normalize((states * inputs.attention_mask[..., None]).sum(1))
    assert torch.allclose(vectors, expected, atol=1e-3)
