"""Running any method: its input is checked, and its result put in order, here alone."""

from importlib import import_module
from numbers import Integral

import numpy as np

from docclust.algorithms.count import choose_k
from docclust.algorithms.interface import Algorithm, Method, Parameter, Partition, Value
from docclust.algorithms.registry import DEFAULT, find
from docclust.arrays import Floats, Ints, one_blas_thread
from docclust.errors import InputError, TooLargeError
from docclust.representations.linear import multiply
from docclust.representations.space import Space

MAX_K = 500


def partition(space: Space, method: Method) -> Partition:
    """Cluster a space. Clusters are numbered by falling size, and none is empty.

    There are fewer than k where the space has fewer distinct records.
    """
    algorithm, parameters = check(method, space.size)
    if algorithm.needs_text and space.corpus is None:
        raise InputError(
            f"{algorithm.name} reads the text itself, so it cannot run on a matrix of counts. "
            f"Give it records, or use {DEFAULT}."
        )
    module, function = algorithm.function.split(":")
    run = getattr(import_module(f"docclust.algorithms.{module}"), function)
    with one_blas_thread():
        k = _distinct(space, choose_k(space) if method.k is None else int(method.k))
        if k < 2:
            return Partition(np.zeros(space.size, np.int32))
        return _by_size(run(space, k, np.random.default_rng(method.seed), **parameters))


def check(method: Method, size: int) -> tuple[Algorithm, dict[str, Value]]:
    """The method's declaration and full parameters, if it can run on this many records."""
    algorithm = find(method.algorithm)
    if method.k is not None and not (isinstance(method.k, Integral) and 1 <= method.k <= MAX_K):
        raise InputError(f"k must be a whole number from 1 to {MAX_K}, or auto, not {method.k!r}.")
    if not isinstance(method.seed, Integral) or method.seed < 0:
        raise InputError(f"The seed must be a whole number, 0 or more, not {method.seed!r}.")
    if algorithm.max_records is not None and size > algorithm.max_records:
        raise TooLargeError(
            f"{algorithm.name} takes at most {algorithm.max_records:,} records, and there are "
            f"{size:,}. Use {DEFAULT}, bisecting or buckshot, which take any number."
        )
    declared = {parameter.name: parameter for parameter in algorithm.parameters}
    for name in method.parameters.keys() - declared.keys():
        known = ", ".join(declared) or "none"
        raise InputError(f"{algorithm.name} has no parameter {name!r}. It has: {known}.")
    chosen = method.parameters
    return algorithm, {n: _value(p, chosen.get(n, p.default)) for n, p in declared.items()}


def _value(parameter: Parameter, value: Value) -> Value:
    """A parameter's value in its declared type; numbers may come as text from a command line."""
    if isinstance(parameter.default, str):
        if parameter.choices and value not in parameter.choices:
            choices = ", ".join(parameter.choices)
            raise InputError(f"{parameter.name} must be one of {choices}, not {value!r}.")
        return value
    whole = isinstance(parameter.default, int)
    low, high = parameter.bounds or (-np.inf, np.inf)
    try:
        number = float(value)
    except TypeError, ValueError:
        number = np.nan
    if not low <= number <= high or (whole and not number.is_integer()):
        kind = "a whole number" if whole else "a number"
        raise InputError(
            f"{parameter.name} must be {kind} from {low:g} to {high:g}, not {value!r}."
        )
    return int(number) if whole else number


def _distinct(space: Space, wanted: int) -> int:
    """How many different vectors there are, counting no further than `wanted`."""
    probe = np.random.default_rng(0).random((space.vectors.shape[1], 2), np.float32)
    found = 0
    for vectors in (space.vectors[: 4 * wanted], space.vectors):
        found = len(np.unique(multiply(vectors, probe).round(4), axis=0))
        if found >= wanted:
            break
    return min(found, wanted)


def _by_size(found: Partition) -> Partition:
    placed = found.assignments[found.assignments >= 0]
    sizes = np.bincount(placed) if found.members is None else np.array([*map(len, found.members)])
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    numbers = np.full(len(sizes) + 1, -1)  # the last serves -1
    numbers[order] = np.arange(len(order))
    return Partition(
        numbers[found.assignments],
        None if found.tree is None else _renumbered(found.tree, numbers),
        None if found.probabilities is None else _shares(found.probabilities[:, order]),
        None if found.members is None else [found.members[cluster] for cluster in order],
        None if found.phrases is None else [found.phrases[cluster] for cluster in order],
    )


def _renumbered(tree: Floats, numbers: Ints) -> Floats:
    leaves = len(tree) + 1
    nodes = np.concatenate([numbers[:leaves], np.arange(leaves, 2 * leaves)])
    return np.column_stack([nodes[tree[:, :2].astype(int)], tree[:, 2:]])


def _shares(weights: Floats) -> Floats:
    return weights / weights.sum(axis=1, keepdims=True)
