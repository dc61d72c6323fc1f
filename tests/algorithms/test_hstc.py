from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import docclust
from docclust.algorithms.hstc import features, two_means
from docclust.algorithms.profiles import distances, profiles
from docclust.algorithms.reading import read
from tests.algorithms.topics import groups, planted, space_of

WORDS = ["zebra", "violin", "granite", "tulip", "comet", "walrus", "anchor", "pepper"]


def all_distances(space, alpha=0.5, sections=5):
    rows = np.arange(space.size)
    return distances(profiles(read(space), space.counts, alpha, sections), rows, rows)


@pytest.mark.parametrize(("alpha", "sections"), [(0, 5), (0.3, 9), (1, 2), (0.5, 1)])
def test_the_distance_is_that_of_equations_7_to_12(alpha, sections):
    rng = np.random.default_rng(0)
    texts = [rng.choice(len(WORDS), rng.integers(1, 15)) for _ in range(30)]
    shares, places = np.zeros((30, len(WORDS))), np.zeros((len(WORDS), 30, sections))
    for row, text in enumerate(texts):
        for at, word in enumerate(text):
            offsets = (np.arange(sections) + 0.5) / sections - (at + 0.5) / len(text)
            bell = np.exp(-(offsets**2) * sections**2)
            shares[row, word] += 1 / len(text)
            places[word, row] += bell / bell.sum() / len(text)
    content, behaviour = cdist(shares, shares, "cityblock"), sum(cdist(p, p) for p in places)
    space = space_of([" ".join(WORDS[word] for word in text) for text in texts])
    expected = alpha * content + (1 - alpha) * behaviour
    assert np.allclose(all_distances(space, alpha, sections), expected, atol=0.01)


def test_word_order_alone_separates_records():
    texts = [" ".join([*WORDS[::way], extra]) for way in (1, -1) for extra in WORDS]
    result = docclust.cluster(texts, k=2, algorithm="hstc")
    assert groups(result.assignments) == [[*range(8)], [*range(8, 16)]]


def test_features_give_the_exact_kernel_and_nystrom_comes_close():
    apart = all_distances(space_of(planted((100,) * 4)[0]))
    exact = np.exp(-apart / apart.mean())

    def error(landmarks):
        points = features(apart[:, :landmarks].copy(), apart.mean())
        return np.linalg.norm(points @ points.T - exact) / np.linalg.norm(exact)

    assert error(400) < 0.001 < error(100) < error(40) < 0.1


@pytest.mark.parametrize(("size", "landmarks"), [(300, 40), (2400, 400)])
def test_landmarks_find_the_clusters_of_the_exact_kernel(size, landmarks):
    records, truth = planted((size // 4,) * 4)
    rough = docclust.cluster(records, k=4, algorithm="hstc", landmarks=landmarks).assignments
    exact = docclust.cluster(records[:300], k=4, algorithm="hstc", landmarks=300).assignments
    assert adjusted_rand_score(exact, rough[:300]) > 0.95
    assert adjusted_rand_score(truth, rough) > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_two_means_finds_the_best_of_all_splits(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(10, 20)).astype(np.float32)
    points[:4] += 1

    def error(rows):
        return points[rows].var(axis=0).sum() * rows.sum()

    splits = [np.array(bits) for bits in product([False, True], repeat=10)][1:-1]
    least = min(error(half) + error(~half) for half in splits)
    half, saved = two_means(points.copy(), rng)
    assert error(half) + error(~half) == pytest.approx(least, 1e-4)
    assert saved == pytest.approx(error(np.ones(10, bool)) - least, 1e-4)
