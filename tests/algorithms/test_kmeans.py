from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import is_valid_linkage, to_tree

from docclust.algorithms.interface import Method
from docclust.algorithms.kmeans import refine, spherical_kmeans
from docclust.algorithms.run import partition
from docclust.representations.linear import unit
from tests.algorithms.topics import groups, planted, space_of


def criterion(points, assignments):
    return sum(np.linalg.norm(points[assignments == c].sum(axis=0)) for c in set(assignments))


@pytest.mark.parametrize("seed", range(4))
def test_kmeans_reaches_the_optimum_that_brute_force_finds(seed):
    rng = np.random.default_rng(seed)
    points = unit(rng.random((8, 5)) ** 3)
    best = max(criterion(points, np.array([0, *rest])) for rest in product(range(3), repeat=7))
    assert criterion(points, spherical_kmeans(points, 3, rng, 20)) == pytest.approx(best, 1e-5)


@pytest.mark.parametrize(("size", "k"), [(200, 2), (200, 20), (700, 3)])
def test_starts_run_together_find_the_best_of_the_same_starts_run_alone(size, k):
    points = unit(np.random.default_rng(0).random((size, 30)) ** 6)
    rng = np.random.default_rng(1)
    alone = [criterion(points, spherical_kmeans(points, k, rng, 1)) for _ in range(13)]
    together = spherical_kmeans(points, k, np.random.default_rng(1), 13)
    assert min(alone) < criterion(points, together) == pytest.approx(max(alone), 1e-6)


def test_after_refining_no_single_move_gains():
    rng = np.random.default_rng(0)
    points = unit(rng.random((50, 6)) ** 3)
    found = refine(points, np.arange(50) % 4, 4)
    for row, cluster in product(range(50), range(4)):
        moved = found.copy()
        moved[row] = cluster
        assert criterion(points, moved) <= criterion(points, found) + 1e-4


@pytest.mark.parametrize("rule", ["loosest", "largest"])
def test_bisecting_splits_the_cluster_that_its_rule_names(rule):
    space = space_of(planted((70, 30, 20, 10))[0])
    before, after = (
        groups(partition(space, Method("bisecting", k=k, parameters={"split": rule})).assignments)
        for k in (3, 4)
    )
    vectors = space.vectors.toarray()
    rules = {"largest": len, "loosest": lambda rows: -(vectors[rows] @ vectors[rows].T).mean()}
    assert [rows for rows in before if rows not in after] == [max(before, key=rules[rule])]


def test_the_tree_retraces_the_splits():
    space = space_of(planted((70, 30, 20, 10))[0])
    halves, found = (partition(space, Method("bisecting", k=k)) for k in (2, 6))
    assert is_valid_linkage(found.tree)
    left = np.isin(found.assignments, to_tree(found.tree).left.pre_order())
    assert groups(left) == groups(halves.assignments)
