"""Names a topic by its subject: one from the catalogue, or else its key words."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from entailgraph.language.stemming import stem, stems
from entailgraph.themes.catalogue import Catalogue, catalogue
from entailgraph.themes.corpus import Corpus, Mask

_KEY_WORDS = 3
_LEAST_SHARE = 0.2
_MOST_READ = 2000


def subject_names(topics: Sequence[Mask], corpus: Corpus) -> list[str]:
    """A different name for each set of fragments. The earlier ones choose first."""
    words = [_content_words(corpus, topic) for topic in topics]
    everywhere = sum(words, Counter[str]())
    names: list[str] = []
    subjects = catalogue(corpus.language).of_kind("subject")
    columns = [
        [corpus.vocabulary.get(word, -1) for word in stems(one.text, corpus.language) or [""]]
        for one in subjects.headings
    ]
    for topic, own in zip(topics, words, strict=True):
        key_words = _key_words(own, everywhere, corpus.language)
        options = [", ".join(key_words).capitalize() or "Other"]
        if subject := _subject(topic, corpus, subjects, columns):
            named = stems(subject, corpus.language)
            others = (word for word in key_words if stem(word, corpus.language) not in named)
            options = [subject, *(f"{subject} ({word})" for word in others), *options]
        numbered = f"{options[0]} ({len(names) + 1})"
        names.append(next((name for name in options if name not in names), numbered))
    return names


def _subject(
    topic: Mask, corpus: Corpus, subjects: Catalogue, columns: Sequence[Sequence[int]]
) -> str | None:
    """The subject that most of the topic's interactions are on, and that they name themselves.
    `columns` has each subject's words."""
    rows = np.flatnonzero(topic)[:_MOST_READ]
    starts = np.flatnonzero(np.diff(corpus.owners[rows], prepend=-1))
    chances = expit(corpus.meanings[rows].against(subjects.meanings))
    shares = np.maximum.reduceat(chances, starts).mean(0)
    uses = np.append(corpus.words[rows].sum(0) / len(starts), 0.0)
    named = [
        0.02 if one.is_verdict else min(uses[column] for column in own)
        for one, own in zip(subjects.headings, columns, strict=True)
    ]
    worth = np.where(shares >= _LEAST_SHARE, shares * np.minimum(named, 1) ** 0.3, 0)
    return subjects.headings[worth.argmax()].text if worth.any() else None


def _content_words(corpus: Corpus, topic: Mask) -> Counter[str]:
    fragments = (corpus.fragments[at] for at in np.flatnonzero(topic).tolist())
    return Counter(
        word
        for one in fragments
        for word in set(re.findall(r"[^\W\d_]{3,}", one.text.lower()))
        if stem(word, one.language) in one.terms
    )


def _key_words(inside: Counter[str], everywhere: Counter[str], language: str) -> list[str]:
    """The words that are both common in a topic and particular to it."""
    chosen: dict[str, str] = {}
    for word in sorted(inside, key=lambda w: (-(inside[w] ** 2) / (everywhere[w] + 20), w)):
        chosen.setdefault(stem(word, language)[:4], word)
    return list(chosen.values())[:_KEY_WORDS]
