"""The cheapest edit script from a text to a hypothesis: in order, over trees, or in any order."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from apted import APTED, Config  # type: ignore[import-untyped]
from numpy.typing import NDArray

from entailgraph.engines.explainable.comparison import Comparison
from entailgraph.engines.explainable.costs import Pricing
from entailgraph.language.analysis import Analysis, Token
from entailgraph.runtime.progress import checkpoint

Matrix = NDArray[np.float64]
Mapped = list[tuple[int, int]]


@dataclass(frozen=True)
class Edit:
    source: Token | None
    target: Token | None
    cost: float


@dataclass(frozen=True)
class Script:
    pricing: Pricing
    edits: list[Edit]
    worst: float
    """The cost of deleting the whole text and inserting the whole hypothesis."""

    @property
    def distance(self) -> float:
        return sum(edit.cost for edit in self.edits) / self.worst if self.worst else 1.0

    def described(self) -> list[dict[str, Any]]:
        steps = []
        for edit in self.edits:
            source, target = edit.source, edit.target
            step: dict[str, Any] = {"operation": "insert" if target else "delete"}
            step |= {"text": source.text} if source else {}
            step |= {"hypothesis": target.text} if target else {}
            if source and target:
                rule = self.pricing.comparison.links[target].get(source)
                is_same = rule is not None and rule.relation == "same"
                step["operation"] = "keep" if is_same else "substitute"
                step |= {"rule": str(rule)} if rule and not is_same else {}
            steps.append(step | {"cost": round(edit.cost, 4)})
        return steps


def cheapest_script(pricing: Pricing, algorithm: str) -> Script:
    checkpoint()
    comparison = pricing.comparison
    sources, targets = comparison.text.words, comparison.hypothesis.words
    deletions = np.array([pricing.delete(word) for word in sources])
    in_full = np.array([pricing.insert(word) for word in targets])
    insertions = in_full * [pricing.paid(word) for word in targets]
    apart = deletions[:, None] + in_full * [word not in comparison.absorbed for word in targets]
    substitutions = apart * pricing.costs.substitute
    rows = {word: row for row, word in enumerate(sources)}
    has_rules = any(rule.operation == "substitute" for rule in pricing.costs.rules)
    for column, target in enumerate(targets):
        for source in sources if has_rules else comparison.links[target]:
            cost = apart[rows[source], column] * pricing.share(source, target)
            ruled = pricing.ruled("substitute", source, target) if has_rules and cost else None
            substitutions[rows[source], column] = cost if ruled is None else ruled
    # Every algorithm seeks the mapping that saves most on deleting and inserting everything.
    savings = deletions[:, None] + insertions - substitutions
    mapped = ALGORITHMS[algorithm](savings, comparison) if savings.size else []
    kept = {column: row for row, column in mapped}
    gone = sorted(set(range(len(sources))) - set(kept.values()), reverse=True)
    edits = []
    for column, target in enumerate(targets):
        row = kept.get(column)
        while gone and row is not None and gone[-1] < row:
            edits.append(Edit(sources[gone[-1]], None, float(deletions[gone.pop()])))
        if row is None:
            edits.append(Edit(None, target, float(insertions[column])))
        else:
            edits.append(Edit(sources[row], target, float(substitutions[row, column])))
    edits += [Edit(sources[row], None, float(deletions[row])) for row in reversed(gone)]
    return Script(pricing, edits, float(deletions.sum() + in_full.sum()))


def _in_order(savings: Matrix, comparison: Comparison | None = None) -> Mapped:
    best = np.zeros((savings.shape[0] + 1, savings.shape[1] + 1))
    for column in range(savings.shape[1]):
        options = np.maximum(best[1:, column], best[:-1, column] + savings[:, column])
        best[1:, column + 1] = np.maximum.accumulate(options)
    mapped = []
    row, column = savings.shape
    while row and column:
        if best[row, column] == best[row - 1, column]:
            row -= 1
        elif best[row, column] == best[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            mapped.append((row, column))
    return mapped


def _in_any_order(savings: Matrix, comparison: Comparison) -> Mapped:
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(savings.clip(0), maximize=True)
    return [
        (r, c) for r, c in zip(rows.tolist(), columns.tolist(), strict=True) if savings[r, c] > 0
    ]


@dataclass(eq=False)
class _Node:
    place: int | None
    children: list["_Node"] = field(default_factory=list)


class _TreeCosts(Config):  # type: ignore[misc]
    valuecls = float

    def __init__(self, savings: Matrix) -> None:
        self.savings = savings.tolist()
        self.unit = float(savings.max()) + 1

    def delete(self, node: _Node) -> float:
        return self.unit

    insert = delete

    def rename(self, first: _Node, second: _Node) -> float:
        if first.place is None or second.place is None:
            return 2 * self.unit
        return 2 * self.unit - self.savings[first.place][second.place]  # type: ignore[no-any-return]


def _over_trees(savings: Matrix, comparison: Comparison) -> Mapped:
    # Whole numbers keep APTED's comparisons of sums exact.
    scaled = np.round(savings.clip(0) * 1e5)
    # A node that saves nothing against any other is never mapped, and can go beforehand.
    trees = _tree(comparison.text, scaled.any(1)), _tree(comparison.hypothesis, scaled.any(0))
    mapping = APTED(*trees, _TreeCosts(scaled)).compute_edit_mapping()
    places = [(first.place, second.place) for first, second in mapping if first and second]
    return [(r, c) for r, c in places if r is not None and c is not None and scaled[r, c]]


def _tree(analysis: Analysis, is_kept: NDArray[np.bool_]) -> _Node:
    """Function words that head a phrase in one parser's scheme are leaves here, as in UD."""
    root = _Node(None)
    nodes = {word: _Node(at) for at, word in enumerate(analysis.words) if is_kept[at]}
    for word, node in nodes.items():
        above = (nodes[up] for up in word.ancestors() if up in nodes and up.is_content)
        next(above, root).children.append(node)
    return root


ALGORITHMS: dict[str, Callable[[Matrix, Comparison], Mapped]] = {
    "tokens": _in_order,
    "tree": _over_trees,
    "overlap": _in_any_order,
}


def common_subsequence(comparison: Comparison) -> tuple[float, dict[str, Any]]:
    """The share of the hypothesis's lemmas outside its longest common subsequence."""
    given, wanted = _lemmas(comparison.text), _lemmas(comparison.hypothesis)
    same = np.array([[a == b for b in wanted] for a in given], dtype=float)
    shared = [wanted[column] for _, column in reversed(_in_order(same))] if same.size else []
    return 1 - len(shared) / max(1, len(wanted)), {"subsequence": shared}


def rouge(comparison: Comparison) -> tuple[float, dict[str, Any]]:
    """One less the mean recall of the hypothesis's single lemmas and pairs of lemmas."""
    recalls, missing = {}, []
    for size in (1, 2):
        given, wanted = (_grams(side, size) for side in (comparison.text, comparison.hypothesis))
        if wanted:
            recalls[f"rouge-{size}"] = round((wanted & given).total() / wanted.total(), 4)
            missing += list(wanted - given)
    return 1 - sum(recalls.values()) / max(1, len(recalls)), {"recall": recalls, "missing": missing}


def _lemmas(analysis: Analysis) -> list[str]:
    return [word.lemma for word in analysis.words if word in analysis.content or word.is_negation]


def _grams(analysis: Analysis, size: int) -> Counter[str]:
    lemmas = _lemmas(analysis)
    return Counter(" ".join(lemmas[at : at + size]) for at in range(len(lemmas) - size + 1))
