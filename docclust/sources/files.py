"""Reading users' files into one collection."""

import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import IO, Any, TypeGuard

from docclust.errors import InputError, TooLargeError
from docclust.progress import Progress, silent
from docclust.records import MAX_RECORDS, Collection, Origin, Record, collector_paused
from docclust.sources.formats import detect
from docclust.sources.formats.entries import Doubt, Item, Skipped, Withdrawn
from docclust.sources.formats.notes import VERSION
from docclust.sources.import_report import FileReport, summarise
from docclust.sources.merge import Merger
from docclust.sources.tidy import tidy

MAX_BYTES = 500_000_000
"""The most that the files of one collection may hold, after unpacking."""

_DOUBTS = {
    "pmid as given": "the PMID is not a whole number, and is kept as 'pmid as given'",
    "year as given": "the year does not have four digits, and is kept as 'year as given'",
    VERSION: "a further version of a PMID is kept as a record of its own",
}
_SPLIT = "Split the set, or add NLM's files to the local library and search that."

type Place = str | os.PathLike[str]


def read(*paths: Place | Iterable[Place], progress: Progress = silent) -> Collection:
    """Read files of any known format, and merge duplicates. `origin.notes` has the report."""
    listed: list[Any] = [
        path for given in paths for path in (given if _is_many(given) else [given])
    ]
    if not all(isinstance(path, str | os.PathLike) for path in listed):
        raise InputError("Give the files' paths, as text or as Path objects.")
    return read_uploads(_opened(map(Path, listed)), progress)


def _is_many(given: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(given, Iterable) and not isinstance(given, str | io.IOBase)


def read_uploads(files: Iterable[tuple[str, IO[bytes]]], progress: Progress = silent) -> Collection:
    """Like `read`, for open binary files with their names."""
    job = _Import(progress)
    for name, file in files:
        try:
            with collector_paused():
                job.add(name, file)
        except InputError as error:
            raise type(error)(f"Cannot read {name}: {error}") from error
    return job.collection()


def _opened(paths: Iterable[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        try:
            with path.expanduser().open("rb") as file:
                yield path.name, file
        except OSError as error:
            raise InputError(f"Cannot open {path}: {error.strerror}. Check the path.") from error


class _Import:
    """One import: the records so far, the report, and the room that is left."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.merger = Merger()
        self.reports: list[FileReport] = []
        self.places: list[tuple[FileReport, str]] = []  # of each record given to the merger
        self.entries = 0
        self.room = MAX_BYTES

    def add(self, name: str, file: IO[bytes]) -> None:
        self.progress(f"Reading {name}", 0, None)
        content = _unpacked(file, self.room)
        self.room -= len(content)
        stream = io.BytesIO(content)
        kind, entries = detect.entries(stream, self.room + len(content))
        report = FileReport(name, kind)
        self.reports.append(report)
        self.merger.next_file()
        for number, (place, item) in enumerate(entries, 1):
            self._take(report, place, item)
            if number % 2000 == 0:
                self.progress(f"Reading {name}", stream.tell(), len(content))
        if not report.read and (report.skipped or kind != detect.XML):  # an update may only delete
            found = " ".join(report.problems()) or "Export it again."
            raise InputError(f"it looks like {kind}, but holds no records. {found}")

    def _take(self, report: FileReport, place: str, item: Item) -> None:
        match item:
            case Record():
                self._keep(report, place, item)
            case Skipped(reason):
                report.skipped[reason].append(place)
            case Doubt(reason):
                report.doubts[reason].append(place)
            case Withdrawn(pmid):
                report.deleted += self.merger.delete(pmid)
        self.entries += 1
        if self.entries > MAX_RECORDS and (
            len(self.merger) > MAX_RECORDS or self.entries > 2 * MAX_RECORDS
        ):
            raise TooLargeError(f"a collection holds at most {MAX_RECORDS:,} records. {_SPLIT}")

    def _keep(self, report: FileReport, place: str, record: Record) -> None:
        tidy(record)
        if not (record.title or record.abstract or record.pmid or record.doi):
            report.skipped["there is no title, abstract, PMID or DOI"].append(place)
            return
        report.read += 1
        for column in record.extra.keys() & _DOUBTS:
            report.doubts[_DOUBTS[column]].append(place)
        if record.date and not record.year:
            report.doubts["the date has no four-digit year, so the year is unknown"].append(place)
        self.places.append((report, place))
        for other, rule in self.merger.add(record, revises=report.format == detect.XML):
            source, earlier = self.places[other]
            where = earlier if source is report else f"{source.name} {earlier}"
            report.merged[rule].append(f"{place} (with {where})")

    def collection(self) -> Collection:
        if not self.reports:
            raise InputError("Give at least one file to read.")
        names = ", ".join(report.name for report in self.reports)
        records = self.merger.records()
        if not records:
            raise InputError(f"No records are left in {names}. Add a file that holds some.")
        notes = summarise(self.reports, records)
        return Collection(records, Origin(names, notes=notes, date=date.today().isoformat()))


def _unpacked(file: IO[bytes], room: int) -> bytes:
    """The file's content. A size past the limit is found before the content is held in memory."""
    if not file.seekable():  # a pipe
        file = io.BytesIO(file.read(room + 1))
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    source = gzip.GzipFile(fileobj=file, mode="rb") if packed else file
    try:
        size = source.seek(room + 1) if packed else source.seek(0, os.SEEK_END)
        if size > room:
            raise TooLargeError(
                f"a collection's files may hold at most {MAX_BYTES // 10**6} MB unpacked. {_SPLIT}"
            )
        source.seek(0)
        return source.read(size)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError("the gzip archive is cut off or damaged. Download it again.") from error
