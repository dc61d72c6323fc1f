"""Fetched records, kept on disk so that a download resumes and a repeat costs little."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from docclust.errors import DocclustError
from docclust.records import MAX_RECORDS, Record
from docclust.settings import home
from docclust.sources.eutils_http import NCBI, base_url
from docclust.sources.library_index import decode, encode

FRESH_SECONDS = 7 * 24 * 3600
"""After this a record is fetched again: it may have been indexed, corrected or retracted."""
CAPACITY = MAX_RECORDS + 100_000

_SCHEMA = """
CREATE TABLE IF NOT EXISTS records (pmid TEXT PRIMARY KEY, fetched REAL, record TEXT);
CREATE INDEX IF NOT EXISTS age ON records (fetched);
"""


class Cache:
    """The file's name carries its format, and keeps each server's records apart."""

    def __init__(self) -> None:
        mirror = f"mirror-{hashlib.sha256(base_url().encode()).hexdigest()[:12]}"
        self.path = home() / f"{'pubmed' if base_url() == NCBI else mirror}-cache-1.sqlite"
        with self._open() as database:
            database.executescript(_SCHEMA)
            database.execute("DELETE FROM records WHERE fetched < ?", [time.time() - FRESH_SECONDS])

    def get(self, pmids: list[str]) -> list[Record]:
        with self._open() as database:
            rows = database.execute(
                "SELECT record FROM records WHERE pmid IN (SELECT value FROM json_each(?))",
                [json.dumps(pmids)],
            ).fetchall()
        return [decode(text) for (text,) in rows]

    def put(self, records: list[Record]) -> None:
        """Store records, and drop the oldest beyond the capacity."""
        rows = [(record.pmid, time.time(), encode(record)) for record in records]
        with self._open() as database:
            database.executemany("REPLACE INTO records VALUES (?, ?, ?)", rows)
            database.execute(
                "DELETE FROM records WHERE rowid <= (SELECT max(rowid) FROM records) - ?",
                [CAPACITY],
            )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            raise DocclustError(
                f"Fetched records cannot be kept in {self.path}: {error}. Check that the disk "
                "has room, or delete that file, which holds only copies."
            ) from None
