"""Deletes interactions, and lets them in again."""

from collections.abc import Sequence
from dataclasses import replace

from entailgraph.errors import InputError
from entailgraph.project.intake import REPEATED
from entailgraph.project.records import Contents
from entailgraph.project.tombstones import DELETED, bare_id, fingerprint, tombstone


def deleted(contents: Contents, ids: Sequence[str]) -> Contents:
    if unknown := [one for one in ids if one not in contents.interactions]:
        raise InputError(f"There is no interaction {unknown[0]!r}. Nothing was deleted.")
    wanted, rows, marks = set(ids), {}, dict(contents.settings.get("deleted", {}))
    for key, row in contents.interactions.items():
        is_copy = row.skipped == REPEATED and key.rpartition("~")[0] in wanted
        if (key in wanted or is_copy) and row.skipped != DELETED:
            marks[tombstone(key).id] = [fingerprint(row.text), bare_id(key)]
            row = tombstone(key)
        rows[row.id] = row
    return replace(contents, interactions=rows, settings=contents.settings | {"deleted": marks})


def restored(contents: Contents, ids: Sequence[str]) -> Contents:
    buried = {key for key, row in contents.interactions.items() if row.skipped == DELETED}
    if unknown := [one for one in ids if buried.isdisjoint({one, tombstone(one).id})]:
        raise InputError(f"{unknown[0]!r} is not a deleted interaction. Nothing was restored.")
    wanted = {*ids, *(tombstone(one).id for one in ids)}
    gone = {key for key in buried if key in wanted or key.rpartition("~")[0] in wanted}
    rows = {key: row for key, row in contents.interactions.items() if key not in gone}
    marks = {k: mark for k, mark in contents.settings.get("deleted", {}).items() if k not in gone}
    return replace(contents, interactions=rows, settings=contents.settings | {"deleted": marks})
