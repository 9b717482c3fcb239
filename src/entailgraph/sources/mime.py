"""An e-mail's headers and body as text, however loosely its sender kept to the standard."""

import email
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from unicodedata import normalize

import webencodings
from bs4.dammit import UnicodeDammit

from entailgraph.sources.markup import html_text, without_markup


def parsed(raw: bytes) -> Message:
    """The default policy takes headers as they come. The newer ones raise on odd addresses."""
    # Gateways pad lines, which hides an encoding's name and the "=" that joins two lines.
    unpadded = re.sub(rb"(?im)(=|^content-transfer-encoding: *\S+)[ \t]+(?=\r?$)", rb"\1", raw)
    return email.message_from_bytes(unpadded)


def header(message: Message, name: str) -> str:
    value = message.get(name, "")
    try:
        pieces = decode_header(" ".join(value.split()) if isinstance(value, str) else value)
    except HeaderParseError:
        pieces = [(str(value), None)]
    texts = (one if isinstance(one, str) else _decoded(one, label) for one, label in pieces)
    return " ".join("".join(texts).split())


def body(message: Message) -> str:
    """Of alternatives the plain one, and every piece of a text that pictures interrupt."""
    if message.get_content_maintype() == "message" or message.get_filename():
        return ""
    if message.is_multipart():
        parts = _children(message)
        if message.get_content_subtype() != "alternative":
            return "\n\n".join(filter(str.strip, map(body, parts)))
        parts.sort(key=lambda part: part.get_content_type() != "text/plain")
        return next(filter(str.strip, map(body, parts)), "")
    content = message.get_payload(decode=True)
    kind = message.get_content_type()
    # A multipart message whose boundary is missing arrives as one piece.
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    if not (is_text and isinstance(content, bytes)):
        return ""
    text = normalize("NFC", _decoded(content, message.get_content_charset()))
    return html_text(text) if kind == "text/html" else without_markup(text)


def attached(message: Message) -> Iterator[Message]:
    """The messages that were forwarded as attachments."""
    for part in _children(message):
        if message.get_content_type() == "message/rfc822":
            yield part
        yield from attached(part)


def _children(message: Message) -> list[Message]:
    parts = message.get_payload() if message.is_multipart() else []
    return [part for part in parts if isinstance(part, Message)]


def _decoded(content: bytes, label: str | None) -> str:
    """Valid UTF-8 is UTF-8 whatever its label. Labels mean what they mean to a browser."""
    named = webencodings.lookup(label or "") or webencodings.UTF8
    encodings = ["utf-8", named.codec_info.name, "cp1252", "latin-1"]
    return (content and UnicodeDammit(content, encodings).unicode_markup) or ""
