"""The names that exports give their columns."""

import re
from collections.abc import Iterable


def plain(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return "".join(re.findall(r"[^\W_]+", name.casefold())) or name.strip()


def has_text(header: Iterable[str], wanted: Iterable[str] = ()) -> bool:
    """Whether a row names a column of text, or one of those that the user asked for."""
    return not {*TEXT, *map(plain, wanted)}.isdisjoint(map(plain, header))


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
    reviewsubmitdateandtime reviewdate sentat sent received enddate startdate day time zeitstempel
    erstellt erstelltam eingegangen eingegangenam gesendet zeitpunkt informazionicronologiche
    marcatemporale dataeora dataora datacreazione datadicreazione datainvio datadiinvio
    datarecensione creatoil inviatoil submitted submittedon completiontime fertigstellungszeit
    oradicompletamento starttime startzeit oradiinizio"""
)
RATING = _names("rating starrating stars score nps csat sterne bewertung voto valutazione stelle")
# The same in a longer name, such as "Review Stars" or "Gesamtbewertung".
RATING_LIKE = re.compile("rating|stars|score|sterne|bewertung|voto|valutazione|stelle|punteggio")
NOT_RATING = re.compile(
    "count|number|total|average|avg|sentiment|credit|operating|date|id$|anzahl|schnitt|datum"
    "|numero|medi[ao]|data"
)
# What one row is. A customer or a product can have many rows.
ROW_ID = tuple(
    name
    for kind in _names(
        """response submission review feedback comment complaint ticket case message tweet
        respondent participant antwort bewertung bewertungs rezension rezensions kommentar vorgang
        vorgangs teilnehmer befragten risposta recensione commento reclamo rispondente
        intervistato partecipante"""
    )
    for name in (f"{kind}id", f"id{kind}")
)
QUESTION = _names("questiontext question fragetext frage testodomanda domanda surveyquestion")
ANSWER = _names(
    "answer answertext response responsetext antwort antworttext risposta testorisposta"
)
# Who gave the answers, in a file with a row for each.
RESPONDENT = tuple(
    name
    for kind in _names(
        """respondent participant befragter befragte befragten teilnehmer teilnehmerin rispondente
        intervistato partecipante"""
    )
    for name in (f"{kind}id", f"id{kind}", kind, f"{kind}no", f"{kind}nr", f"{kind}number")
) + _names("responseid submissionid antwortid idrisposta")
SPEAKER = _names(
    """speaker role sendertype authortype sender sprecher rolle ruolo from author parlante absender
    mittente autor autore authorrole senderrole sendername authorname"""
)
# Where to look for a name that the user gave.
WRITER = re.compile(
    "(?:.*(?:speaker|sender|author|absender|mittente|autore?)|from|von|da|user|benutzer|utente"
    "|participant|teilnehmer|who|role)?(?:name|nome|e?mail|type|role|id)?"
)
CONVERSATION = _names(
    """conversationid chatid callid sessionid threadid ticketid gesprächsid idconversazione idchat
    conversation chat gespräch conversazione id"""
)
OTHER = _names("id label hypothesis topic")

# The firm's own words, which are never the customers' feedback.
REPLY = re.compile("reply|developer|agent|company|owner|antwort|risposta")
