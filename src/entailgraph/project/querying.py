"""Counts a statement that an analyst typed, with the number that the summary or a pin has."""

from entailgraph.graph.model import Mention
from entailgraph.graph.overlay import wordings_of
from entailgraph.graph.scorer import PairScorer
from entailgraph.project.rebuilding import corpus_of
from entailgraph.project.records import Contents
from entailgraph.runtime.texts import canonical
from entailgraph.themes import counting
from entailgraph.themes.denials import denials


def counted(
    statement: str, contents: Contents, scorer: PairScorer
) -> tuple[list[Mention], list[Mention]]:
    """The mentions that support it, and those that deny it."""
    graph, built = contents.shown, contents.graph
    assert graph and built
    corpus = corpus_of(contents, scorer)
    theme = counting.typed(statement, scorer.executor)
    themes = {*graph.top, *built.top}
    holders = [node for node in graph.nodes.values() if canonical(statement) in wordings_of(node)]
    holder = max(
        holders, key=lambda node: (node.id in themes or node.pinned, node.count), default=None
    )
    backing = {one for node in graph.below(holder.id) for one in node.mentions} if holder else set()
    if corpus is None:
        return sorted(backing), []
    # A theme has been counted, and has the analyst's corrections in it.
    if not holder or not (holder.id in themes or holder.pinned):
        backing.update(corpus.mentions_of(counting.count(theme, corpus, scorer).members))
    return sorted(backing), denials(theme, corpus, scorer)
