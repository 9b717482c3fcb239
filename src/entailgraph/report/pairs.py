"""A project's corrections as labelled pairs, in the CSV that `train` reads."""

import csv
from functools import partial
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.graph.corrections import as_pairs
from entailgraph.project.project import Project
from entailgraph.report.overwriting import sources_of
from entailgraph.runtime.outputs import check_output, replacing
from entailgraph.runtime.texts import canonical

_HEADER = ["text", "hypothesis", "label"]


def pair_rows(project: Project) -> list[list[str]]:
    # A leading space stops a spreadsheet from running the text, and engines ignore it.
    pairs, marks = as_pairs(project.corrections), ("=", "+", "-", "@")
    return [_HEADER, *([" " * cell.startswith(marks) + cell for cell in pair] for pair in pairs)]


def write_pairs(project: Project, path: Path, *, force: bool = False) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError(f"The pairs are written as CSV, so {path} must end in .csv.")
    is_ours = partial(_is_from, project)
    check_output(path, force=force, sources=sources_of(project, path), is_ours=is_ours)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(pair_rows(project))


def _is_from(project: Project, path: Path) -> bool:
    """Anyone's labelled pairs have our header, so the texts must be this project's too."""
    known = {canonical(text) for node in project.graph.nodes.values() for text in node.statements}
    known.update(cell.strip() for row in pair_rows(project) for cell in row)
    try:
        with path.open(encoding="utf-8", newline="") as file:
            rows = csv.reader(file)
            return next(rows) == _HEADER and all(
                len(row) == len(_HEADER) and {row[0].strip(), row[1].strip()} <= known
                for row in rows
            )
    except (UnicodeError, csv.Error):
        return False
