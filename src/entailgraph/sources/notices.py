"""Removes what mail servers add to a message: disclaimers, warnings and pleas not to print."""

import re

# A customer writes "this e-mail was confidential and you sent it to my neighbour". No firm does.
FIRST_PERSON = re.compile(
    r"\b(?:I|(?i:i'm|i've|me|my|ich|mich|mir|mein\w*|io|mi|mi[oae]|miei|ho))\b"
    r"(?! (?:dati|contenuti))"
)

_GAP = r"[^.!?]{0,200}?"
_THIS = (
    r"\b(?:this|diese[rs]?|quest[oa]|(?:il|la|nel|nella|del|della) presente)\s+"
    r"(?:e-?mail|mail|message|communication|transmission|nachricht|mitteilung|messaggio"
    r"|comunicazione)\b"
)
_SECRET = (
    r"(?:confidential|privileged|\bprivate\b|intended\s+(?:solely|only|for)|in\s+error|by\s+mistake"
    r"|vertraulich|irrtümlich|rechtlich\s+geschützt|riservat|confidenzial|per\s+errore"
    r"|esclusivamente|virus|\bviren)"
)
_DISCLAIMER = (
    rf"{_THIS}{_GAP}{_SECRET}"
    rf"|if\s+you\s+are\s+not\s+the\s+{_GAP}(?:recipient|addressee)"
    rf"|(?:wenn|falls|sollten)\s+sie\s+nicht\s+der\s+{_GAP}(?:adressat|empfänger)"
    rf"|(?:se|qualora)\s+non\s+(?:siete|foste|sei)\s+i?l?\s*destinatari"
    rf"|ai\s+sensi\s+del{_GAP}(?:196/2003|2016/679){_GAP}(?:riservat|informazioni\s+contenute)"
)
_BANNER = (
    rf"{_THIS}{_GAP}(?:(?:originated|came|comes|is|sent)\s+from\s+(?:outside|an\s+external)"
    r"|(?:stammt|kommt)\s+von\s+(?:außerhalb|ausserhalb|extern|einem\s+externen)"
    r"|(?:proviene|arriva)\s+da(?:ll['’]|\s+un\s+(?:mittente|indirizzo)\s+)estern)"
    r"|you\s+don['’]t\s+often\s+get\s+e-?mail\s+from|sie\s+erhalten\s+nicht\s+(?:oft|häufig)\s+e-mails"
    r"|non\s+si\s+ricevono\s+spesso\s+messaggi"
    rf"|(?:environment|trees|umwelt|ambiente){_GAP}(?:print|druck|stamp){_GAP}"
    r"\b(?:this|diese|quest[oa])\s+(?:e-?mail|mail|message|nachricht|messaggio)"
    rf"|(?:environment\s+before\s+printing|umwelt{_GAP}{_THIS}{_GAP}druck)"
    rf"|(?:before\s+printing|prima\s+di\s+stampare|non\s+stampare){_GAP}(?:environment|ambiente)"
)
_NOTICE = re.compile(rf"(?P<banner>{_BANNER})|{_DISCLAIMER}", re.IGNORECASE)
_ADDRESSED = re.compile(r"\b(?:you (?:sent|shared|leaked|forwarded)|but|aber|ma|avete inviato)\b")
_BANNER_GOES_ON = re.compile(
    r"(?:do not|don['’]t|never) (?:click|open)|unless you|learn why|(?:klicken|öffnen) sie"
    r"|erfahren sie|non (?:cliccare|aprire|fare clic)|scopri perché",
    re.IGNORECASE,
)
_DISCLAIMER_GOES_ON = re.compile(
    rf"{_SECRET}|sender|recipient|addressee|delete it|disclos|prohibit|liab|responsib|unauthori"
    r"|opinions|absender|empfänger|adressat|löschen|weitergabe|unbefugt|haftung|gestattet"
    r"|mittente|destinatari|cancellar|diffusione|divulga|vietat|responsabilit",
    re.IGNORECASE,
)
_TAG = re.compile(
    r"^[\[* ]{0,5}(?:(?:external|externe?|estern[oa])(?: (?:e-?mail|sender|mail))?(?:\]|\*+$)"
    r"|(?:external (?:e-?mail|sender)|externe e-?mail|e-?mail esterna|disclaimer"
    r"|confidentiality notice|vertraulichkeitshinweis|nota di riservatezza)[*: ]*$) *",
    re.IGNORECASE | re.MULTILINE,
)
_OPENS = re.compile(rf"(?=[A-Z])(?i:{_THIS})")
_WRAPPED = 55


def without_notices(text: str) -> str:
    kept = []
    goes_on = None
    for sentence in _sentences(_TAG.sub("", text)):
        flat = " ".join(sentence.split())
        if FIRST_PERSON.search(flat):
            goes_on = None
        elif (notice := _NOTICE.search(flat)) and not _ADDRESSED.search(flat):
            goes_on = _BANNER_GOES_ON if notice["banner"] else _DISCLAIMER_GOES_ON
        elif goes_on and not goes_on.search(flat):
            goes_on = None
        breaks = sentence[len(sentence.rstrip()) :].count("\n")
        kept.append("\n" * breaks if goes_on else sentence)
        goes_on = None if breaks > 1 else goes_on
    return "".join(kept)


def _sentences(text: str) -> list[str]:
    """Each with the space after it. A long line that stops in mid-sentence was wrapped."""
    cuts = [0]
    for gap in re.finditer(r"\s+", text):
        start, breaks = gap.start(), gap[0].count("\n")
        is_short = breaks and (start < _WRAPPED or "\n" in text[start - _WRAPPED : start])
        is_new = breaks and _OPENS.match(text, gap.end())
        if text[start - 1 : start] in (".", "!", "?") or breaks > 1 or is_short or is_new:
            cuts.append(gap.end())
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
