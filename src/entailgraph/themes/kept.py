"""What a build keeps of a fragment."""

from dataclasses import dataclass

from entailgraph.language.fragment import Span


@dataclass(frozen=True, slots=True)
class KeptFragment:
    text: str
    language: str
    side: str
    spans: tuple[Span, ...]
    terms: tuple[str, ...]
    is_point: bool
    """Whether it is among the points of its interaction, which go into the graph."""
