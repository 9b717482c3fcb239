"""Writes a project in the format of a file's extension."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.graph.model import Node
from entailgraph.outputs import check_output, replacing
from entailgraph.project.project import Project
from entailgraph.report import drawing, earlier, graphs, spreadsheets, webpage
from entailgraph.report.contents import Report, shareable, without_hidden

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
    force: bool = False,
) -> None:
    """The file appears whole or not at all, and never in the place of a project."""
    suffix = path.suffix.lower()
    _check(path, suffix, node)
    sources, is_ours = earlier.sources_of(project, path), earlier.RECOGNISERS.get(suffix)
    check_output(path, force=force, sources=sources, is_ours=is_ours)
    centre = None if node is None else project.node(node)
    if centre and centre.hidden:
        raise InputError(f"{centre.id} is hidden. Run `entailgraph edit PROJECT unhide` first.")
    report = shareable(project, mask=mask, columns=columns)
    if suffix != ".json":
        report = without_hidden(report)
    write = _WHOLE.get(suffix) or partial(_with_node, suffix, centre)
    with replacing(path) as draft:
        write(report, draft)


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
