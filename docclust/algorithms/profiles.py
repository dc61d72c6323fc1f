"""HSTC's distance: which terms two records use, and where (second paper, equations 7 to 12)."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from docclust.algorithms.reading import Reading
from docclust.arrays import Floats, Ints, Sparse, in_ranges, kernel

PLACES = 256
"""Positions in a text are rounded to this many, so that their Gaussians can be tabled."""


class Profiles(NamedTuple):
    """The cells of a CSR matrix of records by terms, already weighted by α and 1 − α."""

    indptr: Ints
    terms: Ints
    shares: Floats  # (cells,): α × the term's share of the record
    places: Floats  # (cells, sections): (1 − α) × the share that falls in each section
    lengths: Floats  # (cells,): the Euclidean lengths of `places`
    totals: Floats  # (records,): the distance from an empty record
    width: int  # the number of terms


def profiles(reading: Reading, counts: Sparse, alpha: float, sections: int) -> Profiles:
    """Each mention adds a Gaussian one section wide; a record's profiles together sum to 1."""
    spots, middles = (np.arange(PLACES) + 0.5) / PLACES, np.arange(sections) + 0.5
    bells = np.exp(-((spots[:, None] * sections - middles) ** 2))
    bells = ((1 - alpha) * bells / bells.sum(axis=1, keepdims=True)).astype(np.float32)
    places = _places(reading, counts.indptr, counts.indices, counts.shape[1], bells)
    lengths = np.sqrt(np.einsum("ij,ij->i", places, places))
    sums = np.add.reduceat(counts.data, counts.indptr[:-1])
    shares = counts.data * np.repeat(np.float32(alpha) / sums, np.diff(counts.indptr))
    totals = np.add.reduceat(shares + lengths, counts.indptr[:-1])
    return Profiles(counts.indptr, counts.indices, shares, places, lengths, totals, counts.shape[1])


def distances(cells: Profiles, rows: Ints, others: Ints) -> Floats:
    """The distance from each of `rows` to each of `others`."""
    own = np.concatenate([np.arange(cells.indptr[o], cells.indptr[o + 1]) for o in others])
    indptr = np.concatenate([[0], np.cumsum(np.diff(cells.indptr)[others])])
    index = csr_matrix((own, cells.terms[own], indptr), shape=(len(others), cells.width)).tocsc()
    at = index.data
    theirs = cells.shares[at], np.ascontiguousarray(cells.places[at].T), cells.lengths[at]
    found = cells.totals[rows][:, None] + cells.totals[others]

    def fill(start: int, stop: int) -> None:
        span = slice(start, stop)
        _take_shared(cells, rows[span], index.indptr, index.indices, *theirs, found[span])

    in_ranges(fill, len(rows))
    return np.maximum(found, 0, out=found)


@kernel
def _places(reading: Reading, indptr: Ints, terms: Ints, width: int, bells: Floats) -> Floats:
    columns, offsets, _ = reading
    places, cell = np.zeros((len(terms), bells.shape[1]), np.float32), np.zeros(width, np.int64)
    for row in range(len(indptr) - 1):
        for at in range(indptr[row], indptr[row + 1]):
            cell[terms[at]] = at
        mentions = columns[offsets[row] : offsets[row + 1]]
        share = np.float32(1 / max(1, int((mentions >= 0).sum())))
        for number, column in enumerate(mentions):
            if column >= 0:
                spot = int((number + 0.5) / len(mentions) * len(bells))
                for section in range(bells.shape[1]):
                    places[cell[column], section] += share * bells[spot, section]
    return places


@kernel
def _take_shared(
    cells: Profiles,
    rows: Ints,
    starts: Ints,
    holders: Ints,
    shares: Floats,
    places: Floats,
    lengths: Floats,
    found: Floats,
) -> None:
    """Correct distances that assume no shared term, so that only shared terms cost time."""
    work = np.empty(found.shape[1], np.float32)
    for number, row in enumerate(rows):
        for at in range(cells.indptr[row], cells.indptr[row + 1]):
            first = np.uint64(starts[cells.terms[at]])
            count = np.uint64(starts[cells.terms[at] + 1]) - first
            share, length = cells.shares[at], cells.lengths[at]
            for j in range(count):
                work[j] = 0
            for section in range(len(places)):
                mine = cells.places[at, section]
                for j in range(count):
                    work[j] += (mine - places[section, first + j]) ** 2
            for j in range(count):
                common = min(share, shares[first + j])
                work[j] = common + common + length + lengths[first + j] - np.sqrt(work[j])
            for j in range(count):
                found[number, np.uint32(holders[first + j])] -= work[j]
