"""From the term at each token to `Terms`, for words and concepts alike."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from docclust.arrays import Bools, Floats, Ints, in_ranges, kernel
from docclust.representations.scanner import SENTENCE
from docclust.representations.terms import TITLE_WEIGHT, Terms
from docclust.representations.tokens import Tokens


def count_terms(tokens: Tokens, codes: Ints, term_of: Ints, names: Sequence[str]) -> Terms:
    """Count the terms, where token i stands for `term_of[codes[i]]`, or for nothing if -1."""

    def part(start: int, stop: int) -> tuple[Ints, Bools, Ints, Ints, Floats, Ints]:
        offsets = tokens.offsets[2 * start : 2 * stop + 1]
        return _count(codes, term_of, tokens.gaps, offsets, len(names))

    parts = in_ranges(part, len(tokens.offsets) // 2)
    sequence, opens, mentions, indices, data, widths = map(np.concatenate, zip(*parts, strict=True))
    indptr = np.append(0, np.cumsum(widths)).astype(np.int32)
    counts = csr_matrix((data, indices, indptr), shape=(len(widths), len(names)))
    return Terms(sequence, np.append(0, np.cumsum(mentions)), opens, counts, names)


@kernel
def _count(
    codes: Ints, term_of: Ints, gaps: Ints, offsets: Ints, terms: int
) -> tuple[Ints, Bools, Ints, Ints, Floats, Ints]:
    """Whether a token is a term, or a new one, cannot be predicted: so neither is a branch."""
    records, room = len(offsets) // 2, offsets[-1] - offsets[0] + 1
    sequence, opens = np.empty(room, np.int32), np.empty(room, np.bool_)
    indices, data = np.empty(room, np.int32), np.empty(room, np.float32)
    mentions, widths = np.empty(records, np.int64), np.empty(records, np.int64)
    tally = np.zeros(terms, np.float32)
    found = cells = 0
    for record in range(records):
        first_mention, first_cell = found, cells
        for field in (2 * record, 2 * record + 1):
            start, opening = found, True
            for at in range(np.uint64(offsets[field]), np.uint64(offsets[field + 1])):
                term = term_of[np.uint64(codes[at])]
                opening |= gaps[at] == SENTENCE
                sequence[np.uint64(found)], opens[np.uint64(found)] = term, opening
                opening &= term < 0
                found += term >= 0
            for term in sequence[start:found]:
                indices[np.uint64(cells)] = term
                cells += tally[np.uint64(term)] == 0
                tally[np.uint64(term)] += 1 if field % 2 else TITLE_WEIGHT
        for cell in range(np.uint64(first_cell), np.uint64(cells)):
            data[cell] = tally[np.uint64(indices[cell])]
            tally[np.uint64(indices[cell])] = 0
        mentions[record], widths[record] = found - first_mention, cells - first_cell
    return sequence[:found], opens[:found], mentions, indices[:cells], data[:cells], widths
