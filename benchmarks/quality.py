"""The default method's errors, and what each of its parts is worth.

Corpora mix the records of major MeSH topics, which the methods never see.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks.common import show
from docclust.algorithms import split_merge
from docclust.algorithms.centres import Centres
from docclust.algorithms.count import choose_k
from docclust.algorithms.interface import Method
from docclust.algorithms.run import partition
from docclust.arrays import Ints
from docclust.evaluation.keyless import spread
from docclust.evaluation.metrics import score
from docclust.evaluation.studies.corpora import local_sets, random_mixes
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.space import Space, represent

type Suite = list[tuple[Corpus, list[int]]]
type Variant = Callable[[Space, int], Ints]


def quality(records: Sequence[Record], suites_file: Path | None) -> None:
    """`suites_file` is JSON: for each suite, `classes` (PMIDs by name) and `corpora` (classes)."""
    suites = _given(records, suites_file) if suites_file else _picked(records)

    def rows() -> Iterator[list[object]]:
        for name, (representation, variant) in VARIANTS.items():
            yield [name, *(_error(suite, representation, variant) for suite in suites.values())]
        yield ["(share with k found to within one)", *map(_counted, suites.values())]

    show("Mean misclassification, given the true k", ["", *suites], rows())


def _picked(records: Sequence[Record]) -> dict[str, Suite]:
    indexed = [record for record in records if record.abstract and record.mesh]
    sets = local_sets(indexed, (), 22, 3000)
    mixes = random_mixes(list(sets), 4).values()
    return {"diseases": [_mixed([sets[topic] for topic in mix]) for mix in mixes]}


def _given(records: Sequence[Record], path: Path) -> dict[str, Suite]:
    by_pmid = {record.pmid: record for record in records}
    return {
        name: [
            _mixed([[by_pmid[pmid] for pmid in suite["classes"][topic]] for topic in mix])
            for mix in suite["corpora"].values()
        ]
        for name, suite in json.loads(path.read_bytes()).items()
    }


def _mixed(classes: list[list[Record]]) -> tuple[Corpus, list[int]]:
    truth = [number for number, own in enumerate(classes) for _ in own]
    return Corpus.of([record for own in classes for record in own]), truth


def _error(suite: Suite, representation: str, variant: Variant) -> float:
    errors = []
    for corpus, truth in suite:
        space = represent(corpus, representation)
        found = spread(variant(space, max(truth) + 1), space, len(corpus))
        errors.append(score(truth, found)["misclassification"])
    return fmean(errors)


def _counted(suite: Suite) -> float:
    return fmean(abs(choose_k(represent(corpus)) - max(truth) - 1) <= 1 for corpus, truth in suite)


def _algorithm(name: str) -> Variant:
    return lambda space, k: partition(space, Method(name, k=k)).assignments


_default = _algorithm(Method.algorithm)


def _chosen_by(merit: Callable[[Centres], float]) -> Variant:
    def variant(space: Space, k: int) -> Ints:
        with patch.object(split_merge, "merit", merit):
            return _default(space, k)

    return variant


def _plain_tf_idf(space: Space, k: int) -> Ints:
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(space.counts)
    return _default(replace(space, vectors=vectors), k)


VARIANTS: dict[str, tuple[str, Variant]] = {
    "default": ("words", _default),
    "no spare clusters or merging": (
        "words",
        lambda s, k: split_merge.pieces(s.latent(k + 2), k, 8),
    ),
    "chosen by the k-means criterion": (
        "words",
        _chosen_by(lambda c: np.sqrt(np.diag(c.gram)).sum()),
    ),
    "chosen by margins alone": ("words", _chosen_by(lambda c: float(c.margins().mean()))),
    "plain TF-IDF weights": ("words", _plain_tf_idf),
    **{f"on `{name}`": (name, _default) for name in ("mesh", "mesh-tree", "words+mesh")},
    **{f"`{n}`": ("words", _algorithm(n)) for n in ("kmeans", "bisecting", "bisecting-largest")},
}
