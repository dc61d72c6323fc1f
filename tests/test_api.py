import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import docclust
from tests.algorithms.topics import groups, planted


def test_records_dicts_and_strings_give_the_same_topics():
    dicts, truth = planted()
    records = [docclust.Record(**fields) for fields in dicts]
    strings = (f"{fields['title']}. {fields['abstract']}" for fields in dicts)
    for given in (dicts, records, strings):
        assert groups(docclust.cluster(given, k=4).assignments) == groups(truth)


def test_the_result_accounts_for_every_record():
    blanks = [{}, {"title": None, "abstract": float("nan")}, ""]
    result = docclust.cluster([*blanks, *planted((40, 30, 20, 10))[0]])
    assert result.assignments[:3].tolist() == [-1] * 3
    assert result.unusable.tolist() == [0, 1, 2]
    assert [len(cluster.members) for cluster in result.clusters] == [40, 30, 20, 10]
    for number, cluster in enumerate(result.clusters):
        assert np.array_equal(cluster.members, np.flatnonzero(result.assignments == number))
        assert result.fit[cluster.central[0]] == result.fit[cluster.members].max()


def test_a_facet_sets_aside_records_with_none_of_its_concepts():
    texts = ["Aspirin for stroke", "Aspirin for pain", "Metformin trial", "Rest for pain"]
    result = docclust.cluster(texts, k=2, facet="drugs")
    assert result.assignments.tolist() == [0, 0, 1, -1]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ("search.nbib", {}, "docclust.read"),
        ([1, 2], {}, "of type int"),
        (["a"], {"k": 0}, "whole number from 1"),
        (["a"], {"k": 2.5}, "whole number from 1"),
        (["a"], {"seed": -1}, "seed"),
        (["a"], {"algorithm": "best"}, "Choose from: split-merge"),
        (["a"], {"representation": "bert"}, "Choose from: words"),
        (["a"], {"facet": "cars"}, "Choose from: diseases"),
        (["a"], {"algorithm": "kmeans", "start": 2}, "It has: starts"),
        (["a"], {"algorithm": "kmeans", "starts": 0}, "from 1 to 100"),
        (sparse.eye(3), {"representation": "mesh"}, "no text"),
    ],
)
def test_bad_arguments_name_the_remedy(given, options, message):
    with pytest.raises(docclust.DocclustError, match=message):
        docclust.cluster(given, **options)


def test_the_core_runs_without_streamlit_or_plotly():
    code = (
        "import sys, docclust; docclust.cluster(['asthma', 'gout'] * 4); docclust.read;"
        "docclust.score([0], [0]); print({'streamlit', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_table_and_other_names_for_its_columns_give_the_same_topics():
    dicts, truth = planted()
    table = pd.DataFrame(dicts).rename(columns=str.title).astype("string")
    table.loc[0, "Title"] = pd.NA
    for given in (table, table.to_dict("records")):
        assert groups(docclust.cluster(given, k=4).assignments) == groups(truth)
    with pytest.raises(docclust.DocclustError, match="no column named title"):
        docclust.cluster(pd.DataFrame({"words": ["a", "b"]}))


def test_a_collection_gives_a_clusters_members():
    records = docclust.Collection([docclust.Record(**fields) for fields in planted()[0]])
    members = docclust.cluster(records, k=4).clusters[0].members
    assert records[members] == [records[at] for at in members]
