"""The steps that tie two words of the text as the hypothesis ties their counterparts."""

from dataclasses import dataclass
from itertools import takewhile

from entailgraph.engines.explainable.commitments import CORE_ROLES, Commitments
from entailgraph.engines.explainable.goals import Tie
from entailgraph.engines.explainable.steps import Counterpart, Step, Steps, default_cost
from entailgraph.language.analysis import NOUNS, Token
from entailgraph.language.propositions import Proposition, is_predicate

_ALIKE = [
    set(group.split())
    for group in (
        "in at on inside within during throughout across time",
        "to into onto",
        "of for",
        "under below beneath",
        "over above",
        "near beside by",
        "after following since",
    )
]
# These prepositions carry meaning that no other can stand in for.
_MARKED = frozenset(
    "under below beneath above behind outside near before after against without than".split()
)
_AMOUNTS = frozenset(
    """group number lot couple pair kind type sort variety series bunch dozen hundred thousand
    million piece part portion gallon ton""".split()
)
# What a country's government does, the country does.
_AGENCIES = frozenset("government administration authority army force troop official".split())
_EXAMPLES = ("like", "as", "including", "among")
_NEARBY = 5


@dataclass(frozen=True)
class TieFinder:
    text: Commitments

    def steps(self, tie: Tie, head: Counterpart, dependent: Counterpart) -> Steps:
        if not head.word or not dependent.word:
            return ()
        if tie.role == "same":
            for noun, other in ((dependent, head.word), (head, dependent.word)):
                if noun.proposition:
                    return self._role("subject", noun.proposition, other)
        if head.proposition:
            return self._role(tie.role, head.proposition, dependent.word)
        return self._relation(tie.role, head.word, dependent.word)

    def _role(self, role: str, given: Proposition, word: Token) -> Steps:
        """Supplies a role of a predicate."""
        # The roles of a nominalisation are guesses, and so is what its phrases attach to.
        is_strict = role in CORE_ROLES and given.origin not in ("nominalisation", "template")
        options = [
            (*inner, *_renamed(name, role, given, word))
            for name, filler in given.roles
            if (inner := self._within(filler, word, is_strict)) is not None
        ]
        if options:
            return min(options, key=default_cost)
        # Parsers often attach a phrase one word off. That is believable only for an empty role.
        path = self._path(given.anchor, word)
        is_below = word in given.anchor.subtree() and role not in CORE_ROLES
        is_open = not given.filler(role) or given.anchor.pos in NOUNS
        is_near = is_below or 0 < len(path) <= _NEARBY + 1
        if is_open and is_near and not self._crosses_clauses(path):
            return (Step("reattach", f"{word.text} to {given.predicate}"),)
        return self._moved(given.anchor, word)

    def _within(self, filler: Token, word: Token, is_strict: bool) -> Steps | None:
        """How the word stands for the phrase that fills a role, if it does."""
        members = self.text.same(filler)
        if word in members:
            return _equated(filler, word, members[word])
        found = []
        for member, how in members.items():
            if self.text.same(word).keys() & set(self.text.phrase(member)):
                is_name = (
                    word.dep == "compound" and word.head == member.at and member.pos == "PROPN"
                )
                is_amount = member.lemma in _AMOUNTS or member.pos in ("NUM", "PRON")
                is_agency = member.lemma in _AGENCIES and word.text[0].isupper()
                if is_name or is_amount or is_agency or self._is_example(member, word):
                    step = Step("rewrite", f"{word.text} stands for {member.text}")
                else:
                    step = Step(
                        "move" if is_strict else "raise", f"{word.text} out of {member.text}"
                    )
                found.append((*_equated(filler, member, how), step))
        return min(found, key=default_cost, default=None)

    def _relation(self, role: str, head: Token, word: Token) -> Steps:
        """Supplies a tie between two words: an identity, a modifier or a preposition."""
        heads = self.text.same(head)
        if word in heads and role in ("same", "modifier", "as", "manner"):
            return _equated(head, word, heads[word])
        for one, other in ((head, word), (word, head)):
            for member, how in self.text.same(one).items():
                # The words before a noun modify it, and so each other.
                is_premodifier = member.dep in ("compound", "nmod", "amod")
                whole = member.parent if is_premodifier else member
                if other != member and other in self.text.modifiers(whole):
                    return _equated(one, member, how)
        found = self._through_propositions(role, head, word)
        is_quality = role in ("same", "modifier") and word.dep in ("amod", "nummod", "acomp")
        if is_quality and not word.text.istitle() and (found != () or word.dep != "acomp"):
            return (Step("swap", f"{word.text} is said of something other than {head.text}"),)
        if found is not None:
            return found
        if role == "same":
            if self._is_example(head, word) or self._is_example(word, head):
                return (Step("rewrite", f"example: {head.text} is {word.text}"),)
        elif word not in heads or _is_placed(head, word):
            for member, how in heads.items():
                if self.text.same(word).keys() & set(self.text.phrase(member)):
                    step = Step("raise", f"{word.text} to {member.text}")
                    return (*_equated(head, member, how), step)
            path = self._path(head, word)
            if path and len(path) <= _NEARBY + 1 and not self._crosses_clauses(path):
                return (Step("relate", f"{head.text} and {word.text}"),)
        return self._moved(head, word)

    def _through_propositions(self, role: str, head: Token, word: Token) -> Steps | None:
        options: list[Steps] = []
        for given in self.text.stated:
            places = [
                (n, self.text.modifiers(w)) for n, f in given.roles for w in self.text.same(f)
            ]
            first = {name for name, members in places if head in members}
            second = {name for name, members in places if word in members}
            is_doer = (given.anchor == word and "subject" in first) or (
                given.anchor == head and "subject" in second
            )
            if role == "same" and is_doer and given.anchor.pos == "VERB":
                options.append((Step("rewrite", f"nominalisation: {given}"),))
            if not first or not second - first:
                continue
            if given.predicate == "be" and (
                role in second or (role == "same" and "attribute" in first | second)
            ):
                options.append(())
            elif any(_clash(role, name) for name in second) or (
                given.predicate == "be" and role in first
            ):
                options.append((Step("swap", f"{word.text} in {given}"),))
            elif role != "same" or second & {"as", "attribute"}:
                options.append((Step("relate", f"{head.text} and {word.text}, through {given}"),))
        return min(options, key=default_cost, default=None)

    def _path(self, first: Token, second: Token) -> set[Token]:
        """The words on the shortest path between the two concepts; none across sentences."""
        paths = []
        for one in self.text.same(first):
            for other in self.text.same(second):
                up, down = [one, *one.ancestors()], [other, *other.ancestors()]
                if top := next((word for word in up if word in down), None):
                    paths.append({*up} ^ {*down} | {top})
        return min(paths, key=len, default=set())

    def _crosses_clauses(self, path: set[Token]) -> bool:
        """Whether it runs into a clause about another subject."""
        return any(
            is_predicate(word)
            and word.dep in ("conj", "advcl", "ccomp", "parataxis")
            and word.parent in path
            and any(w.pos in NOUNS for w in word.labelled("nsubj", "nsubjpass"))
            for word in path
        )

    def _is_example(self, kind: Token, word: Token) -> bool:
        """As in "makers such as Nokia", or "Nokia and other makers"."""
        is_other = any(child.lower == "other" for child in kind.children)
        if is_other and kind.dep == "conj" and word in kind.ancestors():
            return word.pos in NOUNS and all(w.pos in NOUNS for w in self._path(kind, word))
        while word.dep in ("conj", "appos", "compound"):
            word = word.parent
        return word.parent.lower in _EXAMPLES and word.parent.head == kind.at

    def _moved(self, head: Token, word: Token) -> Steps:
        length = min(len(self._path(head, word)) or 9, 9)
        return (Step("move", f"{word.text} to {head.text}", round(0.7 + length / 15, 2)),)


def _renamed(name: str, role: str, given: Proposition, word: Token) -> Steps:
    """Puts a word that has the role `name` into `role`."""
    if name == role:
        return ()
    if role in CORE_ROLES:
        # "The arrival of the train" leaves open whether the train is subject or object.
        is_open = given.origin == "nominalisation" and not given.filler(role)
        is_oblique = role == "object" and name not in CORE_ROLES and not given.filler(role)
        kind = "preposition" if is_open or is_oblique else "swap" if name in CORE_ROLES else "move"
    elif _clash(name, role):
        kind = "swap"
    else:
        kind = "rewrite" if _are_alike(name, role) else "preposition"
    return (Step(kind, f"{word.text}: {name} becomes {role}"),)


def _is_placed(head: Token, word: Token) -> bool:
    """Parsers see one thing in "Leeds, England", and in "the widow of Jo, Ann". There are two."""
    between = takewhile(lambda up: up != head, word.ancestors())
    is_apart = head.pos == word.pos == "PROPN" or any(up.pos == "ADP" for up in between)
    return is_apart and word in head.subtree() and word != head


def _are_alike(first: str, second: str) -> bool:
    return first == second or any({first, second} <= group for group in _ALIKE)


def _clash(first: str, second: str) -> bool:
    if {first, second} & {"same", "modifier"} or _are_alike(first, second):
        return False
    return bool({first, second} & _MARKED) or {first, second} == {"to", "from"}


def _equated(first: Token, second: Token, how: str) -> Steps:
    return (Step("rewrite", f"{how}: {first.text} is {second.text}"),) if how else ()
