"""A packed graph under construction: its words with their types and referents, and relations."""

from collections.abc import Iterator, Mapping, Sequence

from entailgraph.language import reference
from entailgraph.language.analysis import Analysis, Token
from entailgraph.reading import relations, word_types
from entailgraph.reading.concepts import entry
from entailgraph.reading.packed import Lexeme, Option, PackedGraph
from entailgraph.reading.relations import Relation
from entailgraph.reading.word_types import THINGS

ELSEWHERE = "something else"
"""What a pronoun refers to when it is none of the nouns before it."""

_ELSEWHERE_WEIGHT = 0.15
_RIVALS = 4
_EARLIER_SENTENCE = 0.3
_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "PRON": "p"}
_SPEAKERS = frozenset("i me my we us our you your who".split())


def word_for(token: Token) -> Lexeme:
    pos = _CLASSES.get(token.pos, "x")
    if pos == "p":
        return Lexeme(token.lower, token.lower, pos)
    parts = [*token.labelled("compound"), token, *token.labelled("prt")]
    return Lexeme(token.lemma, " ".join(t.lemma if t == token else t.lower for t in parts), pos)


def _types(analysis: Analysis, token: Token, word: Lexeme) -> dict[str, float]:
    if word.pos == "n":
        context = (other.lemma for other in analysis.content)
        return word_types.noun_types(entry(word), token.pos == "PROPN", context)
    return {"quantity": 0.6, "time": 0.4} if token.pos == "NUM" else {}


class PackedDraft:
    """Words are numbered as the parser's tokens; those of the sentence before, from -1 down."""

    def __init__(self, analysis: Analysis, previous: Analysis | None) -> None:
        self.analysis, self._previous = analysis, previous
        self.graph = PackedGraph()
        self._types: dict[int, dict[str, int]] = {}
        self._referents: dict[int, tuple[int, ...]] = {}
        self._said: set[tuple[int, str, int]] = set()

    def mention(self, at: int) -> int:
        """Adds the word at its first use, with the choice of its type or of its referent."""
        if at not in self.graph.words:
            token = self.analysis.tokens[at]
            self.graph.words[at] = word = word_for(token)
            if reference.is_pronoun(token):
                self._add_reference(token)
            elif types := _types(self.analysis, token, word):
                options = (Option(at, "type", name, share) for name, share in types.items())
                self._types[at] = dict(zip(types, self.graph.choose("type", options), strict=True))
        return at

    def state(self, subject: int, relation: str, object: int) -> None:
        if subject != object and (subject, relation, object) not in self._said:
            self._said.add((subject, relation, object))
            option = Option(self.mention(subject), relation, self.mention(object))
            self.graph.choose("relation", [option])

    def relate(self, listed: Mapping[int, Sequence[Relation]], noun: int) -> tuple[int, ...]:
        """The choice of the noun's relation to one of the heads. Every type gets one with each."""
        types = self._possible_types(noun)
        found: list[tuple[Option, frozenset[str]]] = []
        for head, some in listed.items():
            is_verb = self.graph.words[self.mention(head)].pos != "n"
            weighted = [(one, one.after_verb if is_verb else one.after_noun) for one in some]
            fits = [(Option(head, r.name, noun, w), r.types & types) for r, w in weighted if w]
            rest = types.difference(*(fit for _, fit in fits))
            if noun in self._types or rest == types:
                vague = relations.RELATED
                fits.append((Option(head, vague.name, noun, vague.after_verb), rest))
            if noun not in self._types:
                # With no choice of type to share them out, the relations would count in full.
                total = sum(option.weight for option, fit in fits if fit)
                fits = [
                    (option._replace(weight=option.weight / total), fit) for option, fit in fits
                ]
            found += [(option, fit) for option, fit in fits if fit]
        numbers = self.graph.choose("relation", (option for option, _ in found))
        for number, (_, fit) in zip(numbers, found, strict=True):
            self._require(number, noun, fit)
        return numbers

    def own(self, owner: int, owned: int) -> None:
        """A possessive pronoun has an owner for each referent, which stands or falls with it."""
        if (owner, "has", owned) in self._said or owner == owned:
            return
        self._said.add((owner, "has", owned))
        graph, referents = self.graph, self._referents.get(self.mention(owner), ())
        ends = [graph.options[number].object for number in referents] or [owner]
        owners = [end if isinstance(end, int) else owner for end in ends]
        types = self._types.get(self.mention(owned), {})
        solid = sum(graph.options[n].weight for name, n in types.items() if name in THINGS)
        listed = relations.OWNER_OF_THING if solid > 0.5 else relations.OWNER
        found = [
            (Option(at, one.name, owned, one.after_noun), fit)
            for at in owners
            for one in listed
            if (fit := one.types.intersection(self._types.get(at) or listed[0].types))
        ]
        numbers = graph.choose("relation", (option for option, _ in found))
        for number, (option, fit) in zip(numbers, found, strict=True):
            self._require(number, option.subject, fit)
        for referent, at in zip(referents, owners, strict=False):
            graph.tie(referent, [n for n in numbers if graph.options[n].subject == at])

    def share(self, number: int) -> float:
        """A relation's weight, times that of the types on which it depends."""
        options, needs = self.graph.options, dict(self.graph.needs)
        types = sum(options[one].weight for one in needs[number]) if number in needs else 1.0
        return options[number].weight * types

    def _possible_types(self, at: int) -> frozenset[str]:
        token = self.analysis.tokens[self.mention(at)]
        if reference.is_pronoun(token):
            return _fitting_types(token)
        if token.pos == "PRON" and token.lower in _SPEAKERS:
            return frozenset(("person",))
        return frozenset(self._types.get(at, word_types.TYPES))

    def _require(self, option: int, at: int, types: frozenset[str]) -> None:
        own = self._types.get(at, {})
        if not own.keys() <= types:
            self.graph.depend(option, (number for name, number in own.items() if name in types))

    def _add_reference(self, pronoun: Token) -> None:
        fitting = _fitting_types(pronoun)
        weights = {
            noun.at: weight
            for noun, weight in [*reference.candidates(self.analysis, pronoun).items()][:_RIVALS]
            if self._possible_types(noun.at) & fitting
        }
        for at, word in self._earlier_nouns(pronoun):
            self.graph.words[at], weights[at] = word, _EARLIER_SENTENCE
        if weights:
            options = [
                Option(pronoun.at, "refers-to", at, weight) for at, weight in weights.items()
            ]
            options.append(Option(pronoun.at, "refers-to", ELSEWHERE, _ELSEWHERE_WEIGHT))
            self._referents[pronoun.at] = self.graph.choose("reference", options)
            for number, at in zip(self._referents[pronoun.at], weights, strict=False):
                self._require(number, at, fitting)

    def _earlier_nouns(self, pronoun: Token) -> Iterator[tuple[int, Lexeme]]:
        if (previous := self._previous) is None:
            return
        nouns = [t for t in previous.tokens if reference.is_referent(t) and t.dep != "pobj"]
        for noun in [noun for noun in nouns if reference.agrees(noun, pronoun)][-2:]:
            types = _types(previous, noun, word := word_for(noun))
            if not types or max(types, key=types.__getitem__) in _fitting_types(pronoun):
                yield -1 - noun.at, word


def _fitting_types(pronoun: Token) -> frozenset[str]:
    if pronoun.lower in reference.PERSONAL:
        return frozenset(("person", "animal"))
    return (
        word_types.TYPES - {"time"} - ({"person"} if pronoun.lower in reference.NEUTER else set())
    )
