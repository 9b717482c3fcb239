"""Every table by its name."""

from collections.abc import Callable

from entailgraph.errors import InputError
from entailgraph.report import findings, tables
from entailgraph.report.coded import coded
from entailgraph.report.contents import Report
from entailgraph.report.tables import Sheet

_Maker = Callable[[Report], Sheet]


def marked(table: Sheet, report: Report) -> Sheet:
    """A table of themes' members or figures gains a column once some are model-reviewed."""
    nodes, header = report.graph.nodes, table.header
    reviewed = {key for key, node in nodes.items() if node.by_model}
    if not reviewed:
        return table
    at = header.index("statement") - 1 if "statement" in header[:3] else None
    name = "review_status" + " (themes)" * ("review_status" in header)
    rows = ((*row, "model-reviewed" * (at is None or row[at] in reviewed)) for row in table.rows)
    return Sheet((*header, name), list(rows))


def _marking(make: _Maker) -> _Maker:
    return lambda report: marked(make(report), report)


_UNMARKED = ("summary", "statements", "ratings", "topics", "codebook", "edges", "rows")
TABLES: dict[str, _Maker] = {
    make.__name__: make if make.__name__ in _UNMARKED else _marking(make)
    for make in (
        *(tables.summary, findings.questions, findings.drivers, findings.ratings),
        *(findings.trends, findings.group_trends, findings.groups, tables.topics, coded),
        *(tables.codebook, tables.quotes, tables.statements, tables.edges),
        *(tables.interactions, tables.rows),
    )
}
NEEDS = {
    "questions": "a build with --question, or with several --text columns",
    "drivers": "a theme with two ratings. Name their column with `build --rating`",
    "ratings": "ratings that differ. Name their column with `build --rating`",
    "trends": "dates from two days or more, and a statement with five interactions",
    "group_trends": "trends, and a column with groups that are there before and lately",
    "groups": "a theme, and a column that sorts people into groups. Name one with --column",
}
"""The tables that only some projects have."""


def table_name(name: str) -> str:
    if (known := name.strip().lower().replace("-", "_")) not in TABLES:
        raise InputError(f"There is no table {name!r}. Choose from {', '.join(TABLES)}.")
    return known


def one_table(report: Report, name: str) -> Sheet:
    table = TABLES[name](report)
    if not table.rows and name in NEEDS:
        raise InputError(f"The table {name} would be empty. It needs {NEEDS[name]}.")
    return table


def filled_tables(report: Report) -> dict[str, Sheet]:
    made = {name: make(report) for name, make in TABLES.items()}
    return {name: table for name, table in made.items() if table.rows or name not in NEEDS}
