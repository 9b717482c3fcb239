"""The names that exports give their columns."""

import re


def plain(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return "".join(re.findall(r"[^\W_]+", name.casefold())) or name.strip()


def _names(listing: str) -> tuple[str, ...]:
    return tuple(listing.split())


TEXT = _names(
    """text reviewtext fulltext comment comments feedback review message body content verbatim
    complaint tweet response answer description openendedresponse reviewbody messagetext
    commenttext feedbacktext customerfeedback customercomment transcript utterance kommentar
    nachricht freitext anmerkung beschwerde testo commento commenti messaggio recensione"""
)
DATE = _names(
    """date datum data createdat created createddate timestamp datetime recordeddate submittedat
    reviewsubmitdateandtime reviewdate sentat sent received enddate startdate day time"""
)
RATING = _names("rating starrating stars score nps csat sterne bewertung voto valutazione stelle")
SPEAKER = _names("speaker role sendertype authortype sender sprecher rolle ruolo from author")
CONVERSATION = _names(
    "conversationid chatid callid sessionid threadid ticketid conversation chat id"
)
OTHER = _names("id label hypothesis topic")

# The firm's own words, which are never the customers' feedback.
REPLY = re.compile("reply|developer|agent|company|owner|antwort|risposta")
