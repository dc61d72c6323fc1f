"""The default method: split too finely, merge what belongs together, and keep the best outcome.

K-means alone splits a big topic before it gives a small one a cluster. With spare clusters the
small topics get theirs, and merging then mends the big ones. How many are needed depends on the
records, so several amounts are tried. See docs/default-method.md.
"""

import numpy as np

from docclust.algorithms.centres import Centres, merges, settle
from docclust.algorithms.interface import Partition
from docclust.algorithms.kmeans import spherical_kmeans
from docclust.arrays import Floats, Ints, on_threads
from docclust.representations.linear import extended, unit
from docclust.representations.space import Space

RECORDS_PER_PIECE = 10
"""The fewest records, on average, in the pieces that are merged."""

MOST_DIMS = 120


def split_merge(space: Space, k: int, rng: np.random.Generator) -> Partition:
    """The result depends on the set of records alone: not on their order, nor on the seed."""
    rows, sample = space.sample
    if sample.size < k:
        rows, sample = np.arange(space.size), space
    most = max(k, min(sample.size // RECORDS_PER_PIECE, k + 60))
    counts = sorted({min(m, most) for m in (k, k + 1, k + 2 + k // 3, 2 * k + 3, 3 * k + 5)})
    points = sample.latent(min(counts[-1] + 2, MOST_DIMS))

    def candidate(count: int) -> Centres:
        found = pieces(points, count, starts=8 if count <= k + 1 else 3)
        if count > k:
            centres = Centres.of(sample.vectors, found, count)
            found = centres.joined(merges(centres, k)[-1]).reassigned()
        return settle(sample.vectors, found, k, rounds=1)

    best = max(on_threads(candidate, counts[::-1]), key=merit)
    return Partition(extended(space.vectors, rows, best.reassigned(), k))


def pieces(points: Floats, count: int, starts: int) -> Ints:
    """K-means on just enough LSA dimensions to tell `count` clusters apart."""
    return spherical_kmeans(unit(points[:, : count + 2]), count, np.random.default_rng(0), starts)


def merit(centres: Centres) -> float:
    """How good a partition is, among those with as many clusters.

    The margins reward clusters that stand apart. Alone they would choose one vast cluster and some
    specks, so the biggest grab-bag and uneven sizes count against them.
    """
    sizes = centres.sizes
    shares = sizes / sizes.sum()
    separation = (np.bincount(centres.assignments, centres.margins()) / sizes).mean()
    return float(separation - (shares * centres.leaks()).max() + 0.1 * np.log(shares).mean())
