"""The map beside umap-learn's defaults, on the same vectors."""

from collections.abc import Sequence

import numpy as np
from sklearn.neighbors import NearestNeighbors

from benchmarks.common import of_size, show_by_size, timed
from docclust.arrays import Floats
from docclust.browsing.map import layout
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.linear import unit
from docclust.representations.space import represent

LARGEST_FOR_DEFAULTS = 20_000


def beside_umap(records: Sequence[Record], sizes: Sequence[int]) -> None:
    from umap.umap_ import UMAP

    def measure(size: int) -> dict[str, float]:
        space = represent(Corpus.of(of_size(records, size)))
        reducing, vectors = timed(lambda: unit(space.latent(40)))
        seconds, points = timed(layout, space)
        found = {"LSA, s": reducing, "map, s": seconds, "map, recall": _recall(vectors, points)}
        if size <= LARGEST_FOR_DEFAULTS:  # the default layout is named only to silence a warning
            seconds, points = timed(UMAP(compatibility_layout=True).fit_transform, vectors)
            found |= {"umap-learn, s": seconds, "umap-learn, recall": _recall(vectors, points)}
        return found

    for warming in (500, 5000):  # umap-learn compiles other code above 4,096 points
        measure(warming)
    show_by_size("The map", sizes, measure)


def _recall(vectors: Floats, points: Floats) -> float:
    """The share of a record's 15 nearest neighbours that are among its 15 nearest on the map."""
    exact, drawn = (
        NearestNeighbors(n_neighbors=16).fit(space).kneighbors(space[:2000])[1][:, 1:]
        for space in (vectors, points)
    )
    return float(np.mean([np.isin(a, b).mean() for a, b in zip(exact, drawn, strict=True)]))
