"""A project as pandas DataFrames."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from entailgraph.errors import InputError
from entailgraph.project.project import Project
from entailgraph.report.by_question import narrowed
from entailgraph.report.contents import shareable, without_hidden
from entailgraph.report.registry import TABLES

if TYPE_CHECKING:
    from pandas import DataFrame

_ROW_TYPES = {"date": "datetime64[s]", "rating": "float"}
_FIGURE_TYPES = {
    "since": "datetime64[s]",
    **dict.fromkeys(("mean_rating", "nps", "nps_effect", "change_within", "p_within"), "float"),
    **dict.fromkeys(("estimate", "low", "high"), "Int64"),
}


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
        raise InputError("DataFrames need pandas: pip install 'entailgraph[frames]'") from error

    report = shareable(project, mask=mask, columns=columns)
    report = without_hidden(report if question is None else narrowed(report, project, question))
    frames = {}
    for name, make in TABLES.items():
        table = make(report)
        frame = pd.DataFrame(table.rows, columns=list(table.header))
        # In a table with the interactions' columns, any other name may be one of theirs.
        types = _ROW_TYPES if "rating" in frame else _FIGURE_TYPES
        frames[name] = frame.astype({key: kind for key, kind in types.items() if key in frame})
    return frames
