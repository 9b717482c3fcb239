"""Questions and list headings, which give a side to what follows: "Liked:", then "Breakfast"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.special import softmax

from entailgraph.models.meanings import LEADS, meanings_of
from entailgraph.runtime.executor import Executor

_HEADING = re.compile(r"(?m)(?:^|(?<=[.!?] ))[^\W\d_]+(?: [\w'’]+){0,4}:(?=\s)")
_SURE = 0.6


@dataclass(frozen=True, order=True)
class Lead:
    """It holds from `start` to the next one."""

    start: int
    lean: float
    """From -1, where it asks for complaints, to 1, where it asks for praise."""


def without_headings(
    texts: Sequence[str], questions: Sequence[Sequence[tuple[int, str]]], executor: Executor
) -> tuple[list[str], list[list[Lead]]]:
    """The texts with headings such as "Cons:" blanked, so that no place moves, and their leads."""
    headings = [list(_HEADING.finditer(text)) for text in texts]
    wordings = {match[0] for some in headings for match in some}
    wordings |= {question for some in questions for _, question in some}
    leans = _leans(sorted(wordings), executor)
    blanked, leads = [], []
    for text, matches, asked in zip(texts, headings, questions, strict=True):
        found = [Lead(start, leans[question]) for start, question in asked]
        for match in (one for one in matches if leans[one[0]]):
            found.append(Lead(match.end(), leans[match[0]]))
            text = text[: match.start()] + ";".ljust(len(match[0])) + text[match.end() :]
        blanked.append(text)
        leads.append(sorted(found))
    return blanked, leads


def _leans(wordings: list[str], executor: Executor) -> dict[str, float]:
    plain = [wording.replace("_", " ") for wording in wordings]
    chances = softmax(meanings_of(plain, executor).lead_odds, axis=1)
    leans = chances[:, LEADS.index("praise")] - chances[:, LEADS.index("complaint")]
    return {
        wording: lean * (abs(lean) > _SURE)
        for wording, lean in zip(wordings, leans.tolist(), strict=True)
    }
