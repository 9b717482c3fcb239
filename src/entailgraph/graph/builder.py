"""From the fragments of interactions to the whole graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse
from scipy.special import expit

from entailgraph.graph import topics
from entailgraph.graph.affinity import Affinity, Guess
from entailgraph.graph.candidates import candidate_pairs, is_small
from entailgraph.graph.corrections import Correction, constraints_from, pinned_statements
from entailgraph.graph.counting import verdicts_on
from entailgraph.graph.evidence import Evidence
from entailgraph.graph.hubs import choose_hubs
from entailgraph.graph.merger import Merger, sides
from entailgraph.graph.model import Graph, Link, Rows
from entailgraph.graph.nodes import KnownIds, name_groups
from entailgraph.graph.optimiser import Arc, optimise
from entailgraph.graph.overview import sum_up
from entailgraph.graph.statements import Wording, collect
from entailgraph.language.detect import language_of
from entailgraph.language.fragment import Fragment
from entailgraph.models.profiles import Floats, Profiles
from entailgraph.models.similarity import encoder_for, sentence_vectors
from entailgraph.progress import stage
from entailgraph.wording import canonical

_READS = 1800
_READS_A_STATEMENT = 0.03


@dataclass(frozen=True)
class Material:
    """All that a graph is built from."""

    texts: Mapping[str, str]
    said: Mapping[str, Sequence[Fragment]]
    rows: Rows
    given_topics: Mapping[str, str] = field(default_factory=dict)
    topic_count: int | None = None
    corrections: Sequence[Correction] = ()
    known_ids: KnownIds = field(default_factory=KnownIds)


def build_graph(material: Material, merger: Merger) -> Graph:
    if not material.said:
        return Graph(material.rows, (), {}, (), ())
    languages = [fragment.language for some in material.said.values() for fragment in some]
    pins = [
        (text, language_of(text, languages)) for text in pinned_statements(material.corrections)
    ]
    wordings, lattice = collect(material.said, pins)
    place = {wording.key: at for at, wording in enumerate(wordings)}
    constraints = constraints_from(material.corrections, place)
    # By text, so that neither the rows' order nor their ids sway the topics.
    ids = sorted(material.said, key=lambda key: (material.texts[key], key))
    vectors = _interaction_vectors(material, ids, merger)
    with stage("Finding topics"):
        found_topics = topics.cluster(vectors, topics.usual_topic_count(len(ids)))
        subjects = topics.Subjects.of(vectors, found_topics)
    profiles, judged, guess = _compare(wordings, lattice, ids, subjects, merger)

    fixed: dict[Link, Arc] = {}
    for text, language in pins:
        for at, verdict in verdicts_on(text, language, wordings, merger).items():
            if verdict > 0:
                fixed[at, place[canonical(text)]] = Arc(float(expit(verdict)), "engine")
    fixed |= dict.fromkeys(sorted(lattice), Arc(1.0, "modifier"))
    fixed = {link: arc for link, arc in fixed.items() if link not in constraints.forbidden}
    fixed |= dict.fromkeys(sorted(constraints.edges), Arc(1.0, "user"))

    with stage("Ordering the graph"):
        taken = sides(
            [wording.key for wording in wordings], [wording.stance for wording in wordings]
        )
        evidence = Evidence(
            profiles, judged, taken, constraints.forbidden, constraints.apart, guess=guess
        )
        order = optimise(evidence, fixed, sorted(constraints.same))
        pinned = {place[canonical(text)] for text, _ in pins}
        named = name_groups(order, wordings, profiles, constraints, pinned, material.known_ids)
    with stage("Summing up"):
        words = {key: topics.content_words(material.said[key]) for key in ids}
        found, top = sum_up(
            named, ids, subjects, found_topics, words, material.given_topics, material.topic_count
        )
    return Graph(material.rows, found, named.nodes, named.edges, top)


def _compare(
    wordings: list[Wording],
    lattice: set[Link],
    ids: list[str],
    subjects: topics.Subjects,
    merger: Merger,
) -> tuple[Profiles, dict[Link, float], Guess]:
    """Every wording's profile, the log-odds of the pairs that were judged, and a guess at any.

    In a large build, a step inside one lattice is linked through that lattice's two ends.
    """
    compared = [
        at
        for at, one in enumerate(wordings)
        if one.is_whole or one.is_base or len(one.mentions) > 1 or is_small(len(wordings))
    ]
    chosen = [wordings[at] for at in compared]
    texts, languages = [one.text for one in chosen], [one.language for one in chosen]
    own = merger.profiles(texts)
    with stage("Choosing pairs"):
        affinity = Affinity(own, [one.terms for one in chosen], languages)
        hubs = choose_hubs(chosen, affinity, _said_in(chosen, ids, subjects))
        is_read = is_small(len(chosen))
        pairs = {
            (a, b)
            for a, b in candidate_pairs(affinity, hubs)
            # Alone, "too expensive" says nothing about tickets or any other thing.
            if chosen[a].has_noun or not chosen[b].has_noun
            # Unread, a dirty room in Leeds looks much like one in York.
            if is_read or all(word in chosen[a].key for word in chosen[b].particulars)
            if lattice.isdisjoint({(compared[a], compared[b]), (compared[b], compared[a])})
        }
    most_read = None if is_read else _READS + int(_READS_A_STATEMENT * len(chosen))
    verdicts = merger.judge(texts, languages, own, pairs, most_read=most_read, affinity=affinity)
    row_of = np.zeros(len(wordings), dtype=np.intp)
    row_of[compared] = range(len(compared))
    known = set(compared)
    for source, target in sorted(lattice):
        if source in known and target not in known:
            row_of[target] = row_of[source]
    judged = {(compared[a], compared[b]): verdict for (a, b), verdict in verdicts.items()}
    return own[row_of], judged, lambda a, b: affinity.paired(row_of[a], row_of[b])


def _said_in(wordings: list[Wording], ids: list[str], subjects: topics.Subjects) -> topics.Subjects:
    """For each wording, the subject of the interactions that make it."""
    row_of = {key: at for at, key in enumerate(ids)}
    rows = [row for one in wordings for row in sorted(row_of[m.interaction] for m in one.mentions)]
    starts = np.cumsum([0, *(len(one.mentions) for one in wordings)])
    made = sparse.csr_array((np.ones(len(rows), "f4"), rows, starts), (len(wordings), len(ids)))
    return replace(subjects, vectors=topics.unit(made @ subjects.vectors))


def _interaction_vectors(material: Material, ids: list[str], merger: Merger) -> Floats:
    said = [material.said[key] for key in ids]
    gists = [topics.gist(material.texts[key], material.said[key]) for key in ids]
    encoder = encoder_for(None, [some[0].language for some in said])
    subjects = sentence_vectors(gists, encoder, merger.workshop)
    points = merger.profiles([fragment.text for some in said for fragment in some]).vectors
    problems = topics.unit(np.add.reduceat(points, np.cumsum([0, *map(len, said[:-1])])))
    terms = [[term for one in some for term in one.statements[0].terms] for some in said]
    return topics.subject_vectors(subjects, problems, terms)
