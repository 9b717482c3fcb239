"""A sentence's packed graph as the triples that people and programs are shown."""

from dataclasses import dataclass

from entailgraph.reading.packed import ChoiceKind, Lexeme, PackedGraph, Status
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
    kind: ChoiceKind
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
    impossible = {number for number, why in graph.pruned.items() if why.reason == "constraints"}
    return [
        _triple(sentence, place, number, shares[number], antecedents)
        for place, choice in enumerate(graph.choices)
        for number in sorted(choice.options, key=lambda option: -shares[option])
        if number not in impossible
    ]


def _triple(
    sentence: Sentence, place: int, number: int, share: float, antecedents: dict[int, int]
) -> Triple:
    graph, choice = sentence.graph, sentence.graph.choices[place]
    start, relation, end, _ = graph.options[number]
    status = graph.status(choice, number)
    if choice.kind != "reference" and status != "pruned":
        start = antecedents.get(start, start)
        end = antecedents.get(end, end) if isinstance(end, int) else end
    subject = graph.words[start]
    object = graph.words[end] if isinstance(end, int) else Lexeme(end, end, "x")
    # A verb carries the negation of its clause; with "is" and "has", what is said does.
    scope = object if relation in ("is", "has") else subject
    is_scoped = relation in ("is", "has") or subject.pos == "v"
    deciding = {"pruned": [number], "confirmed": choice.options, "open": []}[status]
    causes = [graph.pruned[option] for option in deciding if option in graph.pruned]
    return Triple(
        interaction=sentence.interaction,
        subject=subject.lemma,
        relation=relation,
        object=object.lemma,
        probability=round(share, 4),
        status=status,
        kind=choice.kind,
        sentence=sentence.id,
        choice=place,
        subject_name=subject.name,
        object_name=object.name,
        negated=is_scoped and scope.negated,
        modality=scope.modality if is_scoped else "",
        settled_by=tuple(dict.fromkeys(other for why in causes for other in why.sentences)),
        at_bound=any(why.reason == "bound" for why in causes),
        words=(start, end if isinstance(end, int) else None),
    )


def _antecedents(graph: PackedGraph) -> dict[int, int]:
    settled = (graph.live(choice) for choice in graph.choices if choice.kind == "reference")
    options = (graph.options[live[0]] for live in settled if len(live) == 1)
    return {option.subject: option.object for option in options if isinstance(option.object, int)}
