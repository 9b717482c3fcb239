"""Where texts name people and addresses, through an executor. Torch loads only if some are new."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from entailgraph.models import adapters
from entailgraph.runtime.executor import Executor, Item

SHIPPED_TAGGER = adapters.SHIPPED.with_name("tagger.safetensors")
# A missed name costs more than a masked word.
_LEAST_CHANCE = 0.1
# A word or two with no sentence around them look like a signature, so they are given one.
_MOST_WORDS_ALONE = 2
_FRAME = "It is about "
_LEAST_IN_FRAME = 0.4


@dataclass(frozen=True)
class _Tag:
    adapter: adapters.AdapterFile
    least: float
    description: str = "Finding names and addresses"

    @property
    def identity(self) -> str:
        return f"tag {self.adapter.fingerprint} {self.least}"

    def __call__(self, items: Sequence[Item]) -> list[bytes]:
        from entailgraph.models.tagger import load_tagger

        found = load_tagger(self.adapter).spans([text for (text,) in items], self.least)
        return [json.dumps(spans).encode() for spans in found]


def personal_words(texts: Sequence[str], executor: Executor) -> list[list[tuple[int, int]]]:
    """For each text, the span of every word of a person's name or a postal address."""
    adapter = adapters.AdapterFile.at(SHIPPED_TAGGER)
    short = [text for text in texts if len(text.split()) <= _MOST_WORDS_ALONE]
    long = [text for text in texts if len(text.split()) > _MOST_WORDS_ALONE]
    found = {}
    for some, lead, least in ((long, "", _LEAST_CHANCE), (short, _FRAME, _LEAST_IN_FRAME)):
        items = [(f"{lead}{text}." if lead else text,) for text in some]
        for text, row in zip(some, executor.run(_Tag(adapter, least), items), strict=True):
            spans = [(start - len(lead), end - len(lead)) for start, end in json.loads(row)]
            found[text] = [span for span in spans if span[0] >= 0]
    return [found[text] for text in texts]
