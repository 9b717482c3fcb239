"""Tells which language each text is in."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from entailgraph.errors import InputError
from entailgraph.language.tables import TABLES, table_for
from entailgraph.runtime.texts import canonical

# How far, in log-likelihood, a text must favour a language to overrule the file's.
_SUPPORTED_MARGIN = 12.0
_FOREIGN_MARGIN = 40.0


def languages_of(texts: Sequence[str], named: str | None) -> list[str]:
    """The language named, else each text's own, which may be an unsupported one.

    Short texts say little, so they lean on the commonest language. Foreign data is refused.
    """
    if named and named != "auto":
        return [table_for(named).code] * len(texts)
    scores = [_scores(text) for text in texts]
    _refuse_foreign(scores)
    usual = _usual(scores)
    return [_choose(score, usual) for score in scores]


def supported_languages(texts: Sequence[str], named: str | None) -> list[str]:
    """The same, with a stray foreign text taken for the nearest supported language."""
    codes = languages_of(texts, named)
    return [c if c in TABLES else language_of(text) for c, text in zip(codes, texts, strict=True)]


def pair_languages(pairs: Sequence[tuple[str, str]], named: str | None) -> list[tuple[str, str]]:
    """The language of each side. The two lean on each other."""
    if named and named != "auto":
        return [(table_for(named).code,) * 2] * len(pairs)
    scores = [(_scores(text), _scores(hypothesis)) for text, hypothesis in pairs]
    usual = _usual([side for both in scores for side in both])
    found = []
    for text, hypothesis in scores:
        joint = _choose({code: text[code] + hypothesis[code] for code in TABLES}, usual)
        found.append((_choose(text, joint), _choose(hypothesis, joint)))
    return found


def _usual(scores: Sequence[dict[str, float]]) -> str:
    votes = Counter[str]()
    for score in scores:
        first, second = sorted(TABLES, key=score.__getitem__, reverse=True)[:2]
        votes[first] += min(round(score[first] - score[second]), 50)
    return max(TABLES, key=votes.__getitem__)


def _refuse_foreign(scores: Sequence[dict[str, float]]) -> None:
    """Texts too short to tell alone can still show, together, that a file is foreign."""
    likeliest = Counter(max(score, key=score.__getitem__) for score in scores)
    for code, count in likeliest.most_common(1):
        lead = sum(s[code] - max(map(s.__getitem__, TABLES)) for s in scores if code in s)
        if code not in TABLES and count * 2 > len(scores) and lead > _FOREIGN_MARGIN:
            raise InputError(
                f"The text seems to be in the language {code!r}, which is not supported. The"
                f" supported ones are {', '.join(TABLES)}; if it is in one of them, pass --lang."
            )


def language_of(text: str, context: Sequence[str] = ()) -> str:
    """The supported language that a typed statement is in, leaning on the languages around it."""
    counts = Counter(context)
    scores = {code: score for code, score in _scores(text).items() if code in TABLES}
    return _choose(scores, max(TABLES, key=counts.__getitem__))


def _choose(scores: dict[str, float], usual: str) -> str:
    supported = max(TABLES, key=scores.__getitem__)
    best = max(scores, key=scores.__getitem__)
    if scores[best] - scores[supported] > _FOREIGN_MARGIN:
        return best
    return supported if scores[supported] - scores[usual] > _SUPPORTED_MARGIN else usual


def _scores(text: str) -> dict[str, float]:
    """The log-likelihood of each supported language, and of the likeliest of all."""
    prose = re.sub(r"https?://\S+|[@#]\w+|[^\w\s']|\d", " ", canonical(text[:2000]))
    ranked = _identifier().rank(" ".join(prose.split()))
    return {code: score for at, (code, score) in enumerate(ranked) if at == 0 or code in TABLES}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
