"""Finding the records that are one paper, and making one record of them."""

import re
from collections.abc import Iterator

from docclust.records import Record
from docclust.sources.formats.jsonl import FIELDS
from docclust.sources.formats.notes import VERSION
from docclust.sources.formats.values import squeeze

_CANDIDATES = 16  # compared for one DOI or title, so that 10,000 "Reply"s cost no more than others
_SHORT_TITLE = 25  # letters; "Editorial" and "Authors' reply" name many papers

type Key = tuple[str, str]  # a rule, and the value that it compares


class Merger:
    """Takes records in order and keeps one for each paper, at the place of its first."""

    def __init__(self) -> None:
        self._kept: dict[int, Record] = {}
        self._index: dict[str, tuple[int, ...]] = {}
        self._added = 0
        self._file_start = 0  # how many records had been added when this file began

    def __len__(self) -> int:
        return len(self._kept)

    def records(self) -> list[Record]:
        return list(self._kept.values())

    def next_file(self) -> None:
        """Titles are compared only across files: what one database lists twice is two items."""
        for place in range(self._file_start, self._added):
            if place in self._kept:
                self._register(place, _title_keys(self._kept[place]))
        self._file_start = self._added

    def add(self, record: Record, *, revises: bool = False) -> list[tuple[int, str]]:
        """Returns the earlier records that this one joins, by order of adding, and by what.

        There can be several, as when it has the PMID of one and the DOI of another. The earlier
        record's values win, unless this one `revises` a record with its PMID.
        """
        place, self._added = self._added, self._added + 1
        self._kept[place] = record
        joined = []
        identifiers = _identifiers(record)
        keys = identifiers + _title_keys(record) if self._file_start else identifiers
        while match := next(self._matches(place, keys), None):
            other, rule = match
            place, dropped = sorted((place, other))
            joined.append(match)
            first, second = self._kept[place], self._kept.pop(dropped)
            identifiers = identifiers + _identifiers(first) + _identifiers(second)
            newer_wins = revises and rule == "PMID"
            self._kept[place] = _fill(second, first) if newer_wins else _fill(first, second)
        self._register(place, keys + identifiers if place < self._file_start else identifiers)
        return joined

    def _register(self, place: int, keys: list[Key]) -> None:
        for _, key in keys:
            if place not in (places := self._index.get(key, ())):
                self._index[key] = (*places[1 - _CANDIDATES :], place)

    def delete(self, pmid: str) -> int:
        """Returns how many records had the PMID."""
        return sum(bool(self._kept.pop(place, None)) for place in self._index.pop(pmid, ()))

    def _matches(self, place: int, keys: list[Key]) -> Iterator[tuple[int, str]]:
        for rule, key in keys:
            for other in self._index.get(key, ()):
                found = self._kept.get(other) if other != place else None
                if found and _same(found, self._kept[place], rule):
                    yield other, rule


def _identifiers(record: Record) -> list[Key]:
    keys = [("PMID", record.pmid)] if record.pmid else []
    return [*keys, ("DOI", _doi(record))] if record.doi else keys


def _title_keys(record: Record) -> list[Key]:
    title = squeeze(record.title)
    return [("title and year", f"{record.year} {title}")] if title and record.year else []


def _words(text: str) -> set[str]:
    return {squeeze(word) for word in re.findall(r"\w{2,}", text)}


def _same(a: Record, b: Record, rule: str) -> bool:
    """Whether two records that share a key are one paper. A wrong merge would lose one."""
    if a.extra.get(VERSION) != b.extra.get(VERSION):
        return False
    if rule == "PMID":
        return True
    if _differ(a.pmid, b.pmid) or _differ(_doi(a), _doi(b)):
        return False
    return _same_under_doi(a, b) if rule == "DOI" else _same_under_title(a, b)


def _same_under_doi(a: Record, b: Record) -> bool:
    """A conference's abstracts can share the DOI of their supplement."""
    shorter, longer = sorted((squeeze(a.title), squeeze(b.title)), key=len)
    if longer.startswith(shorter):
        return True
    if _unlike(a.title, b.title):
        return not (_strangers(a, b) or _unlike(a.abstract, b.abstract))
    return not _strangers(a, b) or _same_abstract(a, b)


def _same_under_title(a: Record, b: Record) -> bool:
    """A conference abstract can have its paper's title, and each issue's editorial the last's."""
    if _strangers(a, b) or _differ(a.pmcid, b.pmcid):
        return False
    if _differ(_number(a.volume), _number(b.volume)):
        return bool(a.pages) and a.pages == b.pages and _same_abstract(a, b)
    other_page = _differ(_number(a.pages), _number(b.pages))
    if len(squeeze(a.title)) > _SHORT_TITLE:
        return not other_page or _same_abstract(a, b)  # databases differ on online papers' pages
    return not (
        other_page
        or _differ(a.issue, b.issue)
        or _differ(squeeze(a.journal)[:3], squeeze(b.journal)[:3])
        or _unlike(a.abstract, b.abstract)
    )


def _same_abstract(a: Record, b: Record) -> bool:
    return bool(a.abstract and b.abstract) and not _unlike(a.abstract, b.abstract)


def _doi(record: Record) -> str:
    return record.doi.lower().rstrip(".")


def _number(text: str) -> str:
    found = re.search(r"[1-9]\d*", text)
    return found[0] if found else ""


def _differ(a: str, b: str) -> bool:
    return bool(a and b and a != b)


def _unlike(a: str, b: str) -> bool:
    """Whether both texts are there, and share under half the words of the shorter."""
    first, second = _words(a), _words(b)
    return 2 * len(first & second) < min(len(first), len(second))


def _strangers(a: Record, b: Record) -> bool:
    """Whether both name their authors, and no name is common to them."""
    first, second = _words(" ".join(a.authors)), _words(" ".join(b.authors))
    return bool(first and second and first.isdisjoint(second))


def _fill(record: Record, other: Record) -> Record:
    """Give the record what only the other has, and the whole of an abstract that was cut short."""
    if other.retracted and not record.retracted:
        record.pubtypes = list(dict.fromkeys(record.pubtypes + other.pubtypes))
    if other.abstract.startswith(record.abstract.rstrip(".… ")):
        record.abstract = max(record.abstract, other.abstract, key=len)
    for name in FIELDS:
        setattr(record, name, getattr(record, name) or getattr(other, name))
    for name, value in other.extra.items():
        record.extra.setdefault(name, value)
    return record
