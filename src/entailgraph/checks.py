"""What `check` and `train` do, as functions."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.engines.checking import judge_all, to_pairs
from entailgraph.engines.protocol import Judgment
from entailgraph.sources.items import read_pairs
from entailgraph.sources.reader import Data

if TYPE_CHECKING:
    from entailgraph.engines.registry import EngineChoice
    from entailgraph.engines.training.adapting import TrainingReport


def check(
    text: str, hypothesis: str, *, engine: "EngineChoice" = "neural", lang: str | None = None
) -> Judgment:
    """Does the text entail the hypothesis?"""
    return check_pairs([(text, hypothesis)], engine=engine, lang=lang)[0]


def check_pairs(
    pairs: Data, *, engine: "EngineChoice" = "neural", lang: str | None = None
) -> list[Judgment]:
    """A judgment for each (text, hypothesis), or each row of a table with those columns."""
    from entailgraph.engines.registry import load_engine

    return judge_all(load_engine(engine), to_pairs(read_pairs(pairs), lang))


def train(
    pairs: Data,
    output: str | os.PathLike[str],
    *,
    engine: str = "feedback",
    lang: str | None = None,
) -> "TrainingReport":
    """Adapt an engine to labelled pairs, and write a folder that `engine=` takes."""
    from entailgraph.engines.training.adapting import adapt

    return adapt(read_pairs(pairs, labelled=True), engine, lang, Path(output))
