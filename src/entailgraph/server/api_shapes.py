"""What the HTTP API takes and returns, with the limits that it states and enforces."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from entailgraph.matching.matcher import Suggestions
from entailgraph.questions import asker

MOST_ITEMS = 64
MOST_CHARACTERS = 20_000
MOST_IN_A_QUESTION = asker.MOST_CHARACTERS

Text = Annotated[str, Field(max_length=MOST_CHARACTERS, pattern=r"\S")]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lang: Literal["en", "de", "it"] | None = Field(None, description="Detected by default.")


def _example(**body: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})


class Pair(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Text
    hypothesis: Text


class CheckRequest(_Request):
    """Either `text` with `hypothesis`, or `pairs`."""

    model_config = _example(text="The coffee was cold.", hypothesis="The coffee was not hot.")

    text: Text | None = None
    hypothesis: Text | None = None
    pairs: list[Pair] | None = Field(None, max_length=MOST_ITEMS)

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        given = (self.text is not None, self.hypothesis is not None, self.pairs is not None)
        if given not in ((True, True, False), (False, False, True)):
            raise ValueError("give either text and hypothesis, or pairs")
        return self


class MatchRequest(_Request):
    """Either `text`, or `texts`."""

    model_config = _example(text="I was charged twice this month.")

    text: Text | None = None
    texts: list[Text] | None = Field(None, max_length=MOST_ITEMS)
    top: int = Field(3, ge=1, le=100, description="The most issues to suggest.")
    always: bool = Field(False, description="List the nearest issues even where none fits.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either text or texts")
        return self


class AskRequest(_Request):
    model_config = _example(question="What's the address of Astra?")

    question: str = Field(max_length=MOST_IN_A_QUESTION, pattern=r"\S")
    today: date | None = Field(
        None, ge=date(1900, 1, 1), le=date(9000, 1, 1), description="What 'tonight' counts from."
    )


class Checked(BaseModel):
    label: str
    confidence: float
    evidence: dict[str, Any]


class CheckedBatch(BaseModel):
    results: list[Checked]


class MatchedBatch(BaseModel):
    results: list[Suggestions]


class Health(BaseModel):
    jobs: list[str]
    needs_token: bool
    limits: dict[str, int]


class Failure(BaseModel):
    error: str
