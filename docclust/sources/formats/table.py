"""Delimited tables: PubMed's, Scopus's, Web of Science's and anyone's own."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from docclust.errors import InputError
from docclust.sources.formats import cells, values
from docclust.sources.formats.columns import meanings
from docclust.sources.formats.entries import Entry, Skipped
from docclust.sources.formats.jsonl import from_columns

HEADER_WITHIN = 50  # rows that are not empty
_DELIMITERS = ",\t;|"
_TOTALS = ("total", "totals", "grand total", "sum")
_MAX_COLUMNS = 2000
_MAX_ROW_LINES = 1000
_MAX_REREAD = 2_000_000  # lines; stray quotes must not make reading quadratic

Row = tuple[str, Sequence[object] | Skipped]

csv.field_size_limit(2**31 - 1)  # Scopus's cells of references pass the default


def header_score(row: Sequence[object]) -> int:
    """How many parts of a citation a row names; 0 if it cannot be the header."""
    if len(row) > _MAX_COLUMNS:
        return 0
    parts = set(meanings(tuple(values.text(cell)[:100] for cell in row)).values())
    return len(parts) if parts & {"title", "abstract", "pmid"} else 0


@dataclass(frozen=True)
class Layout:
    """Where a table's header is, and what parts its cells."""

    line: int  # among the lines that are not empty
    delimiter: str
    header: list[str]

    def read(self, lines: Iterable[str]) -> Iterator[Entry]:
        numbered = enumerate(lines, 1)
        filled = (line for _, line in numbered if not line.isspace())
        for _ in range(self.line + 1):
            next(filled)
        return records(self.header, self._rows(numbered))

    def _rows(self, numbered: Iterator[tuple[int, str]]) -> Iterator[Row]:
        """A stray quote would swallow the rows after it, so those are read again without it."""
        again: deque[tuple[int, str]] = deque()
        taken: list[tuple[int, str]] = []
        reread = 0

        def feed() -> Iterator[str]:
            while len(taken) < _MAX_ROW_LINES and (
                item := again.popleft() if again else next(numbered, None)
            ):
                taken.append(item)
                yield item[1]

        while reread < _MAX_REREAD:
            try:
                for row in csv.reader(
                    feed(), delimiter=self.delimiter, skipinitialspace=True, strict=True
                ):
                    whole = [self.delimiter.join(row)] if len(self.header) == 1 else row
                    plain = len(whole) < len(row) and '"' not in taken[0][1]
                    yield f"line {taken[0][0]}", [taken[0][1]] if plain else whole
                    taken.clear()
                return
            except csv.Error:
                yield f"line {taken[0][0]}", self._loosely(taken[0][1])
                again.extendleft(reversed(taken[1:]))
                reread += len(taken) - 1
                taken.clear()
        raise InputError("too many of its quotation marks are not closed. Save it again as CSV.")

    def _loosely(self, line: str) -> Sequence[object] | Skipped:
        """A line whose quotes are part of its text, or are followed by spaces."""
        plain = line.rstrip("\n").split(self.delimiter)
        quoted = _cells(line, self.delimiter)
        widths = (len(self.header), len(self.header) + (not plain[-1]))
        closed = line.count('"') % 2 == 0
        if closed and '" ' + self.delimiter in line.replace("\n", self.delimiter):
            plain = quoted
        if self.delimiter == "\t" or closed:
            for row in (plain, quoted):
                if len(row) in widths:
                    return row
        return Skipped("a quotation mark is not closed")


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip("\n")], delimiter=delimiter, skipinitialspace=True), [])


def layout(head: list[str]) -> Layout | None:
    """The line and delimiter that name most parts of a citation. Titles may stand above it."""
    candidates = [
        (score, Layout(at, delimiter, header))
        for at, line in enumerate(head[:HEADER_WITHIN])
        for delimiter in _DELIMITERS
        if (score := header_score(header := _cells(line[:100_000], delimiter)))
    ]
    best = max(candidates, key=lambda candidate: candidate[0], default=(0, None))[1]
    if best and len(best.header) == 1:
        # A paper has a line "Abstract" too, but further down, or beside a line "Title".
        alone = {found.header[0].lower() for _, found in candidates if len(found.header) == 1}
        return best if best.line < 4 and len(alone) == 1 else None
    return best


def records(header: Sequence[object], rows: Iterable[Row]) -> Iterator[Entry]:
    """The records of the rows below a header."""
    names = _distinct(header)
    for place, row in rows:
        if isinstance(row, Skipped):
            yield place, row
        elif not any(map(values.text, row)) or _repeats(header, row):
            continue
        elif any(map(values.text, row[len(names) :])):
            yield place, Skipped("the row has more cells than the header; quote its text")
        elif _is_total(row):
            yield place, Skipped("it is a row of totals")
        else:
            record = from_columns(names, map(cells.unguard, row))
            record.volume, record.issue, record.pages = map(
                cells.hyphenated, (record.volume, record.issue, record.pages)
            )
            if record.date:
                record.date = cells.dated(record.date)
                record.year = record.year or values.year(record.date)
            yield place, record


def _repeats(header: Sequence[object], row: Sequence[object]) -> bool:
    """Joined files repeat the header, and so did PubMed every 200 rows."""
    return all(
        values.text(cell).lstrip("\ufeff").strip('"') == values.text(name)
        for name, cell in zip(header, row, strict=False)
    )


def _is_total(row: Sequence[object]) -> bool:
    label, *rest = filter(None, map(values.text, row))
    return label[:20].lower().rstrip(":") in _TOTALS and not any(
        letter.isalpha() for cell in rest for letter in cell
    )


def _distinct(header: Sequence[object]) -> tuple[str, ...]:
    """A name for every column, so that none is lost for having no name or another's."""
    seen = Counter[str]()
    names = []
    for at, cell in enumerate(header, 1):
        name = values.text(cells.unguard(cell)) or f"column {at}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(names)
