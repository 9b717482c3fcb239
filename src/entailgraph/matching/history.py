"""The entailment graph of past messages, and the issues that each of its statements points to.

A statement is backed by every past message that states it, or states something that entails it.
A new message that entails the statement takes on those messages' issues.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import expit

from entailgraph import neighbours
from entailgraph.engines.feedback import estimates
from entailgraph.matching.folder import Arrays
from entailgraph.matching.space import Sparse, packed, unpacked
from entailgraph.models.profiles import Floats, Indices, Profiles

_NEIGHBOURS = 12
_LEAST_ESTIMATE = 1.0
# Added to each statement's count, so that one backer alone is not certainty.
_DOUBT = 1.0


@dataclass(frozen=True)
class History:
    """`backers` is statements × messages, and `labels` is messages × issues."""

    statements: Profiles
    backers: Sparse
    labels: Floats

    @classmethod
    def link(cls, statements: Profiles, owners: Indices, labels: Floats) -> "History":
        """`owners` gives each statement's message. Edges are the encoder's estimates.

        They are not closed under transitivity, where one false edge would fuse two issues.
        """
        nodes, messages = [np.arange(len(statements))], [owners]
        for targets in neighbours.nearest(statements.vectors, _NEIGHBOURS).T:
            is_edge = estimates(statements, statements[targets]) > _LEAST_ESTIMATE
            nodes.append(targets[is_edge])
            messages.append(owners[is_edge])
        links = np.unique([np.concatenate(nodes), np.concatenate(messages)], axis=1)
        ones = np.ones(links.shape[1], dtype=np.float32)
        shape = (len(statements), len(labels))
        return cls(statements, sparse.csr_array((ones, tuple(links)), shape=shape), labels)

    def support(self, said: Profiles, without: tuple[int, Indices] | None = None) -> Floats:
        """For each issue, from 0 to 1: how far the statements that `said` entails point to it.

        `without` is a past message to leave out, with the statements that it brought.
        """
        closeness = said.vectors @ self.statements.vectors.T
        if without:
            closeness[:, without[1]] = -np.inf
        columns = neighbours.highest(closeness, _NEIGHBOURS)
        rows, nodes = np.repeat(np.arange(len(said)), columns.shape[1]), columns.ravel()
        chances = expit(estimates(said[rows], self.statements[nodes]) - _LEAST_ESTIMATE)
        counts = self._counts[nodes].toarray()
        if without:
            chances[np.isin(nodes, without[1])] = 0
            counts -= self.backers[nodes][:, [without[0]]].toarray() * self.labels[without[0]]
        shares = counts / (counts.sum(1, keepdims=True) + _DOUBT)
        support: Floats = (chances[:, None] * shares).max(0)
        return support

    @cached_property
    def _counts(self) -> Sparse:
        return self.backers @ sparse.csr_array(self.labels)

    def arrays(self) -> Arrays:
        rows = self.statements.rows.astype(np.float16)
        return packed("backers", self.backers) | {"statements": rows}

    @classmethod
    def from_arrays(cls, arrays: Arrays, labels: Floats) -> "History":
        statements = Profiles(arrays["statements"].astype(np.float32))
        return cls(statements, unpacked("backers", arrays, len(labels)), labels)
