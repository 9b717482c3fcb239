"""Finds the words of a point whose removal leaves a statement that still follows."""

from itertools import pairwise

from entailgraph.knowledge import wordnet
from entailgraph.language import polarity
from entailgraph.language.analysis import NOUNS, VERBS, Token, in_order
from entailgraph.language.tables import LanguageTable

# A longer point is usually a list or a log, whose parse cannot be trusted.
_MOST_WORDS = 40
_HEDGES = frozenset({"almost", "nearly", "fast", "beinahe", "quasi", "too", "zu", "troppo"})
_UNGRADED = ("NOUN", "PRON", "NUM", "VERB")
_COMPARING = ("as", "wie", "come")
_SINCE = ("since", "seit", "da", "dal", "dall'")
_CONCEDING = frozenset("although despite obwohl trotz pur nonostante malgrado sebbene".split())


def find_modifiers(point: list[Token], table: LanguageTable) -> list[set[Token]]:
    """The point's modifiers in order. Two are disjoint, or one holds the other."""
    if sum(word.pos != "PUNCT" for word in point) > _MOST_WORDS:
        return []
    present = set(point)
    found: list[set[Token]] = []
    for word in point:
        if word.is_root or word.parent not in present or not _can_go(word, present, table):
            continue
        words = word.subtree() & present
        ordered = in_order(words)
        is_unbroken = point.index(ordered[-1]) - point.index(ordered[0]) == len(words) - 1
        rest = present - words
        says_more = len(rest) > 1 and any(w.pos not in ("PUNCT", "DET", "PRON") for w in rest)
        is_clause = word.role in ("adjunct", "relative")
        holds_the_point = not is_clause and any(polarity.denies(w, table) for w in words)
        if is_unbroken and says_more and not holds_the_point and not _is_glued(ordered, point):
            found.append(words)
    found += [words for words in _brackets(point) if not polarity.reversers(words, table)]
    found += _cleft(point, table)
    nested: list[set[Token]] = []
    for words in sorted(found, key=len, reverse=True):
        # Each alone leaves something, and so must all together.
        leaves_a_word = any(w.pos != "PUNCT" for w in present.difference(words, *nested))
        if leaves_a_word and all(words < other or not words & other for other in nested):
            nested.append(words)
    return sorted(nested, key=lambda words: (min(w.at for w in words), -len(words)))


def _is_glued(words: list[Token], point: list[Token]) -> bool:
    """Parsers take "3G" for two words."""
    return any(
        not after.space_before
        and (before in words) != (after in words)
        and (before.text[-1] + after.text[0]).isalnum()
        and "'" not in after.text
        for before, after in pairwise(point)
    )


def _narrows_a_habit(word: Token, point: set[Token], table: LanguageTable) -> bool:
    """ "Every night in winter" is not every night."""
    return word.role == "phrase" and any(
        other.lower in table.universals
        and other.at < word.at
        and not other.is_root
        and other.parent.is_in(table.time_nouns)
        for other in point
    )


def _can_go(word: Token, point: set[Token], table: LanguageTable) -> bool:
    if polarity.reversers([word], table) or word.lower in _HEDGES:
        return False
    if word.pos == "ADV" and any(w.at == word.at - 1 and w.lower in _COMPARING for w in point):
        return False
    if word.role in ("adverb", "measure", "other") and _is_aside(word, table):
        return True
    if (word.role == "phrase" and _is_duration(word, table)) or _is_concession(word, point):
        return _leaves_a_predicate(word, table)
    return _is_spare(word, point, table) and not (
        polarity.is_reversed(word, point, table)
        or polarity.is_restriction(word, table)
        or _narrows_a_habit(word, point, table)
        or (word.parent.pos in VERBS and _is_hedged(word.parent))
    )


def _is_hedged(word: Token) -> bool:
    return any(child.lower in _HEDGES for child in word.children)


def _is_spare(word: Token, point: set[Token], table: LanguageTable) -> bool:
    """Whether it could go from a clause that is plainly affirmed."""
    match word.role:
        case "adverb" if not _is_hedged(word):
            return _grades_the_next(word, point, table) or _is_spare_adverb(word, table)
        case "measure":
            is_degree = word.lower in table.intensifiers and word.parent.pos in ("ADJ", "ADV")
            is_time = word.is_in(table.time_nouns) and word.parent.pos != "ADV"
            # In "Es werden 3 Tage angezeigt", the days are the subject.
            is_time = is_time and any(w.having("subject") for w in word.ancestors())
            return is_degree or (is_time and _leaves_a_predicate(word, table))
        case "phrase" if word.pos in ("PROPN", "NUM") and not word.having("preposition"):
            return _is_label(word, table)
        case "phrase":
            return _is_circumstance(word, table) and _leaves_a_predicate(word, table)
        case "adjective":
            return _is_spare_adjective(word, point, table)
        case "compound" | "number" | "apposition":
            return _is_label(word, table)
        case "adjunct":
            first = next(w for w in in_order(word.subtree()) if w.pos != "PUNCT" or w is word)
            return first.lower in table.adjunct_markers and _leaves_a_predicate(word, table)
        case "relative":
            is_affirmed = not polarity.reversers(word.subtree(), table)
            return is_affirmed and _is_subject_of_claim(word.parent)
    return False


def _is_aside(word: Token, table: LanguageTable) -> bool:
    is_whole = all(child.lower in ("once", "yet", "schon", "right") for child in word.children)
    return (
        word.lower in table.asides
        and word.pos not in ("ADJ", "VERB")
        and is_whole
        and word.parent.role != "phrase"
        and word.parent.lemma not in ("stand", "sit", "keep", "stay")
    )


def _is_duration(word: Token, table: LanguageTable) -> bool:
    """ "Since Monday" says how long a state has held, so the state holds, negated or not."""
    preposition, noun = _parts(word)
    return preposition in _SINCE and (noun.is_in(table.time_nouns) or noun.pos == "NUM")


def _cleft(point: list[Token], table: LanguageTable) -> list[set[Token]]:
    """The Italian way to say the same: "è da lunedì che"."""
    said = [word.lower for word in point]
    for start, first in enumerate(said):
        opens = first in ("è", "sono") or (first in _SINCE and not start)
        if not opens or "che" not in said[start + 2 : start + 8]:
            continue
        end = said.index("che", start + 2) + 1
        frame = point[start:end]
        is_time = any(word.is_in(table.time_nouns) or word.pos == "NUM" for word in frame)
        is_bare = not any(w.pos in ("VERB", "ADJ") for w in frame[1:])
        is_first = not any(w.is_finite or w.is_negation for w in point[:start])
        if is_time and (is_bare or not start) and is_first and len(point) > end + 1:
            return [set(frame)]
    return []


def _is_concession(word: Token, point: set[Token]) -> bool:
    """ "Although I paid" leaves its clause true, negated or not."""
    if word.role not in ("phrase", "adjunct", "clause"):
        return False
    words = [w for w in in_order(word.subtree()) if w.pos != "PUNCT"] or [word]
    # A clause that stops at its verb, with words left over, was cut short by the parser.
    is_cut_short = words[-1] is word and any(
        other.at == word.at + 1 and other.pos != "PUNCT" for other in point
    )
    return words[0].lower in _CONCEDING and (word.role == "phrase" or not is_cut_short)


def _grades_the_next(word: Token, point: set[Token], table: LanguageTable) -> bool:
    """ "Painfully hard": the list of such words has no end, and parsers often give them to the
    verb. German uses bare adjectives."""
    is_degree = word.lower.endswith(table.degree_ending) and word.lower not in table.qualifiers
    if not is_degree or (table.code == "de" and "Degree=Pos" not in word.features):
        return False
    return any(
        (other is word.parent and other.pos in ("ADJ", "ADV"))
        or (
            other.parent is word.parent and other.role == "predicate" and other.pos not in _UNGRADED
        )
        for other in point
        if other.at == word.at + 1
    )


def _is_spare_adverb(word: Token, table: LanguageTable) -> bool:
    if any(child.lower in ("how", "as") for child in word.children):
        return False
    if word.lower in table.adverbs:
        return _leaves_a_predicate(word, table)
    is_before = word.at < word.parent.at
    if word.parent.pos in ("ADJ", "ADV") or word.parent.lower in _HEDGES:
        if word.parent.lower in ("much", "many", "far", "long") and word.lower == "so":
            return False
        return is_before and word.lower in table.intensifiers
    is_amount = word.lower in ("much", "far", "little", "viel", "molto", "tanto", "etwas", "so")
    return word.lower in table.intensifiers and not is_amount and word.parent.pos != "NUM"


def _parts(phrase: Token) -> tuple[str, Token]:
    """A prepositional phrase's preposition and noun, whichever of them is the head."""
    if prepositions := phrase.having("preposition"):
        return prepositions[0].lower, phrase
    return phrase.lower, next(iter(phrase.having("inner")), phrase)


def _is_circumstance(phrase: Token, table: LanguageTable) -> bool:
    preposition, noun = _parts(phrase)
    if noun.lower == preposition or noun.pos == "PRON":
        return False
    governors = (phrase.parent, *phrase.parent.having("object", "predicate", "subject"))
    around = {f"{word.lemma} {preposition}" for word in governors} | {f"{preposition} {noun.lower}"}
    if around & table.fixed_phrases or (phrase.role == "phrase" and _is_part_of_name(phrase)):
        return False
    if table.code == "it" and preposition.startswith("de") and phrase.parent.pos == "NOUN":
        # "il rimborso del 2008" keeps its sense; "la qualità del segnale" would not.
        return phrase.parent.role in ("object", "phrase") and polarity.is_definite(
            phrase.parent, table
        )
    if preposition in ("con", "col"):
        # "Problemi di linea con il cellulare" keeps its point; "problemi con la linea" would not.
        others = [p for p in phrase.parent.having("phrase") if p.at < phrase.at]
        return phrase.parent.pos == "ADJ" or bool(others)
    if preposition in table.time_prepositions and noun.is_in(table.time_nouns):
        return True
    if preposition in ("from", "to", "for", "di", "a", "nach", "von") and noun.pos == "PROPN":
        return phrase.parent.pos == "NOUN"
    is_place = preposition in table.place_prepositions and phrase.parent.role == "subject"
    return is_place or preposition in table.prepositions


def _is_part_of_name(phrase: Token) -> bool:
    """Parsers take the "in" of "check in queues" for a preposition."""
    is_particle = phrase.lower == "in" and phrase.parent.at == phrase.at - 1
    return is_particle and phrase.parent.lemma in ("check", "log", "sign")


def _leaves_a_predicate(word: Token, table: LanguageTable) -> bool:
    """Whether the head still says something: "I am in the queue" needs its phrase."""
    head = word.parent
    if head.pos not in VERBS:
        is_bare_noun = head.pos in NOUNS and head.role == "root"
        return not is_bare_noun or bool(head.having("adjective", "determiner", "auxiliary"))
    if head.having("object", "predicate", "infinitive", "clause"):
        return head.lemma not in ("put", "mettere", "stellen", "legen", "spend", "keep")
    if head.lemma in ("take", "last", "spend", "cost", "have", "dauern", "durare"):
        return False
    # What stays must be a phrase that cannot itself go, as in "on hold for an hour".
    stays = [p for p in head.having("phrase") if p is not word and not _is_circumstance(p, table)]
    is_described = table.code == "de" and any(
        adverb is not word and not adverb.is_in(table.asides | table.adverbs)
        for adverb in head.having("adverb")
    )
    return head.lemma not in table.needy_verbs or bool(stays) or is_described


def _is_spare_adjective(word: Token, point: set[Token], table: LanguageTable) -> bool:
    """An adjective can go where it only picks something out, and the point lies elsewhere."""
    noun = word.parent
    is_graded = word.features & {"Degree=Cmp", "Degree=Sup", "VerbForm=Part"}
    if word.is_in(table.essential_adjectives) or is_graded or word.having("conjunct"):
        return False
    if _is_hedged(word) or noun.pos not in NOUNS:
        return False
    # Italian articles change with the sound that follows them.
    if table.code == "it" and word.at < noun.at:
        return False
    is_named = noun.role != "root" and any(
        "Poss=Yes" in determiner.features for determiner in noun.having("determiner")
    )
    return (
        _is_setting(noun, table)
        or (_is_subject_of_claim(noun) and noun.parent in point)
        or (is_named and table.code == "it")
    )


def _is_subject_of_claim(noun: Token) -> bool:
    """Whether something is said of particular things: "cheap seats break" is about a kind."""
    return noun.role == "subject" and bool(noun.having("determiner"))


def _is_setting(noun: Token, table: LanguageTable) -> bool:
    phrase = noun.parent if noun.role == "inner" else noun
    if phrase.role != "phrase":
        return False
    is_company = _parts(phrase)[0] in ("with", "con")
    return not is_company and _is_circumstance(phrase, table) and _leaves_a_predicate(phrase, table)


def _is_label(word: Token, table: LanguageTable) -> bool:
    """A name, number or time that picks out one of a kind: "night trains", "order 4411"."""
    noun = word.parent
    if noun.pos != "NOUN" or noun.is_in(table.time_nouns) or noun.role == "compound":
        return False
    if word.role == "number" or word.pos == "NUM":
        return word.at == noun.at + 1
    if word.role == "compound" and word.at < noun.at:
        is_kind = _is_setting(noun, table) and _names_a_kind(word, noun, table)
        if is_kind or word.is_in(table.time_nouns):
            return not any(child.text == "-" for child in (*noun.children, *word.children))
    if word.at > noun.at:
        return word.pos == "PROPN" and not word.text.islower()
    # A capital says nothing at the start of a sentence, or in a shouted word.
    return word.pos == "PROPN" and word.text.istitle() and word.at > 0


def _names_a_kind(word: Token, noun: Token, table: LanguageTable) -> bool:
    """A family room is a room, but a car park is no park. Only English writes them apart."""
    if table.code != "en" or word.is_in(table.essential_adjectives) or word.having("determiner"):
        return False
    net, compound = wordnet.english(), f"{word.lower} {noun.lemma}"
    return not net.senses(compound) or noun.lemma in net.hypernyms(compound)


def _brackets(point: list[Token]) -> list[set[Token]]:
    found, start = [], None
    for place, word in enumerate(point):
        if word.text == "(":
            start = place
        elif word.text == ")" and start is not None:
            holds_the_root = any(inner.role == "root" for inner in point[start:place])
            if len(point) - (place + 1 - start) >= 2 and not holds_the_root:
                found.append(set(point[start : place + 1]))
            start = None
    return found
