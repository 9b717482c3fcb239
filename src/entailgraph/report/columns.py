"""Which of the interactions' other columns a report carries."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from entailgraph.errors import InputError
from entailgraph.language.privacy.masking import masked
from entailgraph.models.people import personal_words
from entailgraph.report.aliases import spelled_out
from entailgraph.runtime.executor import Executor
from entailgraph.sources.interaction import Interaction
from entailgraph.sources.table import listed

logger = logging.getLogger(__name__)

_MOST_READ = 100
_MOST_GROUPS = 30
_LONGEST_GROUP = 60
_PERSONAL = re.compile(
    r"mail|phone|telefon|address|adresse|indirizzo|passw|birth|geburt|nascita|surname|cognome"
    r"|(?:first|last|full|user|nick|screen|vor|nach|kunden) ?name"
    r"|\b(?:iban|ssn|dob|ip|tel|mobile|handy|cellulare|fax|zip|postcode|plz|street|straße|from|to"
    r"|cc|sender|recipient|author|speakers?|assignee|handle|latitude|longitude|notes?|comments?"
    r"|salary|passport|file|path|url|link|token|secret)\b"
    r"|\b(?:by|von|absender(?:in)?|empfänger(?:in)?|mittente|destinatario|autor(?:e|in)?"
    r"|verfasser(?:in)?|\w*bearbeiter(?:in)?|anschrift|benutzer|login|nominativo|assigned)\b"
    r"|^(?:(?:customer|client|contact|user|agent|employee|reviewer|respondent|passenger|patient"
    r"|guest|member|requester|owner|account|card|kunde|cliente|utente) ?)?"
    r"(?:name|nome|id|number|no|nummer)?$"
)


def all_columns(rows: Collection[Interaction]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.columns))


def chosen_columns(
    rows: Collection[Interaction], wanted: Sequence[str] | None, executor: Executor
) -> list[str]:
    """The columns asked for, or else those that sort people into groups without naming anyone."""
    if wanted is None:
        groups = grouping_columns(rows)
        return [name for name, seen in groups.items() if not _names_people(seen, executor)]
    known = all_columns(rows)
    spelled = {name.casefold(): name for name in known} | {name: name for name in known}
    chosen = []
    for name in [wanted] if isinstance(wanted, str) else wanted:
        if found := spelled.get(name) or spelled.get(name.casefold()):
            chosen.append(found)
        elif name.casefold() not in ("date", "rating", "topic"):
            choices = f"Choose from {listed(known)}." if known else "The project has none."
            raise InputError(f"There is no column {name!r}. {choices}")
    return list(dict.fromkeys(chosen))


def grouping_columns(rows: Collection[Interaction]) -> dict[str, Counter[str]]:
    """Each with its values."""
    return {
        name: seen
        for name, seen in _values(rows).items()
        if 2 <= len(seen) <= min(_MOST_GROUPS, seen.total() / 2)
        and not _is_personal(name)
        and all(len(value) <= _LONGEST_GROUP and masked(value) == value for value in seen)
    }


def wide_columns(rows: Collection[Interaction], executor: Executor, *, mask: bool) -> list[str]:
    """Every column, but under a mask not those that seem to be about a person."""
    values = _values(rows)
    personal = [
        name
        for name, seen in values.items()
        if mask and (_is_personal(name) or _names_people(list(seen)[:_MOST_READ], executor))
    ]
    if personal:
        logger.warning(
            "Left out columns that may be personal: %s. --column or --no-mask keeps them.",
            listed(personal),
        )
    return [name for name in values if name not in personal]


def _values(rows: Collection[Interaction]) -> dict[str, Counter[str]]:
    values = defaultdict[str, Counter[str]](Counter)
    for row in rows:
        for name, value in row.columns.items():
            if value:
                values[name][value] += 1
    return values


def _is_personal(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).casefold().strip()
    return bool(_PERSONAL.search(words))


def _names_people(values: Collection[str], executor: Executor) -> bool:
    """A product or a town can look like a person, so one such value does not decide."""
    found = personal_words([*values, *map(spelled_out, values)], executor)
    named = sum(bool(found[at] or found[at + len(values)]) for at in range(len(values)))
    return 2 * named > len(values)
