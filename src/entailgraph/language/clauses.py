"""Splits a parsed sentence into the groups of words that each make one point."""

from collections.abc import Iterator
from itertools import pairwise

from entailgraph.language import polarity
from entailgraph.language.analysis import NOUNS, VERBS, Token, in_order
from entailgraph.language.sentences import is_lead_in
from entailgraph.language.tables import LanguageTable

# Coordinations multiply; past this many points a sentence's remaining ones stay whole.
_MOST_POINTS = 12
_SPLITTABLE = ("root", "conjunct", "subject", "object", "predicate", "infinitive", "inner", "aside")
_BINDING = frozenset({"between", "zwischen", "tra", "fra", "both", "together", "of", "than"})


def comma_cuts(words: list[Token], table: LanguageTable) -> list[int]:
    """The offsets of the commas and colons that separate whole points.

    Lists of complaints misparse, so the pieces are parsed again on their own.
    """
    marks = [word.at for word in words[1:-1] if word.text in (",", ":")]
    cuts: list[int] = []
    start = 0
    for mark, end in pairwise([*marks, len(words)]):
        left, right = words[start:mark], words[mark + 1 : end]
        in_brackets = sum((w.text == "(") - (w.text == ")") for w in words[:mark]) > 0
        if in_brackets or not _stands_alone(right, table):
            continue
        is_whole = any(_stands_alone(piece, table) for piece in _between_commas(left))
        announces = is_lead_in(" ".join(word.text for word in left))
        if announces or (is_whole and not _continues(left, right, table)):
            cuts.append(words[mark].offset)
            start = mark + 1
    return cuts


def run_on_cuts(words: list[Token], table: LanguageTable) -> list[int]:
    """The offsets of the spaces between clauses that nothing joins or separates."""
    cuts = []
    for first, second in pairwise(word for word in words if word.is_finite):
        earlier, later = (w.parent if w.role == "auxiliary" else w for w in (first, second))
        between = words[first.at + 1 : second.at]
        if not between or any(_joins(word, table) for word in between):
            continue
        subject = next(iter(later.having("subject")), between[-1])
        start = min(word.at for word in subject.subtree())
        is_unjoined = later.role == "conjunct" and subject.pos in (*NOUNS, "PRON")
        is_surplus = later.role == "clause" and _is_complete(earlier, start, table)
        is_inside = first.at < start < second.at and words[start - 1].pos != "ADP"
        if (is_unjoined or is_surplus) and is_inside:
            cuts.append(words[start].offset - 1)
    return [cut for cut in cuts if any(w.offset == cut + 1 and w.space_before for w in words)]


def _joins(word: Token, table: LanguageTable) -> bool:
    is_link = word.pos in ("PUNCT", "CCONJ", "SCONJ", "SYM") or word.role == "marker"
    return is_link or word.lower in table.subordinators or word.lower in table.openers


def _is_complete(verb: Token, end: int, table: LanguageTable) -> bool:
    """Whether a verb needs no clause after it, as "told me" and "am not sure" do."""
    speaks = any("Person=1" in word.features for word in verb.having("subject"))
    return not polarity.reversers(verb.children, table) and any(
        word.at < end and (word.pos in NOUNS if word.role == "object" else not speaks)
        for word in verb.having("object", "predicate")
    )


def points(words: list[Token], table: LanguageTable) -> list[list[Token]]:
    """The sentence's points. They may share words, such as a subject."""
    waiting = [part for clause in _parsed_clauses(words) for part in _run_ons(clause, table)]
    done: list[set[Token]] = []
    while waiting:
        point = waiting.pop(0)
        parts = _distributed(point, table) if len(done) + len(waiting) < _MOST_POINTS else []
        if parts:
            waiting[:0] = parts
        else:
            done.append(_unframed(point, table))
    trimmed = (_trimmed(in_order(point), table) for point in done)
    return list(filter(None, trimmed))


def _between_commas(words: list[Token]) -> Iterator[list[Token]]:
    marks = [place for place, word in enumerate(words) if word.text == ","]
    for start, end in pairwise([-1, *marks, len(words)]):
        yield words[start + 1 : end]


def _stands_alone(piece: list[Token], table: LanguageTable) -> bool:
    while piece and piece[0].lower in table.openers:
        piece = piece[1:]
    piece = [word for word in piece if word.pos != "PUNCT"]
    if len(piece) < 2 or piece[0].lower in table.subordinators:
        return False
    if "PronType=Rel" in piece[0].features | piece[1].features:
        return False
    if any(word.is_finite for word in piece):
        return True
    describes = any(w.pos in ("ADJ", "VERB") or w.is_negation for w in piece)
    return describes and piece[0].pos != "ADP" and any(word.pos in NOUNS for word in piece)


def _continues(left: list[Token], right: list[Token], table: LanguageTable) -> bool:
    """Whether the right piece borrows the left one's subject, verb or negation."""
    links = [word for word in right if word.role == "conjunct" and word.parent in left]
    if any(word.is_finite for word in right):
        has_subject = any(word.role == "subject" for word in right)
        lacks_verb = any(w.role == "subject" and w.parent in right for w in left)
        return lacks_verb or (bool(links) and not has_subject and table.code != "it")
    if polarity.reversers(left, table) and any(w.lower in table.disjunctions for w in right):
        return True
    return any(word.is_finite for word in left) and any(
        link.parent.role == "object" and not polarity.reversers(right, table) for link in links
    )


def _parsed_clauses(words: list[Token]) -> list[set[Token]]:
    """The parser's own sentences, with stray words joined to their neighbour."""
    clauses: list[set[Token]] = []
    for root in (word for word in words if word.is_root):
        clause = root.subtree()
        if clauses and not (_is_sentence(clause) and _is_sentence(clauses[-1])):
            clauses[-1] |= clause
        else:
            clauses.append(clause)
    return clauses


def _is_sentence(words: set[Token]) -> bool:
    return len(words) > 2 and any(word.pos in VERBS for word in words)


def _run_ons(clause: set[Token], table: LanguageTable) -> list[set[Token]]:
    """Whole clauses set side by side with no conjunction."""
    parts = []
    for root in in_order(word for word in clause if word.is_root):
        for child in root.having("clause", "aside"):
            words = in_order(child.subtree())
            is_beside = child.role == "aside" or child.at < root.at
            is_tied = words[0].lower in table.subordinators or words[0].text == "("
            if is_beside and not is_tied and child.having("subject") and root.having("subject"):
                parts.append(set(words))
    return [*parts, clause.difference(*parts)]


def _distributed(point: set[Token], table: LanguageTable) -> list[set[Token]]:
    """One copy of the point for each member of its topmost coordination that can be split."""
    firsts = {word.parent for word in point if word.role == "conjunct"} & point
    for first in sorted(firsts, key=lambda word: (len(list(word.ancestors())), word.at)):
        others = [word for word in first.having("conjunct") if word in point]
        if not _can_split(first, others, point, table):
            continue
        links = {w for w in first.having("coordinator", "punctuation") if w.at > first.at}
        links |= {w for w in first.having("coordinator") if w.lower in ("both", "sowohl", "sia")}
        own = point.difference(links, *(other.subtree() for other in others))
        # An "is" that was only lent to a later conjunct makes no point of its own.
        said = (w for w in first.children if w in own and w.role not in ("subject", "punctuation"))
        if first.pos == "AUX" and not any(said):
            continue
        outside = point - first.subtree()
        parts = [own]
        for other in others:
            # In "easy to order and good range", the range is not what is easy.
            is_apart = first.pos == "VERB" and not first.is_finite and other.pos in NOUNS
            said_of_it = point & (other.subtree() | _shared(first, other, table))
            parts.append(said_of_it if is_apart else outside | said_of_it)
        return parts
    return []


def _can_split(first: Token, others: list[Token], point: set[Token], table: LanguageTable) -> bool:
    line = [word for word in (first, *first.ancestors()) if word in point]
    if any(word.role not in (*_SPLITTABLE, "phrase") or word.lower in _BINDING for word in line):
        return False
    if any(word.lower in _BINDING for word in first.having("preposition")):
        return False
    links = {word.lower for word in first.having("coordinator")}
    if links & {"neither", "weder", "either", "entweder", "né", "nor", "/", "-"}:
        return False
    if all(_is_clause(other, table) for other in others) and len(line) == 1:
        leans = any(_leans_back(other, table) for other in others)
        return not leans and not links & table.disjunctions
    before = {word for word in point if word.at < first.at}
    is_negated = any(word.is_negation for word in before)
    if links & table.disjunctions:
        return is_negated
    if links & table.contrasts and len(line) == 1:
        return True
    # "No soap and towels" lacks both, but "can't read and write" may lack only one.
    is_list = first.pos in NOUNS and not any(w.is_finite and w.lemma != "be" for w in point)
    has_own_negations = all(polarity.reversers(other.subtree(), table) for other in others)
    if is_negated and not is_list and not has_own_negations:
        return False
    if first.role == "subject" and not _can_agree(first, others, table):
        return False
    # "fish and chips" alone is one thing; with an adjective or a verb it is two points.
    return len(point) > 2 * len(others) + 1 and all(_are_alike(first, o) for o in others)


def _is_clause(word: Token, table: LanguageTable) -> bool:
    has_verb = word.is_finite or any(aux.is_finite for aux in word.having("auxiliary"))
    return bool(word.having("subject")) or (has_verb and table.code == "it")


def _leans_back(clause: Token, table: LanguageTable) -> bool:
    arguments = clause.having("subject", "object")
    is_dummy = bool(clause.having("infinitive", "clause"))
    return not is_dummy and any(word.lower in table.anaphors for word in arguments)


def _are_alike(first: Token, other: Token) -> bool:
    if first.role == "root" or first.pos in VERBS:
        return True
    return (first.pos in (*NOUNS, "PRON")) == (other.pos in (*NOUNS, "PRON"))


def _can_agree(first: Token, others: list[Token], table: LanguageTable) -> bool:
    if any(word.pos != "NOUN" for word in (first, *others)):
        return False
    if all("Number=Plur" in word.features for word in (first, *others)):
        return True
    verbs = [word for word in (first.parent, *first.parent.having("auxiliary")) if word.is_finite]
    return all(verb.lower in table.singulars for verb in verbs) and bool(table.singulars)


def _shared(first: Token, other: Token, table: LanguageTable) -> set[Token]:
    """What a later conjunct takes over from the first."""
    taken: list[Token] = []
    is_bare = not any(child.at < other.at and child.pos != "PUNCT" for child in other.children)
    is_choice = any(word.lower in table.disjunctions for word in first.having("coordinator"))
    if other.having("subject"):
        return set()
    is_predicate = first.pos in VERBS or bool(first.having("auxiliary", "subject"))
    if is_predicate and (other.pos not in NOUNS or first.pos in NOUNS):
        taken += first.having("subject")
        if not other.is_finite and not other.having("auxiliary"):
            taken += first.having("auxiliary", "marker")
            is_verb = other.pos == "VERB" and "VerbForm=Part" not in other.features
            if first.pos == "AUX" and first.is_finite and not is_verb:
                return {first}.union(*(word.subtree() for word in taken))
    elif other.pos in NOUNS and first.pos in NOUNS:
        if is_bare:
            leading = first.having("determiner", "adjective", "negation")
            taken += [word for word in leading if word.at < first.at]
            taken = [word for word in taken if word.lower not in ("a", "an")]
        if not other.having("preposition"):
            taken += first.having("preposition")
    if is_choice:
        taken += [word for word in first.children if word.is_negation]
    if is_bare and first.pos == other.pos == "ADJ":
        taken += [word for word in first.having("adverb") if word.lower in ("too", "zu", "troppo")]
    return set().union(*(word.subtree() for word in taken))


def _unframed(point: set[Token], table: LanguageTable) -> set[Token]:
    """The point without an "I think that" in front."""
    for verb in in_order(point):
        if verb.lemma not in table.reporting or (verb.parent in point and not verb.is_root):
            continue
        speakers = [verb, *verb.having("subject", "auxiliary")]
        for clause in verb.having("clause"):
            inner = (clause.subtree() & point) - set(clause.having("marker"))
            # A German clause after "dass" has its verb last, and cannot stand alone.
            is_verb_last = table.code == "de" and clause.having("marker")
            if (
                any("Person=1" in word.features for word in speakers)
                and clause.having("subject")
                and not is_verb_last
                and not polarity.reversers(point - inner, table)
                and len(point - inner) <= 6
            ):
                return inner
    return point


def _trimmed(words: list[Token], table: LanguageTable) -> list[Token]:
    def is_loose(word: Token) -> bool:
        is_mark = not word.is_word and not any(sign in word.text for sign in "$€£%")
        is_paired = word.text in '()"' and sum(other.text in '()"' for other in words) % 2 == 0
        return (is_mark and not is_paired) or word.role == "coordinator"

    words = [word for word in words if not word.text.isspace()]
    while words and (is_loose(words[0]) or _only_opens(words[0], table)):
        words = words[1:]
    while words and (is_loose(words[-1]) or words[-1].lower in ("though", "however")):
        words = words[:-1]
    return words


def _only_opens(word: Token, table: LanguageTable) -> bool:
    # In "well organised" and "so slow" the same words belong to the point.
    grades_next = word.parent.at == word.at + 1 and not word.parent.is_finite
    is_needed = word.pos == "ADJ" or (word.role == "adverb" and grades_next)
    return word.lower in table.openers and not is_needed
