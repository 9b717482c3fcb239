"""Learns a cost scheme by population search.

Scripts are held fixed while prices change, so a candidate costs a few array operations. The caller
then finds new scripts at the new prices.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from entailgraph.engines.evolution import minimise
from entailgraph.engines.explainable.costs import word_class
from entailgraph.engines.explainable.scripts import Script
from entailgraph.engines.explainable.settings import Costs, Training, WordClasses
from entailgraph.engines.explainable.thresholds import Floats

_CLASSES = list(WordClasses.model_fields)
# Bounded so that no scheme makes content words free, or lets function words carry a pair.
_BOUNDS = [*[(0.25, 3.0)] * (len(_CLASSES) - 1), (0.0, 0.15), (0.0, 0.02), (0.0, 1.0), (0.2, 1.0)]
# With few pairs, the costs that training began with count for more.
_PAIRS_OF_PRIOR = 4.0


def search_costs(scripts: Sequence[Script], entails: NDArray[np.bool_], search: Training) -> Costs:
    """Class weights, `delete`, `trust` and `reinsert`. Rules stay as they are."""
    from sklearn.metrics import roc_auc_score

    costs, amounts = scripts[0].pricing.costs, np.array(list(map(_amounts, scripts)))
    start = np.array(
        [*costs.classes.model_dump().values(), costs.delete, costs.trust, costs.reinsert]
    )
    low, high = np.array(_BOUNDS).T
    low, high = np.minimum(low, start), np.maximum(high, start)

    def loss(genes: tuple[float, ...]) -> float:
        *weights, delete, trust, reinsert = genes
        whole, paid, saved, present = (amounts @ [*weights, 1.0]).transpose(2, 0, 1)
        operations = [delete, costs.insert, 1.0]
        distances = (
            (paid - trust * saved - (1 - reinsert) * present)
            @ operations
            / (whole @ operations + 1e-9)
        )
        drift = float((((genes - start) / (high - low)) ** 2).mean())
        # The chance that an entailed pair lies farther than another is smoother than errors.
        return float(roc_auc_score(entails, distances)) + drift * _PAIRS_OF_PRIOR / len(scripts)

    bounds, options = list(zip(low, high, strict=True)), search.model_dump(exclude={"costs"})
    genes = minimise(loss, bounds, starts=[start.tolist()], **options)
    *weights, delete, trust, reinsert = (round(gene, 4) for gene in genes)
    classes = WordClasses(**dict(zip(_CLASSES, weights, strict=True)))
    return costs.model_copy(
        update={"classes": classes, "delete": delete, "trust": trust, "reinsert": reinsert}
    )


def _amounts(script: Script) -> Floats:
    """By side (deleted, inserted, priced by a rule), by part, and by word class (or none).

    The parts are: the whole weight, what is paid, what rules can save, what the text has elsewhere.
    """
    amounts, pricing = np.zeros((3, 4, len(_CLASSES) + 1)), script.pricing
    comparison, substitute = pricing.comparison, pricing.costs.substitute
    for edit in script.edits:
        present = pricing.presence(edit.target) if edit.target and not edit.source else 0.0
        parts = [1.0, 1.0, 0.0, present]
        if edit.source and edit.target:
            rule = comparison.links[edit.target].get(edit.source)
            probability = rule.probability if rule else 0.0
            parts[1:3] = (0, 0) if probability == 1 else (substitute, substitute * probability)
            if edit.cost and pricing.ruled("substitute", edit.source, edit.target) is not None:
                parts[1:3] = 0, 0
                amounts[2, 1, -1] += edit.cost
        sides = (
            ("delete", edit.source, comparison.text),
            ("insert", edit.target, comparison.hypothesis),
        )
        for side, (operation, word, analysis) in enumerate(sides):
            if word is None:
                continue
            if side and word in comparison.absorbed:
                parts = [1.0, 0.0, 0.0, 0.0]
            if (ruled := pricing.ruled(operation, word)) is None:
                column, amount = _CLASSES.index(word_class(word, analysis)), pricing.rarity(word)
                amounts[side, :, column] += np.multiply(parts, amount)
            else:
                amounts[2, :, -1] += np.multiply(parts, ruled)
    return amounts
