"""TCFS (second paper, section 4.2): k-means on term weights, semantic weights, or both."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, diags, hstack
from sklearn.preprocessing import normalize

from docclust.algorithms.interface import Method, Partition
from docclust.algorithms.run import partition
from docclust.algorithms.wordnet import HOLONYM, HYPERNYM, wordnet
from docclust.arrays import Sparse
from docclust.representations.space import Space
from docclust.representations.weighting import weigh


class Concepts(NamedTuple):
    """What an ontology makes of some records."""

    mentions: Sparse  # (records, concepts): by a concept's own name or a synonym
    hypernyms: Sparse  # (concepts, concepts): 1 where the row is a kind of the column
    wholes: Sparse  # (concepts, concepts): 1 where the row is a kind or a part of the column


def tcfs(
    space: Space,
    k: int,
    rng: np.random.Generator,
    ontology: str,
    features: str,
    related: float,
    starts: int,
) -> Partition:
    """On concepts alone, a record that has none is in no cluster."""
    if features != "terms":
        found = mesh_concepts(space) if ontology == "mesh" else wordnet_concepts(space)
        weights = semantic_weights(found, related)
        vectors = weigh(weights, np.arange(space.size), np.ones(weights.shape[1], bool))[0]
        if features == "both":
            vectors = normalize(hstack([space.vectors, vectors], format="csr"), copy=False)
        space = replace(space, vectors=vectors)
    usable = np.flatnonzero(np.diff(space.vectors.indptr))
    method = Method("kmeans", k=k, seed=int(rng.integers(2**31)), parameters={"starts": starts})
    assignments = np.full(space.size, -1)
    assignments[usable] = partition(space.take(usable), method).assignments
    return Partition(assignments)


def semantic_weights(found: Concepts, related: float) -> Sparse:
    """Each concept's own mentions, plus `related` times those of its kinds, parts and hypernyms.

    A hypernym counts only for concepts that the record names, since it has many that it does not.
    """
    mentions = found.mentions
    named = diags((mentions.getnnz(axis=0) > 0).astype(np.float32))
    from_above = (mentions @ (named @ found.hypernyms).T).multiply(mentions.sign())
    weights = csr_matrix(mentions + related * (mentions @ found.wholes + from_above))
    return weights.astype(np.float32, copy=False)


def mesh_concepts(space: Space) -> Concepts:
    """MeSH's tree holds both kinds and parts, without telling them apart."""
    corpus = space.corpus
    assert corpus is not None
    table, entries = corpus.tagging.table, corpus.tagging.entries
    kept = corpus.in_facet(space.facet) if space.facet else np.ones(len(entries), bool)
    ignored = [concept for text in space.ignored for concept in corpus.concept_ids(text)]
    wanted = ~table.general
    wanted[entries[ignored]] = False
    own = np.flatnonzero(kept & wanted[entries])
    meanings = _links(list(zip(own, entries[own], strict=True)), len(entries), len(wanted))
    parents = csr_matrix(table.parents @ diags(wanted.astype(np.float32)))
    return Concepts(corpus.concepts.counts[space.rows] @ meanings, parents, parents)


def wordnet_concepts(space: Space) -> Concepts:
    """Each word that can be a noun stands for that noun's commonest sense."""
    corpus, net = space.corpus, wordnet()
    assert corpus is not None
    counts, names = corpus.words.counts[space.rows], corpus.words.names
    ignored = {word for text in space.ignored for word in corpus.word_ids(text).tolist()}
    words = (w for w in np.flatnonzero(counts.getnnz(axis=0)).tolist() if w not in ignored)
    numbers: dict[int, int] = {}

    def number(synset: int) -> int:
        return numbers.setdefault(synset, len(numbers))

    senses = [(word, number(synset)) for word in words if (synset := net.synset(names[word]))]
    named = list(numbers)
    kinds = [(number(one), number(above)) for one in named for above in net.linked(one, HYPERNYM)]
    parts = [(number(one), number(whole)) for one in named for whole in net.linked(one, HOLONYM)]
    size = max(1, len(numbers))
    mentions = counts @ _links(senses, len(names), size)
    return Concepts(mentions, _links(kinds, size, size), _links(kinds + parts, size, size))


def _links(pairs: list[tuple[int, int]], rows: int, columns: int) -> Sparse:
    cells = np.array(pairs, np.int32).reshape(-1, 2).T
    return csr_matrix((np.ones(len(pairs), np.float32), tuple(cells)), shape=(rows, columns)).sign()
