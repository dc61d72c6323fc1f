"""The counterparts of Yoo and Hu's tables 5 to 11."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

import numpy as np

from docclust.arrays import Floats
from docclust.evaluation.measures import KEYED
from docclust.evaluation.studies import yoo_hu
from docclust.evaluation.studies.grid import Outcome
from docclust.evaluation.studies.report import Entry, Table
from docclust.evaluation.studies.yoo_hu import METRICS

TITLES = [KEYED[metric].title for metric in METRICS]


@dataclass(frozen=True)
class Contest:
    """Some algorithms' outcomes on the same corpora, in the same order."""

    outcomes: dict[str, list[Outcome]]

    @property
    def corpora(self) -> int:
        return min(map(len, self.outcomes.values()), default=0)

    @property
    def extent(self) -> str:
        return "1 corpus" if self.corpora == 1 else f"{self.corpora} corpora"

    def values(self, algorithm: str, metric: str = "misclassification") -> list[float]:
        return [outcome.mean(metric) for outcome in self.outcomes[algorithm]]

    def mean(self, algorithm: str, metric: str = "misclassification") -> float:
        return fmean(self.values(algorithm, metric))

    def seconds(self, algorithm: str) -> float:
        return fmean(outcome.processor_seconds for outcome in self.outcomes[algorithm])

    def table(self, title: str, paper: yoo_hu.Figures) -> Table:
        best = [KEYED[m].best([self.mean(name, m) for name in self.outcomes]) for m in METRICS]
        rows = []
        for name in self.outcomes:
            theirs, entries = paper.get(name), []
            for at, metric in enumerate(METRICS):
                mean, sigma = self.mean(name, metric), pstdev(self.values(name, metric))
                printed = f"{theirs[2 * at]:.2f} ± {theirs[2 * at + 1]:.2f}" if theirs else ""
                entries.append(Entry(f"{mean:.3f} ± {sigma:.3f}", printed, mean == best[at]))
            seconds = Entry(f"{self.seconds(name):.3f}", f"{theirs[-1]:.2f}" if theirs else "")
            rows.append((name, [*entries, seconds]))
        return Table(f"{title} ({self.extent})", ["Method", *TITLES, "Seconds"], rows)


def contest(
    outcomes: Sequence[Outcome],
    algorithms: Sequence[str],
    smallest: int | None = None,
    representation: str = "words",
) -> Contest:
    """The outcomes on the (smallest) corpora that none of the algorithms refused."""
    ran = {
        (o.corpus, o.algorithm): o
        for o in sorted(outcomes, key=lambda outcome: outcome.size)
        if o.representation == representation and not o.refusal
    }
    corpora = dict.fromkeys(corpus for corpus, _ in ran)
    common = [c for c in corpora if all((c, name) in ran for name in algorithms)][:smallest]
    return Contest({name: [ran[corpus, name] for corpus in common] for name in algorithms})


def mesh_effects(outcomes: Sequence[Outcome]) -> dict[str, Floats]:
    """Each method's mean of the four metrics on words, and on MeSH: shape (2, 4).

    The linkages count as one method, as in the paper.
    """
    ran = {(o.corpus, o.algorithm, o.representation): o for o in outcomes if not o.refusal}
    pairs: dict[str, list[list[list[float]]]] = {}
    for (corpus, algorithm, representation), words in ran.items():
        if representation == "words" and (mesh := ran.get((corpus, algorithm, "mesh"))):
            name = "hierarchical" if algorithm in yoo_hu.HIERARCHICAL else algorithm
            pairs.setdefault(name, []).append([[o.mean(m) for m in METRICS] for o in (words, mesh)])
    return {name: np.mean(found, axis=0) for name, found in pairs.items()}


def gains(effect: Floats) -> list[float | None]:
    return [KEYED[metric].gain(*effect[:, at]) for at, metric in enumerate(METRICS)]


def mesh_table(effects: dict[str, Floats]) -> Table:
    """The last row pools the paper's own methods."""
    shared = [effect for name, effect in effects.items() if name in yoo_hu.MESH_GAINS]
    rows = []
    for name, effect in (
        effects | ({"overall": np.mean(shared, axis=0)} if shared else {})
    ).items():
        theirs = [f"{gain:+.0%}" for gain in yoo_hu.MESH_GAINS.get(name, ())] or [""] * 4
        entries = [
            Entry(f"{words:.3f} → {mesh:.3f}" + ("" if gain is None else f" ({gain:+.0%})"), paper)
            for words, mesh, gain, paper in zip(*effect, gains(effect), theirs, strict=True)
        ]
        rows.append(("the paper’s methods together" if name == "overall" else name, entries))
    return Table("Table 10. Words → MeSH, and the improvement", ["Method", *TITLES], rows)


def correlations(outcomes: Sequence[Outcome]) -> Floats | None:
    """Pearson's r between the four metrics, unless one of them never varies."""
    values = np.array([[o.mean(metric) for metric in METRICS] for o in outcomes])
    return np.corrcoef(values.T) if len(values) > 2 and np.ptp(values, axis=0).all() else None


def correlation_table(found: Floats) -> Table:
    rows = [
        (title, [Entry(f"{a:.2f}", f"{b:.2f}") for a, b in zip(ours, theirs, strict=True)])
        for title, ours, theirs in zip(TITLES, found, yoo_hu.CORRELATIONS, strict=True)
    ]
    return Table("Table 11. Correlations between the metrics", ["", *TITLES], rows)
