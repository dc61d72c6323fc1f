"""Running a saved search again, for the rest of its matches or for those that came since."""

from dataclasses import replace

from docclust.errors import InputError
from docclust.progress import Progress, silent
from docclust.records import Collection, Record, Search
from docclust.sources.pubmed import TOP_PMID
from docclust.sources.search import search


def whole(collection: Collection, progress: Progress = silent) -> Collection:
    """Everything that the collection's search matches now."""
    return search(replace(_asked(collection), limit=None), progress)


def newer(collection: Collection, progress: Progress = silent) -> Collection:
    """Matches to add to a collection, which skips those it has, and its origin as of today.

    Where only a part was taken, a record that is missing need not be new. PMIDs rise with time, so
    the new ones are the highest, and there are as many as the count of matches has grown by.
    """
    asked, before = _asked(collection), collection.origin
    if not collection.partial:
        found = whole(collection, progress)
        return replace(found, origin=replace(found.origin, search=asked))
    now = search(replace(asked, limit=1), progress).origin
    growth, records = (now.matched or 0) - (before.matched or 0), []
    if growth > 0:
        highest = max(map(_number, collection))
        later = search(replace(_above(asked, highest), limit=None), progress)
        records = sorted((r for r in later if _number(r) > highest), key=_number)[-growth:]
    return Collection(records, replace(before, matched=now.matched, date=now.date))


def _asked(collection: Collection) -> Search:
    if collection.origin.search is None:
        raise InputError("These records came from files, so there is no search to run again.")
    return collection.origin.search


def _above(asked: Search, pmid: int) -> Search:
    """Spare PubMed the older records. The library has no PMID ranges, and is quick to read."""
    if asked.source == "library":
        return asked
    return replace(asked, query=f"({asked.query}) AND {pmid + 1}:{TOP_PMID}[uid]")


def _number(record: Record) -> int:
    return int(record.pmid or 0)
