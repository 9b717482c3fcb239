"""The types that a noun may have: its WordNet senses, gathered into a few classes."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entailgraph.knowledge.wordnet import DERIVATION, PART_OF, Sense, english
from entailgraph.models import pipelines

Floats = NDArray[np.floating]

# Each type's WordNet synsets, as a lemma and a sense number. A sense takes the nearest above it.
_ANCHORS = {
    "person": "person 1, people 1, spiritual being 1",
    "organisation": "social group 1",
    "animal": "animal 1",
    "plant": "plant 2, plant part 1",
    "body": "body part 1, body substance 1, body covering 1",
    "device": "device 1, equipment 1, implement 1, appliance 2, system 1",
    "vehicle": "conveyance 3",
    "structure": "structure 1, facility 1, way 6",
    "artifact": "artifact 1",
    "substance": "substance 1, matter 3, agent 3",
    "food": "food 1, food 2",
    "place": "location 1, geological formation 1, body of water 1, land 4",
    "object": "object 1",
    "time": "time period 1, time unit 1, point 6, time interval 1, time 3, time 5, time 7",
    "money": "possession 2, medium of exchange 1, monetary unit 1",
    "message": "communication 2",
    "event": "event 1, process 6",
    "quantity": "measure 2",
    "quality": "attribute 2",
    "force": "causal agent 1",
}
_UNANCHORED = "idea"
_NAMES = {"person": 0.4, "organisation": 0.3, "place": 0.3}
_SENSES = 8
_RANK_DECAY = 1.2
_OWN_PULL = 5.0
_CONTEXT_PULL = 4.0
_LEAST_SHARE = 0.025

TYPES = frozenset((*_ANCHORS, _UNANCHORED))
LIVING = frozenset(("person", "organisation", "animal"))
ARTIFACTS = frozenset(("device", "vehicle", "structure", "artifact"))
THINGS = ARTIFACTS | {"plant", "body", "substance", "food", "object"}


def noun_types(noun: str, is_name: bool = False, context: Iterable[str] = ()) -> dict[str, float]:
    """Each type's share of the noun's senses, by their rank and their fit to the context."""
    names, weights, signatures = _senses(noun, is_name)
    telling = (w for w in context if w not in noun.split() and not _vocabulary()[w].is_stop)
    fits = signatures @ _direction(telling)
    shares = dict.fromkeys(names, 0.0)
    for name, weight in zip(names, weights * np.exp(_CONTEXT_PULL * fits), strict=True):
        shares[name] += float(weight)
    if is_name and names[:1] not in (["time"], ["place"]):
        known = sum(shares.values())
        shares = {
            n: shares.get(n, 0.0) / (known or 1) + _NAMES.get(n, 0.0) for n in shares | _NAMES
        }
    total = sum(shares.values())
    return {name: share / total for name, share in shares.items() if share >= _LEAST_SHARE * total}


@cache
def _senses(noun: str, is_name: bool) -> tuple[list[str], Floats, Floats]:
    """Each sense's type, its weight with no context, and the direction of the words around it."""
    senses = [
        s for s in english().senses(noun, "n", _SENSES) if is_name or not _is_surname(noun, s)
    ]
    own = _direction(noun.split())
    signatures = np.array([_signature(noun, sense) for sense in senses]).reshape(-1, len(own))
    weights = np.arange(1.0, len(senses) + 1) ** -_RANK_DECAY * np.exp(_OWN_PULL * signatures @ own)
    return list(map(_type_of, senses)), weights, signatures


def _signature(noun: str, sense: Sense) -> Floats:
    wholes = dict.fromkeys(english().related(sense, PART_OF), 1)
    near = {sense: 0} | english().ancestors(sense) | wholes
    parts = [
        0.7**steps * _direction(word for word in " ".join(one.lemmas).split() if word != noun)
        for one, steps in near.items()
        if steps <= 3
    ]
    return _unit(np.sum(parts, axis=0))


def _direction(words: Iterable[str]) -> Floats:
    return _unit(sum(map(_vector, words), np.zeros_like(_centre())))


def _unit(vector: Floats) -> Floats:
    """scikit-learn's `normalize` checks its input, which is slow for one vector at a time."""
    return vector / (float(np.linalg.norm(vector)) or 1.0)


@cache
def _vector(word: str) -> Floats:
    """The parser's own, centred. With a parser that has none, all are zero."""
    if not _vocabulary().has_vector(word):
        return np.zeros_like(_centre())
    return _unit(_vocabulary().get_vector(word) - _centre())


@cache
def _centre() -> Floats:
    common = np.asarray(_vocabulary().vectors.data[:5000])
    return np.asarray(common.mean(0)) if common.size else np.zeros(1)


@cache
def _vocabulary() -> Any:
    return pipelines.load("en").vocab


def _is_surname(noun: str, sense: Sense) -> bool:
    """WordNet's first "crane" is Stephen Crane. A "federal agent" is an agent all the same."""
    firsts = [lemma.split()[0] for lemma in sense.lemmas if lemma.endswith(f" {noun}")]
    is_named = any(not english().senses(first, "a") for first in firsts)
    return is_named and _type_of(sense) == "person" and not english().related(sense, DERIVATION)


def _type_of(sense: Sense) -> str:
    anchors = _anchors()
    above = (sense, *english().ancestors(sense))
    found = [anchors[one.number] for one in above if one.number in anchors]
    # Every person is a causal agent too, and every artifact an object.
    return next(
        (name for name in found if name not in ("force", "object")), [*found, _UNANCHORED][0]
    )


@cache
def _anchors() -> dict[int, str]:
    found = {}
    for name, listed in _ANCHORS.items():
        for anchor in listed.split(", "):
            lemma, _, number = anchor.rpartition(" ")
            found[english().senses(lemma, "n")[int(number) - 1].number] = name
    return found
