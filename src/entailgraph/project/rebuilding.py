"""From a project's interactions and corrections to its next graph."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from entailgraph.graph.builder import Material, build_graph
from entailgraph.graph.merger import Merger
from entailgraph.graph.model import Graph, Rows
from entailgraph.graph.nodes import KnownIds
from entailgraph.language.fragment import Fragment
from entailgraph.language.points import find_points
from entailgraph.project.editing import without_statements
from entailgraph.project.intake import NO_STATEMENT
from entailgraph.project.records import Contents
from entailgraph.sources.interaction import Interaction
from entailgraph.wording import canonical


def points_of(interactions: Mapping[str, Interaction], merger: Merger) -> dict[str, list[Fragment]]:
    """The fragments of each interaction that can be read, in the order of their ids."""
    rows = [row for _, row in sorted(interactions.items()) if row.skipped in ("", NO_STATEMENT)]
    texts, languages = [row.text for row in rows], [row.language for row in rows]
    found = find_points(texts, languages, merger.workshop, merger.encoder)
    return {row.id: fragments for row, fragments in zip(rows, found, strict=True)}


def rebuilt(contents: Contents, merger: Merger, *, forget: bool) -> tuple[Contents, Graph]:
    """With `forget`, corrections lose the statements that nobody makes any more."""
    points = points_of(contents.interactions, merger)
    interactions = contents.interactions | {
        key: replace(contents.interactions[key], skipped="" if fragments else NO_STATEMENT)
        for key, fragments in points.items()
    }
    said = {key: fragments for key, fragments in points.items() if fragments}
    corrections = contents.corrections
    if forget:
        made = {canonical(s.text) for some in said.values() for one in some for s in one.statements}
        made |= {one.first[0] for one in corrections if one.action == "pin"}
        named = {key for one in corrections for key in (*one.first, *one.second)}
        corrections = without_statements(corrections, named - made)
    skipped = Counter(row.skipped for row in interactions.values() if row.skipped)
    old_nodes = contents.graph.nodes.values() if contents.graph else ()
    known = KnownIds(
        {canonical(text): node.id for node in old_nodes for text in node.statements},
        contents.settings.get("last_node", 0),
    )
    material = Material(
        texts={key: interactions[key].text for key in said},
        said=said,
        rows=Rows(len(said), dict(sorted(skipped.items()))),
        given_topics={key: row.topic for key, row in interactions.items() if row.topic},
        topic_count=contents.settings.get("topics"),
        corrections=corrections,
        known_ids=known,
    )
    graph = build_graph(material, merger)
    last_node = max([known.last_number, *(int(node[1:]) for node in graph.nodes)])
    return Contents(interactions, corrections, contents.settings | {"last_node": last_node}), graph
