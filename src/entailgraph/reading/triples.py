"""A sentence's packed graph as the triples that people and programs are shown."""

from dataclasses import dataclass

from entailgraph.reading.packed import Choice, Kind, PackedGraph, Status, Word
from entailgraph.reading.store import Sentence


@dataclass(frozen=True)
class Triple:
    interaction: str
    subject: str
    """A head lemma, as is `object`. A pronoun gives way to its confirmed antecedent."""
    relation: str
    object: str
    probability: float
    status: Status
    kind: Kind
    sentence: int
    choice: int
    """Triples of one sentence with the same number exclude each other."""
    subject_name: str
    object_name: str
    negated: bool
    modality: str
    """The word, such as may or if, that keeps the triple from being asserted."""
    settled_by: tuple[int, ...]
    """The sentences whose evidence confirmed or pruned it."""
    at_bound: bool
    """Whether it was settled early, to keep the sentence within the bound."""
    words: tuple[int, int | None]
    """The numbers of its ends among the sentence's words."""


def triples(sentence: Sentence) -> list[Triple]:
    """Every alternative, choice by choice, the likeliest of each first."""
    graph, shares = sentence.graph, sentence.graph.probabilities()
    antecedents = _antecedents(graph)
    found = []
    for place, choice in enumerate(graph.choices):
        stands_for = {} if choice.kind == "reference" else antecedents
        for number in sorted(choice.options, key=lambda option: -shares[option]):
            start, relation, end, _ = graph.options[number]
            status = graph.status(choice, number)
            if status == "pruned" and graph.pruned[number].reason == "constraints":
                continue
            ends = (
                stands_for.get(start, start),
                None if isinstance(end, str) else stands_for.get(end, end),
            )
            subject = graph.words[ends[0]]
            object = Word(str(end), str(end), "x") if ends[1] is None else graph.words[ends[1]]
            scope = object if relation in ("is", "has") else subject
            is_scoped = relation in ("is", "has") or (subject.pos == "v" and choice.kind != "type")
            deciding = {"pruned": [number], "confirmed": _rivals(choice, number), "open": []}[
                status
            ]
            causes = [graph.pruned[option] for option in deciding]
            found.append(
                Triple(
                    interaction=sentence.interaction,
                    subject=subject.lemma,
                    relation=relation,
                    object=object.lemma,
                    probability=round(shares[number], 4),
                    status=status,
                    kind=choice.kind,
                    sentence=sentence.id,
                    choice=place,
                    subject_name=subject.name,
                    object_name=object.name,
                    negated=is_scoped and scope.negated,
                    modality=scope.modality if is_scoped else "",
                    settled_by=tuple(dict.fromkeys(n for why in causes for n in why.sentences)),
                    at_bound=any(why.reason == "bound" for why in causes),
                    words=ends,
                )
            )
    return found


def _rivals(choice: Choice, option: int) -> list[int]:
    return [other for other in choice.options if other != option]


def _antecedents(graph: PackedGraph) -> dict[int, int]:
    settled = (graph.live(choice) for choice in graph.choices if choice.kind == "reference")
    options = (graph.options[live[0]] for live in settled if len(live) == 1)
    return {option.subject: option.object for option in options if isinstance(option.object, int)}
