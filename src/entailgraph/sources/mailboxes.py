"""Recognises mail on disk, whatever the file is called, and cuts a mailbox into messages."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.sources import files

MESSAGES = (".eml", ".emlx")
MAILBOXES = (".mbox", ".mbx")

# Not every program escapes "From " in a body, so a message must also start with a header.
_SEPARATOR = re.compile(
    rb"^(?:\xef\xbb\xbf)?From (?:[^\r\n]{0,300}\d:\d\d[^\r\n]{0,60}|\S{0,300} ?)\r?\n(?=[\w-]+:)",
    re.MULTILINE,
)
_TRANSPORT = re.compile(rb"^(?:message-id|mime-version|received|return-path):", re.I | re.MULTILINE)


def is_mailbox(path: Path) -> bool:
    """Thunderbird's and Apple Mail's mailboxes have no extension."""
    return path.suffix.lower() in MAILBOXES or bool(_SEPARATOR.match(_start(path).lstrip()))


def is_message(path: Path) -> bool:
    """Nor have the files of a Maildir."""
    if path.suffix.lower() in MESSAGES:
        return True
    head = re.split(rb"\r?\n\r?\n", _start(path))[0]
    return bool(re.match(rb"[\w-]+: ", head) and _TRANSPORT.search(head))


def is_index(path: Path) -> bool:
    """What mail programs keep beside a mailbox."""
    return path.suffix == ".msf" or (
        path.parent.suffix == ".mbox" and path.name in ("table_of_contents", "Info.plist")
    )


def message_in(path: Path) -> bytes:
    content = files.read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    # Apple Mail puts the message's length before it, and its own notes after it.
    if length := re.match(rb"(\d{1,10}) *\n", content):
        return content[length.end() : length.end() + int(length[1])]
    return content


def messages_in(path: Path) -> Iterator[bytes]:
    content = files.read_bytes(path)
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    spans = [match.span() for match in _SEPARATOR.finditer(content)]
    if content[: spans[0][0] if spans else None].strip():
        raise InputError(f"{path} is not a mailbox: it does not start with a 'From ' line.")
    for (_, start), (end, _) in pairwise([*spans, (len(content), 0)]):
        yield re.sub(rb"(?m)^>(>*From )", rb"\1", content[start:end])


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(20_000)
