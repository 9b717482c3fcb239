"""Finds the data's own labels in a question, whatever their case, and despite small typos."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from entailgraph.engines.ranking.features import tokens
from entailgraph.errors import InputError
from entailgraph.language.fragment import Span
from entailgraph.questions.database import Literal, NamedNode, RdfStore, Term
from entailgraph.questions.domain import Domain
from entailgraph.questions.mentions import Referent
from entailgraph.questions.words import FILLERS

MOST_LABELS = 1_000_000

_ARTICLES = ("the", "a", "an", "il", "lo", "la", "l", "i", "gli", "le", "der", "die", "das")


@dataclass(frozen=True)
class TypedWord:
    plain: str
    span: Span
    is_capital: bool
    """Capitalised, other than by starting a sentence."""


def words_of(text: str) -> list[TypedWord]:
    found = []
    is_shouted = text.isupper() or (text.istitle() and text.count(" ") > 3)
    for match in re.finditer(r"[\w\u0300-\u036f]+", text):
        starts = not re.search(r"[^.!?\s\"'“][\s\"'“]*$", text[: match.start()])
        is_capital = match[0][0].isupper() and not starts and not is_shouted and match[0] != "I"
        found.append(TypedWord("".join(tokens(match[0])), match.span(), is_capital))
    return found


class Names:
    """Every label of every entity type. `common` words are never taken for a mistyped name."""

    def __init__(self, domain: Domain, database: RdfStore, common: Collection[str]) -> None:
        self._common = common
        self._named: dict[str, dict[str, set[str]]] = {}
        self._spellings: dict[str, str] = {}
        self._labels: dict[Term, dict[str, str]] = {}
        short: dict[str, dict[str, set[str]]] = {}
        for name, kind in domain.types.items():
            for entity, label in _labelled(name, kind.sparql, database):
                self._keep_label(entity, label)
                if words := tokens(label.value):
                    forms = [(self._named, " ".join(words))]
                    forms += [(short, form) for form in self._short_forms(words, kind.noun)]
                    for table, form in forms:
                        table.setdefault(form, {}).setdefault(name, set()).add(str(entity))
                        self._spellings.setdefault(form, label.value)
        # A short form stands only for one thing, and never displaces a label.
        unique = {k: v for k, v in short.items() if len(set().union(*v.values())) == 1}
        self._named = unique | self._named
        self._by_length: dict[int, list[str]] = {}
        for form in sorted(self._named):
            self._by_length.setdefault(len(form), []).append(form)
        self._most_words = 1 + max((form.count(" ") + 1 for form in self._named), default=0)

    def find(self, question: str) -> list[Referent]:
        """The longest and most exact names that do not overlap, in the question's order."""
        words = words_of(question)
        options = []
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + self._most_words) + 1):
                if found := self._nearest(words[start:end], words[start - 1] if start else None):
                    form, typos = found
                    span = (words[start].span[0], words[end - 1].span[1])
                    options.append((2 * typos - len(form), span, form))
        mentions: list[Referent] = []
        for _, span, form in sorted(options):
            if not any(mention.overlaps(span) for mention in mentions):
                values = {name: tuple(sorted(all_)) for name, all_ in self._named[form].items()}
                mentions.append(Referent(span, self._spellings[form], values))
        return sorted(mentions, key=lambda mention: mention.span)

    def label(self, term: Term, language: str) -> str:
        """How an answer shows a value."""
        if labels := self._labels.get(term):
            return (
                labels.get(language) or labels.get("") or labels.get("en") or min(labels.values())
            )
        return term.value

    def _nearest(
        self, words: Sequence[TypedWord], before: TypedWord | None
    ) -> tuple[str, int] | None:
        typed = " ".join(word.plain for word in words)
        if typed in self._named:
            # A film called "It" is not meant by every "it".
            is_plain = all(word.plain in FILLERS and not word.is_capital for word in words)
            # Nor is Anna Rossi meant by "Paolo Rossi".
            is_another = before and before.is_capital and before.plain not in self._common
            is_short = tokens(self._spellings[typed]) != typed.split()
            return None if is_plain or (is_short and is_another) else (typed, 0)
        if len(typed) < 5 or all(word.plain in self._common for word in words):
            return None
        allowed = 1 if len(typed) < 11 else 2
        lengths = range(len(typed) - allowed, len(typed) + allowed + 1)
        forms = [form for length in lengths for form in self._by_length.get(length, ())]
        found = process.extractOne(typed, forms, scorer=OSA.distance, score_cutoff=allowed)
        if not found or re.findall(r"\d+", typed) != re.findall(r"\d+", found[0]):
            return None
        # One letter is all that parts many short words, so those must start alike.
        return None if len(typed) < 8 and typed[0] != found[0][0] else (found[0], int(found[1]))

    def _short_forms(self, words: list[str], noun: str) -> list[str]:
        """A title without its article, a person's surname, a plural, and "&" for "and"."""
        forms = [" ".join(word for word in words if word not in ("and", "e", "und"))]
        if len(words) > 1 and words[0] in _ARTICLES:
            forms.append(" ".join(words[1:]))
        if len(words) > 1 and noun == "PERSON":
            forms.append(words[-1])
        forms.append(re.sub(r"(?<=[^aeiou])y$", "ie", " ".join(words)) + "s")
        return [form for form in forms if len(form) > 3 and form not in self._common]

    def _keep_label(self, entity: Term, label: Literal) -> None:
        if not isinstance(entity, Literal):
            language = (label.language or "").partition("-")[0]
            self._labels.setdefault(entity, {}).setdefault(language, label.value)


def _labelled(name: str, sparql: str, database: RdfStore) -> list[tuple[Term, Literal]]:
    """A type's entities with their labels, the main labels first."""
    query = (
        f"SELECT DISTINCT ?{name} ?label ?other WHERE {{ {sparql}\n"
        f"OPTIONAL {{ ?{name} skos:altLabel ?label . BIND(true AS ?other) }}"
        f" }} ORDER BY ?{name} ?label ?other"
    )
    rows = database.select_all(query, most=MOST_LABELS + 1)
    if len(rows) > MOST_LABELS:
        raise InputError(f"The type {name} has over {MOST_LABELS:,} labels. Narrow it with sparql.")
    found = [
        (row[name], label)
        for row in sorted(rows, key=lambda row: ("other" in row, str(row.get("label"))))
        if isinstance(label := row.get("label"), Literal)
        and isinstance(row.get(name), NamedNode | Literal)
    ]
    if not found:
        raise InputError(
            f"The data has no labelled entity of the type {name}, which is: {sparql!r}. Check the"
            " class, the label and the prefixes in domain.toml."
        )
    return found
