"""One question, from its mentions to its rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from entailgraph.engines.ranking.features import tokens
from entailgraph.language.fragment import Span
from entailgraph.questions.answers import Answer, Entailed, Entity
from entailgraph.questions.completion import complete
from entailgraph.questions.database import RdfStore
from entailgraph.questions.dates import WEEKDAYS, find_dates
from entailgraph.questions.decider import Decider, Question
from entailgraph.questions.domain import DATE, TIME, Domain
from entailgraph.questions.mentions import Referent, with_slots
from entailgraph.questions.names import Names, words_of
from entailgraph.questions.planning import Chances, Plan
from entailgraph.questions.query import MOST_ROWS, write_query
from entailgraph.questions.words import EITHER, FILLERS
from entailgraph.runtime.executor import Executor

_WORDS_AROUND = 3
_JOINING = {*EITHER, "and", "e", "ed", "und"}


class Answerer:
    """A domain with its data and names loaded."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._database = RdfStore(domain)
        texts = [text for one in domain.relations.values() for _, text in one.patterns]
        common = FILLERS.union(*map(tokens, (*texts, *domain.ignore)))
        self._names = Names(domain, self._database, common)

    def mentions(self, question: str, today: date) -> list[Referent]:
        """A title may hold a date, and a date may hold a word that is like a name."""
        names = self._names.find(question)
        dates = find_dates(question, today, self.domain.first_hour)

        def is_beaten(one: Referent, others: Sequence[Referent], margin: int) -> bool:
            length = one.span[1] - one.span[0]
            rivals = (other.span for other in others if other.overlaps(one.span))
            return any(end - start >= length + margin for start, end in rivals)

        dates = [one for one in dates if not is_beaten(one, names, 1)]
        names = [one for one in names if not is_beaten(one, dates, 0)]
        return sorted(names + dates, key=lambda mention: mention.span)

    def answer(self, text: str, language: str, today: date, decider: Decider) -> Answer:
        plan, answer = self.interpret(text, language, today, decider)
        if plan is None:
            return answer
        query = self._database.with_prefixes(write_query(plan))
        solutions = self._database.select(query)
        if self._database.may_be_cut(solutions):
            unlimited = write_query(plan).rpartition("\nLIMIT ")[0]
            solutions = self._database.select_all(unlimited, most=MOST_ROWS + 1)
        if len(solutions) > MOST_ROWS:
            answer.warnings.append(f"Only the first {MOST_ROWS:,} rows are shown. Ask for less.")
        cells = {
            tuple(self._names.label(row[v], language) if v in row else "" for v in plan.shown)
            for row in solutions[:MOST_ROWS]
        }
        columns = [variable.lower() for variable in plan.shown]
        rows = [dict(zip(columns, row, strict=True)) for row in sorted(cells, key=_week_order)]
        return replace(answer, query=query, rows=rows)

    def interpret(
        self, text: str, language: str, today: date, decider: Decider
    ) -> tuple[Plan | None, Answer]:
        """The plan, unless its rows would mislead, and the answer so far."""
        mentions = self.mentions(text, today)
        slots = {slot for mention in mentions for slot in mention.values}
        named = {f"[{self.domain.noun(slot)}]" for slot in slots}

        def question(part: Span | None) -> Question:
            return Question(with_slots(text, mentions, self.domain.noun, part), language, named)

        def chances(parts: Sequence[Span | None], *, reads: bool) -> list[Chances]:
            rows = decider.chances([*map(question, parts)], Executor(), reads=reads).tolist()
            return [dict(zip(decider.relations, row, strict=True)) for row in rows]

        focus = _focus(text, mentions)
        # A long tail of constraints drowns what is asked, which mostly comes before them.
        head = focus[0], min([focus[1], *(m.span[1] for m in mentions if m.span[0] > focus[0])])
        (asked,) = chances([focus], reads=True)
        contexts = [_context(mention, mentions, text) for mention in mentions]
        opening, whole, *around = chances([head, None, *contexts], reads=False)
        asked = {name: max(chance, (chance + opening[name]) / 2) for name, chance in asked.items()}
        overall = {name: max(asked[name], whole[name]) for name in whole}
        plan = Plan(self.domain)
        plan.ask(asked, slots)
        if not plan.pieces:
            plan.ask(whole, slots)
        warnings, entities, previous = [], [], 0
        for mention, near in zip(mentions, around, strict=True):
            words = text[slice(*mention.span)]
            is_alternative = not EITHER.isdisjoint(tokens(text[previous : mention.span[0]]))
            if not plan.bind(mention, near, is_alternative=is_alternative):
                kind = {DATE: "a day", TIME: "a time of day"}.get(min(mention.values), "that name")
                warnings.append(f"No relation takes {kind}, so the answer ignores {words!r}.")
            noun = self.domain.noun(next(iter(mention.values)))
            entities.append(Entity(words, noun, mention.label, mention.span))
            previous = mention.span[1]
        refusals, remarks = complete(plan, text, mentions, overall, decider)
        patterns = [
            Entailed(
                piece.relation.name,
                decider.nearest_pattern(question(None), piece.relation.name).text,
                round(piece.score, 4),
                piece.role,
            )
            for piece in plan.pieces
        ]
        warnings = [*refusals, *warnings, *remarks]
        answer = Answer(plan.relations, patterns=patterns, entities=entities, warnings=warnings)
        return None if refusals else plan, answer


def _focus(text: str, mentions: Sequence[Referent]) -> Span:
    """The sentences that ask. Those before them only set the scene."""
    marks = [
        match
        for match in re.finditer(r"\?|[.!](?=\s)", text)
        if not any(mention.overlaps(match.span()) for mention in mentions)
    ]
    asking = [match for match in marks if match[0] == "?"]
    if not asking:
        return 0, len(text)
    before = [match.end() for match in marks if match.end() <= asking[0].start()]
    return max(before, default=0), asking[-1].end()


def _context(mention: Referent, mentions: Sequence[Referent], text: str) -> Span | None:
    """For a name that may have several types, the few words around it that tell which."""
    if len(mention.values) == 1:
        return None
    rivals = [other for other in mentions if other.values.keys() & mention.values.keys()]
    at = rivals.index(mention)
    # In "with Ada and Bo", the second name shares the first one's words.
    while at and set(tokens(text[rivals[at - 1].span[1] : rivals[at].span[0]])) <= _JOINING:
        at -= 1
    start, first = rivals[at - 1].span[1] if at else 0, rivals[at]
    words = [word.span for word in words_of(text)]
    before = [span[0] for span in words if start <= span[0] < first.span[0]][-_WORDS_AROUND:]
    after = [span[1] for span in words if span[0] >= first.span[1]][:_WORDS_AROUND]
    is_last = first is rivals[-1]
    return min(before, default=first.span[0]), max(after if is_last else [], default=first.span[1])


def _week_order(row: tuple[str, ...]) -> list[tuple[int, str]]:
    return [(WEEKDAYS.index(cell) if cell in WEEKDAYS else -1, cell) for cell in row]
