"""Records against cluster centres, each record left out of its own.

A record always resembles a centre that it helps to make, most of all in a small cluster. Leaving it
out makes big and small clusters comparable.
"""

from dataclasses import dataclass

import numpy as np

from docclust.arrays import Floats, Ints, Sparse, kernel
from docclust.representations.linear import composites, multiply, padded


@dataclass(frozen=True, eq=False)
class Centres:
    """A partition with the dot products from which it, or any coarsening of it, is judged."""

    assignments: Ints
    dots: Floats  # (records, clusters): each record with each cluster's sum
    gram: Floats  # (clusters, clusters): the sums with one another

    @classmethod
    def of(cls, vectors: Sparse, assignments: Ints, k: int) -> Centres:
        dots = multiply(vectors, composites(vectors, assignments, padded(k)).T)
        return cls(assignments, dots[:, :k], _sum_rows(dots, assignments, k)[:, :k])

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.assignments, minlength=len(self.gram))

    def joined(self, groups: Ints) -> Centres:
        """The partition in which cluster c has become cluster `groups[c]`."""
        member = np.eye(groups.max() + 1, dtype=np.float32)[groups]
        return Centres(groups[self.assignments], self.dots @ member, member.T @ self.gram @ member)

    def compared(self) -> tuple[Floats, Floats, Ints]:
        """Each record's cosine with its own centre and with the best other, and which that is."""
        dots = np.ascontiguousarray(self.dots)
        return _compare(dots, np.diag(self.gram).copy(), self.assignments.astype(np.int32))

    def margins(self) -> Floats:
        """Each record's silhouette on centres: 1 if it resembles no other, below 0 if misplaced."""
        own, other, _ = self.compared()
        return (own - other) / np.maximum(np.maximum(own, other), 1e-9)

    def leaks(self) -> Floats:
        """How well outsiders fit each centre, beside its members: near 1 for a grab-bag."""
        sizes, squares = self.sizes, np.diag(self.gram)
        outside = (self.gram.sum(axis=0) - squares) / np.sqrt(squares) / (sizes.sum() - sizes)
        return np.minimum(outside * sizes / _own_fit(squares, sizes), 1)

    def reassigned(self) -> Ints:
        """Each record at its closest centre. A cluster keeps its best record, so none empties."""
        own, other, rival = self.compared()
        best = np.full(len(self.gram), -np.inf)
        np.maximum.at(best, self.assignments, (own - other).astype(float))
        stays = (own >= other) | (own - other == best[self.assignments])
        return np.where(stays, self.assignments, rival)


def settle(vectors: Sparse, assignments: Ints, k: int, rounds: int) -> Centres:
    """A partition after some rounds of reassignment."""
    centres = Centres.of(vectors, assignments, k)
    for _ in range(rounds):
        moved = centres.reassigned()
        if np.array_equal(moved, centres.assignments):
            break
        centres = Centres.of(vectors, moved, k)
    return centres


def merges(centres: Centres, fewest: int) -> list[Ints]:
    """Join the two most alike clusters until `fewest` are left. Returns the groups at each step."""
    gram, sizes = centres.gram.copy(), centres.sizes
    steps: list[Ints] = [np.arange(len(gram))]
    while len(gram) > fewest:
        kept, gone = sorted(divmod(int(likeness(gram, sizes).argmax()), len(gram)))
        gram[kept] += gram[gone]
        gram[:, kept] += gram[:, gone]
        sizes[kept] += sizes[gone]
        gram, sizes = np.delete(np.delete(gram, gone, 0), gone, 1), np.delete(sizes, gone)
        steps.append(np.where(steps[-1] == gone, kept, steps[-1] - (steps[-1] > gone)))
    return steps


def likeness(gram: Floats, sizes: Ints) -> Floats:
    """How well each cluster's records fit each other centre, as a share of their own fit.

    It is high between the parts of one big topic, and low for a small topic beside them.
    """
    squares = np.diag(gram)
    ratios = gram / np.sqrt(squares) / _own_fit(squares, sizes)[:, None]
    np.fill_diagonal(ratios, -1)
    return ratios


def _own_fit(squares: Floats, sizes: Ints) -> Floats:
    """The summed cosines of each cluster's records with the rest of it, from its norm alone."""
    rest = np.sqrt(np.maximum(squares - 2 * squares / sizes + 1, 1e-3))
    return np.maximum((squares - sizes) / rest, 1e-6)


@kernel
def _sum_rows(dots: Floats, assignments: Ints, k: int) -> Floats:
    sums = np.zeros((k, dots.shape[1]))
    for row, cluster in enumerate(assignments):
        for other in range(dots.shape[1]):
            sums[cluster, other] += dots[row, other]
    return sums


@kernel
def _compare(dots: Floats, squares: Floats, assignments: Ints) -> tuple[Floats, Floats, Ints]:
    own, other = np.zeros(len(dots), np.float32), np.zeros(len(dots), np.float32)
    rival = assignments.copy()
    scales = 1 / np.sqrt(squares)
    for row, home in enumerate(assignments):
        rest = squares[home] - 2 * dots[row, home] + 1
        if rest > 0.5:
            own[row] = max(dots[row, home] - 1, 0) / np.sqrt(rest)
        for cluster in range(len(squares)):
            cosine = dots[row, cluster] * scales[cluster]
            if cosine > other[row] and cluster != home:
                other[row], rival[row] = cosine, cluster
    return own, other, rival
