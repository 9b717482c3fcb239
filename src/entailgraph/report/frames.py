"""A project as pandas DataFrames."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from entailgraph.errors import InputError
from entailgraph.project.project import Project
from entailgraph.report.contents import shareable, without_hidden
from entailgraph.report.tables import TABLES

if TYPE_CHECKING:
    from pandas import DataFrame


def to_frames(
    project: Project, *, mask: bool = True, columns: Sequence[str] | None = None
) -> "dict[str, DataFrame]":
    """The workbook's tables: summary, topics, quotes, statements, edges, interactions and rows."""
    try:
        import pandas as pd
    except ImportError as error:
        raise InputError("DataFrames need pandas: pip install 'entailgraph[frames]'") from error

    report = without_hidden(shareable(project, mask=mask, columns=columns))
    frames = {}
    for name, make in TABLES.items():
        table = make(report)
        frame = pd.DataFrame(table.rows, columns=list(table.header))
        types = {"date": "datetime64[s]", "rating": float, "mean_rating": float}
        frames[name] = frame.astype({key: kind for key, kind in types.items() if key in frame})
    return frames
