"""Metrics that need no answer key. All take linear time, or are taken on a sample."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from scipy.special import entr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

from docclust.algorithms.interface import Method
from docclust.algorithms.run import partition
from docclust.arrays import Floats, Ints, Sparse
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.linear import composites, multiply
from docclust.representations.space import Space, represent

COMMON_SPACE = "words"
"""Where every result is measured. Words gain a little by it; but with concepts added, whose
cosines run higher, the silhouette follows the answer keys far less well."""

MEASURED = 10_000
RESAMPLED = 2_500
SUBSAMPLES = 3
LEAST_INDEXED = 20


def sample(size: int, most: int) -> Ints:
    """At most `most` of `size` positions, in order: always the same ones."""
    return np.sort(np.random.default_rng(0).choice(size, min(size, most), replace=False))


def spread(assignments: Ints, space: Space, size: int) -> Ints:
    """A space's assignments as one for each of a corpus's records, with -1 for the others."""
    everyone = np.full(size, -1, np.int32)
    everyone[space.rows] = assignments
    return everyone


class Yardstick:
    """Measures any clustering of some records in the same way."""

    def __init__(self, records: Sequence[Record], corpus: Corpus, rows: Ints) -> None:
        self._rows = rows
        chosen = rows[sample(len(rows), MEASURED)]
        self._space = represent(corpus, COMMON_SPACE, chosen)
        self._indexed = np.array([row for row in chosen if records[row].mesh], int)
        self._headings = None
        if len(self._indexed) >= LEAST_INDEXED:
            weigher = TfidfVectorizer(analyzer=Record.headings, dtype=np.float32)
            self._headings = weigher.fit_transform(records[row] for row in self._indexed)

    def measure(self, assignments: Ints) -> dict[str, float]:
        """Score one assignment for each record of the corpus."""
        own, vectors = assignments[self._space.rows], self._space.vectors
        scores = {
            "silhouette": silhouette(vectors, own),
            "cohesion": cohesion(vectors, own),
            "balance": balance(assignments[self._rows]),
            "coverage": float(np.mean(assignments[self._rows] >= 0)),
        }
        if self._headings is not None:
            scores["mesh_agreement"] = agreement(self._headings, assignments[self._indexed])
        return scores


class Resampler:
    """Subsamples of a space, each with four fifths of its records, or of a sample of them."""

    def __init__(self, space: Space) -> None:
        pool, rng = sample(space.size, RESAMPLED), np.random.default_rng(1)
        # Each leaves out a different fifth, so no two are alike even by chance.
        fifths = rng.permutation(len(pool)) % 5
        self._spaces = [space.take(pool[fifths != left_out]) for left_out in range(SUBSAMPLES)]

    def stability(self, method: Method) -> list[float]:
        """The ARI of each pair of subsamples' clusterings, on the records that both hold."""
        found = [
            (space.rows, partition(space, replace(method, seed=method.seed + at)).assignments)
            for at, space in enumerate(self._spaces)
        ]
        scores = []
        for (rows, first), (other_rows, second) in combinations(found, 2):
            _, here, there = np.intersect1d(rows, other_rows, return_indices=True)
            scores.append(float(adjusted_rand_score(first[here], second[there])))
        return scores


def silhouette(vectors: Sparse, assignments: Ints) -> float:
    """The exact cosine silhouette of unit rows, from the clusters' sums instead of all pairs.

    A record in no cluster scores 0, so that nothing is gained by leaving hard records out.
    """
    dots, sizes, _, own = _products(vectors, assignments)
    if len(sizes) < 2:
        return 0.0
    rows = np.arange(len(own))
    within = 1 - (dots[rows, own] - 1) / np.maximum(sizes[own] - 1, 1)
    distances = 1 - dots / sizes
    distances[rows, own] = np.inf
    between = distances.min(axis=1)
    widths = (between - within) / np.maximum(np.maximum(between, within), 1e-4)
    return float(widths[sizes[own] > 1].sum() / len(assignments))


def cohesion(vectors: Sparse, assignments: Ints) -> float:
    """The mean cosine of a record with its cluster's centre; 0 for a record in none."""
    _, _, squares, _ = _products(vectors, assignments)
    return float(np.sqrt(squares).sum() / max(1, len(assignments)))


def balance(assignments: Ints) -> float:
    """The entropy of the clusters' sizes, as a share of the most it can be."""
    _, sizes = np.unique(assignments[assignments >= 0], return_counts=True)
    return float(entr(sizes / sizes.sum()).sum() / np.log(len(sizes))) if len(sizes) > 1 else 0.0


def agreement(vectors: Sparse, assignments: Ints) -> float:
    """Cohen's kappa between each row's cluster and the one whose centre is nearest in `vectors`.

    A row is left out of its own cluster's centre, and a row in no cluster is a disagreement.
    """
    dots, sizes, squares, own = _products(vectors, assignments)
    if len(sizes) < 2:
        return 0.0
    rows = np.arange(len(own))
    cosines = dots / np.sqrt(np.maximum(squares, 1e-6))
    rest = np.sqrt(np.maximum(squares[own] - 2 * dots[rows, own] + 1, 1e-6))
    cosines[rows, own] = np.where(sizes[own] > 1, (dots[rows, own] - 1) / rest, -1)
    nearest, size = cosines.argmax(axis=1), len(assignments)
    chance = sizes @ np.bincount(nearest, minlength=len(sizes)) / (len(own) * size)
    return float((np.count_nonzero(nearest == own) / size - chance) / (1 - chance))


def _products(vectors: Sparse, assignments: Ints) -> tuple[Floats, Ints, Floats, Ints]:
    """For the rows in a cluster: their dot products with each cluster's sum, the clusters' sizes,
    the sums' squared lengths, and each row's cluster, numbered without gaps."""
    placed = vectors[assignments >= 0]
    _, own, sizes = np.unique(
        assignments[assignments >= 0], return_inverse=True, return_counts=True
    )
    sums = composites(placed, own, len(sizes))
    return multiply(placed, sums.T).astype(float), sizes, (sums**2).sum(axis=1, dtype=float), own
