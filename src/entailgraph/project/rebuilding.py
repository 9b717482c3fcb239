"""From a project's interactions to its next graph, and to the evidence that corrections need."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count as numbers

from entailgraph.graph.corrections import Correction
from entailgraph.graph.merger import Merger
from entailgraph.graph.model import Graph, Mention, Rows
from entailgraph.graph.nodes import KnownIds
from entailgraph.language.fragment import SIDES, Fragment
from entailgraph.project import surveying
from entailgraph.project.forgetting import without_traces
from entailgraph.project.intake import NO_STATEMENT
from entailgraph.project.records import Contents
from entailgraph.project.splitting import fragments_by_row
from entailgraph.themes import counting
from entailgraph.themes.builder import Built, Material, build_graph
from entailgraph.themes.codebook import with_sides
from entailgraph.themes.scoring import ANY_SIDE
from entailgraph.themes.theme import Theme
from entailgraph.themes.voices import Voices
from entailgraph.wording import canonical, digest

Said = Mapping[str, list[Fragment]]


def fragments_of(contents: Contents, merger: Merger) -> dict[str, list[Fragment]]:
    """The fragments of each interaction that can be read, in the order of their ids."""
    rows = [r for _, r in sorted(contents.interactions.items()) if r.skipped in ("", NO_STATEMENT)]
    ignored, scale = contents.settings.get("ignore", ()), surveying.given_in(contents.settings)
    return fragments_by_row(rows, ignored, scale, merger.workshop)


def voices_of(said: Said, merger: Merger) -> Voices | None:
    said = {key: fragments for key, fragments in said.items() if fragments}
    return Voices.of(said, merger.workshop) if said else None


def rebuilt(
    contents: Contents, merger: Merger, erased: Sequence[str], codebook: Sequence[Theme] | None
) -> Contents:
    """Corrections lose every trace of the `erased` texts."""
    fragments = fragments_of(contents, merger)
    interactions = contents.interactions | {
        key: replace(contents.interactions[key], skipped="" if some else NO_STATEMENT)
        for key, some in fragments.items()
    }
    said = {key: some for key, some in fragments.items() if some}
    texts = {key: interactions[key].text for key in said}
    skipped = Counter(row.skipped for row in interactions.values() if row.skipped)
    rows = Rows(len(said), dict(sorted(skipped.items())))
    built_from = digest(*(part for pair in texts.items() for part in pair))
    built_before = contents.settings.get("built_from")
    old_nodes = tuple(contents.graph.nodes.values()) if contents.graph else ()
    themes = list(contents.themes.values())
    if codebook is not None:
        coded = with_sides(codebook, merger.workshop)
        if coded != [theme for theme in themes if theme.code]:
            # What was found before may be in the codebook now.
            themes, built_before = coded, None
    material = Material(
        texts=texts,
        said=said,
        rows=rows,
        themes=themes,
        proposes=built_from != built_before,
        given_topics={key: row.topic for key, row in interactions.items() if row.topic},
        topic_count=contents.settings.get("topics"),
        known_ids=KnownIds(old_nodes, contents.settings.get("last_node", 0)),
    )
    voices = voices_of(said, merger)
    built = (
        build_graph(material, voices, merger) if voices else Built(Graph(rows, (), {}, (), ()), {})
    )
    last_node = max([material.known_ids.last_number, *(int(key[1:]) for key in built.graph.nodes)])
    corrections = without_traces(contents.corrections, erased, interactions, said)
    fresh_ids = (f"n{number}" for number in numbers(last_node + 1))
    renewed = []
    for correction in corrections:
        if correction.action in ("pin", "split") and not correction.nodes:
            correction = replace(correction, nodes=(next(fresh_ids),))
            last_node += 1
        renewed.append(with_evidence(correction, voices, merger))
    settings = contents.settings | {"last_node": last_node, "built_from": built_from, "applied": 0}
    settings |= surveying.found(settings, interactions, fragments)
    return replace(
        contents,
        interactions=interactions,
        corrections=tuple(renewed),
        settings=settings,
        graph=built.graph,
        themes=dict(built.themes),
        recounts=(),
    )


def with_evidence(correction: Correction, voices: Voices | None, merger: Merger) -> Correction:
    """A pin with what it counts, or a split with the fragments that make its statements."""
    members: list[Mention] = []
    if correction.action == "pin":
        theme = counting.typed(correction.text, merger.workshop)
        if voices:
            members = voices.mentions_of(counting.count(theme, voices, merger).members)
        kind = "remark" if theme.kind == ANY_SIDE else theme.kind
        return replace(correction, members=tuple(members), kind=kind)
    if correction.action != "split":
        return correction
    for key in map(canonical, correction.first):
        for side in SIDES:
            members += [voices.mentions[at] for at in voices.saying(key, side)] if voices else []
    return replace(correction, members=tuple(sorted(set(members))))
