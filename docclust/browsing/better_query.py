"""A short PubMed query that finds what the user kept and leaves out what they dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from docclust.arrays import Bools, Ints
from docclust.browsing.clauses import Clause, Sample, Texts, words
from docclust.errors import InputError
from docclust.progress import Progress, silent
from docclust.records import Collection, Record, Search
from docclust.representations.corpus import Corpus
from docclust.representations.english import STOP_WORDS
from docclust.sources.search import matching, with_years

MAX_CLAUSES = 6
LEAST_GAIN = 0.015  # as a share of the wanted records; a clause that adds less is not worth reading
HEADING_CREDIT = 0.1  # a heading that fits also finds papers beyond these; later ones earn less
LIFT = 3  # how many times commoner a clause must be among the wanted records
STRAY = 0.2  # the least that a matching dropped record costs, where a kept one is worth 1
RECALL = 1.5  # losing a share of the kept is this much worse than keeping that share of the dropped
MOSTLY = 2  # with more kept than this for each one dropped, the kept share no subject to require
NOT_COST = 0.05  # NOT also loses papers that mention a term in passing, so it must win clearly
LEAST_WORTH = 0.08  # the share of the dropped that a query must shed, beyond what it loses


@dataclass(frozen=True, eq=False)
class Check:
    """What a query does at the source. Records are indexes into the collection."""

    search: Search
    matched: int  # in the whole source
    kept_found: Ints
    kept_lost: Ints
    dropped_found: Ints
    dropped_lost: Ints
    stars_lost: Ints  # lost even when asked for by PMID: the source does not have them
    unchecked: int  # records without a PMID, which a source cannot be asked about


def propose(
    collection: Collection, corpus: Corpus, kept: Ints, dropped: Ints, starred: Ints
) -> str:
    """The first query, narrowed. It keeps every starred record, by its PMID if need be."""
    kept, dropped = _sides(kept, dropped, starred)
    if not len(kept) or not len(dropped):
        raise InputError(
            "A better query is learned from what you keep and what you drop. "
            "Gather or drop some clusters first."
        )
    sample = Sample(collection, corpus, kept, dropped)
    stars = [collection[row] for row in starred]
    operator, clauses = _narrowing(sample, Texts(stars))
    search = collection.origin.search
    first = f"({search.query})" if search else _subject(sample)
    query = f"{first} {operator} {_any_of(clauses)}"
    hit = np.any([Texts(stars).matching(clause) for clause in clauses], axis=0)
    return _with(query, [stars[at] for at in np.flatnonzero(hit == (operator == "NOT"))])


def check(
    search: Search,
    collection: Collection,
    kept: Ints,
    dropped: Ints,
    starred: Ints,
    progress: Progress = silent,
) -> Check:
    """Try a query at its source. Starred records that the source would lose are added to it."""
    sides = _sides(kept, dropped, starred)
    kept, dropped = (np.array([r for r in side if collection[r].pmid], np.int64) for side in sides)
    pmids = [collection[row].pmid for row in (*kept, *dropped)]
    matched, found = matching(with_years(search), search.source, pmids, progress)
    lost = [collection[row] for row in starred if collection[row].pmid not in found | {""}]
    if (mended := _with(search.query, lost)) != search.query:
        search = replace(search, query=mended)
        matched, found = matching(with_years(search), search.source, pmids, progress)
    has_kept, has_dropped = np.split(np.array([p in found for p in pmids], bool), [len(kept)])
    return Check(
        search,
        matched,
        kept[has_kept],
        kept[~has_kept],
        dropped[has_dropped],
        dropped[~has_dropped],
        np.intersect1d(starred, kept[~has_kept]),
        sum(map(len, sides)) - len(pmids),
    )


def _sides(kept: Ints, dropped: Ints, starred: Ints) -> tuple[Ints, Ints]:
    """A starred record is kept, even in a cluster that was dropped."""
    kept = np.union1d(kept, starred).astype(np.int64)
    return kept, np.setdiff1d(dropped, kept).astype(np.int64)


def _narrowing(sample: Sample, stars: Texts) -> tuple[str, list[Clause]]:
    """Whichever is worth more: requiring the kept records' terms, or excluding the others'."""
    kept = sample.kept
    odds = float(sample.weights[kept].sum() / sample.weights[~kept].sum())

    def worth(passing: Bools) -> float:
        return float((~passing[~kept]).mean() - RECALL * (~passing[kept]).mean())

    harmless = [clause for clause in sample.candidates(~kept) if not stars.matching(clause).any()]
    excluded, removed = _cover(sample, ~kept, harmless, max(2 * STRAY, RECALL / odds))
    options = [(worth(~removed) - NOT_COST, "NOT", excluded)]
    if odds <= MOSTLY:
        required, found = _cover(sample, kept, sample.candidates(kept), max(STRAY, odds / RECALL))
        options.insert(0, (worth(found), "AND", required))
    best, operator, clauses = max(options, key=lambda option: option[0])
    if best < LEAST_WORTH:
        raise InputError(
            "No words or headings tell the records that you kept from those that you dropped. "
            "Gather clusters that share a subject, and try again."
        )
    return operator, clauses


def _cover(
    sample: Sample, wanted: Bools, candidates: list[Clause], stray: float
) -> tuple[list[Clause], Bools]:
    """Add the most useful clause until none helps. Also gives what the chosen ones match.

    A wanted record is worth 1 and another costs `stray`.
    """
    hits = {clause: sample.texts.matching(clause) for clause in candidates}
    hits = {clause: own for clause, own in hits.items() if _is_distinctive(own, wanted)}
    values = sample.weights * np.where(wanted, 1, -stray) / sample.weights[wanted].sum()
    chosen: list[Clause] = []
    matched = np.zeros(len(wanted), bool)
    while hits and len(chosen) < MAX_CLAUSES:
        gains = {clause: float(values[own & ~matched].sum()) for clause, own in hits.items()}
        credit = HEADING_CREDIT / 3 ** sum(bool(clause.heading) for clause in chosen)
        for clause in filter(lambda clause: clause.heading, hits):
            gains[clause] += credit * values[hits[clause]].sum()
        best = max(gains, key=gains.__getitem__)
        if gains[best] < LEAST_GAIN:
            break
        chosen.append(best)
        matched = matched | hits.pop(best)
    return chosen, matched


def _is_distinctive(hits: Bools, wanted: Bools) -> bool:
    """Words such as "study" can lean one way, but say nothing of the subject."""
    return bool(wanted.all() or hits[wanted].mean() >= LIFT * hits[~wanted].mean())


def _subject(sample: Sample) -> str:
    """What imported records are about, to stand in for the query that they do not have."""
    everything = np.ones(len(sample.rows), bool)
    clauses = [sample.clause(heading, everything) for heading in sample.headings(everything)]
    usable = [clause for clause in clauses if clause.wordings]
    chosen, _ = _cover(sample, everything, usable or sample.candidates(everything), STRAY)
    if not chosen:
        raise InputError("These records share no subject that a query could name.")
    return _any_of(chosen[:1] if sample.texts.matching(chosen[0]).mean() > 0.7 else chosen)


def _any_of(clauses: Sequence[Clause]) -> str:
    """The clauses joined by OR. A phrase gives way to a shorter wording that also finds it."""
    wordings = sorted((wording for clause in clauses for wording in clause.wordings), key=len)

    def shortest(phrase: str) -> str:
        return next(wording for wording in wordings if f" {wording} " in f" {phrase} ")

    ordered = sorted(clauses, key=lambda clause: not clause.heading)
    short = [replace(c, wordings=tuple(map(shortest, c.wordings))) for c in ordered]
    terms = dict.fromkeys(term for clause in short for term in clause.terms())
    return f"({' OR '.join(terms)})"


def _with(query: str, records: Sequence[Record]) -> str:
    """A query that also finds these records."""
    present = set(query.split())
    pins = [pin for pin in map(_pin, records) if pin and pin not in present]
    return " OR ".join([query, *pins])  # PubMed reads from left to right, so OR applies to all


def _pin(record: Record) -> str:
    if record.pmid:
        return f"{record.pmid}[pmid]"
    title = [f"{word}[ti]" for word in words(record.title) if word not in STOP_WORDS]
    return f"({' AND '.join(title[:8])})" if title else ""
