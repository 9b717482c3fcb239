"""Spends a limited number of readings where they matter, and extends them to the other pairs."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from entailgraph.engines.protocol import Pair
from entailgraph.graph.model import Link
from entailgraph.graph.topics import unit
from entailgraph.models.profiles import Floats
from entailgraph.wording import digest

_FEWEST_TO_FIT = 50
# Variances of the line's errors: shared by a hypothesis, shared by like texts, and one pair's own.
_SHARED, _ALIKE, _NOISE = 0.5, 1.0, 0.6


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
    vectors: Floats,
) -> dict[Link, float]:
    """Log-odds for the unread pairs, as the readings suggest that the engine would give them.

    One line is fitted to all readings. For each hypothesis, a Gaussian process then carries the
    line's errors over to texts like those read. So a statement that only shares a word with many
    others loses them again.
    """
    unread = [link for link in guesses if link not in read]
    if len(read) < _FEWEST_TO_FIT or not unread:
        return {link: guesses[link] for link in unread}
    links = [*read, *unread]
    table = np.array([(guesses[link], estimates[link], 1.0) for link in links])
    odds = np.array(list(read.values()))
    predicted = table @ np.linalg.lstsq(table[: len(read)], odds)[0]
    errors = odds - predicted[: len(read)]
    places: dict[int, list[int]] = defaultdict(list)
    for at, (_, target) in enumerate(links):
        places[target].append(at)
    for target in {target for _, target in read}:
        known = [at for at in places[target] if at < len(read)]
        texts = vectors[[links[at][0] for at in places[target]]]
        texts = unit(texts - texts.mean(0))
        kernel = _SHARED + _ALIKE * texts @ texts[: len(known)].T
        noisy = kernel[: len(known)] + _NOISE * np.eye(len(known))
        predicted[places[target]] += kernel @ np.linalg.solve(noisy, errors[known])
    return dict(zip(unread, predicted[len(read) :].tolist(), strict=True))
