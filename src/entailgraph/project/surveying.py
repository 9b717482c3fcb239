"""What a project remembers of a survey: its scale, and which answers say nothing."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from entailgraph.errors import InputError
from entailgraph.project.intake import NO_STATEMENT
from entailgraph.project.scale import Scale, ScaleChoice, given_scale, inferred_scale
from entailgraph.sources.interaction import Interaction
from entailgraph.sources.names import plain
from entailgraph.themes.kept import KeptFragment

logger = logging.getLogger(__name__)

Settings = Mapping[str, Any]
Rows = Mapping[str, Interaction]


def chosen(
    settings: Settings,
    rows: Collection[Interaction],
    ignore: Sequence[str],
    scale: ScaleChoice | None,
) -> dict[str, Any]:
    """The settings that a build's options change. An empty text forgets the earlier ones."""
    changed: dict[str, Any] = {}
    if ignore:
        earlier = settings.get("ignore", []) if all(map(str.strip, ignore)) else []
        changed["ignore"] = sorted({*earlier, *filter(None, map(plain, ignore))})
        answers = {plain(one.text) for row in rows for one in row.answers}
        for text in (one for one in ignore if one.strip() and plain(one) not in answers):
            logger.warning("No answer is %r, so --ignore leaves nothing out for it yet.", text)
    if scale is not None:
        given = given_scale(scale)
        if given and rows:
            _check_fit(given, rows)
        changed["scale"] = given and vars(given)
    return changed


def previewed(
    rows: Sequence[Interaction], ignore: Sequence[str], scale: ScaleChoice | None
) -> list[Interaction]:
    """The rows as a build with these options would take them."""
    settings = chosen({}, rows, ignore, scale)
    ignored, given = set(settings.get("ignore", ())), given_in(settings)
    shown = [replace(row, rating=given.read(row.rating)) if given else row for row in rows]
    return [
        replace(row, skipped=row.skipped or NO_STATEMENT)
        if ignored and ignored.issuperset(plain(one.text) for one in row.answers)
        else row
        for row in shown
    ]


def found(
    settings: Settings, rows: Rows, said: Mapping[str, Sequence[KeptFragment]]
) -> dict[str, Any]:
    """The settings that follow from what the rows say."""
    scale = given_in(settings) or inferred_scale(rows, said)
    silent = {k: _non_answers(row, said.get(k, ())) for k, row in rows.items() if is_read(row)}
    return {
        "scale": scale and vars(scale),
        "non_answers": {k: at for k, at in silent.items() if at},
    }


def is_read(row: Interaction) -> bool:
    return row.skipped in ("", NO_STATEMENT)


def scale_in(settings: Settings) -> Scale | None:
    return Scale(**stored) if (stored := settings.get("scale")) else None


def given_in(settings: Settings) -> Scale | None:
    return scale if (scale := scale_in(settings)) and scale.basis == "given" else None


def as_shown(settings: Settings, rows: dict[str, Interaction]) -> dict[str, Interaction]:
    """Rows are stored as they were read, so that another scale can be given later."""
    changed = {
        key: replace(rows[key], non_answers=tuple(starts))
        for key, starts in settings.get("non_answers", {}).items()
        if key in rows
    }
    if scale := given_in(settings):
        for key, row in rows.items():
            if scale.read(row.rating) != row.rating:
                changed[key] = replace(changed.get(key, row), rating=None)
    return rows | changed if changed else rows


def _non_answers(row: Interaction, fragments: Sequence[KeptFragment]) -> list[int]:
    if not row.questions:
        return []
    return [one.start for one in row.answers if not any(one.holds(f.spans) for f in fragments)]


def _check_fit(scale: Scale, rows: Collection[Interaction]) -> None:
    ratings = [row.rating for row in rows if row.rating is not None]
    if not ratings:
        raise InputError(
            "--rating-scale has no effect: no row has a rating. Name their column with --rating."
        )
    outside = [one for one in ratings if scale.read(one) is None]
    name = f"{scale.worst:g}..{scale.best:g}"
    if len(outside) == len(ratings):
        raise InputError(
            f"No rating is on the scale {name}. They run from {min(ratings):g} to {max(ratings):g}."
        )
    if outside:
        logger.warning(
            "Took %d of the ratings as none, being off the scale %s: %s.",
            *(len(outside), name, ", ".join(f"{one:g}" for one in sorted(set(outside))[:10])),
        )
