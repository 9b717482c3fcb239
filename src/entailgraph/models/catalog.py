"""The pretrained models that the defaults use."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Model:
    """A model as `entailgraph models` lists it."""

    name: str
    purpose: str
    languages: tuple[str, ...]
    megabytes: int
    licence: str
    source: Literal["hub", "conda-forge"] = "hub"


ENCODER = Model(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "embeddings",
    ("en", "de", "it"),
    480,
    "Apache-2.0",
)
ENGLISH_ENCODER = Model(
    "sentence-transformers/all-MiniLM-L6-v2", "topics, Match and Ask", ("en",), 92, "Apache-2.0"
)
LARGE_ENGLISH_ENCODER = Model(
    "sentence-transformers/all-mpnet-base-v2", "Match and ask learn", ("en",), 438, "Apache-2.0"
)
NLI_ENGLISH = Model(
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "neural and feedback engines",
    ("en",),
    378,
    "MIT",
)
NLI_MULTILINGUAL = Model(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "neural and feedback engines",
    ("de", "it"),
    574,
    "MIT",
)
SPEECH = Model("openai/whisper-small", "call recordings", ("en", "de", "it"), 970, "Apache-2.0")
PIPELINES = {
    "en": Model("en_core_web_md", "parser", ("en",), 30, "MIT", "conda-forge"),
    "de": Model("de_core_news_md", "parser", ("de",), 38, "MIT", "conda-forge"),
    "it": Model(
        "it_core_news_md", "parser", ("it",), 37, "CC BY-NC-SA 3.0 (non-commercial)", "conda-forge"
    ),
}
MODELS = (
    *PIPELINES.values(),
    ENCODER,
    ENGLISH_ENCODER,
    LARGE_ENGLISH_ENCODER,
    NLI_ENGLISH,
    NLI_MULTILINGUAL,
    SPEECH,
)
