"""What Ask returns."""

from dataclasses import dataclass, field

from entailgraph.language.fragment import Span


@dataclass(frozen=True)
class Entailed:
    relation: str
    pattern: str
    score: float
    role: str
    """asked, constraint, or join: added only to connect the others."""


@dataclass(frozen=True)
class Entity:
    text: str
    type: str
    label: str
    span: Span


@dataclass(frozen=True)
class Answer:
    """`query` is None when the question cannot be answered, and `warnings` then says why."""

    relations: list[str]
    query: str | None = None
    rows: list[dict[str, str]] = field(default_factory=list)
    patterns: list[Entailed] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
