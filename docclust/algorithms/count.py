"""Choosing the number of clusters: that of the distinct topics, or else a page to browse."""

import math

import numpy as np

from docclust.algorithms.centres import Centres, likeness, merges
from docclust.algorithms.split_merge import merit, pieces
from docclust.arrays import on_threads
from docclust.representations.space import Space

PIECES = 26, 16, 10, 5
"""The fine partitions whose merging supplies the candidates for each k."""


def choose_k(space: Space) -> int:
    """The largest k whose clusters are all distinct topics, or the best that fills a page."""
    if space.size < 6:
        return 1
    best = _best_partitions(space.sample[1])
    distinct = [k for k, centres in best.items() if _are_distinct(centres)]
    if distinct:
        return max(distinct)
    most = min(round(1.5 * math.log(space.size)), 14, max(2, space.size // 6))
    page = range(max(most - 2, min(most, 5)), most + 1)
    # The second term takes back what merit() charges any partition for having more clusters.
    return max(page, key=lambda k: merit(best[k]) + 0.1 * math.log(k))


def _best_partitions(sample: Space) -> dict[int, Centres]:
    counts = sorted({min(count, max(3, sample.size // 5)) for count in PIECES}, reverse=True)
    points = sample.latent(counts[0] + 2)

    def coarsenings(count: int) -> list[Centres]:
        centres = Centres.of(sample.vectors, pieces(points, count, starts=3), count)
        return [centres.joined(groups) for groups in merges(centres, 2)]

    candidates = [centres for found in on_threads(coarsenings, counts) for centres in found]
    return {len(centres.gram): centres for centres in sorted(candidates, key=merit)}


def _are_distinct(centres: Centres) -> bool:
    """Whether the clusters are unalike, share little, and are not one mass and some specks."""
    shares = centres.sizes / centres.sizes.sum()
    return bool(
        likeness(centres.gram, centres.sizes).max() < 0.4
        and np.dot(shares, centres.leaks()) < 0.3
        and shares.max() < 0.95
    )
