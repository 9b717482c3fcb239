"""A project as a file in the format of its extension, or as pandas DataFrames."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.errors import InputError
from entailgraph.project.project import Project
from entailgraph.report import drawing, graphs, registry, spreadsheets, webpage
from entailgraph.report.brief import write_brief
from entailgraph.report.overwriting import RECOGNISERS, sources_of
from entailgraph.report.sharing import shareable
from entailgraph.runtime.outputs import check_output, replacing

if TYPE_CHECKING:
    from pandas import DataFrame

logger = logging.getLogger(__name__)

_WRITERS: dict[str, Callable[..., None]] = {
    ".html": webpage.write_html,
    ".xlsx": spreadsheets.write_xlsx,
    ".json": graphs.write_json,
    ".csv": spreadsheets.write_csv,
    ".svg": drawing.write_svg,
    ".graphml": graphs.write_graphml,
    ".dot": graphs.write_dot,
}
_WITH_NODE = (".csv", ".svg", ".graphml", ".dot")
_ROW_TYPES = {"date": "datetime64[s]", "rating": "float"}
_FIGURE_TYPES = {
    "since": "datetime64[s]",
    **dict.fromkeys(("mean_rating", "nps", "nps_effect", "change_within", "p_within"), "float"),
    **dict.fromkeys(("estimate", "low", "high"), "Int64"),
}


def export(
    project: Project,
    path: str | os.PathLike[str],
    *,
    mask: bool = True,
    node: str | None = None,
    columns: Sequence[str] | None = None,
    table: str | None = None,
    question: str | None = None,
    brief: bool = False,
    force: bool = False,
) -> None:
    """Write the graph in the format of the path's extension, or one `table` as CSV or XLSX.

    `brief` makes the HTML one page to print. The file appears whole or not at all. Only `force`
    replaces a source, a read-only file, or a table that is not an earlier export.
    """
    path = Path(path)
    if (suffix := path.suffix.lower()) not in _WRITERS:
        raise InputError(f"{path} has no known extension. End it in one of {', '.join(_WRITERS)}.")
    if node is not None and suffix not in _WITH_NODE:
        formats = ", ".join(_WITH_NODE)
        raise InputError(f"A {suffix} file holds the whole project. --node goes with {formats}.")
    if brief and suffix != ".html":
        raise InputError(f"--brief writes a page to print. End {path} in .html.")
    if table is not None:
        table = registry.table_name(table)
        _check_table(path, table, node, question, force=force)
    is_ours = RECOGNISERS.get(suffix)
    check_output(path, force=force, sources=sources_of(project, path), is_ours=is_ours)
    centre = None if node is None else project.node(node)
    if centre and centre.hidden:
        raise InputError(f"{centre.id} is hidden. Run `entailgraph edit PROJECT unhide` first.")
    report = shareable(
        project, mask, columns, question, is_wide=table == "coded", keeps_hidden=suffix == ".json"
    )
    if centre and centre.id not in report.graph.nodes:
        raise InputError(f"No answer to {report.question!r} says {centre.id}.")
    if table == "codebook" and report.codebook != project.codebook:
        logger.warning("Masking changed some themes, which may count otherwise. See --no-mask.")
    with replacing(path) as draft:
        if table and suffix == ".csv":
            spreadsheets.write_table(registry.one_table(report, table), draft)
        elif table:
            spreadsheets.write_sheets({table: registry.one_table(report, table)}, draft)
        elif centre:
            _WRITERS[suffix](report, draft, report.graph.nodes[centre.id])
        else:
            (write_brief if brief else _WRITERS[suffix])(report, draft)


def to_frames(
    project: Project,
    *,
    mask: bool = True,
    columns: Sequence[str] | None = None,
    question: str | None = None,
) -> "dict[str, DataFrame]":
    """Every table of the workbook by its name. One that does not apply has no rows."""
    try:
        import pandas as pd
    except ImportError as error:
        raise InputError("DataFrames need pandas: pip install '.[frames]'") from error

    report = shareable(project, mask, columns, question)
    frames = {}
    for name, make in registry.TABLES.items():
        table = make(report)
        frame = pd.DataFrame(table.rows, columns=list(table.header))
        # In a table with the interactions' columns, any other name may be one of theirs.
        types = _ROW_TYPES if "rating" in frame else _FIGURE_TYPES
        frames[name] = frame.astype({key: kind for key, kind in types.items() if key in frame})
    return frames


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
