"""Every clustering method, in the order in which users are offered them."""

from dataclasses import replace

from docclust.algorithms.interface import Algorithm, Method, Parameter
from docclust.errors import InputError

DEFAULT = Method.algorithm

_STARTS = Parameter("starts", "Random starts, of which the best is kept.", 10, bounds=(1, 100))
_DIMENSIONS = Parameter(
    "dimensions", "Dimensions of the latent space; 0 suits them to k.", 0, bounds=(0, 200)
)
_TOLERANCE = Parameter(
    "tolerance",
    "Stop when a step adds less than this to a record's mean log-likelihood.",
    0.001,
    bounds=(0, 1),
)


def _linkage(name: str, description: str) -> Algorithm:
    return Algorithm(
        name,
        f"{name.capitalize()} link",
        "Hierarchical",
        description,
        f"linkage:{name}",
        max_records=20_000,
        randomised=False,
        builds_tree=True,
    )


_DECLARED = (
    Algorithm(
        DEFAULT,
        "Split and merge",
        "Recommended",
        "Finds big and small topics alike: splits too finely, then merges what belongs together.",
        "split_merge:split_merge",
        randomised=False,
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
        "stc",
        "Suffix tree clustering",
        "Phrases",
        "Groups records that share phrases; a record may be in several clusters, or in none.",
        "stc:stc",
        (
            Parameter("phrases", "How many of the best phrases are used.", 500, bounds=(10, 2000)),
            Parameter(
                "overlap",
                "Two phrases join when they share more than this part of each one's records.",
                0.5,
                bounds=(0.1, 1),
            ),
            Parameter(
                "ranking",
                "Which clusters to keep: those of like records, or those of best phrase score.",
                "cohesion",
                choices=("cohesion", "score"),
            ),
        ),
        needs_text=True,
        randomised=False,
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
    Algorithm(
        "buckshot",
        "Buckshot",
        "K-means",
        "K-means, started from centres that average link finds in a small sample.",
        "linkage:buckshot",
    ),
    Algorithm(
        "kstar",
        "K*-means",
        "K-means",
        "Lets k seeds compete for the records; those that are not needed die out.",
        "kstar:kstar",
        (_DIMENSIONS,),
    ),
    _linkage("single", "Merges the clusters with the closest pair; good at exposing outliers."),
    _linkage("complete", "Merges the clusters whose farthest records are closest."),
    _linkage("average", "Merges the clusters whose records are closest on average (UPGMA)."),
    Algorithm(
        "em",
        "Expectation maximisation",
        "Mixtures",
        "Gives each record a probability of belonging to each cluster.",
        "mixtures:em",
        (_DIMENSIONS, _STARTS, _TOLERANCE),
    ),
    Algorithm(
        "sgem",
        "Spherical Gaussian EM",
        "Mixtures",
        "Puts each record in its likeliest cluster, allowing for the clusters' sizes.",
        "mixtures:sgem",
        (_DIMENSIONS, _STARTS, _TOLERANCE),
    ),
    Algorithm(
        "lpr",
        "Linear partitioning and reallocation",
        "Mixtures",
        "Cuts clusters across their direction of greatest spread, then moves misplaced records.",
        "mixtures:lpr",
        (replace(_TOLERANCE, default=0.25),),  # its likelihood sums over thousands of terms
        randomised=False,
        builds_tree=True,
    ),
    Algorithm(
        "hstc",
        "Hybrid scheme (HSTC)",
        "Semantic",
        "Compares which terms records use, and where in the text they use them.",
        "hstc:hstc",
        (
            Parameter(
                "alpha", "The weight of which terms are used, against where.", 0.5, bounds=(0, 1)
            ),
            Parameter("sections", "How many parts each text is cut into.", 5, bounds=(1, 20)),
            Parameter(
                "landmarks",
                "Larger clusters are compared with a sample of this many records.",
                400,
                bounds=(20, 2000),
            ),
        ),
        needs_text=True,
        builds_tree=True,
    ),
    Algorithm(
        "tcfs",
        "Ontology features (TCFS)",
        "Semantic",
        "K-means on terms and on the concepts that an ontology links them to.",
        "tcfs:tcfs",
        (
            Parameter(
                "ontology",
                "MeSH for biomedical text; WordNet, if installed, for general text.",
                "mesh",
                choices=("mesh", "wordnet"),
            ),
            Parameter(
                "features",
                "Whether to cluster on terms, on concepts, or on both.",
                "both",
                choices=("both", "terms", "concepts"),
            ),
            Parameter(
                "related",
                "What a mention of a broader or narrower concept, or of a part, counts for.",
                0.5,
                bounds=(0, 1),
            ),
            _STARTS,
        ),
        needs_text=True,
    ),
)

ALGORITHMS = {algorithm.name: algorithm for algorithm in _DECLARED}


def find(name: str) -> Algorithm:
    """The declaration of the method with this name."""
    if name not in ALGORITHMS:
        raise InputError(f"There is no algorithm {name!r}. Choose from: {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]
