import numpy as np
import pytest
from scipy.cluster.hierarchy import to_tree

from docclust.algorithms.interface import Method
from docclust.browsing.hierarchy import ROOT, hierarchy, own_tree
from docclust.browsing.trail import Steps
from tests.browsing.workspaces import after, started


def assert_nested(nodes):
    """Parents come first, and children share out exactly their parent's records."""
    assert nodes[0].id == ROOT and len({node.id for node in nodes}) == len(nodes)
    for at, node in enumerate(nodes):
        assert at == 0 or node.parent in [earlier.id for earlier in nodes[:at]]
        if below := [child.rows for child in nodes if child.parent == node.id]:
            assert sorted(np.concatenate(below)) == node.rows.tolist()


def test_sub_clusters_are_those_that_a_gather_gives():
    top = started()
    nodes = hierarchy(top.workspace.corpus, top.clustering, top.context)
    assert_nested(nodes)
    below = after(after(top, Steps.gather, top.members([1]), ""), Steps.regroup, Method())
    found = [(node.label, node.rows.tolist()) for node in nodes if node.parent == f"{ROOT}/1"]
    assert found == [(group.label, group.members.tolist()) for group in below.groups.values()]


@pytest.mark.parametrize("algorithm", ["bisecting", "average"])
def test_a_methods_own_tree_has_the_branches_of_its_linkage(algorithm):
    view = after(started(), Steps.regroup, Method(algorithm, k=9))
    nodes = own_tree(view.grouping)
    assert_nested(nodes)
    branches = to_tree(view.grouping.tree, rd=True)[1]
    expected = {(tuple(view.members(branch.pre_order())), branch.dist) for branch in branches}
    assert {(tuple(node.rows), node.height) for node in nodes} == expected


def test_a_corrected_tree_holds_exactly_the_cards():
    view = after(started(), Steps.regroup, Method("bisecting", k=6))
    view = after(after(view, Steps.merge, [0, 4, 5], "Three"), Steps.move, np.arange(4), "New")
    nodes = own_tree(view.grouping)
    assert_nested(nodes)
    assert sorted(node.cluster for node in nodes if node.cluster is not None) == [0, 1, 2, 3, 6]
