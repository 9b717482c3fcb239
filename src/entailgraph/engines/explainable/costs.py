"""What each insertion, deletion and substitution costs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from entailgraph.engines.explainable.comparison import SOLID, Comparison
from entailgraph.engines.explainable.settings import Costs
from entailgraph.language.analysis import Analysis, Token

_CLASSES = {"PROPN": "name", "X": "name", "NUM": "number", "NOUN": "noun", "VERB": "verb"}


@dataclass(frozen=True)
class Pricing:
    """A cost scheme, applied to one pair."""

    costs: Costs
    frequencies: Mapping[str, float]
    comparison: Comparison

    def rarity(self, word: Token) -> float:
        """The inverse document frequency, scaled to 1 for a word never seen."""
        return self.frequencies.get(word.lemma, 1.0) if self.costs.weighting == "idf" else 1.0

    def weight(self, word: Token, analysis: Analysis) -> float:
        by_class: float = getattr(self.costs.classes, word_class(word, analysis))
        return by_class * self.rarity(word)

    def ruled(self, operation: str, word: Token, by: Token | None = None) -> float | None:
        """The cost that the first fitting rule sets."""
        for rule in self.costs.rules:
            is_by = rule.by is None or (by is not None and _is(by, rule.by))
            if rule.operation == operation and _is(word, rule.word) and is_by:
                return rule.cost
        return None

    def delete(self, word: Token) -> float:
        cost = self.ruled("delete", word)
        return self.costs.delete * self.weight(word, self.comparison.text) if cost is None else cost

    def insert(self, word: Token) -> float:
        """In full, as if the text did not have the word."""
        cost = self.ruled("insert", word)
        weight = self.weight(word, self.comparison.hypothesis)
        return self.costs.insert * weight if cost is None else cost

    def presence(self, word: Token) -> float:
        """How surely the text has this word of the hypothesis, in whatever place."""
        support = self.comparison.support(word)
        return support if support >= SOLID else 0.0

    def paid(self, word: Token) -> float:
        """The share of the full cost that inserting the word takes."""
        if word in self.comparison.absorbed:
            return 0.0
        return 1 - (1 - self.costs.reinsert) * self.presence(word)

    def share(self, source: Token, target: Token) -> float:
        """A substitution's cost, as a share of deleting one word and inserting the other."""
        rule = self.comparison.links[target].get(source)
        if rule and rule.probability == 1:
            return 0.0
        if rule and rule.probability < SOLID and target in self.comparison.absorbed:
            rule = None
        return self.costs.substitute * (1 - self.costs.trust * (rule.probability if rule else 0))


def word_class(word: Token, analysis: Analysis) -> str:
    if word.is_negation:
        return "modifier"
    return _CLASSES.get(word.pos, "modifier") if word in analysis.content else "function"


def inverse_frequencies(analyses: Iterable[Analysis]) -> dict[str, float]:
    documents = [{word.lemma for word in one.words} for one in set(analyses)]
    counts = Counter(lemma for document in documents for lemma in document)
    most = math.log(len(documents) + 1)
    return {
        lemma: round(1 - math.log(count) / most, 3)
        for lemma, count in sorted(counts.items())
        if count > 1
    }


def _is(word: Token, named: str) -> bool:
    return named.lower() in (word.lower, word.lemma)
