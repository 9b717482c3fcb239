"""Every place in the text that a word or predicate of the hypothesis can come from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from entailgraph.engines.explainable.commitments import Commitment, Commitments, predicate_term
from entailgraph.engines.explainable.comparison import SOLID, Comparison
from entailgraph.engines.explainable.costs import word_class
from entailgraph.engines.explainable.goals import GoalPart
from entailgraph.engines.explainable.specialists import Finding, findings
from entailgraph.engines.explainable.steps import Counterpart, Step, Steps, default_cost
from entailgraph.knowledge.rules import Rule
from entailgraph.language.analysis import NOUNS, Token
from entailgraph.language.propositions import Proposition

_PLAIN_ORIGINS = ("clause", "template")
_UNIVERSALS = ("all", "every", "each")
_SUPERLATIVES = ("JJS", "RBS")
_WITHHOLDING = frozenset("vice deputy assistant alleged nearly almost".split())
_BYGONE = frozenset("former ex formerly".split())
_MOST_SOURCES = 12


@dataclass(frozen=True)
class CounterpartFinder:
    comparison: Comparison
    text: Commitments
    hypothesis: Commitments

    def matches(self, node: GoalPart) -> list[Counterpart]:
        word = node.anchor if isinstance(node, Proposition) else node
        if word in self.comparison.absorbed:
            return [Counterpart(None, ())]
        for finding in findings(self.comparison):
            if word in finding.explains and (kind := self._kind(finding)):
                return [
                    Counterpart(None, (Step(kind, finding.note),) * (word == self._last(finding)))
                ]
        found = list(self._predicates(node)) if isinstance(node, Proposition) else []
        found += self._derived_nouns(word) if word.pos in NOUNS else ()
        taken = {match.word for match in found}
        found += [match for match in self._words(node, word) if match.word not in taken]
        found = [replace(one, steps=(*one.steps, *self._overstated(word, one))) for one in found]
        found.sort(key=lambda match: default_cost(match.steps))
        # Inserting a word that the text has would dodge its roles and its negation.
        if word in self.comparison.links and self.comparison.support(word) > 0.9:
            return found[:_MOST_SOURCES]
        kind = word_class(word, self.comparison.hypothesis).replace("function", "modifier")
        return [*found[:_MOST_SOURCES], Counterpart(None, (Step(f"insert_{kind}", word.text),))]

    def _last(self, finding: Finding) -> Token:
        content = [one for one in finding.explains if one in self.comparison.hypothesis.content]
        return (content or finding.explains)[-1]

    def _kind(self, finding: Finding) -> str:
        """The step that a specialist's finding amounts to, where no word of the text can serve."""
        if finding.phenomenon == "number":
            return "renumber" if finding.contradicts else "widen" if finding.distance else "rewrite"
        if finding.phenomenon == "negation":
            return "rewrite"
        is_phrase = sum(one in self.comparison.hypothesis.content for one in finding.explains) > 1
        return ("antonym" if finding.contradicts else "rewrite") * is_phrase

    def _words(self, node: GoalPart, word: Token) -> Iterator[Counterpart]:
        wanted = node if isinstance(node, Proposition) else self.hypothesis.stances.get(word)
        rules = self.comparison.opposites.get(word, {}) | self.comparison.links.get(word, {})
        is_universal = any(w.lower in _UNIVERSALS for w in word.children)
        for source, rule in rules.items():
            given = self.text.stances.get(source) or self._clause_at(source)
            # That a man sings does not deny that a woman does.
            if (
                rule.opposes
                and (word.pos in NOUNS or word.dep == "amod")
                and not wanted
                and not given
            ):
                continue
            steps = _replaced(rule, given, wanted)
            is_denied = given and given.negated and not rule.opposes and source.pos in NOUNS
            if (is_universal or is_denied) and self._is_narrower(
                source, is_upward=not is_universal
            ):
                steps += (Step("widen", f"the text speaks only of some {source.text}"),)
            yield Counterpart(source, steps)

    def _predicates(self, wanted: Proposition) -> Iterator[Counterpart]:
        for commitment in self.text.all:
            given = commitment.proposition
            if given.origin == "noun" or given.predicate == "be":
                continue
            rule = self.comparison.knowledge.rule(predicate_term(given), predicate_term(wanted))
            if rule is None:
                continue
            steps = _templates(commitment)
            if given.origin not in _PLAIN_ORIGINS:
                steps.insert(0, Step("rewrite", f"{given.origin}: {given}"))
            steps += _replaced(rule, given, wanted)
            fillers = (word for name, word in given.roles if name != "circumstance")
            if given.negated and any(self._is_narrower(w, not wanted.negated) for w in fillers):
                steps.append(Step("widen", f"the text denies only {given}"))
            yield Counterpart(given.anchor, tuple(steps), given)

    def _derived_nouns(self, word: Token) -> Iterator[Counterpart]:
        """Whoever wrote a book is its author."""
        for commitment in self.text.all:
            given = commitment.proposition
            if (
                commitment.templates
                and given.predicate == word.lemma
                and given.anchor.lemma != word.lemma
            ):
                same = Rule(word.lemma, word.lemma, "same", 1.0, "lemma")
                steps = _replaced(same, given, self.hypothesis.stances.get(word))
                yield Counterpart(given.anchor, (*_templates(commitment), *steps), given)

    def _overstated(self, word: Token, counterpart: Counterpart) -> Iterator[Step]:
        """A deputy manager is not the manager, and what is high need not be the highest."""
        if (source := counterpart.word) is None:
            return
        if word.tag in _SUPERLATIVES and source.tag not in _SUPERLATIVES:
            yield Step("assert", f"{word.text}, where the text has only {source.text}")
        words = self.comparison.hypothesis.words
        is_past = any(one.tag == "VBD" for one in words)
        listed = (_WITHHOLDING if is_past else _WITHHOLDING | _BYGONE) - {w.lemma for w in words}
        for one in source.children:
            # Former President Clinton is still Clinton.
            if one.lemma in listed and (source.pos != "PROPN" or one.at == source.at - 1):
                yield Step("assert", f"{source.text}, held back in the text by {one.lemma!r}")

    def _is_narrower(self, head: Token, is_upward: bool) -> bool:
        """To deny something specific, or say it of all of a kind, says nothing of a wider kind."""
        kept = {
            source
            for rules in self.comparison.links.values()
            for source, rule in rules.items()
            if rule.probability >= SOLID and (is_upward or rule.relation != "hypernym")
        }
        words = (word for word in self.text.modifiers(head) if word.pos != "PROPN")
        return any(word in self.comparison.text.content and word not in kept for word in words)

    def _clause_at(self, word: Token) -> Proposition | None:
        clauses = (one for one in self.text.stated if one.anchor == word)
        return next(clauses, None) if word.pos == "VERB" else None


def _templates(commitment: Commitment) -> list[Step]:
    return [Step("template", one.text, 1.1 - one.probability) for one in commitment.templates]


def _replaced(rule: Rule, given: Proposition | None, wanted: Proposition | None) -> Steps:
    """Replaces a word, and puts right its polarity and modality."""
    steps = []
    is_given, is_wanted = not (given and given.negated), not (wanted and wanted.negated)
    if rule.opposes and is_given and not is_wanted:
        steps.append(Step("lexical", f"{rule}, negated", 1 - rule.probability))
    elif rule.opposes:
        steps.append(Step("antonym" if is_given else "widen", str(rule)))
    else:
        if rule.relation != "same":
            kind = "guess" if rule.relation == "neighbour" else "lexical"
            steps.append(Step(kind, str(rule), max(0.02, 1 - rule.probability)))
        if is_given != is_wanted:
            steps.append(
                Step(
                    "negate",
                    f"{'not ' * is_wanted}{rule.left} becomes {'not ' * is_given}{rule.right}",
                )
            )
        if not is_given and rule.relation == "hypernym":
            steps.append(Step("widen", f"the text denies only {rule.left}"))
    if given and given.modality and not (wanted and wanted.modality):
        steps.append(Step("assert", f"{rule.left}, held back in the text by {given.modality!r}"))
    return tuple(steps)
