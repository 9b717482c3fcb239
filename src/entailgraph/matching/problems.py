"""Messages with several problems: each point is matched alone, and may add an issue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from entailgraph.language.fragment import Span
from entailgraph.language.tables import TABLES
from entailgraph.matching.messages import Message, Passage
from entailgraph.runtime.arrays import Floats

NO_KNOWN_ISSUE = 0.5

# One clause knows less than the whole message, so it must be sure to add an issue.
_SURE = 0.65
# A problem takes up about this much of a message or more. An aside ("System: Windows 7") does not.
_SHARE_OF_A_PROBLEM = 0.3


@dataclass(frozen=True)
class Point:
    chance: float
    span: Span


def points_of(messages: Sequence[Message]) -> list[list[Message]]:
    """For each message that makes several points, each of them as a message of its own."""
    from entailgraph.language.splitter import split_texts

    found: list[list[Message]] = [[] for _ in messages]
    for language, table in TABLES.items():
        chosen = [at for at, message in enumerate(messages) if message.language == language]
        several = split_texts([messages[at].text for at in chosen], table)
        for at, fragments in zip(chosen, several, strict=True):
            passages = (Passage(f.text, (f.spans[0][0], f.spans[-1][1])) for f in fragments)
            if len(fragments) > 1:
                found[at] = [Message(one.text, language, (one,)) for one in passages]
    return found


def sure_points(points: Sequence[Message], chances: Sequence[Floats]) -> dict[int, Point]:
    """The issues that have points to themselves, each with the best of them."""
    claims: dict[int, list[tuple[float, Message]]] = {}
    for point, row in zip(points, chances, strict=True):
        claims.setdefault(int(row.argmax()), []).append((float(row.max()), point))
    enough = _SHARE_OF_A_PROBLEM * sum(len(point.text) for point in points)
    sure = {}
    for issue, claimed in claims.items():
        chance, best = max(claimed, key=lambda claim: claim[0])
        taken = sum(len(point.text) for other, point in claimed if other > NO_KNOWN_ISSUE)
        chance *= min(1.0, taken / enough)
        if chance >= _SURE:
            sure[issue] = Point(chance, best.passages[0].span)
    return sure


def with_points(whole: Floats, sure: Mapping[int, Point]) -> Floats:
    """Issues compete for a whole message. Those that have a point to themselves need not."""
    leader, is_known = int(whole.argmax()), whole.sum() >= NO_KNOWN_ISSUE
    if is_known and sure.keys() <= {leader}:
        return whole
    # The whole message's choice stays first.
    most = max(float(whole[leader]), sure[leader].chance if leader in sure else 0.0)
    scores = whole.copy()
    for issue, point in sure.items():
        scores[issue] = max(scores[issue], min(point.chance, most if is_known else 1.0))
    return scores
