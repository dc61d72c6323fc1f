"""A citation, and a set of citations with where it came from."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, overload

MAX_RECORDS = 500_000
"""The most records that one collection may hold."""


@dataclass(slots=True)
class Record:
    """One citation. Anything unknown is empty."""

    pmid: str = ""
    title: str = ""
    abstract: str = ""
    mesh: list[str] = field(default_factory=list)  # MEDLINE MH strings; * marks a major topic
    year: int | None = None
    journal: str = ""
    authors: list[str] = field(default_factory=list)
    pubtypes: list[str] = field(default_factory=list)
    doi: str = ""
    language: list[str] = field(default_factory=list)
    volume: str = ""
    issue: str = ""
    pages: str = ""
    date: str = ""
    pmcid: str = ""
    keywords: list[str] = field(default_factory=list)
    extra: dict[str, str] = field(default_factory=dict)  # an imported file's other columns

    def headings(self, *, major: bool = False) -> set[str]:
        """Its descriptors. A star on a qualifier also makes the descriptor a major topic."""
        return {h.partition("/")[0].strip("* ") for h in self.mesh if not major or "*" in h}

    @property
    def retracted(self) -> bool:
        return "Retracted Publication" in self.pubtypes


@dataclass(frozen=True)
class Search:
    """What was asked of a source."""

    query: str
    source: Literal["pubmed", "library"] = "pubmed"
    limit: int | None = 1000  # None takes every match
    order: Literal["relevance", "date"] = "relevance"
    first_year: int | None = None
    last_year: int | None = None


@dataclass(frozen=True)
class Origin:
    """Where a collection came from, and what the user should know about it."""

    name: str = ""  # the query, or the files' names
    search: Search | None = None
    matched: int | None = None  # how many records the source found, taken or not
    translation: str = ""  # the query as the source understood it
    notes: tuple[str, ...] = ()  # warnings, which part was taken, the import report
    date: str = ""  # when it was fetched or read, in ISO form

    @property
    def query(self) -> str:
        """What every record is known to be about. A file's name says nothing of the kind."""
        return self.search.query if self.search else ""


@dataclass(frozen=True, eq=False)
class Collection(Sequence[Record]):
    """The records of one search or import."""

    records: list[Record] = field(repr=False)
    origin: Origin = Origin()

    @property
    def partial(self) -> bool:
        """Whether the source matched records that are not here."""
        return (self.origin.matched or 0) > len(self)

    @property
    def shows_trends(self) -> bool:
        """Whether all matches were asked for, and the source withheld no more than a stray few."""
        matched, search = self.origin.matched or 0, self.origin.search
        cut_off = search is not None and search.limit is not None and search.limit < matched
        return not self.partial or (not cut_off and len(self) >= 0.99 * matched)

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice | Iterable[int]) -> list[Record]: ...
    def __getitem__(self, index: int | slice | Iterable[int]) -> Record | list[Record]:
        if isinstance(index, Iterable):  # such as a cluster's members, or a mask
            import numpy as np

            return [self.records[at] for at in np.arange(len(self))[list(index)]]
        return self.records[index]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Records hold no cycles, yet searching them for some would take half the time of a read."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
