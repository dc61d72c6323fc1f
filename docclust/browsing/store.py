"""The SQLite file that holds one workspace. docs/stored-format.md is its specification."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import orjson

from docclust.errors import DocclustError, InputError
from docclust.progress import Progress
from docclust.records import Origin, Record, Search, collector_paused
from docclust.settings import write_atomically

VERSION = 1
BLOCK = 2000
MISSING = "That saved search is not here: it was deleted, or is someone else's. Search again."

SCHEMA = f"""
PRAGMA user_version = {VERSION};
CREATE TABLE about (origin TEXT NOT NULL, size INTEGER NOT NULL, first_new INTEGER);
CREATE TABLE records (first INTEGER PRIMARY KEY, block BLOB NOT NULL);
CREATE TABLE levels (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, facts TEXT NOT NULL, arrays BLOB NOT NULL
);
CREATE INDEX levels_by_key ON levels (key);
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, tab TEXT NOT NULL, undone INTEGER,
    kind TEXT NOT NULL, text TEXT NOT NULL, level INTEGER, target INTEGER, data TEXT NOT NULL
);
"""


class Store:
    """Every use is one transaction on its own connection, so threads and processes can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def create(self, records: Sequence[Record], origin: Origin, progress: Progress) -> None:
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(SCHEMA)
            database.execute("INSERT INTO about VALUES (?, ?, NULL)", (_json(origin), len(records)))
            database.executemany("INSERT INTO records VALUES (?, ?)", _blocks(records, 0, progress))
            database.commit()
            write_atomically(self.path, database.serialize())

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        if not self.path.is_file():
            raise InputError(MISSING)
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(address, uri=True, timeout=60)) as database, database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                    raise InputError(
                        "This search was saved by a newer docclust. Upgrade docclust to open it."
                    )
                yield database
        except (sqlite3.DatabaseError, zlib.error) as error:
            raise DocclustError(
                f"The saved search could not be used ({error}). If the disk is full, free some "
                "space; if the file is damaged, restore it from a backup or search again."
            ) from error

    def select(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as database:
            return database.execute(query, values).fetchall()

    def about(self) -> tuple[Origin, int, int | None]:
        """The origin, the number of records, and the first of those that count as new."""
        [(text, size, first_new)] = self.select("SELECT origin, size, first_new FROM about")
        facts = json.loads(text)
        search = facts["search"] and Search(**facts["search"])
        return Origin(**facts | {"search": search, "notes": tuple(facts["notes"])}), size, first_new

    def records(self, size: int) -> list[Record]:
        """The first `size` records. Later additions never change them."""
        with self.transaction() as database, collector_paused():
            query = "SELECT block FROM records WHERE first < ? ORDER BY first"
            blocks = (zlib.decompress(block) for (block,) in database.execute(query, [size]))
            return [Record(**fields) for block in blocks for fields in orjson.loads(block)]

    def append(
        self, records: Sequence[Record], first: int, origin: Origin, new: bool, progress: Progress
    ) -> bool:
        """Add records after the first `first`, unless another tab has added some meanwhile."""
        blocks = list(_blocks(records, first, progress))
        with self.transaction(writing=True) as database:
            if database.execute("SELECT size FROM about").fetchone()[0] != first:
                return False
            database.executemany("INSERT INTO records VALUES (?, ?)", blocks)
            about = _json(origin), first + len(records)
            database.execute("UPDATE about SET origin = ?, size = ?", about)
            if records:
                database.execute("UPDATE about SET first_new = ?", [first if new else None])
        return True


def _json(origin: Origin) -> str:
    return json.dumps(asdict(origin))


def _blocks(
    records: Sequence[Record], first: int, progress: Progress
) -> Iterator[tuple[int, bytes]]:
    for at in range(0, len(records), BLOCK):
        progress("Saving the records", at, len(records))
        yield first + at, zlib.compress(orjson.dumps(records[at : at + BLOCK]), 1)
