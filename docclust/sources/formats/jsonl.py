"""JSON Lines, the interchange format, and a record as a plain mapping."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

import orjson

from docclust.errors import InputError
from docclust.records import Record
from docclust.sources.formats import values
from docclust.sources.formats.citation import add_source
from docclust.sources.formats.columns import meanings
from docclust.sources.formats.entries import Entry, Skipped

FIELDS = tuple(field.name for field in fields(Record) if field.name != "extra")
_KNOWN = frozenset(FIELDS)
_TEXTS = frozenset({"title", "abstract", "journal", "volume", "issue", "pages", "date"})
_LISTS = frozenset({"mesh", "authors", "pubtypes", "language", "keywords"})
_PARSED: dict[str, Callable[[str], object]] = {
    "pmid": values.pmid,
    "doi": values.doi,
    "pmcid": values.pmcid,
    "year": values.year,
}


def to_dict(record: Record) -> dict[str, Any]:
    """The fields that are known, then the extra ones as plain keys."""
    mapping = {name: value for name in FIELDS if (value := getattr(record, name))}
    for part in meanings(tuple(record.extra)).values():
        if part in _KNOWN:  # or a column such as "Summary" would be read back in its place
            mapping.setdefault(part, getattr(record, part))
    for name, value in record.extra.items():
        mapping.setdefault(name, value)
    return mapping


def from_dict(mapping: Mapping[str, Any]) -> Record:
    """A record from values as people write them. Unknown keys are kept in `extra`.

    So is an identifier or year that is not one, as "pmid as given" and the like.
    """
    known: dict[str, Any] = {}
    extra = {}
    for name, value in mapping.items():
        if name in _TEXTS:
            known[name] = value.strip() if type(value) is str else values.text(value)
        elif name in _LISTS:
            known[name] = _items(name, value)
        elif name == "year" and type(value) is int and 1000 < value < 3000:
            known[name] = value
        elif not (given := values.text(value)):
            continue
        elif name not in _PARSED:
            extra[str(name)] = given
        elif parsed := _PARSED[name](given):
            known[name] = parsed
        else:
            extra[f"{name} as given"] = given
    return Record(**known, extra=extra)


def _items(name: str, value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [
            text for item in value if (text := item if type(item) is str else values.text(item))
        ]
    return (values.authors if name == "authors" else values.split)(values.text(value))


def from_columns(header: tuple[str, ...], cells: Iterable[object]) -> Record:
    """A record from cells under any of the names that databases and people give them."""
    parts = meanings(header)
    named = {}
    for at, (name, cell) in enumerate(zip(header, cells, strict=False)):
        if cell != "":
            named[parts.get(at) or (f"{name} (2)" if name in _KNOWN else name)] = cell
    first, last, source = (
        values.text(named.pop(part, "")) for part in ("first page", "last page", "source line")
    )
    record = from_dict(named)
    record.pages = (
        record.pages or values.page_range(first, last) or record.extra.pop("article number", "")
    )
    record.year = record.year or values.year(record.date)
    if source:
        add_source(record, source)
    return record


def read(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                for item in _rows(_loads(line.removesuffix(","))):
                    yield f"line {number}", _record(item)
            except ValueError, RecursionError:
                yield f"line {number}", Skipped("it is not valid JSON, or is nested too deeply")


def read_document(lines: Iterable[str]) -> Iterator[Entry]:
    """One JSON array of records, or one record spread over several lines."""
    try:
        document = _loads("".join(lines))
        for number, item in enumerate(
            document if isinstance(document, list) else _rows(document), 1
        ):
            yield f"item {number}", _record(item)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON ({error}). Write one record a line.") from error


def _loads(text: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        # Python and pandas write NaN for a missing value, which only the slower parser takes.
        lenient = json.loads(text, strict=False)
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


def _rows(item: object) -> Iterable[object]:
    """The item, or the rows of an object that holds whole columns, as pandas writes by default."""
    if not isinstance(item, dict) or not all(isinstance(v, list | dict) for v in item.values()):
        return [item]
    columns = [list(v.values()) if isinstance(v, dict) else v for v in item.values()]
    if len(set(map(len, columns))) != 1 or not columns[0]:
        return [item]
    return (dict(zip(item, row, strict=True)) for row in zip(*columns, strict=True))


def _record(item: object) -> Record | Skipped:
    if not isinstance(item, dict):
        return Skipped("it is not a JSON object")
    return from_dict(item) if item.keys() <= _KNOWN else from_columns(tuple(item), item.values())


def write(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield orjson.dumps(to_dict(record), option=orjson.OPT_APPEND_NEWLINE)
