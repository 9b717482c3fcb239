"""Writes a file whole or not at all, and never over one that its owner would miss."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from entailgraph.errors import InputError

Recogniser = Callable[[Path], bool]

_SQLITE = b"SQLite format 3\0"


def check_output(
    path: Path,
    *,
    force: bool,
    sources: Iterable[Path] = (),
    is_ours: Recogniser | None = None,
) -> None:
    """Refuse a path before any work is done for it. Not even `force` replaces a project.

    With `is_ours`, a file that has content must be one that the same job wrote earlier.
    """
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Create it first.")
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path} is not a regular file. Choose another.")
    if starts_with(_SQLITE)(path):
        raise InputError(f"{path} is a project or a database. Choose another file.")
    if force:
        return
    if any(source.exists() and path.samefile(source) for source in sources):
        reason = "is one of the sources"
    elif _is_read_only(path):
        reason = "is read-only"
    elif is_ours and path.stat().st_size and not is_ours(path):
        reason = "exists and is not an earlier export"
    else:
        return
    raise InputError(f"{path} {reason}. Choose another name, or pass --force to replace it.")


def starts_with(*openings: bytes) -> Recogniser:
    def recognises(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(max(map(len, openings))).startswith(openings)

    return recognises


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place and mode if the block succeeds."""
    target = path.resolve()
    # Not in a temporary folder: on Windows a file keeps that folder's private permissions.
    draft = target.with_name(_draft_name())
    try:
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        draft.touch(0o666 if mode is None else 0o600, exist_ok=False)
        try:
            yield draft
            if mode is not None:
                draft.chmod(mode)
                # Windows refuses to replace a read-only file.
                if os.name == "nt":
                    target.chmod(mode | stat.S_IWUSR)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}.") from error


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A folder for files that will move out of it. Unlike a temporary one, it is not private."""
    folder = parent / _draft_name()
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _draft_name() -> str:
    return f".entailgraph-{secrets.token_hex(6)}"


def _is_read_only(path: Path) -> bool:
    # The system lets root write anything, so the mode counts too.
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)
