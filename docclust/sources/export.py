"""Records as files for reference managers and spreadsheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from docclust.errors import InputError, TooLargeError
from docclust.records import Record
from docclust.sources.formats import cells, jsonl, medline, ris, values
from docclust.sources.formats.notes import CLUSTER

_MAX_OTHER_COLUMNS = 1000


@dataclass(frozen=True)
class Format:
    label: str
    extension: str  # without the dot
    mime: str
    write: Callable[[Sequence[Record]], Iterator[bytes]]


def export(
    records: Iterable[Record], format: str, paths: Sequence[str] | None = None
) -> Iterator[bytes]:
    """The file, in pieces. `paths` gives each record's cluster, written as a keyword or column."""
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    if paths is not None:
        records = (_placed(record, path) for record, path in zip(records, paths, strict=True))
    return FORMATS[format].write(list(records))


def csv_bytes(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """A table that Excel opens rightly, and in which no cell runs as a formula."""
    return b"".join(cells.csv_lines(header, rows))


def _placed(record: Record, path: str) -> Record:
    """A copy that names its cluster. An imported column of that name is kept under another."""
    extra = record.extra | {CLUSTER: path}
    if record.extra.get(CLUSTER, path) != path:
        extra.setdefault(f"imported {CLUSTER}", record.extra[CLUSTER])
    return replace(record, extra=extra)


def _csv(records: Sequence[Record]) -> Iterator[bytes]:
    others = list(dict.fromkeys(name for record in records for name in record.extra))
    if len(others) > _MAX_OTHER_COLUMNS:
        raise TooLargeError(
            f"These records have over {_MAX_OTHER_COLUMNS:,} columns. Export them as JSON Lines."
        )

    def row(record: Record) -> Iterator[object]:
        for name in jsonl.FIELDS:
            value = getattr(record, name)
            if name in ("volume", "issue", "pages"):
                yield cells.dashed(value)
            elif name == "authors":
                yield values.join_authors(value)
            else:
                yield values.join(value) if isinstance(value, list) else value
        yield from (record.extra.get(name, "") for name in others)

    return cells.csv_lines([*jsonl.FIELDS, *others], map(row, records))


def _pmids(records: Sequence[Record]) -> Iterator[bytes]:
    if records and not any(record.pmid for record in records):
        raise InputError("None of these records has a PMID. Export them as RIS or CSV instead.")
    return (f"{record.pmid}\n".encode() for record in records if record.pmid)


FORMATS = {
    "jsonl": Format("JSON Lines", "jsonl", "application/x-ndjson", jsonl.write),
    "csv": Format("CSV", "csv", "text/csv", _csv),
    "ris": Format("RIS", "ris", "application/x-research-info-systems", ris.write),
    "medline": Format("MEDLINE", "nbib", "application/nbib", medline.write),
    "pmids": Format("PMIDs", "txt", "text/plain", _pmids),
}
