"""Clustering beside scikit-learn, and every method's time and memory, at k = 10."""

import resource
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

import docclust
from benchmarks.common import of_size, show, show_by_size, timed
from docclust.algorithms.registry import ALGORITHMS
from docclust.records import Record

K = 10
CASES: dict[str, dict[str, Any]] = {
    "text, default": {"k": K},
    "text, automatic k": {},
    "text, `stc`": {"k": K, "algorithm": "stc"},
    "counts, default": {"k": K},
    "counts, `bisecting`": {"k": K, "algorithm": "bisecting"},
    "counts, `kmeans`": {"k": K, "algorithm": "kmeans"},
}


def beside_scikit_learn(records: Sequence[Record], sizes: Sequence[int]) -> None:
    def medians(size: int) -> dict[str, float]:
        rounds = [_round(of_size(records, size + i)) for i in range(3 if size <= 10_000 else 1)]
        return {name: median(times[name] for times in rounds) for name in rounds[0]}

    _round(of_size(records, 500))  # imports and compilation
    show_by_size("Seconds to labelled clusters", sizes, medians)


def _round(records: list[Record]) -> dict[str, float]:
    counter = CountVectorizer(stop_words="english", dtype=np.float32)
    counting, counts = timed(counter.fit_transform, (f"{r.title} {r.abstract}" for r in records))
    weigh, model = TfidfTransformer(sublinear_tf=True), KMeans(K, n_init=10, random_state=0)
    clustering, _ = timed(lambda: model.fit(weigh.fit_transform(counts)))
    times = {"text, scikit-learn": counting + clustering, "counts, scikit-learn": clustering}
    for name, options in CASES.items():
        given = records if name.startswith("text") else counts
        times[name], _ = timed(docclust.cluster, given, **options)
    return times


def every_method(records: Sequence[Record], sizes: Sequence[int]) -> None:
    def rows() -> Iterator[list[object]]:
        for name, algorithm in ALGORITHMS.items():
            fitting = [min(size, algorithm.max_records or size) for size in sizes]
            texts = [Record(title=r.title, abstract=r.abstract) for r in corpus[: max(fitting)]]
            with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
                yield [f"`{name}`", *fresh.submit(_alone, name, texts, fitting).result()]

    corpus = of_size(records, max(sizes))
    title = "Seconds from text to labelled clusters (a method stops at its limit)"
    show(title, ["method", *sizes, "peak GB"], rows())


def _alone(algorithm: str, records: list[Record], sizes: list[int]) -> list[float]:
    docclust.cluster(records[:500], k=K, algorithm=algorithm)
    times = [timed(docclust.cluster, records[:n], k=K, algorithm=algorithm)[0] for n in sizes]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return [*times, peak / (1e9 if sys.platform == "darwin" else 1e6)]
