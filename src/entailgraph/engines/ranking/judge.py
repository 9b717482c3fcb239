"""The engine that a ranker asks about the few labels that are still in doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from entailgraph.engines.checking import judge_all
from entailgraph.engines.protocol import Engine, Pair
from entailgraph.engines.registry import EngineChoice, load_engine
from entailgraph.errors import InputError

NO_ENGINE = "none"


@dataclass(frozen=True)
class Judge:
    """An engine, with the name that a learned folder finds it by again."""

    name: str | None
    engine: Engine | None

    @classmethod
    def of(cls, choice: EngineChoice) -> "Judge":
        if not isinstance(choice, str | Path):
            return cls(None, choice)
        if str(choice).lower() == NO_ENGINE:
            return cls(NO_ENGINE, None)
        engine = load_engine(choice)
        is_path = Path(choice).is_file() or any(
            (Path(choice) / name).is_file() for name in ("engine.json", "config.json")
        )
        return cls(str(Path(choice).resolve() if is_path else choice), engine)

    @classmethod
    def stored(cls, name: str | None, instead: EngineChoice | None) -> "Judge":
        if choice := instead or name:
            return cls.of(choice)
        raise InputError("This folder was learned with an engine object. Pass engine= to load it.")

    def chances(self, pairs: Sequence[Pair]) -> list[float]:
        """The probability that each pair is an entailment."""
        judgments = judge_all(self.engine, pairs) if self.engine and pairs else []
        return [judgment.scores.get("entailment", 0.0) for judgment in judgments]

    def warm_up(self, languages: Iterable[str]) -> None:
        # An estimate of 0 is too open for the feedback engine to skip the reading.
        self.chances([Pair("a b", "c d", language, 0.0) for language in languages])
        self.chances([Pair("a b", "c d", language) for language in languages])
