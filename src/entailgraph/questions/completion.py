"""Makes a plan account for every word of its question, or says which words it cannot."""

from collections import Counter
from collections.abc import Sequence

from entailgraph.questions import leftovers
from entailgraph.questions.decider import Decider
from entailgraph.questions.mentions import Referent
from entailgraph.questions.planning import LIKELY, Chances, Plan
from entailgraph.questions.wording import stem, stems
from entailgraph.questions.words import ASKING, FILLERS

# A relation that also accounts for a word that is left over needs less of a chance.
_LIKELY_WITH_A_WORD = 0.3
_SURE = 0.8
# A word that this many relations use belongs to the domain, and not to any of them.
_USES_OF_A_COMMON_WORD = 3


def complete(
    plan: Plan, text: str, mentions: Sequence[Referent], chances: Chances, decider: Decider
) -> tuple[list[str], list[str]]:
    """Adds to the plan. Returns the reasons not to run it, and the caveats on its rows."""
    known = _add_others(plan, text, mentions, chances, decider)
    left = leftovers.unexplained(text, mentions, known)
    refusals, remarks = [], []
    is_asked = _is_asked(plan) or (bool(plan.pieces) and not left)
    for words, is_name in leftovers.phrases(text, left, plan.domain.name_cues - FILLERS):
        if is_name:
            refusals.append(f"The data has nothing called {words!r}.")
        elif not plan.values:
            # With nothing else to narrow it down, the answer would be the whole database.
            refusals.append(f"No name in the data and no pattern covers {words!r}.")
        elif is_asked:
            remarks.append(f"No pattern covers {words!r}, so the answer ignores it.")
        else:
            refusals.append(f"No pattern covers {words!r}.")
    if negated := leftovers.negation(text, mentions, known):
        refusals.append(f"No pattern can express the negation {negated!r}. Ask without it.")
    if not is_asked:
        relations = plan.domain.relations
        likeliest = sorted(chances, key=lambda n: (not relations[n].answer, -chances[n]))[:3]
        examples = (repr(decider.relations[name].written[0].text) for name in likeliest)
        refusals.append(f"It is not clear what is asked. The nearest are: {', '.join(examples)}")
        plan.pieces[:] = [piece for piece in plan.pieces if piece.score >= LIKELY]
    elif not plan.connect(chances):
        refusals.append(f"The domain has no way to join {', '.join(plan.relations)}.")
    return refusals, remarks


def _is_asked(plan: Plan) -> bool:
    """In a domain of statements alone, any entailed one asks for what it leaves open."""
    has_questions = any(relation.answer for relation in plan.domain.relations.values())
    least = _SURE if has_questions else _LIKELY_WITH_A_WORD
    return any(piece.role == "asked" or piece.score >= least for piece in plan.pieces)


def _add_others(
    plan: Plan, text: str, mentions: Sequence[Referent], chances: Chances, decider: Decider
) -> set[str]:
    """Add the relations that account for more of the question. Returns the stems explained."""
    domain, vocabulary = plan.domain, decider.vocabularies
    uses = Counter(word for words in vocabulary.values() for word in words)
    known = {word for word in uses if uses[word] >= _USES_OF_A_COMMON_WORD and word not in ASKING}
    known |= stems(" ".join((*domain.ignore, *domain.types)))
    known = known.union(*(vocabulary[name] for name in plan.relations))
    for name in sorted(chances, key=chances.__getitem__, reverse=True):
        left = {stem(word.plain) for word in leftovers.unexplained(text, mentions, known)}
        if chances[name] >= LIKELY:
            # "Where and when" asks for two things.
            left |= (stems(text) & ASKING) - known
        explains = chances[name] >= _LIKELY_WITH_A_WORD and left & vocabulary[name]
        is_first = not plan.pieces and chances[name] >= LIKELY
        if name not in plan.relations and (explains or is_first):
            plan.add(domain.relations[name], chances)
            known |= vocabulary[name]
    return known
