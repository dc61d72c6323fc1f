"""Yoo and Hu's seven questions, answered from a study's outcomes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from docclust.evaluation.studies import medline_tables as tables
from docclust.evaluation.studies.grid import Outcome
from docclust.evaluation.studies.medline_tables import TITLES, Contest, contest
from docclust.evaluation.studies.report import Entry, Section, Table
from docclust.evaluation.studies.yoo_hu import (
    ALGORITHMS,
    HIERARCHICAL,
    MESH_GAINS,
    ON_ALL,
    ON_SMALLEST_6,
    ON_SMALLEST_24,
    PARTITIONAL,
)

MARGIN = 0.01
"""A method is better than another if its mean misclassification is lower by more than this."""

LEAST_FOR_SCALING = 4_000
"""The size of the paper's smallest corpus."""

Outcomes = Sequence[Outcome]


def answers(outcomes: Outcomes) -> list[Section]:
    questions: dict[str, Callable[[Outcomes], Section | None]] = {
        "1. How much does the choice of cluster to split affect bisecting k-means?": _splitting,
        "2. Does bisecting k-means outperform k-means?": _bisecting,
        "3. Does STC outperform hierarchical or partitional methods?": _stc,
        "4. Do partitional methods outperform hierarchical ones?": _families,
        "5. Which method is the most scalable, and which the least?": _scalability,
        "6. How much does MeSH improve clustering?": _mesh,
        "7. How are the metrics related to one another?": _metrics,
        "How do all the methods compare?": _everything,
    }
    unanswered = Section("", "Too few of the methods ran on the same corpora to say.")
    return [replace(ask(outcomes) or unanswered, question=q) for q, ask in questions.items()]


def _beat(found: Contest, winners: Sequence[str], losers: Sequence[str]) -> bool:
    return max(map(found.mean, winners)) + MARGIN < min(map(found.mean, losers))


def _errors(found: Contest, opening: str = "Mean") -> str:
    ranked = sorted(found.outcomes, key=found.mean)
    means = ", ".join(f"{name} {found.mean(name):.3f}" for name in ranked)
    return f"{opening} misclassification on {found.extent}, best first: {means}."


def _duel(found: Contest, first: str, second: str) -> str:
    pairs = list(zip(found.values(first), found.values(second), strict=True))
    won, lost = sum(a + MARGIN < b for a, b in pairs), sum(b + MARGIN < a for a, b in pairs)
    return (
        f"{_errors(found)} Against {second}, {first} is better on {won} and worse on {lost}, "
        f"and takes {found.seconds(first):.3f} s to its {found.seconds(second):.3f} s."
    )


def _splitting(outcomes: Outcomes) -> Section | None:
    loosest, largest = PARTITIONAL[:2]
    found = contest(outcomes, [loosest, largest])
    if not found.corpora:
        return None
    claim = "Splitting the loosest cluster (type A) beats splitting the largest (type B)."
    table = found.table("Table 5. The two rules of bisecting k-means", ON_ALL)
    claims = {claim: _beat(found, [loosest], [largest])}
    return Section("", _duel(found, loosest, largest), claims, [table])


def _bisecting(outcomes: Outcomes) -> Section | None:
    loosest, largest, kmeans = PARTITIONAL
    found = contest(outcomes, PARTITIONAL)
    if not found.corpora:
        return None
    claims = {
        "Type A is better than k-means.": _beat(found, [loosest], [kmeans]),
        "K-means is better than type B.": _beat(found, [kmeans], [largest]),
        "Both types are faster than k-means.": max(PARTITIONAL, key=found.seconds) == kmeans,
    }
    table = found.table("Table 6. Bisecting k-means and k-means", ON_ALL)
    return Section("", _duel(found, loosest, kmeans), claims, [table])


def _stc(outcomes: Outcomes) -> Section | None:
    small = contest(outcomes, [*HIERARCHICAL, "stc"], 6)
    medium = contest(outcomes, [*PARTITIONAL, "stc"], 24)
    if not (small.corpora and medium.corpora):
        return None
    claims = {
        "STC is better than the hierarchical methods.": _beat(small, ["stc"], HIERARCHICAL),
        "STC is worse than the partitional methods.": _beat(medium, PARTITIONAL, ["stc"]),
    }
    both = [
        small.table("Table 7. STC and hierarchical methods, on the smallest", ON_SMALLEST_6),
        medium.table("Table 8. STC and partitional methods, on the smallest", ON_SMALLEST_24),
    ]
    return Section("", f"{_errors(small)} {_errors(medium)}", claims, both)


def _families(outcomes: Outcomes) -> Section | None:
    found = contest(outcomes, [*HIERARCHICAL, *PARTITIONAL], 6)
    if not found.corpora:
        return None
    slowest = max(map(found.seconds, PARTITIONAL))
    claims = {
        "Every partitional method is better.": _beat(found, PARTITIONAL, HIERARCHICAL),
        "Every partitional method is faster.": slowest < min(map(found.seconds, HIERARCHICAL)),
    }
    title = "Table 9. Hierarchical and partitional methods, on the smallest"
    return Section("", _errors(found), claims, [found.table(title, ON_SMALLEST_6)])


def _scalability(outcomes: Outcomes) -> Section | None:
    timings: dict[str, list[tuple[int, float]]] = {}
    for o in sorted(outcomes, key=lambda outcome: outcome.size):
        if o.representation == "words" and not o.refusal:
            timings.setdefault(o.algorithm, []).append((o.size, o.processor_seconds))
    reach = {name: timings[name][-1] for name in ALGORITHMS if name in timings}
    if len(reach) < len(ALGORITHMS):
        return Section("", "Not all of the paper's methods ran.", timings=timings)
    if (largest := max(reach.values())[0]) < LEAST_FOR_SCALING:
        answer = f"The largest corpus has {largest:,} records, which is too few to tell."
        return Section("", answer, timings=timings)
    ranked = sorted(reach, key=lambda name: (-reach[name][0], reach[name][1]))
    first, last = (
        f"{name} ({reach[name][0]:,} records in {reach[name][1]:.3f} s)"
        for name in (ranked[0], ranked[-1])
    )
    answer = (
        "By the largest corpus that it took and its time there, the most scalable of the paper's "
        f"methods is {first} and the least is {last}."
    )
    claims = {
        "Bisecting k-means is the most scalable.": ranked[0] in PARTITIONAL[:2],
        "A hierarchical method is the least scalable.": ranked[-1] in HIERARCHICAL,
    }
    return Section("", answer, claims, timings=timings)


def _mesh(outcomes: Outcomes) -> Section | None:
    effects = tables.mesh_effects(outcomes)
    if not effects:
        return None
    drops = {name: float(effect[0, 0] - effect[1, 0]) for name, effect in effects.items()}
    helped = ", ".join(f"{name} by {drop:.3f}" for name, drop in drops.items() if drop > MARGIN)
    hurt = ", ".join(f"{name} by {-drop:.3f}" for name, drop in drops.items() if drop < -MARGIN)
    answer = (
        f"MeSH lowers the mean misclassification of {helped or 'no method'}. "
        f"It raises that of {hurt or 'no method'}."
    )
    theirs = {name: tables.gains(effects[name])[0] or 0 for name in MESH_GAINS if name in effects}
    claims = {}
    if len(theirs) == len(MESH_GAINS) - 1:
        claims = {
            "MeSH helps the partitional methods.": all(drops[n] > MARGIN for n in PARTITIONAL),
            "MeSH helps STC the most.": max(theirs.values()) == theirs["stc"] > 0,
            "MeSH does not help the hierarchical methods.": drops["hierarchical"] <= MARGIN,
        }
    return Section("", answer, claims, [tables.mesh_table(effects)])


def _metrics(outcomes: Outcomes) -> Section | None:
    used = [o for o in outcomes if o.algorithm in ALGORITHMS and not o.refusal]
    found = tables.correlations(used)
    if found is None:
        return None
    pairs = sorted(combinations(range(4), 2), key=lambda pair: -abs(found[pair]))
    named = [f"{TITLES[a]} and {TITLES[b]} ({found[a, b]:.2f})" for a, b in pairs]
    answer = (
        f"Over {len(used)} results of the paper's methods, the closest pairs are {named[0]}, then "
        f"{named[1]}. The loosest is {named[-1]}."
    )
    claims = {
        "Purity and entropy are one of the two closest pairs.": (1, 2) in pairs[:2],
        "F-measure and misclassification are one of the two closest.": (0, 3) in pairs[:2],
        "Entropy and F-measure are the loosest pair.": pairs[-1] == (1, 3),
    }
    return Section("", answer, claims, [tables.correlation_table(found)])


def _everything(outcomes: Outcomes) -> Section:
    """Methods that took every corpus are compared on all; the rest, on those that all took."""
    refusals = Counter(o.algorithm for o in outcomes if o.refusal)
    ran = list(dict.fromkeys(o.algorithm for o in outcomes if not o.refusal))
    groups = dict.fromkeys([tuple(name for name in ran if name not in refusals), tuple(ran)])
    shown, sentences = [], []
    for group in groups:
        for representation, name in (("words", "words"), ("mesh", "MeSH")):
            found = contest(outcomes, group, representation=representation)
            if found.corpora:
                shown.append(found.table(f"On {name}", {}))
                sentences.append(_errors(found, f"With {name}, mean"))
    if refusals:
        reasons = {o.algorithm: o.refusal for o in outcomes if o.refusal}
        rows = [(name, [Entry(str(n)), Entry(reasons[name])]) for name, n in refusals.items()]
        shown.append(Table("Refusals", ["Method", "Refusals", "The last reason"], rows))
    return Section("", " ".join(sentences[:2]) or "Every method refused.", tables=shown)
