"""How the clusters of one result become those of another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from docclust.arrays import Ints
from docclust.browsing.labels import name_clusters
from docclust.evaluation.metrics import crosstab
from docclust.representations.space import Space


@dataclass(frozen=True, eq=False)
class Named:
    """A partition with its clusters' labels."""

    assignments: Ints
    names: dict[int, str]


def labels(
    space: Space, assignments: Ints, context: Sequence[str], ignored: Sequence[str]
) -> dict[int, str]:
    """The label of each cluster of a partition of a space."""
    numbers = np.unique(assignments[assignments >= 0]).tolist()
    members = [np.flatnonzero(assignments == number) for number in numbers]
    names = name_clusters(space, members, context, ignored) if members else []
    return {number: name.label for number, name in zip(numbers, names, strict=True)}


def flow(before: Ints, after: Ints) -> list[tuple[int, int, int]]:
    """Each pair of clusters that share records, and how many. -1 is the records in none."""
    table = crosstab(before + 1, after + 1)
    return [(int(a) - 1, int(b) - 1, int(table[a, b])) for a, b in np.argwhere(table)]


def aligned(partitions: Sequence[Named], anchor: int = 0) -> list[Named]:
    """The same partitions, each cluster numbered like its counterpart on the way to the anchor.

    Numbers choose colours, so a cluster that persists keeps its colour.
    """
    if anchor:
        return aligned(partitions[anchor::-1])[:0:-1] + aligned(partitions[anchor:])
    found = list(partitions[:1])
    for after in partitions[1:]:
        table = crosstab(found[-1].assignments + 1, after.assignments + 1)[1:, 1:]
        pairs = zip(*linear_sum_assignment(table, maximize=True), strict=True)
        numbers = {int(new): int(old) for old, new in pairs if table[old, new]}
        spare = (n for n in range(len(table) + table.shape[1]) if n not in found[-1].names)
        numbers |= {new: next(spare) for new in after.names if new not in numbers}
        renumbered = np.array([*(numbers.get(new, -1) for new in range(table.shape[1])), -1])
        names = {numbers[new]: name for new, name in after.names.items()}
        found.append(Named(renumbered[after.assignments], names))
    return found
