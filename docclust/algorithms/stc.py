"""Suffix tree clustering (Zamir and Etzioni, 1998): records that share phrases belong together."""

import heapq
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from docclust.algorithms.interface import Partition
from docclust.algorithms.reading import read, written
from docclust.algorithms.suffixes import BaseClusters, base_clusters
from docclust.arrays import Bools, Floats, Ints, Sparse, kernel, on_threads
from docclust.representations.space import Space

PHRASES_SHOWN = 8
STRICTER = 0.05
SAMPLE = 20_000
"""Clusters are ranked on about this many records."""


def stc(
    space: Space, k: int, rng: np.random.Generator, phrases: int, overlap: float, ranking: str
) -> Partition:
    """At most k clusters, which may overlap and leave records out."""
    base = base_clusters(read(space), space.counts, telling_terms(space, k), phrases)
    largest = space.size if ranking == "score" else _common(space.size, k)
    groups = components(base.holders, overlap, largest)
    members: list[Ints] = [np.flatnonzero(base.holders[group].any(axis=0)) for group in groups]
    if ranking == "score":
        totals = [base.scores[group].sum() for group in groups]
        kept = sorted(range(len(groups)), key=lambda cluster: -totals[cluster])[:k]
        claims = [np.full(len(members[cluster]), totals[cluster]) for cluster in kept]
    else:
        kept = _most_cohesive(space, members, k)
        claims = _cosines(space.vectors, [members[cluster] for cluster in kept])

    assignments, strongest = np.full(space.size, -1), np.zeros(space.size)
    for number, cluster in enumerate(kept):
        wins = claims[number] > strongest[members[cluster]]
        won = members[cluster][wins]
        assignments[won], strongest[won] = number, claims[number][wins]
    return Partition(
        assignments,
        members=[members[cluster] for cluster in kept],
        phrases=[_shown(space, base, groups[cluster]) for cluster in kept],
    )


def telling_terms(space: Space, k: int) -> Bools:
    """The terms that add to a phrase's length: those in over 3 records and at most 40% of them.

    Both bounds give way where they would rule out a term that marks one of k even clusters.
    """
    records = np.bincount(space.counts.indices, minlength=space.counts.shape[1])
    return (records > min(3, space.size / k / 2)) & (records <= _common(space.size, k))


def _common(size: int, k: int) -> float:
    return size * max(0.4, 1.5 / k)


def components(holders: Bools, overlap: float, largest: float) -> list[Ints]:
    """Groups of base clusters, two being linked if they share over `overlap` of each's records.

    Common phrases can chain everything together, so a group of more than `largest` records is
    grouped again under a stricter overlap.
    """
    bits = np.packbits(holders, axis=1)
    bits = np.pad(bits, ((0, 0), (0, -bits.shape[1] % 8))).view(np.uint64)
    shared = _overlaps(bits, np.bitwise_count(bits).sum(axis=1, dtype=np.int64), overlap)

    def grouped(among: Ints, least: float) -> Iterator[Ints]:
        links = csr_matrix(shared[np.ix_(among, among)] > least)
        count, numbers = connected_components(links, directed=False)
        for group in (among[numbers == number] for number in range(count)):
            chained = len(group) > 1 and least + STRICTER < 1
            if chained and holders[group].any(axis=0).sum() > largest:
                yield from grouped(group, least + STRICTER)
            else:
                yield group

    return list(grouped(np.arange(len(holders)), overlap))


@kernel
def _overlaps(bits: Ints, sizes: Ints, least: float) -> Floats:
    """The share of the larger of two sets that is in both, where that can exceed `least`."""
    overlaps = np.zeros((len(bits), len(bits)))
    for one in range(len(bits)):
        for other in range(one):
            larger, shared = max(sizes[one], sizes[other]), 0
            if min(sizes[one], sizes[other]) > least * larger:
                for at in range(bits.shape[1]):
                    word = bits[one, at] & bits[other, at]
                    while word:  # compiles to one instruction that counts the bits
                        word &= word - np.uint64(1)
                        shared += 1
                overlaps[one, other] = shared / larger
    return overlaps


def _cosines(vectors: Sparse, members: list[Ints]) -> list[Floats]:
    """For each cluster, its members' cosines with its centre."""
    parts = vectors.indptr, vectors.indices, vectors.data, vectors.shape[1]

    def cosines(rows: Ints) -> Floats:
        return _to_centre(*parts, rows)

    return on_threads(cosines, members) if vectors.shape[0] > 3000 else [*map(cosines, members)]


@kernel
def _to_centre(indptr: Ints, indices: Ints, data: Floats, width: int, rows: Ints) -> Floats:
    centre, dots = np.zeros(width, np.float32), np.empty(len(rows))
    for row in rows:
        for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            centre[np.uint32(indices[at])] += data[at]
    for number, row in enumerate(rows):
        dot = np.float32(0)
        for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            dot += centre[np.uint32(indices[at])] * data[at]
        dots[number] = dot
    return dots / np.sqrt(dots.sum())


def _most_cohesive(space: Space, members: list[Ints], k: int) -> list[int]:
    """Up to k clusters, each the one that brings records nearest to a centre, given those before.

    A stock phrase gathers many records that are no more alike than the rest, and so gains little.
    Gains only fall as clusters are kept, so just the leading one need be worked out again.
    """
    vectors = space.vectors
    if space.size > SAMPLE:
        drawn = np.random.default_rng(0).random(space.size) < SAMPLE / space.size
        vectors, numbers = vectors[drawn], np.cumsum(drawn) - 1
        members = [numbers[rows[drawn[rows]]] for rows in members]
    *cosines, nearest = _cosines(vectors, [*members, np.arange(vectors.shape[0])])
    kept: list[int] = []
    queue = [(-np.inf, cluster) for cluster in range(len(members))]
    while queue and len(kept) < k:
        _, cluster = heapq.heappop(queue)
        rows = members[cluster]
        gain = np.maximum(cosines[cluster] - nearest[rows], 0).sum()
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, cluster))
        elif gain > 1e-6:
            kept.append(cluster)
            nearest[rows] = np.maximum(nearest[rows], cosines[cluster])
    return kept


def _shown(space: Space, base: BaseClusters, group: Ints) -> list[str]:
    """A cluster's best phrases, less those that are part of a better one."""
    shown: dict[str, str] = {}
    for number in group:
        key = "".join(f" {column} " for column in base.phrases[number].tolist())
        if not any(key in better for better in shown):
            shown[key] = written(space, base.phrases[number], base.holders[number].nonzero()[0])
        if len(shown) == PHRASES_SHOWN:
            break
    return list(shown.values())
