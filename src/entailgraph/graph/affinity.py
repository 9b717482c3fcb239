"""A first guess at every pair of statements in a build, cheap enough to make for all of them.

The encoder was tuned inside topics, where the subject is a given. Across a whole file it lets a
vague statement follow from anything, so the guess also asks for the same subject: shared rare
words, close vectors, or interactions like those in which the hypothesis is usually said.
"""

from collections.abc import Callable, Iterator, Sequence, Set

import numpy as np
from scipy import sparse

from entailgraph.graph.topics import Subjects
from entailgraph.models.profiles import Floats, Indices, Profiles

Guess = Callable[[Indices, Indices], Floats]
"""Log-odds for pairs of statements, by their places."""

SAME = 1.5
"""Two statements whose guesses pass this both ways seem to say the same."""

_ROWS_AT_ONCE = 1024
_ESTIMATE, _WORDS, _COSINE, _BIAS = 0.5, 4.0, 3.5, -3.6
# Translations share no words, so theirs are credited by the cosine instead.
_TRANSLATED_FROM = 0.3


class Affinity:
    def __init__(
        self, profiles: Profiles, terms: Sequence[Set[str]], languages: Sequence[str]
    ) -> None:
        self.profiles = profiles
        self._languages = np.unique(languages, return_inverse=True)[1]
        column = {term: at for at, term in enumerate(sorted(set().union(*terms)))}
        columns = [column[term] for some in terms for term in sorted(some)]
        starts = np.cumsum([0, *map(len, terms)])
        ones = np.ones(len(columns), dtype=np.float32)
        self._has = sparse.csr_array((ones, columns, starts), (len(terms), len(column)))
        rarity = np.log(1 + len(terms) / self._has.sum(0)) ** 2
        weighted = self._has.multiply(rarity).tocsr()
        self._needs = (sparse.diags_array(1 / weighted.sum(1).clip(1e-9)) @ weighted).astype("f4")
        self._settled: tuple[Subjects, Floats] | None = None

    def settle(self, hypotheses: Indices, centres: Floats, subjects: Subjects) -> None:
        """From now on, guesses at these hypotheses also weigh where a text was said."""
        by_place = np.zeros_like(subjects.vectors)
        by_place[hypotheses] = centres
        self._settled = subjects, by_place

    def against(self, texts: Indices, hypotheses: Indices) -> Floats:
        """The log-odds for each of the texts against every hypothesis."""
        first, second = self.profiles[texts], self.profiles[hypotheses]
        cosines = first.vectors @ second.vectors.T
        guesses = _guess(
            first.against(second, cosines),
            (self._has[texts] @ self._needs[hypotheses].T).toarray(),
            cosines,
            self._languages[texts, None] != self._languages[hypotheses],
        )
        if self._settled:
            subjects, centres = self._settled[0], self._settled[1][hypotheses]
            guesses += subjects.pull(subjects.vectors[texts] @ centres.T) * centres.any(1)
        return guesses

    def paired(self, texts: Indices, hypotheses: Indices) -> Floats:
        first, second = self.profiles[texts], self.profiles[hypotheses]
        guesses = _guess(
            first.paired(second),
            self._has[texts].multiply(self._needs[hypotheses]).sum(1),
            np.einsum("ij,ij->i", first.vectors, second.vectors),
            self._languages[texts] != self._languages[hypotheses],
        )
        if self._settled:
            subjects, centres = self._settled[0], self._settled[1][hypotheses]
            guesses += subjects.pull((subjects.vectors[texts] * centres).sum(1)) * centres.any(1)
        return guesses


def parts(rows: Indices) -> Iterator[Indices]:
    """Few enough rows at a time for their guesses to fit in memory."""
    return (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))


def _guess(estimates: Floats, covered: Floats, cosines: Floats, is_translated: Floats) -> Floats:
    """`covered` is the share of the hypothesis's words, weighed by rarity, that the text has."""
    if is_translated.any():
        credited = (cosines - _TRANSLATED_FROM) / (1 - _TRANSLATED_FROM)
        covered = np.where(is_translated, np.maximum(covered, credited), covered)
    guesses: Floats = (
        _ESTIMATE * estimates.clip(max=2) + _WORDS * covered + _COSINE * cosines + _BIAS
    )
    return guesses
