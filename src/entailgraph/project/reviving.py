"""A skipped row that an analyst puts in a theme is used after all, and joins the base."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from entailgraph.graph.model import Graph, Rows, Topic
from entailgraph.sources.interaction import Interaction


def with_revived(
    graph: Graph, interactions: Mapping[str, Interaction]
) -> tuple[Graph, dict[str, Interaction]]:
    """Each such row goes to the topic that holds most of its theme."""
    revived = {
        key: node
        for node in reversed(graph.nodes.values())
        for key in node.interactions
        if interactions[key].skipped
    }
    rows = {
        **interactions,
        **{key: replace(interactions[key], skipped="", non_answers=()) for key in revived},
    }
    if not revived:
        return graph, rows
    topics = list(graph.topics) or [Topic("t1", "Other", ())]
    for key, node in revived.items():
        members = set(node.interactions)
        at = max(
            range(len(topics)), key=lambda at: len(members.intersection(topics[at].interactions))
        )
        topics[at] = replace(
            topics[at], interactions=tuple(sorted((*topics[at].interactions, key)))
        )
    skipped = Counter(row.skipped for row in rows.values() if row.skipped)
    tally = Rows(graph.rows.used + len(revived), dict(sorted(skipped.items())))
    return replace(graph, rows=tally, topics=tuple(topics)), rows
