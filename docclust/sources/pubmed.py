"""Searching PubMed and fetching its records, at any size."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Self

from docclust.parallel import in_background
from docclust.progress import Progress
from docclust.records import Record, Search
from docclust.sources.eutils import Client, Hits, Unreachable
from docclust.sources.pubmed_cache import Cache
from docclust.sources.query import check_pairs

type Range = tuple[int, int, int]  # the lowest and highest PMID, and the matches between them

WINDOW = 9_999
"""How far into a result PubMed lets anyone read."""
BATCH = 200
AT_ONCE = 3
TOP_PMID = 99_999_999
HEARTBEAT = 0.2
SLOW_SECONDS = 5

_SORTS = {"relevance": "relevance", "date": "pub_date"}


class PubMed:
    """One job. Progress is reported on the caller's thread, also while a request is waiting."""

    def __init__(self, progress: Progress) -> None:
        self._client = Client()
        self._progress = progress
        self._state: tuple[str, int, int | None] = ("Searching PubMed", 0, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.stopped.set()

    def first(self, search: Search) -> Hits:
        """The count, and as many of the wanted PMIDs as PubMed will put in order."""
        wanted = min(search.limit or WINDOW, WINDOW)
        return self._read(search.query, wanted, sort=_SORTS[search.order], **_years(search))

    def beyond(self, search: Search, first: Hits, wanted: int) -> list[str]:
        """The first PMIDs and then the rest, highest first, read in ranges that fit the window."""
        check_pairs(search.query)  # or the range would bind to a part of the query
        found = dict.fromkeys(first.pmids)
        years = _years(search)
        ranges = [(1, max(TOP_PMID, *map(int, found)), first.count)]
        while ranges and len(found) < wanted:
            self._state = ("Listing the matches", len(found), wanted)
            low, high, count = ranges.pop()
            if count <= WINDOW:
                hits = self._read(_within(search.query, low, high), WINDOW, **years)
                found |= dict.fromkeys(sorted(hits.pmids, key=int, reverse=True))
                count = hits.count
            if count > WINDOW:
                ranges += self._halves(search, low, high, count)
        return list(found)[:wanted]

    def among(self, query: str, pmids: list[str]) -> tuple[int, set[str]]:
        """How many records a query matches, and which of the given ones."""
        hits = self._read(query, WINDOW)
        found = set(hits.pmids)
        if hits.count > len(found):
            check_pairs(query)
            for batch in _batches([pmid for pmid in pmids if pmid not in found], 500):
                listed = " OR ".join(f"{pmid}[UID]" for pmid in batch)
                found.update(self._read(f"({query}) AND ({listed})", len(batch)).pmids)
        return hits.count, found.intersection(pmids)

    def records(self, pmids: list[str]) -> dict[str, Record]:
        """The records that PubMed has of these PMIDs. Only the new and the stale are fetched."""
        cache = Cache()
        found: dict[str, Record] = {}
        for batch in _batches(pmids, 5000):
            self._progress("Reading records fetched earlier", len(found), len(pmids))
            found |= {record.pmid: record for record in cache.get(batch)}

        def fetch(batch: list[str]) -> list[Record]:
            records = self._client.fetch(batch)
            cache.put(records)
            return records

        for stage in ("Fetching records", "Asking again for records that PubMed left out"):
            missing = [pmid for pmid in pmids if pmid not in found]
            self._state = (stage, 0, len(missing))
            tasks = (partial(fetch, batch) for batch in _batches(missing, BATCH))
            for done, records in enumerate(self._run(tasks), 1):
                found |= {record.pmid: record for record in records}
                self._state = (stage, min(done * BATCH, len(missing)), len(missing))
        return found

    def _halves(self, search: Search, low: int, high: int, count: int) -> list[Range]:
        if high - low < WINDOW:
            raise Unreachable(
                f"PubMed is not narrowing this search by PMID, so only {WINDOW:,} records can be "
                "read. Take that many, or search a few years at a time."
            )
        middle = (low + high) // 2
        lower = self._read(_within(search.query, low, middle), 0, **_years(search)).count
        halves = [(low, middle, lower), (middle + 1, high, count - lower)]
        return [half for half in halves if half[2] > 0]

    def _read(self, term: str, wanted: int, **options: object) -> Hits:
        """A search's first PMIDs. PubMed may send fewer than asked, so read on until it stops."""

        def page(start: int) -> Hits:
            window = {"retstart": start, "retmax": wanted - start}
            (hits,) = self._run([partial(self._client.search, term, **window, **options)])
            return hits

        hits = page(0)
        pmids = list(hits.pmids)
        while len(pmids) < min(hits.count, wanted) and (more := page(len(pmids)).pmids):
            pmids += more
        return replace(hits, pmids=list(dict.fromkeys(pmids))[:wanted])

    def _run[T](self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results as they arrive. PubMed takes seconds over a batch, so a few overlap."""
        tasks, started = iter(tasks), time.monotonic()
        running: set[Future[T]] = set()
        while running := running | set(map(in_background, islice(tasks, AT_ONCE - len(running)))):
            done, running = wait(running, HEARTBEAT, FIRST_COMPLETED)
            yield from (future.result() for future in done)
            stage, amount, total = self._state
            if total is None and time.monotonic() - started > SLOW_SECONDS:
                stage = "PubMed is slow to answer; still waiting"
            self._progress(self._client.status or stage, amount, total)


def _years(search: Search) -> dict[str, str]:
    if not search.first_year and not search.last_year:
        return {}
    first, last = search.first_year or 1000, search.last_year or 3000
    return {"datetype": "pdat", "mindate": str(first), "maxdate": str(last)}


def _within(query: str, low: int, high: int) -> str:
    return f"({query}) AND {low}:{high}[UID]"


def _batches(pmids: list[str], size: int) -> Iterator[list[str]]:
    return (pmids[start : start + size] for start in range(0, len(pmids), size))
