"""An interaction as it was read, and the choices that steer the reading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from entailgraph.language.tables import table_for
from entailgraph.sources.files import checked_text


@dataclass(frozen=True)
class Response:
    """The part of an interaction's text that answers one question."""

    question: str
    start: int
    text: str

    def holds(self, spans: Sequence[tuple[int, int]]) -> bool:
        return any(start < self.start + len(self.text) and end > self.start for start, end in spans)


@dataclass(frozen=True)
class Interaction:
    """One e-mail, post, chat, call or respondent."""

    id: str
    """Empty until a project or a command gives one to a row that came without."""
    text: str
    origin: str
    """Its file and row."""
    date: str = ""
    """YYYY-MM-DD, or empty."""
    topic: str = ""
    rating: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    language: str = ""
    skipped: str = ""
    """Why it is not in the graph."""
    questions: tuple[tuple[int, str], ...] = ()
    """In a survey: where each answer starts in the text, and its question."""
    non_answers: tuple[int, ...] = ()
    """The starts of the answers that say nothing, as a project's last build found."""

    @property
    def answers(self) -> list[Response]:
        """Outside a survey, the whole text is one answer to no question."""
        questions = self.questions or ((0, ""),)
        ends = [*(start for start, _ in questions[1:]), len(self.text)]
        return [
            Response(question, start, self.text[start:end].removesuffix("\n\n"))
            for (start, question), end in zip(questions, ends, strict=True)
        ]


@dataclass(frozen=True)
class Reading:
    """How to read sources. What is left out is worked out from the file, or asked for."""

    text: tuple[str, ...] = ()
    id: str | None = None
    date: str | None = None
    topic: str | None = None
    rating: str | None = None
    question: str | None = None
    """The column of questions, in a file with a row for each answer."""
    speakers: tuple[str, ...] = ()
    agents: tuple[str, ...] = ()
    day_first: bool | None = None
    sheet: str | None = None
    has_header: bool = True
    reads_dates: bool = True
    language: str | None = None
    speech_model: str | None = None
    customer_only: bool = False
    """Confirms that recordings with one channel hold no agent."""
    clean: bool = True
    """Whether to take out markup, quoted replies, signatures and the lines of forms."""
    is_feedback: bool = True
    """False where any text will do: cells then stay as written, and nobody is asked who speaks
    in a recording with one channel."""

    @classmethod
    def from_options(cls, *, lang: str | None = None, **options: Any) -> "Reading":
        """From keyword arguments, where one name may stand for a tuple of one."""
        for several in ("text", "speakers", "agents"):
            names = options.get(several) or ()
            options[several] = (names,) if isinstance(names, str) else tuple(names)
        is_named = lang and lang != "auto"
        return cls(language=table_for(lang).code if lang and is_named else None, **options)


@dataclass(frozen=True)
class Source:
    """What one file or folder held, and what was decided on the way."""

    name: str
    interactions: list[Interaction]
    choices: dict[str, str] = field(default_factory=dict)
    options: frozenset[str] = frozenset()
    """The fields of `Reading` that have a say in how it is read."""
    speakers: frozenset[str] = frozenset()
    """Everyone who writes or speaks in it, on either side."""

    @classmethod
    def of_file(cls, path: Path, text: str, date: str = "") -> "Source":
        """A file that is one interaction."""
        text = checked_text(text, str(path))
        return cls(str(path), [Interaction("", text, str(path), date, columns={"file": path.name})])
