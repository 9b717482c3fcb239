"""Reads EXCITEMENT's gold graphs, fragments and modifiers, as JSON Lines or in their own XML."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

import networkx as nx

from entailgraph.errors import InputError
from entailgraph.language.fragment import Span
from entailgraph.sources import files
from entailgraph.sources.excitement import read_xml, text_of

_Gold = TypeVar("_Gold")


@dataclass(frozen=True)
class GoldGraph:
    topic: str
    texts: dict[str, str]
    fragments: dict[str, str]
    edges: set[tuple[str, str]]
    """Transitively closed. Every other pair is a non-entailment."""

    def scored_pairs(self) -> list[tuple[str, str]]:
        """Pairs inside one fragment are easy, and are left out."""
        return [
            (a, b) for a, b in permutations(self.texts, 2) if self.fragments[a] != self.fragments[b]
        ]


@dataclass(frozen=True)
class Annotated:
    text: str
    fragments: list[Span] | None
    """None where not all fragments are marked."""
    modifiers: list[Span]
    modifier_scope: list[Span]
    """The fragments whose modifiers are all marked."""


def read_graphs(path: Path) -> list[GoldGraph]:
    return _read(path, "graphs.jsonl", _graph_from_json, _graphs_from_xml)


def read_annotated(path: Path) -> list[Annotated]:
    return _read(path, "interactions.jsonl", _annotated_from_json, _annotated_from_xml)


def _read(
    path: Path,
    usual_name: str,
    from_json: Callable[[Any], _Gold],
    from_xml: Callable[[Element, str], list[_Gold]],
) -> list[_Gold]:
    paths = [path]
    if path.is_dir():
        paths = sorted(path.glob(usual_name)) or sorted(path.rglob("*.xml"))
    found: list[_Gold] = []
    for file in paths:
        place = str(file)
        try:
            if file.suffix.lower() == ".xml":
                name = (
                    file.relative_to(path).with_suffix("").as_posix()
                    if path.is_dir()
                    else file.stem
                )
                found += from_xml(read_xml(file), name)
                continue
            for number, line in enumerate(files.read_text(file).split("\n"), 1):
                place = f"{file}, line {number}"
                found += [from_json(json.loads(line))] if line.strip() else []
        except (ValueError, KeyError, TypeError, IndexError) as error:
            raise InputError(f"{place} is not in the format of {usual_name}: {error!r}.") from error
    if not found:
        raise InputError(f"{path} holds no gold data like {usual_name} or EXCITEMENT's XML.")
    return found


def _graph_from_json(record: Any) -> GoldGraph:
    return GoldGraph(
        str(record["topic"]),
        {str(node["id"]): node["text"] for node in record["nodes"]},
        {str(node["id"]): str(node.get("fragment", node["id"])) for node in record["nodes"]},
        {(str(source), str(target)) for source, target in record["edges"]},
    )


def _graphs_from_xml(root: Element, name: str) -> list[GoldGraph]:
    texts = _node_texts(root)
    fragments = {node: node.rpartition("_")[0] for node in texts}
    stated = nx.DiGraph(
        (edge.attrib["source"], edge.attrib["target"])
        for edge in root.iter("edge")
        if text_of(edge.find("entailment")).strip().lower() == "yes"
    )
    edges = set(nx.transitive_closure(stated, reflexive=None).edges)
    # A file with one fragment is a fragment graph, and has no pair to score.
    return [GoldGraph(name, texts, fragments, edges)] if len(set(fragments.values())) > 1 else []


def _node_texts(root: Element) -> dict[str, str]:
    return {n.attrib["id"]: text_of(n.find("original_text")).strip() for n in root.iter("node")}


def _annotated_from_json(record: Any) -> Annotated:
    complete = [one for one in record["fragments"] if one.get("modifiers_complete", True)]
    fragments = [(a, b) for one in record["fragments"] for a, b in one["spans"]]
    return Annotated(
        record["text"],
        None if record.get("partial") else fragments,
        [(a, b) for one in complete for modifier in one["modifiers"] for a, b in modifier["spans"]],
        [(a, b) for one in complete for a, b in one["spans"]],
    )


def _annotated_from_xml(root: Element, name: str) -> list[Annotated]:
    """Graphs mark modifiers by word position, and interactions mark their relevant text."""
    found = []
    for node in root.iter("node"):
        if node.attrib["id"].endswith("_0"):
            text = text_of(node.find("original_text")).strip()
            words = [match.span() for match in re.finditer(r"\S+", text)]
            marks = re.findall(r"poz=([\d ]+)", text_of(node.find("modifiers")))
            places = [int(place) for place in " ".join(marks).split()]
            modifiers = [words[place] for place in places if place < len(words)]
            found.append(Annotated(text, None, modifiers, [(0, len(text))]))
    for element in root.iterfind(".//interaction/text[relevantText]"):
        text, spans = element.text or "", []
        for part in element:
            spans.append((len(text), len(text) + len(text_of(part))))
            text += text_of(part) + (part.tail or "")
        found.append(Annotated(text, spans, [], []))
    return found
