"""Splits each answer of an interaction by itself, so that none runs into or tints another."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from entailgraph.language.fragment import Fragment, Span
from entailgraph.language.points import Comment, find_fragments
from entailgraph.project.scale import Scale
from entailgraph.runtime.executor import Executor
from entailgraph.sources.interaction import Interaction
from entailgraph.sources.names import plain


def fragments_by_row(
    rows: Sequence[Interaction], ignored: Collection[str], scale: Scale | None, executor: Executor
) -> dict[str, list[Fragment]]:
    """`ignored` has the non-answers in plain form, and `scale` is one that the analyst gave."""
    answers = [
        (row, answer)
        for row in rows
        for answer in row.answers
        if not ignored or plain(answer.text) not in ignored
    ]
    messages = [
        Comment(
            answer.text,
            row.language,
            scale.read(row.rating) if scale else row.rating,
            ((0, answer.question),) if answer.question else (),
        )
        for row, answer in answers
    ]
    found = find_fragments(messages, executor, is_high_best=scale.is_high_best if scale else None)
    said: dict[str, list[Fragment]] = {row.id: [] for row in rows}
    for (row, answer), fragments in zip(answers, found, strict=True):
        said[row.id] += [_moved(one, answer.start) if answer.start else one for one in fragments]
    return said


def _moved(fragment: Fragment, by: int) -> Fragment:
    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple((start + by, end + by) for start, end in spans)

    modifiers = tuple(map(moved, fragment.modifiers))
    return replace(fragment, spans=moved(fragment.spans), modifiers=modifiers)
