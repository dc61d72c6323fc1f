"""A clustering as users see it: named clusters, their central records, and each record's fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from docclust.algorithms.interface import Method, Partition
from docclust.algorithms.run import partition
from docclust.arrays import Bools, Floats, Ints
from docclust.browsing.labels import name_clusters
from docclust.representations.linear import composites, multiply, unit
from docclust.representations.space import Space, represent

if TYPE_CHECKING:
    from docclust.representations.corpus import Corpus

CENTRAL = 10


@dataclass(frozen=True, eq=False)
class Cluster:
    """One group of records. Indexes count through the whole collection."""

    label: str
    terms: list[str]
    members: Ints = field(repr=False)
    concepts: list[str] = field(repr=False)  # the MeSH concepts that mark it
    central: Ints = field(repr=False)  # its most typical members, best first
    phrases: list[str] = field(repr=False)  # the shared phrases that define it, for STC


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """Some records, clustered. Arrays follow the order of `rows`."""

    rows: Ints
    assignments: Ints  # each record's cluster, or -1 for none
    fit: Floats  # each record's cosine with its cluster's centre, or 0
    clusters: list[Cluster]
    unusable: Ints  # records with no usable text, or no concept of the facet
    tree: Floats | None  # a SciPy linkage over the clusters, where the method builds one
    probabilities: Floats | None  # (records, clusters), where the method gives them
    method: Method
    space: Space

    def __repr__(self) -> str:
        sizes = ", ".join(f"{cluster.label} ({len(cluster.members)})" for cluster in self.clusters)
        return f"<Clustering of {len(self.rows)} records: {sizes}>"


def scatter(
    corpus: Corpus, method: Method, rows: Ints | None = None, context: Sequence[str] = ()
) -> Clustering:
    """Weigh, cluster and name some records. Labels avoid the context: the query and parents."""
    rows = np.arange(len(corpus)) if rows is None else np.asarray(rows)
    space = represent(corpus, method.representation, rows, method.facet, method.ignored)
    return describe(space, partition(space, method), method, rows, context)


def describe(
    space: Space, found: Partition, method: Method, rows: Ints, context: Sequence[str] = ()
) -> Clustering:
    """Name a partition of a space, and spread it over `rows`, which include the space's."""
    count = (
        len(found.members) if found.members is not None else found.assignments.max(initial=-1) + 1
    )
    members = found.members or [np.flatnonzero(found.assignments == c) for c in range(count)]
    fit = fits(space, found.assignments)
    names = name_clusters(space, members, context, method.ignored) if members else []
    clusters = [
        Cluster(
            name.label,
            list(name.terms),
            space.rows[own],
            list(name.concepts),
            space.rows[_central(own, fit, (found.assignments == number) & ~space.scant)],
            found.phrases[number] if found.phrases else [],
        )
        for number, (name, own) in enumerate(zip(names, members, strict=True))
    ]
    usable = np.isin(rows, space.rows)
    assignments, all_fits = np.full(len(rows), -1), np.zeros(len(rows), np.float32)
    assignments[usable], all_fits[usable] = found.assignments, fit
    probabilities = None
    if found.probabilities is not None:
        probabilities = np.zeros((len(rows), count), np.float32)
        probabilities[usable] = found.probabilities
    return Clustering(
        rows,
        assignments,
        all_fits,
        clusters,
        rows[~usable],
        found.tree,
        probabilities,
        method,
        space,
    )


def fits(space: Space, assignments: Ints) -> Floats:
    """Each row's cosine with the centre of its cluster; 0 where it is in none.

    Scant records shape a centre only if the cluster has no others.
    """
    count = max(1, assignments.max(initial=0) + 1)
    shaping = ~space.scant | ~np.isin(assignments, assignments[~space.scant])
    centres = composites(space.vectors, np.where(shaping, assignments, -1), count)
    cosines = multiply(space.vectors, unit(centres).T)
    return np.where(assignments >= 0, cosines[np.arange(space.size), assignments], 0).clip(0, 1)


def _central(members: Ints, fit: Floats, typical: Bools) -> Ints:
    """The best-fitting members. Scant ones, and those whose own cluster is another, come last."""
    return members[np.argsort(-(fit + typical)[members], kind="stable")[:CENTRAL]]
