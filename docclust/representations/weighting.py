"""From term counts to unit vectors, weighted for the records at hand."""

import numpy as np
from scipy.sparse import csr_matrix

from docclust.arrays import Bools, Floats, Ints, Sparse, kernel

FADING_IDF = 0.05  # that of a term in 95% of the records


def weigh(counts: Sparse, rows: Ints, allowed: Bools) -> tuple[Sparse, Sparse, Ints]:
    """The vectors of some rows, their counts, and the columns that these keep.

    A term weighs log(1 + tf) · √idf · log((cf + 3.9) / (df + 3)), with every frequency taken over
    `rows` alone. The last factor favours terms that repeat within a record, as topic words do and
    filler does not. A term of nearly every record fades out: √idf alone would leave it a say. A
    term of a single record is dropped, unless that record has no other.
    """
    parts = counts.indptr, counts.indices, counts.data
    df, cf, kept = _frequencies(*parts, rows, allowed)
    columns = np.flatnonzero(kept)
    df, cf = df[columns], cf[columns]
    idf = np.log((len(rows) + 0.5) / df)
    repetition = np.log((np.maximum(cf, df) + 3.9) / (df + 3))
    factors = (np.sqrt(idf) * np.minimum(1, idf / FADING_IDF) * repetition).astype(np.float32)
    renumbered = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
    indptr, indices, tf, weights = _vectors(*parts, rows, renumbered, factors, int(df.sum()))
    shape = len(rows), len(columns)
    vectors = csr_matrix((weights, indices, indptr), shape=shape)
    return vectors, csr_matrix((tf, indices.copy(), indptr), shape=shape), columns


@kernel
def _frequencies(
    indptr: Ints, indices: Ints, data: Floats, rows: Ints, allowed: Bools
) -> tuple[Ints, Floats, Bools]:
    df, cf = np.zeros(len(allowed), np.int32), np.zeros(len(allowed))
    for row in rows:
        for at in range(indptr[row], indptr[row + 1]):
            df[np.uint64(indices[at])] += 1
            cf[np.uint64(indices[at])] += data[at]
    common = allowed & (df > 1)
    kept = common.copy()
    for row in rows:
        terms = indices[indptr[row] : indptr[row + 1]]
        for term in terms:
            if common[term]:
                break
        else:
            for term in terms:
                kept[term] = allowed[term]
    return df, cf, kept


@kernel
def _vectors(
    indptr: Ints, indices: Ints, data: Floats, rows: Ints, columns: Ints, factors: Floats, size: int
) -> tuple[Ints, Ints, Floats, Floats]:
    starts, terms = np.zeros(len(rows) + 1, np.int32), np.empty(size, np.int32)
    counts, weights = np.empty(size, np.float32), np.empty(size, np.float32)
    logs = np.log1p(np.arange(64.0))
    filled = 0
    for number, row in enumerate(rows):
        square = 0.0
        for at in range(indptr[row], indptr[row + 1]):
            column, tf = columns[np.uint64(indices[at])], data[at]
            if column >= 0:
                damped = logs[int(tf)] if tf < 64 and tf == int(tf) else np.log1p(tf)
                weight = damped * factors[column]
                terms[filled], counts[filled], weights[filled] = column, tf, weight
                square += weight * weight
                filled += 1
        for at in range(starts[number], filled):
            weights[at] /= np.sqrt(square)
        starts[number + 1] = filled
    return starts, terms, counts, weights
