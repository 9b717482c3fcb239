"""Match: the solved issues that a new message is about."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from entailgraph.engines.ranking.folder import read_folder, write_folder
from entailgraph.engines.ranking.judge import Judge
from entailgraph.engines.ranking.memory import Memory
from entailgraph.engines.ranking.ranker import Ranker
from entailgraph.engines.registry import EngineChoice
from entailgraph.errors import InputError
from entailgraph.language.detect import language_of, supported_languages
from entailgraph.language.fragment import Span
from entailgraph.language.tables import table_for
from entailgraph.matching.index import DEFAULT_WEIGHTS, DEFAULTS_WITH_EXAMPLES, Index
from entailgraph.matching.issues import Example, Issue, merged, read_examples, read_issues
from entailgraph.matching.messages import BOTH_ENGLISH, Message, encode
from entailgraph.matching.problems import NO_KNOWN_ISSUE, points_of, sure_points, with_points
from entailgraph.models.similarity import ENGLISH, encoder_for
from entailgraph.runtime.arrays import Floats
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.progress import in_batches
from entailgraph.sources.items import checked_texts
from entailgraph.sources.reader import Data

logger = logging.getLogger(__name__)

# Among many issues, faint chances add up to more than any of them means.
_LEAST_SCORE = 0.06
_CURVE = 0.7
# Leaving out one of fewer examples than this would make examples look useless.
_LEAST_EXAMPLES = 3
_MOST_TO_CALIBRATE_ON = 2000


@dataclass(frozen=True)
class Match:
    issue: str
    score: float
    """The chance that the message is about this issue."""
    text: str
    solution: str
    passage: str
    span: Span


@dataclass(frozen=True)
class Suggestions:
    """The best issues first. There are none when no known issue fits."""

    matches: list[Match]
    no_known_issue: float

    @property
    def is_known(self) -> bool:
        best = self.matches[0].score if self.matches else 0.0
        return self.no_known_issue <= NO_KNOWN_ISSUE and best >= _LEAST_SCORE


@dataclass(frozen=True)
class Matcher:
    """Issues and past messages, ready to be matched against. Make one with `learn` or `load`."""

    issues: list[Issue]
    examples: list[Example]
    lang: str | None
    encoder: str
    index: Index
    ranker: Ranker

    @classmethod
    def learn(
        cls,
        issues: Data,
        examples: Data | None = None,
        *,
        engine: EngineChoice = "none",
        lang: str | None = None,
        encoder: str | None = None,
        executor: Executor | None = None,
    ) -> "Matcher":
        """From a table of `id, text, solution`, and perhaps one of past `text, issue`."""
        known = read_issues(issues)
        past = [] if examples is None else read_examples(examples, known)
        return cls._fit(known, past, Judge.of(engine), lang, encoder, executor or Executor())

    def add(self, examples: Data | None = None, *, issues: Data | None = None) -> "Matcher":
        """A matcher that also knows these confirmed matches, and these new or changed issues."""
        changed = [] if issues is None else read_issues(issues)
        known = list({issue.id: issue for issue in (*self.issues, *changed)}.values())
        past = self.examples + ([] if examples is None else read_examples(examples, known))
        return self._fit(known, past, self.ranker.judge, self.lang, self.encoder, Executor())

    def match(self, text: str, *, top: int = 3, lang: str | None = None) -> Suggestions:
        return self.match_all([text], top=top, lang=lang)[0]

    def match_all(
        self,
        texts: Iterable[str],
        *,
        top: int = 3,
        lang: str | None = None,
        always: bool = False,
        executor: Executor | None = None,
    ) -> list[Suggestions]:
        """Suggestions for each text. With `always`, the nearest issues even where none fits."""
        if top < 1:
            raise InputError(f"top is {top}. It must be 1 or more.")
        usual = [description.language for description in self.index.descriptions]
        named = table_for(lang).code if lang and lang != "auto" else None
        messages = [Message.of(t, named or language_of(t, usual)) for t in checked_texts(texts)]
        if self.encoder in (ENGLISH, BOTH_ENGLISH) and (
            others := sum(m.language != "en" for m in messages)
        ):
            logger.warning(
                "%d of the messages seem not to be English. To match across languages, learn with"
                " --encoder multilingual.",
                others,
            )
        found = in_batches(
            "Matching", messages, lambda some: self._suggest(some, top, executor or Executor())
        )
        return [one if always or one.is_known else replace(one, matches=[]) for one in found]

    def warm_up(self) -> None:
        """Load every model that a message in the issues' languages may need."""
        by_language = {one.language: one for one in self.index.descriptions}
        self._suggest(list(by_language.values()), 1, Executor())
        self.ranker.judge.warm_up(by_language)

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> None:
        record = {
            "engine": self.ranker.judge.name,
            "encoder": self.encoder,
            "lang": self.lang,
            "weights": self.ranker.weights,
            "languages": [description.language for description in self.index.descriptions],
            "issues": [asdict(issue) for issue in self.issues],
            "examples": [asdict(example) for example in self.examples],
        }
        write_folder(Path(folder), "match", record, self.index.memory.arrays(), force=force)

    @classmethod
    def load(
        cls, folder: str | os.PathLike[str], *, engine: EngineChoice | None = None
    ) -> "Matcher":
        with read_folder(Path(folder), "match") as (record, arrays):
            issues = [Issue(**issue) for issue in record["issues"]]
            examples = [Example(one["text"], tuple(one["issues"])) for one in record["examples"]]
            described = zip(issues, record["languages"], strict=True)
            descriptions = [Message.of(issue.text, language) for issue, language in described]
            index = Index(descriptions, Memory.from_arrays(arrays))
            weights = {name: float(record["weights"][name]) for name in DEFAULT_WEIGHTS}
            ranker = Ranker(weights, Judge.stored(record["engine"], engine), compete=True)
            return cls(issues, examples, record["lang"], record["encoder"], index, ranker)

    @classmethod
    def _fit(
        cls,
        issues: list[Issue],
        examples: list[Example],
        judge: Judge,
        lang: str | None,
        encoder: str | None,
        executor: Executor,
    ) -> "Matcher":
        examples = merged(examples)
        texts = [issue.text for issue in issues] + [example.text for example in examples]
        languages = supported_languages(texts, lang)
        encoder = encoder_for(encoder, languages, english=BOTH_ENGLISH)
        messages = [Message.of(*both) for both in zip(texts, languages, strict=True)]
        stored, labels = encode(messages, encoder, executor), _labels(issues, examples)
        wholes = np.array([one.whole for one in stored])
        memory, *recalls = Memory.fit(texts, wholes, labels, curve=_CURVE)
        index = Index(messages[: len(issues)], memory)
        ranker = Ranker(
            DEFAULTS_WITH_EXAMPLES if examples else DEFAULT_WEIGHTS, judge, compete=True
        )
        past = labels[len(issues) :]
        typical = len(issues) + np.flatnonzero(past @ (past.sum(0) >= _LEAST_EXAMPLES))
        if len(rows := np.random.default_rng(0).permutation(typical)[:_MOST_TO_CALIBRATE_ON]):
            sample = [stored[row] for row in rows]
            seen = index.signals(sample)
            new, unknown = (seen | {name: one[name][rows] for name in one} for one in recalls)
            ranker = ranker.fit(new, labels[rows], index.pairs(sample), unknown)
        return cls(issues, examples, lang, encoder, index, ranker)

    def _suggest(
        self, messages: Sequence[Message], top: int, executor: Executor
    ) -> list[Suggestions]:
        points = points_of(messages)
        encoded = encode(list(chain(messages, *points)), self.encoder, executor)
        wholes, parts = encoded[: len(messages)], encoded[len(messages) :]
        chances = self.ranker.chances(self.index.signals(wholes), self.index.pairs(wholes))
        of_points = iter(self.ranker.chances(self.index.signals(parts)) if parts else ())
        found = []
        for message, whole, own in zip(wholes, chances, points, strict=True):
            spans = [passage.span for passage in self.index.best_passages(message)]
            scores = whole * bool(message.text.strip())
            sure = sure_points(own, [next(of_points) for _ in own])
            unknown = min([1 - float(scores.sum()), *(1 - one.chance for one in sure.values())])
            for issue, point in sure.items():
                spans[issue] = point.span
            scores = with_points(scores, sure)
            order = np.lexsort((-whole, -scores))[:top].tolist()
            matches = [self._match(i, scores[i], message.text, spans[i]) for i in order]
            found.append(Suggestions(matches, round(max(unknown, 0.0), 4)))
        return found

    def _match(self, at: int, score: float, text: str, span: Span) -> Match:
        issue, score = self.issues[at], round(float(score), 4)
        return Match(issue.id, score, issue.text, issue.solution, text[slice(*span)], span)


def _labels(issues: Sequence[Issue], examples: Sequence[Example]) -> Floats:
    """Texts × issues, for the descriptions and then the examples."""
    column = {issue.id: at for at, issue in enumerate(issues)}
    labels = np.eye(len(issues) + len(examples), len(issues), dtype=np.float32)
    for row, example in enumerate(examples, len(issues)):
        labels[row, [column[name] for name in example.issues]] = 1
    return labels
