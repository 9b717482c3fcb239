"""Leaves only what the customers wrote in a set of texts, and says what it took out."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from entailgraph.sources.markup import without_markup
from entailgraph.sources.notices import without_notices
from entailgraph.sources.repeats import Repeats
from entailgraph.sources.replies import parts_of
from entailgraph.sources.signatures import without_signature
from entailgraph.sources.table import listed

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class OwnWords:
    text: str
    signed: tuple[str, ...] = ()
    """Its lines that stood below a signature, where a slogan is likelier than elsewhere."""


Cleaned = tuple[str, dict[str, str]]
"""A text, and the form fields that were taken out of it."""


def own_words(
    body: str,
    sender: str = "",
    *,
    is_mail: bool = True,
    is_forward: bool = False,
    counts: Callable[[str], bool] = lambda _: True,
) -> OwnWords:
    """Without quotes, signatures and notices. `counts` is asked about each part's writer."""
    texts, signed = [], []
    for part in parts_of(body, is_forward=is_forward, is_mail=is_mail):
        if counts(writer := part.forwarded_from or sender):
            lines = without_notices("\n".join(part.lines)).split("\n")
            above, below = without_signature(lines, writer, is_mail=is_mail)
            texts.append("\n".join(["\n".join(above).strip(), *below]).strip())
            signed += below
    return OwnWords(re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, texts))), tuple(signed))


def cleaned_cells(
    values: Sequence[str], place: str, *, finds_repeats: bool = True
) -> list[Cleaned]:
    """A column of texts. One that needs no cleaning stays as it is, to the character."""
    found, shortened = [], 0
    for value in values:
        text = without_markup(value)
        words = own_words(text, is_mail=False)
        is_shortened = words.text.split() != text.split()
        found.append(words if is_shortened else OwnWords(text))
        shortened += is_shortened
    if shortened:
        logger.warning(
            "%s: left quoted replies, signatures or disclaimers out of %d of the texts."
            " --no-clean keeps them.",
            *(place, shortened),
        )
    return without_repeats(found, place) if finds_repeats else [(one.text, {}) for one in found]


def without_repeats(found: Sequence[OwnWords], place: str) -> list[Cleaned]:
    repeats = Repeats([one.text for one in found], [line for one in found for line in one.signed])
    cleaned = [repeats.remove(one.text) for one in found]
    if repeats.removed:
        logger.warning(
            "%s: left out lines of a form or footer: %s. --no-clean keeps them.",
            *(place, listed(line for line, _ in repeats.removed.most_common())),
        )
    return cleaned
