"""How well a statement reads alone, as the label of a node, and which words carry it."""

from entailgraph.language.analysis import NOUNS, Token
from entailgraph.language.stemming import stem
from entailgraph.language.tables import LanguageTable

_POINTING = frozenset("it this that these those he she him her them er das dies questo ciò".split())
_ASKING = frozenset("what why how where who warum wieso wie wo wer cosa dove chi".split())
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_LIGHT_VERBS = frozenset("be have get do make go sein haben geben werden essere avere fare".split())
_UNFINISHED = ("DET", "CCONJ", "SCONJ", "PART", "AUX")


def form(words: list[Token], table: LanguageTable, is_question: bool) -> float:
    """From 0 to 1. A short, whole clause about named things, with no particulars, gets 1."""
    first, last = words[0], words[-1]
    has_verb = any(word.is_finite for word in words)
    has_subject = table.code == "it" or any(word.role == "subject" for word in words)
    is_described = any(w.pos in ("ADJ", "VERB") or w.is_negation for w in words)
    is_inverted = first.is_finite and first.pos == "AUX" and table.code != "it"
    flaws = (
        (0.7, not (has_verb and has_subject)),
        (0.3, not (has_verb or is_described)),
        (0.5, is_question or is_inverted),
        (0.3, first.lower in _ASKING),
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
        (0.4, last.pos in _UNFINISHED and table.code != "de" and not last.is_negation),
        (0.6, sum(word.is_root or word.parent not in words for word in words) > 1 and not has_verb),
        (0.5, last.pos == "ADP" and not last.having("inner") and last.role == "phrase"),
        (
            0.5,
            any(word.text.istitle() and word.text != "I" for word in words[1:])
            and table.code != "de",
        ),
        (0.4, last.lemma in ("have", "be", "get", "do") and last.lower not in ("do", "did")),
        (0.3, not terms(words, table)),
        (0.3, {"i", "me"} <= {word.lower for word in words} and table.code == "en"),
        (0.7, len(words) < 3),
        (0.3, len(words) < 2),
    )
    score = 0.88 ** max(0, len(words) - 7)
    for factor, is_present in flaws:
        score *= factor if is_present else 1
    return round(score, 4)


def terms(words: list[Token], table: LanguageTable) -> frozenset[str]:
    return frozenset(
        stem(word.text, table.code)
        for word in words
        if word.pos in _CONTENT and word.text.isalpha() and len(word.text) > 1
        if word.lower not in table.fillers and word.lemma not in _LIGHT_VERBS
    )
