"""Reads the fields in `themes/`, and the lists beside it. README.md has the formats."""

from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = ("en", "de", "it")
KIND_OF = {"+": "praise", "-": "complaint", "=": "background"}


@dataclass(eq=False)
class Point:
    """A heading with the clauses that make it. Neutral clauses have no heading."""

    kind: str
    heading: dict[str, str]
    is_general: bool
    clauses: list[tuple[str, str]] = field(default_factory=list)
    """Each with its language. The first of a language says the heading and no more."""
    rewordings: list[tuple[str, str]] = field(default_factory=list)
    """Of the heading, as a codebook might have them."""


@dataclass(eq=False)
class Subject:
    field: str
    name: dict[str, str]
    points: list[Point] = field(default_factory=list)


def read_fields() -> dict[str, list[Subject]]:
    return {path.stem: _subjects(path) for path in sorted(FOLDER.glob("themes/*.txt"))}


def read_list(name: str) -> list[tuple[str, str, str]]:
    """The letter, language and text of each line."""
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(" ", 2)) for line in lines if line.strip()]


def _subjects(path: Path) -> list[Subject]:
    subjects: list[Subject] = []
    for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
        mark, _, rest = line.partition(" ")
        parts = [part.strip() for part in rest.split("|") if part.strip()]
        if mark == "#":
            subjects.append(Subject(path.stem, dict(zip(LANGUAGES, parts, strict=True))))
        elif mark[0] in KIND_OF:
            heading = dict(zip(LANGUAGES, parts, strict=True)) if parts else {}
            is_general = len(mark) == 1 and path.stem != "opposites"
            subjects[-1].points.append(Point(KIND_OF[mark[0]], heading, is_general))
        else:
            point = subjects[-1].points[-1]
            listed = point.rewordings if mark.endswith("=") else point.clauses
            listed += [(mark[:2], part) for part in parts]
    return subjects
