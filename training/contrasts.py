"""Texts that differ in one thing only: a negation, the thing named, or what is said of it."""

import random
import re

from fields import Subject

from entailgraph.language.negation import skeleton
from entailgraph.models import pipelines

THINGS = {
    "en": "tea|sauna|locker|printer|shuttle|cloakroom|minibar|gym|kettle|tram|canteen|pool|beer"
    "|cable|pillow|soup|scanner|museum|ferry|laundry|keyboard|playground|garage|popcorn",
    "de": "der Tee|die Sauna|der Spind|der Drucker|die Fähre|die Kantine|das Kabel|das Kissen"
    "|die Suppe|das Museum|die Tastatur|der Spielplatz|die Garage|das Bier|der Shuttle",
    "it": "il tè|il bar|il traghetto|il cavo|il cuscino|il museo|il garage|il tram|il bollitore"
    "|il parco giochi|il brodo|il guardaroba|il vino|il monitor",
}
FAULTS = {
    "en": (
        "is too expensive|costs too much|is overpriced|is a rip-off",
        "is broken|does not work|is out of order|has stopped working",
        "is dirty|was not clean|was filthy|had dust on it",
        "is too cold|was freezing|never gets warm",
        "is too slow|takes ages|is so sluggish",
        "is too small|is tiny|should be bigger",
    ),
    "de": (
        "ist zu teuer|kostet zu viel|ist überteuert",
        "ist kaputt|funktioniert nicht|ist defekt",
        "ist schmutzig|war nicht sauber|war dreckig",
        "ist zu kalt|war eiskalt|wird nie warm",
        "ist zu klein|ist winzig|sollte größer sein",
    ),
    "it": (
        "è troppo caro|costa troppo|ha un prezzo esagerato",
        "è rotto|non funziona|è guasto",
        "è sporco|non era pulito|era lurido",
        "è troppo freddo|era gelido",
        "è troppo piccolo|è minuscolo",
    ),
}
_COPULAS = {
    "de": (r"\b(ist|sind)\b", (r"\1 nicht", r"\1 nie")),
    "it": (r"\b(è|sono)\b", (r"non \1", r"non \1 mai", r"non \1 affatto")),
}


def grid(chance: random.Random) -> list[tuple[str, str, str]]:
    """Three things by two faults, each worded twice: the text, its thing and its fault."""
    language = chance.choice(("en", "en", "de", "it"))
    article = "the " * (language == "en")
    faults = chance.sample(FAULTS[language], 2)
    return [
        (f"{article}{thing} {wording}", thing, fault)
        for thing in chance.sample(THINGS[language].split("|"), 3)
        for fault in faults
        for wording in chance.sample(fault.split("|"), 2)
    ]


def negated_headings(subjects: list[Subject]) -> list[tuple[str, str]]:
    """Each heading that can be negated, negated, with the side that it then takes."""
    flipped = {"complaint": "praise", "praise": "complaint"}
    plain = {
        (language, text): flipped[point.kind]
        for subject in subjects
        for point in subject.points
        for language, text in point.heading.items()
        if not skeleton(text)[1] and not re.search("should|need|There", point.heading["en"])
    }
    found = []
    for (language, text), side in plain.items():
        if language == "en":
            found += [(one, side) for one in _negated_english(text)]
        elif re.search((copula := _COPULAS[language])[0], text):
            found += [(re.sub(copula[0], new, text, count=1), side) for new in copula[1]]
    return found


def _negated_english(text: str) -> list[str]:
    parse = pipelines.load("en")(text)
    verb = next((word for word in parse if word.tag_ in ("VBZ", "VBP") and word.i), None)
    if verb is None:
        return []
    if verb.lemma_ == "be":
        forms = [f"{verb.text} not", "was never", "has never been", "has not once been", "wasn't"]
    else:
        past = verb.lemma_.removesuffix("e") + "ed"
        forms = [f"never {verb.text}", f"did not {verb.lemma_}", f"has not once {past}"] * 3
    return [f"{parse[: verb.i].text} {form} {parse[verb.i + 1 :].text}" for form in forms]
