"""Takes the words of deleted or replaced interactions out of corrections and themes."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from entailgraph.graph.corrections import Correction
from entailgraph.runtime.texts import canonical
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.catalogue import listed_statements


def trace_test(
    erased: Sequence[str],
    interactions: Mapping[str, Interaction],
    statements: Iterable[str],
) -> Callable[[str], bool]:
    """Whether a text has a statement or a word that only the erased texts had. `statements` are
    those that are still made."""
    if not erased:
        return lambda text: False
    listed = listed_statements()
    private = _words(erased) - _words(listed) - _words(row.text for row in interactions.values())
    made = listed.union(statements)
    quoted = [canonical(text) for text in erased]

    def is_trace(text: str) -> bool:
        is_quote = text.count(" ") > 1 and any(canonical(text) in whole for whole in quoted)
        return bool(_words([text]) & private) or (is_quote and canonical(text) not in made)

    return is_trace


def without_traces(
    corrections: Sequence[Correction],
    is_trace: Callable[[str], bool],
    interactions: Mapping[str, Interaction],
) -> tuple[Correction, ...]:
    """A correction loses the statements that are traces. One that is left with none goes, and so
    does a label or pin that is one."""
    kept = []
    for one in corrections:
        first, second = (
            tuple(k for k in keys if not is_trace(k)) for keys in (one.first, one.second)
        )
        members = tuple(m for m in one.members if interactions.get(m.interaction, _GONE).text)
        is_emptied = one.action in ("include", "exclude") and not members
        if first and bool(second) == bool(one.second) and not (is_trace(one.text) or is_emptied):
            kept.append(replace(one, first=first, second=second, members=members))
    return tuple(kept)


_GONE = Interaction("", "", "")


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"\w{3,}", text.lower())}
