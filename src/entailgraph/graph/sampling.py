"""Spends a limited number of readings where they matter, and extends them to the other pairs."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from entailgraph.engines.protocol import Pair
from entailgraph.graph.model import Link
from entailgraph.wording import digest

_FEWEST_TO_FIT = 50
_PRIOR_READINGS = 1.5
_ITS_WORDS = 0.65
_BENEFIT_OF_DOUBT = 5.0
_CAUTION = 1.1


def by_stake(pairs: Mapping[Link, Pair]) -> list[Link]:
    """Edges out of popular statements move many counts, so they come first. So do a few pairs
    into each popular statement, picked blindly, which show how far its guesses can be trusted."""
    popularity = Counter(target for _, target in pairs)
    seen = Counter[int]()
    stakes = {}
    for link in sorted(pairs, key=lambda link: digest(pairs[link].text, pairs[link].hypothesis)):
        source, target = link
        seen[target] += 1
        stakes[link] = max(0.5 * popularity[source], popularity[target] / seen[target] ** 1.3)
    return sorted(stakes, key=stakes.__getitem__, reverse=True)


def extended(
    read: Mapping[Link, float],
    guesses: Mapping[Link, float],
    estimates: Mapping[Link, float],
    covered: Mapping[Link, float],
) -> dict[Link, float]:
    """Log-odds for the unread pairs, as the readings suggest that the engine would give them.

    One line is fitted to the readings, and each hypothesis shifts it by its own mean error. So a
    statement that only shares a word with many others loses them again.
    """
    unread = [link for link in guesses if link not in read]
    if len(read) < _FEWEST_TO_FIT or not unread:
        return {link: guesses[link] for link in unread}

    def table(links: list[Link]) -> np.ndarray:
        return np.array([(guesses[link], estimates[link], 1.0) for link in links])

    known, odds = table(list(read)), np.array(list(read.values()))
    line = np.linalg.lstsq(known, odds)[0]
    errors: dict[int, list[float]] = defaultdict(list)
    for (_, target), error in zip(read, odds - known @ line, strict=True):
        errors[target].append(error)
    shifts = {target: sum(some) / (len(some) + _PRIOR_READINGS) for target, some in errors.items()}
    trust = _trust(read, guesses)

    def leeway(link: Link) -> float:
        # Unread, "coffee is too expensive" looks much like "tickets are too expensive".
        if covered.get(link, 1.0) < _ITS_WORDS:
            return -_CAUTION
        return trust.get(link[1], 0.0) * _BENEFIT_OF_DOUBT * (link in covered)

    predicted = zip(unread, (table(unread) @ line).tolist(), strict=True)
    return {link: value + shifts.get(link[1], 0.0) + leeway(link) for link, value in predicted}


def _trust(read: Mapping[Link, float], guesses: Mapping[Link, float]) -> dict[int, float]:
    """From 0 to 1 for each hypothesis: how far readings bear its guesses out.

    The engine is too strict with long, untidy fragments, so guesses that hold up get a say too.
    """
    outcomes: dict[int, list[bool]] = defaultdict(list)
    for link, odds in read.items():
        if guesses[link] > 0:
            outcomes[link[1]].append(odds > 0)
    return {target: min(1.0, 3 * sum(some) / (len(some) + 1)) for target, some in outcomes.items()}
