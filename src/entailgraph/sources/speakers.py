"""Keeps the customer's side of a conversation."""

import re
from collections.abc import Iterable, Sequence

from entailgraph.errors import InputError
from entailgraph.sources.interaction import Reading
from entailgraph.sources.table import listed

Turn = tuple[str, str]
"""A speaker, and what they said."""

_CUSTOMER = re.compile(
    r"\b(customer|client|caller|user|visitor|guest|consumer|kunde|kundin|anrufer(in)?|cliente"
    r"|utente)\b(?! (service|support|care))",
    re.IGNORECASE,
)
_AGENT = re.compile(
    r"\b(agent(in|e)?|support|service|operator[e]?|operatrice|advis[eo]r|assistant|bot|system"
    r"|admin|rep|representative|staff|berater(in)?|mitarbeiter(in)?|assistenza)\b",
    re.IGNORECASE,
)


def has_roles(speakers: Iterable[str]) -> bool:
    """Whether the names say who is the customer or the agent."""
    return any(_CUSTOMER.search(name) or _AGENT.search(name) for name in speakers)


def has_sides(speakers: Iterable[str]) -> bool:
    """Whether the names alone show a conversation, and not the subjects of a list of comments."""
    return any(_CUSTOMER.fullmatch(name) or "agent" in name.lower() for name in speakers)


def customers_among(speakers: Iterable[str], reading: Reading, origin: str) -> set[str]:
    """The speakers whose words count."""
    present = sorted(set(speakers))
    if reading.speakers or reading.agents:
        wanted, agents = (
            {n.casefold() for n in names} for names in (reading.speakers, reading.agents)
        )
        named = {name for name in present if name.casefold() in wanted | agents}
        if named or present == [""]:
            is_kept = bool(wanted)
            return {n for n in present if not n or (n.casefold() in (wanted or agents)) == is_kept}
        raise InputError(
            f"Nobody in {origin} is called {listed((*reading.speakers, *reading.agents))}."
            f" Its speakers are: {listed(present)}."
        )
    if customers := {name for name in present if _CUSTOMER.search(name)}:
        return customers
    if len(present) <= 1 or has_roles(present):
        return {name for name in present if not _AGENT.search(name)}
    raise InputError(
        f"{origin} has several speakers: {listed(present)}. Name the customer with --speaker, or"
        " your own side with --agent."
    )


def words_of(turns: Sequence[Turn], customers: set[str]) -> str:
    return "\n\n".join(text for speaker, text in turns if speaker in customers and text.strip())
