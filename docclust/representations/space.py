"""Some records as vectors, in one representation, weighted for those records alone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_matrix, hstack

from docclust.arrays import Bools, Floats, Ints, Sparse, kernel
from docclust.errors import InputError
from docclust.representations.catalogue import FACETS, REPRESENTATIONS
from docclust.representations.latent import lsa
from docclust.representations.linear import unit
from docclust.representations.neighbours import nearest
from docclust.representations.weighting import weigh

if TYPE_CHECKING:
    from docclust.representations.corpus import Corpus
    from docclust.representations.terms import Terms

SAMPLE = 5000, 20000
"""The smallest and the largest sample that is drawn of a large set."""


@dataclass(frozen=True, eq=False)
class Space:
    """What an algorithm clusters."""

    rows: Ints  # the corpus index of each row; records with a zero vector are left out
    vectors: Sparse  # float32, with unit rows
    counts: Sparse  # the counts behind the vectors, in the same shape
    columns: Ints  # each column's id among `terms`, or -1 where it is not one of them
    name: Callable[[int], str]  # a column's term as people write it
    representation: str = "words"
    corpus: Corpus | None = None  # None where only counts were given
    facet: str | None = None
    ignored: tuple[str, ...] = ()
    _latent: dict[int, Floats] = field(default_factory=dict, init=False, repr=False)

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def terms(self) -> Terms:
        """The whole corpus's terms, for methods that read them in order."""
        assert self.corpus is not None
        return self.corpus.words if "words" in self.representation else self.corpus.concepts

    def names(self, columns: Iterable[int]) -> list[str]:
        return [self.name(int(column)) for column in columns]

    def latent(self, dims: int) -> Floats:
        """LSA coordinates, shape (size, at most dims). Nearby sizes share one decomposition."""
        width = (dims + 4 + 15) // 16 * 16
        if width not in self._latent:
            self._latent[width] = lsa(self.vectors, width)
        return self._latent[width][:, :dims]

    @cached_property
    def neighbours(self) -> tuple[Ints, Floats]:
        """Each row's 15 nearest rows and their cosines, nearest first."""
        return nearest(unit(self.latent(40)), 15)

    @cached_property
    def scant(self) -> Bools:
        """The rows with under 15% of the usual terms, such as a bare title among abstracts.

        Many are little but the query, so they are alike without sharing a topic.
        """
        lengths = np.diff(self.vectors.indptr)
        return lengths < 0.15 * np.median(lengths) if self.size else lengths > 0

    @cached_property
    def sample(self) -> tuple[Ints, Space]:
        """Rows enough to find the topics in (of a small set, all but the scant), and their space.

        Their choice and order come from a hash of each vector, so shuffling changes neither.
        """
        parts = self.vectors.indptr, self.vectors.indices, self.vectors.data.view(np.uint32)
        order = np.argsort(_hashes(*parts, len(self.columns)), kind="stable")
        rows = order[~self.scant[order]][: np.clip(self.size // 8, *SAMPLE)]
        return rows, self.take(rows)

    def take(self, rows: Ints) -> Space:
        """Some of these rows, with the same weights."""
        vectors, counts = self.vectors[rows], self.counts[rows]
        return replace(self, rows=self.rows[rows], vectors=vectors, counts=counts)


def represent(
    corpus: Corpus,
    name: str = "words",
    rows: Ints | None = None,
    facet: str | None = None,
    ignored: Sequence[str] = (),
) -> Space:
    """Some of a corpus's records as vectors. A facet implies concepts, whatever the name."""
    _check(name, REPRESENTATIONS, "representation")
    rows = np.arange(len(corpus)) if rows is None else np.asarray(rows, dtype=np.int64)
    if facet is not None:
        _check(facet, FACETS, "facet")
        name = "mesh"
    blocks = [_block(corpus, kind, rows, facet, ignored) for kind in name.split("+")]
    space = blocks[0] if len(blocks) == 1 else _side_by_side(*blocks)
    space = replace(space, representation=name, corpus=corpus, facet=facet, ignored=tuple(ignored))
    return _without_zero_rows(space)


def from_counts(counts: Any) -> Space:
    """A SciPy sparse matrix of term counts, a row for each record, as vectors."""
    counts = csr_matrix(counts, dtype=np.float32)
    if counts.nnz and not 0 <= counts.data.min() <= counts.data.max() < np.inf:
        raise InputError("Term counts must be finite and not negative.")
    if not (counts.data.all() and counts.has_canonical_format) and _is_untidy(counts):
        counts = counts.copy()
        counts.sum_duplicates()
        counts.eliminate_zeros()
    rows = np.arange(counts.shape[0])
    vectors, counts, columns = weigh(counts, rows, np.ones(counts.shape[1], bool))
    space = Space(rows, vectors, counts, columns, lambda column: f"term {columns[column]}")
    return _without_zero_rows(space)


def _is_untidy(counts: Sparse) -> bool:
    """Whether zeros are stored or a cell is stored twice; quicker to ask than to sort the rows."""
    return not counts.data.all() or not counts.tocsc().has_canonical_format


def _check(name: str, known: dict[str, str], kind: str) -> None:
    if name not in known:
        raise InputError(f"There is no {kind} {name!r}. Choose from: {', '.join(known)}.")


def _block(
    corpus: Corpus, kind: str, rows: Ints, facet: str | None, ignored: Sequence[str]
) -> Space:
    terms = corpus.words if kind == "words" else corpus.concepts
    counts, names = corpus.concept_tree if kind == "mesh-tree" else (terms.counts, terms.names)
    allowed: Bools = np.ones(counts.shape[1], bool) if facet is None else corpus.in_facet(facet)
    allowed = allowed.copy()
    for text in ignored:
        allowed[corpus.word_ids(text) if kind == "words" else corpus.concept_ids(text)] = False
    vectors, counts, columns = weigh(counts, rows, allowed)
    own = np.where(columns < terms.counts.shape[1], columns, -1)
    return Space(rows, vectors, counts, own, lambda column: names[columns[column]])


def _side_by_side(words: Space, concepts: Space) -> Space:
    vectors = hstack([words.vectors, concepts.vectors], format="csr")
    blocks = sum(np.diff(part.vectors.indptr) > 0 for part in (words, concepts))
    vectors.data /= np.repeat(np.sqrt(blocks, dtype=np.float32), np.diff(vectors.indptr))
    split = len(words.columns)
    return Space(
        words.rows,
        vectors,
        hstack([words.counts, concepts.counts], format="csr"),
        np.concatenate([words.columns, np.full(len(concepts.columns), -1)]),
        lambda column: words.name(column) if column < split else concepts.name(column - split),
    )


def _without_zero_rows(space: Space) -> Space:
    usable = np.diff(space.vectors.indptr) > 0
    return space if usable.all() else space.take(np.flatnonzero(usable))


@kernel
def _hashes(indptr: Ints, indices: Ints, bits: Ints, width: int) -> Ints:
    """A number for each row that depends on neither the order of the rows nor of the columns."""
    mix = np.uint64(0x9E3779B97F4A7C15)
    terms, rows = np.zeros(width, np.uint64), np.zeros(len(indptr) - 1, np.uint64)
    for at, term in enumerate(indices):
        terms[term] += np.uint64(bits[at]) * mix
    for row in range(len(rows)):
        for at in range(indptr[row], indptr[row + 1]):
            rows[row] += terms[indices[at]] * np.uint64(bits[at])
    return rows
