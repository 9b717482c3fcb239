"""The things that a question names, and the question with slots in their place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from entailgraph.language.fragment import Span


@dataclass(frozen=True)
class Referent:
    """`values` maps each type that the words may have to what they then stand for.

    That is entities in SPARQL's syntax, days in ISO 8601, or the start and end of a time of day.
    """

    span: Span
    label: str
    values: dict[str, tuple[str, ...]]

    def overlaps(self, span: Span) -> bool:
        return self.span[0] < span[1] and span[0] < self.span[1]


def with_slots(
    question: str,
    mentions: Sequence[Referent],
    noun: Callable[[str], str],
    part: Span | None = None,
) -> str:
    """The question, or a `part` of it, with "[CINEMA]" for "Astra"."""
    done, end = part or (0, len(question))
    pieces = []
    for mention in sorted(mentions, key=lambda one: one.span):
        if done <= mention.span[0] and mention.span[1] <= end:
            pieces += [question[done : mention.span[0]], f"[{noun(next(iter(mention.values)))}]"]
            done = mention.span[1]
    return "".join([*pieces, question[done:end]]).strip()
