"""Clusters within clusters: by scattering each again, or from the tree that a method built."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from docclust.algorithms.interface import Method
from docclust.arrays import Ints
from docclust.browsing.clusters import Clustering, scatter
from docclust.browsing.level import Grouping, grouping_of
from docclust.representations.corpus import Corpus

ROOT = "all"
FEWEST_TO_SPLIT = 12


@dataclass(frozen=True, eq=False)
class Node:
    """A branch. Where clusters overlap, a record counts in its own cluster alone."""

    id: str  # its path from the root, such as "all/3/0"
    label: str
    rows: Ints
    cluster: int | None  # the key of the card that it lies within
    height: float = 0.0  # in a method's own tree

    @property
    def parent(self) -> str:
        return self.id.rpartition("/")[0]


def hierarchy(corpus: Corpus, clustering: Clustering, context: Sequence[str] = ()) -> list[Node]:
    """The root, the clusters and their sub-clusters, parents first."""
    nodes = top(grouping_of(clustering))
    below = (split(corpus, node, clustering.method, context) for node in nodes[1:])
    return nodes + [child for children in below for child in children]


def top(grouping: Grouping) -> list[Node]:
    """The root, and a node for each card."""
    root = Node(ROOT, "All", grouping.rows, None)
    return [root, *_children(root, grouping)]


def split(corpus: Corpus, node: Node, method: Method, context: Sequence[str]) -> list[Node]:
    """A node's records scattered afresh, as gathering them would, with k chosen to suit."""
    if len(node.rows) < FEWEST_TO_SPLIT or (node.cluster or 0) < 0:
        return []
    found = scatter(corpus, replace(method, k=None), node.rows, [*context, node.label])
    return _children(node, grouping_of(found)) if len(found.clusters) > 1 else []


def own_tree(grouping: Grouping) -> list[Node]:
    """The method's tree over the clusters, parents first.

    Clusters that were merged away leave it; groups that it never held hang from the root.
    """
    assert grouping.tree is not None
    root, *cards = top(grouping)
    leaves = len(grouping.tree) + 1
    branches = {n.cluster: [n] for n in cards if n.cluster in range(leaves)}
    for step, (left, right, height, _) in enumerate(grouping.tree):
        sides = [branches.pop(int(side)) for side in (left, right) if int(side) in branches]
        if sides:
            branches[leaves + step] = _joined(sides, height) if len(sides) == 2 else sides[0]
    sides = [*branches.values(), *([n] for n in cards if n.cluster not in range(leaves))]
    nodes = sides[0] if len(sides) == 1 else _joined(sides, 1.1 * float(grouping.tree[:, 2].max()))
    cut = len(nodes[0].id)
    nodes = [replace(node, id=ROOT + node.id[cut:]) for node in nodes]
    return [replace(nodes[0], label=root.label), *nodes[1:]]


def _children(parent: Node, grouping: Grouping) -> list[Node]:
    own = {key: grouping.rows[grouping.assignments == key] for key in grouping.groups}
    return [
        Node(
            f"{parent.id}/{key}",
            group.label,
            own[key],
            key if parent.cluster is None else parent.cluster,
        )
        for key, group in grouping.groups.items()
        if len(own[key])
    ]


def _joined(sides: list[list[Node]], height: float) -> list[Node]:
    """Subtrees under a new top, named after its two largest clusters."""
    below = [
        replace(node, id=f"{ROOT}/{place}{node.id[len(side[0].id) :]}")
        for place, side in enumerate(sides)
        for node in side
    ]
    cards = sorted((n for n in below if n.cluster is not None), key=lambda n: -len(n.rows))
    label = ", ".join(card.label for card in cards[:2]) + ", …" * (len(cards) > 2)
    rows = np.sort(np.concatenate([side[0].rows for side in sides]))
    return [Node(ROOT, label, rows, None, float(height)), *below]
