"""Rewrites a wording as customers might, without changing the point that it makes."""

import random
import re
from dataclasses import replace

from corpus import Wording

_WISH = re.compile(r"(More|Better|Fewer|Less|[A-Z][a-z]+er) [a-z -]+")
_WISHES = (
    "It would be nice to have {}",
    "{} would be great",
    "{} would be an improvement",
    "we need {}",
    "{} needed",
    "please provide {}",
    "I would like to see {}",
    "there should be {}",
    "you could improve by offering {}",
    "I wish there was {}",
    "time for {}",
    "could do with {}",
)
_NOT_COMPARATIVES = ("Customer", "Order", "Member", "Power", "Water", "Never", "Super")
_SHORTHAND = {
    "en": {"you": "u", "please": "pls", "and": "&", "hours": "hrs", "customer": "cust"},
    "it": {"non": "nn", "per": "x", "che": "ke", "con": "cn", "è": "e'", "più": "piu"},
    "de": {"nicht": "nich", "und": "u."},
}


def varied(wording: Wording, asides: list[Wording], chance: random.Random) -> Wording:
    """The wording as it is, reframed, mistyped, or in a passage with a remark that adds nothing."""
    text, roll = wording.text, chance.random()
    is_wish = _WISH.fullmatch(text) and not text.startswith(_NOT_COMPARATIVES)
    if is_wish and wording.language == "en" and wording.kind == "complaint" and roll < 0.55:
        return replace(wording, text=chance.choice(_WISHES).format(text.lower()))
    if roll > 0.93:
        aside = chance.choice([one for one in asides if one.language == wording.language])
        parts = chance.sample([text, aside.text], 2)
        return replace(wording, text=chance.choice([", ", " "]).join(parts), is_passage=True)
    if roll > 0.83:
        words = [_SHORTHAND[wording.language].get(word, word) for word in text.split()]
        at = chance.randrange(len(words))
        if len(words[at]) > 6:
            lost = chance.randrange(2, len(words[at]) - 1)
            words[at] = words[at][:lost] + words[at][lost + 1 :]
        return replace(wording, text=" ".join(words))
    return wording
