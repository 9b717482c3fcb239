"""Adapts the feedback or the neural engine to a user's labelled pairs."""

import json
import random
import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.metrics import f1_score

from entailgraph.engines import feedback
from entailgraph.engines.checking import judge_all
from entailgraph.engines.evaluation.scores import Scores
from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import Engine
from entailgraph.engines.training import tuning
from entailgraph.engines.training.examples import LabelledPair, hold_out, read_examples
from entailgraph.errors import InputError
from entailgraph.models.adapters import AdapterFile, save_adapter, stacked
from entailgraph.models.encoder import Encoder
from entailgraph.models.meanings import meanings_of
from entailgraph.models.nli import NliModel
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.outputs import draft_folder
from entailgraph.sources.items import PairRow

# These keep training to minutes on a CPU, however many pairs there are.
_MOST_READ_PAIRS = 2400
_MOST_ENCODER_STEPS = 60
_MOST_SCORED_PAIRS = 1200
_TEXTS_A_STEP = 56
_PASSES = 4
_RATE = 7e-4
_SHIFTS = np.arange(-2, 2.1, 0.25)
# A smaller gain on held-out pairs is mostly chance.
_LEAST_GAIN = 0.03


@dataclass(frozen=True)
class TrainingReport:
    """The scores are for the label entailment, on pairs from groups that training never saw."""

    trained_on: int
    held_out: int
    before: Scores
    after: Scores

    @property
    def has_gained(self) -> bool:
        """Otherwise the folder holds the shipped weights."""
        return self.after.f1 >= self.before.f1 + _LEAST_GAIN

    def __str__(self) -> str:
        advice = (
            f"\nF1 rose by less than {_LEAST_GAIN}, so the folder keeps the shipped weights."
            " Label more pairs that the engine gets wrong, from more topics."
        )
        return (
            f"Trained on {self.trained_on:,} pairs. Entailment on {self.held_out:,} held-out pairs:"
            f"\n  before  {self.before}\n  after   {self.after}"
        ) + advice * (not self.has_gained)


def adapt(rows: Sequence[PairRow], engine: str, lang: str | None, output: Path) -> TrainingReport:
    """Write the best of the shipped engine, the same with another threshold, and a tuned one."""
    if engine not in ("feedback", "neural"):
        raise InputError(f"The engine {engine!r} has no adapter. Choose from: feedback, neural.")
    training, held_out = hold_out(read_examples(rows, lang))
    held_out = _sample(held_out, _MOST_SCORED_PAIRS)
    start = FeedbackEngine.from_folder() if engine == "feedback" else NeuralEngine()
    output.parent.mkdir(parents=True, exist_ok=True)
    with draft_folder(output.parent) as work:
        shipped, tuned = (_described(start, Path(work, name)) for name in ("shipped", "tuned"))
        tried = [tuned]
        if isinstance(start, FeedbackEngine):
            _adapt_feedback(start, training, tuned)
            tried.append(_described(start, Path(work, "shifted"), _best_shift(start, training)))
        else:
            _adapt_reader(start, training, tuned)
        scores = {one: _score(start.from_folder(one), held_out) for one in (shipped, *tried)}
        best = max(tried, key=lambda one: scores[one].f1)
        report = TrainingReport(len(training), len(held_out), scores[shipped], scores[best])
        output.mkdir(exist_ok=True)
        for name in ("encoder", *feedback.MODELS):
            (output / f"{name}.safetensors").unlink(missing_ok=True)
        for file in (best if report.has_gained else shipped).iterdir():
            shutil.move(file, output / file.name)
    return report


def _described(start: FeedbackEngine | NeuralEngine, folder: Path, shift: float = 0.0) -> Path:
    """A new folder that loads as the engine, with `shift` added to its log-odds."""
    stored: dict[str, object] = {"engine": "neural"}
    if isinstance(start, FeedbackEngine):
        weights = {side: w | {"bias": w["bias"] + shift} for side, w in start.weights.items()}
        stored = {"engine": "feedback", "weights": weights}
    folder.mkdir()
    (folder / "engine.json").write_text(json.dumps(stored, indent=2))
    return folder


def _best_shift(start: FeedbackEngine, examples: list[LabelledPair]) -> float:
    """People differ most in how strict they are, and that carries over to their next topic."""
    chosen = _sample(examples, _MOST_SCORED_PAIRS)
    odds = logit([j.scores["entailment"] for j in judge_all(start, [one.pair for one in chosen])])
    labels = [one.is_entailed for one in chosen]
    nearest_first = sorted(_SHIFTS.tolist(), key=abs)
    return float(max(nearest_first, key=lambda s: f1_score(labels, odds + s > 0, zero_division=0)))


def _adapt_feedback(start: FeedbackEngine, examples: list[LabelledPair], folder: Path) -> None:
    shipped = AdapterFile.at(start.encoder).load()
    change = tuning.tune_encoder(Encoder(shipped), _blocks(examples), rate=_RATE)
    save_adapter(stacked(shipped, change), folder / "encoder.safetensors")
    # The reader learns most from the pairs that the shipped estimate gets wrong or leaves open.
    pairs = start.estimated([example.pair for example in examples])
    hard = [
        replace(example, pair=pair)
        for example, pair in zip(examples, pairs, strict=True)
        if example.is_entailed or feedback.is_open(pair) or len(examples) <= _MOST_READ_PAIRS
    ]
    _adapt_reader(start.reader, hard, folder)


def _adapt_reader(reader: NeuralEngine, examples: list[LabelledPair], folder: Path) -> None:
    chosen = _sample(examples, _MOST_READ_PAIRS)
    passes = max(1, min(_PASSES, _MOST_READ_PAIRS // max(1, len(chosen))))
    for side in feedback.MODELS:
        classifier = getattr(reader, side)
        own = [one for one in chosen if feedback.side_of(one.pair) == side]
        # A stray pair taken for another language is no reason to change that language's model.
        if len(own) * 20 <= len(chosen):
            continue
        earlier = classifier.adapter.load() if classifier.adapter else {}
        model = NliModel(classifier.model, adapters=[earlier])
        triples = [(one.pair.text, one.pair.hypothesis, one.label) for one in own]
        _check_lengths(model, triples)
        change = tuning.tune_classifier(model, triples * passes, layers=6, rate=_RATE)
        save_adapter(stacked(earlier, change), folder / f"{side}.safetensors")


def _check_lengths(model: NliModel, triples: list[tuple[str, str, str]]) -> None:
    for (text, _, _), encoding in zip(triples, model.encode([t[:2] for t in triples]), strict=True):
        if len(encoding) > model.token_limit:
            raise InputError(
                f"The pair that starts {text[:60]!r} has {len(encoding)} tokens, and training takes"
                f" {model.token_limit}. Cut its text down to the passage that decides."
            )


def _blocks(examples: list[LabelledPair]) -> list[tuning.Block]:
    """Steps for the encoder. Texts keep the kinds that the shipped encoder gives them."""
    chance = random.Random(0)
    groups: dict[str, list[LabelledPair]] = defaultdict(list)
    for example in examples:
        groups[example.group].append(example)
    labels = {(one.pair.text, one.pair.hypothesis): one.is_entailed for one in examples}
    steps: list[list[str]] = []
    for _ in range(_PASSES):
        texts: dict[str, None] = {}
        for group in chance.sample(list(groups.values()), len(groups)):
            for one in chance.sample(group, len(group)):
                texts |= dict.fromkeys((one.pair.text, one.pair.hypothesis))
                if len(texts) >= _TEXTS_A_STEP:
                    break
            if len(texts) >= _TEXTS_A_STEP // 2:
                steps.append(list(texts))
                texts = {}
        steps += [list(texts)] if texts else []
    blocks, executor = [], Executor()
    for step in steps[:_MOST_ENCODER_STEPS]:
        matrix = [[labels.get((a, b), tuning.UNLABELLED) for b in step] for a in step]
        kinds = meanings_of(step, executor).kind_odds.argmax(1)
        blocks.append(tuning.Block(step, np.array(matrix, dtype=np.int8), kinds))
    return blocks


def _sample(examples: list[LabelledPair], most: int) -> list[LabelledPair]:
    """In random order. A topic's pairs grow with its square, so large topics are thinned."""
    if not examples:
        return []
    sizes = Counter(example.group for example in examples)
    weights = np.array([sizes[example.group] ** -0.5 for example in examples])
    chosen = np.random.default_rng(0).choice(
        len(examples), min(most, len(examples)), replace=False, p=weights / weights.sum()
    )
    return [examples[at] for at in chosen]


def _score(engine: Engine, examples: list[LabelledPair]) -> Scores:
    judgments = judge_all(engine, [example.pair for example in examples])
    return Scores.of(
        {at for at, judgment in enumerate(judgments) if judgment.label == "entailment"},
        {at for at, example in enumerate(examples) if example.is_entailed},
    )
