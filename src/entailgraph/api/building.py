"""What the commands do, as functions. Heavy libraries load when one is first called."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import fields
from typing import TYPE_CHECKING, Any, overload

from entailgraph.errors import InputError
from entailgraph.language.detect import supported_languages
from entailgraph.project import intake, surveying
from entailgraph.project.project import Project
from entailgraph.project.scale import ScaleChoice
from entailgraph.runtime.executor import Executor, Runner
from entailgraph.sources import items
from entailgraph.sources.interaction import Interaction, Reading, Source
from entailgraph.sources.reader import Data, read_sources

if TYPE_CHECKING:
    from entailgraph.engines.registry import EngineChoice
    from entailgraph.graph.linking import Entailment, Optimiser
    from entailgraph.language.fragment import Fragment

Names = str | Sequence[str]
PathName = str | os.PathLike[str]


def build(
    data: Data,
    output: PathName | None = None,
    *,
    engine: "EngineChoice | None" = None,
    topics: int | None = None,
    codebook: Data | None = None,
    ignore: Names | None = None,
    rating_scale: ScaleChoice | None = None,
    replace: bool = False,
    ids_per_file: bool = False,
    scheduler: str | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    text: Names | None = None,
    id: str | None = None,
    date: str | None = None,
    topic: str | None = None,
    rating: str | None = None,
    question: str | None = None,
    lang: str | None = None,
    speakers: Names | None = None,
    agents: Names | None = None,
    day_first: bool | None = None,
    sheet: str | None = None,
    has_header: bool = True,
    speech_model: str | None = None,
    customer_only: bool = False,
    clean: bool = True,
    reads_dates: bool = True,
    is_feedback: bool = True,
) -> Project:
    """Build a graph from `data`, or add it to the project at `output`.

    `data` is a path, a list of `Path`s, a DataFrame, or any iterable of texts or mappings. With no
    `output`, the project stays in memory. The options from `text` on are those of `Reading`. The
    project remembers `ignore`, which has further non-answers, and `rating_scale`, such as "5..1".
    It does not remember `llm`, the address of a language model that words themes.
    """
    reading = _reading_among(locals())
    if topics is not None and topics < 1:
        raise InputError(f"The number of topics is {topics}. It must be 1 or more.")
    model = None
    if llm is not None or llm_model is not None:
        from entailgraph.engines.llm.model import LanguageModel

        model = LanguageModel(llm, llm_model)
    themes = None
    if codebook is not None:
        from entailgraph.themes.codebook import read_codebook

        themes = read_codebook(codebook)
    rows = preview(data, ids_per_file=ids_per_file, **reading)[1]
    with ExitStack() as stack:
        runner: Runner = map
        if scheduler:
            from entailgraph.runtime.dask_cluster import cluster_runner

            runner = stack.enter_context(cluster_runner(scheduler))
        project = Project(output, engine=engine)
        project.add(
            rows,
            topics=topics,
            may_replace=replace,
            codebook=themes,
            ignore=ignore or (),
            rating_scale=rating_scale,
            runner=runner,
            llm=model,
        )
    return project


def preview(
    data: Data,
    *,
    ids_per_file: bool = False,
    ignore: Names | None = None,
    rating_scale: ScaleChoice | None = None,
    text: Names | None = None,
    id: str | None = None,
    date: str | None = None,
    topic: str | None = None,
    rating: str | None = None,
    question: str | None = None,
    lang: str | None = None,
    speakers: Names | None = None,
    agents: Names | None = None,
    day_first: bool | None = None,
    sheet: str | None = None,
    has_header: bool = True,
    speech_model: str | None = None,
    customer_only: bool = False,
    clean: bool = True,
    reads_dates: bool = True,
    is_feedback: bool = True,
) -> tuple[list[Source], list[Interaction]]:
    """What `build` would read: each source with the choices made, and all the rows."""
    options = Reading.from_options(**_reading_among(locals()))
    sources = read_sources(data, options)
    rows = intake.prepare(sources, options.language, ids_per_file=ids_per_file)
    texts = [ignore] if isinstance(ignore, str) else ignore or ()
    return sources, surveying.previewed(rows, texts, rating_scale)


def _reading_among(arguments: dict[str, Any]) -> dict[str, Any]:
    names = {"lang", *(field.name for field in fields(Reading))}
    return {name: value for name, value in arguments.items() if name in names}


@overload
def split(text: str, *, lang: str | None = None) -> "list[Fragment]": ...
@overload
def split(
    text: list[str] | tuple[str, ...], *, lang: str | None = None
) -> "list[list[Fragment]]": ...
def split(text: Names, *, lang: str | None = None) -> "list[Fragment] | list[list[Fragment]]":
    """The fragments of a text, or of each of several, with their modifiers and statements."""
    from entailgraph.language.points import find_points

    texts = items.checked_texts([text] if isinstance(text, str) else text)
    found = find_points(texts, supported_languages(texts, lang), Executor())
    return found[0] if isinstance(text, str) else found


def link(
    statements: Data,
    *,
    engine: "EngineChoice | None" = None,
    lang: str | None = None,
    optimiser: "Optimiser" = "greedy",
    all_pairs: bool = False,
    llm: str | None = None,
    llm_model: str | None = None,
    **columns: str | None,
) -> "list[Entailment]":
    """Every entailed ordered pair among ready-made statements: `text`, and `id` and `topic` if any.

    `columns` names other columns for those three. `all_pairs` skips the candidate search. The
    engine is feedback by default, and llm where `llm` has a language model's address.
    """
    from entailgraph.engines.registry import load_engine, with_engines
    from entailgraph.graph.linking import TopicStatement, link_entries
    from entailgraph.graph.scorer import PairScorer

    rows = items.read_statements(statements, **columns)
    codes = supported_languages([row.text for row in rows], lang)
    entries = [
        TopicStatement(r.id, r.text, r.topic, code) for r, code in zip(rows, codes, strict=True)
    ]

    def linked(choice: "EngineChoice") -> "list[Entailment]":
        scorer = PairScorer(load_engine(choice))
        return link_entries(entries, scorer, optimiser=optimiser, all_pairs=all_pairs)

    return with_engines(linked, [engine], "feedback", llm, llm_model)
