"""Agglomeration by a chain of nearest neighbours (Murtagh, 1983).

SciPy's `linkage` gives the same tree, but copies the distances and holds the GIL throughout. That
would freeze every browser session, and the Cancel button, for many seconds.
"""

from typing import Any

import numpy as np

from docclust.arrays import Floats, Ints, kernel

SINGLE, COMPLETE, AVERAGE = range(3)
RULES = {"single": SINGLE, "complete": COMPLETE, "average": AVERAGE}


def merge_all(distances: Floats, size: int, rule: str) -> tuple[Ints, Floats]:
    """Each merge's two children and its height, lowest first. The distances are overwritten.

    Rows are numbered from 0, and the merges from `size` on, as in a SciPy linkage.
    """
    pairs, heights = _chain(distances, size, RULES[rule])
    order = np.argsort(heights, kind="stable")
    return _children(pairs[order]), heights[order]


@kernel
def _chain(distances: Floats, size: int, rule: int) -> tuple[Ints, Floats]:
    """Follow nearest neighbours until two are each other's. They merge into the later one's row."""
    pairs, heights = np.empty((size - 1, 2), np.int64), np.empty(size - 1)
    alive, members, chain = np.arange(size), np.ones(size), np.empty(size, np.int64)
    offsets = alive * (2 * size - alive - 3) // 2 - 1
    length = 0

    def at(one: Any, other: Any) -> int:
        return offsets[min(one, other)] + max(one, other)

    for merge in range(size - 1):
        if not length:
            chain[0], length = alive[0], 1
        while True:
            last, before = chain[length - 1], chain[length - 2] if length > 1 else -1
            nearest, least = before, distances[at(last, before)] if length > 1 else np.inf
            for other in alive:
                if other != last and distances[at(last, other)] < least:
                    nearest, least = other, distances[at(last, other)]
            if nearest == before:
                break
            chain[length], length = nearest, length + 1
        length -= 2
        gone, kept = min(last, before), max(last, before)
        pairs[merge, 0], pairs[merge, 1], heights[merge] = gone, kept, least
        alive, together = alive[alive != gone], members[gone] + members[kept]
        for other in alive:
            if other != kept:
                one, two = distances[at(gone, other)], distances[at(kept, other)]
                if rule == AVERAGE:
                    joint = (members[gone] * one + members[kept] * two) / together
                else:
                    joint = min(one, two) if rule == SINGLE else max(one, two)
                distances[at(kept, other)] = joint
        members[kept] = together
    return pairs, heights


@kernel
def _children(pairs: Ints) -> Ints:
    """For merges named by a row on each side, the numbers of the clusters that they join."""
    size = len(pairs) + 1
    parents, children = np.arange(2 * size - 1), np.empty_like(pairs)
    for merge in range(len(pairs)):
        for side in range(2):
            node = pairs[merge, side]
            while parents[node] != node:
                parents[node] = parents[parents[node]]
                node = parents[node]
            children[merge, side], parents[node] = node, size + merge
        children[merge].sort()
    return children
