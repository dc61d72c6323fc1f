"""STC's base clusters: the best-scoring maximal phrases that records share.

The suffix tree is grown from the root by sorting suffixes a word at a time (Giegerich, Kurtz and
Stoye, 2003). A branch is left ungrown once it has too few records to reach the best, which gives
the same base clusters as the whole tree for a small part of the work.
"""

import heapq
from typing import NamedTuple

import numpy as np

from docclust.algorithms.reading import Reading
from docclust.arrays import Bools, Floats, Ints, Sparse, kernel

LENGTH_FACTORS = np.array([0, 0.5, 2, 3, 4, 5, 6])
"""f(phrase length): one word is penalised, and more than six gain nothing."""

LONGEST = 50
"""Phrases are cut here, so that a text which repeats itself cannot take quadratic time."""


class BaseClusters(NamedTuple):
    """Phrases, best first."""

    phrases: list[Ints]  # the columns of each phrase's terms
    scores: Floats
    holders: Bools  # (phrases, records): whether the record has the phrase


def base_clusters(reading: Reading, counts: Sparse, telling: Bools, most: int) -> BaseClusters:
    """The `most` phrases of highest records × f(length). Only telling terms add length."""
    text, rows = _strings(reading, counts.indptr, counts.indices, counts.shape[1])
    suffixes = np.flatnonzero(text >= 0).astype(np.int32)
    best = sorted(_grow(text, rows, suffixes, telling, most), reverse=True)
    best = [node for node in best if node[0] > 0]
    phrases, holders = [], np.zeros((len(best), counts.shape[0]), bool)
    for number, (_, start, stop, depth) in enumerate(best):
        phrases.append(text[suffixes[start] : suffixes[start] + depth])
        holders[number, rows[suffixes[start:stop]]] = True
    return BaseClusters(phrases, np.array([node[0] for node in best]), holders)


@kernel
def _strings(reading: Reading, indptr: Ints, indices: Ints, width: int) -> tuple[Ints, Ints]:
    """All sentences in a row, with -1 around each, and the row of each place.

    A column that a record has without mentioning it, such as a broader concept, is a sentence.
    """
    columns, offsets, opens = reading
    room = 2 * (len(columns) + len(indices)) + len(offsets)
    text, rows = np.empty(room, np.int32), np.empty(room, np.int32)
    seen, filled = np.full(width + 1, -1), 1
    text[0] = -1
    for row in range(len(offsets) - 1):
        start = filled
        for at in range(offsets[row], offsets[row + 1]):
            text[filled] = -1
            filled += opens[at]
            text[filled], seen[columns[at]] = columns[at], row
            filled += 1
        for column in indices[indptr[row] : indptr[row + 1]]:
            if seen[column] != row:
                text[filled], text[filled + 1] = -1, column
                filled += 2
        text[filled] = -1
        filled += 1
        rows[start:filled] = row
    return text[:filled], rows[:filled]


@kernel
def _grow(
    text: Ints, rows: Ints, suffixes: Ints, telling: Bools, most: int
) -> list[tuple[float, int, int, int]]:
    """The best nodes as (score, start, stop, depth), each a range of `suffixes` once sorted."""
    scratch = np.zeros((4, len(telling) + 1), np.int32)
    spare = np.empty((2, len(suffixes)), np.int32)
    best = [(0.0, 0, 0, 0)] * most
    waiting = [(-len(suffixes), 0, len(suffixes), 0, 0)]  # those with most records come first
    while waiting:
        negated, start, stop, depth, length = heapq.heappop(waiting)
        needed = max(2.0, best[0][0] / LENGTH_FACTORS[-1])
        if -negated < needed:
            break
        own = suffixes[start:stop]
        if depth and _agree(text, own, -1):
            continue  # part of a longer phrase wherever it occurs, as is all that follows from it
        if depth and (depth == LONGEST or not _agree(text, own, depth)):
            score = -negated * LENGTH_FACTORS[min(length, len(LENGTH_FACTORS) - 1)]
            heapq.heappushpop(best, (score, start, stop, depth))
        if depth < LONGEST:
            for term, first, end, records in _branch(text, rows, own, depth, scratch, spare):
                if term >= 0 and records >= needed:
                    longer = length + telling[term]
                    heapq.heappush(
                        waiting, (-records, start + first, start + end, depth + 1, longer)
                    )
    return best


@kernel
def _agree(text: Ints, suffixes: Ints, offset: int) -> bool:
    """Whether all these suffixes have one and the same term at an offset."""
    term = text[suffixes[0] + offset]
    for suffix in suffixes:
        if text[suffix + offset] != term:
            return False
    return bool(term >= 0)


@kernel
def _branch(
    text: Ints, rows: Ints, suffixes: Ints, depth: int, scratch: Ints, spare: Ints
) -> list[tuple[int, int, int, int]]:
    """Group suffixes by their next term, in place: (term, start, stop, records) for each group."""
    sizes, records, last, found = scratch[0], scratch[1], scratch[2], scratch[3]
    kinds = 0
    for at, suffix in enumerate(suffixes):
        term, row = text[suffix + depth], rows[suffix]
        spare[0, at], spare[1, at] = suffix, term
        if sizes[term] == 0:
            found[kinds], records[term], last[term] = term, 0, -1
            kinds += 1
        sizes[term] += 1
        records[term] += last[term] != row
        last[term] = row
    groups, filled = [], 0
    for term in found[:kinds]:
        groups.append((int(term), filled, filled + sizes[term], int(records[term])))
        last[term] = filled
        filled += sizes[term]
        sizes[term] = 0
    for at in range(len(suffixes)):
        suffixes[last[spare[1, at]]] = spare[0, at]
        last[spare[1, at]] += 1
    return groups
