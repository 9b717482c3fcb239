"""The many spellings of entailment labels, as the three that engines use."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from entailgraph.engines.protocol import LABELS
from entailgraph.errors import InputError
from entailgraph.sources.items import PairRow
from entailgraph.sources.table import listed

_SPELLINGS = {
    **dict.fromkeys(("entailment", "entails", "entailed", "yes", "true", "1"), "entailment"),
    **dict.fromkeys(("contradiction", "contradicts"), "contradiction"),
    **dict.fromkeys(("unknown", "neutral", "no", "false", "0"), "unknown"),
    **dict.fromkeys(("nonentailment", "noentailment", "notentailment"), "unknown"),
}
_CHOICES = (
    "entailment (or yes, true, 1), contradiction, unknown (or neutral, no, false, 0, no entailment)"
)


def standardised(rows: Sequence[PairRow], *, own_labels: bool = False) -> list[PairRow]:
    """The rows with the labels entailment, contradiction and unknown.

    With `own_labels`, rows whose labels are another set altogether are left as they are. A stray
    label among standard ones is an error either way.
    """
    spellings = dict(_SPELLINGS)
    used = {_plain(row.label) for row in rows}
    # In RTE-3's three-way key, NO stands beside UNKNOWN and means contradiction.
    if used & {"unknown", "neutral"} and not used & {"contradiction", "contradicts"}:
        spellings["no"] = spellings["false"] = "contradiction"
    strays = [row for row in rows if _plain(row.label) not in spellings]
    known = {spellings[label] for label in used & spellings.keys()}
    is_own_set = len(strays) * 10 > len(rows) and not known >= {"entailment", "unknown"}
    if own_labels and (is_own_set or _are_classes(strays, len(rows))):
        first: dict[str, str] = {}
        return [replace(r, label=first.setdefault(r.label.casefold(), r.label)) for r in rows]
    if strays:
        raise InputError(
            f"{strays[0].origin} has the label {strays[0].label!r}. Choose from: {_CHOICES}."
            + " Only the classifier engine learns other labels." * (not own_labels)
        )
    return [replace(row, label=spellings[_plain(row.label)]) for row in rows]


def is_standard(labels: Collection[str]) -> bool:
    return set(labels) <= set(LABELS)


def as_scored(label: str, gold: Collection[str]) -> str:
    """Where the gold labels are two, whatever is not an entailment is the other."""
    is_two_way = len({*gold, "entailment"}) <= 2 and is_standard([label, *gold])
    if is_two_way and label != "entailment":
        return next((other for other in gold if other != "entailment"), "unknown")
    return label


def require_variety(labels: Sequence[str]) -> None:
    if len(set(labels)) < 2 or (is_standard(labels) and "entailment" not in labels):
        raise InputError(
            "Training needs pairs that entail and pairs that do not, or two labels of your own."
            f" These pairs have: {listed(sorted(set(labels))) or 'no rows'}."
        )


def _are_classes(strays: Sequence[PairRow], rows: int) -> bool:
    """A further class, such as "paraphrase", recurs; a slip of the keyboard does not."""
    return len(strays) >= max(3, rows // 50)


def _plain(label: str) -> str:
    return re.sub(r"[\s_]|(?<=\w)-", "", label.lower())
