from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_matrix

import docclust
from docclust.algorithms.interface import Method
from docclust.algorithms.tcfs import Concepts, semantic_weights
from docclust.algorithms.wordnet import DEBIAN_FOLDER, HOLONYM, HYPERNYM, wordnet
from docclust.browsing.clusters import scatter
from docclust.errors import DocclustError
from tests.algorithms.topics import groups, space_of

needs_wordnet = pytest.mark.skipif(not Path(DEBIAN_FOLDER).is_dir(), reason="needs wordnet-base")
PAIRED = [[0, 1, 4, 5], [2, 3, 6, 7]]


def joins_pairs(texts, **options):
    """Whether every seed joins the first two texts, and the last two."""
    runs = (docclust.cluster(texts * 2, k=2, algorithm="tcfs", seed=s, **options) for s in range(8))
    return all(groups(result.assignments) == PAIRED for result in runs)


@pytest.mark.parametrize("features", ["both", "concepts"])
def test_only_mesh_joins_synonyms(features):
    texts = ["heart attack", "myocardial infarction", "chickenpox", "varicella"]
    assert joins_pairs(texts, features=features)
    assert not joins_pairs(texts, features="terms")


@pytest.mark.parametrize("representation", ["words", "mesh"])
def test_only_the_tree_joins_kinds_of_one_thing(representation):
    texts = ["lovastatin", "simvastatin", "retina", "sclera"]
    assert joins_pairs(texts, representation=representation)
    assert not joins_pairs(texts, representation=representation, related=0)


@needs_wordnet
@pytest.mark.parametrize(
    "texts",
    [["cars", "automobile", "physicians", "doctor"], ["violin", "cello", "finger", "hand"]],
    ids=["synonyms", "kinds and parts"],
)
def test_only_wordnet_joins_everyday_words(texts):
    assert joins_pairs(texts, ontology="wordnet")
    assert not joins_pairs(texts, features="terms")


@needs_wordnet
def test_wordnet_reads_plurals_and_links():
    net = wordnet()
    assert net.synset("geese") == net.synset("goose") is not None
    assert net.synset("Cities") == net.synset("city") is not None
    assert net.synset("quickly") is None
    assert net.synset("motor_vehicle") in net.linked(net.synset("car"), HYPERNYM)
    assert net.synset("hand") in net.linked(net.synset("finger"), HOLONYM)


def test_missing_wordnet_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(DocclustError, match=r"wordnet-base.*WNSEARCHDIR"):
        docclust.cluster(["zebra", "violin"], k=2, algorithm="tcfs", ontology="wordnet")


def test_semantic_weights_worked_by_hand():
    # The concepts are vehicle, car, bus and wheel; a wheel is part of a car.
    kinds = np.zeros((4, 4))
    kinds[[1, 2], 0] = 1
    wholes = kinds.copy()
    wholes[3, 1] = 1
    mentions = [[2, 1, 0, 4], [0, 0, 1, 0]]
    weights = semantic_weights(Concepts(*map(csr_matrix, (mentions, kinds, wholes))), 0.5)
    assert weights.toarray().tolist() == [[2.5, 4, 0, 4], [0.5, 0, 1, 0]]


def test_on_concepts_alone_a_record_without_any_is_left_over():
    texts = ["asthma", "asthma", "gout", "gout", "xyzzy"]
    result = docclust.cluster(texts, k=3, algorithm="tcfs", features="concepts")
    assert groups(result.assignments) == [[0, 1], [2, 3], [4]]
    assert result.assignments[4] == -1
    none = docclust.cluster(["xyzzy", "plugh"], k=2, algorithm="tcfs", features="concepts")
    assert none.assignments.tolist() == [-1, -1]


@pytest.mark.parametrize("leaving_out", [{"ignored": ("asthma", "gout")}, {"facet": "drugs"}])
def test_what_is_left_out_does_not_return_as_a_concept(leaving_out):
    drugs, diseases = ("aspirin", "heparin"), ("asthma " * 9, "gout " * 9)
    corpus = space_of([f"{disease}{drug}" for drug in drugs for disease in diseases] * 2).corpus
    method = Method("tcfs", k=2, parameters={"features": "concepts"}, **leaving_out)
    assert groups(scatter(corpus, method).assignments) == PAIRED
