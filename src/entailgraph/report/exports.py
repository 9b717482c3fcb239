"""Writes a project in the format of a file's extension."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from entailgraph.errors import InputError
from entailgraph.project.project import Project
from entailgraph.report import graphs
from entailgraph.report.contents import Report, shareable, without_hidden

_WRITERS: dict[str, Callable[[Report, Path], None]] = {
    ".json": graphs.write_json,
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
) -> None:
    """The file appears whole or not at all, and never in the place of a project."""
    suffix = path.suffix.lower()
    if suffix not in _WRITERS:
        raise InputError(f"{path} has no known extension. Use one of {', '.join(_WRITERS)}.")
    report = shareable(project, mask=mask, columns=columns)
    if suffix != ".json":
        report = without_hidden(report)
    if project.path and path.exists() and path.samefile(project.path):
        raise InputError(f"{path} is the project itself. Choose another file with -o.")
    with TemporaryDirectory(dir=path.parent, prefix=".entailgraph-") as folder:
        draft = Path(folder, path.name)
        _WRITERS[suffix](report, draft)
        os.replace(draft, path)  # noqa: PTH105
