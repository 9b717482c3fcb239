"""A pair, analysed, with every rule that leads from a word of the text to one of the hypothesis."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from entailgraph.engines import plugins
from entailgraph.engines.explainable.settings import Settings
from entailgraph.engines.protocol import MIXED, Pair
from entailgraph.errors import InputError
from entailgraph.knowledge.files import BuiltinRules, RuleFile, read_lmf
from entailgraph.knowledge.lexical import NeighbourRules, SpellingRules, WordNetRules
from entailgraph.knowledge.rules import Knowledge, Rule, Source, Term
from entailgraph.language.analysis import Analysis, Token
from entailgraph.language.detect import language_of
from entailgraph.language.numbers import numbers
from entailgraph.language.parsing import Pipeline, Saved, SpacyPipeline, analyse, saved_analyses
from entailgraph.language.tables import TABLES
from entailgraph.runtime.progress import checkpoint

T = TypeVar("T")

SOURCES: dict[str, Callable[[], Source]] = {
    "wordnet": WordNetRules,
    "builtin": BuiltinRules,
    "spelling": SpellingRules,
    "neighbours": NeighbourRules,
}
# Under this probability a rule is a hint, and does not show that the text covers a word.
SOLID = 0.5

_LONGEST_PHRASE = 4


@dataclass(frozen=True, eq=False)
class Comparison:
    pair: Pair
    text: Analysis
    hypothesis: Analysis
    knowledge: Knowledge
    links: dict[Token, dict[Token, Rule]]
    """For each word of the hypothesis, the words of the text that entail it."""
    opposites: dict[Token, dict[Token, Rule]]
    absorbed: frozenset[Token] = frozenset()
    """Words of the hypothesis that need no link, because their phrase's head has one."""
    memo: dict[object, Any] = field(default_factory=dict, init=False)

    def support(self, word: Token) -> float:
        """The probability of the best rule that gives this word of the hypothesis."""
        rules = self.links[word].values()
        return 1.0 if word in self.absorbed else max((r.probability for r in rules), default=0.0)

    @property
    def is_unrelated(self) -> bool:
        """Whether the text touches too little of the hypothesis to bear on it.

        Any long text has some word under a broad concept, so rules count for half.
        """
        content = self.hypothesis.content
        supports = [1.0 if self.opposites[word] else self.support(word) for word in content]
        touched = sum(1 if support == 1 else (support >= SOLID) / 2 for support in supports)
        return not touched or touched * 3 <= len(content)

    def remembered(self, key: object, compute: Callable[["Comparison"], T]) -> T:
        """Training and cross-validation ask for the same measure of a pair many times."""
        if key not in self.memo:
            self.memo[key] = compute(self)
        return self.memo[key]  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Comparer:
    pipeline: Pipeline
    knowledge: Knowledge
    saved: Saved

    @classmethod
    def from_settings(cls, settings: Settings, folder: Path) -> "Comparer":
        """Files that the settings name are looked for in `folder`."""
        saved = saved_analyses(folder / settings.analysis if settings.analysis else None)
        sources = [_source(name, settings, folder) for name in settings.knowledge]
        return cls(_pipeline(settings), Knowledge(sources), saved)

    @property
    def identity(self) -> str:
        return " ".join([*map(self.pipeline.identity, TABLES), self.knowledge.identity])

    def analyses(self, pairs: Sequence[Pair]) -> list[Analysis]:
        """Each pair's text, then its hypothesis."""
        sides = [(side, p.language) for p in pairs for side in (p.text, p.hypothesis)]
        own = [(side, language_of(side) if code == MIXED else code) for side, code in sides]
        return analyse(own, self.pipeline, self.saved)

    def compare(self, pairs: Sequence[Pair]) -> list[Comparison]:
        name, plain = self.identity, [Pair(p.text, p.hypothesis, p.language) for p in pairs]
        slots = {pair: _slot(name, pair) for pair in plain}
        new = [pair for pair, slot in slots.items() if not slot]
        analyses = self.analyses(new)
        for pair, text, hypothesis in zip(new, analyses[::2], analyses[1::2], strict=True):
            checkpoint()
            slots[pair].append(_compared(pair, text, hypothesis, self.knowledge))
        return [slots[pair][0] for pair in plain]


@lru_cache(maxsize=10_000)
def _slot(comparer: str, pair: Pair) -> list[Comparison]:
    """Holds the pair's comparison once it is made, for all engines with the same comparer."""
    return []


def _pipeline(settings: Settings) -> Pipeline:
    name = settings.pipeline.name
    if name == "spacy":
        return SpacyPipeline(settings.pipeline.model_dump(exclude={"name"}, exclude_none=True))
    if name not in plugins.names("pipelines"):
        choices = ", ".join(plugins.names("pipelines", ["spacy"]))
        raise InputError(f"pipeline.name is {name!r}. Choose from: {choices}.")
    return plugins.create("pipelines", name, settings.options)  # type: ignore[no-any-return]


def _source(name: str, settings: Settings, folder: Path) -> Source:
    if name in SOURCES:
        return SOURCES[name]()
    if (path := folder / name).is_file():
        return read_lmf(path) if path.suffix.lower() == ".xml" else RuleFile.read(path)
    if name not in plugins.names("knowledge"):
        raise InputError(
            f"knowledge has {name!r}, and there is no file {path}. Choose from:"
            f" {', '.join(plugins.names('knowledge', SOURCES))}; a rule file; or a WN-LMF file."
        )
    return plugins.create("knowledge", name, settings.options)  # type: ignore[no-any-return]


def _compared(pair: Pair, text: Analysis, hypothesis: Analysis, knowledge: Knowledge) -> Comparison:
    links: dict[Token, dict[Token, Rule]] = {word: {} for word in hypothesis.words}
    opposites: dict[Token, dict[Token, Rule]] = {word: {} for word in hypothesis.words}
    absorbed: set[Token] = set()
    given = list(_terms(text, knowledge))
    for right, target, span in _terms(hypothesis, knowledge):
        for left, source, _ in given:
            if rule := knowledge.rule(left, right):
                found = (opposites if rule.opposes else links)[target]
                if source not in found or rule.probability > found[source].probability:
                    found[source] = rule
                if rule.probability >= SOLID and rule.relation != "same":
                    absorbed.update(word for word in span if word != target)
    for word in hypothesis.content:
        for name in _spelled_out(word, text):
            phrase = " ".join(part.lower for part in name)
            links[word][name[-1]] = Rule(phrase, word.lower, "initials", 0.9, "spelling")
    forms: dict[str, list[Token]] = {}
    for word in text.words:
        for form in {word.lower, word.lemma}:
            forms.setdefault(form, []).append(word)
    for word in hypothesis.words:
        for source in (*forms.get(word.lower, ()), *forms.get(word.lemma, ())):
            links[word][source] = Rule(source.lemma, word.lemma, "same", 1.0, "lemma")
            opposites[word].pop(source, None)
    return Comparison(pair, text, hypothesis, knowledge, links, opposites, frozenset(absorbed))


def _spelled_out(word: Token, text: Analysis) -> Iterator[list[Token]]:
    """The names in the text whose initials the word is."""
    letters = word.text.replace(".", "")
    if len(letters) > 1 and letters.isupper():
        capitalised = [one for one in text.content if one.text[0].isupper()]
        for start in range(len(capitalised)):
            name = capitalised[start : start + len(letters)]
            is_together = name[-1].at - name[0].at < 2 * len(letters) - 1
            if is_together and "".join(part.text[0] for part in name) == letters:
                yield name


def _terms(analysis: Analysis, knowledge: Knowledge) -> Iterator[tuple[Term, Token, list[Token]]]:
    """Content words, numbers by value, and known phrases: each with its head and its words."""
    language = analysis.language
    for word in analysis.content:
        yield Term(word.lemma, word.pos, language), word, [word]
    for number in numbers(analysis):
        yield Term(f"{number.value:.12g}", "NUM", language), number.words[-1], list(number.words)
    for start in range(len(analysis.words)):
        for end in range(start + 2, min(start + _LONGEST_PHRASE, len(analysis.words)) + 1):
            span = list(analysis.words[start:end])
            heads = [word for word in span if word.is_content]
            if not heads:
                continue
            head = next((w for w in heads if not span[0].at <= w.head <= span[-1].at), heads[-1])
            for phrase in dict.fromkeys(
                map(" ".join, zip(*((w.lemma, w.lower) for w in span), strict=True))
            ):
                if knowledge.has_phrase(phrase, language):
                    yield Term(phrase, head.pos, language), head, span
