"""Writes a knowledge base as JSON, Turtle or a drawing."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from entailgraph.errors import InputError
from entailgraph.reading import drawings
from entailgraph.reading.merging import CONFIRM_AT
from entailgraph.reading.store import Sentence
from entailgraph.reading.triples import Triple, triples
from entailgraph.runtime.outputs import check_output, replacing, starts_with

_JSON_FORMAT = 1
_BASE = "urn:entailgraph:"
_PREFIXES = f"""@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix relation: <{_BASE}relation:> .
@prefix type: <{_BASE}type:> .
@prefix reading: <{_BASE}reading:> .
"""
_RECOGNISERS = {
    ".json": starts_with(b'{"format": 1, "sentences": '),
    # Text mode ends the lines with \r\n on Windows.
    ".ttl": starts_with(*(_PREFIXES.replace("\n", end).encode() for end in ("\n", "\r\n"))),
}


def check(path: Path, knowledge_base: Path, *, force: bool, sources: Iterable[Path] = ()) -> None:
    """Refuse a file that cannot be written, before any work is done for it."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path} names no format. End it in one of: {', '.join(_FORMATS)}.")
    if path.resolve() == knowledge_base.resolve():
        raise InputError(f"{path} is the knowledge base itself. Export to another file.")
    check_output(path, force=force, sources=sources, is_ours=_RECOGNISERS.get(path.suffix.lower()))


def write(sentences: Sequence[Sentence], path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(_FORMATS[path.suffix.lower()](sentences), encoding="utf-8")


def _json(sentences: Sequence[Sentence]) -> str:
    records = [
        {
            "id": one.id,
            "interaction": one.interaction,
            "source": one.source,
            "text": one.text,
            "readings": one.graph.count(),
            "triples": list(map(asdict, triples(one))),
        }
        for one in sentences
    ]
    return json.dumps({"format": _JSON_FORMAT, "sentences": records}, ensure_ascii=False)


def _turtle(sentences: Sequence[Sentence]) -> str:
    lines = dict.fromkeys(line for sentence in sentences for line in _sentence_lines(sentence))
    return "\n".join([_PREFIXES, *lines, ""])


def _sentence_lines(sentence: Sentence) -> Iterator[str]:
    """Only what is sure and plainly stated is asserted. Every live alternative is described."""
    name = _iri("sentence", sentence.id)
    yield f"{name} reading:text {_literal(sentence.text)} ."
    yield f"{name} reading:interaction {_literal(sentence.interaction)} ."
    nodes = {}
    for at, word in sentence.graph.words.items():
        # Things of one name are one entity; events and pronouns belong to their sentence.
        is_own = word.pos in "vp"
        nodes[at] = _iri("word", f"{sentence.id}.{at}") if is_own else _iri("entity", word.name)
        label = "reading:pronoun" if word.pos == "p" else "rdfs:label"
        yield f"{nodes[at]} {label} {_literal(word.name)} ."
        if word.pos == "v":
            yield f"{nodes[at]} a reading:Event ; reading:sentence {name} ."
    for triple in triples(sentence):
        if triple.status == "pruned":
            continue
        subject, predicate, object = _terms(triple, nodes)
        if triple.probability >= CONFIRM_AT and not (triple.negated or triple.modality):
            yield f"{subject} {predicate} {object} ."
        facts = [
            f"a rdf:Statement ; rdf:subject {subject} ; rdf:predicate {predicate}",
            f"rdf:object {object} ; reading:sentence {name}",
            f"reading:probability {triple.probability:.4f}",
            f"reading:status {_literal(triple.status)}",
            *(f"reading:settledBy {_iri('sentence', number)}" for number in triple.settled_by),
            *["reading:negated true"] * triple.negated,
            *[f"reading:modality {_literal(triple.modality)}"] * bool(triple.modality),
        ]
        yield f"[] {' ; '.join(facts)} ."


def _terms(triple: Triple, nodes: dict[int, str]) -> tuple[str, str, str]:
    start, end = triple.words
    if triple.kind == "type":
        return nodes[start], "rdf:type", f"type:{triple.object}"
    object = _literal(triple.object) if end is None else nodes[end]
    return nodes[start], _iri("relation", triple.relation), object


def _iri(kind: str, name: object) -> str:
    return f"<{_BASE}{kind}:{quote(str(name), safe='')}>"


def _literal(text: str) -> str:
    """JSON's string escapes are all Turtle's too."""
    return json.dumps(text, ensure_ascii=False)


_FORMATS: dict[str, Callable[[Sequence[Sentence]], str]] = {
    ".json": _json,
    ".ttl": _turtle,
    ".svg": drawings.svg,
    ".dot": drawings.dot,
}
