"""A file's bytes and text, within the limits on input."""

import re
import zipfile
from pathlib import Path

from charset_normalizer import from_bytes

from entailgraph.errors import InputError

MOST_FILE_BYTES = 1_000_000_000
MOST_EXPANDED_BYTES = 2_000_000_000
MOST_TEXT_CHARACTERS = 1_000_000


def check_file(path: Path) -> None:
    """Refuse a file that is missing or too large, before any of it is read."""
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the name and the folder.")
    if path.is_dir():
        raise InputError(f"{path} is a folder, and a file is needed here.")
    if path.stat().st_size > MOST_FILE_BYTES:
        raise InputError(
            f"{path} is larger than the limit of {MOST_FILE_BYTES // 10**6:,} MB. Split it."
        )


def read_bytes(path: Path) -> bytes:
    check_file(path)
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror}.") from error


def read_text(path: Path) -> str:
    match = from_bytes(read_bytes(path), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    # Binary files have a NUL early on. Later ones pad the fields of fixed-width exports.
    if match is None or "\0" in str(match).partition("\n")[0]:
        raise InputError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
        )
    return str(match).removeprefix("\ufeff").replace("\0", "")


def filled_lines(text: str, path: Path) -> list[tuple[str, str]]:
    """Each with its origin."""
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    return [(f"{path}, line {number}", line) for number, line in lines if line.strip()]


def check_archive(path: Path) -> None:
    """Workbooks are zip files, and a small one can unpack to fill the memory."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_EXPANDED_BYTES:
                raise InputError(
                    f"{path} unpacks to more than the limit of {MOST_EXPANDED_BYTES // 10**6:,} MB."
                    " Save it as CSV, or split it."
                )


def checked_text(text: str, origin: str) -> str:
    if len(text) > MOST_TEXT_CHARACTERS:
        raise InputError(
            f"{origin} has {len(text):,} characters, over the limit of {MOST_TEXT_CHARACTERS:,}"
            " for one text. Split it."
        )
    # JSON and Python strings can hold half a surrogate pair, which nothing can store.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
