"""Reads an analyst's own themes from a table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from entailgraph.errors import InputError
from entailgraph.models.meanings import meanings_of
from entailgraph.runtime.executor import Executor
from entailgraph.runtime.texts import canonical
from entailgraph.sources.reader import Data, as_table
from entailgraph.themes.counting import typed
from entailgraph.themes.scoring import ANY_SIDE
from entailgraph.themes.theme import Theme

COLUMNS = ("statement", "code", "kind", "parent", "description", "examples", "label")
MOST_THEMES, _MOST_CHARACTERS, _MOST_EXAMPLES = 1000, 1000, 50

_KINDS = {
    "complaint": "complaint complaints request requests negative neg - beschwerde negativ reclamo"
    " negativo",
    "praise": "praise positive pos + lob positiv lode elogio positivo",
    "remark": "remark remarks neutral neutro",
    "": "both subject any",
}
_SIDE_NAMES = {"complaint": "complaints", "praise": "praise"}


def kind_named(name: str, place: str) -> str:
    """complaint, praise or remark for one of their usual names, and "" for both sides."""
    for kind, names in _KINDS.items():
        if name.strip().casefold() in names.split():
            return kind
    raise InputError(f"{place}: {name!r} is no kind. Use complaint, praise or remark.")


def read_codebook(data: Data) -> list[Theme]:
    """A theme for each row. Its `kind` is empty where the row gives none."""
    table = as_table(data, COLUMNS)
    column = {name: table.find((name, f"{name}s")) for name in COLUMNS}
    column["statement"] = table.require("statement", "theme", "text")
    rows = [row for row in table.rows if any(map(str.strip, row.cells.values()))]
    if not 0 < len(rows) <= MOST_THEMES:
        raise InputError(
            f"{table.name} has {len(rows):,} themes. A codebook has 1 to {MOST_THEMES:,}."
        )
    themes: dict[str, Theme] = {}
    seen: dict[tuple[str, str, str], str] = {}
    for row in rows:
        cell = {name: " ".join(row[column[name]].split()) for name in COLUMNS}
        examples = tuple(filter(None, map(str.strip, re.split(r"[\n|;]", row[column["examples"]]))))
        if not any(map(str.isalpha, cell["statement"])):
            raise InputError(f"{row.origin} has no statement. Fill it in, or remove the row.")
        texts = (cell["statement"], cell["description"], *examples)
        if max(map(len, texts)) > _MOST_CHARACTERS or len(examples) > _MOST_EXAMPLES:
            raise InputError(
                f"{row.origin} has a text of over {_MOST_CHARACTERS:,} characters, or over"
                f" {_MOST_EXAMPLES} examples. Shorten it."
            )
        kind = cell["kind"] and kind_named(cell["kind"], row.origin)
        code = cell["code"] or cell["statement"]
        for what, value in (("statement", cell["statement"]), ("code", code)):
            if (
                earlier := seen.setdefault((what, canonical(value), kind), row.origin)
            ) != row.origin:
                raise InputError(f"{row.origin} has the {what} {value!r}, as {earlier} does.")
        themes[row.origin] = Theme(
            cell["statement"],
            kind,
            code,
            cell["parent"],
            cell["description"],
            examples,
            cell["label"],
        )
    return _with_parents(themes)


def with_sides(themes: Sequence[Theme], executor: Executor) -> list[Theme]:
    """Each theme with its kind. A bare subject becomes two: its complaints, and its praise."""
    meanings_of([theme.statement for theme in themes], executor)
    parents = {theme.parent for theme in themes}
    sided = []
    for theme in themes:
        own = typed(theme.statement, executor).kind
        is_short = theme.statement.count(" ") < 4
        is_bare = own == ANY_SIDE or (own == "remark" and (is_short or theme.code in parents))
        if is_bare and theme.kind != "remark":
            sided += [
                replace(
                    theme,
                    kind=kind,
                    shown_as=theme.shown_as
                    if theme.kind and theme.shown_as
                    else f"{theme.label} ({name})",
                )
                for kind, name in _SIDE_NAMES.items()
                if theme.kind in (kind, "")
            ]
        else:
            sided.append(replace(theme, kind=theme.kind or own))
    return list({(canonical(theme.statement), theme.kind): theme for theme in sided}.values())


def _with_parents(themes: dict[str, Theme]) -> list[Theme]:
    """A parent is named by its code or its statement."""
    code_of = {canonical(theme.statement): theme.code or "" for theme in themes.values()}
    code_of |= {canonical(theme.code or ""): theme.code or "" for theme in themes.values()}
    order: TopologicalSorter[str | None] = TopologicalSorter()
    found = {}
    for origin, theme in themes.items():
        if theme.parent and canonical(theme.parent) not in code_of:
            raise InputError(
                f"{origin} has the parent {theme.parent!r}, which is no row's code or statement."
            )
        found[origin] = replace(theme, parent=theme.parent and code_of[canonical(theme.parent)])
        order.add(theme.code, found[origin].parent)
    try:
        order.prepare()
    except CycleError as error:
        origin = next(place for place, theme in found.items() if theme.code in error.args[1])
        raise InputError(
            f"{origin} is among its own parents: {' → '.join(error.args[1])}."
        ) from error
    return list(found.values())
