"""A row for each interaction and a 0/1 column for each theme, for a pivot table or for R."""

from collections import Counter

from entailgraph.report.by_question import questions_of
from entailgraph.report.contents import Report
from entailgraph.report.tables import Sheet, details, summary_nodes

_OWN = ("id", "text", "skipped", "date", "rating")


def coded(report: Report) -> Sheet:
    nodes, rows = summary_nodes(report), report.interactions.values()
    uses = Counter(node.label for node in nodes)
    labels = _apart(
        [one.label if uses[one.label] == 1 else f"{one.label} ({one.kind})" for one in nodes],
        set(_OWN),
        "theme",
    )
    questions = questions_of(report) if any(len(row.questions) > 1 for row in rows) else []
    taken = {*_OWN, *labels}
    names = [*_apart(list(report.columns), taken, "column"), *_apart(questions, taken, "question")]
    members = [set(node.interactions) for node in nodes]
    return Sheet(
        (*_OWN, *names, *labels),
        [
            (
                *(row.id, row.text, row.skipped, *details(report, row)),
                *("\n".join(a.text for a in row.answers if a.question == q) for q in questions),
                *(int(row.id in some) for some in members),
            )
            for row in rows
        ],
    )


def _apart(names: list[str], taken: set[str], what: str) -> list[str]:
    """Each under a name of its own, which is added to `taken`."""
    found = []
    for name in names:
        while name in taken:
            name += f" ({what})"
        taken.add(name)
        found.append(name)
    return found
