"""One method at every k of a range, and the k that the evidence favours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from docclust.algorithms.count import choose_k
from docclust.algorithms.interface import Method, Partition
from docclust.algorithms.run import check, partition
from docclust.arrays import CORES, Ints, on_threads
from docclust.errors import InputError
from docclust.evaluation.keyless import Resampler, Yardstick, sample, spread
from docclust.progress import Progress, silent
from docclust.records import Record
from docclust.representations.corpus import Corpus
from docclust.representations.space import represent

SWEPT = 10_000
"""A larger set is swept on a sample of this many records."""

CLEARLY_STEADIER = 0.2
"""The gain in stability that overrules Auto. Between pairs of subsamples its σ is about 0.05."""


@dataclass(frozen=True, eq=False)
class Step:
    """The clustering at one k."""

    k: int
    found: Partition  # of the sweep's space
    sizes: Ints  # each cluster's records, scaled up where a sample was swept
    scores: dict[str, float]

    @property
    def merit(self) -> float:
        """The separation that survives resampling."""
        return max(self.scores["silhouette"], 0) * max(self.scores["stability"], 0)


class Sweep:
    """Clusters some records at one k after another."""

    def __init__(
        self, records: Sequence[Record], corpus: Corpus, method: Method, rows: Ints | None = None
    ) -> None:
        rows = np.arange(len(corpus)) if rows is None else rows
        whole = represent(corpus, method.representation, rows, method.facet, method.ignored)
        check(method, whole.size)
        if whole.size < 4:
            raise InputError("A sweep needs four or more records with usable text.")
        self.method, self.size, self.automatic = method, whole.size, choose_k(whole)
        self.space = whole if whole.size <= SWEPT else whole.take(sample(whole.size, SWEPT))
        self._records = len(corpus)
        self._yardstick = Yardstick(records, corpus, self.space.rows)
        self._resampler = Resampler(self.space)

    def steps(self, first: int, last: int, progress: Progress = silent) -> Iterator[Step]:
        """Yield each k's step in order, going no further than two records a cluster."""
        ks = range(first, min(last, self.space.size // 2) + 1)
        if first < 2 or not ks:
            raise InputError(f"Sweep a range of k between 2 and {self.space.size // 2:,}.")
        for at in range(0, len(ks), CORES):
            progress("Trying each k", at, len(ks))
            yield from on_threads(self._step, ks[at : at + CORES])

    def _step(self, k: int) -> Step:
        method = replace(self.method, k=k)
        found = partition(self.space, method)
        scores = self._yardstick.measure(spread(found.assignments, self.space, self._records))
        scores["stability"] = fmean(self._resampler.stability(method))
        sizes = np.bincount(found.assignments[found.assignments >= 0])
        return Step(k, found, np.rint(sizes * self.size / self.space.size).astype(int), scores)


def recommend(steps: Sequence[Step], automatic: int) -> tuple[int, str]:
    """A k and the reason. The automatic k stands unless the sweep shows a clearly better one."""
    usual = next((step for step in steps if step.k == automatic), None)
    if usual is None:
        best = max(steps, key=lambda step: step.merit)
        return best.k, (
            f"They combine quality and stability best ({_evidence(best)}) in a range that "
            f"leaves out the {automatic} that Auto chooses."
        )
    better = [
        step
        for step in steps
        if step.scores["silhouette"] >= usual.scores["silhouette"]
        and step.scores["stability"] > usual.scores["stability"] + CLEARLY_STEADIER
    ]
    if not better:
        return automatic, (
            f"Auto chooses {automatic} too, and no other k is both as well separated and clearly "
            f"more stable ({_evidence(usual)})."
        )
    best = max(better, key=lambda step: step.merit)
    return best.k, (
        f"They are at least as well separated as the {automatic} that Auto chooses, and clearly "
        f"more stable ({best.scores['stability']:.2f} against {usual.scores['stability']:.2f}), "
        "which Auto does not test."
    )


def _evidence(step: Step) -> str:
    return f"quality {step.scores['silhouette']:.3f}, stability {step.scores['stability']:.2f}"
