"""Reads the graphs and clauses in this folder. README.md has the formats."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx
import numpy as np
from fields import read_fields

from entailgraph.engines.training.tuning import UNLABELLED

FOLDER = Path(__file__).parent

_MODIFIER = re.compile(r"\[([^\]]*)\]")
_DEGREE = re.compile(
    r"(really|very|so|far|way|much|too|quite|rather|absolutely|extremely|incredibly|completely"
    r"|totally|super|a lot|molto|davvero|veramente|proprio|troppo|sehr|wirklich|total|viel|echt)"
)
# These words hold a degree of their own: "awful" entails "very bad", and "bad" does not entail it.
# A specific fault does: people mean "the food was awful" as a heading.
_STRONG = re.compile(
    r"\b(awful|terrible|horrible|worst|nightmare|filthy|disgusting|appalling|shambles|pessim\w+"
    r"|schifo\w*|pena|penos\w+|vergognos\w+|orribil\w+|katastroph\w+|furchtbar\w*|miserabel)\b",
    re.IGNORECASE,
)
KINDS = {"c": "complaint", "r": "complaint", "p": "praise", "b": "background", "v": "venting"}
KINDS |= {"n": "courtesy", "s": "subject"}
KINDS |= {"q": "question", "g": "courtesy", "-": "complaint", "+": "praise", "=": "background"}


@dataclass(frozen=True)
class Wording:
    """One text of a node. `extra` is what it says beyond the node's point."""

    text: str
    language: str
    node: str
    kind: str
    extra: frozenset[str] = frozenset()
    is_passage: bool = False


@dataclass
class Topic:
    name: str
    order: nx.DiGraph = field(default_factory=nx.DiGraph)
    wordings: list[Wording] = field(default_factory=list)

    def labels(self, wordings: list[Wording]) -> np.ndarray:
        """1 where the row entails the column, 0 where it does not, else UNLABELLED."""
        above = {node: nx.descendants(self.order, node) | {node} for node in self.order}
        matrix = np.zeros((len(wordings), len(wordings)), dtype=np.int8)
        for row, text in enumerate(wordings):
            for column, hypothesis in enumerate(wordings):
                if row == column or text.text.lower() == hypothesis.text.lower():
                    matrix[row, column] = UNLABELLED
                elif hypothesis.node in above[text.node]:
                    matrix[row, column] = _follows(text, hypothesis)
        return matrix


def _follows(text: Wording, hypothesis: Wording) -> int:
    """The label when the hypothesis's node follows: what the hypothesis adds decides."""
    if hypothesis.is_passage:
        return 0
    added = hypothesis.extra - text.extra
    if not added or (added == {"very"} and text.node != hypothesis.node and _is_strong(hypothesis)):
        return 1
    both_degrees = any(map(_DEGREE.fullmatch, text.extra)) and all(map(_DEGREE.fullmatch, added))
    if both_degrees and text.node == hypothesis.node:
        return 1
    translated = text.extra and text.language != hypothesis.language
    return UNLABELLED if text.is_passage or both_degrees or translated else 0


def _is_strong(wording: Wording) -> bool:
    return bool(_STRONG.search(wording.text))


def field_topics() -> list[Topic]:
    """The subjects of `themes/` as graphs, three to a topic. Headings are the only hypotheses."""
    topics = []
    for name, subjects in read_fields().items():
        for start in range(0, len(subjects) * (name != "overall"), 3):
            topics.append(topic := Topic(f"themes/{name} {start}"))
            for subject in subjects[start : start + 3]:
                points = [point for point in subject.points if point.heading]
                for point in points:
                    node = point.heading["en"]
                    topic.order.add_node(node)
                    above = [p for p in points if p.is_general and p.kind == point.kind]
                    if not point.is_general:
                        topic.order.add_edges_from((node, p.heading["en"]) for p in above)
                    for language, heading in point.heading.items():
                        said = [text for own, text in point.clauses if own == language]
                        topic.wordings += [
                            Wording(text, language, node, point.kind, is_passage=text in said[1:])
                            for text in (heading, *said)
                        ]
    return topics


def read_topics() -> list[Topic]:
    topics: list[Topic] = []
    for path in sorted(FOLDER.glob("graphs/*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line[0] == "#":
                topics.append(Topic(f"{path.stem}/{line[2:]}"))
            elif line[0] in "-+=":
                kind = KINDS[line[0]]
                node, _, parents = (part.strip() for part in line[1:].partition(">"))
                topics[-1].order.add_node(node)
                for parent in filter(None, map(str.strip, parents.split(","))):
                    topics[-1].order.add_edge(node, parent)
            else:
                for text in map(str.strip, line[3:].split("|")):
                    topics[-1].wordings += _wordings(text, line[:2], node, kind, line[2] == "~")
    for topic in topics:
        if empty := set(topic.order) - {wording.node for wording in topic.wordings}:
            raise ValueError(f"{topic.name} names nodes that have no text: {sorted(empty)}")
    return topics


def _wordings(text: str, language: str, node: str, kind: str, is_passage: bool) -> list[Wording]:
    """The text with none of its modifiers, with all, and with each of several alone."""
    modifiers = _MODIFIER.findall(text)
    degree = {"very"} if _STRONG.search(_MODIFIER.sub("", text)) else set()
    wordings = []
    for kept in dict.fromkeys([(), tuple(modifiers), *((one,) for one in modifiers)]):
        worded = _MODIFIER.sub(lambda match, kept=kept: match[1] * (match[1] in kept), text)
        extra = frozenset(degree.union(map(str.lower, kept)))
        wordings.append(Wording(" ".join(worded.split()), language, node, kind, extra, is_passage))
    return wordings


def read_clauses(folder: str = "clauses") -> list[Wording]:
    """Each clause with what it does. They belong to no node."""
    return [
        Wording(line[2:], path.stem[:2], "", KINDS[line[0]])
        for path in sorted(FOLDER.glob(f"{folder}/*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]
