"""Finds people's names and postal addresses: the sentence encoder's lower layers, adapted.

Pretrained taggers lean on capital letters, which customers drop or use throughout.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from statistics import fmean

import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional

from entailgraph.models import batches
from entailgraph.models.adapters import AdapterFile
from entailgraph.models.encoder import Encoder
from entailgraph.models.lean import Weights

Span = tuple[int, int]

_LAYERS = 6
_WINDOW, _MARGIN = 64, 12
_POSTCODE_DIGITS = 5
_WORD = re.compile(r"[^\W_]+")


class Tagger:
    """Texts in, the spans of their personal words out."""

    def __init__(self, adapter: Weights) -> None:
        encoder = Encoder(adapter, layers=_LAYERS)
        self.lean, self._tokenizer = encoder.lean, encoder.tokenizer
        self._head = adapter["head.weight"], adapter["head.bias"]

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        encodings: list[Encoding] = self._tokenizer.encode_batch(list(map(_unshouted, texts)))
        return encodings

    def forward(self, sequences: Sequence[batches.Tokens]) -> Tensor:
        """Each token's log-odds of being personal, with gradients while an adapter is trained."""
        states = self.lean(*batches.padded(sequences, self.lean.device)).float().cpu()
        return functional.linear(states, *self._head)[..., 0]

    def spans(self, texts: Sequence[str], least: float) -> list[list[Span]]:
        """The runs of words in which one has at least the chance `least`."""
        encodings = self.encode(texts)
        chances = self._chances([encoding.ids for encoding in encodings])
        return [list(_words(*one, least)) for one in zip(texts, encodings, chances, strict=True)]

    def _chances(self, sequences: Sequence[batches.Tokens]) -> list[list[float]]:
        """A long text is read in windows, each with a margin that only gives context."""
        places, windows = [], []
        for owner, (first, *inner, last) in enumerate(sequences):
            for start in range(0, len(inner), _WINDOW):
                lead = min(start, _MARGIN)
                places.append((owner, start + 1, lead + 1, min(_WINDOW, len(inner) - start)))
                windows.append([first, *inner[start - lead : start + _WINDOW + _MARGIN], last])
        chances = [[0.0] * len(sequence) for sequence in sequences]
        with torch.no_grad():
            for batch in batches.by_length(windows, batches.token_budget()):
                rows = self.forward([windows[at] for at in batch]).sigmoid().tolist()
                for at, row in zip(batch, rows, strict=True):
                    owner, start, lead, length = places[at]
                    chances[owner][start : start + length] = row[lead : lead + length]
        return chances


@lru_cache(maxsize=1)
def load_tagger(adapter: AdapterFile) -> Tagger:
    return Tagger(adapter.load())


def _unshouted(text: str) -> str:
    """Words in capitals fall into meaningless tokens. Every character keeps its place."""

    def lowered(match: re.Match[str]) -> str:
        word = match[0]
        is_shouted = len(word) > 1 and word.replace("ß", "").isupper()
        return "".join(letter.lower()[0] for letter in word) if is_shouted else word

    return _WORD.sub(lowered, text)


def _words(text: str, encoding: Encoding, chances: list[float], least: float) -> Iterator[Span]:
    by_character = [0.0] * len(text)
    for (start, end), chance in zip(encoding.offsets, chances, strict=True):
        by_character[start:end] = [chance] * (end - start)
    words = [word.span() for word in _WORD.finditer(text)]
    means = [fmean(by_character[start:end]) for start, end in words]
    # Half a name gives the person away, so a doubtful word goes with a sure neighbour.
    for _, group in groupby(zip(words, means, strict=True), lambda one: one[1] >= least / 2):
        spans, found = zip(*group, strict=True)
        # A letter or a number on its own is a coach or a gate.
        is_wordy = any(end - start > 1 and not text[start:end].isdigit() for start, end in spans)
        if max(found) >= least and (is_wordy or spans[0][1] - spans[0][0] == _POSTCODE_DIGITS):
            yield from spans
