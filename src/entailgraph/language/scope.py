"""Whether a word's clause is negated, or held back from being asserted, in each language."""

from entailgraph.language.analysis import VERBS, Analysis, Token
from entailgraph.language.tables.table import words

# Under these verbs, what follows did not happen.
_DENYING = words(
    """fail refuse forget neglect decline unable prevent
    scheitern weigern vergessen versäumen verhindern
    rifiutare dimenticare impedire"""
)
# Under these, it may not have.
_SUSPENDING = words(
    """plan want hope try attempt intend propose expect wish seek aim threaten promise consider
    doubt suspect allege accuse pretend dream imagine wonder ask urge need likely unlikely possible
    impossible fear deny
    planen hoffen versuchen beabsichtigen vorschlagen erwarten drohen versprechen bezweifeln
    vermuten möglich bestreiten leugnen
    sperare tentare cercare provare intendere proporre minacciare promettere dubitare sospettare
    possibile probabile negare smentire"""
)
_HEDGES = words(
    """may might could should would can must perhaps maybe possibly probably allegedly supposedly
    almost nearly if unless whether
    können könnte könnten dürfte sollen sollte sollten wollen müssen würde würden vielleicht
    möglicherweise wahrscheinlich angeblich beinahe falls wenn ob
    potere potrebbe potrebbero dovere dovrebbe volere forse probabilmente presumibilmente se
    qualora"""
)
_VOUCHING = words("say think believe confirm claim show prove mean state report be")
_QUASI_NEGATIONS = words("hardly scarcely kaum")
_NOT_ONLY = words("only just nur solo soltanto")
_ARGUMENTS = ("subject", "object", "predicate")
_EMBEDDED = ("infinitive", "clause", "inner", "phrase", "relative")


def is_negated(analysis: Analysis, token: Token) -> bool:
    """Whether a marker, a negative quantifier or a verb such as "fail" negates the word."""
    count = len(negators(analysis, token))
    # Italian doubles its negations.
    return count > 0 if analysis.language == "it" else count % 2 == 1


def negators(analysis: Analysis, token: Token) -> list[Token]:
    found = []
    for member in _verb_group(token):
        for child in member.children:
            inner = child.children if child.role in _ARGUMENTS else []
            found += [w for w in (child, *inner) if _negates(analysis, w, is_inner=w != child)]
    above = token.parent
    if above != token:
        if above.is_negation:
            found.append(above)
        elif above.lemma in _DENYING and token.role in ("infinitive", "clause"):
            found += [above] * (not is_negated(analysis, above))
        elif above.lemma == "manage" and token.dep == "xcomp":
            found += negators(analysis, above)
        elif token.dep in ("acl", "relcl") and above.parent.labelled("expl"):
            found += negators(analysis, above.parent)  # "There is no dog barking."
    return list(dict.fromkeys(found))


def suspender(analysis: Analysis, token: Token) -> str:
    """The lemma of the word that keeps this one from being asserted, if any does."""
    for member in _verb_group(token):
        for word in (member, *member.children):
            is_marker = word.pos in ("AUX", "ADV", "SCONJ", "VERB") and word != token
            if is_marker and (word.lower in _HEDGES or word.lemma in _HEDGES):
                return word.lemma
    word = token
    for above in token.ancestors():
        if word.dep == "relcl" or word.role not in _EMBEDDED or word.pos == "PROPN":
            break
        if above.lemma in _SUSPENDING:
            return above.lemma
        if word.dep == "ccomp" and above.lemma in _VOUCHING and is_negated(analysis, above):
            return f"not {above.lemma}"
        if above.pos != "ADP":
            break
        word = above
    return ""


def clause_head(token: Token) -> Token:
    """The nearest verb at or above the word, else its sentence's root."""
    for word in (token, *token.ancestors()):
        is_verb = word.pos in VERBS and word.role != "auxiliary"
        if is_verb or word.is_root or word.labelled("cop"):
            return word
    return token


def _verb_group(token: Token) -> list[Token]:
    """German hangs a verb from its auxiliaries, and they take the subject and the negation."""
    group = [token]
    while group[-1].dep in ("oc", "pd") and _is_auxiliary(group[-1].parent):
        group.append(group[-1].parent)
    if _is_auxiliary(token):
        group += [child for child in token.labelled("oc") if child.tag[-3:] != "FIN"]
    return group


def _is_auxiliary(token: Token) -> bool:
    return token.tag.startswith(("VA", "VM"))


def _negates(analysis: Analysis, word: Token, *, is_inner: bool) -> bool:
    if not word.is_negation and word.lower not in _QUASI_NEGATIONS:
        return False
    following = analysis.tokens[word.at + 1 : word.at + 2]
    if any(other.lower in _NOT_ONLY for other in following) or word.lower in ("nor", "zero"):
        return False
    # "Without" negates its own noun and not the clause.
    is_preposition = word.pos in ("ADP", "SCONJ") and word.head < word.at
    return not is_preposition and not (is_inner and word.pos == "ADP")
