"""Tells a table that `export` wrote earlier from a user's own, and finds a project's sources."""

import re
import zipfile
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from entailgraph.project.project import Project
from entailgraph.report.spreadsheets import EXPORT_MARK
from entailgraph.runtime.outputs import Recogniser, starts_with

_PLACE = re.compile(r", [a-z]+ \d[\d,]*$")
# How the tables' headers start. A codebook is missing, since it is made to be edited.
_OPENINGS = (
    *(b'"id","statement","kind"', b'"node","statement","interaction","quote"', b'"rows","count"'),
    *(b'"id","text","skipped"', b'"id","topic","count","share"', b'"source","specific","target"'),
    *(b'"question","id","statement"', b'"worst","best","basis"'),
)
_SHEETS = {b"Summary", b"Topics", b"Quotes", b"Statements", b"Edges", b"Interactions", b"Rows"}


def _is_our_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("xl/workbook.xml") as file:
            index = file.read(100_000)
            with archive.open("docProps/core.xml") as properties:
                is_marked = EXPORT_MARK.encode() in properties.read(100_000)
    except (zipfile.BadZipFile, KeyError, RuntimeError):
        return False
    # A spreadsheet program that has saved someone's changes leaves its own version here.
    is_untouched = b'lastEdited="4" lowestEdited="4" rupBuild="4505"' in index
    sheets = set(re.findall(rb'<sheet name="([^"]*)"', index))
    return is_untouched and (is_marked or sheets >= _SHEETS)


RECOGNISERS: dict[str, Recogniser] = {
    ".csv": starts_with(*(BOM_UTF8 + one for one in _OPENINGS)),
    ".json": starts_with(b'{"format": 1, "rows": {"read": '),
    ".xlsx": _is_our_workbook,
}


def sources_of(project: Project, target: Path) -> Iterator[Path]:
    """The files that the project was built from, as far as `target` might be one of them."""
    for name in {_PLACE.sub("", row.origin) for row in project.interactions.values()} - {""}:
        source = Path(name)
        places = [source, *([project.path.parent / source] if project.path else [])]
        yield from places
        # The path is as it was typed, maybe in another folder than either of those.
        tail = tuple(part for part in source.parts if part != "..")
        if target.resolve().parts[-len(tail) :] == tail and not any(map(Path.exists, places)):
            yield target
