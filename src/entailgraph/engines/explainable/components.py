"""Scoring components: each gives a vector of named features for a pair."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from entailgraph.engines.explainable import scripts
from entailgraph.engines.explainable.comparison import SOLID, Comparison
from entailgraph.engines.explainable.costs import Pricing, word_class
from entailgraph.engines.explainable.learner import Features
from entailgraph.engines.explainable.proofs import full_proof
from entailgraph.engines.explainable.settings import Costs
from entailgraph.engines.explainable.specialists import SPECIALISTS, explained_words, findings
from entailgraph.engines.explainable.steps import COSTS
from entailgraph.engines.protocol import Engine, Pair
from entailgraph.language.analysis import Analysis
from entailgraph.models.similarity import MULTILINGUAL, sentence_vectors
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import canonical, digest


class Component(Protocol):
    """Features that a vector leaves out are zero."""

    @property
    def identity(self) -> str: ...

    def vectors(self, comparisons: Sequence[Comparison]) -> Sequence[Features]: ...


def overlap(comparison: Comparison) -> Features:
    """How much of each side's content the other has, and what is missing by word class."""
    text, hypothesis = comparison.text, comparison.hypothesis
    explained = explained_words(comparison)
    supports = {w: 1.0 if w in explained else comparison.support(w) for w in hypothesis.content}
    used = {
        w for rules in comparison.links.values() for w, r in rules.items() if r.probability >= SOLID
    }
    size = max(1, len(supports))
    found = {
        "missing": sum(1 - support for support in supports.values()) / size,
        "missing exactly": sum(support < 1 for support in supports.values()) / size,
        "weakest word": 1 - min(supports.values(), default=0.0),
        "text left over": sum(word not in used for word in text.content)
        / max(1, len(text.content)),
    }
    for name in ("name", "number", "noun", "verb", "modifier"):
        lacks = (1 - s for word, s in supports.items() if word_class(word, hypothesis) == name)
        found[f"missing {name}s"] = math.log1p(sum(lacks))
    return found


def distances(comparison: Comparison) -> Features:
    pricing = Pricing(Costs(), {}, comparison)
    return {
        **{name: scripts.cheapest_script(pricing, name).distance for name in ("tokens", "tree")},
        "rouge": scripts.rouge(comparison)[0],
    }


def structure(comparison: Comparison) -> Features:
    """How far apart, in the text, are the counterparts of words that the hypothesis ties."""
    text, hypothesis = comparison.text, comparison.hypothesis
    sources = {
        word: [
            source for source, rule in comparison.links[word].items() if rule.probability >= SOLID
        ]
        for word in hypothesis.content
    }
    found = [word for word in sources if sources[word]]
    paths, gaps = [0.0], [0.0]
    for first, second in pairwise(found):
        own = hypothesis.steps_between(first, second) or 0
        both = [(one, other) for one in sources[first] for other in sources[second]]
        lengths = [text.steps_between(*ends) for ends in both]
        paths.append(
            max(0, min(10 if steps is None else min(steps, 10) for steps in lengths) - own)
        )
        gaps.append(math.log1p(min(abs(one.at - other.at) for one, other in both)))
    return {
        "longest detour": max(paths),
        "mean detour": sum(paths) / len(paths),
        "mean gap": sum(gaps) / len(gaps),
    }


def phenomena(comparison: Comparison) -> Features:
    found = findings(comparison)
    sides = comparison.text, comparison.hypothesis
    given, wanted = (any(word.is_negation for word in side.words) for side in sides)
    return {
        **{n: float(any(f.distance for f in found if f.phenomenon == n)) for n in SPECIALISTS},
        "negation in text only": float(given and not wanted),
        "negation in hypothesis only": float(wanted and not given),
    }


def proof(comparison: Comparison) -> Features:
    """Only for English pairs."""
    if comparison.pair.language != "en":
        return {}
    found = full_proof(comparison, COSTS)
    amounts = found.amounts()
    chosen = {kind: amounts[kind] / found.scale for kind in ("move", "swap", "assert", "widen")}
    return {"cost": found.cost / found.scale, "reversed": float(bool(found.reversals)), **chosen}


def lengths(comparison: Comparison) -> Features:
    given, wanted = len(comparison.text.content), len(comparison.hypothesis.content)
    return {"text": math.log1p(given), "hypothesis": math.log1p(wanted)}


def wording(comparison: Comparison) -> Features:
    """Words and word pairs, alone and for this very question: what student answers turn on."""
    given, wanted = _grams(comparison.text), _grams(comparison.hypothesis)
    found: dict[str, float] = {}
    sides = (
        ("text", given, wanted, comparison.hypothesis),
        ("hypothesis", wanted, given, comparison.text),
    )
    for name, own, other, context in sides:
        key = digest(canonical(context.text))[:6]
        found[f"{name} beside {key}"] = 1.0
        for gram in sorted(own):
            found[f"{gram!r} in {name} beside {key}"] = 1.0
            if gram not in other:
                found[f"{gram!r} in {name} only"] = 0.5
    return found


def _grams(analysis: Analysis) -> set[str]:
    lemmas = [word.lemma for word in analysis.words if word.pos != "DET" or word.is_negation]
    return {*lemmas, *map(" ".join, pairwise(lemmas))}


@dataclass(frozen=True)
class PerPair:
    measure: Callable[[Comparison], Features]

    @property
    def identity(self) -> str:
        return self.measure.__name__

    def vectors(self, comparisons: Sequence[Comparison]) -> list[Features]:
        return [self.measure(one) for one in comparisons]


class Embedding:
    identity = "embedding"

    def vectors(self, comparisons: Sequence[Comparison]) -> list[Features]:
        sides = [canonical(s) for one in comparisons for s in (one.pair.text, one.pair.hypothesis)]
        rows = sentence_vectors(sides, MULTILINGUAL, Executor())
        return [{"cosine": round(one, 3)} for one in (rows[::2] * rows[1::2]).sum(1).tolist()]


@dataclass(frozen=True)
class EngineScores:
    """Any engine as a component: the log-odds of each of its labels."""

    engine: Engine
    is_reversed: bool = False

    @property
    def identity(self) -> str:
        return f"{self.engine.identity} {self.is_reversed}"

    def vectors(self, comparisons: Sequence[Comparison]) -> list[Features]:
        pairs = [one.pair for one in comparisons]
        if self.is_reversed:
            pairs = [Pair(pair.hypothesis, pair.text, pair.language) for pair in pairs]
        return [
            {label: math.log((p + 1e-3) / (1 - p + 1e-3)) for label, p in judgment.scores.items()}
            for judgment in self.engine.judge(pairs)
        ]


COMPONENTS: dict[str, Component] = {
    **{
        measure.__name__: PerPair(measure)
        for measure in (overlap, distances, structure, phenomena, proof, lengths, wording)
    },
    "embedding": Embedding(),
}
