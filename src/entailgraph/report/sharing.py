"""A report that may be passed on: the one place where text is masked and columns are left out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from entailgraph.graph.model import Graph, Node
from entailgraph.language.privacy.masking import masked
from entailgraph.language.privacy.redaction import Redactor
from entailgraph.project.project import Project
from entailgraph.report.aliases import aliases_for
from entailgraph.report.by_question import narrowed
from entailgraph.report.columns import chosen_columns, wide_columns
from entailgraph.report.contents import Report, title_of, without_hidden
from entailgraph.report.saved_tags import tagging_executor
from entailgraph.runtime.executor import Executor
from entailgraph.sources.interaction import Interaction
from entailgraph.themes.theme import Theme

_MOST_WORDS_IN_A_VALUE = 4
_PLACE = re.compile(r"\b(?:row|line|message|item|record) [\d,]+$")


def shareable(
    project: Project,
    mask: bool = True,
    columns: Sequence[str] | None = None,
    question: str | None = None,
    *,
    is_wide: bool = False,
    keeps_hidden: bool = False,
) -> Report:
    """Without file names and personal data. With `is_wide`, columns that are no groups stay."""
    with tagging_executor(project.path) as executor:
        if is_wide and columns is None:
            kept = wide_columns(project.interactions.values(), executor, mask=mask)
        else:
            kept = chosen_columns(project.interactions.values(), columns, executor)
        rows = {
            key: replace(
                row,
                origin="".join(_PLACE.findall(row.origin)),
                columns={name: row.columns.get(name, "") for name in kept},
            )
            for key, row in project.interactions.items()
        }
        scale, themes = project.rating_scale, project.codebook
        report = Report(title_of(project), project.graph, rows, kept, mask, scale, themes)
        report = _masked(report, executor) if mask else report
    report = report if question is None else narrowed(report, project, question)
    return report if keeps_hidden else without_hidden(report)


def _masked(report: Report, executor: Executor) -> Report:
    rows = list(report.interactions.values())
    redactor = Redactor((row.text for row in rows), executor)
    values = {value for row in rows for value in row.columns.values()}
    # A column of names is only here because it was asked for, as one to group by.
    prose = {value for value in values if len(value.split()) > _MOST_WORDS_IN_A_VALUE}
    redactor.read({report.title, *prose, *(row.topic for row in rows)})
    cells = {value: redactor.text(value) if value in prose else masked(value) for value in values}
    aliases = aliases_for({row.id for row in rows}, redactor)
    clean = cache(redactor.text)
    questions = _questions(rows, redactor)
    cleaned = [
        replace(
            row,
            id=aliases.get(row.id, row.id),
            text=clean(row.text),
            topic=clean(row.topic),
            questions=tuple((start, questions[one]) for start, one in row.questions),
            columns={name: cells[value] for name, value in row.columns.items()},
        )
        for row in rows
    ]
    texts = {row.id: row.text for row in rows}
    graph = _with_masked_labels(report.graph, texts, redactor)
    themes = report.codebook.items()
    return replace(
        report,
        codebook={key: _theme(one, graph.nodes[key], texts, redactor) for key, one in themes},
        title=clean(report.title),
        graph=_with_aliases(graph, aliases) if aliases else graph,
        interactions={row.id: row for row in cleaned},
    )


def _theme(theme: Theme, node: Node, texts: Mapping[str, str], redactor: Redactor) -> Theme:
    sources = {texts[key] for key in node.interactions}
    own = (theme.statement, theme.description, *theme.examples)
    statement, description, *examples = redactor.labels([(text, sources) for text in own])
    return replace(
        theme,
        statement=statement,
        description=description,
        examples=tuple(examples),
        shown_as=node.label,
    )


def _questions(rows: Sequence[Interaction], redactor: Redactor) -> dict[str, str]:
    """Two questions that differ only in a name stay two."""
    asked = dict.fromkeys(question for row in rows for _, question in row.questions)
    redactor.read(filter(None, asked))
    found: dict[str, str] = {}
    for number, question in enumerate(asked, 1):
        text = question and redactor.text(question)
        found[question] = f"{text} ({number})" if text in found.values() else text
    return found


def _with_masked_labels(graph: Graph, texts: Mapping[str, str], redactor: Redactor) -> Graph:
    wordings: list[tuple[str, set[str]]] = []
    for node in graph.nodes.values():
        sources = {texts[mention.interaction] for mention in node.mentions}
        wordings += [(text, sources) for text in (node.label, *node.statements)]
    results = iter(redactor.labels(wordings))
    nodes = {
        key: replace(
            node, label=next(results), statements=tuple(next(results) for _ in node.statements)
        )
        for key, node in graph.nodes.items()
    }
    for key, node in graph.nodes.items():
        # A codebook without codes has its statements for codes.
        if node.code and node.code == node.statements[0]:
            nodes[key] = replace(nodes[key], code=nodes[key].statements[0])
    labels = {node.label: nodes[key].label for key, node in graph.nodes.items()}
    redactor.read(topic.label for topic in graph.topics if topic.label not in labels)
    topics = tuple(
        replace(topic, label=labels.get(topic.label) or redactor.text(topic.label))
        for topic in graph.topics
    )
    return replace(graph, nodes=nodes, topics=topics)


def _with_aliases(graph: Graph, aliases: Mapping[str, str]) -> Graph:
    def renamed(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(aliases.get(one, one) for one in ids)

    nodes = {
        key: replace(
            node,
            interactions=renamed(node.interactions),
            mentions=tuple(
                replace(one, interaction=aliases.get(one.interaction, one.interaction))
                for one in node.mentions
            ),
        )
        for key, node in graph.nodes.items()
    }
    topics = tuple(replace(one, interactions=renamed(one.interactions)) for one in graph.topics)
    return replace(graph, nodes=nodes, topics=topics)
