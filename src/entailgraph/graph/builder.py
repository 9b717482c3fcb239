"""From the fragments of interactions to the whole graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from entailgraph.graph import summary, topics
from entailgraph.graph.candidates import candidate_pairs
from entailgraph.graph.corrections import Correction, constraints_from, pinned_statements
from entailgraph.graph.counting import verdicts_on
from entailgraph.graph.evidence import Evidence
from entailgraph.graph.merger import Merger, sides
from entailgraph.graph.model import Graph, Link, Rows, Topic
from entailgraph.graph.nodes import KnownIds, Named, name_groups
from entailgraph.graph.optimiser import Arc, optimise
from entailgraph.graph.statements import Wording, collect
from entailgraph.language.detect import language_of
from entailgraph.language.fragment import Fragment
from entailgraph.models.profiles import WIDTH, Profiles
from entailgraph.progress import stage
from entailgraph.wording import canonical

# Above this many statements, the steps inside a lattice are linked through its two ends.
_COMPARE_ALL_UP_TO = 2000
_READS = 1500
_READS_A_STATEMENT = 0.1
_SUMMARY_LENGTH = 100
_TOPIC_SUMMARY_LENGTH = 8


@dataclass(frozen=True)
class Material:
    """All that a graph is built from."""

    said: Mapping[str, Sequence[Fragment]]
    rows: Rows
    given_topics: Mapping[str, str] = field(default_factory=dict)
    topic_count: int | None = None
    corrections: Sequence[Correction] = ()
    known_ids: KnownIds = field(default_factory=KnownIds)


def build_graph(material: Material, merger: Merger) -> Graph:
    languages = [fragment.language for some in material.said.values() for fragment in some]
    pins = [
        (text, language_of(text, languages)) for text in pinned_statements(material.corrections)
    ]
    wordings, lattice = collect(material.said, pins)
    if not wordings:
        return Graph(material.rows, (), {}, (), ())
    place = {wording.key: at for at, wording in enumerate(wordings)}
    constraints = constraints_from(material.corrections, place)
    profiles, judged = _compare(wordings, lattice, merger)

    fixed: dict[Link, Arc] = {}
    for text, language in pins:
        for at, verdict in verdicts_on(text, language, wordings, merger).items():
            if verdict.odds > 0:
                fixed[at, place[canonical(text)]] = Arc(float(expit(verdict.odds)), "engine")
    fixed |= dict.fromkeys(sorted(lattice), Arc(1.0, "modifier"))
    fixed = {link: arc for link, arc in fixed.items() if link not in constraints.forbidden}
    fixed |= dict.fromkeys(sorted(constraints.edges), Arc(1.0, "user"))

    with stage("Ordering the graph"):
        taken = sides([wording.key for wording in wordings], profiles)
        evidence = Evidence(profiles, judged, taken, constraints.forbidden, constraints.apart)
        order = optimise(evidence, fixed, sorted(constraints.same))
        pinned = {place[canonical(text)] for text, _ in pins}
        named = name_groups(order, wordings, profiles, constraints, pinned, material.known_ids)
    with stage("Summing up"):
        found = _topics(material, place, profiles, named)
        top = _summary(named, len(material.said))
    return Graph(material.rows, found, named.nodes, named.edges, top)


def _compare(
    wordings: list[Wording], lattice: set[Link], merger: Merger
) -> tuple[Profiles, dict[Link, float]]:
    """Every wording's profile, and the log-odds of the pairs that were judged."""
    compared = [
        at
        for at, one in enumerate(wordings)
        if one.is_whole
        or one.is_base
        or len(one.mentions) > 1
        or len(wordings) <= _COMPARE_ALL_UP_TO
    ]
    texts = [wordings[at].text for at in compared]
    own = merger.profiles(texts)
    forms = np.array([wordings[at].form for at in compared], dtype=np.float32)
    appeal = forms * (own.share("complaint") + own.share("praise"))
    with stage("Choosing pairs"):
        pairs = {
            (a, b)
            for a, b in candidate_pairs(own, appeal)
            if (compared[a], compared[b]) not in lattice
            and (compared[b], compared[a]) not in lattice
        }
    languages = [wordings[at].language for at in compared]
    most_read = _READS + int(_READS_A_STATEMENT * len(compared))
    verdicts = merger.judge(texts, languages, own, pairs, most_read=most_read)
    rows = np.zeros((len(wordings), WIDTH), dtype=np.float32)
    rows[compared] = own.rows
    # A step inside a lattice borrows the profile of a fragment that it came from.
    known = set(compared)
    for source, target in sorted(lattice):
        if source in known and target not in known:
            rows[target] = rows[source]
    return Profiles(rows), {(compared[a], compared[b]): v.odds for (a, b), v in verdicts.items()}


def _summary(named: Named, interactions: int) -> tuple[str, ...]:
    """Where little is said twice, single voices fill the list."""
    least = 2 if interactions > 50 else 1
    chosen = summary.rank(named.headlines, most=_SUMMARY_LENGTH, least=least) or summary.rank(
        named.headlines, most=_SUMMARY_LENGTH, least=1
    )
    top = [headline.node for headline in chosen]
    pins = [one.id for one in named.nodes.values() if one.pinned and not one.hidden]
    return tuple(dict.fromkeys([*top, *pins]))


def _topics(
    material: Material, place: Mapping[str, int], profiles: Profiles, named: Named
) -> tuple[Topic, ...]:
    ids = sorted(material.said)
    if material.given_topics:
        names: list[str | int] = [material.given_topics.get(one, "(no topic)") for one in ids]
    elif ids:
        rows = ([place[canonical(fragment.text)] for fragment in material.said[one]] for one in ids)
        vectors = topics.unit(np.array([profiles.vectors[some].sum(0) for some in rows]))
        count = material.topic_count or topics.usual_topic_count(len(ids))
        names = list(topics.cluster(vectors, count).tolist())
    else:
        return ()
    topic_of = dict(zip(ids, names, strict=True))
    members: dict[str | int, list[str]] = defaultdict(list)
    for one, name in topic_of.items():
        members[name].append(one)
    relevant = defaultdict(list)
    for headline in named.headlines:
        for name in {topic_of[one] for one in headline.interactions}:
            relevant[name].append(headline)
    found: list[Topic] = []
    for name in sorted(members, key=lambda name: (-len(members[name]), name)):
        chosen = summary.for_topic(relevant[name], set(members[name]), _TOPIC_SUMMARY_LENGTH)
        labels = [named.nodes[headline.node].label for headline in chosen]
        unused = [label for label in labels if all(label != other.label for other in found)]
        label = name if isinstance(name, str) else next(iter(unused or labels), "Other")
        top = tuple(headline.node for headline in chosen)
        found.append(Topic(f"t{len(found) + 1}", label, tuple(members[name]), top))
    return tuple(found)
