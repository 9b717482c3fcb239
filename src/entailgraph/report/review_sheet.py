"""Rows to review, as a spreadsheet that `review import` takes back."""

from collections.abc import Sequence
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.graph.model import Graph
from entailgraph.project.answers import UNANSWERED, theme_names
from entailgraph.project.project import Project
from entailgraph.report import spreadsheets
from entailgraph.report.overwriting import sources_of
from entailgraph.report.tables import Sheet
from entailgraph.runtime.outputs import check_output, replacing, starts_with
from entailgraph.runtime.texts import canonical
from entailgraph.sources.table_files import read_table

_HEADER = ("id", "text", "suggested", "codes")
_THEMES = ("write", "statement", "kind", "count")


def write_sheet(project: Project, ids: Sequence[str], path: Path, *, force: bool = False) -> None:
    """Nothing is masked. The themes go on a second sheet, or beside a CSV file in another."""
    if (suffix := path.suffix.lower()) not in (".csv", ".xlsx"):
        raise InputError(f"A review sheet ends in .csv or .xlsx, and {path} does not.")
    check_output(path, force=force, sources=sources_of(project, path))
    if not force and path.exists() and path.stat().st_size and not _is_unanswered(path):
        raise InputError(
            f"{path} exists, and may hold answers. Choose another name, or pass --force to"
            " replace it."
        )
    graph, names = project.graph, _names(project.graph)
    rows = _rows(project, ids, names)
    themes = Sheet(_THEMES, [(names[n.id], n.label, n.kind, n.count) for n in graph.themes])
    if suffix == ".xlsx":
        with replacing(path) as draft:
            spreadsheets.write_sheets({"review": rows, "themes": themes}, draft, is_export=False)
        return
    beside = path.with_suffix(".themes.csv")
    is_ours = starts_with('\ufeff"write","statement",'.encode())
    check_output(beside, force=force, sources=sources_of(project, beside), is_ours=is_ours)
    with replacing(path) as draft, replacing(beside) as second:
        spreadsheets.write_table(rows, draft)
        spreadsheets.write_table(themes, second)


def _rows(project: Project, ids: Sequence[str], names: dict[str, str]) -> Sheet:
    rows = [project.interactions[key] for key in ids]
    members = {name: set(project.graph.nodes[key].interactions) for key, name in names.items()}
    # "Parking" cannot be coded without its question.
    is_survey = any(row.questions for row in rows)
    return Sheet(
        (*_HEADER, *["questions"] * is_survey),
        [
            (
                *(row.id, row.text, ";".join(n for n, some in members.items() if row.id in some)),
                UNANSWERED,
                *["\n\n".join(question for _, question in row.questions)] * is_survey,
            )
            for row in rows
        ],
    )


def _names(graph: Graph) -> dict[str, str]:
    """For each theme, the plainest name that is read back as that theme alone."""
    named, names = theme_names(graph), {}
    for node in graph.themes:
        name = node.code or node.label
        usable = (
            one
            for one in (name, f"{name}|{node.kind}")
            if [other.id for other in named.get(canonical(one), [])] == [node.id]
            and canonical(one) not in ("ok", UNANSWERED)
            and ";" not in one
            and spreadsheets.inert(one) == one
        )
        names[node.id] = next(usable, node.id)
    return names


def _is_unanswered(path: Path) -> bool:
    """Whether it is a review sheet with nothing added to it."""
    try:
        table = read_table(path, ("id", "codes"))
    except InputError:
        return False
    is_sheet = set(table.columns) - {"questions"} == set(_HEADER)
    return is_sheet and all(row["codes"] == UNANSWERED for row in table.rows)
