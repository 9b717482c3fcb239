"""Keeps the customer's side of a conversation."""

import logging
import re
from collections.abc import Collection, Iterable, Sequence

from entailgraph.errors import InputError
from entailgraph.sources.interaction import Reading
from entailgraph.sources.table import listed

logger = logging.getLogger(__name__)

Turn = tuple[str, str]
"""A speaker, and what they said."""

OWN_SIDE = "own side"

_ANONYMOUS = r"visitor|guest|besucher(?:in)?|gast|visitatore|visitatrice|ospite"
_CUSTOMER = re.compile(
    rf"\b(?:customer|client|caller|(?:end[ -]?)?user|consumer|kunde|kundin|anrufer(?:in)?|cliente"
    rf"|(?:be)?nutzer(?:in)?|utente|chiamante|{_ANONYMOUS})\d*\b"
    r"(?! (?:service|support|care|success|relations|advis[eo]r))"
    r"|^(?:lead|contact|requester|kontakt|interessent(?:in)?|contatto)[ #\d]*$",
    re.IGNORECASE,
)
_MACHINE = r"(?:chat)?bot|system|sistema"
_AGENT = re.compile(
    r"\b(?:agent(?:in|e)?|support|service|operator[e]?|operatrice|advis[eo]r|assistant|admin|rep"
    r"|representative|staff|team|teammate|supervisor|customer (?:care|success|relations)"
    r"|(?:kunden)?berater(?:in)?|mitarbeiter(?:in)?|kunden(?:service|dienst)|assistenza|assistente"
    rf"|consulente|servizio clienti|{_MACHINE})\d*\b",
    re.IGNORECASE,
)


def has_roles(speakers: Iterable[str]) -> bool:
    """Whether the names say who is the customer or the agent."""
    return any(_is_customer(name) or is_agent(name) for name in speakers)


def is_conversation(speakers: Iterable[str]) -> bool:
    """Whether the names alone show a conversation, and not the subjects of a list of comments."""
    names = {name.lower() for name in speakers} - {"contact", "kontakt", "contatto"}
    customers = {name for name in names if _CUSTOMER.fullmatch(name.rstrip("0123456789# "))}
    # "Customer 1" and "Customer 2" number the entries of a list.
    return (
        any("agent" in name for name in names)
        or len(customers) == 1
        or any(not name[-1].isdigit() for name in customers)
    )


def address_in(text: str) -> str:
    found = re.findall(r"[\w.+'-]{1,64}@[\w.-]{1,255}", text)
    return found[0].casefold().strip("'") if found else ""


def is_called(speaker: str, name: str) -> bool:
    """By the name with or without what is in brackets, an address, its domain or a phone number."""
    name, speaker = (" ".join(text.casefold().split()) for text in (name, speaker))
    if name in (speaker, re.split(r" ?[(<\[]", speaker)[0].strip('"~ ')):
        return True
    if address := address_in(speaker.rpartition("<")[2]):
        domain = name.removeprefix("@")
        return address_in(name) == address or address.endswith((f"@{domain}", f".{domain}"))
    numbers = [re.sub(r"[\s()+./-]", "", text) for text in (name, speaker)]
    return numbers[0].isdigit() and numbers[0] == numbers[1]


def is_wanted(speaker: str, reading: Reading) -> bool:
    """Whether the options let the speaker's words count."""
    if any(is_called(speaker, name) for name in reading.agents):
        return False
    return not reading.speakers or any(is_called(speaker, name) for name in reading.speakers)


def is_named(speakers: Iterable[str], reading: Reading) -> bool:
    names = (*reading.speakers, *reading.agents)
    return any(is_called(speaker, name) for speaker in speakers for name in names)


def customers_in(chats: Sequence[Collection[str]], reading: Reading, origin: str) -> list[set[str]]:
    """Whose words count in each of a file's conversations. Those without a speaker always do."""
    present = {name for chat in chats for name in chat if name}
    if is_named(present, reading):
        kept = {name for name in present if is_wanted(name, reading)}
        if not reading.speakers:
            kept -= {name for name in kept if _AGENT.fullmatch(name.rstrip("0123456789# "))}
        return [{name for name in chat if name in kept or not name} for chat in chats]
    customers, agents = set(filter(_is_customer, present)), set(filter(is_agent, present))
    people = {name for name in agents if not re.search(rf"\b(?:{_MACHINE})\b", name, re.IGNORECASE)}
    # Whoever answers a customer where no agent does is the agent, in the other conversations too.
    answering: set[str] = set()
    for chat in map(set, chats):
        others = chat - customers - agents - {""}
        # A visitor may go on under their own name.
        is_anonymous = any(re.search(_ANONYMOUS, name, re.IGNORECASE) for name in chat & customers)
        if chat & customers and not chat & people and (len(others) == 1 or not is_anonymous):
            answering |= others
    if answering:
        logger.warning(
            "%s: took %s for your own side. If that is wrong, pass --agent or --speaker.",
            *(origin, listed(sorted(answering), 10)),
        )
    firm, known = agents | answering, people | answering
    for chat in map(set, chats):
        if len(chat - customers - firm - {""}) > 1 and not chat & known:
            raise InputError(
                f"{origin} has several speakers: {listed(sorted(chat - {''}))}. Name the customer"
                " with --speaker, or your own side with --agent."
            )
    return [set(chat) - firm for chat in chats]


def _is_customer(name: str) -> bool:
    return bool(_CUSTOMER.search(name.replace("_", " ")))


def is_agent(name: str) -> bool:
    """By the name alone."""
    return bool(_AGENT.search(name.replace("_", " "))) and not _is_customer(name)
