"""Turns English sentences into packed graphs, starting from their propositions."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from entailgraph.language.analysis import NOUNS, Analysis, Token
from entailgraph.language.propositions import Proposition, conjuncts, propositions
from entailgraph.language.reference import is_pronoun
from entailgraph.reading import relations
from entailgraph.reading.attachments import HeadScores, Phrase, phrases
from entailgraph.reading.concepts import entry
from entailgraph.reading.draft import PackedDraft, word_for
from entailgraph.reading.packed import Cause, Lexeme, Option, PackedGraph
from entailgraph.reading.parsing import parse

_BATCH = 128
_FIXED_ROLES = {"object": "theme", "to": "recipient"}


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


def _bounded(graph: PackedGraph) -> PackedGraph:
    # The heaviest attachments are the parser's own tree, and every type has a relation in it.
    safe = {
        at: max(choice.options, key=lambda option: graph.options[option].weight)
        for at, choice in enumerate(graph.choices)
        if choice.kind in ("type", "attachment")
    }
    graph.untangle(safe)
    graph.prune((), Cause("bound" if graph.pruned else "constraints"))
    graph.bound()
    return graph


class _Packer:
    def __init__(self, analysis: Analysis, previous: Analysis | None) -> None:
        self._draft = PackedDraft(analysis, previous)
        self._analysis, self._graph = analysis, self._draft.graph
        self._subjects: dict[tuple[int, int], tuple[int, ...]] = {}
        """For a verb and its subject, the options for their relation."""

    def packed(self, scores: HeadScores) -> PackedGraph:
        found = phrases(self._analysis, scores)
        # Propositions commit to one antecedent, so they are not shown which words are pronouns.
        masked = {t.at: {"pos": "X"} for t in self._analysis.tokens if is_pronoun(t)}
        in_phrases = {t.at for one in found for t in conjuncts(one.noun)}
        for proposition in propositions(self._analysis.edited(masked)):
            self._add_proposition(proposition, in_phrases)
        self._add_compounds()
        self._add_phrases(found)
        return _bounded(self._graph)

    def _add_proposition(self, proposition: Proposition, in_phrases: set[int]) -> None:
        subject, anchor = proposition.filler("subject"), proposition.anchor
        object, attribute = proposition.filler("object"), proposition.filler("attribute")
        if proposition.origin == "possessive" and subject:
            self._draft.own(subject.at, anchor.at)
        elif proposition.predicate == "have" and subject and object:
            self._mark_scope(object, proposition)
            self._draft.own(subject.at, object.at)
        elif proposition.predicate == "be" and subject and attribute:
            self._mark_scope(attribute, proposition)
            self._draft.state(subject.at, "is", attribute.at)
        elif anchor.dep == "amod":  # A "broken seat" is broken, whoever broke it.
            self._draft.state(anchor.head, "is", anchor.at)
        elif anchor.pos not in NOUNS:
            self._add_event(proposition, in_phrases)

    def _mark_scope(self, token: Token, proposition: Proposition) -> int:
        word = self._graph.words[self._draft.mention(token.at)]
        if proposition.negated or proposition.modality:
            scope = proposition.negated, proposition.modality
            self._graph.words[token.at] = Lexeme(word.lemma, word.name, word.pos, *scope)
        return token.at

    def _add_event(self, proposition: Proposition, in_phrases: set[int]) -> None:
        verb = self._mark_scope(proposition.anchor, proposition)
        above = proposition.anchor.parent
        is_use = above.lemma == "use" and proposition.anchor.dep in ("xcomp", "advcl")
        tools = [t.at for t in above.labelled("dobj", "nsubjpass") if is_use]
        for tool in tools:
            self._draft.state(verb, "instrument", tool)
        for name, head in proposition.roles:
            if head.at in tools or (head.at in in_phrases and name not in ("subject", "object")):
                continue
            if name != "subject":
                self._draft.state(verb, _FIXED_ROLES.get(name, name), head.at)
            elif proposition.predicate in ("be", "have"):
                self._draft.state(verb, "holder", head.at)
            elif (verb, head.at) not in self._subjects:
                listed = relations.DOER if proposition.filler("object") else relations.ACTOR
                self._subjects[verb, head.at] = self._draft.relate({verb: listed}, head.at)

    def _add_compounds(self) -> None:
        """A "window seat" has to do with a window, but a "spark plug" is one word."""
        for part in self._analysis.tokens:
            noun = part.parent
            is_compound = part.dep == "compound" and part.pos in NOUNS and noun.pos == "NOUN"
            if is_compound and " " not in entry(word_for(noun)):
                self._draft.state(noun.at, relations.RELATED.name, part.at)

    def _add_phrases(self, found: list[Phrase]) -> None:
        attachments = [self._add_phrase(phrase) for phrase in found]
        both = zip(found, attachments, strict=True)
        for (first, earlier), (second, later) in combinations(both, 2):
            for head, option in later.items():
                # Arcs do not cross: a phrase cannot reach under an earlier one's arc.
                clear = [o for h, o in earlier.items() if not h.at < head.at < first.preposition.at]
                is_parsed = head == second.parsed and earlier[first.parsed] not in clear
                if 0 < len(clear) < len(earlier) and not is_parsed:
                    self._graph.depend(option, clear)

    def _add_phrase(self, phrase: Phrase) -> dict[Token, int]:
        name, graph = phrase.preposition.lower, self._graph
        noun = self._draft.mention(phrase.noun.at)
        options = [
            Option(self._draft.mention(h.at), name, noun, w) for h, w in phrase.heads.items()
        ]
        attachments = dict(zip(phrase.heads, graph.choose("attachment", options), strict=True))
        listed = relations.PREPOSITIONS.get(name, ())
        for conjunct in conjuncts(phrase.noun):
            numbers = self._draft.relate({head.at: listed for head in attachments}, conjunct.at)
            for head, attachment in attachments.items():
                own = [number for number in numbers if graph.options[number].subject == head.at]
                graph.tie(attachment, own)
                for number in own:
                    self._keep_one_instrument(number)
        return attachments

    def _keep_one_instrument(self, number: int) -> None:
        """An engine that ignites with its plug is not itself the instrument."""
        options = self._graph.options
        verb = options[number].subject
        roles = next((found for pair, found in self._subjects.items() if pair[0] == verb), ())
        others = [role for role in roles if options[role].relation != "instrument"]
        if options[number].relation == "instrument" and 0 < len(others) < len(roles):
            self._graph.depend(number, others)
            # The constraint is no reason to attach the phrase elsewhere, so make up for its cost.
            kept = sum(map(self._draft.share, others)) / sum(map(self._draft.share, roles))
            options[number] = options[number]._replace(weight=options[number].weight / kept)
