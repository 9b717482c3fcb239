"""Scores engines on labelled pairs: as they are, trained on other pairs, or cross-validated."""

import logging
from collections.abc import Hashable, Sequence

from entailgraph.engines.checking import judge_all, to_pairs
from entailgraph.engines.evaluation.pair_formats import XML_PAIR, read_any_pairs
from entailgraph.engines.evaluation.pair_scores import PairScores, score_pairs
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.classifier import ClassifierEngine
from entailgraph.engines.explainable.edit import EditEngine
from entailgraph.engines.explainable.phenomena import PhenomenaEngine
from entailgraph.engines.explainable.training import Split, cross_validation, held_out_judgments
from entailgraph.engines.protocol import Engine, Judgment, Pair
from entailgraph.engines.registry import EngineChoice, load_engine
from entailgraph.engines.training.labels import standardised
from entailgraph.errors import InputError
from entailgraph.runtime.texts import canonical
from entailgraph.sources.items import PairRow
from entailgraph.sources.reader import Data

logger = logging.getLogger(__name__)


def evaluate_pairs(
    gold: Sequence[Data],
    engines: Sequence[EngineChoice],
    *,
    training: Sequence[Data] = (),
    folds: int | None = None,
    beta: float = 1.0,
    lang: str | None = None,
    hypothesis: str | None = None,
) -> list[PairScores]:
    """The scores of each engine on the same pairs. No engine is tested on a pair it trained on."""
    if training and folds:
        raise InputError("Give either --train or --folds.")
    if not 0 < beta < 1000:
        raise InputError(f"--beta is {beta}. Give a number over 0, such as 0.5, 1 or 2.")
    loaded = [load_engine(choice) for choice in engines]
    is_learning = bool(training or folds)
    own_labels = all(
        isinstance(engine, ClassifierEngine) and (is_learning or not engine.has_standard_labels)
        for engine in loaded
    )
    files = [read_any_pairs(d, labelled=True, hypothesis=hypothesis) for d in (*gold, *training)]
    rows = [row for file in files for row in standardised(file, own_labels=own_labels)]
    pairs = [pair for file in files for pair in to_pairs(file, lang)]
    tested = sum(map(len, files[: len(gold)]))
    if not tested:
        raise InputError("There are no pairs to score.")
    splits = _splits(rows, pairs, tested, folds) if is_learning else []

    def judged(engine: Engine) -> list[Judgment]:
        if not splits or not isinstance(engine, ExplainableEngine):
            return judge_all(engine, pairs[:tested])
        found = held_out_judgments(engine, pairs, [row.label for row in rows], splits)
        return [found[at] for at in range(tested)]

    scores = []
    for choice, engine in zip(engines, loaded, strict=True):
        name = engine.identity if choice is engine else str(choice)
        if splits and not isinstance(engine, ExplainableEngine):
            logger.info("%s is scored as it is. `entailgraph train` adapts it.", name)
        base = None
        if isinstance(engine, PhenomenaEngine):
            base = judged(EditEngine(engine.settings, engine.comparer))
        scores.append(score_pairs(name, rows[:tested], judged(engine), beta, base))
    return scores


def _splits(rows: list[PairRow], pairs: list[Pair], tested: int, folds: int | None) -> list[Split]:
    groups = _groups(rows, pairs)
    if not folds:
        in_test = set(groups[:tested])
        kept = [at for at in range(tested, len(rows)) if groups[at] not in in_test]
        if not kept:
            raise InputError(
                "Every training pair is also a test pair, or its translation. Use --folds."
            )
        if dropped := len(rows) - tested - len(kept):
            logger.info("Left %d pairs out of training, since they are tested on.", dropped)
        return [(kept, list(range(tested)))]
    if not 2 <= folds <= len(set(groups)):
        raise InputError(
            f"--folds is {folds}. Give from 2 to {len(set(groups))}, the number of pairs."
        )
    return cross_validation(groups, folds)


def _groups(rows: list[PairRow], pairs: list[Pair]) -> list[int]:
    """Copies of a pair share its wording. In RTE's XML, translations share its id and task."""
    by_wording: dict[Hashable, int] = {}
    by_id: dict[Hashable, tuple[int, str]] = {}
    groups: list[int] = []
    for at, (row, pair) in enumerate(zip(rows, pairs, strict=True)):
        group = at
        if XML_PAIR in row.origin:
            key = (row.id, row.topic, row.label == "entailment")
            first, language = by_id.setdefault(key, (at, pair.language))
            group = at if language == pair.language else groups[first]
        groups.append(
            by_wording.setdefault((canonical(row.text), canonical(row.hypothesis)), group)
        )
    return groups
