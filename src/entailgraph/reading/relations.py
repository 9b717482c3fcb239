"""The relations that a subject or a preposition can express, and the types that each needs."""

from typing import NamedTuple

from entailgraph.reading.word_types import ARTIFACTS, LIVING, THINGS, TYPES


class Relation(NamedTuple):
    name: str
    types: frozenset[str]
    """The types that the dependent word may have."""
    after_verb: float
    after_noun: float = 0.0


RELATED = Relation("related", TYPES, 0.5, 0.5)
"""What is left for a type that no listed relation takes."""

_AGENTS = LIVING | {"force"}
_TOOLS = ARTIFACTS - {"structure"} | {"body", "substance", "plant", "object"}
_SITES = THINGS | {"place", "organisation", "message"}
_CONCRETE = THINGS | LIVING | {"place"}
_WAYS = frozenset(("quality", "quantity", "idea", "event"))
_TIMES = frozenset(("time",))

_LOCATION = Relation("location", _SITES, 1.0, 1.0)
_TIME = Relation("time", _TIMES, 2.0, 0.6)
_PERIOD = Relation("time", _TIMES | {"event", "quantity"}, 1.5, 0.6)
_MANNER = Relation("manner", _WAYS, 0.6)
_TOPIC = Relation("topic", TYPES, 1.0, 1.0)
_DESTINATION = Relation("destination", _SITES - {"organisation"}, 1.2, 0.8)

DOER = (
    Relation("agent", _AGENTS, 1.5),
    Relation("instrument", _TOOLS, 0.75),
    Relation("cause", TYPES - LIVING, 0.35),
)
"""The subject of a verb with an object."""
ACTOR = (Relation("agent", _AGENTS, 1.2), Relation("theme", TYPES - _AGENTS, 1.0))
"""The subject of a verb without one."""
OWNER = (Relation("has", TYPES, 0.0, 1.0),)
OWNER_OF_THING = (
    Relation("has", _CONCRETE, 0.0, 1.0),
    Relation("related", TYPES - _CONCRETE, 0.0, 0.15),
)
"""Something solid belongs to something solid or alive. "Today's meal" is the rarer use."""

_BY_PREPOSITION = {
    "with": (
        Relation("instrument", _TOOLS, 1.2),
        Relation("companion", LIVING, 1.0, 0.6),
        Relation("has", TYPES - LIVING, 0.0, 1.0),
        _MANNER,
    ),
    "without": (Relation("manner", TYPES, 1.0), Relation("lacks", TYPES, 0.0, 1.0)),
    "in at within": (_LOCATION, _TIME, _MANNER),
    "on upon over": (_LOCATION, _TIME, Relation("topic", _WAYS, 0.6, 0.8)),
    "under near behind inside outside above below beside beneath across around between among": (
        _LOCATION,
        _TIME,
    ),
    "during after before until till since": (_PERIOD._replace(types=TYPES),),
    "from off": (Relation("source", TYPES - _TIMES, 1.0, 1.0), _TIME),
    "to": (_DESTINATION, Relation("recipient", LIVING, 1.2, 0.8), _TIME),
    "into onto toward towards": (_DESTINATION._replace(types=TYPES),),
    "through via along throughout": (Relation("path", TYPES - _TIMES, 1.2, 0.6), _TIME),
    "for": (
        Relation("purpose", TYPES - LIVING - _TIMES, 0.9, 1.1),
        Relation("recipient", LIVING, 1.0, 1.0),
        _TIME,
    ),
    "by": (
        Relation("agent", _AGENTS, 1.0, 1.0),
        Relation("instrument", _TOOLS, 1.0),
        _TIME,
        _MANNER,
    ),
    "about regarding concerning": (_TOPIC,),
    "because due": (Relation("cause", TYPES, 1.0, 0.5),),
    "of": (Relation("related", TYPES, 0.3, 1.0),),
}
PREPOSITIONS = {word: found for words, found in _BY_PREPOSITION.items() for word in words.split()}
