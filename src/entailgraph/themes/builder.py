"""From the fragments of interactions to the whole graph: propose, count, nest, link, and name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from entailgraph.graph.merger import Merger
from entailgraph.graph.model import Graph, Rows
from entailgraph.graph.nodes import KnownIds, with_lasting_ids
from entailgraph.graph.overlay import summed_up
from entailgraph.graph.statements import Wording, collect
from entailgraph.language.fragment import Fragment
from entailgraph.language.points import points_among
from entailgraph.progress import stage
from entailgraph.themes.catalogue import listed_statements
from entailgraph.themes.choosing import choose, distinct
from entailgraph.themes.counting import Tally, count_all
from entailgraph.themes.nesting import nest
from entailgraph.themes.placing import place_themes, theme_id
from entailgraph.themes.proposals import propose
from entailgraph.themes.theme import Theme
from entailgraph.themes.topics import find_topics
from entailgraph.themes.voices import Voices
from entailgraph.wording import canonical, digest
from entailgraph.workshop import Workshop

# Themes are proposed from about this many fragments, and counted on all.
_SAMPLE = 12_000


@dataclass(frozen=True)
class Material:
    """All that a graph is built from."""

    texts: Mapping[str, str]
    said: Mapping[str, Sequence[Fragment]]
    rows: Rows
    themes: Sequence[Theme] = ()
    """Those of earlier builds, and the codebook's."""
    proposes: bool = True
    given_topics: Mapping[str, str] = field(default_factory=dict)
    topic_count: int | None = None
    known_ids: KnownIds = field(default_factory=KnownIds)


@dataclass(frozen=True)
class Built:
    graph: Graph
    themes: Mapping[str, Theme]
    """By their nodes' ids."""


def build_graph(material: Material, voices: Voices, merger: Merger) -> Built:
    points = {key: points_among(some) for key, some in material.said.items()}
    wordings, lattice = collect(points)
    tallies, steps = nest(find_themes(material, voices, wordings, merger), voices, merger.workshop)
    draft = place_themes(tallies, steps, voices, wordings, lattice, merger)
    nodes, edges, ids = with_lasting_ids(draft.nodes.values(), draft.edges, material.known_ids)
    themes = {ids[theme_id(at)]: tally.theme for at, tally in enumerate(tallies)}
    top = [node for node in nodes.values() if node.id in themes]
    with stage("Finding topics"):
        given, count = material.given_topics, material.topic_count
        found = find_topics(material.texts, points, given, count, voices, merger.workshop)
    order = tuple(node.id for node in top)
    return Built(Graph(material.rows, summed_up(found, top), nodes, edges, order), themes)


def find_themes(
    material: Material, voices: Voices, wordings: Sequence[Wording], merger: Merger
) -> list[Tally]:
    """The lasting themes, then new ones from what those leave out, each counted."""
    lasting = [
        theme
        for theme in material.themes
        # A label must not outlive the deleted interaction that it came from.
        if theme.code
        or canonical(theme.statement) in listed_statements()
        or len(voices.saying(theme.statement, theme.kind))
    ]
    tallies = count_all(lasting, voices, merger)
    if material.proposes:
        with stage("Proposing themes"):
            sample = _sample(material, voices, merger.workshop)
            taken = np.any([np.zeros(len(voices), bool), *(one.members for one in tallies)], axis=0)
            sampled = {mention.interaction for mention in sample.mentions}
            taken = taken[[mention.interaction in sampled for mention in voices.mentions]]
            new = choose(propose(sample, wordings, merger.workshop), sample, taken)
        tallies += distinct(count_all(new, voices, merger), tallies, voices)
    return [tally for tally in tallies if tally.theme.code or tally.members.any()]


def _sample(material: Material, voices: Voices, workshop: Workshop) -> Voices:
    if len(voices) <= _SAMPLE:
        return voices
    ids = sorted(material.said, key=lambda key: (digest(key, material.texts[key]), key))
    chosen = sorted(ids[: len(ids) * _SAMPLE // len(voices) + 1])
    return Voices.of({key: material.said[key] for key in chosen}, workshop)
