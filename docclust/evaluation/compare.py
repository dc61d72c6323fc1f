"""Several methods, side by side on the same records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from statistics import fmean, pstdev

import numpy as np

from docclust.algorithms.count import choose_k
from docclust.algorithms.interface import Method
from docclust.algorithms.run import check
from docclust.arrays import Ints
from docclust.errors import DocclustError, InputError
from docclust.evaluation.keyless import Resampler, Yardstick, spread
from docclust.evaluation.keys import Key
from docclust.evaluation.measures import MEASURES
from docclust.evaluation.metrics import score
from docclust.evaluation.runs import RUNS, check_runs, repeat
from docclust.progress import Progress, silent
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.space import Space, represent


@dataclass(frozen=True, eq=False)
class Result:
    """One method's runs, or its reason for refusing."""

    method: Method  # with the k that it was given
    values: dict[str, list[float]] = field(default_factory=dict)  # each metric, run by run
    seconds: float = 0.0
    assignments: Ints | None = None  # the first run's, for each record of the corpus
    refusal: str = ""

    @property
    def clusters(self) -> int:
        """How many the first run made, which for some methods is fewer than k."""
        return 0 if self.assignments is None else int(self.assignments.max()) + 1

    def mean(self, metric: str) -> float:
        return fmean(self.values[metric])

    def sigma(self, metric: str) -> float:
        return pstdev(self.values[metric])


def compare(
    records: Sequence[Record],
    corpus: Corpus,
    methods: Sequence[Method],
    rows: Ints | None = None,
    key: Key | None = None,
    runs: int = RUNS,
    progress: Progress = silent,
) -> Iterator[Result]:
    """Yield each method's result on `rows` as it finishes. A key's labels follow `rows`.

    Methods without a k share one: the key's number of classes, or else the one chosen on words.
    """
    check_runs(runs)
    for method in methods:
        check(method, 0)
    rows = np.arange(len(corpus)) if rows is None else rows
    progress("Reading the records", 0, None)
    words = represent(corpus, "words", rows)
    if words.size < 3:
        raise InputError("Methods can be compared only on three or more records with usable text.")
    yardstick = Yardstick(records, corpus, rows)
    if any(method.k is None for method in methods):
        k = len(key.classes) if key else max(2, choose_k(words))
        methods = [replace(method, k=method.k or k) for method in methods]

    @lru_cache(maxsize=4)
    def prepared(name: str, facet: str | None, ignored: tuple[str, ...]) -> tuple[Space, Resampler]:
        space = represent(corpus, name, rows, facet, ignored)
        return space, Resampler(space)

    def measure(assignments: Ints) -> dict[str, float]:
        scores = yardstick.measure(assignments)
        if key:
            covered = key.labels >= 0
            scores |= score(key.labels[covered], assignments[rows][covered])
        return scores

    def result(method: Method, done: int) -> Result:
        progress("Comparing", done, len(methods))
        space, resampler = prepared(method.representation, method.facet, method.ignored)
        if space.size < 3:
            raise InputError("Too few records have a term of this representation. Use words.")
        check(method, space.size)
        # Subsamples go first, so that loading the method's code is not counted as its time.
        values = {"stability": resampler.stability(method)}
        for number, run in enumerate(repeat(space, method, runs)):
            assignments = spread(run.assignments, space, len(corpus))
            if number == 0:
                first = Result(method, values, run.seconds, assignments)
            for metric, value in measure(assignments).items():
                values.setdefault(metric, []).append(value)
            progress("Comparing", done, len(methods))
        return first

    for done, method in enumerate(methods):
        try:
            yield result(method, done)
        except DocclustError as refusal:
            yield Result(method, refusal=str(refusal))


def metrics_of(results: Sequence[Result]) -> list[str]:
    """The metrics that these results have, the most telling first."""
    return [name for name in MEASURES if any(name in result.values for result in results)]


def as_table(results: Sequence[Result]) -> tuple[list[str], list[list[str | float | int]]]:
    """A header and a row for each result, with every metric's mean and σ."""
    metrics = metrics_of(results)
    figures = [*(name for metric in metrics for name in (metric, f"{metric}_sd")), "seconds"]
    table: list[list[str | float | int]] = []
    for result in results:
        cells: Sequence[str | float] = [""] * len(figures)
        if not result.refusal:
            pairs = [(result.mean(metric), result.sigma(metric)) for metric in metrics]
            cells = [round(value, 4) for pair in (*pairs, [result.seconds]) for value in pair]
        method, runs = result.method, len(result.values.get("coverage", ()))
        named = method.algorithm, method.representation, method.k or 0, result.clusters, runs
        table.append([*named, *cells, result.refusal])
    return ["algorithm", "representation", "k", "clusters", "runs", *figures, "refusal"], table


def words_and_mesh(results: Sequence[Result]) -> list[tuple[Result, Result]]:
    """For each algorithm that ran on both, its result on words and its result on MeSH."""
    ran = {(r.method.algorithm, r.method.representation): r for r in results if not r.refusal}
    return [
        (result, ran[algorithm, "mesh"])
        for (algorithm, representation), result in ran.items()
        if representation == "words" and (algorithm, "mesh") in ran
    ]
