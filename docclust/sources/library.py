"""The local library: MEDLINE records on disk, searched without the network."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from docclust.errors import InputError
from docclust.parallel import run_all
from docclust.progress import Progress, silent
from docclust.records import Record
from docclust.settings import home
from docclust.sources import library_store as store
from docclust.sources.formats.pubmed_xml import Citation
from docclust.sources.library_files import Batch, Source, is_nlm_xml, pieces, prepare, sources
from docclust.sources.library_index import COLUMNS, decode, entry, key
from docclust.sources.merge import Merger

BATCH = 1000

_FOUND = "found AS MATERIALIZED (SELECT rowid AS id FROM words WHERE words MATCH ?1)"
_KEYS = "found CROSS JOIN records INDEXED BY ordering ON records.id = found.id AND record NOT NULL"
_NEWEST = "day DESC, CAST(key AS INTEGER) DESC, key LIMIT ?2"
_BY_DATE = f"WITH {_FOUND} SELECT key, (SELECT count(*) FROM found) FROM {_KEYS} ORDER BY {_NEWEST}"
_BY_SCORE = f"""
WITH {_FOUND}, scores AS MATERIALIZED (
    SELECT rowid AS id, bm25(words, {", ".join(map(str, COLUMNS.values()))}) AS score
    FROM words WHERE words MATCH ?3 AND +rowid IN found
)
SELECT key, (SELECT count(*) FROM found) FROM {_KEYS} LEFT JOIN scores ON scores.id = found.id
ORDER BY score NULLS LAST, {_NEWEST}
"""
_AMONG = f"""
WITH {_FOUND} SELECT (SELECT count(*) FROM found), json_group_array(key) FROM records
WHERE key IN (SELECT value FROM json_each(?2)) AND +id IN found
"""


@dataclass(frozen=True)
class Added:
    """What adding files did. As text, it is a report for the user."""

    files: int = 0
    skipped: int = 0  # files that had been added before
    added: int = 0
    replaced: int = 0
    deleted: int = 0
    notes: tuple[str, ...] = ()  # the import reports of files other than NLM's XML

    def __str__(self) -> str:
        summary = (
            f"Files read: {self.files:,}; already in the library: {self.skipped:,}. "
            f"Records added: {self.added:,}; replaced: {self.replaced:,}; "
            f"deleted: {self.deleted:,}."
        )
        return "\n".join((*self.notes, summary))


class Library:
    """Any number of readers, in any process, can search while one writer adds files."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / "library.sqlite"

    def add(
        self,
        paths: Iterable[str | os.PathLike[str]],
        progress: Progress = silent,
        scheduler: str | None = None,
    ) -> Added:
        """Add files or folders. Each file goes in whole or not at all, and only once."""
        given = sources(map(Path, paths))
        with self._writing(progress) as database:
            todo = _unfinished(database, given)
            xml = dict.fromkeys(filter(is_nlm_xml, todo))
            work = chain.from_iterable(map(pieces, xml))
            writer = _Writer(database, progress, sum(source.size for source in todo))
            with closing(run_all(prepare, work, scheduler)) as batches:
                for source in todo:
                    writer.add(source, batches if source in xml else writer.exported(source))
        return Added(len(todo), len(given) - len(todo), **writer.counts, notes=tuple(writer.notes))

    def count(self) -> int:
        rows = self._rows("SELECT count(*) FROM records WHERE record IS NOT NULL")
        return sum(count for (count,) in rows)

    def files(self) -> list[str]:
        """The names of the files that have been added, in order."""
        return [name for (name,) in self._rows("SELECT name FROM files")]

    def records(self, keys: Iterable[str] | None = None) -> Iterator[Record]:
        """Every record, or those that it has of the given PMIDs, in their order."""
        if keys is None:
            rows = self._rows("SELECT record FROM records ORDER BY id")
        else:
            rows = self._rows(
                "SELECT record FROM json_each(?) CROSS JOIN records ON records.key = value",
                json.dumps(list(keys)),
            )
        return (decode(text) for (text,) in rows if text)

    def find(
        self, expression: str, ranking: str | None, limit: int, progress: Progress = silent
    ) -> tuple[int, list[str]]:
        """How many records an index expression matches, and the keys of the first.

        They are in order of their BM25 score for `ranking`, and otherwise newest first.
        """
        sql, values = (_BY_SCORE, [ranking]) if ranking else (_BY_DATE, [])
        rows = list(self._rows(sql, expression, limit, *values, progress=progress))
        return rows[0][1] if rows else 0, [row[0] for row in rows]

    def among(
        self, expression: str, pmids: Iterable[str], progress: Progress = silent
    ) -> tuple[int, set[str]]:
        """How many records an index expression matches, and which of the given ones."""
        rows = self._rows(_AMONG, expression, json.dumps(list(pmids)), progress=progress)
        ((count, keys),) = list(rows) or [(0, "[]")]
        return count, set(json.loads(keys))

    def _rows(
        self, sql: str, *values: object, progress: Progress = silent
    ) -> Iterator[tuple[Any, ...]]:
        if self.path.exists():
            with store.connect(self.path) as database, _cancellable(database, progress):
                yield from database.execute(sql, values)

    @contextmanager
    def _writing(self, progress: Progress) -> Iterator[sqlite3.Connection]:
        """Wait for the writer's lock, which the system frees if its holder is killed."""
        lock = FileLock(self.path.with_suffix(".lock"))
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                progress("Waiting while records are added to the library", 0, None)
        try:
            if not self.path.exists():
                store.create(self.path)
            with store.connect(self.path) as database:
                yield database
        finally:
            lock.release()


class _Writer:
    def __init__(self, database: sqlite3.Connection, progress: Progress, total: int) -> None:
        self.database = database
        self.counts: Counter[str] = Counter()
        self.notes: list[str] = []
        self.progress = progress
        self.done = 0
        self.total = total

    def report(self, read: int) -> None:
        """In kB. No total is given until work is flowing, or start-up would set the pace."""
        done = self.done + read
        self.progress("Adding to the library", done // 1000, self.total // 1000 if done else None)

    def add(self, source: Source, batches: Iterator[Batch]) -> None:
        """Store one file's batches in one transaction, with the mark that it is done."""
        self.report(0)
        for batch in batches:
            if batch.items is None:
                raise InputError(
                    f"{source.path.name} is damaged or cut off, so none of it was added. "
                    "Download it again and repeat the command; the files before it are in."
                )
            self.counts += store.apply(self.database, batch.items, source.edition)
            self.report(batch.read)
            if batch.last:
                break
        self.database.execute("INSERT INTO files VALUES (?, ?, ?)", _mark(source))
        self.database.commit()
        self.done += source.size

    def exported(self, source: Source) -> Iterator[Batch]:
        """A file in another format. It often holds less than NLM has, so it only fills gaps."""
        from docclust.sources.files import read

        collection = read(source.path, progress=lambda *_: self.report(0))
        self.notes += collection.origin.notes
        usable = [record for record in collection if record.title or record.abstract]
        if bare := len(collection) - len(usable):
            self.notes.append(f"{source.path.name}: left out {bare:,} with no title or abstract.")
        for start in range(0, len(usable), BATCH):
            records = usable[start : start + BATCH]
            known = store.stored(self.database, map(key, records))
            merged = (_merged(known.get(key(record)), record) for record in records)
            yield Batch([entry(c) for c in merged], source.size * start // len(usable), False)


def filled(record: Record, other: Record) -> Record:
    """A copy of a record, with its gaps filled from another of the same paper."""
    merger = Merger()
    merger.add(replace(record))
    merger.add(other)
    return merger.records()[0]


def _merged(old: store.Stored | None, new: Record) -> Citation:
    if not old or not old.record:
        return Citation(new)
    return Citation(filled(decode(old.record), new), old.version, old.abbreviation)


def _mark(source: Source) -> tuple[str, int, int]:
    return source.path.name, source.size, source.modified


def _unfinished(database: sqlite3.Connection, given: list[Source]) -> list[Source]:
    """The files still to add. One without a number must follow any that was given before it."""
    done = set(database.execute("SELECT * FROM files"))
    todo: list[Source] = []
    for source in given:
        if _mark(source) not in done or (todo and not source.edition):
            todo.append(source)
    return todo


@contextmanager
def _cancellable(database: sqlite3.Connection, progress: Progress) -> Iterator[None]:
    """Report during a long query. SQLite would swallow what the callback raises to cancel."""
    raised: list[BaseException] = []

    def report() -> bool:
        try:
            progress("Searching the library", 0, None)
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    database.set_progress_handler(report, 10_000)
    try:
        yield
    except sqlite3.OperationalError:
        if raised:
            raise raised[0] from None
        raise
