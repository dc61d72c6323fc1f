"""Bisecting k-means (Yoo and Hu, 2006, types A and B; and CLUTO's own rule)."""

import numpy as np

from docclust.algorithms.divisive import divide
from docclust.algorithms.interface import Partition
from docclust.algorithms.kmeans import spherical_kmeans
from docclust.arrays import Bools, Floats, Ints
from docclust.representations.linear import composites
from docclust.representations.space import Space


def bisecting(space: Space, k: int, rng: np.random.Generator, split: str, starts: int) -> Partition:
    """Split by 2-means the cluster that is loosest, is largest, or gains the criterion most."""
    bisections: dict[tuple[int, int], Bools] = {}

    def bisect(rows: Ints) -> Bools:
        key = int(rows[0]), len(rows)
        if key not in bisections:
            bisections[key] = spherical_kmeans(space.vectors[rows], 2, rng, starts) == 1
        return bisections[key]

    def norms(*groups: Ints) -> Floats:
        assignments = np.full(space.size, -1, np.int32)
        for number, rows in enumerate(groups):
            assignments[rows] = number
        return np.linalg.norm(composites(space.vectors, assignments, len(groups)), axis=1)

    def priority(rows: Ints) -> float:
        if split == "largest":
            return len(rows)
        if split == "loosest":
            return -(float(norms(rows)[0] / len(rows)) ** 2)
        half = bisect(rows)
        return float(norms(rows[half], rows[~half]).sum() - norms(rows)[0])

    return divide(space.size, k, bisect, priority)


def bisecting_largest(space: Space, k: int, rng: np.random.Generator, starts: int) -> Partition:
    return bisecting(space, k, rng, "largest", starts)
