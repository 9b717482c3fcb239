"""Reads e-mails as interactions: the customers' words, and why a message has none."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from email.message import Message
from email.utils import parsedate_to_datetime
from pathlib import Path

from entailgraph.errors import InputError
from entailgraph.sources import files, mailboxes, mime, speakers
from entailgraph.sources.cleaning import OwnWords, own_words, without_repeats
from entailgraph.sources.interaction import Interaction, Reading, Source

logger = logging.getLogger(__name__)

UNREADABLE = "unreadable e-mail"

_FORWARD = re.compile(r"(?:\[[^\]]*\] *)?(?:fwd?|wg|i) ?: *", re.IGNORECASE)
_REPLY = re.compile(r"(?:\[[^\]]*\] *)?(?:re|aw|r|rif) ?:", re.IGNORECASE)
_AUTOMATIC = re.compile(
    r"(?:automatic reply|out of office|automatische antwort|abwesenheitsnotiz"
    r"|risposta automatica):",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Mail:
    row: Interaction
    words: OwnWords
    writers: frozenset[str] = frozenset()
    recipient: str = ""


def read_mailbox(path: Path, reading: Reading) -> Source:
    raws = enumerate(mailboxes.messages_in(path), 1)
    mails = _read_all([(raw, f"{path}, message {number}") for number, raw in raws], reading)
    return _source(str(path), mails, _rows(mails, str(path), reading))


def read_messages(paths: Sequence[Path], reading: Reading) -> list[Source]:
    """Files of one message each. They are read together, which shows the lines that repeat."""
    mails = _read_all([(mailboxes.message_in(path), str(path)) for path in paths], reading)
    if len(mails) == 1 and mails[0].row.skipped == UNREADABLE:
        raise InputError(f"{paths[0]} is not an e-mail with a From, To, Subject or Date.")
    rows = _rows(mails, "The e-mails", reading)
    return [_source(row.origin, [mail], [row]) for mail, row in zip(mails, rows, strict=True)]


def _source(name: str, mails: Sequence[_Mail], rows: list[Interaction]) -> Source:
    writers = frozenset(writer for mail in mails for writer in mail.writers)
    return Source(name, rows, options=frozenset({"clean"}), speakers=writers)


def _rows(mails: Sequence[_Mail], place: str, reading: Reading) -> list[Interaction]:
    _warn(mails, place, reading)
    cleaned = [(mail.words.text, dict[str, str]()) for mail in mails]
    if reading.clean and reading.is_feedback:
        cleaned = without_repeats([mail.words for mail in mails], place)
    rows, texts = [], dict[str, str]()
    for mail, (text, fields) in zip(mails, cleaned, strict=True):
        row = replace(mail.row, text=text, columns={**fields, **mail.row.columns})
        # Some programs give every message the same Message-ID.
        rows.append(row if texts.setdefault(row.id, text) == text else replace(row, id=""))
    return rows


def _warn(mails: Sequence[_Mail], place: str, reading: Reading) -> None:
    if unread := [mail.row.origin for mail in mails if mail.row.skipped == UNREADABLE]:
        logger.warning("Skipped %d as unreadable e-mail. The first is %s.", len(unread), unread[0])
    if mails and reading.is_feedback and not (reading.agents or reading.speakers):
        ((owner, _),) = Counter(mail.recipient for mail in mails).most_common(1)
        senders = (speakers.address_in(mail.row.columns.get("from", "")) for mail in mails)
        if owner and (count := sum(sender == owner for sender in senders)):
            logger.warning(
                "%s: %s receives most of the messages and wrote %d. If that is your own side,"
                " pass --agent %s.",
                *(place, owner, count, owner),
            )


def _read_all(raws: Sequence[tuple[bytes, str]], reading: Reading) -> list[_Mail]:
    mails = [_read(raw, origin, reading) for raw, origin in raws]
    writers = {writer for mail in mails for writer in mail.writers}
    # `--speaker left` is meant for the recordings that are read along with this mail.
    if reading.speakers and not speakers.is_named(writers, replace(reading, agents=())):
        return _read_all(raws, replace(reading, speakers=()))
    return mails


def _read(raw: bytes, origin: str, reading: Reading) -> _Mail:
    try:
        message = mime.parsed(raw)
        if any(name in message for name in ("from", "to", "subject", "date")):
            return _mail(message, origin, reading)
    except (LookupError, ValueError, RecursionError) as error:
        logger.warning("%s could not be read: %s.", origin, error)
    return _Mail(Interaction("", "", origin, skipped=UNREADABLE), OwnWords(""))


def _mail(message: Message, origin: str, reading: Reading) -> _Mail:
    sender, subject = (
        files.checked_text(mime.header(message, name), origin) for name in ("from", "subject")
    )
    recipient = speakers.address_in(mime.header(message, "to"))
    writers: dict[str, bool] = {}

    def counts(writer: str) -> bool:
        # A customer who forwards the firm's own mail back to it does not make it feedback.
        is_returned = writer != sender and recipient and speakers.address_in(writer) == recipient
        return writers.setdefault(writer, speakers.is_wanted(writer, reading) and not is_returned)

    found = []
    for one in (message, *mime.attached(message)):
        writer = mime.header(one, "from") or sender
        body = mime.body(one)
        if reading.clean:
            is_forward = bool(_FORWARD.match(mime.header(one, "subject")))
            found.append(own_words(body, writer, is_forward=is_forward, counts=counts))
        elif counts(writer):
            found.append(OwnWords(body.strip()))
    text = "\n\n".join(words.text for words in found if words.text)
    # Above a bare signature, a subject such as "Document" only names an attachment.
    title = _FORWARD.sub("", subject, 1) if _FORWARD.match(subject) else subject
    if not text and counts(sender) and not _REPLY.match(title):
        text = title if " " in title or not mime.body(message).strip() else ""
    skipped = _why_skipped(message, subject) or ("" if any(writers.values()) else speakers.OWN_SIDE)
    row = Interaction(
        files.checked_text(mime.header(message, "message-id").strip("<> "), origin),
        "",
        origin,
        date=_date(message),
        columns={name: value for name, value in (("from", sender), ("subject", subject)) if value},
        skipped=skipped,
    )
    signed = tuple(line for words in found for line in words.signed)
    words = OwnWords("" if skipped else files.checked_text(text, origin), signed)
    return _Mail(row, words, frozenset(writers), recipient)


def _why_skipped(message: Message, subject: str) -> str:
    # Thunderbird keeps a deleted message in the file until the folder is compacted.
    if re.fullmatch(r"[\da-f]{3}[89a-f]", mime.header(message, "x-mozilla-status"), re.IGNORECASE):
        return "deleted from the mailbox"
    is_automatic = (
        mime.header(message, "auto-submitted").lower().startswith("auto-replied")
        or message.get_content_type() == "multipart/report"
        or _AUTOMATIC.match(subject)
    )
    return "automatic reply" if is_automatic else ""


def _date(message: Message) -> str:
    try:
        return parsedate_to_datetime(mime.header(message, "date")).date().isoformat()
    except (ValueError, OverflowError):
        return ""
