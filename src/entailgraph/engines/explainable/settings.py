"""What a TOML file can say about an engine. Training returns the same, with what it learned."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from entailgraph.errors import InputError
from entailgraph.sources.files import read_text

Cost = Annotated[float, Field(ge=0, le=1e6, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1)]
Finite = Annotated[float, Field(allow_inf_nan=False)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PipelineSettings(Section):
    name: str = "spacy"
    en: str | None = None
    de: str | None = None
    it: str | None = None


class WordClasses(Section):
    """What a word of each class weighs."""

    name: Cost = 1.5
    number: Cost = 1.5
    noun: Cost = 1.0
    verb: Cost = 1.0
    modifier: Cost = 1.0
    function: Cost = 0.05


class CostRule(Section):
    """Sets the cost of one operation on one word."""

    operation: Literal["insert", "delete", "substitute"]
    word: str
    by: str | None = None
    cost: Cost


class Costs(Section):
    """Each operation's cost, as a multiple of the word's weight."""

    delete: Cost = 0.005
    insert: Cost = 1.0
    substitute: Cost = 1.0
    reinsert: Share = 1.0
    """The share of an insertion's cost that is paid when the text has the word elsewhere."""
    weighting: Literal["fixed", "idf"] = "fixed"
    trust: Share = 1.0
    """How much of a rule's probability is taken off a substitution's cost."""
    classes: WordClasses = WordClasses()
    rules: tuple[CostRule, ...] = ()


class Decision(Section):
    """Labels from the nearest to the farthest, and the distances between them."""

    labels: tuple[Literal["entailment", "contradiction", "unknown"], ...] = ()
    thresholds: tuple[Finite, ...] = ()
    softness: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 0.08


class Training(Section):
    costs: bool = True
    """Whether to learn costs as well as thresholds."""
    population: Annotated[int, Field(ge=5, le=1000)] = 20
    generations: Annotated[int, Field(ge=1, le=10_000)] = 25
    seed: Annotated[int, Field(ge=0)] = 0


class Settings(Section):
    engine: str
    pipeline: PipelineSettings = PipelineSettings()
    analysis: str | None = None
    knowledge: tuple[str, ...] = ("wordnet", "builtin", "spelling", "neighbours")
    algorithm: Literal["tokens", "tree", "overlap", "lcs", "rouge"] | None = None
    costs: Costs = Costs()
    phenomena: dict[Literal["negation", "antonym", "modality", "number"], Cost] = {
        "negation": 0.6,
        "antonym": 0.6,
        "modality": 0.4,
        "number": 0.6,
    }
    steps: dict[str, Cost] = {}
    components: tuple[str, ...] = ()
    decision: Decision = Decision()
    training: Training = Training()
    options: dict[str, dict[str, Any]] = {}
    """Keyword arguments for each plug-in, by its name."""
    frequencies: dict[str, Cost] = {}
    """Each lemma's inverse document frequency. Training fills it for the weighting "idf"."""


def read_settings(path: Path) -> Settings:
    text = read_text(path)
    try:
        return checked_settings(tomllib.loads(text), path, text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from error


def checked_settings(values: Mapping[str, Any], path: Path, text: str = "") -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        fault = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
    keys = [key for key in fault["loc"] if isinstance(key, str) and key != "[key]"] or ["settings"]
    line = re.search(rf"^[^#\n]*?\b{re.escape(keys[-1])}\s*[=\].]", text, re.MULTILINE)
    place = f"{path}, line {text.count(chr(10), 0, line.end()) + 1}" if line else str(path)
    name = ".".join(keys)
    if fault["type"] == "extra_forbidden":
        choices = ", ".join(_section(keys[:-1]).model_fields)
        raise InputError(f"{place} has the unknown key {name!r}. Choose from: {choices}.")
    if fault["type"] == "missing":
        raise InputError(f"{path} needs the key {name!r}.")
    advice = fault["msg"].replace("Input", "It").replace("tuple", "list")
    raise InputError(f"{place}: {name} is {fault['input']!r}. {advice}.")


def _section(keys: list[str]) -> type[BaseModel]:
    section: Any = Settings
    for key in keys:
        annotation = section.model_fields[key].annotation
        section = (get_args(annotation) or [annotation])[0]
    return section  # type: ignore[no-any-return]
