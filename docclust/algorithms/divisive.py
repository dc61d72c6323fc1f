"""The loop that every top-down method shares."""

import heapq
from collections.abc import Callable

import numpy as np

from docclust.algorithms.interface import Partition
from docclust.arrays import Bools, Ints


def divide(
    size: int, k: int, split: Callable[[Ints], Bools | None], priority: Callable[[Ints], float]
) -> Partition:
    """Split the leaf of highest priority until there are k, or none can be split.

    `split` gives the mask of one half, or None. In the tree, earlier splits stand higher.
    """
    leaves: list[Ints] = [np.arange(size)]
    queue = [(0.0, 0)]
    splits = []
    while queue and len(leaves) < k:
        _, leaf = heapq.heappop(queue)
        rows = leaves[leaf]
        half = split(rows)
        if half is None or half.all() or not half.any():
            continue
        splits.append((leaf, len(leaves)))
        leaves[leaf] = rows[~half]
        leaves.append(rows[half])
        for child in splits[-1]:
            if len(leaves[child]) > 1 and len(leaves) < k:
                heapq.heappush(queue, (-priority(leaves[child]), child))

    assignments = np.empty(size, np.int32)
    for leaf, rows in enumerate(leaves):
        assignments[rows] = leaf
    nodes, spans = list(range(len(leaves))), [1] * len(leaves)
    tree = np.empty((len(splits), 4))
    for step, (kept, added) in enumerate(reversed(splits)):
        spans[kept] += spans[added]
        tree[step] = nodes[kept], nodes[added], step + 1, spans[kept]
        nodes[kept] = len(leaves) + step
    return Partition(assignments, tree=tree)
