"""The folder that `learn` writes: a JSON file, and arrays that it names by their content."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from entailgraph.errors import InputError
from entailgraph.runtime.outputs import check_output, replacing
from entailgraph.runtime.texts import digest

FORMAT = 2

Arrays = dict[str, NDArray[Any]]


def write_folder(
    folder: Path, job: str, record: Mapping[str, Any], arrays: Arrays, *, force: bool
) -> None:
    """The JSON file is replaced last, so an interrupted write leaves the old state whole."""
    check_writable(folder, job, force=force)
    folder.mkdir(parents=True, exist_ok=True)
    content = save({name: np.ascontiguousarray(array) for name, array in arrays.items()})
    name = f"{job}-{digest(content)}.safetensors"
    _replace(folder / name, content)
    stored = {"format": FORMAT, "arrays": name, **record}
    _replace(folder / f"{job}.json", json.dumps(stored, ensure_ascii=False, indent=1).encode())
    for older in folder.glob(f"{job}-{'[0-9a-f]' * len(digest())}.safetensors"):
        if older.name != name:
            older.unlink()


def check_writable(folder: Path, job: str, *, force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder to write.")
    if folder.exists():
        check_output(folder / f"{job}.json", force=force, is_ours=_is_record)


def _is_record(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(rb'\s*{\s*"format": \d+,\s*"arrays": ', file.read(100)))


@contextmanager
def read_folder(folder: Path, job: str) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """The record and the arrays. What goes wrong with them inside the block is called damage."""
    path = folder / f"{job}.json"
    if not path.is_file():
        raise InputError(f"{folder} has no {path.name}. Name a folder that `{job} learn` wrote.")
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise InputError(
                f"{path} has format {record['format']}, and this version reads up to {FORMAT}."
                " Upgrade entailgraph."
            )
        content = (folder / Path(record["arrays"]).name).read_bytes()
        if digest(content) not in record["arrays"]:
            raise ValueError(f"{record['arrays']} has changed")
        yield record, load(content)
    except (OSError, ValueError, LookupError, TypeError, SafetensorError) as error:
        raise InputError(f"{folder} is damaged ({error!r}). Run `{job} learn` again.") from error


def _replace(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
