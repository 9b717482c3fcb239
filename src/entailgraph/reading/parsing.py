"""Parses sentences, with a second try for those whose verb the tagger took for a noun."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from entailgraph.knowledge.wordnet import english
from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.models import pipelines
from entailgraph.reading.attachments import Scores, parser_scores

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Forms that no tagger takes for nouns, after a singular and after a plural subject.
_STAND_INS = {True: "destroys", False: "destroy"}


def parse(sentences: Sequence[str]) -> list[tuple[Analysis, Scores]]:
    from spacy.tokens import Doc

    pipeline = pipelines.load("en")
    docs = list(pipeline.pipe(sentences))
    analyses = list(map(_analysed, docs))
    for place, analysis in enumerate(analyses):
        if verb := _hidden_verb(analysis):
            words = [token.text for token in analysis.tokens]
            words[verb.at] = _STAND_INS[verb.lower != verb.lemma]
            doc = pipeline(Doc(pipeline.vocab, words, [bool(t.whitespace_) for t in docs[place]]))
            tokens = list(_analysed(doc).tokens)
            if tokens[verb.at].dep == "ROOT" and tokens[verb.at].pos == "VERB":
                tokens[verb.at] = tokens[verb.at]._replace(text=verb.text, lemma=verb.lemma)
                docs[place], analyses[place] = doc, replace(analysis, tokens=tuple(tokens))
    return list(zip(analyses, parser_scores(pipeline, docs), strict=True))


def _analysed(doc: "Doc") -> Analysis:
    """With plurals that the tagger missed, such as "sofas", given the lemma that WordNet knows."""

    def mended(token: Token) -> Token:
        forms = [token.lemma, *_stems(token.lemma)] if token.pos == "NOUN" else []
        known = (form for form in forms if english().senses(form, "n", 1))
        return token._replace(lemma=next(known, token.lemma))

    analysis = Analysis.from_doc(doc)
    return replace(analysis, tokens=tuple(map(mended, analysis.tokens)))


def _hidden_verb(analysis: Analysis) -> Token | None:
    """In "The plug combusts gasoline", read as one noun phrase, the word most like a verb.

    A heading such as "Dirty train seats" has no article, and rightly has no verb.
    """
    words = analysis.words
    has_clause = any(
        root.pos in ("VERB", "AUX") and analysis.children(root, "nsubj", "nsubjpass", "expl")
        for root in analysis.roots
    )
    if has_clause or not words or words[0].tag not in ("DT", "PRP$"):
        return None
    shares: dict[Token, float] = {}
    for before, word in pairwise(words[1:-1]):
        if before.pos not in (*NOUNS, "VERB") or before.tag in ("VBG", "VBN") or word.tag == "POS":
            continue
        forms = _stems(word.lower) + [word.lower] * before.lower.endswith("s")
        for lemma in [form for form in forms if english().senses(form, "v")][:1]:
            share = len(english().senses(lemma, "v")) / len(english().senses(lemma))
            shares[word._replace(lemma=lemma)] = share
    return max(shares, key=shares.__getitem__, default=None)


def _stems(form: str) -> list[str]:
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [form.removesuffix(end) + new for end, new in endings if form.endswith(end)]
