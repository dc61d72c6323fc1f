"""How well a clustering matches an answer key."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import xlogy
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from docclust.arrays import Floats, Ints
from docclust.errors import InputError, TooLargeError

MAX_CELLS = 25_000_000
"""The largest table of classes by clusters that is matched."""


def score(truth: Iterable[Any], assignments: Iterable[Any]) -> dict[str, float]:
    """Score each record's cluster against its class, which may be any name or number.

    A record in no cluster (-1) is an error in `misclassification`; in the other metrics such
    records form one more group. A record whose class is None or NaN is left out.
    """
    classes, clusters = _labels(truth, "classes"), _labels(assignments, "assignments")
    if len(classes) != len(clusters):
        raise InputError(
            f"There are {len(classes):,} classes but {len(clusters):,} assignments. "
            "Give one of each for every record, in the same order."
        )
    known = [at for at, label in enumerate(classes) if label is not None]
    if not known:
        raise InputError("No record has a class, so there is nothing to score against.")
    rows, _ = _numbered([classes[at] for at in known])
    columns, names = _numbered([clusters[at] for at in known])
    table = crosstab(rows, columns).astype(float)
    placed = [name not in (-1, None) for name in names]
    return {
        "misclassification": (len(known) - _best_matching(table[:, placed])) / len(known),
        "entropy": _entropy(table),
        "purity": float(table.max(axis=0).sum() / len(known)),
        **_retrieval(table),
        "nmi": float(normalized_mutual_info_score(rows, columns)),
        "ari": float(adjusted_rand_score(rows, columns)),
    }


def crosstab(rows: Ints, columns: Ints) -> Ints:
    """How many records have each pair of numbers, which count from 0."""
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    if height * width > MAX_CELLS:
        raise TooLargeError(
            f"{height:,} classes by {width:,} clusters are too many to match. "
            "Check that the key holds classes, not identifiers."
        )
    cells = rows.astype(np.int64) * width + columns
    return np.bincount(cells, minlength=height * width).reshape(height, width)


def _labels(values: Iterable[Any], what: str) -> list[Any]:
    """Plain labels, with None for each that is missing."""
    from pandas import Series

    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"Give the {what} as a list, with one for each record.")
    column = Series(list(values), dtype=object)
    return column.where(column.notna(), None).tolist()


def _numbered(labels: list[Any]) -> tuple[Ints, list[Any]]:
    numbers: dict[Any, int] = {}
    try:
        codes = [numbers.setdefault(label, len(numbers)) for label in labels]
    except TypeError:
        raise InputError("Give each record one name or number, not a list of them.") from None
    return np.array(codes), list(numbers)


def _best_matching(gains: Floats) -> float:
    """The most that can be gained when each class and each cluster is used once."""
    return float(gains[linear_sum_assignment(gains, maximize=True)].sum())


def _entropy(table: Floats) -> float:
    if len(table) == 1:
        return 0.0
    nats = xlogy(table, table / table.sum(axis=0)).sum()
    return float(abs(nats) / table.sum() / np.log(len(table)))


def _retrieval(table: Floats) -> dict[str, float]:
    """Each class as a query, and each cluster as what was retrieved (Larsen and Aone, 1999)."""
    class_sizes, cluster_sizes, size = table.sum(axis=1), table.sum(axis=0), table.sum()
    f = 2 * table / (class_sizes[:, None] + cluster_sizes)
    # Of clusters that tie the larger is taken, so that the order of the records does not matter.
    best = np.where(f == f.max(axis=1, keepdims=True), cluster_sizes, 0).argmax(axis=1)
    found = table[np.arange(len(table)), best]
    return {
        "f_measure": float(class_sizes @ f.max(axis=1) / size),
        "matched_f_measure": float(_best_matching(class_sizes[:, None] * f) / size),
        "precision": float(class_sizes @ (found / cluster_sizes[best]) / size),
        "recall": float(found.sum() / size),
    }
