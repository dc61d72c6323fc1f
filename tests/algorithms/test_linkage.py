import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.sparse import csr_matrix
from scipy.spatial.distance import pdist, squareform

import docclust
from docclust.algorithms import linkage as module
from docclust.algorithms.merging import merge_all
from tests.algorithms.topics import groups

COUNTS = csr_matrix(np.random.default_rng(0).poisson(0.6, (150, 60)))


@pytest.mark.parametrize("k", [2, 7, 40, 150])
@pytest.mark.parametrize("rule", ["single", "complete", "average"])
def test_clusters_and_tree_are_scipys_on_the_dense_vectors(rule, k):
    result = docclust.cluster(COUNTS, k=k, algorithm=rule)
    expected = linkage(result.space.vectors.toarray(), rule, "cosine")
    cut = expected[-k, 2] if k < 150 else 0
    assert groups(result.assignments) == groups(fcluster(expected, cut, "distance"))
    one_each = [cluster.members[0] for cluster in result.clusters]
    heights = squareform(cophenet(expected))[np.ix_(one_each, one_each)]
    assert np.allclose(squareform(cophenet(result.tree)), heights, atol=1e-5)


@pytest.mark.parametrize("rule", ["single", "complete", "average"])
@pytest.mark.parametrize("size", [2, 3, 60])
def test_tied_distances_give_scipys_heights_between_all_pairs(rule, size):
    rng = np.random.default_rng(size)
    distances = rng.choice(rng.random(size), size * (size - 1) // 2)
    children, heights = merge_all(distances.copy(), size, rule)
    expected = linkage(distances, rule)
    spans = [1] * size
    for left, right in children:
        spans.append(spans[left] + spans[right])
    found = np.column_stack([children, heights, spans[size:]])
    assert np.allclose(cophenet(found), cophenet(expected))


def test_distances_are_right_when_threads_share_the_rows():
    counts = csr_matrix(np.random.default_rng(1).poisson(0.3, (1100, 40)))
    vectors = docclust.cluster(counts, k=1).space.vectors
    expected = pdist(vectors.toarray(), "cosine")
    assert np.allclose(module.cosine_distances(vectors), expected, atol=1e-5)


def test_buckshot_links_the_square_root_of_kn_records(monkeypatch):
    calls, agglomerate = [], module.agglomerate

    def watched(vectors, k, rule):
        calls.append((vectors.shape[0], k, rule))
        return agglomerate(vectors, k, rule)

    monkeypatch.setattr(module, "agglomerate", watched)
    assert len(docclust.cluster(COUNTS, k=6, algorithm="buckshot").clusters) == 6
    assert calls == [(30, 6, "average")]
