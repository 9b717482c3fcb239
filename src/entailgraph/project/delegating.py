"""A language model answers the rows that wait for review."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from pydantic import Field, create_model
from sklearn.metrics import cohen_kappa_score

from entailgraph.engines.llm.model import LanguageModel
from entailgraph.engines.llm.prompt import Prompt, Reply
from entailgraph.errors import InputError, ModelError
from entailgraph.graph.model import Node
from entailgraph.graph.scorer import PairScorer
from entailgraph.project.answers import ReviewAnswer
from entailgraph.project.records import Contents
from entailgraph.project.reviewing import themes_to_review, to_review
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.estimating import LEAST_SAMPLE

# A call fits 4,096 tokens, beyond which some servers cut a prompt and say nothing.
_MOST_CHARACTERS, _MOST_THEMES = 5000, 80
# A small model that ticks nearly every theme would multiply the counts.
_LEAST_AGREEMENT = 0.25
_INSTRUCTION = """You code customer feedback. Read the numbered themes, and then the feedback.
List the number of every theme that the feedback states or clearly implies, and of no other.
A complaint never counts for praise, nor praise for a complaint. The list may be empty.
The reply's form is {"themes": [number, ...]}."""


def answers_of(
    model: LanguageModel, contents: Contents, scorer: PairScorer, rows: int
) -> dict[str, ReviewAnswer]:
    """A row with an unusable reply stays unanswered. The model is not told what was counted."""
    assert contents.shown
    if not (themes := themes_to_review(contents.shown)):
        raise InputError("The project has no theme to review. Pin one, or build with a codebook.")
    lists = [themes[at : at + _MOST_THEMES] for at in range(0, len(themes), _MOST_THEMES)]
    quoting = {_described(node, contents): _quoting(node, contents) for node in themes}
    asked = [
        (key, some, _question(part, whole, some, contents, quoting))
        for key in to_review(contents, scorer, rows, answered=contents.answers.keys())
        for part, whole in _parts(contents.interactions[key])
        for some in lists
    ]
    replies = model.ask("Reviewing", [one for *_, one in asked], scorer.executor.cache)
    made: dict[str, set[str]] = {key: set() for key, *_ in asked}
    for (key, some, _), reply in zip(asked, replies, strict=True):
        if reply is None:
            made.pop(key, None)
        elif key in made:
            made[key].update(some[number - 1].id for number in reply["themes"])
    if len(made) >= LEAST_SAMPLE and (kappa := _agreement(made, themes)) < _LEAST_AGREEMENT:
        raise ModelError(
            f"{model.name} agrees with the counts little more than chance would (kappa"
            f" {kappa:.2f}), so its answers were not applied. Try a larger model, or answer the"
            " rows yourself with `review next`."
        )
    ids = tuple(node.id for node in themes)
    return {key: ReviewAnswer(ids, tuple(sorted(own)), model.name) for key, own in made.items()}


def _agreement(made: dict[str, set[str]], themes: Sequence[Node]) -> float:
    """Cohen's kappa, which is 0 by chance and 1 where every row has the same themes."""
    counted = [(node.id, set(node.interactions)) for node in themes]
    pairs = [(theme in own, key in ids) for key, own in made.items() for theme, ids in counted]
    if all(answer == is_counted for answer, is_counted in pairs):
        return 1.0
    return float(cohen_kappa_score(*zip(*pairs, strict=True)))


def _question(
    part: str, whole: str, themes: Sequence[Node], contents: Contents, quoting: dict[str, list[str]]
) -> Prompt:
    numbered = {str(at): _described(node, contents) for at, node in enumerate(themes, 1)}
    numbers = list[Annotated[int, Field(ge=1, le=len(themes))]]
    reply = create_model("Themes", __base__=Reply, themes=(numbers, Field(max_length=len(themes))))
    sources = quoting | {part: [whole] * (part != whole)}
    return Prompt(_INSTRUCTION, {"themes": numbered, "feedback": part}, reply, sources)


def _described(node: Node, contents: Contents) -> str:
    """A label of the analyst's may be a short name, so the statement that was counted follows."""
    theme = contents.themes.get(node.id)
    own = (node.label, theme.statement, theme.description) if theme else (node.label,)
    return f"{node.kind}: {'; '.join(dict.fromkeys(filter(None, own)))}"


def _quoting(node: Node, contents: Contents) -> list[str]:
    """Some texts that a theme's statement may have been taken from."""
    texts = (contents.interactions[key].text for key in node.interactions)
    return list(islice((text for text in texts if node.label.lower() in text.lower()), 3))


def _parts(row: Interaction) -> Iterator[tuple[str, str]]:
    whole = "\n".join(
        f"Question: {one.question}\nAnswer: {one.text}" if one.question else one.text
        for one in row.answers
    ).strip()
    wrapper = textwrap.TextWrapper(_MOST_CHARACTERS, expand_tabs=False, replace_whitespace=False)
    return ((part, whole) for part in wrapper.wrap(whole))
