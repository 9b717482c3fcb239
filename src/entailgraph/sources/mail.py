"""Reads e-mails, without the replies that they quote and without signatures."""

import email
import email.policy
import mailbox
import re
from contextlib import closing
from email.message import EmailMessage
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.sources import files
from entailgraph.sources.interaction import Interaction

_INTRODUCTION = re.compile(
    r"^(On|Am|Il) [^\n]{0,200}\d[^\n]{0,200}(\n[^\n]{0,200})?\b(wrote|schrieb|ha scritto)\b"
    r"[^\n]{0,200}:[ \t]*$",
    re.MULTILINE,
)
_EARLIER_MESSAGE = re.compile(
    r"^-{2,} ?(Original Message|Ursprüngliche Nachricht|Messaggio originale)"
    r"|^(_{5,}\s+)?\*?(From|Von|Da):[^\n]*\n+\*?(Sent|Date|Gesendet|Datum|Inviato|Data|To|An|A):"
    r"|^-- ?$",
    re.MULTILINE | re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"^((kind|best|warm|with kind) regards|regards|(yours )?(sincerely|faithfully)|best( wishes)?"
    r"|(many )?thanks|thank you|cheers|(mit )?(freundliche|beste|viele|liebe)n? gr[üu](ß|ss)en?"
    r"|mfg|gruß|(cordiali|distinti) saluti|saluti|cordialmente|grazie"
    r"|(sent from|von meinem|inviato da) [^\n]{0,40})[,.!]?[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_SIGNATURE_WORDS = 6


def read_eml(path: Path) -> list[Interaction]:
    return [_interaction(files.read_bytes(path), str(path))]


def read_mbox(path: Path) -> list[Interaction]:
    files.check_file(path)
    with closing(mailbox.mbox(path, create=False)) as box:
        found = [
            _interaction(box.get_bytes(key), f"{path}, message {number}")
            for number, key in enumerate(box.iterkeys(), 1)
        ]
    if not found and path.stat().st_size:
        raise InputError(f"{path} is not a mailbox: no line in it starts with 'From '.")
    return found


def own_words(body: str) -> str:
    """What the sender wrote. Answers typed between or below quoted lines stay."""
    text = re.sub(r"\r\n?", "\n", body)
    if earlier := _EARLIER_MESSAGE.search(text):
        # A bare forward has nothing of its own, and the forwarded message is the interaction.
        text = text[: earlier.start()] if text[: earlier.start()].strip() else text
    if introduction := _INTRODUCTION.search(text):
        rest = text[introduction.end() :]
        text = text[: introduction.start()] + rest * rest.lstrip().startswith(">")
    text = re.sub(r"^[ \t]*>.*\n?", "", text, flags=re.MULTILINE)
    for sign_off in _SIGN_OFF.finditer(text):
        after = text[sign_off.end() :].split("\n")
        # A sentence after the sign-off, such as a postscript, may be a complaint.
        said = [line for line in after if _is_sentence(line)]
        if text[: sign_off.start()].strip():
            return "\n".join([text[: sign_off.start()].strip(), *said])
    return text.strip()


def _is_sentence(line: str) -> bool:
    words = re.findall(r"[^\W\d_]+", re.sub(r"\S*[@/]\S*", "", line))
    if re.search(r"confidential|intended recipient|vertraulich|riservat|destinatari", line, re.I):
        return False
    is_prose = sum(word.islower() for word in words) >= 3
    return bool(re.match(r"\s*p\.? ?s\b", line, re.I)) or (
        is_prose and (len(words) > _SIGNATURE_WORDS or line.rstrip().endswith((".", "!", "?")))
    )


def _interaction(raw: bytes, origin: str) -> Interaction:
    try:
        message = email.message_from_bytes(raw, policy=email.policy.default)
        if not any(name in message for name in ("from", "to", "subject", "date")):
            raise InputError(f"{origin} is not an e-mail: it has no From, To, Subject or Date.")
        columns = {name: str(message[name]) for name in ("from", "subject") if message[name]}
        sent = getattr(message["date"], "datetime", None)
        text = own_words(_body(message, origin)) or columns.get("subject", "")
        identifier = str(message["message-id"] or "").strip("<> ")
    except (LookupError, ValueError, RecursionError) as error:
        raise InputError(f"{origin} could not be read as an e-mail: {error}.") from error
    return Interaction(
        identifier,
        files.checked_text(text, origin),
        origin,
        date=sent.date().isoformat() if sent else "",
        columns={name: files.checked_text(value, origin) for name, value in columns.items()},
    )


def _body(message: EmailMessage, origin: str) -> str:
    for subtype in ("plain", "html"):
        if part := message.get_body((subtype,)):
            content = part.get_payload(decode=True)
            if isinstance(content, bytes) and not part.get_content_charset():
                text = files.decoded(content, origin)
            else:
                text = str(part.get_content())
            if text.strip():
                return _from_html(text) if subtype == "html" else text
    return ""


def _from_html(markup: str) -> str:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(re.sub(r"\s+", " ", markup), "html.parser")
    unwanted = "head, style, script, blockquote, .gmail_quote, .gmail_signature, .moz-signature"
    for element in page.select(f"{unwanted}, .moz-cite-prefix, .yahoo_quoted"):
        element.extract()
    for element in page.select("br, p, div, li, tr, h1, h2, h3"):
        element.insert_after("\n")
        if element.name != "br":
            element.insert_before("\n")
    lines = (line.strip() for line in page.get_text().split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
