"""Where leaving words out could change what a clause claims."""

import re
from collections.abc import Collection

from entailgraph.language.analysis import NOUNS, VERBS, Token
from entailgraph.language.tables import LanguageTable

_OWN_CLAUSE = ("adjunct", "relative", "aside", "conjunct")
_ZERO = re.compile(r"[$€£]?0([.,]0+)?[$€£%]?|null|zero")
_PRIVATIVES = ("without", "ohne", "senza")


def reversers(words: Collection[Token], table: LanguageTable) -> list[Token]:
    """The negations and other words that make a shorter statement a stronger one."""
    return [word for word in words if denies(word, table) or word.is_in(table.downward)]


def denies(word: Token, table: LanguageTable) -> bool:
    """Whether it is a negation, in any form, or a zero."""
    return word.is_negation or word.lemma in table.negations or bool(_ZERO.fullmatch(word.lower))


def is_reversed(word: Token, words: Collection[Token], table: LanguageTable) -> bool:
    """Whether a negation or the like may have `word` in its scope.

    Parses of informal text are unreliable, so the scope is taken to be the whole clause with all
    that depends on it. Only a definite noun stands outside: it names the same thing with or
    without its description.
    """
    line = [word, *word.ancestors()]
    named = _definite_noun_around(word, table)
    for reverser in reversers(words, table):
        if reverser.lower in _PRIVATIVES and word.at < reverser.at:
            continue
        clause = _clause_of(reverser, words)
        if clause is not None and clause not in line:
            continue
        if named is None or reverser in named.subtree():
            return True
    return False


def is_restriction(word: Token, table: LanguageTable) -> bool:
    """Whether `word` narrows an "every" or a superlative, which then would claim more."""
    for above in word.ancestors():
        group = [above, *above.having("determiner", "adjective", "adverb")]
        if above.pos not in VERBS and any(
            member is not word
            and (member.is_in(table.universals) or "Degree=Sup" in member.features)
            for member in group
        ):
            return True
        if above.role == "relative" and above.parent.pos == "PRON":
            return True
    return False


def is_definite(noun: Token, table: LanguageTable) -> bool:
    leading = noun.having("determiner", "preposition")
    return any(word.lower in table.definites for word in leading)


def _clause_of(word: Token, words: Collection[Token]) -> Token | None:
    """The head of the dependent clause that holds `word`; None for the main clause."""
    for above in (word, *word.ancestors()):
        if above.role in _OWN_CLAUSE and above.pos in VERBS and above.parent in words:
            # "if" makes the main clause conditional too.
            return None if word.role == "marker" else above
    return None


def _definite_noun_around(word: Token, table: LanguageTable) -> Token | None:
    for noun in word.ancestors():
        # After an object, a phrase may belong to the verb whatever the parser says.
        is_sure = word.role != "phrase" or noun.role == "subject" or _is_genitive(word)
        if noun.pos in NOUNS and is_definite(noun, table) and is_sure:
            return noun
        if noun.pos in VERBS:
            break
    return None


def _is_genitive(phrase: Token) -> bool:
    return any(word.lemma.startswith("di") for word in phrase.having("preposition"))
