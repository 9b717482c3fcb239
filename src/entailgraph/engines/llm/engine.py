"""Entailment as a language model judges it, one call a pair."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Literal

from entailgraph.engines.llm.model import LanguageModel
from entailgraph.engines.llm.prompt import Prompt, Reply
from entailgraph.engines.neural import SAME_WORDING
from entailgraph.engines.protocol import LABELS, Judgment, Pair
from entailgraph.models.pipelines import home
from entailgraph.runtime.database import Database, FileFormat
from entailgraph.runtime.stored_cache import StoredCache
from entailgraph.runtime.texts import canonical

_INSTRUCTION = """Decide whether the hypothesis follows from the text.
entailment: whoever says the text would agree with the hypothesis.
contradiction: the text and the hypothesis cannot both be true.
unknown: the hypothesis adds something that the text does not say.
The reply's form is {"label": "entailment" | "contradiction" | "unknown", "sure": true | false}."""
# The model states no probability, so these stand for its two degrees of sureness.
_CHANCES = {True: 0.9, False: 0.6}
_NO_REPLY = Judgment("unknown", dict.fromkeys(LABELS, 1 / 3), {"unusable_reply": True})
_REPLIES = FileFormat(
    "a file of replies",
    0,
    [
        "CREATE TABLE IF NOT EXISTS replies (key PRIMARY KEY, value);"
        " ALTER TABLE replies RENAME TO cache"
    ],
    "PRAGMA busy_timeout = 60000",
)


class _Verdict(Reply):
    label: Literal["entailment", "contradiction", "unknown"]
    sure: bool


@dataclass(frozen=True)
class LlmEngine:
    model: LanguageModel

    @property
    def identity(self) -> str:
        return f"llm {self.model.name}"

    def judge(self, pairs: Sequence[Pair]) -> list[Judgment]:
        asked = [pair for pair in pairs if canonical(pair.text) != canonical(pair.hypothesis)]
        questions = [
            Prompt(_INSTRUCTION, {"text": pair.text, "hypothesis": pair.hypothesis}, _Verdict)
            for pair in asked
        ]
        # In the user's cache folder, since `check` and `link` have no project. It holds no text.
        home().mkdir(parents=True, exist_ok=True)
        with closing(Database(home() / "replies.db", _REPLIES)) as kept:
            replies = self.model.ask("Judging pairs", questions, StoredCache(kept))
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
