"""Turns English sentences into packed graphs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.propositions import Proposition, conjuncts, propositions
from entailgraph.reading import references, relations, word_types
from entailgraph.reading.attachments import Phrase, Scores, phrases
from entailgraph.reading.concepts import entry
from entailgraph.reading.packed import Cause, Option, PackedGraph, Word
from entailgraph.reading.parsing import parse
from entailgraph.reading.relations import Relation
from entailgraph.reading.word_types import THINGS

ELSEWHERE = "something else"
"""What a pronoun refers to when it is none of the nouns before it."""

_BATCH = 128
_ELSEWHERE_WEIGHT = 0.15
_EARLIER_SENTENCE = 0.3
_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "PRON": "p"}
_SPEAKERS = frozenset("i me my we us our you your who".split())
_FIXED_ROLES = {"object": "theme", "to": "recipient", "time": "time", "manner": "manner"}


def pack(texts: Sequence[Sequence[str]]) -> Iterator[PackedGraph]:
    """A graph for each sentence of each text. A pronoun may reach into the sentence before."""
    flat = [(place, sentence) for text in texts for place, sentence in enumerate(text)]
    previous = None
    for start in range(0, len(flat), _BATCH):
        batch = flat[start : start + _BATCH]
        parses = parse([sentence for _, sentence in batch])
        for (place, _), (analysis, scores) in zip(batch, parses, strict=True):
            yield _Packer(analysis, previous if place else None).packed(scores)
            previous = analysis


def _word(analysis: Analysis, token: Token) -> Word:
    pos = _CLASSES.get(token.pos, "x")
    if pos == "p":
        return Word(token.lower, token.lower, pos)
    parts = [*analysis.children(token, "compound"), token, *analysis.children(token, "prt")]
    return Word(token.lemma, " ".join(t.lemma if t == token else t.lower for t in parts), pos)


def _types(analysis: Analysis, token: Token, word: Word) -> dict[str, float]:
    if word.pos == "n":
        context = (other.lemma for other in analysis.content)
        return word_types.noun_types(entry(word), token.pos == "PROPN", context)
    return {"quantity": 0.6, "time": 0.4} if token.pos == "NUM" else {}


class _Packer:
    """Words are numbered as the parser's tokens; those of the sentence before, from -1 down."""

    def __init__(self, analysis: Analysis, previous: Analysis | None) -> None:
        self._analysis, self._previous = analysis, previous
        self._graph = PackedGraph()
        self._types: dict[int, dict[str, int]] = {}
        self._referents: dict[int, tuple[int, ...]] = {}
        self._doers: dict[int, tuple[int, ...]] = {}
        self._said: set[tuple[int, str, int]] = set()

    def packed(self, scores: Scores) -> PackedGraph:
        found = phrases(self._analysis, scores)
        # Propositions commit to one antecedent, so they are not shown which words are pronouns.
        tokens = self._analysis.tokens
        masked = (t._replace(pos="X") if references.is_pronoun(t) else t for t in tokens)
        in_phrases = {t.at for one in found for t in conjuncts(self._analysis, one.noun)}
        for proposition in propositions(replace(self._analysis, tokens=tuple(masked))):
            self._add_proposition(proposition, in_phrases)
        self._add_compounds()
        self._add_phrases(found)
        self._graph.prune((), Cause("constraints"))
        self._graph.bound()
        return self._graph

    def _mention(self, at: int) -> int:
        """Adds the word at its first use, with the choice of its type or of its referent."""
        if at not in self._graph.words:
            token = self._analysis.tokens[at]
            self._graph.words[at] = word = _word(self._analysis, token)
            if references.is_pronoun(token):
                self._add_reference(token)
            elif types := _types(self._analysis, token, word):
                options = (Option(at, "type", name, share) for name, share in types.items())
                self._types[at] = dict(zip(types, self._graph.choose("type", options), strict=True))
        return at

    def _possible_types(self, at: int) -> frozenset[str]:
        token = self._analysis.tokens[self._mention(at)]
        if references.is_pronoun(token):
            return references.fitting_types(token)
        if token.pos == "PRON" and token.lower in _SPEAKERS:
            return frozenset(("person",))
        return frozenset(self._types.get(at, word_types.TYPES))

    def _require(self, option: int, at: int, types: frozenset[str]) -> None:
        own = self._types.get(at, {})
        if not own.keys() <= types:
            self._graph.depend(option, (number for name, number in own.items() if name in types))

    def _state(self, subject: int, relation: str, object: int) -> None:
        if subject != object and (subject, relation, object) not in self._said:
            self._said.add((subject, relation, object))
            option = Option(self._mention(subject), relation, self._mention(object))
            self._graph.choose("relation", [option])

    def _add_proposition(self, proposition: Proposition, in_phrases: set[int]) -> None:
        subject, anchor = proposition.filler("subject"), proposition.anchor
        object, attribute = proposition.filler("object"), proposition.filler("attribute")
        if proposition.origin == "possessive" and subject:
            self._add_owner(subject.at, anchor.at)
        elif proposition.predicate == "have" and subject and object:
            self._mark_scope(object, proposition)
            self._add_owner(subject.at, object.at)
        elif proposition.predicate == "be" and subject and attribute:
            self._mark_scope(attribute, proposition)
            self._state(subject.at, "is", attribute.at)
        elif proposition.origin not in ("modifier", "nominalisation") and anchor.dep != "amod":
            self._add_event(proposition, in_phrases)
        elif (
            proposition.origin != "nominalisation"
            and (noun := subject or object)
            and anchor != noun
        ):
            self._state(noun.at, "is", anchor.at)

    def _mark_scope(self, token: Token, proposition: Proposition) -> int:
        word = self._graph.words[self._mention(token.at)]
        if proposition.negated or proposition.modality:
            scope = proposition.negated, proposition.modality
            self._graph.words[token.at] = Word(word.lemma, word.name, word.pos, *scope)
        return token.at

    def _add_event(self, proposition: Proposition, in_phrases: set[int]) -> None:
        verb = self._mark_scope(proposition.anchor, proposition)
        above = self._analysis.head(proposition.anchor)
        is_use = above.lemma == "use" and proposition.anchor.dep in ("xcomp", "advcl")
        tools = [t.at for t in self._analysis.children(above, "dobj", "nsubjpass") if is_use]
        for tool in tools:
            self._state(verb, "instrument", tool)
        for name, head in proposition.roles:
            if head.at in tools or (head.at in in_phrases and name not in ("subject", "object")):
                continue
            if name != "subject":
                self._state(verb, _FIXED_ROLES.get(name, name), head.at)
            elif proposition.predicate in ("be", "have"):
                self._state(verb, "holder", head.at)
            elif (verb, name, head.at) not in self._said:
                self._said.add((verb, name, head.at))
                listed = relations.DOER if proposition.filler("object") else relations.ACTOR
                self._doers[verb] = self._relate({verb: listed}, head.at)

    def _relate(self, listed: dict[int, Sequence[Relation]], noun: int) -> tuple[int, ...]:
        """The choice of the noun's relation to one of the heads. Every type gets one with each."""
        types = self._possible_types(noun)
        found: list[tuple[Option, frozenset[str]]] = []
        for head, some in listed.items():
            is_verb = self._graph.words[self._mention(head)].pos != "n"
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
        numbers = self._graph.choose("relation", (option for option, _ in found))
        for number, (_, fit) in zip(numbers, found, strict=True):
            self._require(number, noun, fit)
        return numbers

    def _add_reference(self, pronoun: Token) -> None:
        fitting = references.fitting_types(pronoun)
        weights = {
            noun.at: weight
            for noun, weight in references.candidates(self._analysis, pronoun).items()
            if self._possible_types(noun.at) & fitting
        }
        if self._previous:
            nouns = [t for t in self._previous.tokens if references.is_referent(t)]
            for noun in [t for t in nouns if references.agrees(t, pronoun) and t.dep != "pobj"][
                -2:
            ]:
                word = _word(self._previous, noun)
                if fitting.intersection(list(_types(self._previous, noun, word))[:1] or fitting):
                    self._graph.words[-1 - noun.at] = word
                    weights[-1 - noun.at] = _EARLIER_SENTENCE
        if weights:
            options = [
                Option(pronoun.at, "refers-to", at, weight) for at, weight in weights.items()
            ]
            options.append(Option(pronoun.at, "refers-to", ELSEWHERE, _ELSEWHERE_WEIGHT))
            self._referents[pronoun.at] = self._graph.choose("reference", options)
            for number, at in zip(self._referents[pronoun.at], weights, strict=False):
                self._require(number, at, fitting)

    def _add_owner(self, owner: int, owned: int) -> None:
        """A possessive pronoun has an owner for each referent, which stands or falls with it."""
        if (owner, "has", owned) in self._said or owner == owned:
            return
        self._said.add((owner, "has", owned))
        graph, referents = self._graph, self._referents.get(self._mention(owner), ())
        ends = [graph.options[number].object for number in referents] or [owner]
        owners = [end if isinstance(end, int) else owner for end in ends]
        types = self._types.get(self._mention(owned), {})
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

    def _add_compounds(self) -> None:
        """A "window seat" has to do with a window, but a "spark plug" is one word."""
        for part in self._analysis.tokens:
            noun = self._analysis.head(part)
            is_compound = part.dep == "compound" and part.pos in NOUNS and noun.pos == "NOUN"
            if is_compound and " " not in entry(_word(self._analysis, noun)):
                self._state(noun.at, relations.RELATED.name, part.at)

    def _add_phrases(self, found: list[Phrase]) -> None:
        attachments = [self._add_phrase(phrase) for phrase in found]
        for (first, earlier), (second, later) in combinations(
            zip(found, attachments, strict=True), 2
        ):
            for head, option in later.items():
                # Arcs do not cross: a phrase cannot reach under an earlier one's arc.
                clear = [o for h, o in earlier.items() if not h.at < head.at < first.preposition.at]
                is_parsed = head == second.parsed and earlier[first.parsed] not in clear
                if 0 < len(clear) < len(earlier) and not is_parsed:
                    self._graph.depend(option, clear)

    def _add_phrase(self, phrase: Phrase) -> dict[Token, int]:
        name, graph = phrase.preposition.lower, self._graph
        noun = self._mention(phrase.noun.at)
        options = [Option(self._mention(h.at), name, noun, w) for h, w in phrase.heads.items()]
        attachments = dict(zip(phrase.heads, graph.choose("attachment", options), strict=True))
        listed = relations.PREPOSITIONS.get(name, ())
        for conjunct in conjuncts(self._analysis, phrase.noun):
            numbers = self._relate({head.at: listed for head in attachments}, conjunct.at)
            for head, attachment in attachments.items():
                own = [number for number in numbers if graph.options[number].subject == head.at]
                graph.tie(attachment, own)
                for number in own:
                    self._keep_one_instrument(number)
        return attachments

    def _keep_one_instrument(self, number: int) -> None:
        """An engine that ignites with its plug is not itself the instrument."""
        options = self._graph.options
        roles = self._doers.get(options[number].subject, ())
        others = [role for role in roles if options[role].relation != "instrument"]
        if options[number].relation == "instrument" and 0 < len(others) < len(roles):
            self._graph.depend(number, others)
            # The constraint is no reason to attach the phrase elsewhere, so make up for its cost.
            kept = sum(map(self._share, others)) / sum(map(self._share, roles))
            options[number] = options[number]._replace(weight=options[number].weight / kept)

    def _share(self, number: int) -> float:
        """A relation's weight, times that of the types on which it depends."""
        options, needs = self._graph.options, dict(self._graph.needs)
        types = sum(options[one].weight for one in needs[number]) if number in needs else 1.0
        return options[number].weight * types
