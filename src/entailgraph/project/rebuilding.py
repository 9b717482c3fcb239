"""From a project's interactions to its next graph, and to the evidence that corrections need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from entailgraph.graph.corrections import Correction
from entailgraph.graph.model import Graph, Mention, Rows
from entailgraph.graph.nodes import with_lasting_ids
from entailgraph.graph.overlay import standing, summed_up
from entailgraph.graph.scorer import PairScorer
from entailgraph.language.fragment import SIDES
from entailgraph.project import surveying
from entailgraph.project.forgetting import trace_test, without_traces
from entailgraph.project.intake import NO_STATEMENT
from entailgraph.project.records import Contents
from entailgraph.project.splitting import fragments_by_row
from entailgraph.runtime.executor import AT_ONCE, dealt
from entailgraph.runtime.progress import stage
from entailgraph.runtime.texts import canonical, digest
from entailgraph.themes import counting
from entailgraph.themes.builder import brings_news, lasting_themes, new_themes
from entailgraph.themes.codebook import with_sides
from entailgraph.themes.corpus import Corpus, Said
from entailgraph.themes.nesting import nest
from entailgraph.themes.placing import Counted, place_themes, theme_id
from entailgraph.themes.scoring import ANY_SIDE
from entailgraph.themes.theme import Theme
from entailgraph.themes.topics import find_topics

if TYPE_CHECKING:
    from entailgraph.engines.llm.model import LanguageModel


def _fragments(contents: Contents, scorer: PairScorer) -> Said:
    """The fragments of each interaction that can be read, in an order that their ids decide."""
    rows = [row for _, row in sorted(contents.interactions.items()) if surveying.is_read(row)]
    ignored, scale = contents.settings.get("ignore", ()), surveying.given_in(contents.settings)
    with stage("Splitting interactions", len(rows) * (len(rows) > AT_ONCE)) as advance:
        for part in dealt(rows):
            yield from fragments_by_row(part, ignored, scale, scorer.executor).items()
            advance(len(part))


def corpus_of(contents: Contents, scorer: PairScorer) -> Corpus | None:
    return Corpus.of(_fragments(contents, scorer), scorer.executor)


def rebuilt(
    contents: Contents,
    scorer: PairScorer,
    erased: Sequence[str],
    codebook: Sequence[Theme] | None,
    llm: "LanguageModel | None",
) -> Contents:
    """Corrections and a language model's themes lose every trace of the `erased` texts."""
    corpus = corpus_of(contents, scorer)
    contents, settings = _surveyed(contents, corpus, scorer, erased), contents.settings
    texts, added = _texts(contents), _added(contents)
    skipped = Counter(row.skipped for row in contents.interactions.values() if row.skipped)
    rows = Rows(len(texts), dict(sorted(skipped.items())))
    empty = Graph(rows, (), {}, (), ())
    if corpus is None:
        return _with_graph(contents.with_settings(built_from=""), empty, {})
    old, earlier = contents.graph or empty, list(contents.themes.values())
    if codebook is not None:
        coded = with_sides(codebook, scorer.executor)
        if coded != [theme for theme in earlier if theme.code]:
            # What was found before may be in the codebook now.
            earlier, added = coded, set(texts)
    tallies = lasting_themes(earlier, corpus, scorer)
    asked = {"asked_from": digest(llm.identity, *chain(*texts.items()))} if llm else {}
    if is_anew := settings | asked != settings or brings_news(added, tallies, corpus, scorer):
        tallies += new_themes(tallies, texts, corpus, scorer, llm)
        built_from = digest(*chain(*texts.items()))
        contents = contents.with_settings(built_from=built_from, built_rows=rows.read, **asked)
    tallies = [tally for tally in tallies if tally.theme.code or tally.members.any()]
    tallies, steps = nest(tallies, corpus, scorer.executor)
    counted = [Counted.of(tally, corpus) for tally in tallies]
    # A large file's later steps need the room.
    del tallies
    given = {key: row.topic for key, row in contents.interactions.items() if row.topic}
    lasting = () if is_anew or erased else old.topics
    with stage("Finding topics"):
        topics = find_topics(texts, given, settings.get("topics"), lasting, corpus, scorer.executor)
    lattices, language = corpus.lattices, corpus.language
    del corpus
    nodes, edges, ids = with_lasting_ids(
        *place_themes(counted, steps, lattices, language, scorer),
        list(old.nodes.values()),
        settings.get("last_node", 0),
    )
    themes = {ids[theme_id(at)]: one.theme for at, one in enumerate(counted)}
    top = {key: node for key, node in nodes.items() if key in themes}
    graph = Graph(rows, summed_up(topics, list(top.values())), nodes, edges, tuple(top))
    return _with_graph(contents, graph, themes)


def _texts(contents: Contents, rows: int | None = None) -> dict[str, str]:
    """Those that are used, among the first rows that came."""
    first = islice(contents.interactions.items(), rows)
    return {key: row.text for key, row in sorted(first) if not row.skipped}


def _added(contents: Contents) -> set[str]:
    """The rows that came since themes were last proposed. All, if an earlier one has changed."""
    seen = _texts(contents, contents.settings.get("built_rows"))
    is_unchanged = digest(*chain(*seen.items())) == contents.settings.get("built_from")
    return _texts(contents).keys() - (seen if is_unchanged else ())


def _surveyed(
    contents: Contents, corpus: Corpus | None, scorer: PairScorer, erased: Sequence[str]
) -> Contents:
    """With what the fragments show of the rows, of the settings and for the corrections."""
    said, rows = corpus.by_interaction() if corpus else {}, dict(contents.interactions)
    for key, row in rows.items():
        if surveying.is_read(row) and bool(row.skipped) == (key in said):
            rows[key] = replace(row, skipped="" if key in said else NO_STATEMENT)
    statements = (text for text, _ in (corpus.keys if corpus else ()))
    is_trace, corrections = trace_test(erased, rows, statements), contents.corrections
    corrections = without_traces(corrections, is_trace, rows) if erased else corrections
    themes = {k: t for k, t in contents.themes.items() if not (t.worded_by and is_trace(t.label))}
    in_force = set(map(id, standing(corrections)))
    renewed = (
        with_evidence(one, corpus, scorer) if id(one) in in_force else replace(one, members=())
        for one in corrections
    )
    contents = contents.with_settings(**surveying.found(contents.settings, rows, said))
    return replace(contents, interactions=rows, corrections=tuple(renewed), themes=themes)


def _with_graph(contents: Contents, graph: Graph, themes: dict[str, Theme]) -> Contents:
    """A format-1 pin or split gets an id for its node."""
    last = max([contents.settings.get("last_node", 0), *(int(key[1:]) for key in graph.nodes)])
    corrections = tuple(
        replace(one, nodes=(f"n{(last := last + 1)}",))
        if one.action in ("pin", "split") and not one.nodes
        else one
        for one in contents.corrections
    )
    contents = contents.with_settings(last_node=last, applied=0)
    return replace(contents, corrections=corrections, graph=graph, themes=themes, recounts=())


def with_evidence(correction: Correction, corpus: Corpus | None, scorer: PairScorer) -> Correction:
    """A pin with what it counts, or a split with the fragments that make its statements."""
    members: list[Mention] = []
    if correction.action == "pin":
        theme = counting.typed(correction.text, scorer.executor)
        if corpus:
            members = corpus.mentions_of(counting.count(theme, corpus, scorer).members)
        kind = "remark" if theme.kind == ANY_SIDE else theme.kind
        return replace(correction, members=tuple(members), kind=kind)
    if correction.action != "split":
        return correction
    for key in map(canonical, correction.first):
        for side in SIDES:
            members += [corpus.mentions[at] for at in corpus.saying(key, side)] if corpus else []
    return replace(correction, members=tuple(sorted(set(members))))
