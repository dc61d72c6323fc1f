"""A collection's fields as columns, so that filters, counts and finding need no loop on a click."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_matrix

from docclust.arrays import Bools, Ints, on_threads
from docclust.records import Record

STUDY_TYPES = {
    "Trial": r"Clinical Trial|Controlled Trial",
    "Systematic review": r"Systematic Review|Meta-Analysis",
    "Review": r"Review",
    "Observational study": r"Observational Study|Comparative Study|Multicenter Study",
    "Case report": r"Case Reports",
    "Letter or comment": r"Letter|Editorial|Comment|News",
}
"""Broad kinds of publication, each a pattern over PubMed's types. The first that fits counts."""


@dataclass(frozen=True)
class Filters:
    """Which records to keep. What is left empty keeps all."""

    years: tuple[int, ...] = ()  # the first and the last
    types: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    with_abstract: bool = False


class Tags:
    """A field of which each record has any number of values, such as its authors."""

    def __init__(self, values: Iterable[Sequence[str]]) -> None:
        lists = pa.array(values, pa.list_(pa.string()))
        coded = lists.flatten().dictionary_encode()
        self.names: list[str] = coded.dictionary.to_pylist()
        parts = np.ones(len(coded), bool), coded.indices.to_numpy(), lists.offsets.to_numpy()
        self._table = csr_matrix(parts, shape=(len(lists), len(self.names)))

    def having(self, names: Iterable[str]) -> Bools:
        """Which records have any of these values."""
        wanted = set(names)
        return self._table @ np.array([name in wanted for name in self.names], bool)

    def matching(self, pattern: str) -> Bools:
        return self.having(filter(re.compile(pattern).search, self.names))

    def commonest(self, rows: Ints, most: int | None = None) -> dict[str, int]:
        """The values of some records, with their counts, commonest first."""
        counts = np.bincount(self._table[rows].indices, minlength=len(self.names))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)][:most]
        return {self.names[at]: int(counts[at]) for at in order}


class Fields:
    """Columns over a whole collection, each built when first needed."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records

    @cached_property
    def years(self) -> Ints:
        """Each record's year, or 0."""
        return np.array([record.year or 0 for record in self._records], np.int64)

    @cached_property
    def has_abstract(self) -> Bools:
        return np.array([bool(record.abstract) for record in self._records], bool)

    @cached_property
    def types(self) -> Tags:
        return Tags(record.pubtypes for record in self._records)

    @cached_property
    def languages(self) -> Tags:
        return Tags(record.language for record in self._records)

    @cached_property
    def authors(self) -> Tags:
        return Tags(record.authors for record in self._records)

    @cached_property
    def journals(self) -> Tags:
        return Tags([record.journal] if record.journal else [] for record in self._records)

    @cached_property
    def study_types(self) -> Ints:
        """Each record's place in `STUDY_TYPES`, or -1."""
        fits = [self.types.matching(pattern) for pattern in STUDY_TYPES.values()]
        return np.select(fits, list(range(len(fits))), -1)

    @cached_property
    def title_ranks(self) -> Ints:
        titles = pc.utf8_ltrim(pa.chunked_array(self._titles), '["')
        return pc.rank(pc.utf8_lower(titles)).to_numpy().astype(np.int64)

    @cached_property
    def _titles(self) -> list[pa.Array]:
        return self._in_blocks(lambda record: record.title)

    @cached_property
    def _texts(self) -> list[pa.Array]:
        return self._in_blocks(_searchable)

    def _in_blocks(self, text: Callable[[Record], str]) -> list[pa.Array]:
        """A text for each record, in blocks that threads can share."""
        blocks = (self._records[at : at + 8192] for at in range(0, len(self._records), 8192))
        return [pa.array(map(text, block), pa.large_string()) for block in blocks]

    def containing(self, patterns: Sequence[str], in_title: bool = False) -> Bools:
        """Which records' text or citation matches every RE2 pattern, in any letter case."""

        def search(texts: pa.Array) -> Bools:
            found = np.full(len(texts), bool(patterns))
            for pattern in sorted(set(patterns), key=len, reverse=True):
                hits = pc.match_substring_regex(texts, pattern, ignore_case=True)
                found[found.copy()], texts = hits.to_numpy(zero_copy_only=False), texts.filter(hits)
            return found

        return np.concatenate(on_threads(search, self._titles if in_title else self._texts))

    def passing(self, rows: Ints, filters: Filters) -> Ints:
        """Those of the rows that the filters keep."""
        if filters.years:
            years = self.years[rows]
            rows = rows[(filters.years[0] <= years) & (years <= filters.years[1])]
        if filters.types:
            rows = rows[self.types.having(filters.types)[rows]]
        if filters.languages:
            rows = rows[self.languages.having(filters.languages)[rows]]
        return rows[self.has_abstract[rows]] if filters.with_abstract else rows


def _searchable(record: Record) -> str:
    citation = record.journal, record.pmid, record.doi, *record.authors, *record.keywords
    return " | ".join((record.title, record.abstract, *citation))
