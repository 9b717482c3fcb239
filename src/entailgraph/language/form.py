"""How well a statement reads alone, as the label of a node."""

from entailgraph.language.tables import Table
from entailgraph.language.tree import NOUNS, Word

_POINTING = frozenset("it this that these those he she him her them er das dies questo ciò".split())
_UNFINISHED = ("DET", "CCONJ", "SCONJ", "PART", "AUX")


def form(words: list[Word], table: Table, is_question: bool) -> float:
    """From 0 to 1. A short, whole clause about named things, with no particulars, gets 1."""
    first, last = words[0], words[-1]
    has_verb = any(word.is_finite for word in words)
    has_subject = table.code == "it" or any(word.role == "subject" for word in words)
    is_described = any(w.pos in ("ADJ", "VERB") or w.lower in table.negations for w in words)
    is_inverted = first.is_finite and first.pos == "AUX" and table.code != "it"
    flaws = (
        (0.7, not (has_verb and has_subject)),
        (0.3, not (has_verb or is_described)),
        (0.5, is_question or is_inverted),
        (0.4, not any(word.pos in NOUNS for word in words)),
        (0.4, any(word.lower in _POINTING and word.pos == "PRON" for word in words)),
        (0.5, any(word.pos == "NUM" or any(map(str.isdigit, word.text)) for word in words)),
        (0.6, any(word.pos == "PROPN" for word in words)),
        (0.3, not all(word.is_known for word in words)),
        (
            0.6,
            any(word.pos in ("PUNCT", "SYM", "INTJ", "X") and word.text != "-" for word in words),
        ),
        (0.7, any(len(word.text) > 3 and word.text.isupper() for word in words)),
        (0.3, first.lower in table.subordinators),
        (0.4, last.pos in _UNFINISHED and table.code != "de" and last.lower not in table.negations),
        (0.6, sum(word.head not in words for word in words) > 1 and not has_verb),
        (0.7, len(words) < 3),
        (0.3, len(words) < 2),
    )
    score = 0.88 ** max(0, len(words) - 7)
    for factor, is_present in flaws:
        score *= factor if is_present else 1
    return round(score, 4)
