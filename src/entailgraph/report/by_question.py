"""A report of the answers to one question. Its base is those who answered it."""

from collections import Counter
from dataclasses import replace

from entailgraph.errors import InputError
from entailgraph.graph.model import Mention, Node, Rows
from entailgraph.graph.overlay import summed_up
from entailgraph.project.project import Project
from entailgraph.report.contents import Report
from entailgraph.sources.interaction import Interaction, Response
from entailgraph.sources.names import plain
from entailgraph.sources.table import listed

UNANSWERED = "no answer to this question"


def questions_of(source: Report | Project) -> list[str]:
    """In the order of their first answers."""
    asked = (question for row in source.interactions.values() for _, question in row.questions)
    return list(dict.fromkeys(filter(None, asked)))


def narrowed(report: Report, project: Project, name: str) -> Report:
    """The question is looked up in the project, since the report's may be masked."""
    questions = questions_of(project)
    shown = for_question(report, questions_of(report)[questions.index(_find(questions, name))])
    return replace(shown, title=f"{report.title}: {shown.question}")


def _find(questions: list[str], name: str) -> str:
    """A question by its wording, its number, or words that only it has."""
    if not questions:
        raise InputError(
            "This project has no questions. They come from `build` with --question, or with"
            " several --text columns."
        )
    found = (
        [one for one in questions if one == name]
        or [one for one in questions if plain(one) == plain(name)]
        or [one for at, one in enumerate(questions, 1) if str(at) == name]
        or [one for one in questions if plain(name) in plain(one)]
    )
    if len(found) != 1:
        problem = "Several questions match" if found else "No question matches"
        raise InputError(f"{problem} {name!r}. Choose from {listed(found or questions)}.")
    return found[0]


def for_question(report: Report, question: str) -> Report:
    """Estimates are of whole counts, so none is carried over."""
    graph = report.graph
    answers = {key: _answered(row) for key, row in report.interactions.items()}
    base = {key for key, some in answers.items() if any(a.question == question for a in some)}

    def is_inside(mention: Mention) -> bool:
        # A respondent whom an analyst included is quoted whole, which names no one question.
        holders = (one for one in answers[mention.interaction] if one.holds(mention.spans))
        return {one.question for one in holders} == {question}

    own = {key: tuple(filter(is_inside, node.mentions)) for key, node in graph.nodes.items()}
    nodes: dict[str, Node] = {}
    for key, node in graph.nodes.items():
        said = {mention.interaction for one in graph.below(key) for mention in own[one.id]}
        if said or node.code or node.pinned:
            members = tuple(one for one in node.interactions if one in said)
            nodes[key] = replace(node, interactions=members, mentions=own[key], estimate=None)
    themes = sorted((nodes[key] for key in graph.top if key in nodes), key=lambda one: -one.count)
    topics = [
        replace(topic, interactions=members)
        for topic in graph.topics
        if (members := tuple(one for one in topic.interactions if one in base))
    ]
    rows = {
        key: row if key in base or row.skipped else replace(row, skipped=UNANSWERED)
        for key, row in report.interactions.items()
    }
    skipped = Counter(row.skipped for row in rows.values() if row.skipped)
    shown = replace(
        graph,
        rows=Rows(len(base), dict(sorted(skipped.items()))),
        nodes=nodes,
        edges=tuple(one for one in graph.edges if one.source in nodes and one.target in nodes),
        top=tuple(node.id for node in themes),
        topics=summed_up(sorted(topics, key=lambda one: -len(one.interactions)), themes),
    )
    return replace(report, graph=shown, interactions=rows, question=question)


def _answered(row: Interaction) -> list[Response]:
    return [] if row.skipped else [one for one in row.answers if one.start not in row.non_answers]
