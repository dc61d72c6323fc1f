"""One way to search, whether the source is PubMed or the local library."""

import datetime
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from docclust.errors import InputError, TooLargeError
from docclust.progress import Progress, silent
from docclust.records import MAX_RECORDS, Collection, Origin, Record, Search
from docclust.sources import sample
from docclust.sources.eutils import Unreachable
from docclust.sources.library import BATCH, Library, filled
from docclust.sources.pubmed import WINDOW, PubMed
from docclust.sources.query import tidy

if TYPE_CHECKING:
    from docclust.sources.query_fts import Translation

_NAMES = {"pubmed": "PubMed", "library": "the library"}
_FIRST = {"relevance": "best matches", "date": "newest"}


def search(asked: Search, progress: Progress = silent) -> Collection:
    """Run a search. No hits give an empty collection; a failure always raises."""
    asked = _checked(asked)
    found = (_pubmed if asked.source == "pubmed" else _library)(asked, progress)
    today = datetime.date.today().isoformat()
    return replace(found, origin=replace(found.origin, name=asked.query, search=asked, date=today))


def complete(collection: Collection, source: str, progress: Progress = silent) -> Collection:
    """Fill in the records that have a PMID and no abstract. What they already hold is kept."""
    _check_source(source)
    wanted = _pmids(record.pmid for record in collection if not record.abstract)
    if not wanted:
        return collection
    if source == "pubmed":
        with PubMed(progress) as pubmed:
            found = pubmed.records(wanted)
    else:
        found = {r.pmid: r for r in _read(sample.library(progress), wanted, progress)}
    missing = [pmid for pmid in wanted if pmid not in found]
    note = f"Completed {len(wanted) - len(missing):,} of {len(wanted):,} from {_NAMES[source]}."
    if missing:
        note += f" Not found there: {_listed(missing)}."
    return Collection(
        [filled(r, found[r.pmid]) if r.pmid in found else r for r in collection],
        replace(collection.origin, notes=(note, *collection.origin.notes)),
    )


def matching(
    query: str, source: str, pmids: Iterable[str], progress: Progress = silent
) -> tuple[int, set[str]]:
    """How many records a query matches, and which of these PMIDs are among them."""
    _check_source(source)
    query = tidy(query)
    if source == "pubmed":
        with PubMed(progress) as pubmed:
            return pubmed.among(query, _pmids(pmids))
    expression = _translated(Search(query)).expression
    return sample.library(progress).among(expression, pmids, progress)


def with_years(asked: Search) -> str:
    """A search as one query that either source takes, its years included."""
    if not asked.first_year and not asked.last_year:
        return asked.query
    return f"({asked.query}) AND {asked.first_year or 1000}:{asked.last_year or 3000}[dp]"


def _pubmed(asked: Search, progress: Progress) -> Collection:
    with PubMed(progress) as pubmed:
        hits = pubmed.first(asked)
        wanted = _wanted(asked, hits.count)
        pmids = hits.pmids
        if pmids and wanted > WINDOW:
            pmids = pubmed.beyond(asked, hits, wanted)
        found = pubmed.records(pmids)
    records = [found[pmid] for pmid in pmids if pmid in found]
    if wanted and not records:
        raise Unreachable(
            f"PubMed counted {hits.count:,} matches but sent none of them. Try again later, or "
            "search the local library."
        )
    notes = [*hits.warnings, *_part(asked, wanted, hits.count)]
    if len(pmids) < wanted:
        notes.append(
            f"Incomplete: PubMed listed only {len(pmids):,} of the {wanted:,} records asked for. "
            "Search again for the rest."
        )
    if missing := [pmid for pmid in pmids if pmid not in found]:
        notes.append(
            f"Incomplete: PubMed listed {len(missing):,} that it did not send when asked twice, "
            f"and may have deleted: {_listed(missing)}."
        )
    origin = Origin(matched=hits.count, translation=hits.translation, notes=tuple(notes))
    return Collection(records, origin)


def _library(asked: Search, progress: Progress) -> Collection:
    query = _translated(asked)  # before the sample loads, so that a slip is reported at once
    library = sample.library(progress)
    ranking = query.ranking if asked.order == "relevance" else None
    limit = min(asked.limit or MAX_RECORDS, MAX_RECORDS)
    matched, keys = library.find(query.expression, ranking, limit, progress)
    notes = (*query.notes, *_part(asked, _wanted(asked, matched), matched))
    origin = Origin(matched=matched, translation=query.reading, notes=notes)
    return Collection(_read(library, keys, progress), origin)


def _translated(asked: Search) -> Translation:
    from docclust.sources.query_fts import Translation  # MeSH is slow to import

    return Translation(asked)


def _read(library: Library, keys: list[str], progress: Progress) -> list[Record]:
    records: list[Record] = []
    for record in library.records(keys):
        if len(records) % BATCH == 0:
            progress("Reading records", len(records), len(keys))
        records.append(record)
    return records


def _checked(asked: Search) -> Search:
    _check_source(asked.source)
    if asked.order not in _FIRST:
        raise InputError(f"There is no order {asked.order!r}. Choose relevance or date.")
    if asked.limit is not None and asked.limit < 1:
        raise InputError("The number of records to take must be at least 1.")
    years = (asked.first_year, asked.last_year)
    if any(year is not None and not 1000 <= year <= 3000 for year in years):
        raise InputError("Give a year in four digits, such as 2015.")
    if (asked.first_year or 0) > (asked.last_year or 3000):
        raise InputError("The first year is after the last year. Swap them.")
    return replace(asked, query=tidy(asked.query))


def _check_source(source: str) -> None:
    if source not in _NAMES:
        raise InputError(f"There is no source {source!r}. Choose pubmed or library.")


def _wanted(asked: Search, matched: int) -> int:
    wanted = min(asked.limit or matched, matched)
    if wanted > MAX_RECORDS:
        raise TooLargeError(
            f"The search matches {matched:,} records, and a collection holds at most "
            f"{MAX_RECORDS:,}. Narrow the query or the years, or take fewer."
        )
    return wanted


def _part(asked: Search, wanted: int, matched: int) -> list[str]:
    """Say which part of a result was taken, if not all of it."""
    if wanted == matched:
        return []
    first = _FIRST[asked.order]
    if asked.source == "library" or wanted <= WINDOW:
        return [f"Took the {wanted:,} {first} of {matched:,} records."]
    return [
        f"Took {wanted:,} of {matched:,} records: the {WINDOW:,} {first}, which is as far as "
        f"PubMed sorts, and the {wanted - WINDOW:,} others with the highest PMIDs (the latest "
        "to be added)."
    ]


def _pmids(given: Iterable[str]) -> list[str]:
    return [pmid for pmid in dict.fromkeys(given) if pmid.isascii() and pmid.isdecimal()]


def _listed(pmids: list[str]) -> str:
    more = f" and {len(pmids) - 10:,} more" if len(pmids) > 10 else ""
    return f"PMID {', '.join(pmids[:10])}{more}"
