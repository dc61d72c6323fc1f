"""What every registered method promises, checked through the public API."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import is_valid_linkage
from scipy.sparse import csr_matrix, identity

import docclust
from docclust.algorithms.registry import ALGORITHMS, DEFAULT
from docclust.errors import InputError, TooLargeError
from docclust.representations.catalogue import REPRESENTATIONS
from tests.algorithms.topics import groups, planted, space_of

RECORDS, TRUTH = planted()


@pytest.fixture(params=ALGORITHMS)
def name(request):
    return request.param


def run(name, records, k, **options):
    """A clustering, once it is seen to agree with itself and with the method's declaration."""
    result = docclust.cluster(records, k=k, algorithm=name, **options)
    assignments, count = result.assignments, len(result.clusters)
    assert len(assignments) == (records.shape[0] if hasattr(records, "shape") else len(records))
    assert k is None or count <= k
    assert set(assignments) <= set(range(-1, count))
    sizes = [len(cluster.members) for cluster in result.clusters]
    assert all(sizes) and sizes == sorted(sizes, reverse=True)
    for number, cluster in enumerate(result.clusters):
        assert cluster.label
        assert set(np.flatnonzero(assignments == number)) <= set(cluster.members)
    members = {row for cluster in result.clusters for row in cluster.members}
    assert members == set(np.flatnonzero(assignments >= 0))
    if count > 1:
        assert (result.tree is not None) == ALGORITHMS[name].builds_tree
    if count > 1 and result.tree is not None:
        assert is_valid_linkage(result.tree) and len(result.tree) == count - 1
        assert result.tree[-1, 3] == count
    if result.probabilities is not None:
        placed = assignments >= 0
        assert np.allclose(result.probabilities.sum(axis=1), placed, atol=1e-4)
        assert (result.probabilities.argmax(axis=1) == assignments)[placed].all()
    return result


def test_the_list_starts_with_the_usual_three_and_then_keeps_families_together():
    assert list(ALGORITHMS)[:3] == [DEFAULT, "bisecting", "stc"]
    families = [algorithm.family for algorithm in ALGORITHMS.values()][3:]
    assert families == sorted(families, key=families.index)


@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_planted_topics_are_found(name, representation):
    result = run(name, RECORDS, 4, representation=representation)
    assert groups(result.assignments) == groups(TRUTH)


def test_two_planted_topics_are_found(name):
    records, truth = planted((12, 12))
    assert groups(run(name, records, 2).assignments) == groups(truth)


def test_a_count_matrix_is_clustered_or_refused_as_declared(name):
    counts = space_of(RECORDS).counts
    if ALGORITHMS[name].needs_text:
        with pytest.raises(InputError, match=DEFAULT):
            docclust.cluster(counts, k=4, algorithm=name)
    else:
        assert groups(run(name, counts, 4).assignments) == groups(TRUTH)


def test_a_seed_repeats_its_result(name):
    first, again, other = (run(name, RECORDS, 9, seed=seed).assignments for seed in (3, 3, 4))
    assert (first == again).all()
    assert ALGORITHMS[name].randomised or (first == other).all()


def test_identical_records_make_one_cluster(name):
    assert (run(name, [RECORDS[0]] * 12, 3).assignments == 0).all()


@pytest.mark.parametrize("k", [2, 4, 6, 9])
def test_copies_stay_together(name, k):
    assignments = run(name, RECORDS[:6] * 5, k).assignments.reshape(5, 6)
    assert (assignments == assignments[0]).all()


def test_k_may_exceed_the_number_of_records(name):
    assert 1 <= len(run(name, RECORDS[:7], 20).clusters) <= 7


def test_records_without_text_are_in_no_cluster(name):
    result = run(name, ["", *RECORDS, {"title": "The", "abstract": "12"}], 4)
    assert result.assignments[[0, -1]].tolist() == [-1, -1]
    assert result.unusable.tolist() == [0, len(RECORDS) + 1]
    assert groups(result.assignments[1:-1]) == groups(TRUTH)


@pytest.mark.parametrize("representation", ["words", "mesh-tree"])
@pytest.mark.parametrize("size", range(5))
def test_tiny_inputs(name, size, representation):
    for k in (None, 1, 2, 3):
        assert not len(run(name, RECORDS[:size], k, representation=representation).unusable)


@pytest.mark.parametrize(
    "texts",
    [["", ""], ["zebra", "violin", "granite"], ["zebra", "zebra violin", "violin", "zebra"]],
    ids=["no text", "nothing shared", "two terms"],
)
def test_degenerate_texts(name, texts):
    assert len(run(name, texts, 3).unusable) == texts.count("")


def test_every_parameter_works_at_its_extremes(name):
    for parameter in ALGORITHMS[name].parameters:
        for value in parameter.bounds or set(parameter.choices) - {"wordnet"}:
            assert run(name, RECORDS[:40], 4, **{parameter.name: value}).clusters


@pytest.mark.parametrize("limited", [a.name for a in ALGORITHMS.values() if a.max_records])
def test_past_its_limit_a_method_names_one_that_fits(limited):
    limit = ALGORITHMS[limited].max_records
    assert limit >= 20_000
    with pytest.raises(TooLargeError, match=f"{limit:,}.*{DEFAULT}"):
        docclust.cluster(csr_matrix(identity(limit + 1)), k=2, algorithm=limited)
    assert ALGORITHMS[DEFAULT].max_records is None


@pytest.mark.parametrize(
    ("sampling", "size"),
    [
        ("stc", "stc.SAMPLE"),
        ("kstar", "kstar.SAMPLE"),
        ("em", "mixtures.MAX_SAMPLE"),
        ("sgem", "mixtures.MAX_SAMPLE"),
        ("lpr", "pddp.SAMPLE"),
        ("hstc", "hstc.SAMPLE"),
    ],
)
def test_what_is_learnt_from_a_sample_holds_for_the_rest(sampling, size, monkeypatch):
    monkeypatch.setattr(f"docclust.algorithms.{size}", 150)
    records, truth = planted((200, 150, 150, 100))
    assert groups(run(sampling, records, 4).assignments) == groups(truth)
