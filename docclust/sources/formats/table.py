"""Delimited tables: PubMed's, Scopus's, Web of Science's and anyone's own."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from docclust.errors import InputError
from docclust.sources.formats import cells, header, values
from docclust.sources.formats.entries import Doubt, Entry, Skipped
from docclust.sources.formats.jsonl import from_columns

_DELIMITERS = ",\t;|"
_TOTALS = ("total", "totals", "grand total", "sum")
_MAX_ROW_LINES = 1000
_MAX_REREAD = 2_000_000  # lines; stray quotes must not make reading quadratic

type Row = tuple[str, Sequence[object] | Skipped]

csv.field_size_limit(2**31 - 1)  # Scopus's cells of references pass the default


@dataclass(frozen=True)
class Layout:
    """Where a table's header is, and what parts its cells."""

    line: int  # among the lines that are not empty
    delimiter: str
    names: list[str]

    def read(self, lines: Iterable[str]) -> Iterator[Entry]:
        numbered = enumerate(lines, 1)
        filled = (line for _, line in numbered if not line.isspace())
        for _ in range(self.line + 1):
            next(filled)
        return records(self.names, self._rows(numbered))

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
                    if self._swallows_rows(taken):
                        raise csv.Error
                    whole = [self.delimiter.join(row)] if len(self.names) == 1 else row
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

    def _swallows_rows(self, taken: list[tuple[int, str]]) -> bool:
        """Whether two stray quotes have made one row of several. A real cell holds no tabs."""
        tabs = len(self.names) - 1
        several = self.delimiter == "\t" and tabs > 0 and len(taken) > 1
        return several and all(line.count("\t") == tabs for _, line in taken)

    def _loosely(self, line: str) -> Sequence[object] | Skipped:
        """A line whose quotes are part of its text, or are followed by spaces."""
        plain = line.rstrip("\n").split(self.delimiter)
        quoted = _cells(line, self.delimiter)
        widths = (len(self.names), len(self.names) + (not plain[-1]))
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
    """The header's line and delimiter. Captions may stand above it."""
    lines = [
        max(
            (Layout(at, mark, _cells(line[:100_000], mark)) for mark in _DELIMITERS),
            key=lambda reading: header.score(reading.names),
        )
        for at, line in enumerate(head[: header.WITHIN])
    ]
    at = header.find([line.names for line in lines])
    if at is None:
        return None
    if len(lines[at].names) == 1:
        # A paper has a line "Abstract" too, but further down, or beside a line "Title".
        rows = (line.names for line in lines)
        alone = {row[0].lower() for row in rows if len(row) == 1 and header.score(row)}
        return lines[at] if at < 4 and len(alone) == 1 else None
    return lines[at]


def records(top: Sequence[object], rows: Iterable[Row]) -> Iterator[Entry]:
    """The records of the rows below a header, and of any tables joined to theirs."""
    names, head = _distinct(top), header.Header(top)
    for number, (place, row) in enumerate(rows):
        if isinstance(row, Skipped):
            yield place, row
        elif not any(map(values.text, row)) or _repeats(head.cells, row):
            continue
        elif head.ends_at(row, first=not number):
            names, head = _distinct(row), header.Header(row)
            yield place, Doubt("a row was taken as the header of those below it")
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


def _repeats(top: Sequence[object], row: Sequence[object]) -> bool:
    """Joined files repeat the header, and so did PubMed every 200 rows."""
    return len(row) <= len(top) and all(
        values.text(cell).lstrip("\ufeff").strip('"') == values.text(name)
        for name, cell in zip(top, row, strict=False)
    )


def _is_total(row: Sequence[object]) -> bool:
    label, *rest = filter(None, map(values.text, row))
    return label[:20].lower().rstrip(":") in _TOTALS and not any(
        letter.isalpha() for cell in rest for letter in cell
    )


def _distinct(top: Sequence[object]) -> tuple[str, ...]:
    """A name for every column, so that none is lost for having no name or another's."""
    seen = Counter[str]()
    names = []
    for at, cell in enumerate(top, 1):
        name = values.text(cells.unguard(cell)) or f"column {at}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(names)
