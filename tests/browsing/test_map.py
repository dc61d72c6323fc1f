from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.spatial import KDTree

from docclust.browsing.map import inside, layout
from docclust.representations.corpus import Corpus
from docclust.representations.space import represent
from tests.papers import papers


def test_maps_asked_for_at_once_each_keep_their_themes_together():
    corpus = Corpus.of(papers())
    spaces = [represent(corpus, rows=np.arange(size)) for size in (240, 120, 240, 180)]
    with ThreadPoolExecutor(4) as pool:
        maps = list(pool.map(layout, spaces))
    for space, points in zip(spaces, maps, strict=True):
        nearest = KDTree(points).query(points, 6)[1]
        assert np.mean(space.rows[nearest] % 4 == space.rows[:, None] % 4) > 0.95
    assert np.array_equal(maps[0], maps[2])


@pytest.mark.parametrize("records", [papers(1), papers(2), papers(19), papers(1) * 40])
def test_few_or_identical_records_get_points_of_their_own(records):
    points = layout(represent(Corpus.of(records)))
    assert len(np.unique(points, axis=0)) == len(records)
    assert 0 <= points.min() <= points.max() <= 1


def test_a_concave_lasso_holds_what_its_shape_does():
    x, y = points = np.random.default_rng(0).uniform(-1, 5, (2, 5000))
    notched = np.array([(0, 0), (4, 0), (4, 4), (2, 2), (0, 4)])
    expected = (x > 0) & (x < 4) & (y > 0) & (y < 2 + np.abs(x - 2))
    assert np.array_equal(inside(points.T, notched), expected)
    assert np.array_equal(inside(points.T, notched[::-1]), expected)
