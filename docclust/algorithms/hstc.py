"""HSTC (Decherchi et al., 2009; second paper, section 4.1): kernel k-means, from the top down."""

import numpy as np
from scipy.linalg import solve_triangular

from docclust.algorithms.divisive import divide
from docclust.algorithms.interface import Partition
from docclust.algorithms.profiles import distances, profiles
from docclust.algorithms.reading import read
from docclust.arrays import Bools, Floats, Ints, kernel
from docclust.representations.space import Space

STARTS, PASSES = 5, 15
SAMPLE = 2000
"""Starts are compared on this many records; the best is refined on all."""

SAME = 1e-4
"""Records no farther apart than this differ by rounding alone."""

JITTER = 1e-3
"""Added to the landmarks' kernel, which identical records would make singular."""


def hstc(
    space: Space, k: int, rng: np.random.Generator, alpha: float, sections: int, landmarks: int
) -> Partition:
    """Make the split that lowers kernel k-means' error most, again and again.

    A cluster of no more records than `landmarks` is split on its exact kernel.
    """
    cells = profiles(read(space), space.counts, alpha, sections)
    some = rng.permutation(space.size)[:200]
    typical = max(float(distances(cells, some, some).mean()), SAME)
    bisections: dict[tuple[int, int], tuple[Bools, float]] = {}

    def bisect(rows: Ints) -> tuple[Bools, float]:
        key = int(rows[0]), len(rows)
        if key not in bisections:
            order = rng.permutation(len(rows))
            apart = distances(cells, rows[order], rows[order[:landmarks]])
            half, gain = np.zeros(len(rows), bool), 0.0
            if apart.max() > SAME:
                half[order], gain = two_means(features(apart, typical), rng)
            bisections[key] = half, gain
        return bisections[key]

    return divide(space.size, k, lambda rows: bisect(rows)[0], lambda rows: bisect(rows)[1])


def features(apart: Floats, typical: float) -> Floats:
    """Points whose dot products are the kernel exp(−Δ / typical), by Nyström's method.

    `apart` holds the distances to the landmarks, which are its first rows; it is overwritten.
    Δ stands for the squared distance of the usual RBF, which keeps the kernel positive definite.
    """
    count = apart.shape[1]
    apart /= -typical
    similar = np.exp(apart, out=apart)
    root = np.linalg.cholesky(similar[:count] + JITTER * np.eye(count)).astype(np.float32)
    return solve_triangular(root, similar.T, lower=True, overwrite_b=True, check_finite=False).T


def two_means(points: Floats, rng: np.random.Generator) -> tuple[Bools, float]:
    """Two halves, and the squared error that they save. Points come in random order."""
    points -= points.mean(axis=0)
    some = points[:SAMPLE]
    tries = [some @ some[seed] > 0 for seed in rng.integers(len(some), size=STARTS)]
    best = max(tries, key=lambda half: _improve(some, half))
    if len(some) < len(points):
        one, other = some[best].mean(axis=0), some[~best].mean(axis=0)
        best = points @ (one - other) > (one @ one - other @ other) / 2
    return best, _improve(points, best)


@kernel
def _improve(points: Floats, half: Bools) -> float:
    """Move points between halves, one at a time, and return the scatter between the halves."""
    size, dims = points.shape
    centre, total, count = points.sum(axis=0) / np.float32(size), np.zeros(dims, np.float32), 0
    for member in np.flatnonzero(half):
        total += points[member] - centre
        count += 1
    square = float((total * total).sum())
    for _ in range(PASSES):
        moves = 0
        for row in range(size):
            sign = -1 if half[row] else 1
            dot = own = np.float32(0)
            for j in range(dims):
                dot += (points[row, j] - centre[j]) * total[j]
                own += (points[row, j] - centre[j]) ** 2
            moved = square + float(2 * sign * dot + own)
            if _between(moved, count + sign, size) > _between(square, count, size) * (1 + 1e-6):
                for j in range(dims):
                    total[j] += np.float32(sign) * (points[row, j] - centre[j])
                half[row], square, count, moves = sign > 0, moved, count + sign, moves + 1
        if moves <= size // 500:
            break
    return _between(square, count, size)


@kernel
def _between(square: float, count: int, size: int) -> float:
    """The scatter between two halves, from the squared length of one's sum of centred points."""
    return square * size / (count * (size - count)) if 0 < count < size else 0.0
