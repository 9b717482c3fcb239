"""Knowledge in files: lists of rules, and wordnets in WN-LMF."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from entailgraph.errors import InputError
from entailgraph.knowledge import wordnet
from entailgraph.knowledge.lexical import WordNetRules
from entailgraph.knowledge.rules import Pattern, Rule, Source, Template, Term
from entailgraph.runtime.texts import digest

_LINE = re.compile(r"([^=@]+?)\s*(<=>|=>|!=)\s*([^=@]+?)(?:\s*@\s*(\d*\.?\d+))?")
_FORMS = "'left => right', 'left <=> right' or 'left != right', then optionally '@ 0.8'"
_LMF_RELATIONS = {
    **dict.fromkeys(("hypernym", "instance_hypernym"), wordnet.HYPERNYM),
    **dict.fromkeys(("derivation", "pertainym"), wordnet.DERIVATION),
    "antonym": wordnet.ANTONYM,
    "entails": wordnet.ENTAILS,
    "similar": wordnet.SIMILAR,
    "holo_part": wordnet.PART_OF,
}


class RuleFile(Source):
    """A rule a line, between lemmas. Capitals X, Y, Z and W are a template's variables."""

    def __init__(self, text: str, name: str, default_probability: float = 1.0) -> None:
        self._version = digest(text)
        self._rules: dict[tuple[str, str], Rule] = {}
        self._templates: dict[str, list[Template]] = {}
        for number, line in enumerate(text.splitlines(), 1):
            if not (line := line.partition("#")[0].strip()):
                continue
            place, parts = f"{name}, line {number}", _LINE.fullmatch(line)
            if not parts:
                raise InputError(f"{place} is not a rule: {line!r}. Write {_FORMS}.")
            probability = float(parts[4] or default_probability)
            if not 0 < probability <= 1:
                raise InputError(
                    f"{place} has the probability {parts[4]}. Give one over 0, up to 1."
                )
            left, arrow, right = parts.group(1, 2, 3)
            for sides in [(left, right), (right, left)][: 1 if arrow == "=>" else 2]:
                self._add(*sides, arrow == "!=", probability, place, Path(name).name)
        self._phrases = {side for sides in self._rules for side in sides}

    @classmethod
    def read(cls, path: Path) -> "RuleFile":
        try:
            return cls(path.read_text(encoding="utf-8-sig"), str(path))
        except UnicodeError as error:
            raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error

    @property
    def identity(self) -> str:
        return f"rules {self._version}"

    def rule(self, left: Term, right: Term) -> Rule | None:
        return self._rules.get((left.lemma, right.lemma))

    def has_phrase(self, phrase: str, language: str) -> bool:
        return phrase in self._phrases

    def templates(self, predicate: str, language: str) -> Sequence[Template]:
        return self._templates.get(predicate, ())

    def _add(
        self, left: str, right: str, opposes: bool, probability: float, place: str, source: str
    ) -> None:
        if not any(map(_is_variable, left.split())):
            sides = " ".join(left.lower().split()), " ".join(right.lower().split())
            self._rules[sides] = Rule(*sides, "antonym" if opposes else "rule", probability, source)
            return
        first, second = _pattern(left, place), _pattern(right, place)
        if unbound := {v for _, v in second.variables} - {v for _, v in first.variables}:
            raise InputError(f"{place} has {min(unbound)} on one side only. Add it to {left!r}.")
        second = second._replace(negated=second.negated != opposes)
        template = Template(
            first, second, probability, f"{left} {'!=' if opposes else '=>'} {right}"
        )
        self._templates.setdefault(first.predicate, []).append(template)


class BuiltinRules(Source):
    """The shipped rule file of each language: common opposites, and English templates."""

    @property
    def identity(self) -> str:
        return digest(*(_shipped(language).identity for language in ("en", "de", "it")))

    def rule(self, left: Term, right: Term) -> Rule | None:
        return _shipped(left.language).rule(left, right)

    def has_phrase(self, phrase: str, language: str) -> bool:
        return _shipped(language).has_phrase(phrase, language)

    def templates(self, predicate: str, language: str) -> Sequence[Template]:
        return _shipped(language).templates(predicate, language)


@cache
def _shipped(language: str) -> RuleFile:
    path = Path(__file__).with_name("builtin") / f"{language}.rules"
    return RuleFile(path.read_text(encoding="utf-8"), "builtin", 0.9)


def _is_variable(word: str) -> bool:
    return word in ("X", "Y", "Z", "W")


def _pattern(side: str, place: str) -> Pattern:
    """ "X buy Y from Z", "X be president of Y", "X not own Y", or with no subject "bear X in Y"."""
    words = [word for word in side.split() if word != "not"]
    variables = [("subject", words.pop(0))] if words and _is_variable(words[0]) else []
    if words[:1] == ["be"] and len(words) > 1 and not _is_variable(words[1]):
        words.pop(0)
    if not words or _is_variable(words[0]):
        raise InputError(f"{place} has no predicate in {side!r}. Write it as in 'X sell Y to Z'.")
    predicate, role = words[0].lower(), "object"
    for word in words[1:]:
        if _is_variable(word) and role:
            variables.append((role, word))
            role = ""
        elif role in ("", "object") and not _is_variable(word):
            role = word.lower()
        else:
            raise InputError(
                f"{place}: in {side!r}, put one preposition before each later variable."
            )
    if role not in ("", "object"):
        raise InputError(f"{place}: {side!r} must end in a variable, as in 'X sell Y to Z'.")
    return Pattern(predicate.replace("_", " "), tuple(variables), "not" in side.split())


def read_lmf(path: Path) -> WordNetRules:
    """A wordnet in the Global WordNet Association's XML."""
    content = path.read_bytes()
    try:
        lexicon = ElementTree.fromstring(content).find("Lexicon")
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(f"{path} is not well-formed XML: {error}.") from error
    if lexicon is None:
        raise InputError(f"{path} has no <Lexicon>. Give a wordnet in WN-LMF, or a rule file.")
    language = lexicon.get("language", "en")[:2].lower()
    return WordNetRules(_lmf_table(lexicon), language, digest(content))


def _lmf_table(lexicon: Element) -> wordnet.WordNet:
    synsets = lexicon.findall("Synset")
    numbers = {synset.get("id"): number for number, synset in enumerate(synsets)}
    lemmas: list[list[str]] = [[] for _ in synsets]
    pointers: list[list[str]] = [[] for _ in synsets]
    index: dict[str, str] = {}
    places: dict[str | None, tuple[int, int]] = {}
    for entry in lexicon.findall("LexicalEntry[Lemma]"):
        lemma = "_".join(entry.findall("Lemma")[0].get("writtenForm", "").lower().split())
        for sense in entry.findall("Sense"):
            if lemma and (number := numbers.get(sense.get("synset"))) is not None:
                places[sense.get("id")] = number, len(lemmas[number])
                lemmas[number].append(lemma)
                index[lemma] = f"{index.get(lemma, '')} {number}"
    for owner in (*synsets, *lexicon.iter("Sense")):
        for relation in owner:
            symbol = _LMF_RELATIONS.get(relation.get("relType", ""))
            source, target = owner.get("id"), relation.get("target")
            if symbol and source in numbers and target in numbers:
                pointers[numbers[source]].append(f"{symbol}{numbers[target]}")
            elif symbol and source in places and target in places:
                (start, first), (end, second) = places[source], places[target]
                pointers[start].append(f"{symbol}{end}:{first}:{second}")
    lines = [
        f"{synset.get('partOfSpeech', 'n').replace('s', 'a')}\t{' '.join(words)}\t{' '.join(links)}"
        for synset, words, links in zip(synsets, lemmas, pointers, strict=True)
    ]
    return wordnet.WordNet(lines, index)
