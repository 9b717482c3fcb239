"""Adapts the feedback or the neural engine to a user's labelled pairs."""

import json
import random
import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from entailgraph.engines import feedback
from entailgraph.engines.checking import judge_all
from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import Engine
from entailgraph.engines.training import tuning
from entailgraph.engines.training.examples import Example, hold_out, read_examples
from entailgraph.errors import InputError
from entailgraph.metrics import Scores
from entailgraph.models.adapters import AdapterFile, save_adapter, stacked
from entailgraph.models.embedding import embed
from entailgraph.models.encoder import Encoder
from entailgraph.models.nli import NliModel
from entailgraph.models.profiles import KINDS
from entailgraph.outputs import draft_folder
from entailgraph.sources.items import PairRow
from entailgraph.workshop import Workshop

# These keep training to minutes on a CPU, however many pairs there are.
_MOST_READ_PAIRS = 2400
_MOST_ENCODER_STEPS = 60
_MOST_SCORED_PAIRS = 600
_TEXTS_A_STEP = 56
_PASSES = 4
# Many pairs at a firm rate teach their own topics, and cost recall on new ones. They get a gentle
# rate, unless the firm one is clearly better on held-out pairs, as with a convention of their own.
_GENTLE_RATE, _FIRM_RATE = 1e-4, 7e-4
_MANY_PAIRS = 500
_CLEARLY_BETTER = 0.05
# Most of a graph's pairs are not entailed, which makes the reader warier than is best for F1.
_LEANING = 0.5


@dataclass(frozen=True)
class TrainingReport:
    """The scores are for the label entailment, on pairs from groups that training never saw."""

    trained_on: int
    held_out: int
    before: Scores
    after: Scores

    def __str__(self) -> str:
        advice = "\nIt scores lower than before. Label more pairs, or keep the engine as it was."
        return (
            f"Trained on {self.trained_on:,} pairs. Entailment on {self.held_out:,} held-out pairs:"
            f"\n  before  {self.before}\n  after   {self.after}"
        ) + advice * (self.after.f1 < self.before.f1)


def adapt(rows: Sequence[PairRow], engine: str, lang: str | None, output: Path) -> TrainingReport:
    if engine not in ("feedback", "neural"):
        raise InputError(f"The engine {engine!r} has no adapter. Choose from: feedback, neural.")
    is_free = output.is_dir() and ((output / "engine.json").is_file() or not any(output.iterdir()))
    if output.exists() and not is_free:
        raise InputError(f"{output} exists and is not a trained engine. Choose another folder.")
    training, held_out = hold_out(read_examples(rows, lang))
    held_out = _sample(held_out, _MOST_SCORED_PAIRS)
    start = FeedbackEngine.from_folder() if engine == "feedback" else NeuralEngine()
    before = _score(start, held_out)
    output.parent.mkdir(parents=True, exist_ok=True)
    with draft_folder(output.parent) as work:
        folder, gentle = Path(work, "firm"), Path(work, "gentle")
        after = _score(_trained(start, training, _FIRM_RATE, folder), held_out)
        if len(training) > _MANY_PAIRS:
            other = _score(_trained(start, training, _GENTLE_RATE, gentle), held_out)
            if after.f1 < other.f1 + _CLEARLY_BETTER:
                folder, after = gentle, other
        output.mkdir(exist_ok=True)
        for name in ("encoder", *feedback.MODELS):
            (output / f"{name}.safetensors").unlink(missing_ok=True)
        for file in folder.iterdir():
            shutil.move(file, output / file.name)
    return TrainingReport(len(training), len(held_out), before, after)


def _trained(
    start: FeedbackEngine | NeuralEngine, examples: list[Example], rate: float, folder: Path
) -> Engine:
    folder.mkdir()
    if isinstance(start, FeedbackEngine):
        _adapt_feedback(start, examples, rate, folder)
    else:
        (folder / "engine.json").write_text(json.dumps({"engine": "neural"}))
        _adapt_reader(start, examples, rate, folder)
    return start.from_folder(folder)


def _adapt_feedback(
    start: FeedbackEngine, examples: list[Example], rate: float, folder: Path
) -> None:
    shipped = AdapterFile.at(start.encoder).load()
    change = tuning.tune_encoder(Encoder(shipped), _blocks(examples), rate=rate)
    save_adapter(stacked(shipped, change), folder / "encoder.safetensors")
    entailed = sum(example.is_entailed for example in examples)
    leaning = _LEANING if len(examples) > max(_MANY_PAIRS, 2 * entailed) else 0.0
    weights = {side: {**own, "bias": own["bias"] + leaning} for side, own in start.weights.items()}
    stored = {"engine": "feedback", "weights": weights}
    (folder / "engine.json").write_text(json.dumps(stored, indent=2))
    # The reader learns most from the pairs that the shipped estimate gets wrong or leaves open.
    pairs = start.estimated([example.pair for example in examples])
    hard = [
        replace(example, pair=pair)
        for example, pair in zip(examples, pairs, strict=True)
        if example.is_entailed or feedback.is_open(pair) or len(examples) <= _MOST_READ_PAIRS
    ]
    _adapt_reader(start.reader, hard, rate, folder)


def _adapt_reader(reader: NeuralEngine, examples: list[Example], rate: float, folder: Path) -> None:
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
        change = tuning.tune_classifier(model, triples * passes, layers=6, rate=rate)
        save_adapter(stacked(earlier, change), folder / f"{side}.safetensors")


def _check_lengths(model: NliModel, triples: list[tuple[str, str, str]]) -> None:
    for (text, _, _), encoding in zip(triples, model.encode([t[:2] for t in triples]), strict=True):
        if len(encoding) > model.token_limit:
            raise InputError(
                f"The pair that starts {text[:60]!r} has {len(encoding)} tokens, and training takes"
                f" {model.token_limit}. Cut its text down to the passage that decides."
            )


def _blocks(examples: list[Example]) -> list[tuning.Block]:
    """Steps for the encoder. Texts keep the kinds that the shipped encoder gives them."""
    chance = random.Random(0)
    groups: dict[str, list[Example]] = defaultdict(list)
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
    blocks, workshop = [], Workshop()
    for step in steps[:_MOST_ENCODER_STEPS]:
        matrix = [[labels.get((a, b), tuning.UNLABELLED) for b in step] for a in step]
        kinds = dict(enumerate(KINDS[at] for at in embed(step, workshop).kinds.argmax(1)))
        blocks.append(tuning.Block(step, np.array(matrix, dtype=np.int8), kinds))
    return blocks


def _sample(examples: list[Example], most: int) -> list[Example]:
    """In random order. A topic's pairs grow with its square, so large topics are thinned."""
    if not examples:
        return []
    sizes = Counter(example.group for example in examples)
    weights = np.array([sizes[example.group] ** -0.5 for example in examples])
    chosen = np.random.default_rng(0).choice(
        len(examples), min(most, len(examples)), replace=False, p=weights / weights.sum()
    )
    return [examples[at] for at in chosen]


def _score(engine: Engine, examples: list[Example]) -> Scores:
    judgments = judge_all(engine, [example.pair for example in examples])
    return Scores.of(
        {at for at, judgment in enumerate(judgments) if judgment.label == "entailment"},
        {at for at, example in enumerate(examples) if example.is_entailed},
    )
