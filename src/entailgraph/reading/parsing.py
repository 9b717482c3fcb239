"""Parses sentences, with a second try for those whose verb the tagger took for a noun."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from entailgraph.knowledge.wordnet import english
from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.models import pipelines
from entailgraph.reading.attachments import HeadScores, parser_scores

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Forms that no tagger takes for nouns, after a singular and after a plural subject.
_STAND_INS = {True: "destroys", False: "destroy"}


def parse(sentences: Sequence[str]) -> list[tuple[Analysis, HeadScores]]:
    from spacy.tokens import Doc

    pipeline = pipelines.load("en")
    docs = list(pipeline.pipe(sentences))
    analyses = list(map(_analysed, docs))
    for place, analysis in enumerate(analyses):
        if hidden := _hidden_verb(analysis):
            verb, lemma = hidden
            words = [token.text for token in analysis.tokens]
            words[verb.at] = _STAND_INS[verb.lower != lemma]
            doc = pipeline(Doc(pipeline.vocab, words, [bool(t.whitespace_) for t in docs[place]]))
            again = _analysed(doc, analysis.text)
            if again.tokens[verb.at].is_root and again.tokens[verb.at].pos == "VERB":
                restored = again.edited({verb.at: {"text": verb.text, "lemma": lemma}})
                docs[place], analyses[place] = doc, restored
    return list(zip(analyses, parser_scores(pipeline, docs), strict=True))


def _analysed(doc: "Doc", text: str | None = None) -> Analysis:
    """With plurals that the tagger missed, such as "sofas", given the lemma that WordNet knows."""
    analysis = Analysis.from_doc(doc, text=text)
    for noun in (token for token in analysis.tokens if token.pos == "NOUN"):
        forms = (noun.lemma, *_without_s(noun.lemma))
        noun.lemma = next((form for form in forms if english().senses(form, "n", 1)), noun.lemma)
    return analysis


def _hidden_verb(analysis: Analysis) -> tuple[Token, str] | None:
    """In "The plug combusts gasoline", read as one noun phrase, the likeliest verb and its lemma.

    A heading such as "Dirty train seats" has no article, and rightly has no verb.
    """
    words = analysis.words
    has_clause = any(
        root.pos in ("VERB", "AUX") and root.labelled("nsubj", "nsubjpass", "expl")
        for root in analysis.tokens
        if root.is_root
    )
    if has_clause or not words or words[0].tag not in ("DT", "PRP$"):
        return None
    shares: dict[tuple[Token, str], float] = {}
    for before, word in pairwise(words[1:-1]):
        if before.pos not in (*NOUNS, "VERB") or before.tag in ("VBG", "VBN") or word.tag == "POS":
            continue
        forms = _without_s(word.lower) + [word.lower] * before.lower.endswith("s")
        for lemma in [form for form in forms if english().senses(form, "v")][:1]:
            share = len(english().senses(lemma, "v")) / len(english().senses(lemma))
            shares[word, lemma] = share
    return max(shares, key=shares.__getitem__, default=None)


def _without_s(form: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [form.removesuffix(end) + new for end, new in endings if form.endswith(end)]
