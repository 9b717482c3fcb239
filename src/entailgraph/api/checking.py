"""What `check`, `train` and `analyse` do, as functions."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.engines.checking import judge_all, to_pairs
from entailgraph.engines.evaluation.pair_formats import read_any_pairs
from entailgraph.engines.protocol import Judgment
from entailgraph.errors import InputError
from entailgraph.runtime.outputs import check_output, starts_with
from entailgraph.sources.reader import Data

if TYPE_CHECKING:
    from entailgraph.engines.explainable.training import FittingReport
    from entailgraph.engines.registry import EngineChoice
    from entailgraph.engines.training.adapting import TrainingReport

_ADAPTED = ("feedback", "neural")
_ENGINE_FILES = ("engine.json", "*.safetensors", "knowledge-*")


def check(
    text: str,
    hypothesis: str,
    *,
    engine: "EngineChoice | None" = None,
    lang: str | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
) -> Judgment:
    """Does the text entail the hypothesis?"""
    return check_pairs(
        [(text, hypothesis)], engine=engine, lang=lang, llm=llm, llm_model=llm_model
    )[0]


def check_pairs(
    pairs: Data,
    *,
    engine: "EngineChoice | None" = None,
    lang: str | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
) -> list[Judgment]:
    """A judgment for each (text, hypothesis), or each pair of a table or a benchmark's file.

    The engine is neural by default, and llm where `llm` has a language model's address.
    """
    from entailgraph.engines.registry import load_engine, with_engines

    asked = to_pairs(read_any_pairs(pairs), lang)
    return with_engines(
        lambda one: judge_all(load_engine(one), asked), [engine], "neural", llm, llm_model
    )


def train(
    pairs: Data,
    output: str | os.PathLike[str],
    *,
    engine: "EngineChoice" = "feedback",
    lang: str | None = None,
    force: bool = False,
) -> "TrainingReport | FittingReport":
    """Train an engine on labelled pairs, and write a folder that `engine=` takes."""
    from entailgraph.engines.registry import EXPLAINABLE, load_engine

    folder = Path(output)
    is_free = folder.is_dir() and ((folder / "engine.json").is_file() or not any(folder.iterdir()))
    if folder.exists() and not is_free:
        raise InputError(f"{folder} exists and is not a trained engine. Choose another folder.")
    for pattern in _ENGINE_FILES:
        for file in folder.glob(pattern):
            check_output(file, force=force, sources=_files(pairs))
    if str(engine).lower() in _ADAPTED:
        from entailgraph.engines.training.adapting import adapt

        return adapt(read_any_pairs(pairs, labelled=True), str(engine).lower(), lang, folder)
    from entailgraph.engines.explainable import base, training

    if not isinstance(loaded := load_engine(engine), base.ExplainableEngine):
        raise InputError(
            f"The engine {str(engine)!r} cannot be trained. Choose from:"
            f" {', '.join((*_ADAPTED, *EXPLAINABLE))}; or a TOML file for one after the first two."
        )
    return training.train(loaded, read_any_pairs(pairs, labelled=True), lang, folder)


def analyse(
    pairs: Data,
    output: str | os.PathLike[str],
    *,
    engine: "EngineChoice" = "edit",
    lang: str | None = None,
    force: bool = False,
) -> int:
    """Parse the pairs with the engine's pipeline and save the result. Returns how many texts."""
    from entailgraph.engines.explainable.base import ExplainableEngine
    from entailgraph.engines.registry import load_engine
    from entailgraph.language.parsing import save_analyses

    is_ours = starts_with(b'{"analysis"')
    check_output(Path(output), force=force, sources=_files(pairs), is_ours=is_ours)
    if not isinstance(loaded := load_engine(engine), ExplainableEngine):
        raise InputError(f"The engine {str(engine)!r} parses nothing. Leave out --engine.")
    analyses = loaded.comparer.analyses(loaded.readable(to_pairs(read_any_pairs(pairs), lang)))
    return save_analyses(analyses, loaded.comparer.pipeline, Path(output))


def _files(pairs: Data) -> list[Path]:
    return [Path(pairs)] if isinstance(pairs, str | os.PathLike) else []
