"""Writes a project in the format of a file's extension."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.graph.model import Node
from entailgraph.outputs import check_output, replacing
from entailgraph.project.project import Project
from entailgraph.report import drawing, earlier, graphs, registry, spreadsheets, webpage
from entailgraph.report.brief import write_brief
from entailgraph.report.by_question import narrowed
from entailgraph.report.contents import Report, shareable, without_hidden

logger = logging.getLogger(__name__)

_WHOLE: dict[str, Callable[[Report, Path], None]] = {
    ".html": webpage.write_html,
    ".xlsx": spreadsheets.write_xlsx,
    ".json": graphs.write_json,
}
_WHOLE_OR_NODE: dict[str, Callable[[Report, Path, Node | None], None]] = {
    ".csv": spreadsheets.write_csv,
    ".svg": drawing.write_svg,
    ".graphml": graphs.write_graphml,
    ".dot": graphs.write_dot,
}


def write_export(
    project: Project,
    path: Path,
    *,
    mask: bool = True,
    node: str | None = None,
    columns: Sequence[str] | None = None,
    table: str | None = None,
    question: str | None = None,
    brief: bool = False,
    force: bool = False,
) -> None:
    """The file appears whole or not at all, and never in the place of a project."""
    suffix = path.suffix.lower()
    _check(path, suffix, node)
    if brief and suffix != ".html":
        raise InputError(f"--brief writes a page to print. End {path} in .html.")
    if table is not None:
        table = registry.table_name(table)
        _check_table(path, table, node, question, force=force)
    sources, is_ours = earlier.sources_of(project, path), earlier.RECOGNISERS.get(suffix)
    check_output(path, force=force, sources=sources, is_ours=is_ours)
    centre = None if node is None else project.node(node)
    if centre and centre.hidden:
        raise InputError(f"{centre.id} is hidden. Run `entailgraph edit PROJECT unhide` first.")
    report = shareable(project, mask=mask, columns=columns, is_wide=table == "coded")
    if question is not None:
        report = narrowed(report, project, question)
        if centre and centre.id not in report.graph.nodes:
            raise InputError(f"No answer to {report.question!r} says {centre.id}.")
    if suffix != ".json":
        report = without_hidden(report)
    write = write_brief if brief else _WHOLE.get(suffix) or partial(_with_node, suffix, centre)
    if table is not None:
        write = partial(_one_table, suffix, table)
    if table == "codebook" and report.codebook != project.codebook:
        logger.warning("Masking changed some themes, which may count otherwise. See --no-mask.")
    with replacing(path) as draft:
        write(report, draft)


def _one_table(suffix: str, name: str, report: Report, path: Path) -> None:
    table = registry.one_table(report, name)
    if suffix == ".csv":
        spreadsheets.write_table(table, path)
    else:
        spreadsheets.write_sheets({name: table}, path)


def _check_table(
    path: Path, table: str, node: str | None, question: str | None, *, force: bool
) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"--table writes .csv or .xlsx, and {path} is neither.")
    if node is not None:
        raise InputError("Pass either --table or --node. With --node, a .csv file has its quotes.")
    if table == "codebook" and question is not None:
        raise InputError("A codebook is for all the questions. Leave out --question.")
    is_filled = path.suffix.lower() == ".csv" and path.is_file() and path.stat().st_size
    if table == "codebook" and is_filled and not force:
        raise InputError(
            f"{path} exists, and may have been edited. Choose another name, or pass --force to"
            " replace it."
        )


def _with_node(suffix: str, centre: Node | None, report: Report, path: Path) -> None:
    _WHOLE_OR_NODE[suffix](report, path, centre and report.graph.nodes[centre.id])


def _check(path: Path, suffix: str, node: str | None) -> None:
    if suffix not in (known := (*_WHOLE, *_WHOLE_OR_NODE)):
        raise InputError(f"{path} has no known extension. End it in one of {', '.join(known)}.")
    if node is not None and suffix in _WHOLE:
        raise InputError(
            f"A {suffix} file holds the whole project. --node goes with"
            f" {', '.join(_WHOLE_OR_NODE)}."
        )
