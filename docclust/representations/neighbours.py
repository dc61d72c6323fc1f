"""Nearest neighbours by cosine: exact on small sets, through cells on large ones."""

import numpy as np

from docclust.arrays import Floats, Ints, in_ranges, kernel
from docclust.representations.linear import as_sparse, composites, unit

EXACT_UP_TO = 3000
CELL_SIZE = 150
CANDIDATES = 1500
"""How many records of nearby cells each record is compared with, on large sets."""


def nearest(points: Floats, count: int) -> tuple[Ints, Floats]:
    """Each unit row's nearest other rows and their cosines, nearest first."""
    size = len(points)
    count = min(count, size - 1)
    points = np.ascontiguousarray(points, dtype=np.float32)
    found = np.empty((size, count), np.int32)
    cosines = np.empty((size, count), np.float32)
    groups = _blocks(size) if size <= EXACT_UP_TO else _cells(points, max(CANDIDATES, 2 * count))

    def search(start: int, stop: int) -> None:
        for rows, candidates in groups[start:stop]:
            _keep_best(points[rows] @ points[candidates].T, rows, candidates, found, cosines)

    if count:
        in_ranges(search, len(groups), 2)
    return found, cosines


def _blocks(size: int) -> list[tuple[Ints, Ints]]:
    everything = np.arange(size)
    return [(everything[at : at + 256], everything) for at in range(0, size, 256)]


def _cells(points: Floats, wanted: int) -> list[tuple[Ints, Ints]]:
    """Groups of close rows, each with the rows of the cells around it."""
    rng = np.random.default_rng(0)
    count = min(len(points) // CELL_SIZE, int(1.5 * len(points) ** 0.5))
    sample = points[rng.permutation(len(points))[: 40 * count]]
    centres = sample[:count]
    for _ in range(3):
        centres = unit(composites(as_sparse(sample), _closest(sample, centres), count))
    cell = _closest(points, centres)
    sizes = np.bincount(cell, minlength=count)
    members = np.split(np.argsort(cell, kind="stable"), np.cumsum(sizes)[:-1])
    closeness = centres @ centres.T
    np.fill_diagonal(closeness, np.inf)
    groups: list[tuple[Ints, Ints]] = []
    for own, order in zip(members, np.argsort(-closeness, axis=1), strict=True):
        enough = np.searchsorted(np.cumsum(sizes[order]), wanted) + 1
        candidates = np.concatenate([members[other][: 2 * wanted] for other in order[:enough]])
        groups += [(own[at : at + 512], candidates) for at in range(0, len(own), 512)]
    return groups


def _closest(points: Floats, centres: Floats) -> Ints:
    blocks = (points[at : at + 2048] @ centres.T for at in range(0, len(points), 2048))
    return np.concatenate([block.argmax(axis=1) for block in blocks])


@kernel
def _keep_best(scores: Floats, rows: Ints, candidates: Ints, found: Ints, cosines: Floats) -> None:
    """Each row's best scores, by a histogram that finds the cut and an insertion sort above it."""
    count, bins = found.shape[1], 512
    tally = np.zeros(bins + 2, np.int32)
    for number, row in enumerate(rows):
        line, best, who = scores[number], cosines[row], found[row]
        tally[:] = 0
        for at in range(0, min(len(line), 12 * count)):
            tally[np.uint64((line[at] + 1.001) * (bins / 2))] += 1
        cut, above = bins + 1, 0
        while cut > 0 and above <= count:
            cut -= 1
            above += tally[cut]
        floor = np.float32(cut / (bins / 2) - 1.002)
        filled = 0
        for at in range(len(line)):
            score = line[at]
            if score > floor and candidates[at] != row:
                place = min(filled, count - 1)
                while place > 0 and best[place - 1] < score:
                    best[place], who[place] = best[place - 1], who[place - 1]
                    place -= 1
                best[place], who[place] = score, candidates[at]
                filled += 1
                if filled >= count:
                    floor = best[count - 1]
