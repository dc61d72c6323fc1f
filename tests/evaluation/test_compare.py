from dataclasses import replace

import numpy as np
import pytest

import docclust
from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS
from docclust.errors import InputError
from docclust.evaluation import keys, sweep
from docclust.evaluation.compare import as_table, compare, words_and_mesh
from docclust.evaluation.measures import KEYED, MEASURES
from docclust.evaluation.sweep import Step, Sweep, recommend
from docclust.representations.corpus import Corpus
from tests.papers import papers

RECORDS = papers()
CORPUS = Corpus.of(RECORDS)


def test_every_metric_over_successive_seeds():
    key = keys.from_column(RECORDS, "journal")
    [result] = compare(RECORDS, CORPUS, [Method("buckshot", k=7)], key=key, runs=3)
    direct = [docclust.cluster(RECORDS, 7, algorithm="buckshot", seed=seed) for seed in range(3)]
    scores = [docclust.score([r.journal for r in RECORDS], d.assignments)["nmi"] for d in direct]
    assert result.values.keys() == MEASURES.keys()
    assert result.mean("nmi") == pytest.approx(np.mean(scores))
    assert result.sigma("nmi") == pytest.approx(np.std(scores))
    assert (result.assignments == direct[0].assignments).all()


def test_a_key_gives_k_and_scores_only_what_it_covers():
    rows = np.flatnonzero(np.arange(240) % 4 > 0)
    key = keys.key_named([RECORDS[row] for row in rows], "mesh")
    [result] = compare(RECORDS, CORPUS, [Method("average")], rows, key)
    assert (result.method.k, key.covered) == (3, 120)
    assert result.values["misclassification"] == [0]  # deterministic, so run once


def test_a_refusal_does_not_stop_the_rest(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "single", replace(ALGORITHMS["single"], max_records=100))
    methods = [Method(name, kind) for name in ("single", "kmeans") for kind in ("words", "mesh")]
    results = list(compare(RECORDS, CORPUS, methods, runs=1))
    assert ["at most 100" in result.refusal for result in results] == [True, True, False, False]
    assert words_and_mesh(results) == [(results[2], results[3])]
    header, table = as_table(results)
    assert {len(row) for row in table} == {len(header)}
    assert "stability_sd" in header and "purity" not in header


def test_results_come_as_they_finish():
    reports = []
    methods = [Method("kmeans"), Method("bisecting")]
    next(compare(RECORDS, CORPUS, methods, progress=lambda _, done, total: reports.append(done)))
    assert set(reports) == {0}


@pytest.mark.parametrize(
    ("options", "message"),
    [({"runs": 0}, "number of runs"), ({"rows": np.arange(2)}, "three or more")],
)
def test_bad_settings_are_explained(options, message):
    with pytest.raises(InputError, match=message):
        next(compare(RECORDS, CORPUS, [Method()], **options))


def test_gains_are_those_of_table_10():
    assert KEYED["misclassification"].gain(0.161, 0.108) == pytest.approx(0.3285, abs=0.001)
    assert KEYED["purity"].gain(0.929, 0.944) == pytest.approx(0.0162, abs=0.001)
    assert KEYED["entropy"].gain(0, 0.1) is None


def test_a_sweep_finds_the_planted_themes_or_topics():
    swept = Sweep(RECORDS, CORPUS, Method())
    steps = list(swept.steps(2, 16))
    assert [len(step.sizes) for step in steps] == list(range(2, 17))
    assert steps[2].sizes.tolist() == [60] * 4
    assert recommend(steps, swept.automatic)[0] in (4, 12)


def test_a_large_set_is_swept_on_a_sample(monkeypatch):
    monkeypatch.setattr(sweep, "SWEPT", 80)
    swept = Sweep(RECORDS, CORPUS, Method())
    [step] = swept.steps(4, 4)
    assert (swept.space.size, step.sizes.sum()) == (80, 240)


def test_a_sweep_stops_at_two_records_a_cluster():
    swept = Sweep(RECORDS, CORPUS, Method(), np.arange(9))
    assert [step.k for step in swept.steps(2, 30)] == [2, 3, 4]
    with pytest.raises(InputError, match="between 2 and 4"):
        next(swept.steps(10, 30))


@pytest.mark.parametrize(
    ("stability", "automatic", "k", "reason"),
    [
        (0.9, 3, 3, "Auto chooses 3 too"),
        (0.3, 3, 2, "the 3 that Auto"),
        (0.9, 9, 2, "leaves out the 9"),
    ],
)
def test_the_automatic_k_stands_unless_another_is_clearly_better(stability, automatic, k, reason):
    steps = [
        Step(2, None, None, {"silhouette": 0.1, "stability": 1}),
        Step(3, None, None, {"silhouette": 0.1, "stability": stability}),
    ]
    found, sentence = recommend(steps, automatic)
    assert found == k and reason in sentence
