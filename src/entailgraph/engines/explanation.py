"""A judgment's evidence as lines that a person can follow."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

Rows = Sequence[Mapping[str, Any]]

_SENTENCES = {
    "same_wording": "The text and the hypothesis have the same wording.",
    "unrelated": "The text shares too little with the hypothesis to bear on it.",
}


def explain(evidence: Mapping[str, Any]) -> Iterator[str]:
    """Evidence of a kind not known here, as from a plug-in, is listed as it is."""
    for key, value in evidence.items():
        title = key.replace("_", " ")
        if key in _SENTENCES:
            yield _SENTENCES[key]
        elif key in _TABLES and _has_columns(value, _TABLES[key][1]):
            yield f"{title}:" + " none" * (not value)
            yield from (f"  {line}".rstrip() for line in _TABLES[key][0](value))
        else:
            yield f"{title}: {_plain(value)}"


def _has_columns(value: Any, columns: str) -> bool:
    return isinstance(value, list) and all(
        isinstance(row, Mapping) and row.keys() >= set(columns.split()) for row in value
    )


def _plain(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_plain(inner)}" for key, inner in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(map(_plain, value)) or "none"
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _script(edits: Rows) -> Iterator[str]:
    for operation, run in groupby(edits, key=lambda edit: edit["operation"]):
        steps = list(run)
        if operation == "substitute":
            for step in steps:
                change = step.get("rule") or f"{step.get('text')} -> {step.get('hypothesis')}"
                yield f"{step['cost']:6.3f}  {operation:<10}  {change}"
        else:
            words = " ".join(step.get("hypothesis") or step.get("text", "") for step in steps)
            yield f"{sum(step['cost'] for step in steps):6.3f}  {operation:<10}  {words}"


def _phenomena(findings: Rows) -> Iterator[str]:
    return (f"{one['distance']:6.3f}  {one['name']:<10}  {one['note']}" for one in findings)


def _proof(steps: Rows) -> Iterator[str]:
    return (f"{s['cost']:6.3f}  {s['step'].replace('_', ' '):<11}  {s['note']}" for s in steps)


def _alignment(rows: Rows) -> Iterator[str]:
    for row in rows:
        through = f"  [{'; '.join(row['through'])}]" * bool(row["through"])
        yield f"{row['role']}: {row['hypothesis']} <- {row['text'] or '(nothing)'}{through}"


def _features(rows: Rows) -> Iterator[str]:
    return (f"{r['contribution']:+6.2f}  {r['feature']} = {r['value']:g}" for r in rows)


_TABLES: dict[str, tuple[Callable[[Rows], Iterator[str]], str]] = {
    "script": (_script, "operation cost"),
    "phenomena": (_phenomena, "name distance note"),
    "proof": (_proof, "step note cost"),
    "alignment": (_alignment, "role hypothesis text through"),
    "features": (_features, "feature value contribution"),
}
