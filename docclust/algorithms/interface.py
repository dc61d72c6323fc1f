"""What a clustering method declares, and what it returns.

A method is a function `run(space, k, rng, **parameters) -> Partition`. It is given a `Space` of at
least two records, none of them a zero vector, and 2 <= k <= the number of distinct records.
This module and the registry import nothing heavy, so that `--help` answers at once.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docclust.arrays import Floats, Ints

type Value = int | float | str


@dataclass(frozen=True)
class Parameter:
    """A setting of a method, from which its control and its help are drawn."""

    name: str
    description: str
    default: Value
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None


@dataclass(frozen=True)
class Algorithm:
    """A method's declaration."""

    name: str
    title: str
    family: str
    description: str
    function: str  # "module:function" within this package, imported on first use
    parameters: tuple[Parameter, ...] = ()
    max_records: int | None = None
    needs_text: bool = False  # reads the terms in order, so it cannot run on a count matrix
    randomised: bool = True
    builds_tree: bool = False


@dataclass(frozen=True, eq=False)
class Partition:
    """A method's result. Clusters are numbered from 0, and rows are those of the `Space`."""

    assignments: Ints  # (records,): the cluster of each record, or -1 for none
    tree: Floats | None = None  # (clusters - 1, 4): a SciPy linkage whose leaves are the clusters
    probabilities: Floats | None = None  # (records, clusters)
    members: list[Ints] | None = None  # each cluster's rows, where clusters overlap
    phrases: list[list[str]] | None = None  # the shared phrases that define each cluster


@dataclass(frozen=True)
class Method:
    """Everything that decides a clustering, besides the records."""

    algorithm: str = "split-merge"
    representation: str = "words"
    k: int | None = None  # None chooses k
    facet: str | None = None
    seed: int = 0
    parameters: Mapping[str, Value] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()  # words or concepts left out of the vectors and labels
