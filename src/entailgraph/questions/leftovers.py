"""What a question says that its query would not: unknown names, negations and other words."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from entailgraph.questions.mentions import Referent
from entailgraph.questions.names import TypedWord, words_of
from entailgraph.questions.wording import meant, stem
from entailgraph.questions.words import FILLERS, NEGATIONS, NOT_KNOWING

# After these, words that nothing explains are most likely a name, even in lower case.
_BEFORE_A_NAME = frozenset("at by al".split())
_BEFORE_A_FINAL_NAME = frozenset("of all di da".split())


def unexplained(
    question: str, mentions: Sequence[Referent], known: Collection[str]
) -> list[TypedWord]:
    """The words outside the mentions that are neither fillers nor near a `known` stem."""

    def is_known(word: TypedWord) -> bool:
        root = stem(word.plain)
        return root in known or (not word.is_capital and bool(meant(root, known)))

    return [
        word
        for word in _free(question, mentions)
        if word.plain not in FILLERS and word.plain not in NEGATIONS and not is_known(word)
    ]


def phrases(question: str, left: Sequence[TypedWord], cues: set[str]) -> list[tuple[str, bool]]:
    """Runs of neighbouring words, each with whether it looks like a name, as after a `cue`."""
    found = []
    before = {word.span: other.plain for other, word in pairwise(words_of(question))}
    for is_left, run in groupby(words_of(question), key=left.__contains__):
        if is_left:
            words = list(run)
            if words[0].plain in cues and words[1:]:
                del words[0]
            start, end = words[0].span[0], words[-1].span[1]
            is_quoted = bool(re.search(r"""(?:["“«]|(?<!\w)')$""", question[:start]))
            is_last = not re.match(r"\s*\w", question[end:])
            lead = before.get(words[0].span)
            is_placed = lead in _BEFORE_A_NAME | cues or (is_last and lead in _BEFORE_A_FINAL_NAME)
            is_name = is_quoted or is_placed or any(word.is_capital for word in words)
            found.append((question[start:end], is_name))
    return found


def negation(question: str, mentions: Sequence[Referent], known: Collection[str]) -> str | None:
    """The words of a negation that no chosen pattern has. "I don't know where" is none."""
    words = _free(question, mentions)
    for at, word in enumerate(words):
        following = [other.plain for other in words[at + 1 : at + 4]]
        is_negation = word.plain in NEGATIONS or " ".join([word.plain, *following[:1]]) in NEGATIONS
        if is_negation and stem(word.plain) not in known and NOT_KNOWING.isdisjoint(following):
            return re.split(r"[,.;?!]", question[word.span[0] :])[0]
    return None


def _free(question: str, mentions: Sequence[Referent]) -> list[TypedWord]:
    words = (word for word in words_of(question) if word.plain)
    return [word for word in words if not any(one.overlaps(word.span) for one in mentions)]
