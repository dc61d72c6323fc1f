"""Every clustering method, in the order in which users are offered them."""

from docclust.algorithms.interface import Algorithm, Parameter
from docclust.errors import InputError

DEFAULT = "consensus"

_STARTS = Parameter("starts", "Random starts, of which the best is kept.", 10, bounds=(1, 100))

_DECLARED = (
    Algorithm(
        DEFAULT,
        "Graph and centroid consensus",
        "Recommended",
        "Finds big and small topics alike, by combining neighbour-graph and centroid clusterings.",
        "consensus:consensus",
    ),
    Algorithm(
        "bisecting",
        "Bisecting k-means",
        "K-means",
        "Splits the loosest cluster in two, again and again.",
        "bisecting:bisecting",
        (
            Parameter(
                "split",
                "Which cluster to split: the loosest, the largest, or the one that gains most.",
                "loosest",
                choices=("loosest", "largest", "gain"),
            ),
            _STARTS,
        ),
        builds_tree=True,
    ),
    Algorithm(
        "kmeans",
        "K-means",
        "K-means",
        "Gathers records around k centres; favours clusters of similar size.",
        "kmeans:kmeans",
        (_STARTS,),
    ),
    Algorithm(
        "bisecting-largest",
        "Bisecting k-means, largest first",
        "K-means",
        "Splits the largest cluster in two, again and again.",
        "bisecting:bisecting_largest",
        (_STARTS,),
        builds_tree=True,
    ),
)

ALGORITHMS = {algorithm.name: algorithm for algorithm in _DECLARED}


def find(name: str) -> Algorithm:
    """The declaration of the method with this name."""
    if name not in ALGORITHMS:
        raise InputError(f"There is no algorithm {name!r}. Choose from: {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]
