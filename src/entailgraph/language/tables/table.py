"""The shape of a language's table. Every word in one is lower case."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

Words = frozenset[str]


def words(listing: str) -> Words:
    """A set from a listing with spaces between entries and underscores inside them."""
    return frozenset(entry.replace("_", " ") for entry in listing.split())


def pairs(listing: str) -> Mapping[str, str]:
    """A mapping from a listing of key=value entries."""
    return {entry.partition("=")[0]: entry.partition("=")[2] for entry in words(listing)}


@dataclass(frozen=True)
class LanguageTable:
    code: str
    name: str
    roles: Mapping[str, str]
    """The parser's dependency labels, as the roles that all languages share."""

    spellings: Mapping[str, str]
    """Chat spellings that would mislead the parser."""
    abbreviations: Words
    """Their full stop ends no sentence."""
    courtesy: str
    """A pattern for a whole greeting, sign-off or non-answer."""
    point_nouns: Words
    """What a lead-in calls the points that it announces: "two more things"."""
    counts: Words
    """How it says how many there are, or which comes next."""
    announcing: Words
    """All the other words that it may have."""
    openers: Words
    """Words that lead into a point and are no part of it."""
    subordinators: Words
    """Words that tie what follows them to another clause."""
    reporting: Words
    """Verbs that, in the first person, only introduce the point."""
    anaphors: Words
    """Pronouns that make no sense away from the clause before."""
    disjunctions: Words
    contrasts: Words
    singulars: Mapping[str, str]
    """Verb forms for a subject that loses its partner."""

    negations: Words
    downward: Words
    """Other words under which a shorter statement says more, not less."""
    universals: Words
    definites: Words
    intensifiers: Words
    degree_ending: str
    """Any adverb that ends so grades the adjective after it, but for `qualifiers`."""
    qualifiers: Words
    """Without them an adjective claims more, or something else: "partly clean"."""
    asides: Words
    """Adverbs that can go even from a negated clause."""
    adverbs: Words
    """Adverbs that can go from an affirmed clause."""
    prepositions: Words
    """They start a phrase of place, time or circumstance."""
    place_prepositions: Words
    """They start such a phrase when it describes the subject."""
    time_prepositions: Words
    """They start such a phrase when a time noun follows."""
    time_nouns: Words
    fixed_phrases: Words
    """A head with the preposition that it governs, or a preposition with its idiom's noun."""
    needy_verbs: Words
    """Incomplete without an object or a phrase."""
    adjunct_markers: Words
    """They start a clause of time or cause."""
    essential_adjectives: Words
    """Without them the noun names something else, or the point is lost."""

    @cached_property
    def fillers(self) -> Words:
        return self.intensifiers | self.asides | self.adverbs | self.negations
