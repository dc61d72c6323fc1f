"""Names for clusters: a label, key terms and MeSH concepts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from docclust.arrays import Ints
from docclust.representations.space import Space


@dataclass(frozen=True)
class Naming:
    label: str
    terms: list[str]
    concepts: list[str]


def name_clusters(
    space: Space, members: Sequence[Ints], context: Sequence[str] = (), ignored: Sequence[str] = ()
) -> list[Naming]:
    """Name each cluster, given as rows of the space."""
    overall = np.asarray(space.vectors.mean(axis=0)).ravel()
    namings = []
    for rows in members:
        centre = np.asarray(space.vectors[rows].sum(axis=0)).ravel() / max(1, len(rows))
        terms = space.names(np.argsort(overall - centre)[:8])
        namings.append(Naming(", ".join(terms[:2]), terms, []))
    return namings
