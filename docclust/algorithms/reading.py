"""A space's terms in reading order, for the methods to which order matters."""

from typing import NamedTuple

import numpy as np

from docclust.arrays import Bools, Ints, kernel
from docclust.representations.space import Space


class Reading(NamedTuple):
    """The mentions of a space's rows, one row after another."""

    columns: Ints  # each mention's column, or -1 for a term that the space leaves out
    offsets: Ints  # (rows + 1,): where each row's mentions start
    opens_sentence: Bools


def read(space: Space) -> Reading:
    terms, own = space.terms, np.flatnonzero(space.columns >= 0)
    column = np.full(terms.counts.shape[1], -1, np.int32)
    column[space.columns[own]] = own
    offsets = np.concatenate([[0], np.cumsum(np.diff(terms.offsets)[space.rows])])
    starts = terms.offsets[space.rows]
    columns, opens = _gather(terms.sequence, terms.opens_sentence, starts, offsets, column)
    return Reading(columns, offsets, opens)


@kernel
def _gather(
    sequence: Ints, opens_sentence: Bools, starts: Ints, offsets: Ints, column: Ints
) -> tuple[Ints, Bools]:
    columns, opens = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.bool_)
    for row, start in enumerate(starts):
        for step in range(offsets[row + 1] - offsets[row]):
            columns[offsets[row] + step] = column[sequence[start + step]]
            opens[offsets[row] + step] = opens_sentence[start + step]
    return columns, opens
