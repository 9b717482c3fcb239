"""Entailment as a language model judges it, one call a pair."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Literal

from entailgraph.engines.llm.model import LanguageModel
from entailgraph.engines.llm.question import Question, Reply
from entailgraph.engines.neural import SAME_WORDING
from entailgraph.engines.protocol import LABELS, Judgment, Pair
from entailgraph.errors import ModelError
from entailgraph.models.pipelines import home
from entailgraph.runtime.texts import canonical

_INSTRUCTION = """Decide whether the hypothesis follows from the text.
entailment: whoever says the text would agree with the hypothesis.
contradiction: the text and the hypothesis cannot both be true.
unknown: the hypothesis adds something that the text does not say.
The reply's form is {"label": "entailment" | "contradiction" | "unknown", "sure": true | false}."""
# The model states no probability, so these stand for its two degrees of sureness.
_CHANCES = {True: 0.9, False: 0.6}
_NO_REPLY = Judgment("unknown", dict.fromkeys(LABELS, 1 / 3), {"unusable_reply": True})


class _Verdict(Reply):
    label: Literal["entailment", "contradiction", "unknown"]
    sure: bool


class _Verdicts:
    """In the user's cache folder, since `check` and `link` have no project. They hold no text."""

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        return dict(self._run("SELECT * FROM replies WHERE key = ?", [(key,) for key in keys]))

    def put(self, results: Mapping[str, bytes]) -> None:
        self._run("INSERT OR REPLACE INTO replies VALUES (?, ?)", list(results.items()))

    def _run(self, query: str, values: Sequence[Sequence[str | bytes]]) -> list[tuple[str, bytes]]:
        path = home() / "replies.db"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as file:
                file.execute("CREATE TABLE IF NOT EXISTS replies (key PRIMARY KEY, value)")
                return [row for one in values for row in file.execute(query, one)]
        except (sqlite3.Error, OSError) as error:
            advice = "Delete it, or set ENTAILGRAPH_HOME to another folder."
            raise ModelError(f"{path} cannot keep replies ({error}). {advice}") from error


@dataclass(frozen=True)
class LlmEngine:
    model: LanguageModel

    @property
    def identity(self) -> str:
        return f"llm {self.model.name}"

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]:
        asked = [pair for pair in pairs if canonical(pair.text) != canonical(pair.hypothesis)]
        questions = [
            Question(_INSTRUCTION, {"text": pair.text, "hypothesis": pair.hypothesis}, _Verdict)
            for pair in asked
        ]
        replies = self.model.ask("Judging pairs", questions, _Verdicts())
        found = {
            pair: self._judgment(**reply) if reply else _NO_REPLY
            for pair, reply in zip(asked, replies, strict=True)
        }
        return [found.get(pair, SAME_WORDING) for pair in pairs]

    def _judgment(self, label: str, sure: bool) -> Judgment:
        scores = dict.fromkeys(LABELS, (1 - _CHANCES[sure]) / 2) | {label: _CHANCES[sure]}
        return Judgment(label, scores, {"model": self.model.name, "sure": sure})


@dataclass(frozen=True)
class Rehearsal:
    """Notes the pairs that a job asks about, and gives the judgments that it has."""

    identity: str
    judged: dict[Pair, Judgment] = field(default_factory=dict)
    asked: list[Pair] = field(default_factory=list)

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]:
        bare = [Pair(pair.text, pair.hypothesis) for pair in pairs]
        self.asked.extend(pair for pair in bare if pair not in self.judged)
        return [self.judged.get(pair, _NO_REPLY) for pair in bare]
