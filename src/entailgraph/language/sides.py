"""What each fragment does, going by its words, its sentence, its message, rating and question."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from entailgraph.language.fragment import SIDES, Fragment, side_of
from entailgraph.language.leads import Lead
from entailgraph.language.sentences import is_lead_in
from entailgraph.models.meanings import KINDS, meanings_of
from entailgraph.runtime.executor import Executor

Reals = NDArray[np.float64]

# The sentence's share of the say, and log-odds for a message, rating or lead wholly on one side.
SENTENCE = 0.4
MESSAGE, RATING, LEAD = 1.5, 1.5, 1.0
_NON_ANSWER = 0.6
_LEAST_LEAN = 0.4
_SURE = 30.0
_ON_SIDE = np.array([[side_of(kind) == side for side in SIDES] for kind in KINDS], dtype=float)
_SIGNS = _ON_SIDE @ [-1, 1, 0]
_COMPLAINT, _PRAISE, _BACKGROUND, _COURTESY, _SUBJECT = map(
    KINDS.index, ("complaint", "praise", "background", "courtesy", "subject")
)


def with_sides(
    said: Sequence[Sequence[Fragment]],
    leads: Sequence[Sequence[Lead]],
    ratings: Sequence[float | None],
    executor: Executor,
    *,
    is_high_best: bool | None = None,
) -> list[list[Fragment]]:
    """Each message's fragments with their kinds, less greetings and non-answers."""
    flat = [one for some in said for one in some]
    owners = np.array([at for at, some in enumerate(said) for _ in some], dtype=np.intp)
    read = meanings_of([text for one in flat for text in (one.text, one.sentence)], executor)
    odds = (1 - SENTENCE) * read.kind_odds[::2] + SENTENCE * read.kind_odds[1::2].astype(float)
    # The encoder takes "Two more things" for a wish, like "Two more lifts".
    odds[[is_lead_in(one.sentence) or is_lead_in(one.text) for one in flat], _BACKGROUND] += _SURE
    own = softmax(odds, axis=1) @ _SIGNS
    totals, sizes = (np.bincount(owners, weights, len(said)) for weights in (own, None))
    rated = rating_leans(ratings, totals / sizes.clip(1), is_high_best)
    led = np.array([_lean_at(leads[at], one) for at, one in zip(owners, flat, strict=True)])
    lean = MESSAGE * (totals[owners] - own) / sizes[owners] + RATING * rated[owners] + LEAD * led
    # A lean moves a fragment between the sides. It makes no point out of background.
    plain, leaning = softmax(odds, axis=1), softmax(odds + lean[:, None] * _SIGNS, axis=1)
    sided = _SIGNS != 0
    chances = plain.copy()
    chances[:, sided] = leaning[:, sided] / leaning[:, sided].sum(1, keepdims=True)
    chances[:, sided] *= plain[:, sided].sum(1, keepdims=True)
    _give_subjects_a_side(chances, np.where(led != 0, led, lean))
    found: list[list[Fragment]] = [[] for _ in said]
    for at, fragment, row in zip(owners, flat, chances, strict=True):
        if row[_COURTESY] < _NON_ANSWER:
            found[at].append(_decided(fragment, row))
    return found


def rating_leans(ratings: Sequence[float | None], tones: Reals, is_high_best: bool | None) -> Reals:
    """From -1 for the worst rating to 1 for the best. Unless the scale's direction is given, it
    has as much say as it agrees with the texts' `tones`."""
    values = np.array([np.nan if one is None else one for one in ratings], dtype=float)
    known = np.isfinite(values)
    leans = np.zeros(len(values))
    if len(set(values[known])) > 1:
        low, high = np.quantile(values[known], [0.01, 0.99], method="nearest")
        leans[known] = (2 * (values[known] - low) / ((high - low) or 1) - 1).clip(-1, 1)
    if is_high_best is not None:
        return leans if is_high_best else -leans
    if not leans.any() or not leans[known].std() * tones[known].std():
        return 0 * leans
    agreement = np.corrcoef(leans[known], tones[known])[0, 1] * known.sum() / (known.sum() + 10)
    return leans * float(np.clip(2 * agreement, -1, 1))


def _lean_at(leads: Sequence[Lead], fragment: Fragment) -> float:
    return next((one.lean for one in reversed(leads) if one.start <= fragment.spans[0][0]), 0.0)


def _give_subjects_a_side(chances: Reals, leans: Reals) -> None:
    """ "Parking" takes the side of its question, or else of all around it."""
    for column, is_chosen in ((_PRAISE, leans > _LEAST_LEAN), (_COMPLAINT, leans < -_LEAST_LEAN)):
        chances[is_chosen, column] += chances[is_chosen, _SUBJECT]
        chances[is_chosen, _SUBJECT] = 0


def _decided(fragment: Fragment, chances: Reals) -> Fragment:
    sides = chances @ _ON_SIDE
    on_side = chances * _ON_SIDE[:, sides.argmax()]
    on_side[_COURTESY] = 0
    kind = KINDS[on_side.argmax()]
    return replace(fragment, kind=kind, chances=tuple(sides.round(3).tolist()))
