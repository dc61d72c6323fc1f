"""Every figure that a table of results can show: its title, its meaning and its direction."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    title: str
    explanation: str
    higher_is_better: bool = True

    def best(self, values: Sequence[float]) -> float:
        return max(values) if self.higher_is_better else min(values)

    def gain(self, before: float, after: float) -> float | None:
        """The improvement as a share of `before`, as in Yoo and Hu's table 10; None from zero."""
        change = after - before if self.higher_is_better else before - after
        if abs(before) < 1e-9:
            return 0.0 if abs(change) < 1e-9 else None
        return change / abs(before)


KEYED = {
    "misclassification": Measure(
        "Misclassification",
        "The share of records in the wrong cluster, when each class is given one cluster.",
        higher_is_better=False,
    ),
    "entropy": Measure(
        "Entropy",
        "How mixed the classes are within a cluster, from 0 (one class) to 1 (all equally).",
        higher_is_better=False,
    ),
    "purity": Measure("Purity", "The share of records in their cluster's commonest class."),
    "matched_f_measure": Measure(
        "Matched F-measure",
        "How fully and how cleanly each class is caught by a cluster that no other class uses.",
    ),
    "f_measure": Measure(
        "F-measure", "How fully and how cleanly each class is caught by its best cluster."
    ),
    "precision": Measure("Precision", "How much of a class's best cluster belongs to that class."),
    "recall": Measure("Recall", "How much of a class lies in its best cluster."),
    "nmi": Measure(
        "NMI", "Normalised mutual information: how much a record's cluster tells of its class."
    ),
    "ari": Measure(
        "ARI", "Adjusted Rand index: how far clusters and classes pair records alike; 0 is chance."
    ),
}
"""The metrics that need an answer key. The first four are Yoo and Hu's."""

KEYLESS = {
    "silhouette": Measure(
        "Silhouette",
        "How much nearer a record's words are to its own cluster than to the next; for abstracts, "
        "0.02 to 0.1 is usual.",
    ),
    "stability": Measure(
        "Stability",
        "How alike the clusters come out when a fifth of the records is left out, "
        "from 0 (chance) to 1 (the same).",
    ),
    "mesh_agreement": Measure(
        "Indexer agreement",
        "How well the MeSH headings that indexers gave a record predict its cluster, "
        "from 0 (chance) to 1.",
    ),
    "balance": Measure(
        "Balance", "How even the clusters' sizes are, from 0 (one holds everything) to 1 (equal)."
    ),
    "cohesion": Measure(
        "Cohesion", "How similar a record's words are to the centre of its cluster."
    ),
    "coverage": Measure("Coverage", "The share of records that were placed in a cluster."),
}

SECONDS = Measure(
    "Seconds", "The time of one run, from vectors to clusters.", higher_is_better=False
)

MEASURES = KEYED | KEYLESS
