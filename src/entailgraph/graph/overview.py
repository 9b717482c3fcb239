"""A graph's topics, and the statements that sum up the whole and each topic."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set

from entailgraph.graph import summary, topics
from entailgraph.graph.model import Node, Topic
from entailgraph.graph.nodes import Named
from entailgraph.models.profiles import Indices

_SUMMARY_LENGTH = 100
_TOPIC_SUMMARY_LENGTH = 8
_NAMING_SHARE = 0.15


def sum_up(
    named: Named,
    ids: Sequence[str],
    subjects: topics.Subjects,
    found: Indices,
    words: Mapping[str, Set[str]],
    given_topics: Mapping[str, str],
    topic_count: int | None,
) -> tuple[tuple[Topic, ...], tuple[str, ...]]:
    """The topics, largest first, and the summary's nodes.

    For each id, `subjects` has a row and `found` has its topic among the usual number of them.
    """
    headlines = _headlines(named, {key: at for at, key in enumerate(ids)}, subjects)
    if given_topics:
        spellings = {name.casefold(): name for name in sorted(given_topics.values(), reverse=True)}
        names = [spellings.get(given_topics.get(key, "").casefold(), "(no topic)") for key in ids]
    elif topic_count and topic_count != topics.usual_topic_count(len(ids)):
        names = topics.cluster(subjects.vectors, topic_count).tolist()
    else:
        names = found.tolist()
    topic_of = dict(zip(ids, names, strict=True))
    return _topics(topic_of, words, headlines, named.nodes), _summary(
        headlines, named.nodes, len(ids)
    )


def _headlines(
    named: Named, row_of: Mapping[str, int], subjects: topics.Subjects
) -> list[summary.Headline[str]]:
    found = []
    for node in named.nodes.values():
        if node.count and not node.hidden:
            focus = subjects.focus(subjects.vectors[[row_of[key] for key in node.interactions]])
            substance, vector = named.substance[node.id], named.vectors[node.id]
            worth = summary.worth(node.form, substance, focus)
            members = frozenset(node.interactions)
            is_praise = node.kind == "praise"
            found.append(
                summary.Headline(node.id, members, max(worth, node.pinned), vector, is_praise)
            )
    return found


def _summary(
    headlines: Sequence[summary.Headline[str]], nodes: Mapping[str, Node], interactions: int
) -> tuple[str, ...]:
    """Where little is said twice, single voices fill the list."""
    chosen = summary.rank(headlines, most=_SUMMARY_LENGTH, least=2 if interactions > 50 else 1)
    chosen = chosen or summary.rank(headlines, most=_SUMMARY_LENGTH, least=1)
    pins = [node.id for node in nodes.values() if node.pinned and not node.hidden]
    return tuple(dict.fromkeys([*(headline.node for headline in chosen), *pins]))


def _topics(
    topic_of: Mapping[str, str | int],
    words: Mapping[str, Set[str]],
    headlines: Sequence[summary.Headline[str]],
    nodes: Mapping[str, Node],
) -> tuple[Topic, ...]:
    """A topic with no name of its own takes its best statement that no larger topic has taken,
    or its key words where no statement speaks for enough of it."""
    members: dict[str | int, list[str]] = defaultdict(list)
    for key, name in topic_of.items():
        members[name].append(key)
    relevant = defaultdict(list)
    for headline in headlines:
        for name in {topic_of[key] for key in headline.interactions}:
            relevant[name].append(headline)
    found: list[Topic] = []
    taken: set[str] = set()
    everywhere = Counter(word for some in words.values() for word in some)
    for name in sorted(members, key=lambda name: (-len(members[name]), name)):
        chosen = summary.for_topic(relevant[name], set(members[name]), _TOPIC_SUMMARY_LENGTH)
        labels = [
            nodes[headline.node].label
            for headline in chosen
            if len(headline.interactions) >= _NAMING_SHARE * len(members[name])
        ]
        inside = Counter(word for key in members[name] for word in words[key])
        labels.append(topics.key_words(inside, everywhere) or "Other")
        unused = (label for label in labels if label not in taken)
        label = name if isinstance(name, str) else next(unused, labels[0])
        taken.add(label)
        top = tuple(headline.node for headline in chosen)
        found.append(Topic(f"t{len(found) + 1}", label, tuple(sorted(members[name])), top))
    return tuple(found)
