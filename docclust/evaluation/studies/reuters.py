"""The second paper's experiment: seven methods, and our default, on Reuters-21578."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from docclust.algorithms.interface import Method
from docclust.algorithms.registry import DEFAULT
from docclust.evaluation.measures import KEYED
from docclust.evaluation.runs import RUNS, check_runs
from docclust.evaluation.studies.grid import Cell, Dataset, Outcome, prepare, run_grid
from docclust.evaluation.studies.newswire import stories
from docclust.evaluation.studies.report import Entry, Report, Section, Table
from docclust.progress import Progress, silent

KS = (15, 30, 50, 75, 100)
QUICK_STORIES = 1_500
ACCURACY = ("precision", "recall", "f_measure")

PAPER = {
    "kmeans": ((0.66, 0.68, 0.69, 0.70, 0.72), (0.515, 0.832, 0.64), 68.26),
    "kstar": ((0.68, 0.71, 0.74, 0.71, 0.73), (0.525, 0.844, 0.68), 71.43),
    "em": ((0.71, 0.73, 0.77, 0.75, 0.76), (0.634, 0.877, 0.74), 98.77),
    "sgem": ((0.72, 0.74, 0.79, 0.76, 0.78), (0.639, 0.880, 0.75), 98.46),
    "lpr": ((0.73, 0.73, 0.78, 0.77, 0.79), (0.641, 0.881, 0.76), 98.21),
    "hstc": ((0.74, 0.79, 0.81, 0.83, 0.86), (0.694, 0.899, 0.78), 78.43),
    "tcfs": ((0.75, 0.81, 0.83, 0.85, 0.88), (0.698, 0.902, 0.79), 79.66),
}
"""Each method's purity at each k (table 1), accuracy (table 2) and seconds (figure 6)."""

EM_FAMILY = ("em", "sgem", "lpr")

type Results = dict[str, list[Outcome]]
"""Each method's outcomes, in the order of `KS`."""


def study(
    path: Path,
    folder: Path,
    runs: int | None = None,
    quick: bool = False,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Report:
    """Run the study, or the part that `folder` does not hold yet, and write `results.csv` there."""
    runs = (1 if quick else RUNS) if runs is None else runs
    check_runs(runs)
    found = stories(path)
    prepare(folder)
    dataset = Dataset.of("Reuters", found[:QUICK_STORIES] if quick else found)
    methods = [
        Method(name, k=k, parameters={"ontology": "wordnet"} if name == "tcfs" else {})
        for k in KS
        for name in (*PAPER, DEFAULT)
    ]
    outcomes = run_grid([Cell(dataset, m, runs) for m in methods], folder, scheduler, progress)
    refusals = {o.algorithm: o.refusal for o in outcomes if o.refusal}
    results: Results = {}
    for outcome in outcomes:
        if outcome.algorithm not in refusals:
            results.setdefault(outcome.algorithm, []).append(outcome)
    design = (
        f"Reuters-21578, Distribution 1.0: {len(dataset.truth):,} stories with a body and one "
        f"topic, in {len(dataset.classes)} topics. The paper does not say which stories it used. "
        f"Methods ran on words, and TCFS with WordNet; runs of each that draws random numbers: "
        f"{runs}. Seconds are the processor time of one run; the paper's are from a Pentium IV."
    )
    sections = [_purity(results), _accuracy(results), _speed(results)] if results else []
    sections += [Section(f"Why is {name} missing?", why) for name, why in refusals.items()]
    return Report("Seven techniques on Reuters-21578, rerun", design, sections)


def _means(results: Results, metric: str) -> dict[str, float]:
    return {name: fmean(o.mean(metric) for o in own) for name, own in results.items()}


def _ranking(figures: dict[str, float], sign: int = -1) -> tuple[str, list[str]]:
    """All the methods as a phrase, best first; and the paper's in that order, if they all ran."""
    ranked = sorted(figures, key=lambda name: sign * figures[name])
    theirs = [name for name in ranked if name in PAPER]
    phrase = ", ".join(f"{name} {figures[name]:.3f}" for name in ranked)
    return phrase, theirs if len(theirs) == len(PAPER) else []


def _table(
    title: str,
    header: Sequence[str],
    ours: dict[str, list[float]],
    paper: dict[str, Sequence[float]],
) -> Table:
    best = [max(column) for column in zip(*ours.values(), strict=True)]
    rows = [
        (
            name,
            [
                Entry(f"{x:.3f}", f"{paper[name][at]:.2f}" if name in paper else "", x == best[at])
                for at, x in enumerate(own)
            ],
        )
        for name, own in ours.items()
    ]
    return Table(title, ["Method", *header], rows)


def _purity(results: Results) -> Section:
    means = _means(results, "purity")
    phrase, order = _ranking(means)
    claims = {}
    if order:
        family = [means[name] for name in EM_FAMILY]
        claims = {
            "TCFS gives the purest clusters.": order[0] == "tcfs",
            "HSTC comes second.": order[1] == "hstc",
            "The three EM methods are alike (within 0.02).": max(family) - min(family) <= 0.02,
            "K-means and K*-means come last.": set(order[-2:]) == {"kmeans", "kstar"},
        }
    ours = {name: [o.mean("purity") for o in own] for name, own in results.items()}
    paper: dict[str, Sequence[float]] = {name: own[0] for name, own in PAPER.items()}
    table = _table("Table 1. Purity", [f"k = {k}" for k in KS], ours, paper)
    return Section(
        "Which method gives the purest clusters?", f"Mean purity: {phrase}.", claims, [table]
    )


def _accuracy(results: Results) -> Section:
    """The paper gives no k for its table 2, so ours shows the smallest k and the mean over all."""
    phrase, order = _ranking(_means(results, "f_measure"))
    claims = {}
    if order:
        claims = {
            "TCFS has the best F-measure.": order[0] == "tcfs",
            "K-means has the worst F-measure.": order[-1] == "kmeans",
        }
    header = [KEYED[metric].title for metric in ACCURACY]
    paper: dict[str, Sequence[float]] = {name: own[1] for name, own in PAPER.items()}
    overall = {name: [_means(results, m)[name] for m in ACCURACY] for name in results}
    first = {name: [own[0].mean(m) for m in ACCURACY] for name, own in results.items()}
    shown = [
        _table("Table 2. Accuracy, averaged over k (the paper gives no k)", header, overall, paper),
        _table(f"Accuracy at k = {KS[0]}", header, first, paper),
    ]
    return Section("Which is the most accurate?", f"Mean F-measure: {phrase}.", claims, shown)


def _speed(results: Results) -> Section:
    seconds = {name: fmean(o.processor_seconds for o in own) for name, own in results.items()}
    phrase, order = _ranking(seconds, sign=1)
    claims = {}
    if order:
        claims = {
            "K-means is the fastest.": order[0] == "kmeans",
            "The EM methods are the slowest.": set(order[-3:]) == set(EM_FAMILY),
        }
    rows = [
        (name, [Entry(f"{own:.2f}", f"{PAPER[name][2]:.2f}" if name in PAPER else "")])
        for name, own in seconds.items()
    ]
    table = Table("Figure 6. Time, averaged over k", ["Method", "Seconds"], rows)
    return Section("Which is the fastest?", f"Mean seconds: {phrase}.", claims, [table])
