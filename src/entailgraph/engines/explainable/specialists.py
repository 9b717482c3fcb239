"""One measure for each phenomenon. Each finds nothing unless it bears on the aligned words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from entailgraph.engines.explainable.comparison import SOLID, Comparison
from entailgraph.knowledge.rules import Rule
from entailgraph.language.analysis import NOUNS, Analysis, Token, in_order
from entailgraph.language.numbers import Number, numbers
from entailgraph.language.scope import clause_head, is_negated, negators, suspender

# How many steps apart two words may be in a tree and still belong to one statement.
_NEAR = 4


@dataclass(frozen=True)
class Finding:
    phenomenon: str
    note: str
    distance: float
    """1 where the phenomenon blocks entailment, 0 where it explains a difference away."""
    contradicts: bool = False
    explains: tuple[Token, ...] = ()
    """Words of the hypothesis that the base distance should not charge for again."""


def negation(comparison: Comparison) -> Iterator[Finding]:
    text, hypothesis = comparison.text, comparison.hypothesis
    for target, sources in _aligned_statements(comparison):
        wanted = _is_denied(hypothesis, target)
        markers = (*_negators(hypothesis, target), *_instances(comparison, sources[0], target))
        if all(_is_denied(text, source) != wanted for source in sources):
            side, word = ("hypothesis", target) if wanted else ("text", sources[0])
            note = f"{word.text!r} is negated in the {side} only"
            yield Finding("negation", note, 1.0, contradicts=True, explains=markers)
        elif wanted and any(m.is_word and comparison.support(m) < SOLID for m in markers):
            yield Finding("negation", f"{target.text!r} is negated in both", 0.0, explains=markers)


def antonym(comparison: Comparison) -> Iterator[Finding]:
    text, hypothesis = comparison.text, comparison.hypothesis
    for target in hypothesis.content:
        for source, rule in _opposed(comparison, target):
            is_given, is_wanted = (
                not is_negated(text, clause_head(source)),
                not is_negated(hypothesis, clause_head(target)),
            )
            # Where a verb opposes a noun, the noun's verb is part of it: "tell the truth".
            verb = clause_head(target)
            phrase = (target, verb) if source.pos == "VERB" != target.pos else (target,)
            if is_given and is_wanted:
                # That a man sings does not deny that a woman does.
                is_said = target in _predicated(hypothesis) or "VERB" in (source.pos, target.pos)
                yield Finding("antonym", str(rule), 1.0, contradicts=is_said, explains=phrase)
            elif is_given or (is_wanted and _is_exhaustive(source, target, rule)):
                explained = (*phrase, *negators(hypothesis, verb))
                yield Finding("antonym", f"{rule}, and one is negated", 0.0, explains=explained)
            break


def modality(comparison: Comparison) -> Iterator[Finding]:
    text, hypothesis = comparison.text, comparison.hypothesis
    lemmas = {word.lemma for word in hypothesis.words}
    for target, sources in _aligned_statements(comparison):
        # "Ono's widow may sue" takes the widow for granted.
        said = [one for one in sources if one in _predicated(text) or one.pos == "VERB"]
        hedges = [suspender(text, clause_head(one)) if one in said else "" for one in sources]
        is_asserted = not suspender(hypothesis, clause_head(target))
        if is_asserted and all(hedges) and not lemmas & set(hedges):
            note = f"the text holds {sources[0].text!r} back with {hedges[0]!r}"
            yield Finding("modality", note, 1.0)


def number(comparison: Comparison) -> Iterator[Finding]:
    given = numbers(comparison.text)
    for wanted in numbers(comparison.hypothesis):
        rivals = [one for one in given if _count_the_same(comparison, one, wanted)]
        rivals = [
            one
            for one in rivals
            if _is_relevant(comparison, one.counted, wanted.counted, wanted.words)
        ]
        words = (*wanted.qualifier, *wanted.words)
        is_stated = any(one.value == wanted.value for one in given)
        if enough := [one for one in rivals if one.implies(wanted)]:
            if any(comparison.support(word) < SOLID for word in words):
                yield Finding("number", f"{enough[0]} implies {wanted}", 0.0, explains=words)
        elif rivals and (not is_stated or any(one.value == wanted.value for one in rivals)):
            is_excluded = all(one.excludes(wanted) for one in rivals)
            note = f"the text has {rivals[0]} where the hypothesis has {wanted}"
            yield Finding("number", note, 1.0, contradicts=is_excluded, explains=words)


SPECIALISTS: dict[str, Callable[[Comparison], Iterator[Finding]]] = {
    "negation": negation,
    "antonym": antonym,
    "modality": modality,
    "number": number,
}


def findings(comparison: Comparison) -> list[Finding]:
    return comparison.remembered(
        "findings", lambda one: [found for find in SPECIALISTS.values() for found in find(one)]
    )


def explained_words(comparison: Comparison) -> frozenset[Token]:
    return frozenset(word for finding in findings(comparison) for word in finding.explains)


def _aligned_statements(comparison: Comparison) -> Iterator[tuple[Token, list[Token]]]:
    """Each word that the hypothesis predicates, with its best counterparts in the text."""
    hypothesis = comparison.hypothesis
    for target in hypothesis.content:
        if target in _predicated(hypothesis):
            fits = {
                source: _shared_context(comparison, source, target)
                for source, rule in comparison.links[target].items()
                if rule.probability >= SOLID
            }
            best = max(fits.values(), default=0)
            covered = {w for source in fits for w in _instances(comparison, source, target)}
            if any(_is_relevant(comparison, source, target, covered) for source in fits):
                yield target, [source for source, fit in fits.items() if fit == best]


@lru_cache(maxsize=4096)
def _predicated(analysis: Analysis) -> frozenset[Token]:
    """Verbs, and what stands in for one after a copula or in a bare phrase."""
    found = set()
    for head in {clause_head(word) for word in analysis.content}:
        if head.is_content:
            found.add(head)
            continue
        verbs = [one for one in head.children if one.pos == "VERB" and one.role != "adjunct"]
        rest = [w for w in in_order(head.subtree()) if w.is_content and w.at > head.at]
        found.update(head.having("predicate", "object") or verbs or rest[:1])
    return frozenset(found)


def _negators(analysis: Analysis, word: Token) -> list[Token]:
    return negators(analysis, clause_head(word)) or negators(analysis, word)


def _instances(comparison: Comparison, source: Token, target: Token) -> Iterator[Token]:
    """What the hypothesis has in the place of the text's "nobody" or "nothing"."""
    roles = {word.role for word in _negators(comparison.text, source) if word.pos == "PRON"}
    for child in clause_head(target).children:
        if child.role in roles & {"subject", "object"}:
            yield from in_order(child.subtree())


def _is_denied(analysis: Analysis, word: Token) -> bool:
    head = clause_head(word)
    lineage = [word, *word.ancestors()]
    below = lineage[: lineage.index(head)]
    # A negation takes the subject, and what lies deep inside a phrase, for granted.
    is_granted = (
        any(up.role == "subject" for up in below) or sum(up.pos in NOUNS for up in below) > 1
    )
    return is_negated(analysis, word) or (is_negated(analysis, head) and not is_granted)


def _shared_context(comparison: Comparison, source: Token, target: Token) -> int:
    """How many other words of the hypothesis have a counterpart near `source`."""
    return sum(
        any(
            rule.probability >= SOLID
            and (comparison.text.steps_between(source, other) or _NEAR + 1) <= _NEAR
            for other, rule in comparison.links[word].items()
        )
        for word in comparison.hypothesis.content
        if word != target
    )


def _is_relevant(
    comparison: Comparison, source: Token, target: Token, aside: Iterable[Token] = ()
) -> bool:
    """Whether a third of the rest of the hypothesis is found around `source`."""
    others = {*comparison.hypothesis.content} - {target, *aside}
    return _shared_context(comparison, source, target) * 3 >= len(others)


def _opposed(comparison: Comparison, target: Token) -> Iterator[tuple[Token, Rule]]:
    """Opposites that the text says of the same things as the hypothesis does."""
    agreeing = [s for s, rule in comparison.links[target].items() if rule.probability >= 0.7]
    fit = max((_shared_context(comparison, source, target) for source in agreeing), default=-1)
    for source, rule in comparison.opposites[target].items():
        is_shared = any(word.lemma == source.lemma for word in comparison.hypothesis.content)
        if rule.probability < 0.7 or is_shared or "PROPN" in (source.pos, target.pos):
            continue
        if _are_converses(comparison, source, target) or _modify_different_things(
            comparison, source, target
        ):
            continue
        context = _shared_context(comparison, source, target)
        if context > fit and (context or _has_same_subject(comparison, source, target)):
            yield source, rule


def _has_same_subject(comparison: Comparison, source: Token, target: Token) -> bool:
    given, wanted = (clause_head(word).having("subject") for word in (source, target))
    if not wanted:
        return len(comparison.hypothesis.content) == 1
    return any(one in comparison.links.get(other, {}) for one in given for other in wanted)


def _are_converses(comparison: Comparison, source: Token, target: Token) -> bool:
    """One party buys and the other sells: opposed verbs clash only if their subject is the same."""
    return source.pos == target.pos == "VERB" and not _has_same_subject(comparison, source, target)


def _modify_different_things(comparison: Comparison, source: Token, target: Token) -> bool:
    if target.role != "adjective":
        return False
    heads = comparison.links.get(target.parent, {})
    return not any((comparison.text.steps_between(source, head) or _NEAR) <= 2 for head in heads)


def _is_exhaustive(source: Token, target: Token, rule: Rule) -> bool:
    """What is not hot need not be cold, but what is not possible is impossible."""
    is_prefixed = source.lemma.endswith(target.lemma) or target.lemma.endswith(source.lemma)
    return is_prefixed or ("VERB" in (source.pos, target.pos) and source.pos != target.pos)


def _count_the_same(comparison: Comparison, given: Number, wanted: Number) -> bool:
    if _is_year(given) or _is_year(wanted):
        head = clause_head(wanted.words[0])
        clause = clause_head(given.words[0])
        return _is_year(given) and _is_year(wanted) and clause in comparison.links.get(head, {})
    rule = comparison.links.get(wanted.counted, {}).get(given.counted)
    return rule is not None and rule.probability >= SOLID


def _is_year(found: Number) -> bool:
    is_counting = found.counted.at == found.words[-1].at + 1
    return len(found.words[0].text) == 4 and 1000 <= found.value <= 2100 and not is_counting
